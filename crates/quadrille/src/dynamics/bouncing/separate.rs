//! Measures the overlaps between bodies, for the crowd's rounds to part without changing their
//! velocities. It moves nothing: `settle` makes each push, as a checked move.

use super::step::{Step, StepBuffers};
use super::time_of_impact::OVERLAP_ULPS;
use crate::math::Point;
use crate::mover::any_way;
use crate::mover::rounding::ulp;

impl Step<'_> {
    /// Fills `pushes` from `overlaps`, and lists their bodies in `pushed`.
    pub(super) fn choose_pushes(&mut self) {
        let (StepBuffers { overlaps, pushes, pushed, .. }, store) =
            (&mut *self.buffers, &*self.colliders);
        for (a, b) in overlaps.iter().map(|pair| pair.slots()) {
            let (hot, shares) = (
                [a, b].map(|slot| &store.hot[slot as usize]),
                [a, b].map(|slot| store.inverse_mass(slot)),
            );
            let free = [a, b].into_iter().zip(shares).filter(|it| it.1 > 0.0);
            pushed.extend(free.map(|(slot, _)| (slot, None)));
            if !shares.contains(&0.0)
                && let Some(contact) = store.placed(a).deepest_contact(&store.placed(b))
            {
                let [from, to] = hot.map(|hot| Point::from(hot.position));
                let (normal, depth) = (
                    if from == to { any_way(a + b) } else { contact.normal },
                    f64::from(contact.depth),
                );
                // A little more, so that they no longer touch once rounded.
                let distance = depth + OVERLAP_ULPS * ulp(from, (to - from).magnitude() + depth);
                let share = shares[0] / (shares[0] + shares[1]);
                pushes.add(hot.map(|hot| hot.body), normal, distance as f32, share as f32);
            }
        }
        pushes.part();
    }
}
