//! Quadrille's results, in terms of entities and Bevy's vectors.

use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_math::{IVec2, Rot2, Vec2};
use quadrille::Tile;

use crate::sync::link::Link;
use crate::{CollisionWorld, Impact};

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What was hit.
    pub entity: Entity,
    /// How much of the move was made first, from 0 to 1.
    pub fraction: f32,
    /// Where they meet.
    pub point: Vec2,
    /// A unit vector out of the surface, towards the caster.
    pub normal: Vec2,
    /// The cell that was hit, if the collider is a tile grid.
    pub cell: Option<IVec2>,
    /// The material of that cell's tile.
    pub material: Option<u16>,
    /// Whether the surface is one-way.
    pub one_way: bool,
    /// Whether the caster began inside. The fraction is then 0, and the normal leads out.
    pub started_inside: bool,
}

/// A collider near a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// Whose it is.
    pub entity: Entity,
    /// The distance to its surface, or 0 from inside.
    pub distance: f32,
    /// Its nearest point.
    pub point: Vec2,
    /// The cell of that point, if the collider is a tile grid.
    pub cell: Option<IVec2>,
}

/// A tile that a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundTile {
    /// The entity that has the grid.
    pub entity: Entity,
    /// The tile's cell.
    pub cell: IVec2,
    /// The tile.
    pub tile: Tile,
}

/// Where two solid colliders overlap, and how to part them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// One of the two.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// A unit vector from `a` to `b`.
    pub normal: Vec2,
    /// How far `b` must go along the normal to only touch `a`.
    pub depth: f32,
    /// The cell of `a`, if it is a tile grid.
    pub cell_a: Option<IVec2>,
    /// The cell of `b`, if it is a tile grid.
    pub cell_b: Option<IVec2>,
    points: [Vec2; 2],
    point_count: usize,
}

impl Contact {
    /// One point midway between the surfaces, or two where edges lie along each other.
    pub fn points(&self) -> &[Vec2] {
        &self.points[..self.point_count]
    }
}

/// How a move ended. Everything is in the world's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the collider is now.
    pub position: Vec2,
    /// Which way it now faces.
    pub rotation: Rot2,
    /// How much of the [turn](crate::Move::turn) was made, in radians.
    pub turned: f32,
    /// Whether it ended standing on something.
    pub grounded: bool,
    /// What it stands on.
    pub ground: Option<Hit>,
    /// The normal of the last wall that it ran into.
    pub wall: Option<Vec2>,
    /// The normal of the last ceiling that it ran into.
    pub ceiling: Option<Vec2>,
    /// Whether it is caught between things, with no way out.
    pub squeezed: bool,
    /// How far it was carried by what it rides.
    pub carried: Vec2,
    /// The delta as the hits left it. Divide it by the length of the tick to get the next velocity.
    pub deflected: Vec2,
}

pub(crate) fn vec2(vector: quadrille::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// A cell as the user numbers it, which differs if the grid is flipped.
fn user_cell(links: &EntityHashMap<Link>, entity: Entity, cell: [i32; 2]) -> IVec2 {
    links.get(&entity).map_or(cell, |link| link.cell(cell)).into()
}

impl Hit {
    pub(crate) fn new(hit: &quadrille::Hit, links: &EntityHashMap<Link>) -> Self {
        let entity = Entity::from_bits(hit.tag);
        Self {
            entity,
            fraction: hit.fraction,
            point: vec2(hit.point),
            normal: vec2(hit.normal),
            cell: hit.cell.map(|cell| user_cell(links, entity, cell)),
            material: hit.material,
            one_way: hit.one_way,
            started_inside: hit.started_inside,
        }
    }
}

impl CollisionWorld {
    pub(crate) fn hit(&self, hit: &quadrille::Hit) -> Hit {
        Hit::new(hit, &self.links)
    }

    pub(crate) fn nearest(&self, nearest: &quadrille::Nearest) -> Nearest {
        let entity = Entity::from_bits(nearest.tag);
        let cell = nearest.cell.map(|cell| user_cell(&self.links, entity, cell));
        Nearest { entity, distance: nearest.distance, point: vec2(nearest.point), cell }
    }

    pub(crate) fn found_tile(&self, found: &quadrille::FoundTile) -> FoundTile {
        let entity = self.entity(found.id);
        let cell = user_cell(&self.links, entity, found.cell);
        FoundTile { entity, cell, tile: self.tile(entity, cell).unwrap_or(found.tile) }
    }

    pub(crate) fn contact(&self, contact: &quadrille::Contact) -> Contact {
        let (a, b, points) = (self.entity(contact.a), self.entity(contact.b), contact.points());
        Contact {
            a,
            b,
            normal: vec2(contact.normal),
            depth: contact.depth,
            cell_a: contact.cell_a.map(|cell| user_cell(&self.links, a, cell)),
            cell_b: contact.cell_b.map(|cell| user_cell(&self.links, b, cell)),
            points: [0, 1].map(|index| points.get(index).copied().map_or(Vec2::ZERO, vec2)),
            point_count: points.len(),
        }
    }

    pub(crate) fn impact(&self, impact: &quadrille::Impact) -> Impact {
        let (a, b) = (Entity::from_bits(impact.tag_a), Entity::from_bits(impact.tag_b));
        Impact {
            a,
            b,
            point: vec2(impact.point),
            normal: vec2(impact.normal),
            speed: impact.speed,
            impulse: impact.impulse,
            cell_a: impact.cell_a.map(|cell| user_cell(&self.links, a, cell)),
            cell_b: impact.cell_b.map(|cell| user_cell(&self.links, b, cell)),
        }
    }

    pub(crate) fn moved(&self, moved: &quadrille::Moved) -> Moved {
        Moved {
            position: vec2(moved.position),
            rotation: Rot2 { cos: moved.rotation.cos(), sin: moved.rotation.sin() },
            turned: moved.turned,
            grounded: moved.grounded,
            ground: moved.ground.map(|ground| self.hit(&ground)),
            wall: moved.wall.map(vec2),
            ceiling: moved.ceiling.map(vec2),
            squeezed: moved.squeezed,
            carried: vec2(moved.carried),
            deflected: vec2(moved.deflected),
        }
    }
}
