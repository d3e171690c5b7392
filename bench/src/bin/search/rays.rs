//! The first hits of long rays among boxes, which may all have just moved.

use parry2d::bounding_volume::Aabb as ParryBox;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry2d::query::{Ray, RayCast};
use quadrille::{Aabb, Method, Vec2};
use quadrille_bench::{
    Entry, FirstHit, Lap, Options, Outcome, Rays, Scene, index_with, our_name, race,
};

/// An index that rays are cast into.
trait Target {
    fn update(&mut self, boxes: &[Aabb]);
    fn cast(&self, from: Vec2, delta: Vec2) -> FirstHit;
}

pub fn run(
    options: &Options,
    methods: &[Method],
    scene: &Scene,
    count: usize,
    moving: bool,
) -> Outcome {
    let rays = &Rays::new(scene, count, options.seed + 1);
    let ours =
        |&method| Entry::ours(our_name(method), play(index_with(method), scene, rays, moving));
    let mut entries: Vec<_> = methods.iter().map(ours).collect();
    // With few rays, refitting alone may beat also improving the tree, so both are tried.
    for improves in [false, true] {
        entries.push(Entry::peer("parry", play(Parry::new(scene, improves), scene, rays, moving)));
    }
    race(options, entries)
}

fn play<'a>(
    mut target: impl Target + 'a,
    scene: &Scene,
    rays: &'a Rays,
    moving: bool,
) -> impl FnMut(&mut Lap) + 'a {
    let (mut scene, mut frame) = (scene.clone(), 0);
    let (mut boxes, mut hits) = (Vec::from_iter(scene.boxes()), Vec::new());
    target.update(&boxes);
    move |lap| {
        if moving {
            scene.step();
            frame += 1;
            boxes.clear();
            boxes.extend(scene.boxes());
            lap.time_build(|| target.update(&boxes));
        }
        hits.clear();
        lap.time(|| hits.extend(rays.all.iter().map(|&(from, delta)| target.cast(from, delta))));
        rays.check(frame, &scene, &hits);
    }
}

impl Target for quadrille::BoxIndex {
    fn update(&mut self, boxes: &[Aabb]) {
        self.rebuild(boxes).unwrap();
    }

    fn cast(&self, from: Vec2, delta: Vec2) -> FirstHit {
        self.cast_ray(from, delta).map(|hit| (hit.item, hit.fraction))
    }
}

struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
    boxes: Vec<ParryBox>,
    improves: bool,
}

fn parry_box(Aabb { min, max }: Aabb) -> ParryBox {
    ParryBox::new(min.to_array().into(), max.to_array().into())
}

impl Parry {
    fn new(scene: &Scene, improves: bool) -> Self {
        let boxes: Vec<_> = scene.boxes().map(parry_box).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Self { tree, workspace: BvhWorkspace::default(), boxes, improves }
    }
}

impl Target for Parry {
    fn update(&mut self, boxes: &[Aabb]) {
        for ((item, held), &aabb) in (0..).zip(&mut self.boxes).zip(boxes) {
            *held = parry_box(aabb);
            self.tree.insert_or_update_partially(*held, item, 0.0);
        }
        if self.improves {
            self.tree.optimize_incremental(&mut self.workspace);
        }
        self.tree.refit(&mut self.workspace);
    }

    fn cast(&self, from: Vec2, delta: Vec2) -> FirstHit {
        let ray = Ray::new(from.to_array().into(), delta.to_array().into());
        let hit = |item: u32, limit| self.boxes[item as usize].cast_local_ray(&ray, limit, true);
        self.tree.cast_ray(&ray, 1.0, hit)
    }
}
