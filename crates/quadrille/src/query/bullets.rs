//! Casts many points and circles that are not in the world.

use alloc::vec::Vec;

use super::bulk::{POINTS_PER_THREAD, Questions};
use super::casts::Hit;
use super::search::Query;
use crate::index::SpatialOrder;
use crate::math::{Pose, Vec2};
use crate::parallel;
use crate::prefetch::prefetch;
use crate::shape::Shape;

/// With fewer colliders they all stay in the cache, and fewer bullets share none.
const FEWEST_TO_SORT: usize = 2048;
/// A bullet is fetched this many casts before its own.
const LOOK_AHEAD: usize = 4;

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
                sites.iter().enumerate().try_for_each(|(at, &(_, place))| {
                    if let Some(&(_, later)) = sites.get(at + LOOK_AHEAD) {
                        prefetch::<true, _>(&bullets[later as usize]);
                        answers.prefetch(later);
                    }
                    answers.found.extend(self.cast_bullet(bullets[place as usize]));
                    answers.end(place)
                })
            });
            if cast_all.is_ok() {
                return;
            }
        }
        out.clear();
        let hits = bullets.iter().map(|&bullet| self.cast_bullet(bullet)).enumerate();
        out.extend(hits.filter_map(|(place, hit)| Some((place, hit?))));
    }

    #[inline]
    fn cast_bullet(&self, Bullet { position, delta, radius }: Bullet) -> Option<Hit> {
        if radius == 0.0 {
            return self.cast_ray(position, delta);
        }
        self.cast_shape(&Shape::circle(radius).ok()?, Pose::at(position), delta)
    }
}
