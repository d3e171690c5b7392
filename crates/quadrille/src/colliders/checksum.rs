//! The colliders' part in a world's checksum: all that a user can read of them, and the next ids.

use super::collider::Geometry;
use super::layers::Layers;
use super::material::Material;
use super::physics::Physics;
use super::records::{Cold, Hot};
use super::store::Store;
use crate::digest::Digest;

impl Store {
    pub(crate) fn digest(&self, digest: Digest) -> Digest {
        let occupied = (0..).zip(&self.hot).filter(|(_, hot)| hot.generation != 0);
        digest
            .all(occupied.map(|(slot, hot)| self.digest_of(slot, hot)))
            .all(self.free.iter().map(|id| Digest::START.word(id.to_bits())))
            .word(self.hot.len() as u64)
    }

    #[inline]
    fn digest_of(&self, slot: u32, hot: &Hot) -> Digest {
        let Layers { own, mask } = self.layers[slot as usize];
        let Cold {
            ref geometry,
            rotation,
            tag,
            one_way,
            bounciness,
            has_bounciness,
            has_mass,
            surface_speed,
            ref materials,
            bounds: _,
        } = self.cold[slot as usize];
        let Physics {
            is_rigid,
            is_rotation_locked,
            density,
            friction,
            angular_velocity,
            linear_damping,
            angular_damping,
            gravity_scale,
        } = *self.physics(slot);
        let flags = [
            hot.is_fixed(),
            hot.is_sensor(),
            hot.is_enabled(),
            has_bounciness,
            has_mass,
            is_rigid,
            is_rotation_locked,
        ];
        let flags = flags.iter().fold(0, |all, &flag| all << 1 | u64::from(flag));

        // These three don't wait for each other.
        let start = Digest::START.halves(slot, hot.generation);
        let place = start.vector(hot.position).floats(rotation.cos(), rotation.sin());
        let place = match geometry {
            Geometry::Shape(shape) => shape.digest(place),
            Geometry::Grid(grid) => grid.digest(place),
        };
        let mut settings = start.word(flags).word(tag).word(own).word(mask).vector(one_way);
        for &(number, material) in materials.all() {
            let Material { surface_speed, friction, bounciness, density, blocks } = material;
            settings = settings.halves(number.into(), blocks.is_some().into());
            settings = settings.word(blocks.unwrap_or(0));
            let numbers = [surface_speed, friction, bounciness, density];
            settings = numbers.into_iter().fold(settings, Digest::option);
        }
        let motion = start
            .floats(bounciness, surface_speed)
            .floats(density, friction)
            .floats(linear_damping, angular_damping)
            .floats(angular_velocity, gravity_scale);
        let motion = match (self.rigids.get(slot), self.body(slot)) {
            (Some(it), _) => motion.vector(it.velocity).vector(it.force).floats(it.torque, it.mass),
            (_, Some(body)) => motion.vector(body.velocity).floats(0.0, body.mass),
            _ => motion,
        };
        place.word(settings.finish()).word(motion.finish())
    }
}
