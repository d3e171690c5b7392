//! Saves who is an agent, and which way walls have come since each moved. It is all in the cache,
//! as the next call on a crowd makes it afresh.

use alloc::vec::Vec;

use super::memory::{CALLS, Crowds, Memory};
use crate::colliders::Colliders;
use crate::error::Result;
use crate::mover::Sides;
use crate::saving::{Loader, Saver};

impl Crowds {
    pub(crate) fn save(&self, colliders: &Colliders, Saver { cache, .. }: &mut Saver) {
        let Self { memory: Memory { call, times, sides }, buffers: _ } = self;
        cache.put(call);
        if *call != 0 {
            cache.put((times, Vec::from_iter(colliders.hot.iter().map(|hot| hot.crowd_call))));
            sides.save(cache, Sides::save);
        }
    }

    pub(crate) fn load(colliders: &mut Colliders, input: &mut Loader<'_>) -> Result<Self> {
        input.begin("crowd");
        let Some(cache) = &mut input.cache else { return Ok(Self::default()) };
        let mut memory = Memory { call: cache.take()?, ..Memory::default() };
        if memory.call != 0 {
            let now = colliders.history().now();
            memory.times = cache
                .take_if(|all: &Vec<u64>| all.len() == CALLS && all.iter().all(|&at| at <= now))?;
            let calls = cache.take_if(|all: &Vec<u8>| all.len() == colliders.hot.len())?;
            colliders.restore_agents(&calls);
            memory.sides = Sides::load_all(colliders, cache)?;
        }
        Ok(Self { memory, buffers: Default::default() })
    }
}
