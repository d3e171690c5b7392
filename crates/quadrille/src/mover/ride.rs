//! Carries a mover with what it stands on, and with a conveyor's surface.
//!
//! Riders are moved one at a time, in any order, so some have yet to catch up with their decks. A
//! mover sees each of those that it has to do with where its ride will take it, which is its lead.
//! A lead is worked out as the ride itself will be, so it stops at a wall. Free bodies in the way of
//! a carry or a push get leads too, since the next step will push them.

use core::cell::{Cell, OnceCell};

use super::memory::{Anchor, LONGEST_CHAIN, Movers};
use super::obstacles::Obstacles;
use super::past::shift_of;
use super::request::Move;
use super::rounding::round;
use super::settings::Mover;
use super::solver::MoveSolver;
use crate::colliders::Colliders;
use crate::math::{Aabb, Point, Pose, Vec2, max, min};

/// The other movers, during one move.
pub(super) struct Cargo<'a> {
    pub(super) movers: &'a Movers,
    /// A mover whose latest move was before this is no longer being moved, and will not catch up.
    since: u64,
    count: Cell<usize>,
    /// How many decks have been followed down, so that a loop of riders ends.
    depth: Cell<usize>,
    /// Most moves need none.
    leads: OnceCell<[Cell<(u32, Vec2)>; LONGEST_CHAIN]>,
}

impl<'a> Cargo<'a> {
    #[inline]
    pub(super) fn new(movers: &'a Movers, slot: u32) -> Self {
        let since = movers.last_moves.get(slot).map_or(0, |last| last.times[1]);
        Self { movers, since, count: Cell::new(0), depth: Cell::new(0), leads: OnceCell::new() }
    }

    /// One alone is the mover's own.
    #[inline]
    pub(super) fn has_leads(&self) -> bool {
        self.count.get() > 1
    }

    fn cells(&self) -> &[Cell<(u32, Vec2)>] {
        self.leads.get().map_or(&[], |leads| &leads[..self.count.get()])
    }

    pub(super) fn leads(&self) -> impl Iterator<Item = (u32, Vec2)> {
        self.cells().iter().map(Cell::get)
    }

    pub(super) fn lead(&self, slot: u32) -> Option<Vec2> {
        self.leads().find(|lead| lead.0 == slot).map(|lead| lead.1)
    }

    /// Says whether there was room.
    fn set_lead(&self, slot: u32, position: Vec2) -> bool {
        let leads = self.leads.get_or_init(|| core::array::from_fn(|_| Cell::default()));
        let at = self.leads().position(|lead| lead.0 == slot).unwrap_or(self.count.get());
        let Some(lead) = leads.get(at) else { return false };
        lead.set((slot, position));
        self.count.set(self.count.get().max(at + 1));
        true
    }

    fn pose(&self, colliders: &Colliders, slot: u32) -> Pose {
        let pose = colliders.pose(slot);
        Pose::new(self.lead(slot).unwrap_or(pose.position), pose.rotation)
    }

    /// Whether a mover has yet to catch up with its deck, or its deck with the next, and so on.
    #[inline]
    fn is_behind(&self, colliders: &Colliders, mut slot: u32) -> bool {
        for _ in 0..LONGEST_CHAIN {
            let is_moved =
                self.movers.last_moves.get(slot).is_some_and(|it| it.times[0] >= self.since);
            let anchor = is_moved.then(|| self.movers.deck(colliders, slot)).flatten();
            let Some(anchor) = anchor.filter(|_| self.lead(slot).is_none()) else { break };
            slot = anchor.id.slot;
            if self.pose(colliders, slot) != anchor.pose {
                return true;
            }
        }
        false
    }
}

impl<'a> MoveSolver<'a> {
    /// Follows whatever has moved under the mover since its last move. Returns how far that went.
    #[inline]
    pub(super) fn ride(&mut self) -> Vec2 {
        let (Some(cargo), Some(anchor)) = (self.obstacles.cargo, self.deck) else {
            return Vec2::ZERO;
        };
        let (start, deck) = (self.position, anchor.id.slot);
        if self.colliders.pose(deck) != anchor.pose || cargo.is_behind(self.colliders, deck) {
            self.follow(cargo, anchor);
            self.lead_neighbours(cargo, self.position - start);
        }
        self.position - start
    }

