//! Queries in bulk give what single ones do, and those what brute force does.

use fastrand::Rng;
use quadrille::{Bullet, Collider, Error, Filter, Id, Pose, Query, Shape, Vec2, World};

use crate::allocator::{allocations, on_one_thread};
use crate::support::{Shorthand, any_shape, each_method, grid_of, in_square, list};

fn on_threads(threads: usize, work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
}

/// What a call for each point lists.
fn singly<T>(points: &[Vec2], ask: impl Fn(Vec2, &mut Vec<T>)) -> Vec<(usize, T)> {
    let answers = |(at, &point)| list(|out| ask(point, out)).into_iter().map(move |it| (at, it));
    points.iter().enumerate().flat_map(answers).collect()
}

fn within_each(query: &Query<'_>, points: &[Vec2], radius: f32) -> Vec<(usize, Id)> {
    list(|out| query.within_each(points, radius, out).unwrap())
}

/// Every kind of collider, some of them reused slots, in a square of side 200.
fn fill(world: &mut World, rng: &mut Rng) {
    let gone = world.scatter(Collider::circle(1.0), 50, 200.0);
    gone.into_iter().for_each(|id| assert!(world.remove(id).is_some()));
    world.add(Collider::tiles(grid_of((0..150).map(|x| [x, x / 3]))).fixed());
    for tag in 0..2200 {
        let shape = Collider::new(any_shape(rng)).at(in_square(rng, 200.0));
        let collider = shape.layers(1 << rng.u8(..3)).tag(tag);
        world.add(match rng.u8(..8) {
            0 => collider.fixed(),
            1 => collider.sensor(),
            _ => collider,
        });
    }
}

/// Scattered points, a knot, a stack, far ones and bad ones.
fn points(rng: &mut Rng, count: usize) -> Vec<Vec2> {
    let point = |_| match rng.u8(..40) {
        0 => Vec2::new(f32::NAN, 3.0),
        1 => in_square(rng, 2e9),
        2 => Vec2::splat(70.0),
        3..12 => in_square(rng, 6.0) + Vec2::splat(120.0),
        _ => in_square(rng, 200.0),
    };
    (0..count).map(point).collect()
}

#[test]
fn within_each_equals_single_queries_under_every_method_and_filter() {
    each_method(|mut world| {
        let rng = &mut Rng::with_seed(1);
        fill(&mut world, rng);
        let is_odd = |_, tag: u64| tag % 2 == 1;
        let filters = [Filter::ALL, Filter::SOLID.mask(5), Filter::ALL.predicate(&is_odd)];
        let jobs = [
            (0, 1.0),
            (1, 9.0),
            (30, 4.0),
            (400, 0.0),
            (400, 7.0),
            (40, 60.0),
            (5, f32::INFINITY),
            (9, -1.0),
            (9, f32::NAN),
        ];
        for (filter, (count, radius)) in
            filters.into_iter().flat_map(|it| jobs.map(|job| (it, job)))
        {
            let (query, points) = (world.query(filter), points(rng, count));
            let expected = singly(&points, |point, out| query.within(point, radius, out));
            assert!(within_each(&query, &points, radius) == expected, "{count} within {radius}");
        }
    });
}

#[test]
fn what_is_just_in_reach_is_found_at_any_scale_and_place() {
    for (scale, offset) in
        [(1.0, 0.0), (0.1, 0.0), (1e-25, 0.0), (1e6, 0.0), (0.25, 3e6), (0.7, -1e4)]
    {
        let (mut world, rng) = (World::new(), &mut Rng::with_seed(2));
        let mut whole = |most: u8| f32::from(rng.u8(..most)) * scale;
        let mut things = Vec::new();
        for kind in 0..300 {
            let shape = match kind % 4 {
                0 => Shape::rect(2.0 * whole(4) + 2.0 * scale, 2.0 * whole(3) + 2.0 * scale),
                1 => Shape::capsule([0.0, 0.0], [whole(3) + scale, 0.0], scale),
                _ => Shape::circle(whole(3)),
            };
            let (shape, at) = (shape.unwrap(), Vec2::new(whole(60) + offset, whole(60) + offset));
            things.push((world.add(Collider::new(shape.clone()).at(at)), shape, at));
        }
        let (points, radius) = (Vec::from_iter(things.iter().map(|it| it.2)), 5.0 * scale);
        let expected = singly(&points, |point, out| {
            let gap =
                |shape: &Shape, at| shape.closest_point(Pose::at(at), point).unwrap().distance;
            out.extend(things.iter().filter(|it| gap(&it.1, it.2) <= radius).map(|it| it.0));
        });
        let query = world.query(Filter::ALL);
        assert!(
            singly(&points, |point, out| query.within(point, radius, out)) == expected,
            "{scale}"
        );
        assert!(within_each(&query, &points, radius) == expected, "{scale}");
    }
}

