//! Saves what bouncing bodies remember from one step to the next.

use alloc::vec::Vec;

use super::step::Memory;
use super::{Bouncing, MOST_IMPACTS};
use crate::colliders::{Colliders, Id};
use crate::error::Result;
use crate::math::Vec2;
use crate::mover::Sides;
use crate::saving::{Loader, Saver, is_direction};

impl Bouncing {
    pub(crate) fn save(&self, out: &mut Saver) {
        let Self {
            impact_limit,
            memory: Memory { stepped_at, sides, resting, on_ledges },
            buffers: _,
        } = self;
        out.state.put((impact_limit, resting));
        out.cache.put((stepped_at, on_ledges));
        sides.save(&mut out.cache, Sides::save);
    }

    pub(crate) fn load(colliders: &Colliders, input: &mut Loader<'_>) -> Result<Self> {
        input.begin("bouncing body");
        let impact_limit = input.state.take_if(|limit| (1..=MOST_IMPACTS).contains(limit))?;
        let resting = input.state.take_if(|all: &Vec<(Id, Id)>| all.iter().all(|(a, b)| a != b))?;
        let mut memory = Memory { resting, ..Memory::default() };
        if let Some(cache) = &mut input.cache {
            let now = Some(colliders.history().now());
            memory.stepped_at = cache.take_if(|&time| time <= now)?;
            let is_valid = |&(_, normal): &(Id, Vec2)| is_direction(normal);
            memory.on_ledges = cache.take_if(|all: &Vec<_>| all.iter().all(is_valid))?;
            memory.sides = Sides::load_all(colliders, cache)?;
        }
        Ok(Self { impact_limit, memory, buffers: Default::default() })
    }
}