    #[inline(never)]
    fn follow(&mut self, cargo: &Cargo<'_>, anchor: &Anchor) {
        let (Some(last), deck) = (self.last_move, anchor.id.slot) else { return };
        // The deck goes first, and takes this mover along as far as it can, as its own ride will.
        if cargo.depth.get() < LONGEST_CHAIN && cargo.is_behind(self.colliders, deck) {
            cargo.depth.update(|depth| depth + 1);
            self.lead(deck, None);
        }
        if !cargo.set_lead(self.slot, self.position) {
            return;
        }
        let lowest = cargo.movers.decks(self.colliders, self.slot).last().unwrap_or(deck);
        let since = self.obstacles.past.since;
        self.obstacles.past.boarded = self.colliders.history().first_change(lowest, since);

        let now = cargo.pose(self.colliders, deck);
        let (turn, rotation) =
            (now.rotation * anchor.pose.rotation.inverse(), self.obstacles.rotation());
        let turns = now.rotation != anchor.pose.rotation && self.mover.turn_with_ground;
        // The point of the mover that was at the anchor goes where the deck has taken that.
        let pose = Pose::new(self.position, if turns { turn * rotation } else { rotation });
        let point = anchor.point.into();
        let mut motion = shift_of(point, anchor.pose, now) - shift_of(point, last.pose, pose);
        // A deck that has squeezed into the mover must come out again before it takes it back.
        let out = self.obstacles.past.way_out_of(anchor.id);
        if let Some(way) = out.unit() {
            motion = motion + way * min(max(-motion.dot(way), 0.0), out.length());
        }
        let (end, normal) =
            (round(Point::from(self.position) + motion), turn.apply(last.normal).into());
        if !self.is_borne(anchor, end, normal) {
            return;
        }
        if turns {
            self.obstacles.set_rotation(pose.rotation);
        }
        cargo.set_lead(self.slot, end);
        self.obstacles.carry = Some((deck, end));
        self.be_carried(motion, normal);
        self.obstacles.carry = None;
        cargo.set_lead(self.slot, self.position);
    }

    /// Whether the deck still bears the mover at `end`, though the cell underfoot may be gone.
    fn is_borne(&self, anchor: &Anchor, end: Vec2, normal: Point) -> bool {
        let (deck, near) = (anchor.id.slot, normal * self.underfoot());
        let grid = self.colliders.cold[deck as usize].geometry.grid();
        let is_dug = grid.zip(anchor.cell).is_some_and(|(grid, cell)| grid.get(cell).is_empty());
        let (from, down) = (round(Point::from(end) + near), (near * -2.0).to_vec2());
        !is_dug || self.obstacles.probe_at(deck, &self.obstacles.placed(deck), from, down).is_some()
    }

    /// Slides by a motion that is not the mover's own, going no deeper into what it is inside.
    fn be_carried(&mut self, motion: Point, beside: Point) {
        self.make_way(motion);
        self.obstacles.is_pressed = true;
        self.be_moved(motion, beside);
        self.obstacles.is_pressed = false;
    }

    /// Slides by a motion that is not the mover's own, and so leaves no mark on its velocity.
    pub(super) fn be_moved(&mut self, motion: Point, beside: Point) {
        let own = (self.intent, self.deflected);
        (self.intent, self.is_passive) = (motion, true);
        self.slide_beside(beside, 0.0, 1.0);
        (self.intent, self.deflected) = own;
        (self.is_passive, self.is_settled, self.climbed) = (false, false, 0.0);
    }

    /// Goes with the surface of a conveyor for one tick. Returns how far that went.
    #[inline]
    pub(super) fn ride_surface(&mut self) -> Vec2 {
        let (Some(last), Some(anchor)) = (self.last_move, self.deck) else { return Vec2::ZERO };
        let (deck, start) = (anchor.id.slot, self.position);
        let cold = &self.colliders.cold[deck as usize];
        if cold.surface_speed == 0.0 && cold.materials.all().is_empty() {
            return Vec2::ZERO;
        }
        // Seen from above, a belt runs along its own x axis.
        let pose = self.colliders.pose(deck);
        let normal =
            Point::from(if anchor.is_named { pose.rotation.apply(Vec2::Y) } else { last.normal });
        let material = cold.geometry.grid().and_then(|grid| {
            Some(grid.get(anchor.cell.or_else(|| grid.cell_at(pose.to_local(start)))?).material())
        });
        let speed = f64::from(self.colliders.surface_speed(deck, material));
        if speed != 0.0 {
            self.be_moved(normal.perp() * (-speed * f64::from(self.mover.time_step)), normal);
        }
        self.position - start
    }

