//! Which side of one collider a mover belongs on, once it is inside.
//!
//! Seen from that collider, it is the mover that has come the other way. So the mover is cast from
//! where it would be if it had kept its place on the collider, and belongs on the side that it first
//! meets. That holds for one-way surfaces too, which have no inside. If the mover was not outside to
//! begin with, or the collider has been teleported, the shortest way out is all there is.

use super::obstacles::{Obstacle, Obstacles};
use super::past::{Past, Side, Sides, shift_of};
use super::rounding::{enters, round_outward};
use crate::math::{Point, Rotation, Vec2, max};
use crate::narrow_phase::{Placed, Solid};

/// A remembered position may have been rounded inside by this many ulps.
pub(super) const ROUNDED_ULPS: f64 = 8.0;
/// A surface that has changed is looked for from this share of the mover's length above where it was,
/// and then from four times as far, and so on.
const FIRST_LOOK: f64 = 1.0 / 64.0;
/// A crusher has all but left once the way out behind it is this share of the way back.
const LEAVING: f64 = 0.25;

/// How a mover is inside one collider.
#[derive(Clone, Copy, Debug)]
pub(super) struct Penetration {
    /// The mover must go at least `depth` along this normal.
    pub(super) obstacle: Obstacle,
    pub(super) depth: f64,
    /// The shift that takes it outside, unless it is too big for where it is.
    pub(super) way_out: Option<Point>,
    /// Whether that is the way that it came in by, and not just the shortest.
    pub(super) is_traced: bool,
}

impl Penetration {
    fn traced(mut obstacle: Obstacle, way_out: Point) -> Option<Self> {
        obstacle.hit.normal = way_out.unit()?.to_vec2();
        (obstacle.hit.started_inside, obstacle.hit.fraction) = (true, 0.0);
        Some(Self { obstacle, depth: way_out.length(), way_out: Some(way_out), is_traced: true })
    }
}

impl<'a> Obstacles<'a> {
    /// Whether a one-way surface of this collider may have come into the mover.
    pub(super) fn has_ledge_news(&self, slot: u32) -> bool {
        let (colliders, past) = (self.colliders(), &self.past);
        colliders.hot[slot as usize].may_have_ledges()
            && (colliders.history().has_changed(slot, past.earlier.unwrap_or(past.since))
                || past.was.is_some()
                || past.sides.is_some())
    }

    /// How the mover would be inside a collider at a position, if at all.
    pub(super) fn penetration(
        &self,
        slot: u32,
        target: &Placed<'a>,
        at: Vec2,
    ) -> Option<Penetration> {
        if self.yields(slot) {
            return None;
        }
        let shortest = self.shortest_way(slot, target, at);
        if shortest.is_none()
            && !(self.has_ledge_news(slot) && self.caster.moved_to(at).overlaps(target))
        {
            return None;
        }
        let trace = |side| self.trace(slot, target, side, at, shortest);
        let traced = self.starts(slot, target).find_map(trace);
        traced
            .filter(|it| !shortest.is_some_and(|out| self.has_passed(slot, it, &out)))
            .or(shortest)
    }

    /// Whether a crusher has gone over a squeezed mover, and has all but left it on the far side.
    /// To put it back then would be to throw it through the crusher.
    fn has_passed(&self, slot: u32, traced: &Penetration, shortest: &Penetration) -> bool {
        let way = traced.obstacle.normal();
        self.past.way_out_of(self.colliders().id(slot)) != Point::ZERO
            && shortest.obstacle.normal().dot(way) < 0.0
            && shortest.depth < LEAVING * traced.depth
            && traced.depth > self.caster.extent(way) + self.caster.extent(-way)
    }

    /// The sides to remember, for a mover that is left squeezed at a position.
    pub(super) fn sides_at(&self, at: Vec2) -> Option<Sides> {
        let mut sides = None;
        self.for_each_in(self.aabb_at(at), |slot, target| {
            let traced = self.penetration(slot, &target, at).filter(|it| it.is_traced);
            if let Some(out) = traced.and_then(|it| it.way_out) {
                // With no room to spare, rounding would let it creep in from one move to the next.
                let spare = out.unit().unwrap_or_default() * (2.0 * self.ulp(at));
                let position = round_outward(Point::from(at) + out + spare, out, 0.0);
                let side = Side { id: self.colliders().id(slot), pose: target.pose, position };
                sides.get_or_insert_with(Sides::default).add(side);
            }
        });
        sides
    }

