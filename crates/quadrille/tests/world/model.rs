//! Runs random sequences of calls against a world and against a plain list, which answers by
//! testing every shape.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use quadrille::{
    Aabb, Collider, EventKind, Filter, Hit, Id, Method, Pose, Rotation, Shape, ShapeHit, Vec2,
    World,
};

use crate::support::{Shorthand, any_shape, in_square, list};

#[derive(Clone)]
struct Item {
    shape: Shape,
    pose: Pose,
    layers: u64,
    mask: u64,
    tag: u64,
    fixed: bool,
    sensor: bool,
    enabled: bool,
}

impl Item {
    fn meets(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.shape.overlaps(self.pose, &other.shape, other.pose)
    }
}

/// The parts of a [`Filter`].
struct Sieve {
    mask: u64,
    solid: bool,
    excluded: Option<Id>,
    /// Tags that are a multiple of this are left out.
    divisor: u64,
}

struct Run {
    rng: Rng,
    world: World,
    items: BTreeMap<Id, Item>,
    removed: BTreeMap<Id, u64>,
    touching: BTreeSet<(Id, Id)>,
    origin: Vec2,
    side: f32,
    /// How many answers were not empty, to show that the comparison has something to compare.
    found: usize,
}

impl Run {
    fn point(&mut self) -> Vec2 {
        let point = in_square(&mut self.rng, self.side);
        self.origin
            + if self.rng.bool() { point } else { Vec2::new(point.x.round(), point.y.round()) }
    }

    fn pose(&mut self) -> Pose {
        let degrees = [0.0, 0.0, 90.0, 360.0 * self.rng.f32()][self.rng.usize(..4)];
        Pose::new(self.point(), Rotation::degrees(degrees))
    }

    fn bits(&mut self) -> u64 {
        [1, 1, 2, 2, 3, 1 << 63, u64::MAX, u64::MAX, !1, 0, self.rng.u64(..)][self.rng.usize(..11)]
    }

    fn pick(&mut self) -> Option<Id> {
        self.items.keys().nth(self.rng.usize(..self.items.len().max(1))).copied()
    }

    fn insert(&mut self) {
        let item = Item {
            shape: any_shape(&mut self.rng),
            pose: self.pose(),
            layers: self.bits(),
            mask: if self.rng.bool() { u64::MAX } else { self.bits() },
            tag: self.rng.u64(..),
            fixed: self.rng.u8(..4) == 0,
            sensor: self.rng.u8(..6) == 0,
            enabled: self.rng.u8(..10) != 0,
        };
        let mut collider = Collider::new(item.shape.clone()).at(item.pose.position);
        collider =
            collider.rotated(item.pose.rotation).layers(item.layers).mask(item.mask).tag(item.tag);
        collider = if item.fixed { collider.fixed() } else { collider };
        collider = if item.sensor { collider.sensor() } else { collider };
        let id = self.world.add(if item.enabled { collider } else { collider.disabled() });
        assert!(!self.removed.contains_key(&id) && self.items.insert(id, item).is_none());
    }

    fn edit(&mut self) {
        let Some(id) = self.pick() else { return };
        let (pose, bits, flag) = (self.pose(), self.bits(), self.rng.bool());
        let (world, item) = (&mut self.world, self.items.get_mut(&id).unwrap());
        match self.rng.u8(..14) {
            0 => world.set_pose(id, pose).map(|()| item.pose = pose),
            1 => world.set_rotation(id, pose.rotation).map(|()| item.pose.rotation = pose.rotation),
            2 => {
                item.shape = any_shape(&mut self.rng);
                world.set_shape(id, item.shape.clone())
            }
            3 => world.set_layers(id, bits).map(|()| item.layers = bits),
            4 => world.set_mask(id, bits).map(|()| item.mask = bits),
            5 => world.set_fixed(id, flag).map(|()| item.fixed = flag),
            6 => world.set_sensor(id, flag).map(|()| item.sensor = flag),
            7 => world.set_enabled(id, flag).map(|()| item.enabled = flag),
            8..11 => {
                assert_eq!(world.remove(id).unwrap().shape(), Some(&item.shape));
                self.removed.insert(id, self.items.remove(&id).unwrap().tag);
                Ok(())
            }
            _ => world.set_position(id, pose.position).map(|()| item.pose.position = pose.position),
        }
        .unwrap();
    }

