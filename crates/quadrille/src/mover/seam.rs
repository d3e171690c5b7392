//! Keeps things from catching where colliders abut, or on the end of a ledge.
//!
//! Two floors that should be flush are each placed to within rounding, so one stands a little proud.
//! A thing that meets its side is lifted over, and one that slips into its one-way top is set back on
//! it. A round mover that is part way through a ledge meets the corner of the next from a side that
//! blocks, and passes it.

use super::obstacles::{Obstacle, Obstacles};
use super::passing::Cast;
use super::past::shift_of;
use super::rounding::{along, enters, round, round_outward, ulp};
use super::solver::MoveSolver;
use crate::colliders::Hot;
use crate::math::{Aabb, PLACING_ERROR, Point, Vec2, min};
use crate::narrow_phase::{Placed, Solid};
use crate::shape::RawHit;

/// A cast forgives overlaps of up to this many ulps.
const FORGIVEN_ULPS: f64 = 4.0;
/// Another collider's far origin adds no more than this share of a thing's reach to that.
const MOST_FOR_OTHER: f64 = 1.0 / 128.0;
/// Two normals with a greater cosine than this belong to much the same wall.
pub(super) const SAME_WAY: f64 = 0.9;
/// The surface is probed this share of the mover's reach away.
const PROBE: f32 = 1.0 / 16.0;
/// A surface is flat if it is within this share of a probe of where it would then be, or rounding.
const FLAT: f32 = 0.02;
/// A mover passes no more than this many one-way surfaces of one collider in one cast.
const MOST_PASSED: usize = 8;

/// How far rounding may have put a collider at `other` from where it was meant to be, as seen by a
/// thing of this position and reach.
#[inline]
pub(crate) fn slack(position: Vec2, reach: f64, other: Vec2) -> f64 {
    let far = PLACING_ERROR * Point::from(other).magnitude();
    FORGIVEN_ULPS * ulp(position.into(), reach) + min(far, MOST_FOR_OTHER * reach)
}

/// The shift that would lift a thing past what it has just hit, if it has hit that by only `slack`
/// of its width.
pub(super) fn graze(thing: &Placed<'_>, hit: &RawHit, slack: f64) -> Option<Point> {
    let tangent = Point::from(hit.normal).perp();
    let side = (Point::from(hit.point) - thing.pose.position.into()).dot(tangent);
    let is_at_end = |way: Point| thing.extent(way) - way.dot(tangent) * side <= slack;
    let nearer = if side > 0.0 { tangent } else { -tangent };
    [nearer, -nearer].into_iter().find(|&way| is_at_end(way)).map(|way| way * -slack)
}

