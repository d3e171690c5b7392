//! Paints the horde.

use quadrille::Aabb;

use super::ruins::TILE;
use super::{BRUTE, Horde, PLAYER_RADIUS, RADII, SHOT_RADIUS};
use crate::canvas::blend;
use crate::paint::{BLUE, CORAL, GOLD, GREEN, SLATE, VIOLET, WHITE, faded};
use crate::{Canvas, Overlays};

impl Horde {
    pub(super) fn paint(&self, canvas: &mut Canvas, overlays: &Overlays) {
        canvas.field(self.field);
        if overlays.cells {
            canvas.cells(&self.world);
        }
        if overlays.shapes {
            self.paint_ruins(canvas);
            self.paint_agents(canvas);
            let at = self.player_position();
            canvas.glow(at, 6.0 * PLAYER_RADIUS, faded(BLUE, 0.5));
            canvas.disc(at, PLAYER_RADIUS, WHITE);
            canvas.disc(at, 0.7 * PLAYER_RADIUS, BLUE);
            for shot in &self.shots {
                canvas.capsule(shot.position, shot.position - shot.delta, SHOT_RADIUS, GOLD);
            }
        }
        if overlays.contacts {
            self.struck.iter().for_each(|(_, hit)| canvas.contact(hit.point, hit.normal));
        }
    }

    fn paint_ruins(&self, canvas: &mut Canvas) {
        let Some(grid) = self.world.tiles(self.ruins) else { return };
        let Aabb { min, max } = canvas.view();
        let cells = |from: f32, to: f32, end: f32| {
            (from.max(0.0) / TILE) as i32..=(to.min(end) / TILE) as i32
        };
        for y in cells(min.y, max.y, self.field.max.y) {
            for x in cells(min.x, max.x, self.field.max.x).filter(|&x| !grid.get([x, y]).is_empty())
            {
                canvas.block(grid.cell_aabb([x, y]), SLATE);
            }
        }
    }

    fn paint_agents(&self, canvas: &mut Canvas) {
        let view = canvas.view().grown(BRUTE);
        for (&at, agent) in self.positions.iter().zip(&self.agents) {
            if view.contains_point(at) {
                let size = (agent.radius - RADII.0) / (RADII.1 - RADII.0);
                let colour = if agent.radius == BRUTE { CORAL } else { blend(GREEN, VIOLET, size) };
                canvas.disc(at, agent.radius, colour);
            }
        }
    }
}
