//! Works out one move, without changing the world.

use alloc::vec::Vec;

use super::memory::LastMove;
use super::obstacles::{Obstacle, Obstacles};
use super::request::{Move, Moved};
use super::rounding::ulp;
use super::settings::Mover;
use crate::colliders::Colliders;
use crate::math::{Point, Pose, Rotation, Vec2, min, scalar};
use crate::narrow_phase::Solid;
use crate::query::{Hit, Query};

/// A move in progress.
pub(crate) struct MoveSolver<'a> {
    pub(super) colliders: &'a Colliders,
    pub(super) slot: u32,
    pub(super) request: &'a Move<'a>,
    pub(super) mover: &'a Mover,
    pub(super) obstacles: Obstacles<'a>,
    pub(super) hits: &'a mut Vec<Hit>,
    /// `None` if the collider has been put here by other means since.
    pub(super) last_move: Option<&'a LastMove>,
    /// The clock of shifts at that move, or 0 before the first.
    pub(super) moved_at: u64,
    /// Zero for a top-down mover.
    pub(super) up: Point,
    /// The shape's width and height in its own frame, or those of a grid's cell.
    pub(super) size: Point,

    pub(super) position: Vec2,
    /// The whole move asked for. Only a bounce or a stop changes it.
    pub(super) intent: Point,
    /// Whether something else is doing the moving, so that the mover only slides, at fraction 0.
    pub(super) is_passive: bool,
    /// Whether it has met something that ends the move.
    pub(super) has_stopped: bool,
    /// How far walking up slopes has raised it.
    pub(super) climbed: f64,

    /// The latest ground that was touched.
    pub(super) ground: Option<Obstacle>,
    /// Whether it has not moved since touching that.
    pub(super) is_settled: bool,
    pub(super) wall: Option<Vec2>,
    pub(super) ceiling: Option<Vec2>,
    pub(super) squeezed: bool,
    pub(super) deflected: Point,
}

impl<'a> MoveSolver<'a> {
    /// Everything given must be valid.
    #[inline]
    pub(crate) fn new(
        query: Query<'a>,
        slot: u32,
        last_move: Option<&'a LastMove>,
        request: &'a Move<'a>,
        mover: &'a Mover,
        hits: &'a mut Vec<Hit>,
    ) -> Self {
        let obstacles = Obstacles::new(query, slot, request, mover);
        let position = obstacles.caster().pose.position;
        let size = match obstacles.caster().solid {
            Solid::Shape(shape) => match shape.as_upright_rect(Rotation::IDENTITY) {
                Some(half) => half * 2.0,
                None => shape.aabb(Pose::IDENTITY).size(),
            },
            Solid::Grid(grid) => grid.cell_size(),
        };
        Self {
            colliders: query.colliders,
            slot,
            request,
            mover,
            obstacles,
            hits,
            last_move: last_move.filter(|last| last.pose.position == position),
            moved_at: last_move.map_or(0, |last| last.at),
            up: mover.up.unwrap_or_default().into(),
            size: size.into(),
            position,
            intent: request.delta.into(),
            is_passive: false,
            has_stopped: false,
            climbed: 0.0,
            ground: None,
            is_settled: false,
            wall: None,
            ceiling: None,
            squeezed: false,
            deflected: request.delta.into(),
        }
    }

    #[inline]
    pub(crate) fn solve(&mut self) -> Moved {
        let carried = self.ride();
        self.obstacles.gather_near(self.position);
        if self.request.drop_through {
            self.clear_ledge();
        }
        let turned = if self.request.turn == 0.0 {
            self.slide(0.0, 1.0);
            0.0
        } else {
            self.slide_and_turn()
        };
        self.settle();
        // A hit that was too near to go up to can be followed by one that is nearer still.
        for at in 1..self.hits.len() {
            self.hits[at].fraction =
                scalar::max(self.hits[at].fraction, self.hits[at - 1].fraction);
        }
        let ground = self.ground.map(|ground| self.colliders.hit(ground.slot, ground.hit));
        Moved {
            position: self.position,
            rotation: self.obstacles.rotation(),
            turned,
            grounded: ground.is_some(),
            ground,
            wall: self.wall,
            ceiling: self.ceiling,
            squeezed: self.squeezed,
            carried,
            deflected: self.deflected.to_vec2(),
        }
    }

    /// Pushes a body by the request's delta, and returns where it ends up.
    pub(crate) fn push(&mut self) -> Vec2 {
        self.is_passive = true;
        self.slide(0.0, 1.0);
        self.position
    }

    /// How finely the mover can be placed here.
    #[inline]
    pub(super) fn ulp(&self) -> f64 {
        ulp(self.position.into(), self.obstacles.reach())
    }

    /// The lesser of its width and height.
    #[inline]
    pub(super) fn breadth(&self) -> f64 {
        min(self.size.x, self.size.y)
    }

    /// Lists a hit, at this share of the whole move.
    #[inline]
    pub(super) fn report(&mut self, obstacle: &Obstacle, share: f64) {
        let hit = self.colliders.hit(obstacle.slot, obstacle.hit);
        self.hits.push(Hit { fraction: self.fraction(share), ..hit });
    }

    #[inline]
    pub(super) fn fraction(&self, share: f64) -> f32 {
        if self.is_passive { 0.0 } else { share as f32 }
    }
}
