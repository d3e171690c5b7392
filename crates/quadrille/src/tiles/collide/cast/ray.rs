//! Rays. A ray hits the exposed faces that it comes at from outside, ends included.

use core::cell::Cell;

use crate::math::{Each, FRAME_ERROR, Point, Vec2, min};
use crate::shape::RawHit;
use crate::tiles::collide::{PlacedGrid, axes, floor, up_to};
use crate::tiles::storage::{CellBox, Form, Side, offset_of, reading_order};

/// Two fractions this close, in proportion, are one point reached by two roundings.
const SAME_POINT: f64 = 1e-12;

/// A ray in the grid's frame.
#[derive(Clone, Copy)]
struct Ray {
    from: Point,
    delta: Point,
    /// How far behind a face it may start, and still be on it.
    tolerance: f64,
}

/// A candidate for the first hit, kept in `f64` so that ties at a corner are told exactly.
#[derive(Clone, Copy)]
struct Crossing {
    fraction: f64,
    normal: Point,
    cell: [i32; 2],
    material: u16,
    one_way: bool,
}

impl PlacedGrid<'_> {
    #[inline]
    pub(crate) fn cast_ray(&self, from: Vec2, delta: Vec2, max_fraction: f32) -> Option<RawHit> {
        let mut ray = self.ray(from, delta);
        if self.may_hold(ray.from)
            && let Some(inside) = self.start_inside(&mut ray, from)
        {
            return Some(inside);
        }
        Some(self.ray_hit(&self.first_crossing(&ray, None, max_fraction)?, from, delta))
    }

    /// Visits a hit for each time that the ray enters solid, nearest first.
    pub(crate) fn cast_ray_all(&self, from: Vec2, delta: Vec2, mut visit: impl FnMut(RawHit)) {
        let mut ray = self.ray(from, delta);
        if self.may_hold(ray.from) {
            self.start_inside(&mut ray, from).into_iter().for_each(&mut visit);
        }
        let mut after = None;
        while let Some(crossing) = self.first_crossing(&ray, after, 1.0) {
            visit(self.ray_hit(&crossing, from, delta));
            after = Some(crossing.fraction * (1.0 + SAME_POINT));
        }
    }

    #[inline(always)]
    fn ray(&self, from: Vec2, delta: Vec2) -> Ray {
        let (local, delta) = (self.frame.to_local(from.into()), self.frame.unturn(delta.into()));
        Ray { from: local, delta, tolerance: self.tolerance(from, local, 0.0) }
    }

    #[inline(always)]
    fn ray_hit(&self, crossing: &Crossing, from: Vec2, delta: Vec2) -> RawHit {
        let &Crossing { fraction, normal, cell, material, one_way } = crossing;
        let point = (Point::from(from) + Point::from(delta) * fraction).to_vec2();
        let (fraction, normal) = (fraction as f32, self.frame.turn(normal).to_vec2());
        let tile = Some((cell, material));
        RawHit { fraction, point, normal, tile, one_way, ..RawHit::default() }
    }

    /// A point that rounds into the wrong cell is on its side, so inside only if both are solid.
    #[inline(always)]
    fn may_hold(&self, point: Point) -> bool {
        let per_unit = self.per_unit();
        let cell = [floor(point.x * per_unit.x), floor(point.y * per_unit.y)];
        !matches!(self.form(cell), Form::Empty)
    }

    /// Lifts a ray that starts slightly deep to the surface, or it could pass under the foot of a
    /// wall. One that is deeper than the tolerance gives a hit instead.
    fn start_inside(&self, ray: &mut Ray, from: Vec2) -> Option<RawHit> {
        let solid = self.one_way(false);
        let cell = solid.tile_at(ray.from)?;
        let nearest = solid.surface_near(ray.from);
        let (outward, depth) = (nearest - ray.from, (nearest - ray.from).length());
        if depth <= ray.tolerance {
            // Finding the nearest point has its own rounding, which must not move an exact start.
            if depth > FRAME_ERROR * nearest.magnitude() {
                ray.from = nearest;
            }
            return None;
        }
        let (normal, material) = (outward * (1.0 / depth), self.grid.get(cell).material());
        let crossing = Crossing { fraction: 0.0, normal, cell, material, one_way: false };
        Some(RawHit { started_inside: true, ..self.ray_hit(&crossing, from, Vec2::ZERO) })
    }

    /// The first crossing that is later than `after`.
    #[inline]
    fn first_crossing(&self, ray: &Ray, after: Option<f64>, max_fraction: f32) -> Option<Crossing> {
        let limit = Cell::new(min(up_to(max_fraction), 1.0));
        let mut first: Option<Crossing> = None;
        let start = after.unwrap_or(0.0);
        self.walk([ray.from, ray.delta], ray.tolerance, start, &limit, |cell, chunk| {
            let place = cell.each(offset_of);
            if self.ignores(chunk.material(place)) {
                return;
            }
            let form = chunk.form(place);
            let mut offer = |fraction: f64, normal: Point| {
                let (material, one_way) = (chunk.material(place), matches!(form, Form::OneWay(_)));
                let crossing = Crossing { fraction, normal, cell, material, one_way };
                let is_in_range = fraction <= limit.get() && after.is_none_or(|t| fraction > t);
                if is_in_range && first.is_none_or(|first| crossing.precedes(&first, ray)) {
                    first = Some(crossing);
                    limit.set(min(limit.get(), fraction * (1.0 + SAME_POINT)));
                }
            };
            if let Some((fraction, side)) = self.plain_entry(ray, cell, form) {
                match self.form(side.beyond(cell)) {
                    Form::Full => return,
                    Form::Shaped(_) => {}
                    _ => return offer(fraction, side.normal().into()),
                }
            }
            if self.counts(form) {
                self.for_each_edge(cell, form, |ends| {
                    let one_way = matches!(form, Form::OneWay(_));
                    if let Some(fraction) = ray.meets(ends, one_way, || self.starts_inwards(ray)) {
                        offer(fraction, ends[0].normal_towards(ends[1]));
                    }
                });
            }
        });
        first
    }

    /// Whether the ray is in a tile just after its start.
    #[cold]
    fn starts_inwards(&self, ray: &Ray) -> bool {
        let step = ray.delta.unit().unwrap_or(Point::ZERO) * self.epsilon();
        self.one_way(false).tile_at(ray.from + step).is_some()
    }

    /// When and through which side the ray enters a full tile, if it starts outside and passes well
    /// clear of that side's ends. Most hits are such.
    #[inline]
    fn plain_entry(&self, ray: &Ray, cell: [i32; 2], form: &Form) -> Option<(f64, Side)> {
        let [low, high] = self.bounds_of(CellBox::at(cell)).each(|corner| axes(corner - ray.from));
        let delta = axes(ray.delta);
        let near = [0, 1].each(|i| if delta[i] < 0.0 { -high[i] } else { low[i] });
        let axis = usize::from(near[1] * delta[0].abs() > near[0] * delta[1].abs());
        let fraction = near[axis] / delta[axis].abs();
        let along = delta[1 - axis] * fraction;
        let is_clear =
            low[1 - axis] + ray.tolerance < along && along < high[1 - axis] - ray.tolerance;
        let side = Side::of(axis, delta[axis] < 0.0);
        (matches!(form, Form::Full) && near[axis] > 0.0 && is_clear).then_some((fraction, side))
    }
}