    /// Whether a collider has moved too, and so that the mover can get to `end` without meeting it.
    pub(super) fn keeps_clear(&self, slot: u32, target: &Placed<'a>, end: Vec2) -> bool {
        self.remembered(slot).chain(self.earlier_poses(slot)).next().is_some_and(|side| {
            let from = place_on(side, target);
            side.pose != target.pose && self.probe_at(slot, target, from, end - from).is_none()
        })
    }

    /// Where the mover may last have been outside a collider, the surest first.
    fn starts(&self, slot: u32, target: &Placed<'a>) -> impl Iterator<Item = Side> {
        self.remembered(slot).chain(self.earlier_poses(slot).filter(|side| {
            let shift = shift_of(side.position.into(), side.pose, target.pose);
            let length = |it: &Placed<'_>, way: Point| it.extent(way) + it.extent(-way);
            shift
                .unit()
                .is_none_or(|way| shift.length() <= length(&self.caster, way) + length(target, way))
        }))
    }

    fn remembered(&self, slot: u32) -> impl Iterator<Item = Side> {
        let id = self.colliders().id(slot);
        let sides = self.past.sides.into_iter().flat_map(|sides| sides.0);
        sides.chain([self.past.deck]).flatten().filter(move |side| side.id == id).take(1)
    }

    fn earlier_poses(&self, slot: u32) -> impl Iterator<Item = Side> {
        let (colliders, Past { since, earlier, boarded, origin, .. }) =
            (self.colliders(), self.past);
        let is_rider =
            |_: &u64| self.cargo.is_some_and(|it| it.movers.deck(colliders, slot).is_some());
        [boarded.filter(is_rider), Some(since), earlier].into_iter().flatten().map(move |time| {
            let pose = colliders.history().pose_at(slot, time, colliders.pose(slot));
            Side { id: colliders.id(slot), pose, position: origin }
        })
    }

    /// The way back to the side of a collider that the mover first meets, coming from `side`.
    /// With no `shortest` way out of what is solid, it has gone round that, and only ledges count.
    fn trace(
        &self,
        slot: u32,
        target: &Placed<'a>,
        side: Side,
        at: Vec2,
        shortest: Option<Penetration>,
    ) -> Option<Penetration> {
        let kept = place_on(side, target);
        let turn = target.pose.rotation * side.pose.rotation.inverse();
        let has_turned = target.pose.rotation != side.pose.rotation;
        let lift = || self.lift(slot, target, kept, has_turned.then_some(turn), at);
        if kept == at {
            return lift();
        }
        let mut from = kept;
        // The mover has not turned with the collider, and may have changed, so its corners may dip in.
        if let Some(dip) = self.shortest_way(slot, target, from) {
            let chord = Point::new(f64::from(turn.cos()) - 1.0, turn.sin().into()).length();
            let share = if self.past.was.is_some() { 1.0 } else { 2.0 * chord };
            let most = ROUNDED_ULPS * self.ulp(from) + share * self.reach();
            let out = dip.way_out.filter(|out| out.length() <= most)?;
            from = round_outward(Point::from(from) + out, out, 0.0);
        }
        let first = match self.probe_at(slot, target, from, at - from) {
            Some(first) if !(shortest.is_some() || first.hit.one_way) => {
                self.ledge_met(slot, &self.caster.moved_to(from), target, at - from)
            }
            first => first,
        };
        let Some(first) = first else {
            // Only rounding has led it in. In a hollow corner, the contact may not say so.
            let back = Point::from(from) - at.into();
            let misled = shortest.filter(|it| it.depth > 2.0 * back.length());
            return lift().or_else(|| Penetration::traced(misled?.obstacle, back));
        };
        if first.hit.started_inside {
            return None;
        }
        // It slides along that face, as far as any other of the same collider.
        let (normal, leg) = (first.normal(), Point::from(at) - from.into());
        let contact = Point::from(from) + leg * f64::from(first.hit.fraction);
        let mut end = Point::from(at) + normal * (contact - at.into()).dot(normal);
        if !is_convex(target) {
            let (start, slide) = (round_outward(contact, normal, 0.0), end - contact);
            let second = self.probe_at(slot, target, start, slide.to_vec2());
            if let Some(second) =
                second.filter(|it| !it.hit.started_inside && enters(slide, it.normal()))
            {
                end = contact + slide * f64::from(second.hit.fraction);
            }
        }
        Penetration::traced(first, end - at.into())
    }

