//! Frees a mover that is inside things, by a move that is checked as any other is.
//!
//! Each thing gives a line that the mover may have to get beyond. The way out ends on one such line,
//! or where two cross. Those places are tried, nearest first. One that is not free, or can't be
//! reached, gives another line. No line is assumed to bind, so a seam between boxes can't mislead:
//! only the cast of the way there keeps the mover on its side of what pushes it, and of all else.

use super::obstacles::Obstacle;
use super::penetration::{Penetration, is_convex};
use super::rounding::{along, enters, round, round_outward};
use super::seam::graze;
use super::solver::MoveSolver;
use crate::math::{Aabb, Point, Vec2, max};
use crate::narrow_phase::{Placed, Solid};

/// Their pairs fit in the bits of a `u128`.
const MOST_LINES: usize = 11;
/// Enough to get clear of the rounding of both sides of a corner.
const MOST_RETRIES: usize = 6;
/// Two surfaces that eject the mover by more than this many times their depth are so nearly
/// opposite that they crush it, unless the way is under `SMALL_SHARE` of its breadth.
const MOST_LEVERAGE: f64 = 4.0;
/// This much of its breadth can't take a mover's middle through anything.
pub(super) const SMALL_SHARE: f64 = 0.25;
/// Normals closer than this, in radians, are the same but for rounding.
const SAME_ANGLE: f64 = 1e-5;
/// Depths closer than this many ulps are the same but for rounding.
const SAME_DEPTH: f64 = 2.0;
/// A buried mover looks for the surface at its own length, twice that, and so on this many times.
const MOST_DOUBLINGS: u32 = 10;

/// The mover must go `depth` along the obstacle's normal.
#[derive(Clone, Copy)]
struct Line {
    obstacle: Obstacle,
    depth: f64,
}

struct Lines {
    all: [Line; MOST_LINES],
    count: usize,
    /// A bit for each pair.
    tried: u128,
    retries: usize,
}

fn bit([a, b]: [usize; 2]) -> u128 {
    1 << (a * MOST_LINES + b)
}

impl Lines {
    /// Gives the line's number if it is known already.
    fn add(&mut self, obstacle: Obstacle, depth: f64, ulp: f64) -> Option<usize> {
        let is_same = |known: &Line| {
            (known.obstacle.normal() - obstacle.normal()).magnitude() <= SAME_ANGLE
                && (known.depth - depth).abs() <= SAME_DEPTH * ulp
        };
        let known = self.all[..self.count].iter().position(is_same);
        if known.is_none() && self.count < MOST_LINES {
            self.all[self.count] = Line { obstacle, depth };
            self.count += 1;
        }
        known
    }

    /// Adds what was in the way of the place on `pair`. If that is one of those very lines, only
    /// rounding has spoilt the place, and it is tried again a little farther out.
    fn learn(&mut self, pair: [usize; 2], obstacle: Obstacle, depth: f64, ulp: f64) {
        if let Some(known) = self.add(obstacle, depth, ulp).filter(|it| pair.contains(it))
            && self.retries < MOST_RETRIES
        {
            self.all[known].depth = max(self.all[known].depth, depth) + ulp;
            self.tried &= !bit(pair);
            self.retries += 1;
        }
    }

    /// The shortest untried shift that ends on one line or two, and which those are.
    fn nearest_untried(&mut self, breadth: f64) -> Option<([usize; 2], Point)> {
        let pairs = (0..self.count).flat_map(|a| (a..self.count).map(move |b| [a, b]));
        let shift = |[a, b]: [usize; 2]| {
            let (first, second) = (&self.all[a], &self.all[b]);
            let (n, m) = (first.obstacle.normal(), second.obstacle.normal());
            if max(first.depth, second.depth) <= 0.0 {
                return None;
            } else if a == b {
                return Some(n * first.depth);
            }
            let turn = Some(n.cross(m)).filter(|turn| turn.abs() > SAME_ANGLE)?;
            let shift = (n.perp() * second.depth - m.perp() * first.depth).over(turn);
            let longest = MOST_LEVERAGE * max(first.depth.abs(), second.depth.abs());
            (shift.length() <= max(longest, SMALL_SHARE * breadth)).then_some(shift)
        };
        let (pair, shift) = pairs
            .filter(|&pair| self.tried & bit(pair) == 0)
            .filter_map(|pair| Some((pair, shift(pair)?)))
            .min_by(|(_, a), (_, b)| a.dot(*a).total_cmp(&b.dot(*b)))?;
        self.tried |= bit(pair);
        Some((pair, shift))
    }
}

