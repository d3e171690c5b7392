//! Hashes a scene's state.

use quadrille::{Vec2, World};

use crate::random::mix;

#[derive(Clone, Copy, Default)]
pub(crate) struct State(pub u64);

impl State {
    pub fn number(self, value: impl Into<u64>) -> Self {
        Self(mix(self.0 ^ value.into()))
    }

    pub fn vector(self, Vec2 { x, y }: Vec2) -> Self {
        self.number(u64::from(x.to_bits()) << 32 | u64::from(y.to_bits()))
    }

    pub fn score(self, [left, right]: [u32; 2]) -> Self {
        self.number(left).number(right)
    }

    /// Every collider's id, tag, pose, velocity and tiles.
    pub fn of(world: &World) -> Self {
        world.ids().fold(Self::default(), |state, id| {
            let pose = world.pose(id).unwrap_or_default();
            let tiles = world.tiles(id).into_iter().flat_map(|grid| grid.tiles());
            let tiles = tiles.map(|([x, y], tile)| {
                Self(tile.material().into()).number(x.cast_unsigned()).number(y.cast_unsigned()).0
            });
            state
                .number(id.to_bits())
                .number(world.tag(id).unwrap_or_default())
                .vector(pose.position)
                .vector(pose.rotation.apply(Vec2::X))
                .vector(world.velocity(id).unwrap_or_default())
                .number(tiles.fold(0, u64::wrapping_add))
        })
    }
}
