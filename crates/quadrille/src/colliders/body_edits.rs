//! The edits of a collider's velocity, mass and other physics.

use triomphe::Arc;

use super::changes::Changes;
use super::collider::Geometry;
use super::edits::Colliders;
use super::physics::Physics;
use super::records::{Cold, Hot};
use super::rigid::Rigid;
use crate::math::{MAX_COORDINATE, Point, Pose, Vec2, max, min};

impl Colliders {
    pub(crate) fn set_physics(&mut self, slot: u32, physics: Physics) {
        let old = *self.store.physics(slot);
        if physics == old {
            return;
        }
        self.store.set_physics(slot, physics);
        if physics == (Physics { angular_velocity: physics.angular_velocity, ..old }) {
            return self.changes.note(slot, Changes::PUSHED);
        }
        self.altered(slot);
    }

    #[inline]
    pub(crate) fn set_velocity(&mut self, slot: u32, velocity: Vec2) {
        let own = match self.store.hot[slot as usize].has(Hot::RIGID) {
            true => self.store.rigids.get_mut(slot).map(|rigid| &mut rigid.velocity),
            false => self.store.body_mut(slot).map(|body| &mut body.velocity),
        };
        match own.map(|own| core::mem::replace(own, velocity)) {
            Some(old) if old == velocity => {}
            Some(_) => self.changes.note(slot, Changes::PUSHED),
            None => {
                self.store.make_body(slot).velocity = velocity;
                self.altered(slot);
            }
        }
    }

    pub(crate) fn set_mass(&mut self, slot: u32, mass: f32) {
        self.store.cold[slot as usize].has_mass = true;
        match self.store.rigids.get_mut(slot) {
            Some(rigid) => rigid.own_mass = Some(mass),
            None => self.store.make_body(slot).mass = mass,
        }
        self.altered(slot);
    }

    /// `angular` is about the centre of mass. Only a body that is free to move feels it.
    pub(crate) fn apply_impulse(&mut self, slot: u32, linear: Point, angular: f64) {
        let (mass, inertia) = match (self.store.rigids.get(slot), self.store.body(slot)) {
            _ if self.store.hot[slot as usize].is_fixed() => return,
            (Some(rigid), _) => (rigid.mass, rigid.inertia),
            (_, Some(body)) => (body.mass, f32::INFINITY),
            _ => return,
        };
        let (velocity, spin) = self.store.velocity(slot);
        let velocity = Point::from(velocity) + linear.over(mass.into());
        let speed = |value| limited(value, MAX_COORDINATE);
        self.set_velocity(slot, Vec2::new(speed(velocity.x), speed(velocity.y)));
        if inertia.is_finite() {
            let angular_velocity = speed(f64::from(spin) + angular / f64::from(inertia));
            self.set_physics(slot, Physics { angular_velocity, ..*self.store.physics(slot) });
        }
    }

    pub(crate) fn apply_force(&mut self, slot: u32, force: Point, torque: f64) {
        self.add_force(slot, force, torque, Changes::PUSHED);
    }

    /// [`apply_force`](Self::apply_force), for a body that is awake and may go to sleep under it.
    pub(crate) fn apply_load(&mut self, slot: u32, force: Point, torque: f64) {
        self.add_force(slot, force, torque, Changes::LOADED);
    }

    pub(crate) fn wake(&mut self, slot: u32) {
        self.changes.note(slot, Changes::PUSHED);
    }

    fn add_force(&mut self, slot: u32, force: Point, torque: f64, kind: u8) {
        let is_felt =
            (force, torque) != (Point::ZERO, 0.0) && self.store.hot[slot as usize].is_free();
        if let Some(rigid) = self.store.rigids.get_mut(slot).filter(|_| is_felt) {
            let sum = |old: f32, new: f64| limited(f64::from(old) + new, f32::MAX);
            rigid.force = Vec2::new(sum(rigid.force.x, force.x), sum(rigid.force.y, force.y));
            rigid.torque = sum(rigid.torque, torque);
            self.changes.note(slot, kind);
        }
    }

    /// Stores where a step has taken a rigid body. That is no news to the solver, so it is not
    /// listed as a change.
    #[inline]
    pub(crate) fn end_step(&mut self, slot: u32, pose: Pose, velocity: Vec2, spin: f32) {
        let was_on = core::mem::replace(&mut self.changes.is_on, false);
        self.set_pose(slot, pose);
        self.changes.is_on = was_on;
        if let Some(rigid) = self.store.rigids.get_mut(slot) {
            (rigid.velocity, rigid.force, rigid.torque) = (velocity, Vec2::ZERO, 0.0);
        }
        if let Some(physics) = self.store.physics.get_mut(slot) {
            physics.angular_velocity = spin + 0.0;
        }
    }

    /// Lets a piece that was split from a rigid grid go on as it was moving, with its share of the
    /// mass.
    pub(crate) fn inherit_motion(&mut self, piece: u32, parent: u32) {
        if let Some(&rigid) = self.store.rigids.get(parent) {
            self.store.rigids.set(piece, Rigid { force: Vec2::ZERO, torque: 0.0, ..rigid });
            self.weigh(piece, Rigid::weigh_tiles);
        }
    }

    /// Notes a change that may bear on mass, or on what the collider meets.
    pub(super) fn altered(&mut self, slot: u32) {
        self.weigh(slot, Rigid::weigh);
        self.changes.note(slot, Changes::ALTERED);
    }

    pub(super) fn weigh(&mut self, slot: u32, how: fn(&mut Rigid, &Cold, &Physics)) {
        let physics = *self.store.physics(slot);
        let Some(rigid) = self.store.rigids.get_mut(slot) else { return };
        let cold = &mut self.store.cold[slot as usize];
        if let Geometry::Grid(grid) = &mut cold.geometry
            && grid.moments.is_none()
        {
            Arc::make_mut(grid).track_mass();
        }
        how(rigid, cold, &physics);
        self.changes.is_on = true;
    }

    pub(crate) fn changes(&self) -> &Changes {
        &self.changes
    }

    pub(crate) fn clear_changes(&mut self) {
        self.changes.clear();
    }
}

fn limited(value: f64, most: f32) -> f32 {
    min(max(value, (-most).into()), most.into()) as f32
}
