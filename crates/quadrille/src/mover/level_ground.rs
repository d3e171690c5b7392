//! Spares a walker on level tiles two of its three casts: the one that meets the floor at once, and
//! the one that finds it again at the end. One cell tells each of them.

use super::obstacles::Obstacle;
use super::settings::Response;
use super::solver::MoveSolver;
use crate::colliders::ShapeType;
use crate::math::{Point, Rotation, Vec2};
use crate::shape::RawHit;
use crate::tiles::floor;

impl MoveSolver<'_> {
    /// The floor that the last move ended on, if this one presses on it and goes along it.
    #[inline]
    pub(super) fn known_floor(&self) -> Option<Obstacle> {
        let (last, deck) = self.last_move.zip(self.deck)?;
        let walks = deck.cell.is_some()
            && !self.is_passive
            && (self.intent.y * self.up.y < 0.0)
            && self.intent.x.abs() > self.ulp()
            && Point::from(last.normal) == self.up;
        // Anything else that is near may have to push it first.
        let is_undisturbed =
            || last.pose.position == self.position && self.obstacles.has_at_most(1, self.position);
        (walks && is_undisturbed()).then(|| self.floor_at(deck.id.slot, deck.point))?
    }

    /// The floor under a mover that has slid along `ground`.
    #[inline]
    pub(super) fn floor_ahead(&self, ground: &Obstacle) -> Option<Obstacle> {
        self.floor_at(ground.slot, self.position + self.foot?)
    }

    /// The hit on a full tile whose top is at a lowest point of the mover.
    #[inline]
    fn floor_at(&self, slot: u32, mut point: Vec2) -> Option<Obstacle> {
        let (up, cold) = (self.up, &self.colliders.cold[slot as usize]);
        let is_square = up.x == 0.0 && cold.rotation == Rotation::IDENTITY;
        let is_plain = !self.obstacles.is_pressed && self.obstacles.past.was.is_none();
        let grid = cold.geometry.grid().filter(|_| is_square && is_plain)?;
        match self.colliders.hot[self.slot as usize].shape_type {
            // The cell under its middle is the one that bears most.
            ShapeType::UprightRect => point.x = self.position.x,
            ShapeType::Grid => return None,
            _ => {}
        }
        let local = Point::from(point) - self.colliders.hot[slot as usize].position.into();
        let size = Point::from(grid.cell_size());
        let cell = [local.x / size.x, local.y / size.y - 0.5 * up.y].map(floor);
        let top = (f64::from(cell[1]) + 0.5 + 0.5 * up.y) * size.y;
        let tile = Some(grid.get(cell))
            .filter(|it| it.is_full() && (top - local.y).abs() <= self.ulp())?;
        let hit = RawHit {
            point,
            normal: up.to_vec2(),
            tile: Some((cell, tile.material())),
            ..RawHit::default()
        };
        Some(self.obstacles.obstacle(slot, hit)).filter(|it| it.response == Response::Slide)
    }
}
