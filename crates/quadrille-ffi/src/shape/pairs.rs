//! Asks about a shape and one other thing, with no world.

use std::mem::MaybeUninit;

use quadrille::{Gap, ShapeContact, ShapeHit};

use super::constructors::QdrShape;
use crate::boundary::geometry::{QdrAabb, QdrPose, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;

/// The distance between two things.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrGap {
    /// 0 if they overlap.
    pub distance: f32,
    /// The closest point of the first.
    pub point_a: QdrVec2,
    /// The closest point of the second.
    pub point_b: QdrVec2,
    /// False if either is empty or at no valid place, and the rest is then zero.
    pub found: bool,
    pub reserved: [u32; 2],
}

/// Where two shapes overlap, and how to part them.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrShapeContact {
    /// A unit vector from the first to the second.
    pub normal: QdrVec2,
    /// How far the second must go along the normal to only touch.
    pub depth: f32,
    pub point: QdrVec2,
    /// The other end, where edges lie along each other. Otherwise it is the same point.
    pub second_point: QdrVec2,
    pub piece_a: u32,
    pub piece_b: u32,
    /// False if they are apart, and the rest is then zero.
    pub found: bool,
    pub has_second_point: bool,
    pub reserved: [u32; 2],
}

/// Where a ray or a moving shape meets a shape.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrShapeHit {
    /// How much of the move was made first, from 0 to 1.
    pub fraction: f32,
    pub point: QdrVec2,
    /// A unit vector out of the surface, towards the caster.
    pub normal: QdrVec2,
    pub piece: u32,
    /// False if nothing was hit, and the rest is then zero.
    pub found: bool,
    pub started_inside: bool,
    pub reserved: [u32; 3],
}

impl From<Gap> for QdrGap {
    fn from(Gap { distance, points: [a, b], .. }: Gap) -> Self {
        Self { distance, point_a: a.into(), point_b: b.into(), found: true, ..Self::default() }
    }
}

impl From<ShapeContact> for QdrShapeContact {
    fn from(contact: ShapeContact) -> Self {
        Self {
            normal: contact.normal.into(),
            depth: contact.depth,
            point: or_zero(contact.points().first().copied()),
            second_point: or_zero(contact.points().last().copied()),
            piece_a: contact.pieces[0],
            piece_b: contact.pieces[1],
            found: true,
            has_second_point: contact.points().len() > 1,
            ..Self::default()
        }
    }
}

impl From<ShapeHit> for QdrShapeHit {
    fn from(ShapeHit { fraction, point, normal, piece, started_inside, .. }: ShapeHit) -> Self {
        let (point, normal) = (point.into(), normal.into());
        Self { fraction, point, normal, piece, found: true, started_inside, ..Self::default() }
    }
}

/// Says whether two shapes overlap or touch.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_overlaps(
    shape: Option<&QdrShape>,
    at: QdrPose,
    other: Option<&QdrShape>,
    other_at: QdrPose,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || {
        Ok(need(shape, "shape")?.0.overlaps(at.into(), &need(other, "other")?.0, other_at.into()))
    })
}

/// Says whether a shape overlaps an area.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_overlaps_aabb(
    shape: Option<&QdrShape>,
    at: QdrPose,
    area: QdrAabb,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || Ok(need(shape, "shape")?.0.overlaps_aabb(at.into(), area.into())))
}

/// Says whether a point is in a shape, or on its edge.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_contains_point(
    shape: Option<&QdrShape>,
    at: QdrPose,
    point: QdrVec2,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || Ok(need(shape, "shape")?.0.contains_point(at.into(), point)))
}

/// Finds the distance between two shapes.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_distance(
    shape: Option<&QdrShape>,
    at: QdrPose,
    other: Option<&QdrShape>,
    other_at: QdrPose,
    out: Option<&mut MaybeUninit<QdrGap>>,
) -> QdrStatus {
    give(out, || {
        Ok(or_zero(need(shape, "shape")?.0.distance(
            at.into(),
            &need(other, "other")?.0,
            other_at.into(),
        )))
    })
}

/// Finds the distance from a shape to a point.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_closest_point(
    shape: Option<&QdrShape>,
    at: QdrPose,
    point: QdrVec2,
    out: Option<&mut MaybeUninit<QdrGap>>,
) -> QdrStatus {
    give(out, || Ok(or_zero(need(shape, "shape")?.0.closest_point(at.into(), point))))
}

/// Finds the deepest contact of two shapes.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_contact(
    shape: Option<&QdrShape>,
    at: QdrPose,
    other: Option<&QdrShape>,
    other_at: QdrPose,
    out: Option<&mut MaybeUninit<QdrShapeContact>>,
) -> QdrStatus {
    give(out, || {
        Ok(or_zero(need(shape, "shape")?.0.contact(
            at.into(),
            &need(other, "other")?.0,
            other_at.into(),
        )))
    })
}

/// Lists every contact of two shapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_shape_contacts(
    shape: Option<&QdrShape>,
    at: QdrPose,
    other: Option<&QdrShape>,
    other_at: QdrPose,
    out: *mut QdrShapeContact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let (shape, other) = (&need(shape, "shape")?.0, &need(other, "other")?.0);
        list.fill_found(|found| Ok(shape.contacts(at.into(), other, other_at.into(), found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Finds where a shape that moves by `delta`, without turning, meets another.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_cast(
    shape: Option<&QdrShape>,
    at: QdrPose,
    delta: QdrVec2,
    other: Option<&QdrShape>,
    other_at: QdrPose,
    out: Option<&mut MaybeUninit<QdrShapeHit>>,
) -> QdrStatus {
    give(out, || {
        Ok(or_zero(need(shape, "shape")?.0.cast(
            at.into(),
            delta,
            &need(other, "other")?.0,
            other_at.into(),
        )))
    })
}

/// Finds where a ray from `from` to `from + delta` meets a shape.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_shape_cast_ray(
    shape: Option<&QdrShape>,
    at: QdrPose,
    from: QdrVec2,
    delta: QdrVec2,
    out: Option<&mut MaybeUninit<QdrShapeHit>>,
) -> QdrStatus {
    give(out, || Ok(or_zero(need(shape, "shape")?.0.cast_ray(at.into(), from, delta))))
}
