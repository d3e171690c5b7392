//! Paints the yard at dusk.

use quadrille::{Aabb, Id, Pose, Rotation, ShapeKind, Vec2};

use super::blast::BLAST_RADII;
use super::machines::JIB;
use super::yard::{GORGE, PYLON};
use super::{Look, Wreckage};
use crate::Canvas;
use crate::canvas::{Colour, blend};
use crate::paint::{CORAL, GOLD, GREEN, NIGHT, SLATE, WHITE, faded};
use crate::paint_tiles::{draw_land, draw_tiles};
use crate::random::at_cell;

const SKY: [Colour; 2] = [[20, 24, 58, 255], [122, 76, 118, 255]];
const WOOD: Colour = [222, 160, 92, 255];
/// How many ticks a blast shows for.
const FLASH: f32 = 22.0;

impl Wreckage {
    pub(super) fn draw_backdrop(&self, canvas: &mut Canvas) {
        canvas.backdrop(|y| {
            if y < 0.0 {
                blend(SKY[1], SKY[0], -y / 34.0)
            } else {
                blend(SKY[1], NIGHT, 0.3 + y / 16.0)
            }
        });
        for x in GORGE {
            girder(canvas, [Vec2::new(x, 1.0), Vec2::new(x, -PYLON)], SLATE);
        }
        let [steel, mast] = [blend(SKY[0], GOLD, 0.55), blend(SKY[0], GOLD, 0.35)];
        girder(canvas, [Vec2::new(JIB[0].x + 2.5, 1.0), JIB[0] + Vec2::new(2.5, -1.0)], mast);
        girder(canvas, [JIB[0] - Vec2::new(4.0, 1.0), JIB[1] + Vec2::new(1.0, -1.0)], steel);
    }

    pub(super) fn draw_things(&self, canvas: &mut Canvas) {
        let (world, view) = (&self.world, canvas.view());
        for (id, joint) in world.joint_ids().filter_map(|id| Some((id, world.joint(id)?))) {
            let [from, to] = joint.points();
            let is_rail = from.y == JIB[0].y && joint.bodies()[0].is_none();
            if !is_rail && (to - from).length() > 0.6 {
                canvas.capsule(
                    from,
                    to,
                    0.07,
                    if Some(id) == self.grab { GREEN } else { faded(WHITE, 0.7) },
                );
            }
        }
        let in_view = |&id: &Id| world.aabb(id).is_some_and(|bounds| bounds.overlaps(view));
        for id in world.ids().filter(in_view) {
            let pose = world.pose(id).unwrap_or_default();
            match world.tiles(id) {
                Some(grid) if id == self.yard.ground => draw_land(canvas, grid, pose),
                Some(grid) => draw_tiles(canvas, grid, pose),
                None => self.draw_shape(canvas, id, pose),
            }
        }
        for &(at, tick) in &self.blasts {
            let age = (self.ticks - tick) as f32 / FLASH;
            if age < 1.0 {
                canvas.glow(at, BLAST_RADII[1] * (0.7 + 0.6 * age), faded(CORAL, 1.0 - age));
                canvas.glow(at, 2.0 * BLAST_RADII[0], faded(GOLD, 1.0 - age));
                canvas.disc(at, BLAST_RADII[0] * (1.0 - 2.0 * age).max(0.0), faded(WHITE, 0.9));
                canvas.ring(at, BLAST_RADII[1] * age.sqrt(), faded(GOLD, 1.0 - age));
            }
        }
    }

    fn draw_shape(&self, canvas: &mut Canvas, id: Id, pose: Pose) {
        let (Some(shape), Some(tag)) = (self.world.shape(id), self.world.tag(id)) else { return };
        let corners = |Aabb { min, max }| {
            [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(|at| pose.to_world(at))
        };
        let bounds = shape.aabb(Pose::IDENTITY);
        match shape.kind() {
            ShapeKind::Circle { radius } if tag == Look::Wheel as u64 => {
                canvas.disc(pose.position, radius, NIGHT);
                canvas.disc(pose.position, 0.6 * radius, SLATE);
                for angle in [0.0, 60.0, 120.0] {
                    let spoke =
                        (pose.rotation * Rotation::degrees(angle)).apply([0.55 * radius, 0.0]);
                    canvas.hairline(pose.position - spoke, pose.position + spoke, WHITE);
                }
            }
            ShapeKind::Circle { radius } => {
                canvas.disc(pose.position, radius, blend(SLATE, WHITE, 0.25));
                canvas.glow(pose.position - Vec2::splat(0.35 * radius), 0.6 * radius, WHITE);
            }
            _ if tag == Look::Crate as u64 => {
                let wood = blend(WOOD, CORAL, 0.4 * at_cell(id.to_bits(), [0; 2]));
                let inner = corners(bounds.grown(-0.14));
                canvas.polygon(corners(bounds), blend(wood, NIGHT, 0.4));
                canvas.polygon(inner, wood);
                canvas.capsule(inner[0], inner[2], 0.05, blend(wood, NIGHT, 0.4));
            }
            _ => canvas.polygon(corners(bounds), GOLD),
        }
    }
}

/// A lattice beam.
fn girder(canvas: &mut Canvas, [from, to]: [Vec2; 2], colour: Colour) {
    let bays = (to - from).length().round();
    let (step, side) = ((to - from) / bays, ((to - from) / bays).perp() * 0.5);
    for (bay, sign) in (0..bays as u16).map(f32::from).zip([1.0, -1.0].into_iter().cycle()) {
        canvas.capsule(
            from + step * bay + side * sign,
            from + step * (bay + 1.0) - side * sign,
            0.06,
            colour,
        );
    }
    for side in [side, -side] {
        canvas.capsule(from + side, to + side, 0.1, colour);
    }
}
