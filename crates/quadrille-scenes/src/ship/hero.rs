//! The character, who runs, jumps and rides by `World::move_with`.

use quadrille::{Collider, Filter, Hit, Id, Move, Mover, Vec2, World};

use super::{CRAFT, FASTEST_FALL, GRAVITY, HERO};
use crate::{Pad, Result, TICK};

pub(super) const SIZE: Vec2 = Vec2::new(0.8, 1.8);
const RUN_SPEED: f32 = 13.0;
/// Clears five cells.
const JUMP_SPEED: f32 = 20.5;
/// One tile is a step, not a wall.
const STEP: f32 = 1.05;
/// In the air, the character stays with a ship until this far from its bounds.
const DECK_REACH: f32 = 6.0;

pub(super) struct Hero {
    pub id: Id,
    pub velocity: Vec2,
    /// 1 for right, -1 for left.
    pub facing: f32,
    /// The craft that it stands on, or has jumped from.
    pub deck: Option<Id>,
    is_grounded: bool,
    is_blocked: bool,
}

impl Hero {
    pub fn new(world: &mut World, at: Vec2) -> Result<Self> {
        let id = world.insert(Collider::rect(SIZE.x, SIZE.y).at(at).layers(HERO))?;
        Ok(Self {
            id,
            velocity: Vec2::ZERO,
            facing: 1.0,
            deck: None,
            is_grounded: false,
            is_blocked: false,
        })
    }

    /// Strolls, and turns back at a wall or a drop.
    pub fn bot(&self, world: &World) -> Pad {
        if !self.is_grounded {
            return Pad::default();
        }
        let ahead = world.position(self.id).unwrap_or_default() + Vec2::X * (2.0 * self.facing);
        let has_floor = world.query(Filter::SOLID.exclude(self.id)).cast_ray_any(ahead, [0.0, 3.0]);
        let onward = if has_floor && !self.is_blocked { 0.3 } else { -0.3 };
        Pad { x: self.facing * onward, ..Pad::default() }
    }

    /// Makes this tick's move, and returns where it ends.
    pub fn advance(&mut self, world: &mut World, pad: Pad, hits: &mut Vec<Hit>) -> Result<Vec2> {
        self.velocity.x = pad.x * RUN_SPEED;
        self.velocity.y = (self.velocity.y + GRAVITY * TICK).min(FASTEST_FALL);
        if self.is_grounded && (pad.action || pad.y < 0.0) {
            self.velocity.y = -JUMP_SPEED;
        }
        if pad.x != 0.0 {
            self.facing = pad.x.signum();
        }

        let at = world.position(self.id).unwrap_or_default();
        let is_near =
            |&deck: &Id| world.aabb(deck).is_some_and(|a| a.grown(DECK_REACH).contains_point(at));
        self.deck = self.deck.filter(is_near);
        let mut request = Move::by(self.velocity * TICK).drop_through(pad.y > 0.0);
        // Riding is automatic on the ground. Naming the deck keeps it up during a jump.
        if let Some(deck) = self.deck.filter(|_| !self.is_grounded || self.velocity.y < 0.0) {
            request = request.aboard(deck);
        }
        let moved =
            world.move_with(self.id, request, &Mover::new(-Vec2::Y).step_height(STEP), hits)?;

        self.velocity = moved.deflected / TICK;
        (self.is_grounded, self.is_blocked) = (moved.grounded, moved.wall.is_some());
        if let Some(ground) = moved.ground {
            self.velocity.y = 0.0;
            self.deck = Some(ground.id).filter(|&id| world.layers(id) == Some(CRAFT));
        }
        Ok(moved.position)
    }
}
