//! One-way surfaces.

use quadrille::{Collider, Shape, Side, Tile};

use crate::stage::{Stage, in_any_unit, near};

/// Each has its top at y = 0.
fn ledges(s: &Stage) -> [Collider; 3] {
    let line = Shape::segment([-20.0, 0.0], [20.0, 0.0]).unwrap();
    [
        s.grid(1.0, [40, 1], |_| Tile::one_way(Side::MaxY)).at(s.v(-20.0, -1.0)),
        s.rect([40.0, 0.2], 0.0, -0.1).one_way([0.0, 1.0]),
        s.shaped(line, 0.0, 0.0).one_way([0.0, 1.0]),
    ]
}

fn on_each_ledge(test: impl Fn(&mut Stage, Collider)) {
    in_any_unit(|empty| {
        for (number, ledge) in ledges(empty).into_iter().enumerate() {
            println!("ledge {number}");
            test(&mut empty.clone(), ledge);
        }
    });
}

#[test]
fn a_body_rises_through_a_ledge_and_lands_on_it() {
    on_each_ledge(|s, ledge| {
        s.add(|_| ledge.fixed());
        let bodies =
            [s.a_crate(-3.0, -2.0), s.disc(0.5, 0.0, -2.0), s.slab(0.5, [2, 2], 3.0, -2.5)];
        let ids = bodies.map(|body| s.add(|s| body.rigid().velocity(s.v(0.0, 9.0))));
        s.run(48);
        ids.into_iter().for_each(|id| near(s.speed(id).y, 1.0, 0.01));
        s.run(120);
        ids.into_iter().for_each(|id| near(s.center(id).y, 0.5, 0.01));
    });
}

#[test]
fn a_body_that_gets_only_part_way_through_falls_back() {
    on_each_ledge(|s, ledge| {
        s.add(|_| ledge.fixed());
        let bodies = [
            (s.a_crate(0.0, -2.0), 6.8),
            (s.rect([0.1, 6.0], 3.0, -4.0), 11.0),
            (s.slab(0.1, [9, 60], 6.0, -7.0), 11.0),
        ];
        let ids =
            bodies.map(|(body, speed)| (s.add(|s| body.rigid().velocity(s.v(0.0, speed))), speed));
        s.run(120);
        ids.into_iter().for_each(|(id, speed)| near(s.speed(id).y, speed - 20.0, 0.01));
    });
}

#[test]
fn nothing_is_pressed_through_a_ledge() {
    for (mass, radius, x) in [(20.0, 0.5, 0.0), (20.0, 0.1, 0.0), (2000.0, 0.25, 0.1)] {
        on_each_ledge(|s, ledge| {
            s.add(|_| ledge.fixed());
            let ball = s.add(|s| s.disc(radius, 0.0, radius).rigid().angular_damping(9.0));
            let heavy = s.add(|s| s.a_crate(x, 6.0).mass(mass));
            s.watch(120, |s| {
                for at in [s.at(ball), s.at(heavy)] {
                    assert!(at.y > 0.0 || at.x.abs() > 19.0, "{at:?}");
                }
            });
        });
    }
}

#[test]
fn a_ledge_carries_a_body_up_for_good_and_stops_the_fastest() {
    on_each_ledge(|s, ledge| {
        s.add(|s| ledge.mass(f32::INFINITY).velocity(s.v(0.0, 1.0)));
        let rider = s.add(|s| s.a_crate(0.0, 0.5));
        let shot = s.add(|s| s.disc(0.1, 5.0, 30.0).rigid().velocity(s.v(0.0, -500.0)));
        s.run(900);
        near(s.at(rider).y, 15.5, 0.02);
        near(s.at(shot).y, 15.1, 0.02);
    });
}

#[test]
fn a_body_stays_on_a_ledge_when_either_is_edited() {
    on_each_ledge(|s, ledge| {
        let ledge = s.add(|_| ledge);
        let id = s.add(|s| s.a_crate(0.0, 0.5));
        let rise = s.v(0.0, 0.2);
        s.run(60);
        for _ in 0..5 {
            let up = s.position(ledge).unwrap() + rise;
            s.set_position(ledge, up).unwrap();
            s.run(20);
        }
        s.world.set_shape(id, Shape::circle(0.7 * s.unit).unwrap()).unwrap();
        s.run(60);
        near(s.at(id).y, 1.7, 0.02);
    });
}
