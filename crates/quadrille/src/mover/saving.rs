//! Saves what movers remember. How each move ended is kept for good. Its times mean nothing without
//! the history, so they are in the cache with that. So are the sides of those that are squeezed, and
//! their weights, which each move gives afresh.

use alloc::vec::Vec;

use super::memory::{Anchor, LastMove, Movers};
use super::past::{Side, Sides};
use super::weight::{Load, Shove, Weight};
use crate::colliders::{Colliders, Id, SideTable, Store};
use crate::error::Result;
use crate::math::{Pose, Vec2};
use crate::saving::{Loader, Reader, Saver, Writer, is_bounded, is_direction};

impl Movers {
    pub(crate) fn save(&self, Saver { state, cache }: &mut Saver) {
        let Self { last_moves, sides, weights, loaded, scratch: _ } = self;
        last_moves.save(state, |last, state| {
            let LastMove { pose, anchor, is_dropping, normal, on_one_way, perch, touched, times } =
                last;
            let anchor = anchor.map(|Anchor { id, pose, point, cell, is_named }| {
                (id, pose, point, cell, is_named)
            });
            state.put((pose, anchor, is_dropping, normal, on_one_way, perch, touched));
            cache.put(times);
        });
        sides.save(cache, Sides::save);
        weights.save(cache, Weight::save);
        cache.put(loaded);
    }

    pub(crate) fn load(colliders: &mut Colliders, input: &mut Loader<'_>) -> Result<Self> {
        input.begin("mover");
        let (Loader { state, cache }, now) = (input, colliders.history().now());
        let last_moves = SideTable::load(colliders, state, |slot, state| {
            let (pose, anchor, is_dropping, normal, on_one_way, perch, touched) = state.take()?;
            let anchor = Option::map(anchor, |(id, pose, point, cell, is_named)| Anchor {
                id,
                pose,
                point,
                cell,
                is_named,
            });
            let times = match cache {
                Some(cache) => cache.take_if(|times: &[u64; 2]| times[0].max(times[1]) <= now)?,
                None => [now; 2],
            };
            let last =
                LastMove { pose, anchor, is_dropping, normal, on_one_way, perch, touched, times };
            state.require(last.is_valid(colliders.id(slot))).map(|()| last)
        })?;
        if !last_moves.is_empty() {
            colliders.watch();
        }
        let Some(cache) = cache else { return Ok(Self { last_moves, ..Self::default() }) };
        Ok(Self {
            last_moves,
            sides: Sides::load_all(colliders, cache)?,
            weights: SideTable::load(colliders, cache, |_, cache| Weight::load(cache))?,
            loaded: cache.take_if(|ids: &Vec<Id>| ids.is_sorted())?,
            scratch: Default::default(),
        })
    }
}

impl Weight {
    fn save(&self, out: &mut Writer) {
        let Self { mass, shoves, has_shoved, load } = *self;
        out.put((mass, has_shoved));
        for shove in shoves {
            out.put(shove.map(|Shove { id, point, way, speed, is_effort, is_steady }| {
                (id, point, way, speed, is_effort, is_steady)
            }));
        }
        out.put(
            load.map(|Load { deck, point, force, speed, gain }| (deck, point, force, speed, gain)),
        );
    }

    fn load(input: &mut Reader<'_>) -> Result<Self> {
        let mass = input.take_if(|&mass: &f32| mass > 0.0 && mass.is_finite())?;
        let mut weight = Self { mass, has_shoved: input.take()?, ..Self::default() };
        for shove in &mut weight.shoves {
            let Some((id, point, way, speed, is_effort, is_steady)) = input.take()? else {
                continue;
            };
            input.require(is_bounded([point]) && is_direction(way))?;
            *shove = Some(Shove { id, point, way, speed, is_effort, is_steady });
        }
        if let Some((deck, point, force, speed, gain)) = input.take()? {
            weight.load = Some(Load { deck, point, force, speed, gain });
        }
        Ok(weight)
    }
}

impl LastMove {
    fn is_valid(&self, own: Id) -> bool {
        self.pose.is_valid()
            && self.anchor.is_none_or(|it| it.pose.is_valid() && is_bounded([it.point]))
            && (self.normal == Vec2::ZERO || is_direction(self.normal))
            && is_bounded(self.perch.map(Vec2::splat))
            && !self.touched.contains(&Some(own))
    }
}

impl Sides {
    pub(crate) fn save(&self, out: &mut Writer) {
        out.put(self.0.map(|side| side.map(|Side { id, pose, position }| (id, pose, position))));
    }

    pub(crate) fn load_all(store: &Store, input: &mut Reader<'_>) -> Result<SideTable<Self>> {
        SideTable::load(store, input, |_, input| {
            let mut sides = Self::default();
            for side in &mut sides.0 {
                let stored = input.take_if(|side: &Option<(Id, Pose, Vec2)>| {
                    side.is_none_or(|(_, pose, position)| pose.is_valid() && is_bounded([position]))
                })?;
                *side = stored.map(|(id, pose, position)| Side { id, pose, position });
            }
            Ok(sides)
        })
    }
}
