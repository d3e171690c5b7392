//! Paints the battle.

use quadrille::{Aabb, Pose, Vec2};

use super::{ARMOUR, BLAST_TICKS, BULLET, FIELD, MODELS, RICOCHET, Tanks, WALL};
use crate::canvas::blend;
use crate::paint::{FLOOR, GOLD, NIGHT, PLAYERS, SLATE, WHITE, faded};
use crate::{Canvas, TICK};

impl Tanks {
    pub(super) fn draw_battle(&self, canvas: &mut Canvas) {
        canvas.score(self.score, Vec2::new(0.0, FIELD.min.y + 16.0), 9.0);
        let world = &self.world;
        for id in world.ids() {
            let (Some(shape), Some(pose)) = (world.shape(id), world.pose(id)) else { continue };
            match world.layers(id) {
                Some(WALL) => {
                    canvas.shape(shape, pose, blend(FLOOR, SLATE, 0.7));
                    shape.outline(pose, |from, to| {
                        canvas.hairline(from, to, blend(SLATE, WHITE, 0.25))
                    });
                }
                Some(BULLET) => {
                    let owner = world.tag(id).unwrap_or_default() % RICOCHET;
                    let colour = PLAYERS.get(owner as usize).copied().unwrap_or(GOLD);
                    let (at, radius) = (pose.position, shape.bounding_radius());
                    let tail = world.velocity(id).unwrap_or_default() * (3.0 * TICK);
                    canvas.capsule(at, at - tail, 0.7 * radius, faded(colour, 0.3));
                    canvas.disc(at, radius, blend(colour, WHITE, 0.3));
                }
                _ => {}
            }
        }
        for (player, (pose, armour)) in self.tanks().into_iter().enumerate() {
            draw_tank(canvas, player, pose, armour);
        }
        for blast in &self.blasts {
            let spent = blast.age as f32 / BLAST_TICKS as f32;
            canvas.glow(blast.at, blast.radius * 1.4, faded(GOLD, 1.0 - spent));
            canvas.ring(blast.at, blast.radius * spent.sqrt(), faded(WHITE, 0.6 * (1.0 - spent)));
        }
    }
}

fn draw_tank(canvas: &mut Canvas, player: usize, pose: Pose, armour: u32) {
    let (model, colour) = (&MODELS[player], PLAYERS[player]);
    let half = model.size / 2.0;
    let mut plate = |x: f32, y: f32, colour| {
        let corners = [[-x, -y], [x, -y], [x, y], [-x, y]];
        canvas.polygon(corners.map(|corner| pose.to_world(corner)), colour);
    };
    plate(half.x, half.y, blend(NIGHT, colour, 0.4));
    plate(0.88 * half.x, 0.62 * half.y, colour);
    let turret = blend(colour, WHITE, 0.55);
    canvas.disc(pose.position, 0.56 * half.y, blend(NIGHT, colour, 0.55));
    canvas.capsule(
        pose.position,
        pose.to_world([half.x + 4.0, 0.0]),
        0.7 * model.shell_radius,
        turret,
    );
    canvas.disc(pose.position, 0.42 * half.y, turret);

    let corner = pose.position - Vec2::new(half.x, half.length() + 10.0);
    let bar = |share: f32| Aabb::new(corner, corner + Vec2::new(model.size.x * share, 4.0));
    canvas.rect(bar(1.0), SLATE);
    canvas.rect(bar(armour as f32 / ARMOUR as f32), colour);
}
