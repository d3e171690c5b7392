//! Paints the sky, the tiles, the character and the merges.

use quadrille::{Aabb, CellRect, Merge, Pose, Rotation, TileGrid, Vec2};

use super::{CRAFT, Ship, hero};
use crate::Canvas;
use crate::canvas::{Colour, blend};
use crate::material::Material;
use crate::paint::{CORAL, GOLD, GREEN, NIGHT, SLATE, WHITE, faded, rainbow};
use crate::paint_tiles::{DETAILED, draw_land, draw_tiles};
use crate::random::at_cell;

const ZENITH: Colour = [16, 22, 52, 255];
const HORIZON: Colour = [74, 70, 128, 255];
/// The sky has one star in each square of this side.
const STAR_SPACING: f32 = 11.0;

impl Ship {
    pub(super) fn draw_sky(&self, canvas: &mut Canvas) {
        let horizon = self.land.harbour.y + 22.0;
        canvas.backdrop(|y| match y - horizon {
            below @ 0.0.. => blend(HORIZON, NIGHT, below / 22.0),
            above => blend(HORIZON, ZENITH, -above / 50.0),
        });
        let view = canvas.view();
        if canvas.scale() < DETAILED {
            return;
        }
        let squares =
            |from: f32, to: f32| (from / STAR_SPACING) as i32 - 1..=(to / STAR_SPACING) as i32;
        for y in squares(view.min.y, view.max.y.min(horizon - 30.0)) {
            for x in squares(view.min.x, view.max.x) {
                let chance = |seed| at_cell(seed, [x, y]);
                let at = Vec2::new(x as f32 + chance(0), y as f32 + chance(1)) * STAR_SPACING;
                canvas.disc(at, 0.06 + 0.08 * chance(2), faded(WHITE, 0.7));
            }
        }
    }

    pub(super) fn draw_solids(&self, canvas: &mut Canvas) {
        let (world, view) = (&self.world, canvas.view());
        let in_view = |&id: &_| world.aabb(id).is_some_and(|bounds| bounds.overlaps(view));
        for id in world.ids().filter(in_view).filter(|&id| id != self.hero.id) {
            let pose = world.pose(id).unwrap_or_default();
            match (world.tiles(id), world.shape(id)) {
                (Some(grid), _) if world.layers(id) == Some(CRAFT) => {
                    let is_flying =
                        self.crafts.iter().any(|craft| craft.id == id && craft.has_helm);
                    self.draw_craft(canvas, grid, pose, is_flying);
                }
                (Some(grid), _) if pose.rotation == Rotation::IDENTITY => {
                    draw_land(canvas, grid, pose)
                }
                (Some(grid), _) => self.draw_craft(canvas, grid, pose, false),
                (_, Some(shape)) => canvas.shape(shape, pose, SLATE),
                _ => {}
            }
        }
        for hit in &self.impacts {
            canvas.glow(hit.point, 1.6, faded(GOLD, 0.8));
        }
        self.draw_hero(canvas);
    }

    fn draw_craft(&self, canvas: &mut Canvas, grid: &TileGrid, pose: Pose, is_flying: bool) {
        for (cell, _) in grid.tiles().filter(|&(_, tile)| is_flying && Material::Engine.makes(tile))
        {
            let nozzle = grid.cell_aabb(cell).center();
            let length = 1.8 + 1.2 * at_cell((self.ticks / 3).into(), cell);
            canvas.glow(pose.to_world(nozzle + Vec2::Y), 2.5, faded(CORAL, 0.4));
            let flame = [[-0.45, 0.5], [0.45, 0.5], [0.0, length]].map(Vec2::from);
            canvas.polygon(flame.map(|corner| pose.to_world(nozzle + corner)), faded(GOLD, 0.8));
        }
        draw_tiles(canvas, grid, pose);
    }

    fn draw_hero(&self, canvas: &mut Canvas) {
        let at = self.world.position(self.hero.id).unwrap_or_default();
        let (radius, facing) = (hero::SIZE.x / 2.0, self.hero.facing);
        if let Some(cutter) = self.cutter {
            canvas.capsule(at, cutter, 0.25, faded(GREEN, 0.3));
            canvas.hairline(at, cutter, blend(GREEN, WHITE, 0.5));
            canvas.glow(cutter, 3.0, GREEN);
        }
        // The halo keeps the character easy to find from afar.
        canvas.glow(at, (20.0 / canvas.scale()).max(3.0), faded(GREEN, 0.45));
        let stride = (self.hero.velocity.x / 10.0).clamp(-0.3, 0.3)
            * ((self.ticks % 16) as f32 / 4.0 - 2.0).abs();
        for side in [-1.0, 1.0] {
            let foot = Vec2::new(side * (0.2 - stride.abs() * 0.7), 0.76);
            canvas.capsule(at + Vec2::Y * 0.2, at + foot, 0.14, GREEN);
        }
        canvas.capsule(at - Vec2::Y * 0.1, at + Vec2::Y * 0.1, 0.85 * radius, GREEN);
        canvas.disc(at - Vec2::Y * 0.5, radius, WHITE);
        canvas.disc(at + Vec2::new(0.15 * facing, -0.5), 0.2, ZENITH);
    }

    pub(super) fn draw_merge(&mut self, canvas: &mut Canvas, merge: Merge) {
        let world = &self.world;
        self.merged.take_if(|(held, _)| *held != merge);
        let (_, grids) = self.merged.get_or_insert_with(|| {
            let merged = |id| {
                let mut rects = Vec::new();
                world.tiles(id)?.rects(merge, &mut rects);
                Some((id, rects))
            };
            (merge, world.ids().filter_map(merged).collect())
        });
        for (id, rects) in grids {
            let (Some(grid), Some(pose)) = (world.tiles(*id), world.pose(*id)) else { continue };
            rects.iter().for_each(|rect| draw_rect(canvas, grid, pose, rect));
        }
    }
}

fn draw_rect(canvas: &mut Canvas, grid: &TileGrid, pose: Pose, rect: &CellRect) {
    let last = [rect.x + rect.width as i32 - 1, rect.y + rect.height as i32 - 1];
    let area = grid.cell_aabb([rect.x, rect.y]).union(grid.cell_aabb(last));
    let reach = area.size().x + area.size().y;
    if !canvas.view().grown(reach).contains_point(pose.to_world(area.center())) {
        return;
    }
    let colour = blend(NIGHT, rainbow(at_cell(0, [rect.x, rect.y])), 0.75);
    // A gap between rectangles, where there is room for one.
    let Aabb { min, max } = area.grown(-(0.6 / canvas.scale()).min(0.08 * grid.cell_size().y));
    if pose.rotation == Rotation::IDENTITY {
        canvas.rect(Aabb::new(pose.to_world(min), pose.to_world(max)), colour);
    } else {
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        canvas.polygon(corners.map(|corner| pose.to_world(corner)), colour);
    }
}