    fn move_all(&mut self) {
        for item in self.items.values_mut() {
            item.pose.position += Vec2::new(self.rng.i8(-1..=1).into(), self.rng.i8(-1..=1).into());
        }
        let (ids, positions): (Vec<_>, Vec<_>) =
            self.items.iter().map(|(&id, item)| (id, item.pose.position)).unzip();
        self.world.set_positions(&ids, &positions).unwrap();
    }

    fn plain_pairs(&self, first: u64, second: u64) -> Vec<(Id, Id)> {
        let across = |a: &Item, b: &Item| a.layers & first != 0 && b.layers & second != 0;
        // A margin far wider than any rounding, only to keep the test quick.
        let rough = |item: &Item| item.shape.aabb(item.pose).grown(4.0);
        let enabled = self.items.iter().filter(|(_, item)| item.enabled);
        let items: Vec<_> = enabled.map(|(&id, item)| (id, item, rough(item))).collect();
        let mut pairs = Vec::new();
        for (at, &(id_a, a, near)) in items.iter().enumerate() {
            for &(id_b, b, _) in items[at + 1..].iter().filter(|other| other.2.overlaps(near)) {
                let wanted = a.meets(b) && !(a.fixed && b.fixed) && (across(a, b) || across(b, a));
                pairs.extend((wanted && a.overlaps(b)).then_some((id_a, id_b)));
            }
        }
        pairs
    }

    fn check_pairs(&mut self) {
        let all = (u64::MAX, u64::MAX);
        let (first, second) = if self.rng.bool() { all } else { (self.bits(), self.bits()) };
        let pairs = self.plain_pairs(first, second);
        assert_eq!(list(|out| self.world.pairs_between(first, second, out).unwrap()), pairs);
        assert_eq!(self.world.stats().pairs, pairs.len());
        self.found += pairs.len().min(1);

        let mut expected = Vec::new();
        for (id_a, id_b) in pairs {
            let (a, b) = (&self.items[&id_a], &self.items[&id_b]);
            let found = list(|out| a.shape.contacts(a.pose, &b.shape, b.pose, out));
            let found = found.iter().filter(|_| !a.sensor && !b.sensor);
            expected.extend(found.map(|c| (id_a, id_b, c.normal, c.depth, c.points().to_vec())));
        }
        let contacts = list(|out| self.world.contacts_between(first, second, out).unwrap());
        let found = contacts.iter().map(|c| (c.a, c.b, c.normal, c.depth, c.points().to_vec()));
        assert_eq!(found.collect::<Vec<_>>(), expected);
        if let Some(id) = self.pick().filter(|_| (first, second) == all) {
            let own: Vec<_> = contacts.into_iter().filter(|c| c.a == id || c.b == id).collect();
            assert_eq!(list(|out| self.world.contacts_of(id, out).unwrap()), own);
        }
    }

    fn check_events(&mut self) {
        let now: BTreeSet<_> = self.plain_pairs(u64::MAX, u64::MAX).into_iter().collect();
        let tag = |id| self.items.get(&id).map_or_else(|| self.removed[&id], |item| item.tag);
        let expected = now.symmetric_difference(&self.touching).map(|&(a, b)| {
            let kind = if now.contains(&(a, b)) { EventKind::Began } else { EventKind::Ended };
            (kind, a, b, tag(a), tag(b))
        });
        let events = self.world.new_events();
        let found: Vec<_> = events.iter().map(|e| (e.kind, e.a, e.b, e.tag_a, e.tag_b)).collect();
        assert_eq!(found, expected.collect::<Vec<_>>());
        assert!(self.world.ids().eq(self.items.keys().copied()));
        assert!(self.items.iter().all(|(&id, item)| self.world.pose(id) == Some(item.pose)));
        assert!(self.removed.keys().all(|&id| !self.world.contains(id)));
        self.touching = now;
    }

