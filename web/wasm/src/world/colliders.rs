//! Inserting and removing colliders, and getting and setting what each has.

use quadrille::{Collider, Id, Material, Vec2, World};
use wasm_bindgen::prelude::wasm_bindgen;

use super::builders::build;
use super::ids::{self, Layers};
use super::{RawWorld, shapes, tiles};
use crate::wire::{Arguments, Read, Result, Write, serve};

struct PropertyOf<'a>(&'a World, Id, Property);

/// Makes the enum of what a collider has, from a table of how each is got and set.
macro_rules! properties {
    ($($name:ident: $get:expr $(, $set:expr)?;)*) => {
        #[wasm_bindgen]
        #[derive(Clone, Copy)]
        pub enum Property {
            $($name),*
        }

        impl Write for PropertyOf<'_> {
            fn write(&self, out: &mut Vec<f64>) {
                match self.2 {
                    $(Property::$name => getter($get)(self.0, self.1).write(out)),*
                }
            }
        }

        fn set(world: &mut World, property: Property, it: &mut Arguments<'_>) -> Result<()> {
            match property {
                $($(Property::$name => Ok(setter($set)(world, it.get(), it.get())?),)?)*
                _ => unreachable!("a property with no setter"),
            }
        }
    };
}

// These two give the closures in the table their types.
fn getter<T>(get: fn(&World, Id) -> T) -> fn(&World, Id) -> T {
    get
}

type Setter<T> = fn(&mut World, Id, T) -> quadrille::Result<()>;

fn setter<T>(set: Setter<T>) -> Setter<T> {
    set
}

properties! {
    Position: World::position, |world, id, to: Vec2| world.set_position(id, to);
    Angle: World::rotation, World::set_rotation;
    Tag: World::tag, World::set_tag;
    Layers: |world, id| world.layers(id).map(Layers), |world, id, Layers(to)| world.set_layers(id, to);
    Mask: |world, id| world.mask(id).map(Layers), |world, id, Layers(to)| world.set_mask(id, to);
    Fixed: World::is_fixed, World::set_fixed;
    Sensor: World::is_sensor, World::set_sensor;
    Enabled: World::is_enabled, World::set_enabled;
    OneWay: World::one_way, World::set_one_way;
    Velocity: World::velocity, |world, id, to: Vec2| world.set_velocity(id, to);
    Mass: World::mass, World::set_mass;
    Bounciness: World::bounciness, World::set_bounciness;
    Rigid: World::is_rigid, World::set_rigid;
    Density: World::density, World::set_density;
    Friction: World::friction, World::set_friction;
    AngularVelocity: World::angular_velocity, World::set_angular_velocity;
    LinearDamping: World::linear_damping, World::set_linear_damping;
    AngularDamping: World::angular_damping, World::set_angular_damping;
    GravityScale: World::gravity_scale, World::set_gravity_scale;
    RotationLocked: World::is_rotation_locked, World::set_rotation_locked;
    SurfaceSpeed: World::surface_speed, World::set_surface_speed;
    Shape: |world, id| world.shape(id).cloned();
    Aabb: World::aabb;
    Asleep: World::is_asleep;
    CenterOfMass: World::center_of_mass;
    Inertia: World::inertia;
}

impl Read for Material {
    fn read(it: &mut Arguments<'_>) -> Self {
        let material = Self::new();
        build!(material from it:
            Self::friction,
            Self::bounciness,
            Self::density,
            Self::surface_speed,
            |material, Layers(layers)| material.blocks(layers),
        );
        material
    }
}

