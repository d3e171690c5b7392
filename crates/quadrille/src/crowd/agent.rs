//! What is known of an agent, and of the call that moves it.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::colliders::{Colliders, Hot, Id, ShapeType};
use crate::math::{Aabb, MAX_COORDINATE, Vec2};
use crate::narrow_phase::Solid;
use crate::prefetch::prefetch;

/// An agent's number, and four flags. Agents are numbered in the order that intake leaves them in, so
/// that what is looked up by number for one strip lies in a few runs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tag(pub(super) u32);

impl Tag {
    /// It asked to move.
    pub(super) const WALKING: u32 = 1 << 28;
    /// It is no circle, so its radius is only a bound.
    pub(super) const SHAPED: u32 = 1 << 29;
    /// Its move was long, and has been made already.
    pub(super) const MOVED: u32 = 1 << 30;
    /// It is near a wall, and has a fence.
    pub(super) const FENCED: u32 = 1 << 31;

    #[inline(always)]
    pub(super) fn number(self) -> usize {
        (self.0 % Self::WALKING) as usize
    }

    #[inline(always)]
    pub(super) fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }
}

/// Writes the deltas of the user's list, from some item on.
pub(crate) type Deltas<'a> = dyn Fn(usize, &mut [Vec2]) + Sync + 'a;

/// Where an agent starts, and then where it ends. Any thread can write it.
#[derive(Debug, Default)]
pub(super) struct Position([AtomicU32; 2]);

impl From<Vec2> for Position {
    #[inline(always)]
    fn from(position: Vec2) -> Self {
        Self([position.x.to_bits().into(), position.y.to_bits().into()])
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn set(&self, position: Vec2) {
        self.0[0].store(position.x.to_bits(), Relaxed);
        self.0[1].store(position.y.to_bits(), Relaxed);
    }

    #[inline(always)]
    pub(super) fn get(&self) -> Vec2 {
        Vec2::new(f32::from_bits(self.0[0].load(Relaxed)), f32::from_bits(self.0[1].load(Relaxed)))
    }
}

/// The agents, by number.
#[derive(Clone, Copy)]
pub(super) struct Agents<'a> {
    /// These two are in the user's order.
    pub(super) ids: &'a [Id],
    pub(super) deltas: &'a Deltas<'a>,
    /// A power of two. Numbers and the user's items differ only within a chunk.
    pub(super) chunk_len: usize,
    /// These two are empty until intake is over. An item counts from the start of its chunk.
    pub(super) items: &'a [u16],
    pub(super) positions: &'a [Position],
}

impl Agents<'_> {
    #[inline]
    fn item(&self, tag: Tag) -> usize {
        (tag.number() & !(self.chunk_len - 1)) + usize::from(self.items[tag.number()])
    }

    #[inline]
    pub(super) fn slot(&self, tag: Tag) -> u32 {
        self.ids[self.item(tag)].slot
    }

    #[inline]
    pub(super) fn position(&self, tag: Tag) -> &Position {
        &self.positions[tag.number()]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, number: usize) {
        prefetch::<true, _>(self.positions.as_ptr().wrapping_add(number));
    }

    /// The move that it has yet to make, which is no longer than its radius along either axis.
    #[inline]
    pub(super) fn delta(&self, tag: Tag) -> Vec2 {
        let mut delta = [Vec2::ZERO];
        if !tag.has(Tag::MOVED) {
            (self.deltas)(self.item(tag), &mut delta);
        }
        delta[0]
    }

    /// Where that move would take it, given its centre there. Every push is measured from here.
    #[inline]
    pub(super) fn aim(&self, tag: Tag, centre: Vec2) -> Vec2 {
        if tag.has(Tag::SHAPED) {
            in_range(self.position(tag).get() + self.delta(tag))
        } else {
            centre
        }
    }
}

/// A collider's box, from its position.
#[inline(never)]
pub(super) fn extent(colliders: &Colliders, slot: u32) -> Aabb {
    colliders.aabb_at(slot, &colliders.hot[slot as usize], Vec2::ZERO)
}

#[inline(always)]
pub(super) fn bounding_radius(colliders: &Colliders, slot: u32, hot: &Hot) -> f32 {
    match hot.shape_type {
        ShapeType::Circle => hot.half.x,
        _ => 0.5 * extent(colliders, slot).size().length(),
    }
}

#[inline(always)]
pub(super) fn has_own_mass(hot: &Hot) -> bool {
    (hot.body != u32::MAX) | hot.has(Hot::PHYSICS)
}

#[inline]
pub(super) fn mass_of(colliders: &Colliders, slot: u32) -> f32 {
    let hot = &colliders.hot[slot as usize];
    if let Some(body) = colliders.body(slot) {
        return body.mass;
    }
    let density = match hot.has(Hot::PHYSICS) {
        true => match colliders.rigids.get(slot) {
            Some(rigid) => return rigid.mass,
            None => colliders.physics(slot).density,
        },
        false => 1.0,
    };
    density
        * match hot.shape_type {
            ShapeType::Circle => core::f32::consts::PI * hot.half.x * hot.half.x,
            _ => match colliders.placed(slot).solid {
                Solid::Shape(shape) => shape.area(),
                Solid::Grid(grid) => grid.len() as f32 * grid.cell_size().x * grid.cell_size().y,
            },
        }
}

/// Whether it pushes and is pushed at all.
#[inline(always)]
pub(super) fn is_solid(hot: &Hot) -> bool {
    hot.is_enabled() & !hot.is_sensor()
}

/// The nearest position that a collider may have.
#[inline(always)]
pub(super) fn in_range(position: Vec2) -> Vec2 {
    position.max(Vec2::splat(-MAX_COORDINATE)).min(Vec2::splat(MAX_COORDINATE))
}
