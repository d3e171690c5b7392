//! Carries a mover with what it stands on, and lets rising ledges pick it up.

use super::memory::{GroundAnchor, LastMove};
use super::rounding::round_outward;
use super::solver::MoveSolver;
use crate::math::{Frame, Point, Pose, Vec2};

/// A ledge that is more than this many of the mover's lengths past it is not looked for.
const LEDGE_RANGE: f64 = 4.0;

/// How far a point moves when the frame that holds it goes from one pose to another.
fn shift_of(point: Point, from: Pose, to: Pose) -> Point {
    if from.rotation == to.rotation {
        return Point::from(to.position) - from.position.into();
    }
    Frame::from(to).to_world(Frame::from(from).to_local(point)) - point
}

impl MoveSolver<'_> {
    /// Follows whatever has moved under the mover since its last move. Returns how far that went.
    #[inline]
    pub(super) fn ride(&mut self) -> Vec2 {
        let start = self.position;
        let anchor = self.last_move.and_then(|last| Some((last, last.anchor.as_ref()?)));
        if let Some((last, anchor)) = anchor
            && let Some(now) = self.colliders.find(anchor.id).map(|slot| self.colliders.pose(slot))
            && now != anchor.pose
        {
            self.follow(last, anchor, now);
        }
        let since = self.moved_at;
        // One that has been put somewhere by hand was not there when the ledges moved.
        let was_here = self.last_move.is_some() || since == 0;
        if was_here && self.colliders.shifts().latest.is_some_and(|latest| latest >= since) {
            self.meet_ledges(since, anchor.map(|(_, anchor)| anchor.id.slot));
        }
        self.position - start
    }

    fn follow(&mut self, last: &LastMove, anchor: &GroundAnchor, now: Pose) {
        let (store, deck) = (self.colliders, anchor.id.slot);
        let hot = &store.hot[deck as usize];
        let meets = store.layers[deck as usize].meets(store.layers[self.slot as usize]);
        if !(anchor.is_named || (hot.is_enabled() && !hot.is_sensor() && meets)) {
            return;
        }
        let turn = now.rotation * anchor.pose.rotation.inverse();
        let has_turned = now.rotation != anchor.pose.rotation;
        if has_turned && self.mover.turn_with_ground {
            self.obstacles.set_rotation(turn * self.obstacles.rotation());
        }
        // The point of the mover that was at the anchor goes where the deck has taken that.
        let (point, pose) =
            (anchor.point.into(), Pose::new(self.position, self.obstacles.rotation()));
        let mut motion = shift_of(point, anchor.pose, now) - shift_of(point, last.pose, pose);
        let normal = Point::from(turn.apply(last.ground_normal));

        // A one-way deck that tilts would not push the mover's other corner out, so the mover is
        // lifted clear and set down again.
        let tilts = has_turned && last.on_one_way;
        let tilt = Point::new(f64::from(turn.cos()) - 1.0, turn.sin().into()).length();
        let lift = if tilts { self.size.length() * tilt + self.underfoot() } else { 0.0 };
        motion = motion + normal * lift;
        self.obstacles.skip(Some(deck));
        self.carry(motion, normal);
        self.obstacles.skip(None);
        if tilts && self.up != Point::ZERO {
            self.find_ground(2.0 * lift / f64::from(self.mover.max_slope[0]));
        }
    }

    /// Lifts the mover with any one-way surface that has moved through it since the clock read
    /// `since`, other than the one that it rides.
    #[cold]
    fn meet_ledges(&mut self, since: u64, ridden: Option<u32>) {
        let (position, length) = (Point::from(self.position), self.size.magnitude());
        let mut farthest: Option<(f64, u32, Point)> = None;
        self.obstacles.for_each_near(self.position, LEDGE_RANGE * length, |slot, ledge| {
            let shift = self.colliders.shifts().by_slot.get(slot);
            let Some(shift) = shift.filter(|shift| shift.at >= since && Some(slot) != ridden)
            else {
                return;
            };
            let shift = shift_of(position, shift.from, ledge.pose);
            // Before a mover's first move, a long shift is more likely the level being laid out.
            if since == 0 && shift.magnitude() > length {
                return;
            }
            // Seen from the ledge, it is the mover that came the other way.
            let from = round_outward(position + shift, shift, 0.0);
            let hit =
                self.obstacles.caster().moved_to(from).cast(self.position - from, &ledge, 1.0);
            let Some(hit) = hit.filter(|hit| hit.one_way) else { return };
            let normal = Point::from(hit.normal);
            let depth = (Point::from(from) - position).dot(normal) * f64::from(1.0 - hit.fraction);
            if self.obstacles.obstacle(slot, hit).response.blocks()
                && farthest.is_none_or(|(most, held, _)| (depth, held) > (most, slot))
            {
                farthest = Some((depth, slot, normal));
            }
        });
        if let Some((depth, _, normal)) = farthest {
            self.carry(normal * depth, normal);
        }
    }

    /// Slides by a motion that is not the mover's own, and so leaves no mark on its velocity.
    fn carry(&mut self, motion: Point, beside: Point) {
        let own = (self.intent, self.deflected);
        (self.intent, self.is_passive) = (motion, true);
        self.slide_beside(beside, 0.0, 1.0);
        (self.intent, self.deflected) = own;
        (self.is_passive, self.is_settled, self.climbed) = (false, false, 0.0);
    }
}
