//! Casts many points and circles that are not in the world.

use alloc::vec::Vec;

use super::casts::Hit;
use super::search::Query;
use crate::math::{Pose, Vec2};
use crate::shape::Shape;

/// A point or a circle on its way, for [`Query::cast_bullets`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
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
    /// NaN or a negative radius hits nothing.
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
        out.clear();
        let cast = |(index, &Bullet { position, delta, radius }): (usize, &Bullet)| {
            let hit = if radius == 0.0 {
                self.cast_ray(position, delta)
            } else {
                self.cast_shape(&Shape::circle(radius).ok()?, Pose::at(position), delta)
            };
            Some((index, hit?))
        };
        out.extend(bullets.iter().enumerate().filter_map(cast));
    }
}
