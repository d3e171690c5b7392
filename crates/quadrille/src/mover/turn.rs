//! Turns a mover as it slides.
//!
//! The turn is made in steps that can't carry any part of the mover across anything: no point goes
//! farther than the free space around it, or than a fraction of the mover's own thickness. A step
//! that ends inside something is halved down to the first touch.

use super::obstacles::Obstacle;
use super::rounding::round;
use super::settings::Response;
use super::solver::MoveSolver;
use crate::math::{Frame, Point, Pose, Rotation, max, min};
use crate::narrow_phase::Solid;

/// The share of its thickness that a point of the mover may travel in one blind step.
const STRIDE: f64 = 0.25;
/// A corner that swings this far, in radians, strays from a straight line by 0.1% of its radius.
const WIDEST_STEP: f64 = 0.1;
/// Bounds the work for a mover with no thickness.
const NARROWEST_STEP: f64 = 1.0 / 2048.0;
/// Measuring the free space costs about as much as this many steps.
const STEPS_PER_MEASURE: f64 = 8.0;
/// This many halvings find the first touch as finely as an `f32` angle can say.
const MOST_HALVINGS: usize = 24;

impl MoveSolver<'_> {
    /// Makes the whole move, and returns the angle turned.
    pub(super) fn slide_and_turn(&mut self) -> f32 {
        if !self.depenetrate(0.0) {
            self.slide(0.0, 1.0);
            return 0.0;
        }
        let (start, angle) = (self.obstacles.rotation(), f64::from(self.request.turn));
        let (radius, thickness) = self.radius_and_thickness();
        let step = max(min(STRIDE * thickness / radius, WIDEST_STEP), NARROWEST_STEP);
        let (blind_share, arc) = (step / angle.abs(), angle.abs() * radius);
        let (mut done, mut unmeasured) = (0.0, 0.0);
        while done < 1.0 {
            let mut share = blind_share;
            if done >= unmeasured && 1.0 - done > STEPS_PER_MEASURE * blind_share {
                let speed = arc + self.intent.length();
                share = max(share, self.free_space(speed * (1.0 - done)) / speed);
                if share < STEPS_PER_MEASURE * blind_share {
                    unmeasured = done + STEPS_PER_MEASURE * blind_share;
                }
            }
            let end = min(done + share, 1.0);
            if let Some((reached, obstacle)) = self.turn_between(start, [done, end], arc) {
                self.slide(done, reached);
                self.note_turn_hit(&obstacle, reached);
                self.slide(reached, 1.0);
                return (angle * reached) as f32;
            }
            self.slide(done, end);
            // The turn may have swung a foot round the end of a ledge, and the slide brought it back.
            self.meet_ledges();
            done = end;
            // A stop, or a squeeze, ends the turn too.
            if self.obstacles.is_pressed || self.has_stopped {
                break;
            }
        }
        (angle * done) as f32
    }

    /// How far the mover reaches from the pivot, and how thin it is.
    fn radius_and_thickness(&self) -> (f64, f64) {
        let pivot = Point::from(self.request.pivot);
        match self.obstacles.caster.solid {
            Solid::Shape(shape) => {
                (f64::from(shape.bounding_radius()) + pivot.length(), shape.thickness().into())
            }
            Solid::Grid(grid) => {
                let bounds = grid.aabb().unwrap_or_default();
                let corner = (Point::from(bounds.max) - pivot).max(pivot - bounds.min.into());
                (corner.length(), self.breadth())
            }
        }
    }

    /// The distance to the nearest collider, up to `most`.
    fn free_space(&self, most: f64) -> f64 {
        let (caster, mut free) = (self.obstacles.caster.moved_to(self.position), most as f32);
        self.obstacles.for_each_in(
            self.obstacles.aabb_at(self.position).grown(free),
            |_, other| {
                let gap = caster.distance(&other, free).filter(|gap| gap.distance < free);
                free = gap.map_or(free, |gap| gap.distance);
            },
        );
        free.into()
    }

    /// Turns from one share of the angle to another. If something is in the way, returns the share
    /// reached and what that was. `arc` is how far the whole turn takes the mover's farthest point.
    fn turn_between(
        &mut self,
        start: Rotation,
        [done, end]: [f64; 2],
        arc: f64,
    ) -> Option<(f64, Obstacle)> {
        let before = Pose::new(self.position, self.obstacles.rotation());
        let pivot = Point::from(self.request.pivot);
        self.obstacles.past.restart(self.position, self.colliders.history().now());
        let centre = Frame::from(before).to_world(pivot);
        let turn_to = |solver: &mut Self, share: f64| {
            let rotation =
                Rotation::radians((f64::from(solver.request.turn) * share) as f32) * start;
            let arm = Frame::from(Pose::new([0.0; 2], rotation)).turn(pivot);
            solver.place(Pose::new(round(centre - arm), rotation));
            solver.deepest_at(solver.position).map(|inside| inside.obstacle)
        };
        let mut obstacle = turn_to(self, end)?;
        // A ledge lifts what turns on it.
        if (self.mover.push_off && obstacle.response == Response::Slide) || obstacle.hit.one_way {
            let (hits, ground) = (self.hit_count(), self.ground);
            let is_free = self.depenetrate(end);
            self.forget_hits(hits);
            if is_free {
                self.note_turn_hit(&obstacle, end);
                return None;
            }
            (self.squeezed, self.obstacles.is_pressed, self.ground) = (false, false, ground);
        }
        let (mut free, mut free_pose, mut blocked) = (done, before, end);
        for _ in 0..MOST_HALVINGS {
            if (blocked - free) * arc <= 2.0 * self.slack(None) {
                break;
            }
            let middle = 0.5 * (free + blocked);
            match turn_to(self, middle) {
                Some(earlier) => (blocked, obstacle) = (middle, earlier),
                None => {
                    (free, free_pose) =
                        (middle, Pose::new(self.position, self.obstacles.rotation()))
                }
            }
        }
        self.place(free_pose);
        Some((free, obstacle))
    }

    fn place(&mut self, pose: Pose) {
        (self.position, self.is_settled) = (pose.position, false);
        self.obstacles.set_rotation(pose.rotation);
    }

    fn note_turn_hit(&mut self, obstacle: &Obstacle, share: f64) {
        let mut obstacle = *obstacle;
        obstacle.hit.started_inside = false;
        self.note_hit(&obstacle, self.surface(&obstacle), share);
        self.is_settled = false;
        if obstacle.response == Response::Stop {
            self.stop();
        }
    }
}