    fn ledge_met(
        &self,
        slot: u32,
        caster: &Placed<'_>,
        target: &Placed<'_>,
        delta: Vec2,
    ) -> Option<Obstacle> {
        self.blocking(slot, target, |target| caster.cast_at_ledges(delta, target), &mut |_| {})
    }

    /// The way back on top of a one-way surface that the mover was above at `from`, before either of
    /// them was turned or given another shape.
    fn lift(
        &self,
        slot: u32,
        target: &Placed<'a>,
        from: Vec2,
        turn: Option<Rotation>,
        at: Vec2,
    ) -> Option<Penetration> {
        let (colliders, past) = (self.colliders(), &self.past);
        let old_shape = colliders.history().shape_at(slot, past.earlier.unwrap_or(past.since));
        let has_changed = turn.is_some() || old_shape.is_some() || past.was.is_some();
        if !(has_changed && colliders.hot[slot as usize].may_have_ledges()) {
            return None;
        }
        let (mut was, mut old_target) =
            (past.was.unwrap_or(self.caster.moved_to(past.origin)), *target);
        was.pose.position = from + (was.pose.position - past.origin);
        was.pose.rotation = turn.map_or(was.pose.rotation, |turn| turn * was.pose.rotation);
        old_target.solid = old_shape.map_or(target.solid, Solid::Shape);

        let length =
            Point::from(self.extent.size()).length() + (Point::from(at) - from.into()).length();
        let below = |caster: &Placed<'_>, target: &Placed<'_>, down: Point| {
            self.ledge_met(slot, caster, target, down.to_vec2())
        };
        let own = colliders.cold[slot as usize].one_way.try_normalize();
        let facings = own.map_or([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(Some), |own| {
            [Some(own), None, None, None]
        });
        facings.into_iter().flatten().find_map(|facing| {
            let up = Point::from(target.pose.rotation.apply(facing));
            let level = below(&was, &old_target, up * -length)?.point().dot(up);
            let depth = level + self.caster.extent(-up) - Point::from(at).dot(up);
            // A shape may slope or have grown, but one row of tiles must not be taken for the next.
            let most =
                if own.is_some() { length + target.extent(up) + target.extent(-up) } else { 0.0 };
            let mut look = FIRST_LOOK * length;
            loop {
                let top = round_outward(Point::from(at) + up * (max(depth, 0.0) + look), up, 0.0);
                let down = Point::from(at) - top.into();
                if let Some(found) = below(&self.caster.moved_to(top), target, down) {
                    let is_another = found.point().dot(up) > level + 0.5 * length
                        && below(&self.caster.moved_to(at), target, up * -length).is_some();
                    let out = down * (f64::from(found.hit.fraction) - 1.0);
                    return Penetration::traced(found, found.normal() * out.dot(found.normal()))
                        .filter(|_| !is_another);
                }
                look *= 4.0;
                if look >= 4.0 * most {
                    return None;
                }
            }
        })
    }
}

pub(crate) fn is_convex(thing: &Placed<'_>) -> bool {
    matches!(thing.solid, Solid::Shape(shape) if shape.is_convex())
}

/// Where the mover would be if it had kept its place on a collider.
fn place_on(side: Side, target: &Placed<'_>) -> Vec2 {
    let position = Point::from(side.position);
    let shift = shift_of(position, side.pose, target.pose);
    round_outward(position + shift, shift, 0.0)
}
