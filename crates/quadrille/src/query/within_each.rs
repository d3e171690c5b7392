//! What is within a radius of each of many points.
//!
//! A run of neighbouring points shares one search. What that finds is filtered and sorted by id
//! once, and each point then tests all of it, eight at a time, so its answers come out in order.
//! As for a single point, that test has a band of doubt, which the exact test settles.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::bulk::Questions;
use super::candidates::Candidates;
use super::search::{FEW, Query};
use crate::colliders::Id;
use crate::error::Result;
use crate::index::SpatialOrder;
use crate::index::simd::with_simd;
use crate::math::Vec2;

/// Runs start at this length, and are halved or doubled to suit the scene.
const USUAL_RUN: usize = 16;
const SHORTEST_RUN: usize = 4;
const LONGEST_RUN: usize = 64;
/// With fewer candidates, a longer run would cost less for each point, and with more, a shorter.
const FEW_CANDIDATES: usize = 28;
const MANY_CANDIDATES: usize = 56;

/// # In bulk
///
/// These give what a call for each point would, and sooner in a large world. A large job is shared
/// among threads, so a [predicate](crate::Filter::predicate) may be called on any of them.
impl Query<'_> {
    /// The colliders that have any part within `radius` of each of `centers`, with that one's place
    /// in the list. They are sorted by that place, and then by id.
    ///
    /// ```
    /// use quadrille::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// let places = [[0.0, 0.0], [3.0, 0.0], [50.0, 0.0]];
    /// let birds = places.map(|place| world.insert(Collider::circle(0.5).at(place)).unwrap());
    ///
    /// let mut seen = Vec::new();
    /// world.query(Filter::ALL).within_each(&places, 5.0, &mut seen)?;
    /// seen.retain(|&(asker, id)| id != birds[asker]);
    /// assert_eq!(seen, [(0, birds[1]), (1, birds[0])]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooMany`](crate::Error::TooMany) if there are more results than the
    /// [pair limit](crate::World::set_pair_limit). `out` is then empty.
    pub fn within_each<V>(
        &self,
        centers: &[V],
        radius: f32,
        out: &mut Vec<(usize, Id)>,
    ) -> Result<()>
    where
        V: Into<[f32; 2]> + Copy,
    {
        let set_points =
            |order: &mut SpatialOrder| order.set(centers.iter().map(|&at| Vec2::of(at)));
        self.list_within_each(centers.len(), &set_points, radius, out)
    }

    fn list_within_each(
        &self,
        count: usize,
        set_points: &dyn Fn(&mut SpatialOrder),
        radius: f32,
        out: &mut Vec<(usize, Id)>,
    ) -> Result<()> {
        let questions =
            Questions { count, set_points, sorts: true, limit: self.colliders.pair_limit };
        for group in self.groups().filter(|_| radius >= 0.0 && self.most_matches() > FEW) {
            if group.centers.get(self.colliders, &group.slots, radius, count).is_none() {
                group.index.catch_up_shared();
            }
        }
        self.in_bulk(questions, out, |mut sites, candidates: &mut Candidates, answers| {
            let mut len = USUAL_RUN;
            while !sites.is_empty() {
                let mut run = &sites[..len.min(sites.len())];
                run.iter().for_each(|site| answers.prefetch(site.1));
                if candidates.gather(self, run, radius) {
                    with_simd!(simd => candidates.test(simd, self, run, radius, answers))?;
                    if candidates.len() <= FEW_CANDIDATES {
                        len = LONGEST_RUN.min(2 * len);
                    } else if candidates.len() > MANY_CANDIDATES && len > USUAL_RUN {
                        len /= 2;
                    }
                } else if len > SHORTEST_RUN {
                    len /= 2;
                    continue;
                } else {
                    // The points are too far apart here to share a search.
                    run = &sites[..USUAL_RUN.min(sites.len())];
                    for &(center, point) in run {
                        self.append_within(center, radius, &mut answers.found);
                        answers.end(point)?;
                    }
                }
                sites = &sites[run.len()..];
            }
            ControlFlow::Continue(())
        })
    }
}