impl MoveSolver<'_> {
    /// [`slack`] between the mover and an obstacle.
    #[inline]
    pub(super) fn slack(&self, obstacle: Option<Obstacle>) -> f64 {
        let other = obstacle.map_or(Vec2::ZERO, |it| self.colliders.hot[it.slot as usize].position);
        slack(self.position, self.obstacles.reach(), other)
    }

    /// Shifts the mover clear of a collider that only rounding has put in its way, such as the next
    /// box of a turned floor. Says whether the leg is now free of that. If the leg would only come
    /// down on the same corner again, the hit becomes one on its top.
    #[inline]
    pub(super) fn clear_seam(&mut self, leg: Point, obstacle: &mut Obstacle) -> bool {
        let start = self.position;
        let arrival = round(Point::from(start) + leg * f64::from(obstacle.hit.fraction));
        // A grid hides its own seams.
        if obstacle.hit.tile.is_some() && self.is_alone_with(obstacle.slot, arrival) {
            return false;
        }
        let there = self.obstacles.caster.moved_to(arrival);
        let Some(lift) = graze(&there, &obstacle.hit, self.slack(Some(*obstacle))) else {
            return false;
        };
        if matches!(self.go(lift, lift), Some(None)) {
            let faces = |it: &Obstacle, normal: Point| it.normal().dot(normal) >= SAME_WAY;
            let is_beside = |from: Vec2, normal: Point| {
                let near = (normal * (-3.0 * lift.length())).to_vec2();
                self.obstacles.probe(from, near).is_some_and(|it| faces(&it, normal))
            };
            let is_clear = |leg: Point| {
                self.obstacles.probe(self.position, leg.to_vec2()).is_none_or(|next| {
                    let is_later =
                        next.slot != obstacle.slot && next.hit.fraction > obstacle.hit.fraction;
                    is_later || !faces(&next, obstacle.normal())
                })
            };
            // If the same surface goes on under the rest of the mover, it is no side of a seam.
            if !is_beside(arrival + (self.position - start), obstacle.normal()) {
                if is_clear(leg) {
                    self.is_settled = false;
                    return true;
                }
                let top = lift.unit().unwrap_or_default();
                if enters(leg, top) && is_beside(self.position, top) && is_clear(along(leg, top)) {
                    (obstacle.hit.normal, obstacle.hit.fraction) = (top.to_vec2(), 0.0);
                    return false;
                }
            }
        }
        self.position = start;
        false
    }

    /// Whether there is no collider but this one near the mover at a position.
    #[inline]
    pub(super) fn is_alone_with(&self, slot: u32, position: Vec2) -> bool {
        if self.obstacles.has_at_most(1, position) {
            return true;
        }
        let (area, mut is_alone) = (self.obstacles.around(position), true);
        self.obstacles.for_each_in(area, |other, _| is_alone &= other == slot);
        is_alone
    }

    /// Sets a thing that rests on a surface with this normal back on top of any one-way surface that
    /// rounding has let it slip into. Returns that.
    #[inline(never)]
    pub(super) fn mount_ledges(&mut self, normal: Point) -> Option<Obstacle> {
        let (top, ledge) = self.ledge_slipped_into(normal)?;
        self.obstacles.probe(self.position, top - self.position).is_none().then(|| {
            self.position = top;
            ledge
        })
    }

    /// Undoes the rounding by which a mover has sunk into the ledge that it stands on. Pressed against
    /// a wall, it would otherwise sink a little farther with each move, until the ledge let it by.
    #[inline]
    pub(super) fn regain_ledge(&mut self) {
        let is_on_ledge = self.last_move.is_some_and(|last| last.on_one_way);
        // One that is squeezed may be on a ledge without standing on it.
        let squeezed_up = || self.obstacles.past.sides.and(self.up.unit());
        if let Some(normal) = self.last_ground().filter(|_| is_on_ledge).or_else(squeezed_up)
            && let Some((top, _)) = self.ledge_slipped_into(normal)
            && (Point::from(top) - self.position.into()).dot(normal) > self.ulp()
        {
            self.position = top;
        }
    }

    /// The highest such surface, and the position on top of it.
    pub(super) fn ledge_slipped_into(&self, normal: Point) -> Option<(Vec2, Obstacle)> {
        let (obstacles, start, mut highest) =
            (&self.obstacles, self.position, None::<(f64, Obstacle)>);
        obstacles.for_each_in(obstacles.aabb_at(start), |slot, target| {
            if !self.colliders.hot[slot as usize].may_have_ledges() {
                return;
            }
            let height = 2.0 * slack(start, obstacles.reach(), target.pose.position);
            let top = round_outward(Point::from(start) + normal * height, normal, 0.0);
            let Some(ledge) = obstacles.probe_at(slot, &target, top, start - top) else { return };
            let depth =
                (Point::from(top) - start.into()).dot(normal) * f64::from(1.0 - ledge.hit.fraction);
            if ledge.hit.one_way && highest.is_none_or(|(most, it)| (depth, it.slot) > (most, slot))
            {
                highest = Some((depth, ledge));
            }
        });
        let (depth, ledge) = highest?;
        Some((round_outward(Point::from(start) + normal * depth, normal, 0.0), ledge))
    }
}

