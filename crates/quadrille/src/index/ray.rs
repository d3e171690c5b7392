//! Rays against a `BoxIndex`, and the exact test of a ray against one box.

use alloc::vec::Vec;

use super::{BoxIndex, Search, Sweep};
use crate::math::{Aabb, Each, Vec2, scalar};

/// A start no deeper than this much of its coordinate is on the surface, not inside. It allows
/// for a point that was rounded on its way there.
const SURFACE_TOLERANCE: f32 = 4.0 * f32::EPSILON;

/// Where a ray meets one of a [`BoxIndex`](crate::BoxIndex)'s boxes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxHit {
    /// The box.
    pub item: u32,
    /// How far along the ray, from 0 to 1.
    pub fraction: f32,
    /// The first point of the ray that is in the box.
    pub point: Vec2,
    /// The unit normal of the face that was hit. From inside, it is that of the nearest face.
    pub normal: Vec2,
    /// Whether the ray began inside the box, deeper than 5e-7 of its coordinates.
    pub started_inside: bool,
}

impl BoxHit {
    /// By fraction, and then by item.
    fn order(&self, other: &Self) -> core::cmp::Ordering {
        self.fraction.total_cmp(&other.fraction).then(self.item.cmp(&other.item))
    }
}

/// # Rays
impl BoxIndex {
    /// The first box on the way from `from` to `from + delta`. Ties go to the lower item.
    ///
    /// A ray hits whatever it touches, edges and corners included, except a surface that it starts
    /// on and points away from. One that starts inside a box hits it at fraction 0.
    ///
    /// ```
    /// # use quadrille::{Aabb, BoxIndex, Vec2};
    /// let mut index = BoxIndex::new();
    /// index.rebuild(&[Aabb::new([20.0, 3.0], [22.0, 5.0])])?;
    ///
    /// let hit = index.cast_ray([2.0, 4.0], [36.0, 0.0]).unwrap();
    /// assert_eq!((hit.item, hit.fraction, hit.normal), (0, 0.5, Vec2::new(-1.0, 0.0)));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn cast_ray(
        &self,
        from: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
    ) -> Option<BoxHit> {
        self.first_hit(Vec2::of(from), Vec2::of(delta))
    }

    /// Lists every box that [`cast_ray`](Self::cast_ray) could hit, first to last.
    pub fn cast_ray_all(
        &self,
        from: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        out: &mut Vec<BoxHit>,
    ) {
        self.all_hits(Vec2::of(from), Vec2::of(delta), out);
    }

    /// Whether [`cast_ray`](Self::cast_ray) would hit anything, as for a line of sight.
    pub fn cast_ray_any(&self, from: impl Into<[f32; 2]>, delta: impl Into<[f32; 2]>) -> bool {
        self.any_hit(Vec2::of(from), Vec2::of(delta))
    }

    /// Visits hits up to the fraction that `visit` last returned.
    #[inline]
    fn visit_hits(&self, from: Vec2, delta: Vec2, mut visit: impl FnMut(BoxHit) -> f32) {
        if from.in_range() && delta.in_range() {
            let mut limit = 1.0;
            self.view().visit_sweep(&Sweep::new(Aabb::point(from), delta), limit, |item, aabb| {
                if let Some(hit) = cast(from, delta, item, aabb).filter(|hit| hit.fraction <= limit)
                {
                    limit = visit(hit);
                }
                limit
            });
        }
    }

    fn first_hit(&self, from: Vec2, delta: Vec2) -> Option<BoxHit> {
        let mut first: Option<BoxHit> = None;
        self.visit_hits(from, delta, |hit| {
            if first.is_none_or(|first| hit.order(&first).is_lt()) {
                first = Some(hit);
            }
            hit.fraction
        });
        first
    }

    fn all_hits(&self, from: Vec2, delta: Vec2, out: &mut Vec<BoxHit>) {
        out.clear();
        self.visit_hits(from, delta, |hit| {
            out.push(hit);
            1.0
        });
        out.sort_unstable_by(BoxHit::order);
    }

    fn any_hit(&self, from: Vec2, delta: Vec2) -> bool {
        let mut found = false;
        self.visit_hits(from, delta, |_| {
            found = true;
            -1.0
        });
        found
    }
}

#[inline]
fn cast(from: Vec2, delta: Vec2, item: u32, aabb: Aabb) -> Option<BoxHit> {
    if aabb.contains(Aabb::point(from)) {
        return cast_from_within(from, delta, item, aabb);
    }
    let [start, step, low, high] = [from, delta, aabb.min, aabb.max].each(Vec2::to_array);
    let (mut enter, mut leave, mut entry_axis) = (f64::NEG_INFINITY, 1.0, 0);
    let mut entry_face = 0.0;
    for axis in 0..2 {
        if step[axis] == 0.0 {
            if start[axis] < low[axis] || start[axis] > high[axis] {
                return None;
            }
            continue;
        }
        let (near, far) = if step[axis] > 0.0 { (low, high) } else { (high, low) };
        let reaches =
            |face: f32| (f64::from(face) - f64::from(start[axis])) / f64::from(step[axis]);
        if reaches(near[axis]) > enter {
            (enter, entry_axis, entry_face) = (reaches(near[axis]), axis, near[axis]);
        }
        if reaches(far[axis]) < leave {
            leave = reaches(far[axis]);
        }
    }
    if enter < 0.0 || enter > leave {
        return None;
    }
    // The point is put exactly on the box, so that a ray which goes on from it starts there.
    let mut point = [0, 1].each(|axis| {
        let along = f64::from(start[axis]) + f64::from(step[axis]) * enter;
        scalar::clamp(along as f32, low[axis], high[axis])
    });
    point[entry_axis] = entry_face;
    let mut normal = [0.0; 2];
    normal[entry_axis] = -1.0f32.copysign(step[entry_axis]);
    let (fraction, point, normal) = (enter as f32, point.into(), normal.into());
    Some(BoxHit { item, fraction, point, normal, started_inside: false })
}

#[cold]
fn cast_from_within(from: Vec2, delta: Vec2, item: u32, aabb: Aabb) -> Option<BoxHit> {
    let tolerance = from.abs() * SURFACE_TOLERANCE;
    let faces = [
        (Vec2::new(-1.0, 0.0), from.x - aabb.min.x, tolerance.x),
        (Vec2::new(1.0, 0.0), aabb.max.x - from.x, tolerance.x),
        (Vec2::new(0.0, -1.0), from.y - aabb.min.y, tolerance.y),
        (Vec2::new(0.0, 1.0), aabb.max.y - from.y, tolerance.y),
    ];
    let touched =
        faces.iter().filter(|(_, depth, tolerance)| depth <= tolerance).map(|face| face.0);
    if touched.clone().any(|normal| normal.dot(delta) > 0.0) {
        return None;
    }
    let facing = touched.reduce(|a, b| if b.dot(delta) < a.dot(delta) { b } else { a });
    let nearest = faces.iter().fold(faces[0], |a, &b| if b.1 < a.1 { b } else { a }).0;
    let (normal, started_inside) = (facing.unwrap_or(nearest), facing.is_none());
    Some(BoxHit { item, fraction: 0.0, point: from, normal, started_inside })
}