fn read_collider(it: &mut Arguments<'_>) -> Result<Collider> {
    let collider = if it.get() {
        Collider::tiles(tiles::read_grid(it)?)
    } else {
        Collider::new(shapes::read(it)?)
    };
    build!(collider from it:
        |collider, position: Vec2| collider.at(position),
        Collider::rotated,
        |collider, Layers(layers)| collider.layers(layers),
        |collider, Layers(mask)| collider.mask(mask),
        Collider::tag,
        |collider, ()| collider.fixed(),
        |collider, ()| collider.sensor(),
        |collider, ()| collider.disabled(),
        |collider, facing: Vec2| collider.one_way(facing),
        |collider, ()| collider.rigid(),
        |collider, ()| collider.rotation_locked(),
        |collider, velocity: Vec2| collider.velocity(velocity),
        Collider::angular_velocity,
        Collider::mass,
        Collider::density,
        Collider::friction,
        Collider::bounciness,
        Collider::linear_damping,
        Collider::angular_damping,
        Collider::gravity_scale,
        Collider::surface_speed,
    );
    Ok((0..it.get::<usize>()).fold(collider, |collider, _| collider.material(it.get(), it.get())))
}

impl RawWorld {
    /// Reads a point, which by default is a body's centre of mass.
    fn point_on(&self, id: Id, it: &mut Arguments<'_>) -> Result<Vec2> {
        let point = it.get::<Option<Vec2>>().or_else(|| self.world.center_of_mass(id));
        Self::found(id, point.or_else(|| self.world.position(id)))
    }

    fn each<T>(&self, it: &mut Arguments<'_>, get: fn(&World, Id) -> Option<T>) -> Result<Vec<T>> {
        it.get::<Vec<Id>>().into_iter().map(|id| Self::found(id, get(&self.world, id))).collect()
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn insert(&mut self) -> i32 {
        serve(|it| {
            let id = self.world.insert(read_collider(it)?)?;
            ids::check(id.to_bits()).inspect_err(|_| drop(self.world.remove(id)))?;
            Ok(id)
        })
    }

    pub fn remove(&mut self) -> i32 {
        serve(|it| Ok(self.world.remove(it.get()).is_some()))
    }

    pub fn contains(&self) -> i32 {
        serve(|it| Ok(self.world.contains(it.get())))
    }

    pub fn get(&self, property: Property) -> i32 {
        serve(|it| {
            let id = it.get();
            Self::found(
                id,
                self.world.contains(id).then_some(PropertyOf(&self.world, id, property)),
            )
        })
    }

    pub fn set(&mut self, property: Property) -> i32 {
        serve(|it| set(&mut self.world, property, it))
    }

    pub fn set_shape(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_shape(it.get(), shapes::read(it)?)?))
    }

    pub fn set_material(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_material(it.get(), it.get(), it.get())?))
    }

    pub fn set_positions(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_positions(&it.get::<Vec<_>>(), &it.get::<Vec<Vec2>>())?))
    }

    pub fn positions(&self) -> i32 {
        serve(|it| self.each(it, World::position))
    }

    pub fn angles(&self) -> i32 {
        serve(|it| self.each(it, World::rotation))
    }

    pub fn velocities(&self) -> i32 {
        serve(|it| self.each(it, World::velocity))
    }

    pub fn velocity_at(&self) -> i32 {
        serve(|it| {
            let id = it.get();
            Self::found(id, self.world.position(id))?;
            Ok(self.world.velocity_at(id, it.get::<Vec2>()))
        })
    }

    pub fn apply_impulse(&mut self) -> i32 {
        serve(|it| {
            let (id, impulse) = (it.get(), it.get::<Vec2>());
            let point = self.point_on(id, it)?;
            Ok(self.world.apply_impulse(id, impulse, point)?)
        })
    }

    pub fn apply_force(&mut self) -> i32 {
        serve(|it| {
            let (id, force) = (it.get(), it.get::<Vec2>());
            let point = self.point_on(id, it)?;
            Ok(self.world.apply_force(id, force, point)?)
        })
    }

    pub fn apply_angular_impulse(&mut self) -> i32 {
        serve(|it| Ok(self.world.apply_angular_impulse(it.get(), it.get())?))
    }

    pub fn apply_torque(&mut self) -> i32 {
        serve(|it| Ok(self.world.apply_torque(it.get(), it.get())?))
    }
}
