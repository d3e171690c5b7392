//! Saves the pairs of the last call for events, from which the next one's follow.

use alloc::vec::Vec;

use super::events::{Events, Touching};
use crate::colliders::Id;
use crate::error::Result;
use crate::saving::{Loader, Saver};

impl Events {
    pub(crate) fn save(&self, out: &mut Saver) {
        let Self { touching, next: _ } = self;
        out.state.put(touching.len());
        touching.iter().for_each(|Touching { ids, tags }| out.state.put((ids, tags)));
    }

    pub(crate) fn load(input: &mut Loader<'_>) -> Result<Self> {
        input.begin("pair for events");
        let pairs = input.state.take_if(|pairs: &Vec<((Id, Id), _)>| {
            pairs.is_sorted_by(|a, b| a.0 < b.0) && pairs.iter().all(|((a, b), _)| a < b)
        })?;
        let touching = pairs.into_iter().map(|(ids, tags)| Touching { ids, tags }).collect();
        Ok(Self { touching, next: Default::default() })
    }
}
