//! Frees a mover that is inside something, by the shortest way.
//!
//! Each contact gives a plane that the mover may have to get beyond. The shortest way out ends on
//! one such plane, or where two cross. Those places are tried, nearest first, and each that is not
//! free gives another plane. No plane is assumed to bind, so a seam between two boxes can't mislead.

use super::obstacles::Obstacle;
use super::rounding::{along, enters, round, round_outward};
use super::solver::MoveSolver;
use crate::math::{Point, Vec2, max};
use crate::narrow_phase::Solid;

/// Their pairs fit in the bits of a `u64`.
const MOST_PLANES: usize = 8;
/// Two surfaces that eject the mover by more than this many times their depth are so nearly
/// opposite that they crush it, unless the way is under `SMALL_SHARE` of its breadth.
const MOST_LEVERAGE: f64 = 4.0;
/// This much of its breadth can't take a mover's middle through anything.
const SMALL_SHARE: f64 = 0.25;
/// Normals closer than this, in radians, are the same but for rounding.
const SAME_ANGLE: f64 = 1e-5;
/// Depths closer than this many ulps are the same but for rounding.
const SAME_DEPTH: f64 = 2.0;

/// The mover must go `depth` along the obstacle's normal.
#[derive(Clone, Copy)]
struct Plane {
    obstacle: Obstacle,
    depth: f64,
}

impl MoveSolver<'_> {
    /// Says whether the mover is now free. If not, it is squeezed and has not moved.
    #[cold]
    pub(super) fn depenetrate(&mut self, share: f64) -> bool {
        let Some(first) = self.deepest_at(self.position) else { return true };
        let start = Point::from(self.position);
        let (mut planes, mut count, mut tried) = ([first; MOST_PLANES], 1, 0_u64);
        while let Some(([a, b], shift)) = self.nearest_untried(&planes[..count], &mut tried) {
            let outward = planes[a].obstacle.normal() + planes[b].obstacle.normal();
            let position = round_outward(start + shift, outward, 0.0);
            match self.deepest_at(position) {
                None if self.can_reach(position) => {
                    self.report(&planes[a].obstacle, share);
                    if b != a {
                        self.report(&planes[b].obstacle, share);
                    }
                    (self.position, self.is_settled) = (position, false);
                    return true;
                }
                None => {}
                Some(mut plane) => {
                    let normal = plane.obstacle.normal();
                    plane.depth += normal.dot(Point::from(position) - start);
                    let is_same = |known: &Plane| {
                        (known.obstacle.normal() - normal).magnitude() <= SAME_ANGLE
                            && (known.depth - plane.depth).abs() <= SAME_DEPTH * self.ulp()
                    };
                    if count < MOST_PLANES && !planes[..count].iter().any(is_same) {
                        planes[count] = plane;
                        count += 1;
                    }
                }
            }
        }
        self.report(&first.obstacle, share);
        let is_floor = |plane: &&Plane| {
            plane.depth > -self.underfoot() && self.is_walkable(plane.obstacle.normal())
        };
        self.ground = planes[..count].iter().find(is_floor).map(|plane| plane.obstacle);
        self.squeezed = true;
        false
    }

    /// The shortest untried shift that ends on one plane or two, and which those are.
    fn nearest_untried(&self, planes: &[Plane], tried: &mut u64) -> Option<([usize; 2], Point)> {
        let bit = |[a, b]: [usize; 2]| 1 << (a * MOST_PLANES + b);
        let pairs = (0..planes.len()).flat_map(|a| (a..planes.len()).map(move |b| [a, b]));
        let shift = |[a, b]: [usize; 2]| {
            let (first, second) = (&planes[a], &planes[b]);
            let (n, m) = (first.obstacle.normal(), second.obstacle.normal());
            if a == b {
                return (first.depth > 0.0).then(|| n * first.depth);
            }
            let turn = Some(n.cross(m)).filter(|turn| turn.abs() > SAME_ANGLE)?;
            let shift = (n.perp() * second.depth - m.perp() * first.depth).over(turn);
            let longest = MOST_LEVERAGE * max(first.depth.abs(), second.depth.abs());
            (shift.length() <= max(longest, SMALL_SHARE * self.breadth())).then_some(shift)
        };
        let (pair, shift) = pairs
            .filter(|&pair| *tried & bit(pair) == 0)
            .filter_map(|pair| Some((pair, shift(pair)?)))
            .min_by(|(_, a), (_, b)| a.dot(*a).total_cmp(&b.dot(*b)))?;
        *tried |= bit(pair);
        Some((pair, shift))
    }

    /// What the mover would be deepest inside at a position, if anything.
    fn deepest_at(&self, position: Vec2) -> Option<Plane> {
        let caster = self.obstacles.caster().moved_to(position);
        let mut deepest: Option<Plane> = None;
        self.obstacles.for_each_near(position, 0.0, |slot, target| {
            let inside = caster.cast(Vec2::ZERO, &target, 0.0).filter(|it| it.started_inside);
            let Some(hit) = inside else { return };
            let mut obstacle = self.obstacles.obstacle(slot, hit);
            if !obstacle.response.blocks() {
                return;
            }
            let mut depth = self.ulp();
            if let Some(contact) = target.deepest_contact(&caster) {
                (obstacle.hit.normal, depth) = (contact.normal, contact.depth.into());
            }
            if deepest.is_none_or(|old| (depth, old.obstacle.slot) > (old.depth, slot)) {
                deepest = Some(Plane { obstacle, depth });
            }
        });
        deepest
    }

    /// What the mover is inside where it stands, if anything.
    pub(super) fn overlapped(&self) -> Option<Obstacle> {
        self.deepest_at(self.position).map(|plane| plane.obstacle)
    }

    /// Whether the mover's middle can get to its place at `position` without going into anything.
    /// Otherwise a crusher would push it through a wall.
    fn can_reach(&mut self, position: Vec2) -> bool {
        let shape = match self.obstacles.caster().solid {
            Solid::Shape(shape) if shape.is_convex() => shape,
            _ => return true,
        };
        let offset = self.obstacles.rotation().apply(shape.centroid());
        let middle = round(Point::from(self.position) + offset.into());
        // One that was put down in the middle of things has no side of them to keep to.
        let is_buried = |obstacle: Obstacle| obstacle.hit.started_inside;
        if self.last_move.is_none()
            && !self.is_passive
            && self.obstacles.cast_ray(middle, Vec2::ZERO).is_some_and(is_buried)
        {
            return true;
        }
        self.obstacles.ignores_inside = true;
        let blocked = self.obstacles.cast_ray(middle, position - self.position);
        self.obstacles.ignores_inside = false;
        blocked.is_none_or(|obstacle| obstacle.hit.one_way)
    }

    /// Lets a squeezed mover edge along what holds it, if that takes it no deeper.
    #[cold]
    pub(super) fn slide_squeezed(&mut self, motion: Point) {
        let Some(before) = self.deepest_at(self.position) else { return };
        let normal = before.obstacle.normal();
        self.deflected = along(self.deflected, normal);
        let motion = along(motion, normal);
        let most = SMALL_SHARE * self.breadth();
        let motion =
            if motion.length() > most { motion * (most / motion.length()) } else { motion };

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
        let deeper = |after: Plane| after.depth > before.depth + SAME_DEPTH * self.ulp();
        if self.deepest_at(self.position).is_some_and(deeper) {
            self.position = start;
        }
    }
}