    fn check_query(&mut self) {
        let sieve = Sieve {
            mask: if self.rng.bool() { u64::MAX } else { self.bits() },
            solid: self.rng.bool(),
            excluded: self.pick().filter(|_| self.rng.bool()),
            divisor: [3, u64::MAX][self.rng.usize(..2)],
        };
        let (at, to, asker) = (self.pose(), self.point(), self.pick());
        let (from, shape, kind) = (at.position, any_shape(&mut self.rng), self.rng.u8(..9));
        let delta = [to - from, Vec2::new(to.x - from.x, 0.0), Vec2::ZERO][self.rng.usize(..5) % 3];
        let reach = [0.0, 2.0, 9.0 * self.rng.f32(), f32::INFINITY][self.rng.usize(..4)];
        let k = [0, 1, 3, 20, usize::MAX][self.rng.usize(..5)];

        let predicate = |_, tag: u64| !tag.is_multiple_of(sieve.divisor);
        let mut filter = if sieve.solid { Filter::SOLID } else { Filter::ALL }.mask(sieve.mask);
        filter = sieve.excluded.map_or(filter, |id| filter.exclude(id));
        let query = self.world.query(filter.predicate(&predicate));
        let seen = || {
            self.items.iter().filter(|&(&id, item)| {
                let hidden = (sieve.solid && item.sensor) || sieve.excluded == Some(id);
                item.enabled && item.layers & sieve.mask != 0 && !hidden && predicate(id, item.tag)
            })
        };
        let ids = |found: Vec<Id>, test: &dyn Fn(Id, &Item) -> bool| {
            let expected = seen().filter(|&(&id, item)| test(id, item)).map(|(&id, _)| id);
            assert_eq!(found, expected.collect::<Vec<_>>());
            found.len()
        };
        let gap = |item: &Item| item.shape.closest_point(item.pose, from).unwrap();
        let hits = |cast: &dyn Fn(Id, &Item) -> Option<ShapeHit>| {
            let mut hits: Vec<_> = seen()
                .filter_map(|(&id, item)| cast(id, item).map(|hit| (id, item.tag, hit)))
                .map(|(id, tag, hit)| {
                    (!hit.started_inside, hit.fraction, id, tag, hit.point, hit.normal)
                })
                .collect();
            hits.sort_by(|a, b| (a.0, a.1).partial_cmp(&(b.0, b.1)).unwrap());
            hits
        };
        let plain =
            |hit: Hit| (!hit.started_inside, hit.fraction, hit.id, hit.tag, hit.point, hit.normal);
        let same_hits = |first: Option<Hit>, all: Vec<Hit>, expected: Vec<_>| {
            assert_eq!(first.map(plain), expected.first().copied());
            assert_eq!(all.into_iter().map(plain).collect::<Vec<_>>(), expected);
            expected.len()
        };

        let area = Aabb::point(from).union(Aabb::point(from + delta / 4.0));
        let found = match (kind, asker.map(|id| (id, &self.items[&id]))) {
            (0, _) => ids(list(|out| query.at_point(from, out)), &|_, item| {
                item.shape.contains_point(item.pose, from)
            }),
            (1, _) => ids(list(|out| query.in_aabb(area, out)), &|_, item| {
                item.shape.overlaps_aabb(item.pose, area)
            }),
            (2, _) => ids(list(|out| query.within(from, reach, out)), &|_, item| {
                gap(item).distance <= reach
            }),
            (3, _) => ids(list(|out| query.overlapping(&shape, at, out)), &|_, item| {
                shape.overlaps(at, &item.shape, item.pose)
            }),
            (4, _) => {
                let expected = hits(&|_, item| item.shape.cast_ray(item.pose, from, delta));
                assert_eq!(query.cast_ray_any(from, delta), !expected.is_empty());
                same_hits(
                    query.cast_ray(from, delta),
                    list(|out| query.cast_ray_all(from, delta, out)),
                    expected,
                )
            }
            (5, _) => same_hits(
                query.cast_shape(&shape, at, delta),
                list(|out| query.cast_shape_all(&shape, at, delta, out)),
                hits(&|_, item| shape.cast(at, delta, &item.shape, item.pose)),
            ),
            (6, Some((own, me))) => ids(list(|out| query.touching(own, out)), &|id, item| {
                id != own && me.meets(item) && me.overlaps(item)
            }),
            (7, Some((own, me))) => {
                let expected = hits(&|id, item| {
                    (id != own && me.meets(item))
                        .then(|| me.shape.cast(me.pose, delta, &item.shape, item.pose))?
                });
                assert_eq!(query.cast_collider(own, delta).map(plain), expected.first().copied());
                expected.len()
            }
            _ => {
                let all = seen().map(|(&id, item)| (gap(item).distance, id, gap(item).points[0]));
                let mut expected: Vec<_> = all.filter(|found| found.0 <= reach).collect();
                expected.sort_by(|a, b| a.0.total_cmp(&b.0));
                let plain = |found: quadrille::Nearest| (found.distance, found.id, found.point);
                assert_eq!(query.nearest(from, reach).map(plain), expected.first().copied());
                assert_eq!(
                    query.trace_nearest(from, reach, &mut Vec::new()),
                    query.nearest(from, reach)
                );
                expected.truncate(k);
                let found = list(|out| query.k_nearest(from, k, reach, out));
                assert_eq!(found.into_iter().map(plain).collect::<Vec<_>>(), expected);
                expected.len()
            }
        };
        self.found += found.min(1);
    }
}

