//! A quadtree's square, and the rule for which boxes belong in it.
//!
//! Half of every square's side is a power of two, and its centre is a multiple of that, so
//! borders are exact at every depth and every distance from zero.

use crate::math::{Aabb, Vec2, scalar};

pub(super) const NONE: u32 = u32::MAX;
/// Half a side is never less than this much of a coordinate, so that centres stay exact in `f32`.
const RESOLUTION: f32 = 1.0 / (1 << 22) as f32;
/// The half side of a root around one point at zero. Its deepest node's is still a normal number.
const SMALLEST_ROOT: f32 = 1.0 / (1u64 << 60) as f32;

/// A square, or the smallest square around a box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Square {
    pub(super) centre: Vec2,
    pub(super) half: f32,
}

impl Square {
    #[inline]
    pub(super) fn around(aabb: Aabb) -> Self {
        Self { centre: aabb.center(), half: 0.5 * aabb.size().max_element() }
    }

    /// The smallest root that holds whatever lies in `bounds`.
    pub(super) fn root_for(bounds: Aabb) -> Self {
        let wanted = Self::around(bounds);
        let finest = scalar::max(wanted.centre.abs().max_element() * RESOLUTION, SMALLEST_ROOT);
        let mut half =
            f32::from_bits(scalar::max(wanted.half, 4.0 * finest).to_bits() & 0x7f80_0000);
        loop {
            let snap = |value: f32| libm::roundf(value / half) * half;
            let root =
                Self { centre: Vec2::new(snap(wanted.centre.x), snap(wanted.centre.y)), half };
            if root.aabb().contains(bounds) {
                return root;
            }
            half *= 2.0;
        }
    }

    #[inline]
    pub(super) fn aabb(self) -> Aabb {
        Aabb::point(self.centre).grown(self.half)
    }

    /// Whether `item` has its centre here and is no larger. It then lies in a square twice as
    /// wide.
    #[inline]
    pub(super) fn holds(self, item: Self) -> bool {
        self.aabb().contains(Aabb::point(item.centre)) & (item.half <= self.half)
    }

    /// Which quarter has `point`, from 0 to 3.
    #[inline]
    pub(super) fn quarter_of(self, point: Vec2) -> u32 {
        u32::from(point.x >= self.centre.x) + 2 * u32::from(point.y >= self.centre.y)
    }

    pub(super) fn quarter(self, quarter: u32) -> Self {
        let half = 0.5 * self.half;
        let offset = |bit: u32| if quarter & bit == 0 { -half } else { half };
        Self { centre: self.centre + Vec2::new(offset(1), offset(2)), half }
    }

    pub(super) fn has_exact_quarters(self) -> bool {
        0.5 * self.half >= self.centre.abs().max_element() * RESOLUTION
    }

    /// A square twice as wide, in which this one's quarters are sixteenths.
    pub(super) fn doubled(self, towards: Vec2) -> Self {
        let shift = |centre: f32, target: f32| {
            let aligned = (centre / self.half) as i32 % 2 == 0;
            if aligned { centre } else { centre + self.half.copysign(target - centre) }
        };
        let centre = Vec2::new(shift(self.centre.x, towards.x), shift(self.centre.y, towards.y));
        Self { centre, half: 2.0 * self.half }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// Of no size in a node that is not in use.
    pub(super) square: Square,
    /// Contains every box at or below this node, and the bounds of its children. Searches trust
    /// only this.
    pub(super) bounds: Aabb,
    pub(super) parent: u32,
    /// The first of four consecutive nodes.
    pub(super) children: u32,
    /// The head of the list of this node's own boxes.
    pub(super) first: u32,
    pub(super) count: u32,
}

impl Node {
    pub(super) fn empty(square: Square, parent: u32) -> Self {
        Self { square, bounds: Aabb::EMPTY, parent, children: NONE, first: NONE, count: 0 }
    }

    #[inline]
    pub(super) fn is_leaf(&self) -> bool {
        self.children == NONE
    }

    #[inline]
    pub(super) fn children(&self) -> core::ops::Range<u32> {
        if self.is_leaf() { 0..0 } else { self.children..self.children + 4 }
    }

    /// The child that holds an item which this node holds, unless it is too large for one.
    #[inline]
    pub(super) fn child_for(&self, item: Square) -> Option<u32> {
        (!self.is_leaf() & (2.0 * item.half <= self.square.half))
            .then(|| self.children + self.square.quarter_of(item.centre))
    }
}
