//! Movers among rigid bodies: riding, weighing, pushing and being pushed.

use quadrille::{
    Bullet, Collider, Filter, Id, Joint, Moved, Mover, Pose, Tile, TileGrid, Vec2, World,
};

use crate::stage::{assert_close, assert_near, ball, capsule, rect};

pub const TICK: f32 = 1.0 / 60.0;

/// Gravity of 10, and a floor whose top is at y = 0.
pub fn yard() -> World {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0]).unwrap();
    world.insert(Collider::rect(400.0, 2.0).at([0.0, -1.0]).fixed()).unwrap();
    world
}

pub fn add_crate(world: &mut World, at: [f32; 2], mass: f32) -> Id {
    world.insert(Collider::rect(1.0, 1.0).at(at).rigid().mass(mass)).unwrap()
}

pub fn step(world: &mut World) {
    world.step(TICK, &mut Vec::new()).unwrap();
}

struct Hero {
    id: Id,
    mover: Mover,
    rise: f32,
}

impl Hero {
    fn new(world: &mut World, collider: Collider, mass: f32) -> Self {
        Self {
            id: world.insert(collider).unwrap(),
            mover: Mover::new(Vec2::Y).mass(mass),
            rise: 0.0,
        }
    }

    fn upright(world: &mut World, [x, feet]: [f32; 2], mass: f32) -> Self {
        Self::new(world, Collider::rect(0.8, 1.8).at([x, feet + 0.9]), mass)
    }

    /// Steps the world, and then runs and falls.
    fn tick(&mut self, world: &mut World, run: f32) -> Moved {
        step(world);
        let delta = Vec2::new(run, self.rise - 10.0 * TICK) * TICK;
        let moved = world.move_by(self.id, delta, &self.mover, &mut Vec::new()).unwrap();
        self.rise = moved.deflected.y / TICK;
        moved
    }
}

