//! Casts many points and circles that are not in the world.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::bulk::{Answers, POINTS_PER_THREAD, Questions};
use super::casts::{Hit, path, ray};
use super::search::Query;
use super::shortlist::Shortlist;
use crate::index::{Site, SpatialOrder, Sweep};
use crate::math::{Pose, Vec2};
use crate::narrow_phase::Placed;
use crate::parallel;
use crate::prefetch::prefetch;
use crate::shape::{RawHit, Shape};

/// With fewer colliders they all stay in the cache, and fewer bullets share none.
const FEWEST_TO_SORT: usize = 2048;
/// The records of fewer colliders than this are seldom far from the processor.
const FEWEST_TO_LIST: usize = 8192;
/// The shortlists of this many bullets, and their records, fit the nearest cache.
const BATCH: usize = 32;
/// If most of a batch pass through the first box that they meet, this many go without shortlists.
const PAUSE: usize = 16;

/// A point or a circle on its way, for [`Query::cast_bullets`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bullet {
    /// Where it starts.
    pub position: Vec2,
    /// How far it goes.
    pub delta: Vec2,
    /// Its radius; 0 for a point.
    pub radius: f32,
}

impl Bullet {
    /// A bullet of no size, which hits what a ray would.
    #[inline]
    pub fn point(position: impl Into<[f32; 2]>, delta: impl Into<[f32; 2]>) -> Self {
        Self::circle(position, delta, 0.0)
    }

    /// A round bullet, which hits what a shape cast would.
    #[inline]
    pub fn circle(position: impl Into<[f32; 2]>, delta: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self { position: Vec2::of(position), delta: Vec2::of(delta), radius }
    }

    /// `None` if a number is bad.
    #[inline]
    fn sweep(self) -> Option<Sweep> {
        if self.radius == 0.0 {
            return ray(self.position, self.delta);
        }
        path(&Placed::shape(&Shape::circle(self.radius).ok()?, Pose::at(self.position)), self.delta)
    }
}

impl Query<'_> {
    /// Lists the first hit of each bullet that has one, with its place in `bullets`, in that order.
    ///
    /// Bullets don't meet each other; for that, make them [bodies](crate::World::step). One with a
    /// NaN or a negative radius hits nothing. It works [in bulk](Self#in-bulk).
    ///
    /// ```
    /// use quadrille::{Bullet, Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// let wall = world.insert(Collider::rect(1.0, 4.0).at([10.0, 0.0]).fixed())?;
    /// let mut bullets = vec![
    ///     Bullet::point([0.0, 2.25], [50.0, 0.0]),
    ///     Bullet::circle([0.0, 2.25], [50.0, 0.0], 0.5),
    /// ];
    ///
    /// let mut hits = Vec::new();
    /// world.query(Filter::SOLID).cast_bullets(&bullets, &mut hits);
    /// for &(index, hit) in hits.iter().rev() {
    ///     assert_eq!((index, hit.id), (1, wall));
    ///     bullets.swap_remove(index);
    /// }
    /// bullets.iter_mut().for_each(|bullet| bullet.position += bullet.delta);
    /// assert_eq!(bullets.len(), 1);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn cast_bullets(&self, bullets: &[Bullet], out: &mut Vec<(usize, Hit)>) {
        let count = bullets.len();
        let sorts = count >= FEWEST_TO_SORT && self.colliders.len() >= FEWEST_TO_SORT;
        let pays = sorts || parallel::thread_count(count, POINTS_PER_THREAD) > 1;
        // Without `std` there is nowhere to keep scratch memory.
        if cfg!(feature = "std") && pays {
            let set_points =
                |order: &mut SpatialOrder| order.set(bullets.iter().map(|it| it.position));
            let questions = Questions { count, set_points: &set_points, sorts, limit: count };
            self.catch_up();
            let cast_all = self.in_bulk(questions, out, |sites, _: &mut (), answers| {
                self.cast_sites(bullets, sites, answers)
            });
            if cast_all.is_ok() {
                return;
            }
        }
        out.clear();
        let hits = bullets.iter().map(|&bullet| self.cast_bullet(bullet)).enumerate();
        out.extend(hits.filter_map(|(place, hit)| Some((place, hit?))));
    }

    /// Casts the bullets at some sites, a batch at a time, so that their cache misses overlap.
    fn cast_sites(
        &self,
        bullets: &[Bullet],
        sites: &[Site],
        answers: &mut Answers<'_, Hit>,
    ) -> ControlFlow<()> {
        let pays = self.most_matches().min(self.colliders.len()) >= FEWEST_TO_LIST;
        let (mut lists, mut pause) =
            ([Shortlist::UNSURE; BATCH], if pays { 0 } else { usize::MAX });
        for (number, batch) in sites.chunks(BATCH).enumerate() {
            for &(_, later) in sites.iter().skip((number + 1) * BATCH).take(BATCH) {
                prefetch::<true, _>(&bullets[later as usize]);
                answers.prefetch(later);
            }
            let bullets = batch.iter().map(|&(_, place)| bullets[place as usize]);
            if pause == 0 {
                for (list, bullet) in lists.iter_mut().zip(bullets.clone()) {
                    match bullet.sweep() {
                        Some(sweep) => list.fill(self, &sweep),
                        None => *list = Shortlist::UNSURE,
                    }
                }
                lists.iter().for_each(|list| list.prefetch(self.colliders));
            }
            let mut wasted = 0;
            for ((list, bullet), &(_, place)) in lists.iter().zip(bullets).zip(batch) {
                let cast = |slot, limit| self.bullet_hit(bullet, slot, limit);
                let listed = (pause == 0).then(|| list.first(self, cast)).flatten();
                wasted += usize::from(listed.is_none());
                answers.found.extend(listed.unwrap_or_else(|| self.cast_bullet(bullet)));
                answers.end(place)?;
            }
            pause = pause.checked_sub(1).unwrap_or(if 2 * wasted > BATCH { PAUSE } else { 0 });
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn bullet_hit(
        &self,
        Bullet { position, delta, radius }: Bullet,
        slot: u32,
        limit: f32,
    ) -> Option<RawHit> {
        if radius == 0.0 {
            return self.ray_hit(slot, position, delta, limit);
        }
        let circle = Shape::circle_unchecked(radius);
        Placed::shape(&circle, Pose::at(position)).cast(delta, &self.placed(slot), limit)
    }

    #[inline]
    fn cast_bullet(&self, Bullet { position, delta, radius }: Bullet) -> Option<Hit> {
        if radius == 0.0 {
            return self.cast_ray(position, delta);
        }
        self.cast_shape(&Shape::circle(radius).ok()?, Pose::at(position), delta)
    }
}
