//! The terrain: generated caves, or a map from a file.

use quadrille::{Aabb, Collider, Filter, Id, Pose, Shape, Tile, TileGrid, Vec2, World};
use quadrille_maps::{ErrorKind, Layer, LayerKind, Map, Options};

use super::hero;
use crate::Result;
use crate::material::Material;
use crate::random::noise;

/// About three quarters of these cells are solid.
const CAVES: [u32; 2] = [1152, 450];
/// The hills rise and fall by up to this much, below y = 0.
const RELIEF: f32 = 34.0;
/// The unit of a map that has no tiles to take one from, in pixels.
const USUAL_TILE: f32 = 16.0;
/// Whatever falls this far below the land is gone.
const ABYSS: f32 = 100.0;
/// The places tried for the character in a map, along each axis.
const START_SAMPLES: u8 = 64;

pub(super) struct Land {
    /// The grid that takes tiles built in the open.
    pub id: Id,
    pub bounds: Aabb,
    /// Only the caves have no floating parts, so only there does a piece that is cut off fall.
    pub is_caves: bool,
    /// Where the character appears.
    pub start: Vec2,
    /// The place in the sky that ships start at and stay near.
    pub harbour: Vec2,
}

impl Land {
    pub fn generate(seed: u64, world: &mut World) -> Result<Self> {
        let surface: Vec<_> = (0..CAVES[0]).map(|x| surface_at(seed, x as f32)).collect();
        let tile_at = |[x, y]: [i32; 2]| cave_tile(seed, x as f32, y as f32, surface[x as usize]);
        let mut grid = TileGrid::from_fn([1.0, 1.0], CAVES, tile_at)?;
        // Rock that the noise left hanging in the air is thrown away.
        grid.split_islands(&mut Vec::new());

        let middle = CAVES[0] as usize / 2;
        let peak = surface[middle - 70..middle + 70].iter().copied().fold(RELIEF, f32::min);
        let harbour = Vec2::new(middle as f32, peak - 9.0);
        Ok(Self {
            bounds: grid.aabb().unwrap_or_default(),
            id: world.insert(Collider::tiles(grid).fixed())?,
            is_caves: true,
            // Just above the first ship's deck.
            start: harbour - Vec2::Y * 2.0,
            harbour,
        })
    }

    /// Scales a map so that a tile is one unit high.
    pub fn open(map: &Map, world: &mut World) -> Result<Self> {
        let mut options = Options::new();
        let unscaled = match map.bake(&options) {
            // A map that marks nothing as solid is still worth playing in.
            Err(error) if error.kind() == ErrorKind::NeedsChoice => {
                let tiles = map.layers().iter().filter(|layer| layer.kind() == LayerKind::Tiles);
                options = tiles.filter_map(Layer::name).fold(options, Options::layer);
                map.bake(&options).or(Err(error))?
            }
            baked => baked?,
        };
        let grid = unscaled.layers().iter().map(|layer| layer.grid()).find(|grid| !grid.is_empty());
        let unit = grid.map_or(USUAL_TILE, |grid| grid.cell_size().y);
        let ids = map.bake(&options.scale(1.0 / unit))?.insert_into(world)?;

        let bounds = ids.iter().filter_map(|&id| world.aabb(id)).reduce(Aabb::union);
        let bounds = bounds.unwrap_or_default();
        let harbour = Vec2::new(bounds.center().x, bounds.min.y - 14.0);
        Ok(Self {
            start: standing_room(world, bounds)?.unwrap_or(harbour - Vec2::Y * 2.0),
            id: world.insert(Collider::tiles(TileGrid::new([1.0, 1.0])?).fixed())?,
            bounds,
            is_caves: false,
            harbour,
        })
    }

    pub fn has_lost(&self, point: Vec2) -> bool {
        point.y > self.bounds.max.y + ABYSS
    }
}

/// The free place nearest to the middle of a map that has a floor somewhere under it.
fn standing_room(world: &World, bounds: Aabb) -> Result<Option<Vec2>> {
    let (body, size) = (Shape::rect(hero::SIZE.x, hero::SIZE.y)?, bounds.size());
    let shares =
        || (0..START_SAMPLES).map(|step| (f32::from(step) + 0.5) / f32::from(START_SAMPLES));
    let places = shares().flat_map(|y| shares().map(move |x| Vec2::new(x * size.x, y * size.y)));
    let landings = places.filter_map(|place| {
        let (from, fall) = (bounds.min + place, Vec2::Y * size.y);
        let floor = world.query(Filter::SOLID).cast_shape(&body, Pose::at(from), fall)?;
        (!floor.started_inside).then(|| from + fall * floor.fraction)
    });
    let remoteness = |place: &Vec2| (*place - bounds.center()).length();
    Ok(landings.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))))
}

fn surface_at(seed: u64, x: f32) -> f32 {
    (RELIEF * (0.75 * noise(seed, x / 46.0, 0.0) + 0.25 * noise(seed, x / 13.0, 9.0))).floor()
}

fn cave_tile(seed: u64, x: f32, y: f32, surface: f32) -> Tile {
    let depth = y - surface;
    if depth < 0.0 {
        return Tile::EMPTY;
    }
    let field = |layer: u64, size: f32| noise(seed.wrapping_add(layer), x / size, 1.4 * y / size);
    // Tunnels follow a contour of one field, and halls are the peaks of another.
    let roughness = 0.12 * (field(1, 7.0) - 0.5);
    let is_tunnel = (field(2, 38.0) + roughness - 0.5).abs() < 0.035 + 0.001 * depth.min(20.0);
    // A contour is a loop, so without breaks the rock within it would hang free.
    let is_break = field(5, 22.0) + roughness < 0.42;
    if (is_tunnel && !is_break) || (depth > 10.0 && field(3, 27.0) + roughness > 0.76) {
        return Tile::EMPTY;
    }
    let material = match field(4, 5.0) {
        _ if depth < 1.0 => Material::Grass,
        vein if depth < 3.0 + 5.0 * vein => Material::Soil,
        vein if vein > 0.92 => Material::Ore,
        vein if vein < 0.05 => Material::Crystal,
        _ => Material::Stone,
    };
    material.block()
}
