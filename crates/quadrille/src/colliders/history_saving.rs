//! Saves the history: its clock, and the changes that some collider's chain still leads to.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::history::{Before, Change, FEWEST_KEPT, History, KEPT_EACH, Stamps};
use crate::error::Result;
use crate::math::{Pose, Vec2};
use crate::saving::{Reader, Repeats, Writer};

/// No game gets here, and the clock can run as far again.
const LATEST_TIME: u64 = 1 << 62;

#[derive(Serialize, Deserialize)]
enum Stored {
    Position(Vec2),
    Pose(Pose),
    /// The shape follows.
    Shape,
}

impl History {
    /// Times are written as ages, which are small numbers.
    pub(super) fn save(&self, out: &mut Writer) {
        let Self {
            ring,
            oldest,
            now,
            stamps,
            shapes,
            ledge_changed,
            is_watched,
            is_off,
            changed_count: _,
        } = self;
        out.put((now, now - oldest, now - ledge_changed, ring.len(), is_watched, is_off));
        let in_use =
            stamps.iter().rposition(|it| it.changed | it.placed != 0).map_or(0, |at| at + 1);
        out.put(in_use);
        // The rest of the ring holds leftovers, which a loaded world wouldn't have.
        let mut is_reached = alloc::vec![false; (now - oldest) as usize];
        for (slot, &Stamps { changed, placed }) in (0..).zip(&stamps[..in_use]) {
            out.put([changed, placed].map(|time| if time == 0 { 0 } else { now - time + 1 }));
            self.changes(slot, 0).any(|(number, _)| {
                core::mem::replace(&mut is_reached[(number - oldest) as usize], true)
            });
        }
        let mut written = Repeats::new();
        for (number, is_reached) in (*oldest..).zip(is_reached) {
            let Change { before, back } = ring[number as usize & (ring.len() - 1)];
            let shape = shapes.binary_search_by_key(&number, |entry| entry.0).ok();
            let stored = match before {
                _ if !is_reached => None,
                Before::Position(position) => Some(Stored::Position(position)),
                Before::Pose(pose) => Some(Stored::Pose(pose)),
                Before::Shape => shape.map(|_| Stored::Shape),
            };
            out.put(stored.as_ref().map(|stored| (back, stored)));
            if let (Some(Stored::Shape), Some(at)) = (stored, shape) {
                out.put_once(&shapes[at].1, &mut written);
            }
        }
    }

    pub(super) fn load(slots: usize, input: &mut Reader<'_>) -> Result<Self> {
        let (now, kept, ledge_age, length, is_watched, is_off): (u64, u64, u64, usize, _, _) =
            input.take()?;
        let longest = (KEPT_EACH * slots).max(FEWEST_KEPT).next_power_of_two();
        input.require(
            now <= LATEST_TIME
                && kept <= now.min(length as u64)
                && ledge_age <= now
                && (length == 0 || length.is_power_of_two() && length <= longest),
        )?;
        let mut stamps = Vec::new();
        for _ in 0..input.take_if(|&in_use: &usize| in_use <= slots)? {
            let ages = input.take_if(|ages: &[u64; 2]| ages[0].max(ages[1]) <= now)?;
            let [changed, placed] = ages.map(|age| if age == 0 { 0 } else { now - age + 1 });
            input.require(changed == 0 || length > 0)?;
            stamps.push(Stamps { changed, placed });
        }
        let mut ring = alloc::vec![Change { before: Before::Shape, back: 0 }; length];
        let (oldest, mut shapes, mut earlier) = (now - kept, VecDeque::new(), Vec::new());
        for number in oldest..now {
            let Some((back, stored)) = input.take::<Option<(u32, Stored)>>()? else { continue };
            let (before, is_valid) = match stored {
                Stored::Position(position) => (Before::Position(position), position.in_range()),
                Stored::Pose(pose) => (Before::Pose(pose), pose.is_valid()),
                Stored::Shape => {
                    shapes.push_back((number, input.take_once(&mut earlier, Reader::take)?));
                    (Before::Shape, true)
                }
            };
            input.require(is_valid && u64::from(back) <= number)?;
            ring[number as usize & (length - 1)] = Change { before, back };
        }
        let changed_count = stamps.iter().filter(|it| it.changed != 0).count();
        let ledge_changed = now - ledge_age;
        Ok(Self {
            ring,
            oldest,
            now,
            stamps,
            changed_count,
            shapes,
            ledge_changed,
            is_watched,
            is_off,
        })
    }
}
