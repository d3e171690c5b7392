//! Reads a shape back, and measures it.

use std::mem::MaybeUninit;

use quadrille::{Pose, Shape, ShapeKind, Vec2};

use super::constructors::QdrShape;
use crate::boundary::geometry::{QdrAabb, QdrMassProperties, QdrPose, QdrVec2};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::world::debug::QdrDebugLine;

/// What a shape is. Later versions may add kinds.
pub type QdrShapeKind = u32;
/// A circle about the origin.
pub const QDR_SHAPE_CIRCLE: QdrShapeKind = 1;
/// A rectangle about the origin.
pub const QDR_SHAPE_RECT: QdrShapeKind = 2;
/// A capsule or a segment. Its two points are the centres of its ends.
pub const QDR_SHAPE_CAPSULE: QdrShapeKind = 3;
/// A convex polygon. Its points run anticlockwise if y points up.
pub const QDR_SHAPE_POLYGON: QdrShapeKind = 4;
/// A solid polygon that may be concave.
pub const QDR_SHAPE_CONCAVE: QdrShapeKind = 5;
/// A line through points.
pub const QDR_SHAPE_CHAIN: QdrShapeKind = 6;
/// A chain whose last point is joined to its first.
pub const QDR_SHAPE_CLOSED_CHAIN: QdrShapeKind = 7;
/// Several shapes as one.
pub const QDR_SHAPE_COMPOUND: QdrShapeKind = 8;

/// A shape's kind and sizes.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrShapeInfo {
    pub kind: QdrShapeKind,
    /// That of a circle or a capsule, or the rounding of another shape.
    pub radius: f32,
    /// A rectangle's width and height, before rounding.
    pub size: QdrVec2,
    /// How far it reaches from its origin.
    pub bounding_radius: f32,
    /// How thin it is at its thinnest.
    pub thickness: f32,
    pub is_convex: bool,
    pub reserved: [u32; 5],
}

fn info(shape: &Shape) -> QdrShapeInfo {
    let mut size = Vec2::ZERO;
    let (kind, radius) = match shape.kind() {
        ShapeKind::Circle { radius } => (QDR_SHAPE_CIRCLE, radius),
        ShapeKind::Rect { size: own, radius } => {
            size = own;
            (QDR_SHAPE_RECT, radius)
        }
        ShapeKind::Capsule { radius, .. } => (QDR_SHAPE_CAPSULE, radius),
        ShapeKind::Polygon { radius, .. } => (QDR_SHAPE_POLYGON, radius),
        ShapeKind::Concave { radius, .. } => (QDR_SHAPE_CONCAVE, radius),
        ShapeKind::Chain { radius, closed: false, .. } => (QDR_SHAPE_CHAIN, radius),
        ShapeKind::Chain { radius, .. } => (QDR_SHAPE_CLOSED_CHAIN, radius),
        _ => (QDR_SHAPE_COMPOUND, 0.0),
    };
    QdrShapeInfo {
        kind,
        radius,
        size: size.into(),
        bounding_radius: shape.bounding_radius(),
        thickness: shape.thickness(),
        is_convex: shape.is_convex(),
        ..QdrShapeInfo::default()
    }
}

fn parts(shape: Option<&QdrShape>) -> Result<&[(Shape, Pose)]> {
    Ok(if let ShapeKind::Compound { parts } = need(shape, "shape")?.0.kind() { parts } else { &[] })
}

fn copy_of(found: Option<&Shape>, name: &str, index: usize) -> Result<QdrShape> {
    let absent =
        || failure(QDR_ERROR_BAD_ARGUMENT, format_args!("the shape has no {name} {index}"));
    found.cloned().map(QdrShape).ok_or_else(absent)
}

/// Gives a shape's kind and sizes.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_info(
    shape: Option<&QdrShape>,
    out: Option<&mut MaybeUninit<QdrShapeInfo>>,
) -> QdrStatus {
    give(out, || Ok(info(&need(shape, "shape")?.0)))
}

/// Lists the points of a polygon or a chain, or the ends of a capsule. Other shapes have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_shape_points(
    shape: Option<&QdrShape>,
    out: *mut QdrVec2,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| match need(shape, "shape")?.0.kind() {
        ShapeKind::Capsule { a, b, .. } => list.fill(&[a, b], Into::into),
        ShapeKind::Polygon { points, .. }
        | ShapeKind::Concave { points, .. }
        | ShapeKind::Chain { points, .. } => list.fill(points, Into::into),
        _ => Ok(()),
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the pose of each part of a compound. Other shapes have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_shape_part_poses(
    shape: Option<&QdrShape>,
    out: *mut QdrPose,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| list.fill_from(parts(shape)?.iter().map(|part| part.1.into()));
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Makes a copy of one part of a compound.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_copy_part(
    shape: Option<&QdrShape>,
    index: usize,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || copy_of(parts(shape)?.get(index).map(|part| &part.0), "part", index))
}

/// Lists the pose of each of the convex pieces that hits and contacts name. A convex shape is its
/// own piece.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_shape_piece_poses(
    shape: Option<&QdrShape>,
    out: *mut QdrPose,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_from(need(shape, "shape")?.0.pieces().map(|piece| piece.1.into()))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Makes a copy of one convex piece.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_copy_piece(
    shape: Option<&QdrShape>,
    index: usize,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || {
        copy_of(need(shape, "shape")?.0.pieces().nth(index).map(|piece| piece.0), "piece", index)
    })
}

/// Gives the upright box around a shape at a pose.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_aabb(
    shape: Option<&QdrShape>,
    at: QdrPose,
    out: Option<&mut MaybeUninit<QdrAabb>>,
) -> QdrStatus {
    give(out, || Ok(need(shape, "shape")?.0.aabb(at.into()).into()))
}

/// Gives a shape's area, centroid and inertia.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_mass_properties(
    shape: Option<&QdrShape>,
    out: Option<&mut MaybeUninit<QdrMassProperties>>,
) -> QdrStatus {
    give(out, || {
        let shape = &need(shape, "shape")?.0;
        Ok(QdrMassProperties {
            area: shape.area(),
            center: shape.centroid().into(),
            inertia: shape.inertia(),
        })
    })
}

/// Lists the lines that draw a shape at a pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_shape_outline(
    shape: Option<&QdrShape>,
    at: QdrPose,
    out: *mut QdrDebugLine,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let shape = &need(shape, "shape")?.0;
        list.fill_found(|lines: &mut Vec<[Vec2; 2]>| {
            Ok(shape.outline(at.into(), |from, to| lines.push([from, to])))
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