impl MoveSolver<'_> {
    /// Frees the mover from any one-way surface that has come into it. A cast finds solids anyway.
    #[inline]
    pub(super) fn meet_ledges(&mut self) {
        if self.obstacles.past.has_ledge_news(self.colliders) {
            let (obstacles, mut any) = (&self.obstacles, false);
            obstacles.for_each_in(obstacles.aabb_at(self.position), |slot, _| {
                any |= obstacles.has_ledge_news(slot)
            });
            if any {
                self.depenetrate(0.0);
            }
        }
    }

    /// Says whether the mover is now free. If not, it is squeezed and has not moved.
    #[cold]
    pub(super) fn depenetrate(&mut self, share: f64) -> bool {
        if self.obstacles.is_pressed {
            return false;
        }
        self.make_way(Point::ZERO);
        let Some(first) = self.deepest_at(self.position) else { return true };
        if let Some(out) = first.way_out.filter(|_| first.is_traced) {
            self.make_way_for_push(out);
        }
        let line = Line { obstacle: first.obstacle, depth: first.depth };
        let mut lines = Lines { all: [line; MOST_LINES], count: 1, tried: 0, retries: 0 };
        if let Some(([a, b], position)) = self.find_way_out(&first, &mut lines) {
            self.report(&lines.all[a].obstacle, share);
            if b != a {
                self.report(&lines.all[b].obstacle, share);
            }
            // A line is only a tangent to what is round, so it may have gone farther than it need.
            let back = Point::from(self.position) - position.into();
            (self.position, self.is_settled) = (position, false);
            // The straight way back may lead into the end of a ledge, which doesn't stop it.
            for back in [back, along(back, first.obstacle.normal())] {
                let pusher = self.obstacles.probe(position, back.to_vec2());
                if !pusher.is_some_and(|it| self.arrive(back, &it))
                    || self.deepest_at(self.position).is_none()
                {
                    break;
                }
                self.position = position;
            }
            return true;
        }
        if first.is_traced {
            // Its riders stay where they are after all.
            self.make_way_for_push(Point::ZERO);
        }
        self.report(&first.obstacle, share);
        let is_floor = |line: &&Line| {
            line.depth > -self.underfoot() && self.is_walkable(line.obstacle.normal())
        };
        self.ground = lines.all[..lines.count].iter().find(is_floor).map(|line| line.obstacle);
        (self.squeezed, self.obstacles.is_pressed) = (true, true);
        false
    }

    /// The nearest free position that can be reached, and the lines that it is on.
    fn find_way_out(
        &mut self,
        first: &Penetration,
        lines: &mut Lines,
    ) -> Option<([usize; 2], Vec2)> {
        let (start, ulp) = (Point::from(self.position), self.ulp());
        let burial = if first.is_traced { None } else { self.burial() };
        let is_in_scenery = burial.is_some_and(|slot| self.colliders.hot[slot as usize].is_fixed());
        // A traced depth is off by the rounding of a fraction, which must not spoil round figures.
        let slack = if first.is_traced { 0.25 * ulp } else { 0.0 };
        let mut may_march = !(first.is_traced || self.obstacles.is_peer(first.obstacle.slot));
        let middle = self.obstacles.aabb_at(self.position).center();
        let keeps_middle =
            !first.is_traced && self.obstacles.cast_ray(middle, Vec2::ZERO).is_none();
        // It is not sent far along a thin wall that it can't get across.
        let farthest = MOST_LEVERAGE * (first.depth + self.obstacles.reach());
        let is_near = |it: &([usize; 2], Point)| burial.is_some() || it.1.length() <= farthest;
        while let Some(([a, b], shift)) = lines.nearest_untried(self.breadth()).filter(is_near) {
            let outward = lines.all[a].obstacle.normal() + lines.all[b].obstacle.normal();
            let mut position = round_outward(start + shift, outward, slack);
            let blocker =
                if is_in_scenery { None } else { self.blocker(&mut position, burial.is_some()) };
            let shift = Point::from(position) - start;
            let is_inside = |it: &Obstacle| {
                self.obstacles
                    .penetration(it.slot, &self.obstacles.placed(it.slot), self.position)
                    .is_some()
            };
            if let Some(wall) = blocker.filter(|it| !is_inside(it)) {
                lines.learn(
                    [a, b],
                    wall,
                    wall.normal().dot(shift) * f64::from(wall.hit.fraction),
                    ulp,
                );
            } else if let Some(next) = self.deepest_at(position) {
                lines.learn(
                    [a, b],
                    next.obstacle,
                    next.depth + next.obstacle.normal().dot(shift),
                    ulp,
                );
            } else if blocker.is_none() && !(keeps_middle && self.middle_enters(shift)) {
                return Some(([a, b], position));
            }
            if core::mem::take(&mut may_march) {
                self.march(first.obstacle.normal(), burial.is_some(), lines);
            }
        }
        None
    }

    /// Adds the surfaces by which the mover would come out along and across a normal. Among boxes
    /// that abut, the way out of each may lead only into the next.
    fn march(&self, normal: Point, is_buried: bool, lines: &mut Lines) {
        let (start, caster) = (Point::from(self.position), &self.obstacles.caster);
        for way in [normal.perp(), -normal.perp(), normal, -normal] {
            let length = caster.extent(way) + caster.extent(-way) + self.underfoot();
            let exit = (0..=if is_buried { MOST_DOUBLINGS } else { 0 }).find_map(|doublings| {
                let far = round(start + way * (length * f64::from(1 << doublings)));
                let found = self.obstacles.probe(far, self.position - far);
                found.filter(|it| !it.hit.started_inside).map(|it| (it, Point::from(far) - start))
            });
            if let Some((mut exit, out)) = exit {
                let depth = exit.normal().dot(out) * (1.0 - f64::from(exit.hit.fraction));
                exit.hit.started_inside = true;
                lines.add(exit, depth, self.ulp());
            }
        }
    }

    /// What the mover has been put down in the middle of. It then has no side of that to keep to.
    fn burial(&self) -> Option<u32> {
        let (obstacles, history) = (&self.obstacles, self.colliders.history());
        let middle = match obstacles.caster.solid {
            Solid::Shape(shape) if shape.is_convex() => {
                obstacles.rotation().apply(shape.centroid())
            }
            _ => obstacles.extent.center(),
        };
        let (middle, mut burial) = (self.position + middle, None);
        obstacles.for_each_in(Aabb::point(middle), |slot, target| {
            let is_older = obstacles.past.is_new && history.placed_at(slot) <= obstacles.past.since;
            let is_over = || {
                let cast = |target: &Placed<'_>| target.cast_ray(middle, Vec2::ZERO, 0.0);
                obstacles.blocking(slot, &target, cast, &mut |_| {}).is_some()
            };
            if is_older && !obstacles.is_peer(slot) && is_over() {
                burial = burial.max(Some((self.colliders.hot[slot as usize].is_fixed(), slot)));
            }
        });
        burial.map(|(_, slot)| slot)
    }

    /// What keeps the mover from being pushed to a position, which may be lifted over a seam.
    fn blocker(&mut self, position: &mut Vec2, is_buried: bool) -> Option<Obstacle> {
        let (mut from, delta) = (self.position, *position - self.position);
        (self.obstacles.is_pressed, self.obstacles.ignores_inside) = (!is_buried, is_buried);
        self.obstacles.is_leaving = true;
        let mut found = self.obstacles.probe(from, delta);
        if let Some(hit) = found.map(|it| it.hit).filter(|hit| !hit.started_inside)
            && let Some(lift) = graze(
                &self.obstacles.caster.moved_to(from + delta * hit.fraction),
                &hit,
                self.slack(found),
            )
        {
            from = round_outward(Point::from(from) + lift, lift, 0.0);
            if self.obstacles.probe(from, delta).is_none() {
                (found, *position) = (None, from + delta);
            }
        }
        // If it is too big for where it is in a collider, only its middle can be checked. Nor is
        // it blocked by a round one that it is leaving.
        let is_left = |it: &Obstacle| match it.hit.started_inside {
            true => !self.middle_enters(delta.into()),
            false => it.hit.normal.dot(delta) > 0.0 && is_convex(&self.obstacles.placed(it.slot)),
        };
        if let Some(inside) = found.filter(is_left) {
            let held = self.obstacles.carry.replace((inside.slot, *position));
            found = self.obstacles.probe(self.position, delta);
            self.obstacles.carry = held;
        }
        (self.obstacles.is_pressed, self.obstacles.ignores_inside) = (false, false);
        self.obstacles.is_leaving = false;
        found
    }

    /// Whether a shift takes the middle of any piece of the mover into something that it is inside.
    fn middle_enters(&self, shift: Point) -> bool {
        let (obstacles, mut enters) = (&self.obstacles, false);
        obstacles.for_each_in(obstacles.aabb_at(self.position), |slot, target| {
            enters |= obstacles.middle_enters(slot, &target, self.position, shift);
        });
        enters
    }

    /// What the mover would be deepest inside at a position, if anything. What pushes it comes first.
    pub(super) fn deepest_at(&self, position: Vec2) -> Option<Penetration> {
        let (obstacles, mut deepest) = (&self.obstacles, None::<Penetration>);
        let rank = |it: &Penetration| (it.is_traced, it.depth, !it.obstacle.slot);
        obstacles.for_each_in(obstacles.aabb_at(position), |slot, target| {
            if let Some(found) = obstacles.penetration(slot, &target, position)
                && deepest.is_none_or(|old| rank(&found) > rank(&old))
            {
                deepest = Some(found);
            }
        });
        deepest
    }

    /// Sees whether a squeezed mover has got free, or gone so far that it may now be pushed free.
    #[cold]
    pub(super) fn end_squeeze(&mut self) {
        let travel = (Point::from(self.position) - self.obstacles.past.origin.into()).length();
        let (hits, ground) = (self.hit_count(), self.ground);
        let mut is_free = self.deepest_at(self.position).is_none();
        if !is_free && travel > self.breadth() {
            self.obstacles.is_pressed = false;
            is_free = self.depenetrate(1.0);
            self.forget_hits(hits);
            self.ground = ground;
        }
        if is_free {
            (self.squeezed, self.obstacles.is_pressed, self.is_settled) = (false, false, false);
            self.ground = ground.filter(|ground| !ground.hit.started_inside);
        }
    }

    /// Lets a mover that is too big for where it is edge along, if that takes it no deeper.
    #[cold]
    pub(super) fn slide_squeezed(&mut self, motion: Point) {
        let Some(before) = self.deepest_at(self.position) else { return };
        let normal = before.obstacle.normal();
        self.deflected = along(self.deflected, normal);
        let motion = along(motion, normal);
        let most = SMALL_SHARE * self.breadth();
        let motion =
            if motion.length() > most { motion * (most / motion.length()) } else { motion };
        if self.middle_enters(motion) {
            return;
        }

        let start = self.position;
        self.obstacles.ignores_inside = true;
        // Rounding away from one side of the gap may lead into the other.
        if let Some(Some(other)) = self.go(motion, normal)
            && !enters(motion, other.normal())
        {
            self.position = start;
            self.go(motion, other.normal());
        }
        self.obstacles.ignores_inside = false;
        let deeper = |after: Penetration| after.depth > before.depth + SAME_DEPTH * self.ulp();
        if self.deepest_at(self.position).is_some_and(deeper) {
            self.position = start;
        }
    }
}
