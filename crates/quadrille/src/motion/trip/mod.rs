//! Works out one move, without changing the world.
//!
//! The mover is carried by what it rides (`ride`), freed from anything that it is inside
//! (`push_out`), moved and turned (`slide`, `turn`), and set down (`ground`). Sums are in `f64`, but
//! the mover only ever stands at `f32` positions, and every cast is of the path between two of them.

mod ground;
mod joint;
mod obstacles;
mod push_out;
mod ride;
mod slide;
mod turn;

use alloc::vec::Vec;

use self::obstacles::{Meeting, Obstacles};
use super::rounding::grain;
use super::{Move, Moved, Mover};
use crate::math::{Pose, Rotation, Vec2, scalar};
use crate::shape::{Point, min};
use crate::world::{Hit, LastMove, Query, Solid, World};

/// A move in progress.
pub(super) struct Trip<'a> {
    world: &'a World,
    slot: u32,
    request: &'a Move<'a>,
    mover: &'a Mover,
    obstacles: Obstacles<'a>,
    hits: &'a mut Vec<Hit>,
    /// `None` if the collider has been put here by other means since.
    last_move: Option<&'a LastMove>,
    /// Zero for a top-down mover.
    up: Point,
    /// The shape's width and height in its own frame, or those of a grid's cell.
    size: Point,

    position: Vec2,
    /// The whole move asked for. Only a bounce or a stop changes it.
    intent: Point,
    /// Whether something else is doing the moving, so that the mover only slides, at fraction 0.
    is_passive: bool,
    /// Whether it has met something that ends the move.
    has_stopped: bool,
    /// How far walking up slopes has raised it.
    climbed: f64,

    /// The latest ground that was touched.
    ground: Option<Meeting>,
    /// Whether it has not moved since touching that.
    is_settled: bool,
    wall: Option<Vec2>,
    ceiling: Option<Vec2>,
    squeezed: bool,
    deflected: Point,
}

impl<'a> Trip<'a> {
    /// Everything given must be valid.
    #[inline]
    pub(super) fn new(
        query: Query<'a>,
        slot: u32,
        request: &'a Move<'a>,
        mover: &'a Mover,
        hits: &'a mut Vec<Hit>,
    ) -> Self {
        let world = query.world;
        let obstacles = Obstacles::new(query, slot, request, mover);
        let position = obstacles.caster().pose.position;
        let last_move = world.motion.memory(slot).and_then(|memory| memory.last_move.as_ref());
        let size = match obstacles.caster().solid {
            Solid::Shape(shape) => match shape.as_upright_rect(Rotation::IDENTITY) {
                Some(half) => half * 2.0,
                None => shape.aabb(Pose::IDENTITY).size(),
            },
            Solid::Grid(grid) => grid.cell_size(),
        };
        Self {
            world,
            slot,
            request,
            mover,
            obstacles,
            hits,
            last_move: last_move.filter(|last| last.pose.position == position),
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
    pub(super) fn make(&mut self) -> Moved {
        let carried = self.ride();
        self.obstacles.look_around(self.position);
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
        let ground = self.ground.map(|ground| self.world.store.hit(ground.slot, ground.strike));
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
    pub(super) fn shove(&mut self) -> Vec2 {
        self.is_passive = true;
        self.slide(0.0, 1.0);
        self.position
    }

    /// How finely the mover can be placed here.
    #[inline]
    fn grain(&self) -> f64 {
        grain(self.position.into(), self.obstacles.reach())
    }

    /// The lesser of its width and height.
    #[inline]
    fn breadth(&self) -> f64 {
        min(self.size.x, self.size.y)
    }

    /// Lists a hit, at this share of the whole move.
    #[inline]
    fn report(&mut self, meeting: &Meeting, share: f64) {
        let hit = self.world.store.hit(meeting.slot, meeting.strike);
        self.hits.push(Hit { fraction: self.fraction(share), ..hit });
    }

    #[inline]
    fn fraction(&self, share: f64) -> f32 {
        if self.is_passive { 0.0 } else { share as f32 }
    }
}