impl Ray {
    /// The fraction at which it hits a face.
    fn meets(&self, [a, b]: [Point; 2], one_way: bool, goes_in: impl Fn() -> bool) -> Option<f64> {
        let (edge, [a, b]) = (b - a, [a - self.from, b - self.from]);
        // These three are all multiplied by the face's length.
        let (height, speed) = (edge.cross(a), edge.cross(self.delta));
        let slack = self.tolerance * edge.length();
        if height > 0.0 {
            // A shared end gives the same sign for both faces, so no ray slips between them.
            let is_between = self.delta.cross(a) >= 0.0 && self.delta.cross(b) <= 0.0;
            return (speed > 0.0 && is_between).then(|| height / speed);
        }
        let (past_start, before_end, onward) = (-edge.dot(a), edge.dot(b), edge.dot(self.delta));
        let is_on = height >= -slack && past_start >= 0.0 && before_end >= 0.0;
        let stays = if one_way { speed > 0.0 } else { speed >= 0.0 };
        // From the very end of a face, its normal doesn't tell whether a ray goes in.
        let leaves_end = (past_start == 0.0 && onward < 0.0) || (before_end == 0.0 && onward > 0.0);
        let is_in_doubt = !one_way && speed > 0.0 && (past_start == 0.0 || before_end == 0.0);
        (is_on && stays && if is_in_doubt { goes_in() } else { !leaves_end }).then_some(0.0)
    }
}

impl Crossing {
    /// At one point, the most head-on face wins, and then the first cell.
    #[inline]
    fn precedes(&self, other: &Self, ray: &Ray) -> bool {
        let rank = |it: &Self| (it.normal.dot(ray.delta), it.one_way, reading_order(&it.cell));
        self.fraction * (1.0 + SAME_POINT) < other.fraction || rank(self) < rank(other)
    }
}
