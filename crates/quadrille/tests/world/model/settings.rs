//! A collider's physics and materials, which must be refused just when they are out of range, and
//! otherwise read back as they were set.

use std::collections::BTreeMap;

use quadrille::{Collider, Id, Material, Result, World};

use super::dice::{Dice, MATERIALS};
use super::{Question, Run, attempt};

/// A setting that is one number.
struct Number {
    default: f32,
    is_valid: fn(f32) -> bool,
    build: fn(Collider, f32) -> Collider,
    get: fn(&World, Id) -> Option<f32>,
    set: fn(&mut World, Id, f32) -> Result<()>,
}

const NUMBERS: [Number; 6] = [
    Number {
        default: 1.0,
        is_valid: is_density,
        build: Collider::density,
        get: World::density,
        set: World::set_density,
    },
    Number {
        default: 0.6,
        is_valid: is_size,
        build: Collider::friction,
        get: World::friction,
        set: World::set_friction,
    },
    Number {
        default: 0.0,
        is_valid: is_size,
        build: Collider::linear_damping,
        get: World::linear_damping,
        set: World::set_linear_damping,
    },
    Number {
        default: 0.0,
        is_valid: is_size,
        build: Collider::angular_damping,
        get: World::angular_damping,
        set: World::set_angular_damping,
    },
    Number {
        default: 1.0,
        is_valid: is_coordinate,
        build: Collider::gravity_scale,
        get: World::gravity_scale,
        set: World::set_gravity_scale,
    },
    Number {
        default: 0.0,
        is_valid: is_coordinate,
        build: Collider::surface_speed,
        get: World::surface_speed,
        set: World::set_surface_speed,
    },
];

fn is_density(value: f32) -> bool {
    value > 0.0 && value.is_finite()
}

fn is_size(value: f32) -> bool {
    (0.0..=1e9).contains(&value)
}

pub fn is_coordinate(value: f32) -> bool {
    value.abs() <= 1e9
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rigid: bool,
    locked: bool,
    numbers: [f32; NUMBERS.len()],
    /// Each with whether it is in range.
    materials: BTreeMap<u16, (Material, bool)>,
}

impl Default for Settings {
    fn default() -> Self {
        let numbers = NUMBERS.map(|number| number.default);
        Self { rigid: false, locked: false, numbers, materials: BTreeMap::new() }
    }
}

impl Settings {
    pub fn any(dice: &mut Dice<'_>) -> Self {
        let mut settings =
            Self { rigid: dice.one_in(2), locked: dice.one_in(6), ..Self::default() };
        settings.numbers[dice.below(NUMBERS.len())] = any_number(dice);
        if dice.one_in(2) {
            settings.materials.insert(dice.pick(&MATERIALS), any_material(dice));
        }
        settings
    }

    pub fn are_valid(&self) -> bool {
        NUMBERS.iter().zip(self.numbers).all(|(number, value)| (number.is_valid)(value))
            && self.materials.values().all(|&(_, is_valid)| is_valid)
    }

    pub fn has_materials(&self) -> bool {
        !self.materials.is_empty()
    }

    pub fn build(&self, mut collider: Collider) -> Collider {
        for (number, value) in NUMBERS.iter().zip(self.numbers) {
            collider = (number.build)(collider, value);
        }
        for (&number, &(material, _)) in &self.materials {
            collider = collider.material(number, material);
        }
        collider = if self.rigid { collider.rigid() } else { collider };
        if self.locked { collider.rotation_locked() } else { collider }
    }

    pub fn assert_held_by(&self, world: &World, id: Id) {
        assert_eq!(NUMBERS.map(|number| (number.get)(world, id)), self.numbers.map(Some));
        assert_eq!(world.is_rigid(id), Some(self.rigid));
        assert_eq!(world.is_rotation_locked(id), Some(self.locked));
        for number in MATERIALS {
            let material = self.materials.get(&number).map_or(Material::new(), |it| it.0);
            assert_eq!(world.material(id, number), Some(material));
        }
    }
}

fn any_number(dice: &mut Dice<'_>) -> f32 {
    dice.length(3.0) * dice.pick(&[1.0, 1.0, 1.0, -1.0])
}

fn any_material(dice: &mut Dice<'_>) -> (Material, bool) {
    let (material, value) = (Material::new(), any_number(dice));
    match dice.below(6) {
        0 => (material.density(value), is_density(value)),
        1 => (material.friction(value), is_size(value)),
        2 => (material.bounciness(value), (0.0..=1.0).contains(&value)),
        3 => (material.surface_speed(value), is_coordinate(value)),
        _ => (material.blocks(dice.bits()), true),
    }
}

impl Run<'_> {
    pub(super) fn edit_settings(&mut self, id: Id) {
        let (dice, item) = (&mut self.dice, self.plain.items.get_mut(&id).unwrap());
        let (mut new, mut fixed) = (item.settings.clone(), item.fixed);
        let before = self.world.checksum();
        let result = attempt(&mut self.world, |world| match dice.below(12) {
            0..6 => {
                new.rigid = !dice.one_in(8);
                fixed &= !new.rigid;
                world.set_rigid(id, new.rigid)
            }
            6 => {
                new.locked = dice.one_in(2);
                world.set_rotation_locked(id, new.locked)
            }
            7 | 8 => {
                let (number, material) = (dice.pick(&MATERIALS), any_material(dice));
                new.materials.insert(number, material);
                world.set_material(id, number, material.0)
            }
            _ => {
                let at = dice.below(NUMBERS.len());
                new.numbers[at] = any_number(dice);
                (NUMBERS[at].set)(world, id, new.numbers[at])
            }
        });
        let _question = Question(new.clone());
        assert_eq!(result.is_ok(), new.are_valid(), "{result:?}");
        if result.is_ok() {
            assert!(new == item.settings || self.world.checksum() != before);
            (item.settings, item.fixed) = (new, fixed);
        }
        item.settings.assert_held_by(&self.world, id);

        if let Some(&stale) = self.plain.removed.first() {
            for Number { default, get, set, .. } in NUMBERS {
                assert!(get(&self.world, stale).is_none());
                assert!(set(&mut self.world, stale, default).is_err());
            }
        }
    }
}