impl Obstacles<'_> {
    /// The hit that counts on a collider, given that the first is on a one-way surface.
    #[inline(never)]
    pub(super) fn past_ledges(
        &self,
        slot: u32,
        target: &Placed<'_>,
        from: Vec2,
        delta: Vec2,
        first: RawHit,
    ) -> Option<RawHit> {
        let (mut ledge, mut solid) = (first, None);
        for passed in 0..MOST_PASSED {
            let there = self.caster.moved_to(from + delta * ledge.fraction);
            let Some(way) = self.way_past(slot, target, &there, delta.into(), &ledge) else {
                break;
            };
            if passed == 0 && ledge.tile.is_some() {
                solid =
                    self.caster.moved_to(from).cast(delta, &target.with_one_way_tiles(false), 1.0);
            }
            // From just inside that surface, a cast meets only the others.
            let depth = 4.0 * slack(there.pose.position, self.reach(), target.pose.position);
            let inside = there.moved_to(round(
                Point::from(there.pose.position) + way * (depth + MOST_FOR_OTHER * self.reach()),
            ));
            let (done, left) = (ledge.fraction, 1.0 - ledge.fraction);
            let next = self.blocking(
                slot,
                target,
                &(|it: &Placed<'_>| inside.cast(delta * left, it, 1.0)) as &Cast<'_>,
                &mut |_| {},
            );
            let Some(next) = next.map(|it| it.hit).filter(|it| it.one_way) else {
                return solid;
            };
            ledge = RawHit { fraction: done + left * next.fraction, ..next };
        }
        Some(solid.filter(|solid| solid.fraction <= ledge.fraction).unwrap_or(ledge))
    }

    /// The way into a one-way surface that the mover has hit, if it is to pass through.
    fn way_past(
        &self,
        slot: u32,
        target: &Placed<'_>,
        there: &Placed<'_>,
        delta: Point,
        hit: &RawHit,
    ) -> Option<Point> {
        let (normal, point) = (Point::from(hit.normal), Point::from(hit.point));
        let (own, spacing) = match (target.solid, hit.tile) {
            (Solid::Grid(grid), Some((cell, _))) => {
                (grid.get(cell).one_way_side()?.normal(), -(-grid.cell_size()).max_element())
            }
            _ => (self.colliders().cold[slot as usize].one_way.try_normalize()?, f32::INFINITY),
        };
        if let Some((ledge, known, up)) = self.past.dropped
            && ledge == slot
            && (point - known).dot(up).abs() < 0.5 * min(spacing.into(), self.reach())
        {
            return Some(-normal);
        }
        let facing = Point::from(target.pose.rotation.apply(own));
        let inward = along(-normal, facing).unit()?;
        let is_wall = normal.dot(facing) < self.mover.max_slope[0].into()
            && enters(along(delta, facing), normal);
        let probe = PROBE * self.reach() as f32;
        let passes = match target.solid {
            Solid::Grid(_) => is_wall,
            Solid::Shape(_) => {
                is_corner(target, hit, probe) && (is_wall || self.is_seam(there, hit, probe))
            }
        };
        // It may slip off the end of the ledge that it stands on, but not back in from the side.
        let is_underfoot = || {
            let deck = self.cargo.and_then(|it| it.movers.deck(self.colliders(), self.slot));
            deck.is_some_and(|deck| {
                let stood =
                    Point::from(deck.point) + shift_of(deck.point.into(), deck.pose, target.pose);
                let is_level =
                    (point - stood).dot(facing).abs() < min(0.5 * f64::from(spacing), probe.into());
                deck.id.slot == slot && !deck.is_named && is_level
            })
        };
        (passes && !is_underfoot()).then_some(inward)
    }

    /// Whether a hit lies on the top of another one-way collider, which the mover is inside.
    fn is_seam(&self, mover: &Placed<'_>, hit: &RawHit, probe: f32) -> bool {
        let mut found = false;
        self.for_each_in(Aabb::point(hit.point).grown(probe), |slot, other| {
            if let Solid::Shape(shape) = other.solid
                && self.colliders().hot[slot as usize].has(Hot::ONE_WAY)
                && distance(&other, hit.point).is_some_and(|gap| gap <= probe)
                && let Some(own) = self.colliders().cold[slot as usize].one_way.try_normalize()
                && distance(&other, hit.point + other.pose.rotation.apply(own) * (2.0 * probe))
                    > Some(0.0)
            {
                let leaving =
                    mover.cast(hit.normal * probe, &Placed::shape(shape, other.pose), 1.0);
                found |= leaving.is_some_and(|hit| hit.started_inside);
            }
        });
        found
    }
}

/// Whether a shape falls away on both sides of a hit.
fn is_corner(target: &Placed<'_>, hit: &RawHit, probe: f32) -> bool {
    let slack = FLAT * probe + 2.0 * f32::EPSILON * hit.point.abs().max_element();
    let is_flat = |side: Vec2| {
        let gap = distance(target, hit.point + (hit.normal + side) * probe);
        gap.is_none_or(|gap| (gap - probe).abs() <= slack)
    };
    !(is_flat(hit.normal.perp()) || is_flat(-hit.normal.perp()))
}

/// `None` for a grid.
fn distance(collider: &Placed<'_>, point: Vec2) -> Option<f32> {
    let Solid::Shape(shape) = collider.solid else { return None };
    Some(shape.closest_point(collider.pose, point)?.distance)
}
