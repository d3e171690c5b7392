//! The choice of method, and its settings.

use quadrille::Method;

/// With more objects than this all tested against each other, the window would seem to hang.
pub const MOST_FOR_BRUTE_FORCE: usize = 20_000;

/// A setting of 0 leaves the choice to the library.
#[derive(Default)]
pub struct Tuning {
    pub chosen: Method,
    pub cell_size: f32,
    pub capacity: u32,
    pub depth: u32,
}

impl Tuning {
    pub fn choose_next(&mut self) {
        let mut rest = Method::ALL.iter().skip_while(|&&method| method != self.chosen);
        self.chosen = rest.nth(1).copied().unwrap_or_default();
    }

    /// Whether the choice is set aside for a scene of this size.
    pub fn is_too_slow(&self, count: usize) -> bool {
        // A quadtree that is too shallow is brute force within each leaf.
        let leaves = match self.chosen {
            method if method == Method::brute_force() => 1,
            method if method == Method::quadtree() && self.depth > 0 => 4_u64.pow(self.depth),
            _ => return false,
        };
        (count as u64).pow(2) / leaves > (MOST_FOR_BRUTE_FORCE as u64).pow(2)
    }

    pub fn method(&self, count: usize) -> Method {
        if self.is_too_slow(count) {
            return Method::auto();
        }
        let method = self.chosen.cell_size(self.cell_size);
        let method = if self.capacity > 0 { method.node_capacity(self.capacity) } else { method };
        if self.depth > 0 { method.max_depth(self.depth) } else { method }
    }
}