#[test]
fn crates_that_are_forced_into_a_wall_rest_without_trembling() {
    for mass in [1.0, 5.0, 80.0, 1000.0] {
        for (figure, half) in
            [(rect(0.8, 1.8), 0.9), (rect(1.0, 1.0), 0.5), (capsule(), 0.9), (ball(0.5), 0.5)]
        {
            let mut world = yard();
            world.insert(Collider::rect(2.0, 9.0).at([6.0, 4.5]).fixed()).unwrap();
            let crates = [0.0, 1.0].map(|x| add_crate(&mut world, [x, 0.5], 1.0));
            let mut hero =
                Hero::new(&mut world, Collider::new(figure.clone()).at([-2.0, half]), mass);
            (0..200).for_each(|_| assert!(!hero.tick(&mut world, 4.0).squeezed));
            for _ in 0..600 {
                let before = crates.map(|id| world.position(id).unwrap());
                assert!(hero.tick(&mut world, 4.0).grounded);
                for ((id, was), x) in crates.into_iter().zip(before).zip([3.5, 4.5]) {
                    let at = world.position(id).unwrap();
                    assert!(
                        (at - Vec2::new(x, 0.5)).length() < 0.02 && (at - was).length() < 2e-4,
                        "{mass} {figure:?} {was:?} {at:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_mover_pushes_only_with_a_mass_and_only_what_it_has_the_strength_for() {
    for (own, other, least, most) in
        [(f32::INFINITY, 1.0, 0.0, 0.001), (1.0, 100.0, 0.0, 0.001), (70.0, 10.0, 6.0, 8.0)]
    {
        let mut world = yard();
        let load = add_crate(&mut world, [0.0, 0.5], other);
        let mut hero = Hero::upright(&mut world, [-1.0, 0.0], own);
        (0..120).for_each(|_| _ = hero.tick(&mut world, 4.0));
        let gone = world.position(load).unwrap().x.abs();
        assert!((least..=most).contains(&gone), "{own} moved {other} by {gone}");
    }
}

#[test]
fn a_seesaw_tips_to_the_greater_moment_and_back_when_the_mover_goes() {
    for (mass, tips) in [(f32::INFINITY, false), (8.0, false), (12.0, true), (70.0, true)] {
        let mut world = yard();
        let plank = world.insert(Collider::rect(8.0, 0.2).at([0.0, 0.6]).rigid()).unwrap();
        world.insert_joint(Joint::hinge(plank, None, [0.0, 0.6])).unwrap();
        add_crate(&mut world, [-3.0, 1.2], 10.0);
        let mut hero = Hero::upright(&mut world, [3.4, 0.7], mass);
        (0..600).for_each(|_| assert!(!hero.tick(&mut world, 0.0).squeezed));
        let tilt = |world: &World| world.rotation(plank).unwrap().sin();
        assert_close(tilt(&world), if tips { -0.125 } else { 0.125 }, 0.01);
        assert_eq!(world.is_asleep(plank), Some(true), "{mass}");
        world.remove(hero.id);
        (0..200).for_each(|_| step(&mut world));
        assert_close(tilt(&world), 0.125, 0.01);
    }
}

#[test]
fn a_light_body_rests_on_a_mover_and_a_heavy_one_squeezes_or_pushes_it() {
    for (own, other, is_heavy) in
        [(f32::INFINITY, 500.0, false), (70.0, 10.0, false), (1.0, 100.0, true)]
    {
        let mut world = yard();
        let load = add_crate(&mut world, [0.0, 3.0], other);
        let mut hero = Hero::upright(&mut world, [0.0, 0.0], own);
        let squeezes = (0..90).filter(|_| hero.tick(&mut world, 0.0).squeezed).count();
        assert_eq!(squeezes > 0, is_heavy);
        if !is_heavy {
            assert_near(world.position(load).unwrap(), [0.0, 2.3], 0.03);
            (0..30).for_each(|_| _ = hero.tick(&mut world, 4.0));
            assert_near(world.position(hero.id).unwrap(), [2.0, 0.9], 0.01);
        }

        let mut world = yard();
        let sledge = Collider::rect(2.0, 2.0).at([-3.0, 1.0]).rigid().mass(other).friction(0.0);
        world.insert(sledge.velocity([4.0, 0.0])).unwrap();
        let mut hero = Hero::upright(&mut world, [0.0, 0.0], own);
        (0..60).for_each(|_| assert!(!hero.tick(&mut world, 0.0).squeezed));
        assert_near(
            world.position(hero.id).unwrap(),
            [if is_heavy { 2.4 } else { 0.0 }, 0.9],
            0.02,
        );
    }
}

#[test]
fn a_crate_is_pushed_on_a_lift_as_it_is_on_the_ground() {
    let pushed = |velocity: [f32; 2]| {
        let mut world = yard();
        let lift = Collider::rect(40.0, 1.0).at([0.0, 19.5]).mass(f32::INFINITY);
        let lift = world.insert(lift.velocity(velocity)).unwrap();
        let cargo = add_crate(&mut world, [1.0, 20.5], 30.0);
        world.set_velocity(cargo, velocity).unwrap();
        let mut hero = Hero::upright(&mut world, [0.0, 20.0], 70.0);
        world.move_by(hero.id, [0.0; 2], &hero.mover, &mut Vec::new()).unwrap();
        for _ in 0..240 {
            hero.tick(&mut world, 2.0);
            assert_close(world.rotation(cargo).unwrap().sin(), 0.0, 0.02);
        }
        world.position(cargo).unwrap() - world.position(lift).unwrap()
    };
    let still = pushed([0.0; 2]);
    assert!(still.x > 6.0, "{still:?}");
    for velocity in [[-3.0, 3.0], [-3.0, -3.0], [3.0, 0.0]] {
        assert_near(pushed(velocity), still.to_array(), 0.05);
    }
}

#[test]
fn a_stack_sleeps_under_a_flat_foot() {
    for mass in [10.0, 30.0] {
        let mut world = yard();
        let crates = [0.5, 1.5, 2.5].map(|y| add_crate(&mut world, [0.0, y], mass));
        let mut hero = Hero::upright(&mut world, [0.2, 3.0], 70.0);
        (0..300).for_each(|_| _ = hero.tick(&mut world, 0.0));
        assert_eq!(world.is_asleep(crates[2]), Some(true), "{mass}");
        assert_near(world.position(hero.id).unwrap(), [0.2, 3.9], 0.03);
    }
}

#[test]
fn a_rope_bridge_comes_to_rest_under_a_mover() {
    for figure in [rect(0.8, 1.8), capsule()] {
        for x in [0.0, 0.2, 0.5, 3.0] {
            let (mut world, mut last) = (yard(), None);
            for left in (-6..6).map(|it| it as f32) {
                let plank = Collider::rect(1.0, 0.25).at([left + 0.5, 5.0]).rigid().mass(8.0);
                let plank = world.insert(plank.linear_damping(1.0)).unwrap();
                world.insert_joint(Joint::hinge(last, plank, [left, 5.0])).unwrap();
                last = Some(plank);
            }
            world.insert_joint(Joint::hinge(last, None, [6.0, 5.0])).unwrap();
            let mut hero = Hero::new(&mut world, Collider::new(figure.clone()).at([x, 6.1]), 70.0);
            (0..600).for_each(|_| _ = hero.tick(&mut world, 0.0));
            let rest = world.position(hero.id).unwrap();
            for _ in 0..60 {
                let moved = hero.tick(&mut world, 0.0);
                let is_still = (moved.position - rest).length() < 0.003;
                assert!(moved.grounded && is_still, "{figure:?} {x} {rest:?} {moved:?}");
            }
        }
    }
}

#[test]
fn a_mover_has_no_room_to_stand_up_into_a_rigid_body() {
    for mass in [f32::INFINITY, 70.0] {
        // One lies across two posts, and the other on the mover's head.
        for has_posts in [true, false] {
            let mut world = yard();
            for x in [-1.5, 1.5].into_iter().filter(|_| has_posts) {
                world.insert(Collider::rect(0.5, 1.2).at([x, 0.6]).fixed()).unwrap();
            }
            let beam = Collider::rect(4.0, 1.0).at([0.0, 1.7]).rigid();
            let beam = world.insert(beam).unwrap();
            let mut hero = Hero::new(&mut world, Collider::rect(0.8, 1.0).at([0.0, 0.5]), mass);
            (0..60).for_each(|_| _ = hero.tick(&mut world, 0.0));
            assert!(!world.change_shape(hero.id, rect(0.8, 1.8), &hero.mover).unwrap());
            assert!(world.has_room(hero.id, &rect(0.8, 0.5), &hero.mover).unwrap());
            world.remove(beam);
            assert!(world.change_shape(hero.id, rect(0.8, 1.8), &hero.mover).unwrap());
        }
    }
}

#[test]
fn a_mover_can_stand_up_beside_a_crate_that_leans_on_it_and_lie_down_by_giving_way() {
    let mut world = yard();
    let mut hero = Hero::new(&mut world, Collider::rect(0.8, 1.0).at([0.0, 0.5]), 70.0);
    hero.tick(&mut world, 0.0);
    let cargo = add_crate(&mut world, [0.89, 0.5], 30.0);
    assert!(world.change_shape(hero.id, rect(0.8, 1.8), &hero.mover).unwrap());
    assert_near(world.position(hero.id).unwrap(), [0.0, 0.9], 1e-5);

    world.set_position(cargo, [1.0, 0.5]).unwrap();
    assert!(world.change_shape(hero.id, rect(1.8, 0.8), &hero.mover).unwrap());
    assert_near(world.position(hero.id).unwrap(), [-0.4, 0.4], 1e-5);
}

/// A hull 12 wide with a wall at each end, whose deck is 1 above its origin.
fn ship(at: [f32; 2]) -> Collider {
    let mut grid = TileGrid::new([1.0; 2]).unwrap();
    grid.fill_rect([-6, 0], [12, 4], Tile::SOLID).unwrap();
    grid.fill_rect([-5, 1], [10, 3], Tile::EMPTY).unwrap();
    Collider::tiles(grid).at(at).rigid()
}

#[test]
fn a_crew_that_runs_and_jumps_never_holds_back_or_shakes_its_ship() {
    for (mass, gravity) in [(f32::INFINITY, 0.0), (70.0, 0.0), (f32::INFINITY, -1.0)] {
        let mut empty = World::new();
        empty.set_gravity([0.0, gravity]).unwrap();
        let id = empty.insert(ship([0.0; 2]).angular_velocity(0.01)).unwrap();
        let mut world = empty.clone();
        let mut hero = Hero::upright(&mut world, [0.0, 1.0], mass);
        world.move_by(hero.id, [0.0; 2], &hero.mover, &mut Vec::new()).unwrap();
        for tick in 0..600 {
            for world in [&mut world, &mut empty] {
                let center = world.center_of_mass(id).unwrap();
                world.apply_force(id, [5.0, -gravity * 18.0], center).unwrap();
            }
            step(&mut empty);
            if hero.tick(&mut world, if tick % 300 < 150 { 4.0 } else { -4.0 }).grounded
                && tick % 70 == 0
            {
                hero.rise = 3.0;
            }
            assert_eq!(world.pose(id), empty.pose(id));
        }
        let place = world.pose(id).unwrap().to_local(world.position(hero.id).unwrap());
        assert!(place.x.abs() < 5.0 && place.y > 1.0, "{place:?}");
    }
}

#[test]
fn a_character_keeps_its_place_for_ten_thousand_ticks_on_a_ship_that_flies_turns_and_lands() {
    for (figure, half) in [(rect(0.8, 1.8), 0.9), (capsule(), 0.9)] {
        for (mass, turns) in [(f32::INFINITY, false), (1.0, false), (1.0, true)] {
            let mut world = yard();
            let id = world.insert(ship([0.0; 2])).unwrap();
            let mut hero =
                Hero::new(&mut world, Collider::new(figure.clone()).at([2.0, 1.0 + half]), mass);
            hero.mover = hero.mover.turn_with_ground(turns);
            let mut highest = 0.0_f32;
            for tick in 0..10_000 {
                // An autopilot takes it up, about and down, and then leaves it to drop and lie still.
                if tick % 2000 < 1600 {
                    let phase = (tick % 2000) as f32 / 1600.0 * std::f32::consts::PI;
                    let goal = Vec2::new(30.0 * (2.0 * phase).sin(), 1.5 + 20.0 * phase.sin());
                    let (center, pose) =
                        (world.center_of_mass(id).unwrap(), world.pose(id).unwrap());
                    let pull = (goal - center) * 4.0 - world.velocity(id).unwrap() * 4.0;
                    world
                        .apply_force(id, (pull + Vec2::Y * 10.0) * world.mass(id).unwrap(), center)
                        .unwrap();
                    let lean = 0.4 * (7.0 * phase).sin() * phase.sin() - pose.rotation.sin();
                    let turn = 9.0 * lean - 6.0 * world.angular_velocity(id).unwrap();
                    world.apply_torque(id, turn * world.inertia(id).unwrap()).unwrap();
                }
                let moved = hero.tick(&mut world, 0.0);
                assert!(
                    moved.ground.is_some_and(|it| it.id == id) && !moved.squeezed,
                    "{tick} {moved:?}"
                );
                highest = highest.max(moved.position.y);
            }
            let pose: Pose = world.pose(id).unwrap();
            assert!(highest > 15.0 && pose.position.y.abs() < 0.02);
            assert_near(pose.to_local(world.position(hero.id).unwrap()), [2.0, 1.0 + half], 0.02);
        }
    }
}

#[test]
fn cargo_is_not_held_back_by_the_crew_beside_it() {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0]).unwrap();
    let id = world.insert(ship([0.0; 2]).mass(f32::INFINITY).velocity([20.0, 0.0])).unwrap();
    let cargo = Collider::rect(1.0, 1.0).at([-0.9, 1.5]).rigid().velocity([20.0, 0.0]);
    let cargo = world.insert(cargo).unwrap();
    let mut hero = Hero::upright(&mut world, [0.0, 1.0], f32::INFINITY);
    world.move_by(hero.id, [0.0; 2], &hero.mover, &mut Vec::new()).unwrap();
    (0..120).for_each(|_| _ = hero.tick(&mut world, 0.0));
    let place = |it: Id| world.position(it).unwrap() - world.position(id).unwrap();
    assert_near(place(cargo), [-0.9, 1.5], 0.02);
    assert_near(place(hero.id), [0.0, 1.9], 0.02);
}

#[test]
fn bullets_push_the_bodies_that_they_hit_and_nothing_else() {
    let (mut world, mut hits) = (yard(), Vec::new());
    let target = add_crate(&mut world, [5.0, 5.0], 2.0);
    let bullets = [Bullet::point([0.0, 5.25], [9.0, 0.0]), Bullet::point([0.0, 1.0], [0.0, -9.0])];
    world.shoot(Filter::SOLID, &bullets, 4.0, &mut hits).unwrap();
    assert_eq!((hits.len(), world.velocity(target)), (2, Some(Vec2::new(2.0, 0.0))));
    assert_close(world.angular_velocity(target).unwrap(), -3.0, 1e-5);
    assert_eq!(world.mass(hits[1].1.id), Some(f32::INFINITY));
    assert!(world.shoot(Filter::SOLID, &bullets, f32::NAN, &mut hits).is_err());
    assert!(
        world.move_by(target, [0.0; 2], &Mover::top_down().mass(0.0), &mut Vec::new()).is_err()
    );
}
