//! Pushes bodies, and holds what that does to mechanics on paper.

use quadrille::{Filter, Id, Vec2, World};

use super::dice::in_range;
use super::settings::is_coordinate;
use super::{Question, Run, attempt};
use crate::support::list;

/// Each figure on paper is a few sums of numbers that were rounded to `f32`.
const ROUNDING: f64 = 8.0 * f32::EPSILON as f64;

impl Run<'_> {
    pub(super) fn check_rigid(&mut self) {
        let Some(any) = self.pick() else { return };
        let rigid = self.pick_where(|item| item.settings.rigid).filter(|_| !self.dice.one_in(8));
        let id = rigid.unwrap_or(any);
        match self.dice.below(24) {
            0..6 => self.edit_settings(any),
            6 => self.edit_world(),
            7 => self.check_impulse(id),
            8 => self.check_spin_and_forces(id),
            9 => self.check_shot(),
            10 => self.check_mass(id),
            11..14 => self.insert_joint(any, id),
            14..17 => self.edit_joint(),
            _ => {
                let (time, steps) = (self.dice.spoil(1.0 / 30.0), self.dice.pick(&[1, 1, 3, 20]));
                self.check_steps(time, steps);
            }
        }
    }

    fn edit_world(&mut self) {
        if self.dice.one_in(4) {
            let allowed = self.dice.one_in(2);
            self.world.set_sleeping(allowed);
            assert!(allowed || self.world.ids().all(|id| self.world.is_asleep(id) == Some(false)));
        } else {
            let gravity = self.dice.offset(12.0);
            let is_set = attempt(&mut self.world, |world| world.set_gravity(gravity)).is_ok();
            assert_eq!(is_set, in_range(gravity));
            assert!(!is_set || self.world.gravity() == gravity);
        }
    }

    fn check_mass(&self, id: Id) {
        let (world, item) = (&self.world, &self.plain.items[&id]);
        let _question = Question(item);
        let found = world.center_of_mass(id).zip(world.inertia(id));
        assert_eq!(found.is_some(), item.settings.rigid);
        let (Some((center, inertia)), Some(shape)) = (found, item.shape()) else { return };
        let size = item.pose.position.length() + shape.bounding_radius();
        let error = center - item.pose.to_world(shape.centroid());
        assert_near(error.length().into(), 0.0, size.into());
        let mass = f64::from(world.mass(id).unwrap());
        let expected = mass * f64::from(shape.inertia()) / f64::from(shape.area());
        let is_usual = |value: f64| (1e-20..1e20).contains(&value);
        if world.is_rotation_locked(id).unwrap() {
            assert_eq!(inertia, f32::INFINITY);
        } else if is_usual(mass) && is_usual(expected) {
            assert_near(inertia.into(), expected, expected);
        }
    }

    fn check_impulse(&mut self, id: Id) {
        let (impulse, at) = (self.dice.offset(4.0), self.dice.point());
        let (world, item) = (&mut self.world, &self.plain.items[&id]);
        let _question = Question((impulse, at, item));
        let (mass, before) = (f64::from(world.mass(id).unwrap()), motion_of(world, id));
        let is_sound = impulse.x.is_finite() && impulse.y.is_finite() && in_range(at);
        if attempt(world, |world| world.apply_impulse(id, impulse, at)).is_err() {
            return assert!(!is_sound || (mass.is_infinite() && !item.settings.rigid));
        }
        assert!(is_sound);
        let after = motion_of(world, id);
        if item.fixed {
            return assert_eq!(after, before);
        }
        let [x, y] = wide(impulse);
        assert_gain(before[0], after[0], x / mass, 0.0);
        assert_gain(before[1], after[1], y / mass, 0.0);

        let Some(center) = world.center_of_mass(id) else { return };
        let inertia = f64::from(world.inertia(id).unwrap());
        let ([arm_x, arm_y], size) =
            (wide(at - center), f64::from(at.length()) + f64::from(center.length()));
        let turn = (arm_x * y - arm_y * x) / inertia;
        assert_gain(before[2], after[2], turn, size * x.hypot(y) / inertia);
        let ([u, v, spin], found) = (after, wide(world.velocity_at(id, at).unwrap()));
        assert_near(found[0], u - spin * arm_y, u.abs() + spin.abs() * size);
        assert_near(found[1], v + spin * arm_x, v.abs() + spin.abs() * size);
    }

    fn check_spin_and_forces(&mut self, id: Id) {
        let (force, at) = (self.dice.offset(4.0), self.dice.point());
        let (world, item, Vec2 { x, y }) = (&mut self.world, &self.plain.items[&id], force);
        let _question = Question((force, at, item));
        let is_set = attempt(world, |world| world.set_angular_velocity(id, x)).is_ok();
        assert_eq!(is_set, is_coordinate(x));
        assert!(!is_set || world.angular_velocity(id) == Some(x));

        // A force does nothing until the next step.
        let (before, takes) = (motion_of(world, id), item.settings.rigid && y.is_finite());
        let pushed = attempt(world, |world| world.apply_force(id, force, at));
        assert_eq!(pushed.is_ok(), takes && x.is_finite() && in_range(at));
        assert_eq!(attempt(world, |world| world.apply_torque(id, y)).is_ok(), takes);
        assert_eq!(motion_of(world, id), before);

        assert_eq!(attempt(world, |world| world.apply_angular_impulse(id, y)).is_ok(), takes);
        if takes && !item.fixed {
            let gain = f64::from(y) / f64::from(world.inertia(id).unwrap());
            assert_gain(before[2], motion_of(world, id)[2], gain, 0.0);
        }
    }

    /// A shot is a cast, and then an impulse for each hit.
    fn check_shot(&mut self) {
        let (world, dice) = (&mut self.world, &mut self.dice);
        let (bullet, strength) = (dice.bullet(), dice.length(4.0));
        let _question = Question((bullet, strength));
        let (mut hits, mut by_hand) = (Vec::new(), world.clone());
        let shot =
            attempt(world, |world| world.shoot(Filter::SOLID, &[bullet], strength, &mut hits));
        assert_eq!(shot.is_ok(), strength.is_finite());
        let cast = list(|out| by_hand.query(Filter::SOLID).cast_bullets(&[bullet], out));
        assert_eq!(hits, if shot.is_ok() { cast } else { Vec::new() });

        let Some(&(_, hit)) = hits.first() else {
            return assert_eq!(world.checksum(), by_hand.checksum());
        };
        let impulse = bullet.delta.try_normalize().unwrap_or_default() * strength;
        if by_hand.apply_impulse(hit.id, impulse, hit.point).is_ok() {
            let gain =
                f64::from(strength.abs().max(1e-30)) / f64::from(world.mass(hit.id).unwrap());
            let (found, expected) = (motion_of(world, hit.id), motion_of(&by_hand, hit.id));
            (0..2).for_each(|i| assert_near(found[i], expected[i], expected[i].abs() + gain));
        }
    }
}

fn wide(vector: Vec2) -> [f64; 2] {
    vector.to_array().map(f64::from)
}

/// The velocity along each axis, and the spin.
fn motion_of(world: &World, id: Id) -> [f64; 3] {
    let [x, y] = wide(world.velocity(id).unwrap());
    [x, y, world.angular_velocity(id).unwrap().into()]
}

/// `size` is that of the largest number that went into `expected`.
#[track_caller]
fn assert_near(found: f64, expected: f64, size: f64) {
    assert!((found - expected).abs() <= ROUNDING * size + 1e-30, "{found} is not {expected}");
}

/// A speed stops at the end of the range.
#[track_caller]
fn assert_gain(before: f64, after: f64, gain: f64, size: f64) {
    assert_near(after, (before + gain).clamp(-1e9, 1e9), before.abs() + gain.abs() + size);
}
