//! Chooses how a world or an index finds boxes.

use quadrille::Method;

use super::lifecycle::QdrWorld;
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::box_index::QdrBoxIndex;

/// How boxes are found. Every method gives the same answers.
pub type QdrMethod = u32;
/// The default, and the fastest.
pub const QDR_METHOD_AUTO: QdrMethod = 0;
/// Tests every box against every other.
pub const QDR_METHOD_BRUTE_FORCE: QdrMethod = 1;
/// A uniform grid.
pub const QDR_METHOD_GRID: QdrMethod = 2;
/// A loose quadtree.
pub const QDR_METHOD_QUADTREE: QdrMethod = 3;

/// Settings that a method otherwise chooses from the boxes, as it does for any that is 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrTuning {
    /// The side of a grid's cells.
    pub cell_size: f32,
    /// How many boxes a quadtree's node holds before it splits.
    pub node_capacity: u32,
    /// How many times a quadtree may split.
    pub max_depth: u32,
    pub reserved: [u32; 5],
}

const METHODS: [(QdrMethod, Method); 4] = [
    (QDR_METHOD_AUTO, Method::auto()),
    (QDR_METHOD_BRUTE_FORCE, Method::brute_force()),
    (QDR_METHOD_GRID, Method::grid()),
    (QDR_METHOD_QUADTREE, Method::quadtree()),
];

fn read(method: QdrMethod, tuning: QdrTuning) -> Result<Method> {
    check_unused("tuning", 0, 0, &tuning.reserved)?;
    let known = METHODS.iter().find(|known| known.0 == method);
    let mut method = known.ok_or_else(|| unknown("method", method))?.1;
    if tuning.cell_size != 0.0 {
        method = method.cell_size(tuning.cell_size);
    }
    if tuning.node_capacity != 0 {
        method = method.node_capacity(tuning.node_capacity);
    }
    Ok(if tuning.max_depth == 0 { method } else { method.max_depth(tuning.max_depth) })
}

pub(crate) fn method_in_c(method: Method) -> QdrMethod {
    METHODS.iter().find(|known| known.1.name() == method.name()).map_or(QDR_METHOD_AUTO, |it| it.0)
}

/// Switches method, which changes only speed.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_method(
    world: Option<&mut QdrWorld>,
    method: QdrMethod,
) -> QdrStatus {
    qdr_world_set_method_with(world, method, QdrTuning::default())
}

/// Switches to a method with settings of your own.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_method_with(
    world: Option<&mut QdrWorld>,
    method: QdrMethod,
    tuning: QdrTuning,
) -> QdrStatus {
    guard(|| Ok(need(world, "world")?.world.set_method(read(method, tuning)?)))
}

/// Switches method, keeping the boxes.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_set_method(
    index: Option<&mut QdrBoxIndex>,
    method: QdrMethod,
) -> QdrStatus {
    qdr_box_index_set_method_with(index, method, QdrTuning::default())
}

/// Switches to a method with settings of your own.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_set_method_with(
    index: Option<&mut QdrBoxIndex>,
    method: QdrMethod,
    tuning: QdrTuning,
) -> QdrStatus {
    guard(|| Ok(need(index, "index")?.index.set_method(read(method, tuning)?)))
}
