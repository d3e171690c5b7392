//! Circles, boxes, capsules and hexagons that all move and turn, and then every contact.

use std::cell::RefCell;
use std::collections::HashMap;

use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::{self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use quadrille::{Collider, Pose, Rotation, Shape, World};
use quadrille_bench::{Entry, Options, Outcome, Scene, fail, race, uniform};

use crate::twin;

/// The libraries round differently, so this share of the contacts may be found by only one.
const DISAGREEMENT: f64 = 1e-3;

#[derive(Clone)]
struct Turning {
    scene: Scene,
    shapes: Vec<Shape>,
    poses: Vec<Pose>,
    spins: Vec<Rotation>,
    frame: usize,
}

impl Turning {
    fn new(count: usize, seed: u64) -> Self {
        let (scene, rng) =
            (Scene::new("uniform", count, seed), &mut fastrand::Rng::with_seed(!seed));
        let mut shape = || {
            let size = uniform(rng, 1.6, 2.4);
            let corner = |at: u8| Rotation::degrees(60.0 * f32::from(at)).apply([size, 0.0]);
            match rng.u8(..4) {
                0 => Shape::circle(size),
                1 => Shape::rect(2.0 * size, 1.5 * size),
                2 => Shape::capsule([-0.6 * size, 0.0], [0.6 * size, 0.0], 0.6 * size),
                _ => Shape::polygon((0..6).map(corner)),
            }
        };
        let shapes = (0..count).map(|_| shape().unwrap()).collect();
        let mut turn = |most: f32| Rotation::degrees(uniform(rng, -most, most));
        let poses = scene.centres.iter().map(|&centre| Pose::new(centre, turn(180.0))).collect();
        Self { scene, shapes, poses, spins: (0..count).map(|_| turn(5.0)).collect(), frame: 0 }
    }

    fn step(&mut self) {
        self.scene.step();
        self.frame += 1;
        for ((pose, &centre), &spin) in
            self.poses.iter_mut().zip(&self.scene.centres).zip(&self.spins)
        {
            *pose = Pose::new(centre, spin * pose.rotation);
        }
    }
}

/// How many contacts were first found in each frame.
#[derive(Default)]
struct Counts(RefCell<HashMap<usize, usize>>);

impl Counts {
    fn check(&self, frame: usize, count: usize) {
        let first = *self.0.borrow_mut().entry(frame).or_insert(count);
        if first.abs_diff(count) as f64 > DISAGREEMENT * first as f64 + 1.0 {
            fail(format!("on frame {frame}, one found {first} contacts and another {count}"));
        }
    }
}

pub fn run(options: &Options) -> Outcome {
    let (scene, counts) = (Turning::new(options.count(90_000), options.seed), &Counts::default());
    let peers = [false, true].map(|by_manifolds| parry(scene.clone(), counts, by_manifolds));
    race(options, [ours(scene, counts)].into_iter().chain(peers).collect())
}

fn ours(mut scene: Turning, counts: &Counts) -> Entry<'_> {
    let (mut world, mut contacts) = (World::new(), Vec::new());
    let insert = |(shape, pose): (&Shape, &Pose)| {
        world.insert(Collider::new(shape.clone()).at(pose.position)).unwrap()
    };
    let ids: Vec<_> = scene.shapes.iter().zip(&scene.poses).map(insert).collect();
    Entry::ours("ours", move |lap| {
        scene.step();
        lap.time_build(|| {
            ids.iter().zip(&scene.poses).for_each(|(&id, &pose)| world.set_pose(id, pose).unwrap());
        });
        lap.time(|| world.contacts(&mut contacts).unwrap());
        counts.check(scene.frame, contacts.len());
    })
}

/// parry has two ways to a contact, and either may be the faster.
fn parry(mut scene: Turning, counts: &Counts, by_manifolds: bool) -> Entry<'_> {
    let shapes: Vec<_> = scene.shapes.iter().map(twin::shape).collect();
    let mut poses: Vec<_> = scene.poses.iter().copied().map(twin::pose).collect();
    let boxes = shapes.iter().zip(&poses).map(|(shape, pose)| shape.compute_aabb(pose));
    let mut tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
    let (mut workspace, mut contacts) = (BvhWorkspace::default(), Vec::new());
    let mut manifolds = Vec::<ContactManifold<(), ()>>::new();
    Entry::peer("parry", move |lap| {
        scene.step();
        poses.iter_mut().zip(&scene.poses).for_each(|(pose, &ours)| *pose = twin::pose(ours));
        lap.time_build(|| {
            for ((item, shape), pose) in (0..).zip(&shapes).zip(&poses) {
                tree.insert_or_update_partially(shape.compute_aabb(pose), item, 0.0);
            }
            tree.optimize_incremental(&mut workspace);
            tree.refit(&mut workspace);
        });
        contacts.clear();
        let mut test = |a: u32, b: u32| {
            let [(first, at), (second, other_at)] =
                [a, b].map(|item| (&*shapes[item as usize], &poses[item as usize]));
            let found = if by_manifolds {
                manifolds.clear();
                let (relative, out) = (at.inv_mul(other_at), &mut manifolds);
                let _ = DefaultQueryDispatcher
                    .contact_manifolds(&relative, first, second, 0.0, out, &mut None);
                manifolds.first().and_then(|it| {
                    let deepest = it.find_deepest_contact()?;
                    Some((at.rotation * it.local_n1, deepest.dist, at * deepest.local_p1))
                })
            } else {
                let contact = query::contact(at, first, other_at, second, 0.0).unwrap();
                contact.map(|it| (it.normal1, it.dist, it.point1))
            };
            contacts.extend(found.filter(|it| it.1 <= 0.0).map(|found| (a, b, found)));
        };
        lap.time(|| tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut test));
        counts.check(scene.frame, contacts.len());
    })
}