    /// Gives leads to the riders and free bodies that a motion would take the mover into.
    pub(super) fn make_way(&self, motion: Point) {
        let (obstacles, from, delta) = (&self.obstacles, self.position, motion.to_vec2());
        self.lead_each(Obstacles::path(obstacles.aabb_at(from), delta), |slot, is_body| {
            let target = obstacles.placed(slot);
            let found = obstacles.probe_at(slot, &target, from, delta)?;
            let inside = (is_body && found.hit.started_inside)
                .then(|| obstacles.penetration(slot, &target, from));
            let (normal, depth) = inside
                .flatten()
                .map_or((found.normal(), 0.0), |it| (it.obstacle.normal(), it.depth));
            Some(
                normal
                    * (min(motion.dot(normal), 0.0) * f64::from(1.0 - found.hit.fraction) - depth),
            )
        });
    }

    /// The same for a push, which its own riders must follow as well as any carry before it.
    pub(super) fn make_way_for_push(&self, push: Point) {
        let Some(cargo) = self.obstacles.cargo else { return };
        let mut kept = 0;
        for lead in cargo.leads() {
            let is_rider = cargo.movers.decks(self.colliders, lead.0).any(|deck| deck == self.slot);
            if lead.0 == self.slot || !(is_rider || self.is_free_body(lead.0)) {
                cargo.cells()[kept].set(lead);
                kept += 1;
            }
        }
        cargo.count.set(kept);
        cargo.set_lead(self.slot, round(Point::from(self.position) + push));
        self.make_way(push);
    }

    /// Gives leads to the riders that the mover's own move may meet, where they are or will be.
    #[inline(never)]
    fn lead_neighbours(&self, cargo: &Cargo<'_>, carried: Vec2) {
        let path = Obstacles::path(self.obstacles.aabb_at(self.position), self.request.delta);
        for area in [path, Aabb::new(path.min - carried, path.max - carried)] {
            self.lead_each(area, |_, is_body| (!is_body).then_some(Point::ZERO));
        }
        cargo.set_lead(self.slot, self.position);
    }

    /// Gives a lead to each rider that is behind, and each free body, in an area, if `wanted` gives
    /// the push for it. They are taken in order of slot, since each may bear on the next.
    fn lead_each(&self, area: Aabb, wanted: impl Fn(u32, bool) -> Option<Point>) {
        let Some(cargo) = self.obstacles.cargo else { return };
        let (deck, mut least) = (self.deck.map(|anchor| anchor.id.slot), 0);
        loop {
            let mut next: Option<(u32, Option<Point>)> = None;
            self.obstacles.for_each_in(area, |slot, _| {
                let is_body =
                    self.is_free_body(slot) && Some(slot) != deck && cargo.lead(slot).is_none();
                if (least..next.map_or(u32::MAX, |next| next.0)).contains(&slot)
                    && (is_body || cargo.is_behind(self.colliders, slot))
                    && let Some(push) = wanted(slot, is_body)
                {
                    next = Some((slot, is_body.then_some(push)));
                }
            });
            let Some((slot, push)) = next.filter(|_| cargo.count.get() < LONGEST_CHAIN) else {
                return;
            };
            if cargo.count.get() == 0 {
                cargo.set_lead(self.slot, self.position);
            }
            self.lead(slot, push);
            least = slot + 1;
        }
    }

    /// Whether a step will push a collider out of the mover's way.
    fn is_free_body(&self, slot: u32) -> bool {
        let is_mover =
            self.obstacles.cargo.is_some_and(|it| it.movers.last_moves.get(slot).is_some());
        self.colliders.inverse_mass(slot) > 0.0 && !is_mover
    }

    /// Works out where a body will be pushed, or else where a rider's deck will take it. Its own
    /// settings are not known here, so it is taken to respond as this mover does.
    fn lead(&self, slot: u32, push: Option<Point>) {
        let Some(cargo) = self.obstacles.cargo else { return };
        let request = Move { respond: self.request.respond, ..Move::by(Vec2::ZERO) };
        let up = self.mover.up.filter(|_| push.is_none());
        let mover = Mover { up, turn_with_ground: false, ..*self.mover };
        let mut other =
            MoveSolver::for_mover(self.obstacles.query, slot, cargo, &request, &mover, None);
        match (push, other.deck) {
            (Some(push), _) if cargo.set_lead(slot, round(Point::from(other.position) + push)) => {
                other.be_carried(push, Point::ZERO);
                cargo.set_lead(slot, other.position);
            }
            (None, Some(anchor)) => other.follow(cargo, anchor),
            _ => {}
        }
    }
}
