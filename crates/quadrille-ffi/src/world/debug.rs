//! Lines to draw, and counts of the work done.

use std::mem::MaybeUninit;

use quadrille::{Contact, DebugLine, LineKind, Vec2};

use super::lifecycle::QdrWorld;
use super::method::{QdrMethod, method_in_c};
use crate::boundary::found::with_buffer;
use crate::boundary::geometry::{QdrAabb, QdrVec2};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::box_index::QdrBoxIndex;

/// What a line belongs to. Later versions may add kinds.
pub type QdrLineKind = u32;
/// A solid collider that isn't fixed, or a shape by itself.
pub const QDR_LINE_MOVING: QdrLineKind = 0;
/// A solid, fixed collider.
pub const QDR_LINE_FIXED: QdrLineKind = 1;
/// A sensor.
pub const QDR_LINE_SENSOR: QdrLineKind = 2;
/// A collider that is switched off.
pub const QDR_LINE_DISABLED: QdrLineKind = 3;
/// A cell or node of the index.
pub const QDR_LINE_INDEX: QdrLineKind = 4;
/// A contact's point or normal.
pub const QDR_LINE_CONTACT: QdrLineKind = 5;
/// A rigid body that is asleep.
pub const QDR_LINE_ASLEEP: QdrLineKind = 6;
/// A joint.
pub const QDR_LINE_JOINT: QdrLineKind = 7;

/// A line to draw.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrDebugLine {
    pub from: QdrVec2,
    pub to: QdrVec2,
    pub kind: QdrLineKind,
    pub reserved: [u32; 1],
}

/// The size of an index, and the work of its latest search for pairs.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrStats {
    /// Colliders or boxes.
    pub items: u64,
    /// The index's cells or nodes.
    pub cells: u64,
    /// How many times two boxes were compared.
    pub tests: u64,
    pub pairs: u64,
    /// The depth of the deepest cell.
    pub depth: u32,
    pub method: QdrMethod,
    pub reserved: [u32; 6],
}

impl From<DebugLine> for QdrDebugLine {
    fn from(line: DebugLine) -> Self {
        let kind = match line.kind {
            LineKind::Fixed => QDR_LINE_FIXED,
            LineKind::Sensor => QDR_LINE_SENSOR,
            LineKind::Disabled => QDR_LINE_DISABLED,
            LineKind::Index => QDR_LINE_INDEX,
            LineKind::Contact => QDR_LINE_CONTACT,
            LineKind::Asleep => QDR_LINE_ASLEEP,
            LineKind::Joint => QDR_LINE_JOINT,
            _ => QDR_LINE_MOVING,
        };
        Self { kind, ..[line.from, line.to].into() }
    }
}

impl From<[Vec2; 2]> for QdrDebugLine {
    fn from([from, to]: [Vec2; 2]) -> Self {
        Self { from: from.into(), to: to.into(), ..Self::default() }
    }
}

/// Lists the outlines of the colliders and tiles in view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_shape_lines(
    world: Option<&QdrWorld>,
    view: QdrAabb,
    out: *mut QdrDebugLine,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| Ok(need(world, "world")?.world.shape_lines(view.into(), found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the sides of the index's cells in view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_index_lines(
    world: Option<&QdrWorld>,
    view: QdrAabb,
    out: *mut QdrDebugLine,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| Ok(need(world, "world")?.world.index_lines(view.into(), found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the points of every contact, each with its normal at this length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_contact_lines(
    world: Option<&mut QdrWorld>,
    normal_length: f32,
    out: *mut QdrDebugLine,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        with_buffer(|contacts: &mut Vec<Contact>| {
            need(world, "world")?.world.contacts(contacts)?;
            list.fill_from(contacts.iter().flat_map(|it| it.lines(normal_length)).map(Into::into))
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the joints in view, and the points that bore on rigid bodies in the latest step, each with
/// its normal at this length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_constraint_lines(
    world: Option<&QdrWorld>,
    view: QdrAabb,
    normal_length: f32,
    out: *mut QdrDebugLine,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let world = &need(world, "world")?.world;
        list.fill_found(|found| Ok(world.constraint_lines(view.into(), normal_length, found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Gives the size of the world's index, and the work of its latest call for pairs, contacts or
/// events.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_stats(
    world: Option<&QdrWorld>,
    out: Option<&mut MaybeUninit<QdrStats>>,
) -> QdrStatus {
    give(out, || {
        let world = &need(world, "world")?.world;
        let stats = world.stats();
        Ok(QdrStats {
            items: stats.colliders as u64,
            cells: stats.cells as u64,
            tests: stats.tests,
            pairs: stats.pairs,
            depth: stats.depth,
            method: method_in_c(world.method()),
            ..QdrStats::default()
        })
    })
}

/// Gives the size of the index, and the work of its latest search for pairs.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_stats(
    index: Option<&QdrBoxIndex>,
    out: Option<&mut MaybeUninit<QdrStats>>,
) -> QdrStatus {
    give(out, || {
        let index = &need(index, "index")?.index;
        let stats = index.stats();
        Ok(QdrStats {
            items: stats.items as u64,
            cells: stats.cells as u64,
            tests: stats.tests,
            pairs: stats.pairs,
            depth: stats.depth,
            method: method_in_c(index.method()),
            ..QdrStats::default()
        })
    })
}