#[test]
fn many_queries_of_one_radius_see_every_edit() {
    for (seed, shape) in [
        (1, Shape::circle(0.5)),
        (2, Shape::rect(1.0, 2.0)),
        (3, Shape::capsule([1.0, 0.0], [2.0, 0.0], 0.2)),
    ] {
        let (mut world, rng, shape) = (World::new(), &mut Rng::with_seed(seed), shape.unwrap());
        let mut ids = world.scatter(Collider::new(shape.clone()), 250, 40.0);
        ids.extend(world.scatter(Collider::circle(9.0), 2, 40.0));
        ids.extend(world.scatter(Collider::new(shape.clone()).fixed(), 70, 40.0));
        let mut snapshot = (world.clone(), ids.clone());
        for round in 0..48 {
            let (at, place) = (rng.usize(..ids.len()), in_square(rng, 40.0));
            match round % 8 {
                0 => world.set_position(ids[at], place).unwrap(),
                1 => world.set_sensor(ids[at], true).unwrap(),
                2 => assert!(world.remove(ids.swap_remove(at)).is_some()),
                3 => ids.push(world.add(Collider::new(shape.clone()).at(place))),
                4 => world.set_shape(ids[at], Shape::circle(rng.f32()).unwrap()).unwrap(),
                5 => world.set_layers(ids[at], 2).unwrap(),
                6 => world
                    .set_positions(&ids, &Vec::from_iter(ids.iter().map(|_| in_square(rng, 40.0))))
                    .unwrap(),
                _ => {
                    let now = (world.clone(), ids.clone());
                    world.clone_from(&snapshot.0);
                    ids = std::mem::replace(&mut snapshot, now).1;
                }
            }
            let filters =
                [Filter::ALL, Filter::SOLID, Filter::ALL.mask(1), Filter::ALL.exclude(ids[3])];
            let query = world.query(filters[if round % 8 == 1 { 1 } else { rng.usize(..4) }]);
            let radius = [4.0, 4.0, 5.0, 11.0][round / 12];
            let mut points = Vec::from_iter((0..24).map(|_| in_square(rng, 40.0)));
            points.extend(world.position(ids[at.min(ids.len() - 1)]));
            // The search for the nearest shares no index of centres with these.
            let expected = singly(&points, |point, out| {
                out.extend(
                    list(|near| query.k_nearest(point, usize::MAX, radius, near))
                        .iter()
                        .map(|it| it.id),
                );
                out.sort_unstable();
            });
            assert!(
                singly(&points, |point, out| query.within(point, radius, out)) == expected,
                "{round}"
            );
            assert!(within_each(&query, &points, radius) == expected, "{round}");
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_answers_of_single_queries() {
    let (mut world, rng) = (World::new(), &mut Rng::with_seed(3));
    fill(&mut world, rng);
    let (points, stale) = (points(rng, 3300), world.clone());
    let shoot =
        |&at| Bullet::circle(at, in_square(rng, 8.0), [0.0, 0.0, 0.3, -1.0][rng.usize(..4)]);
    let bullets = Vec::from_iter(points.iter().map(shoot));
    let query = world.query(Filter::SOLID);
    let within = singly(&points, |point, out| query.within(point, 3.0, out));
    let nearest =
        [0, 1, 3].map(|k| (k, singly(&points, |at, out| query.k_nearest(at, k, 4.0, out))));
    let cast = |(at, it): (usize, &Bullet)| match it.radius {
        0.0 => Some((at, query.cast_ray(it.position, it.delta)?)),
        radius => Some((
            at,
            query.cast_shape(&Shape::circle(radius).ok()?, Pose::at(it.position), it.delta)?,
        )),
    };
    let hits = Vec::from_iter(bullets.iter().enumerate().filter_map(cast));
    assert!(hits.len() > 1000 && within.len() > 3000);
    // The clone has yet to pack its index, and three callers share it and its scratch memory.
    let query = stale.query(Filter::SOLID);
    let check = || {
        let mut out = Vec::new();
        for (k, expected) in nearest.iter().rev() {
            query.k_nearest_each(&points, *k, 4.0, &mut out).unwrap();
            assert!(out == *expected);
        }
        assert!(within_each(&query, &points, 3.0) == within);
        assert!(list(|out| query.cast_bullets(&bullets, out)) == hits);
    };
    std::thread::scope(|scope| {
        (1..=3).for_each(|n| drop(scope.spawn(move || on_threads(n, check))))
    });
}

#[test]
fn too_many_results_fail_and_leave_the_list_empty() {
    let mut world = World::new();
    world.scatter(Collider::circle(1.0), 100, 1.0);
    let (points, mut out) = ([[0.0, 0.0]; 3000], Vec::new());
    for (threads, limit) in [(1, 300_000), (1, 299_999), (2, 300_000), (2, 299_999), (2, 10)] {
        world.set_pair_limit(limit);
        on_threads(threads, || {
            match world.query(Filter::ALL).within_each(&points, 5.0, &mut out) {
                Ok(()) => assert_eq!((limit, out.len()), (300_000, 300_000)),
                Err(error) => assert!(
                    matches!(error, Error::TooMany { .. }) && limit < 300_000 && out.is_empty()
                ),
            }
        });
    }
    assert!(
        world.query(Filter::ALL).k_nearest_each(&points[..6], 2, 5.0, &mut Vec::new()).is_err()
    );
}

#[test]
fn warm_calls_in_bulk_allocate_nothing() {
    on_one_thread(|| {
        let (mut world, rng) = (World::new(), &mut Rng::with_seed(4));
        let ids = world.scatter(Collider::circle(0.5), 2100, 200.0);
        let mut places = Vec::from_iter(ids.iter().map(|&id| world.position(id).unwrap()));
        let mut lists = (vec![], vec![], vec![], vec![]);
        let mut frame = |_| {
            let (bullets, within, nearest, hits) = &mut lists;
            places.iter_mut().for_each(|place| *place += in_square(rng, 0.2));
            world.set_positions(&ids, &places).unwrap();
            bullets.clear();
            bullets.extend(places.iter().map(|&place| Bullet::point(place, [3.0, 1.0])));
            let query = world.query(Filter::ALL);
            query.within_each(&places, 6.0, within).unwrap();
            query.k_nearest_each(&places, 2, 1e3, nearest).unwrap();
            query.cast_bullets(bullets, hits);
        };
        (0..2).for_each(&mut frame);
        assert_eq!(allocations(|| (0..6).for_each(frame)), 0);
    });
}

#[test]
fn bullets_among_many_colliders_hit_what_single_casts_do() {
    let (mut world, rng) = (World::new(), &mut Rng::with_seed(9));
    (0..4).for_each(|_| fill(&mut world, rng));
    // So that some paths are clear, and some meet a few boxes and others many.
    for id in Vec::from_iter(world.ids()) {
        let position = world.position(id).unwrap();
        world.set_position(id, position * (1.0 + position.x * 0.02)).unwrap();
    }
    let shoot = |at: Vec2| {
        let (length, radius) =
            ([3.0, 200.0][rng.usize(..2)], [0.0, 0.0, 0.3, -1.0][rng.usize(..4)]);
        Bullet::circle(
            at * (1.0 + at.x * 0.02),
            in_square(rng, length) - Vec2::splat(0.5 * length),
            radius,
        )
    };
    let bullets = Vec::from_iter(points(&mut Rng::with_seed(8), 2500).into_iter().map(shoot));
    let is_rare = |_, tag: u64| tag.is_multiple_of(9);
    for filter in [Filter::ALL, Filter::SOLID.mask(5), Filter::ALL.predicate(&is_rare)] {
        let query = world.query(filter);
        let cast = |it: &Bullet| match it.radius {
            0.0 => query.cast_ray(it.position, it.delta),
            radius => {
                query.cast_shape(&Shape::circle(radius).ok()?, Pose::at(it.position), it.delta)
            }
        };
        let hits = bullets.iter().enumerate().filter_map(|(at, it)| Some((at, cast(it)?)));
        let hits = Vec::from_iter(hits);
        assert!((300..1700).contains(&hits.len()), "{}", hits.len());
        assert!(list(|out| query.cast_bullets(&bullets, out)) == hits);
    }
}
