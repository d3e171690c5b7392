//! A rigid body's motion, and the mass that follows from its shape or tiles.

use super::collider::Geometry;
use super::physics::Physics;
use super::records::Cold;
use crate::math::{Frame, MAX_COORDINATE, Point, Pose, Vec2, max, min};

/// The solver multiplies masses by their inverses and by speeds in `f32`, so both stay below this.
const MOST_MASS: f64 = 1e24;

/// What a rigid body has in place of a [`Body`](super::records::Body).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rigid {
    /// Of its centre of mass.
    pub(crate) velocity: Vec2,
    /// What has been applied since the last step.
    pub(crate) force: Vec2,
    pub(crate) torque: f32,
    /// The mass that the user set, if any.
    pub(crate) own_mass: Option<f32>,
    /// The mass that its densities give.
    pub(super) natural_mass: f64,
    pub(crate) mass: f32,
    /// About its centre of mass. It is infinite if nothing can turn the body.
    pub(crate) inertia: f32,
    /// Its centre of mass, in its own frame.
    pub(crate) center: Point,
}

impl Rigid {
    /// Works out mass, centre and inertia again, and leaves the velocity of each point as it was.
    pub(super) fn weigh(&mut self, cold: &Cold, physics: &Physics) {
        let (natural, center, inertia) = mass_properties(cold, physics.density);
        let was_weighed = self.mass > 0.0;
        let mass = match self.own_mass {
            Some(own) => own.into(),
            None if natural > 0.0 => natural,
            None => f64::from(physics.density),
        };
        // With no area, it turns as a rod that reaches as far as it does.
        let gyration = if natural > 0.0 {
            inertia / natural
        } else {
            let size =
                cold.geometry.shape().map_or(Vec2::ZERO, |it| it.aabb(Pose::IDENTITY).size());
            f64::from(size.length_squared()) / 12.0
        };
        let limited = |value: f64| min(max(value, 1.0 / MOST_MASS), MOST_MASS) as f32;
        let turns = mass.is_finite() && gyration > 0.0 && !physics.is_rotation_locked;
        self.mass = if mass.is_finite() { limited(mass) } else { f32::INFINITY };
        self.inertia = if turns { limited(mass * gyration) } else { f32::INFINITY };

        // Before the first weighing it has no centre, and the velocity is that of the new one.
        if was_weighed {
            let shift =
                Frame::from(Pose::new(Vec2::ZERO, cold.rotation)).turn(center - self.center);
            let limit = Vec2::splat(MAX_COORDINATE);
            let gain = (shift.perp() * physics.angular_velocity.into()).to_vec2();
            self.velocity = (self.velocity + gain).max(-limit).min(limit);
        }
        (self.natural_mass, self.center) = (natural, center);
    }

    /// [`weigh`](Self::weigh), after tiles came or went. A mass that the user set follows them too.
    pub(super) fn weigh_tiles(&mut self, cold: &Cold, physics: &Physics) {
        let ratio = mass_properties(cold, physics.density).0 / self.natural_mass;
        if let Some(own) = self.own_mass.as_mut().filter(|_| ratio.is_normal()) {
            *own = max(f64::from(*own) * ratio, 1.0 / MOST_MASS) as f32;
        }
        self.weigh(cold, physics);
    }
}

/// The mass that a collider's densities give, its centre, and the inertia about that.
fn mass_properties(cold: &Cold, density: f32) -> (f64, Point, f64) {
    match &cold.geometry {
        Geometry::Shape(shape) => {
            let weighed = |value: f32| f64::from(value) * f64::from(density);
            (weighed(shape.area()), shape.centroid().into(), weighed(shape.inertia()))
        }
        Geometry::Grid(grid) => {
            let of = |number| cold.materials.get(number).density.unwrap_or(density).into();
            let found = grid.mass(of);
            (found.mass, found.center, found.inertia)
        }
    }
}
