//! Makes shapes.

use std::mem::MaybeUninit;

use quadrille::Shape;

use crate::boundary::geometry::{QdrPose, QdrVec2};
use crate::boundary::pointers::*;
use crate::boundary::status::*;

/// The form of a collider, about its own origin. It never changes.
pub struct QdrShape(pub(crate) Shape);

/// What `qdr_shape_from_points` makes of its points.
pub type QdrPointsKind = u32;
/// A convex polygon, in either winding.
pub const QDR_POINTS_CONVEX: QdrPointsKind = 0;
/// A solid polygon of any outline that doesn't cross itself.
pub const QDR_POINTS_CONCAVE: QdrPointsKind = 1;
/// A line through the points, which blocks from both sides.
pub const QDR_POINTS_CHAIN: QdrPointsKind = 2;
/// A chain whose last point is joined to its first. It is hollow.
pub const QDR_POINTS_CLOSED_CHAIN: QdrPointsKind = 3;

/// Makes a circle about the origin. A radius of 0 makes a point.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_circle(
    radius: f32,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || Ok(QdrShape(Shape::circle(radius)?)))
}

/// Makes a rectangle of this full size, centred on the origin.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_rect(
    width: f32,
    height: f32,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || Ok(QdrShape(Shape::rect(width, height)?)))
}

/// Makes everything within `radius` of the line from `a` to `b`. A radius of 0 makes a segment.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_capsule(
    a: QdrVec2,
    b: QdrVec2,
    radius: f32,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || Ok(QdrShape(Shape::capsule(a, b, radius)?)))
}

/// Makes a polygon or a chain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_shape_from_points(
    kind: QdrPointsKind,
    points: *const QdrVec2,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || {
        // SAFETY: the header's contract for pointers.
        let points = unsafe { array(points, length, "points") }?.iter().copied();
        Ok(QdrShape(match kind {
            QDR_POINTS_CONVEX => Shape::polygon(points)?,
            QDR_POINTS_CONCAVE => Shape::concave(points)?,
            QDR_POINTS_CHAIN => Shape::chain(points)?,
            QDR_POINTS_CLOSED_CHAIN => Shape::closed_chain(points)?,
            _ => return Err(unknown("kind", kind)),
        }))
    })
}

/// Makes one shape of several, each at its own pose. Nothing snags where they join.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_shape_compound(
    parts: *const Option<&QdrShape>,
    poses: *const QdrPose,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || {
        // SAFETY: the header's contract for pointers.
        let (parts, poses) =
            unsafe { (array(parts, length, "parts")?, array(poses, length, "poses")?) };
        let parts = parts
            .iter()
            .zip(poses)
            .map(|(&part, &pose)| Ok((need(part, "a part")?.0.clone(), pose.into())));
        Ok(QdrShape(Shape::compound(parts.collect::<Result<Vec<_>>>()?)?))
    })
}

/// Makes a shape that is another grown by `radius` on every side, which rounds its corners.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_rounded(
    shape: Option<&QdrShape>,
    radius: f32,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || Ok(QdrShape(need(shape, "shape")?.0.rounded(radius)?)))
}

/// Makes a shape that is another stretched along its axes. A negative factor mirrors it. A shape
/// with a radius needs factors of the same size.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_scaled(
    shape: Option<&QdrShape>,
    factor: QdrVec2,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || Ok(QdrShape(need(shape, "shape")?.0.scaled(factor)?)))
}

/// Frees a shape. Colliders that were made from it are not affected.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_free(shape: Option<Box<QdrShape>>) {
    drop(shape);
}