fn run(seed: u64, count: usize, side: f32, origin: Vec2, steps: usize) {
    println!("seed {seed}");
    let mut run = Run {
        rng: Rng::with_seed(seed),
        world: World::new(),
        items: BTreeMap::new(),
        removed: BTreeMap::new(),
        touching: BTreeSet::new(),
        origin,
        side,
        found: 0,
    };
    let mut snapshot = World::new();
    (0..count).for_each(|_| run.insert());
    for _ in 0..steps {
        match run.rng.u8(..100) {
            0..10 => run.insert(),
            10..50 => run.edit(),
            50..52 => run.move_all(),
            52..55 => run.world.set_method(Method::ALL[run.rng.usize(..Method::ALL.len())]),
            55 => run.world.prepare(),
            56 => {
                // Going on with a copy shows that it holds everything.
                snapshot.clone_from(&run.world);
                std::mem::swap(&mut snapshot, &mut run.world);
            }
            57..60 => run.check_pairs(),
            60..62 => run.check_events(),
            _ => run.check_query(),
        }
    }
    assert!(run.found > steps / 20, "only {} answers had anything in them", run.found);
}

#[test]
fn a_small_world_agrees_with_a_plain_list() {
    (0..30).for_each(|seed| run(seed, seed as usize + 5, 12.0, Vec2::splat(-6.0), 1000));
}

#[test]
fn a_dense_world_agrees_with_a_plain_list() {
    (30..33).for_each(|seed| run(seed, 600, 40.0, Vec2::ZERO, 700));
}

#[test]
fn a_wide_world_agrees_with_a_plain_list() {
    (40..43).for_each(|seed| run(seed, 800, 200.0, Vec2::splat(-100.0), 1000));
}

#[test]
fn a_world_far_from_the_origin_agrees_with_a_plain_list() {
    (50..60).for_each(|seed| run(seed, 100, 40.0, Vec2::new(3e4, -4e6), 1000));
}
