//! Queries of a grid agree with a world that has one collider for each cell, and give only the
//! normals that its outlines have.

use quadrille::{Aabb, Collider, Filter, FoundTile, Pose, Shape, Vec2};

use crate::samples::{any_tile, for_seeds, full};
use crate::scene::{CLOSE, Dice, Scene, assert_close, is_close, listed, posed, world_of};

/// Runs a check many times in each of many scenes.
fn for_scenes(check: impl Fn(&mut Scene, &mut Dice)) {
    for_seeds(150, |rng| {
        let mut dice = Dice::new(rng);
        let mut scene = Scene::random(&mut dice);
        (0..60).for_each(|_| check(&mut scene, &mut dice));
    });
}

#[test]
fn overlaps_list_the_same_cells() {
    for_seeds(100, |rng| {
        let mut dice = Dice::new(rng);
        let scene = Scene::new(dice.grid_of(12, any_tile), dice.pose(2.0));
        let [ours, plain] = scene.queries();
        let agree = |found: Vec<FoundTile>, grids: Vec<_>, ids: Vec<_>| {
            assert_eq!(found.iter().map(|it| it.cell).collect::<Vec<_>>(), scene.cells_of(&ids));
            assert!(found.iter().all(|it| it.tile == scene.grid.get(it.cell)));
            assert_eq!(grids.is_empty(), ids.is_empty());
        };
        for _ in 0..40 {
            let (shape, at, radius) = (dice.shape(), dice.pose(7.0), dice.number(0.0, 3.0));
            let (point, area) = (at.position, Aabb::around(at.position, dice.vector(4.0).abs()));
            let [a, b] = [ours, plain].map(|query| listed(|out| query.at_point(point, out)));
            agree(listed(|out| ours.cells_at_point(point, out).unwrap()), a, b);
            let [a, b] = [ours, plain].map(|query| listed(|out| query.in_aabb(area, out)));
            agree(listed(|out| ours.cells_in_aabb(area, out).unwrap()), a, b);
            let [a, b] = [ours, plain].map(|query| listed(|out| query.within(point, radius, out)));
            agree(listed(|out| ours.cells_within(point, radius, out).unwrap()), a, b);
            let [a, b] =
                [ours, plain].map(|query| listed(|out| query.overlapping(&shape, at, out)));
            agree(listed(|out| ours.cells_overlapping(&shape, at, out).unwrap()), a, b);
        }
    });
}

#[test]
fn points_and_shapes_are_as_far_away() {
    for_scenes(|scene, dice| {
        let (shape, at) = (dice.shape(), dice.pose(12.0));
        let reach = if dice.rng.bool() { f32::INFINITY } else { dice.number(0.0, 5.0) };
        let [ours, plain] = scene.queries().map(|query| query.nearest(at.position, reach));
        assert_close(ours.map(|it| it.distance), plain.map(|it| it.distance));
        if let Some(nearest) = ours {
            assert_close(Some((nearest.point - at.position).length()), Some(nearest.distance));
            assert!(scene.distance_to(nearest.cell.unwrap(), nearest.point) < CLOSE);
        }

        let gaps = scene.parts.iter().filter_map(|part| part.1.distance(scene.pose, &shape, at));
        let least = gaps.map(|gap| gap.distance).reduce(f32::min);
        let id = scene.world.insert(posed(Collider::new(shape), at)).unwrap();
        let gap = scene.world.distance(scene.id, id);
        assert_close(gap.map(|gap| gap.distance), least);
        assert_close(gap.map(|gap| (gap.points[0] - gap.points[1]).length()), least);
        scene.world.remove(id);
    });
}

#[test]
fn rays_hit_the_same_place_on_an_exposed_face() {
    for_scenes(|scene, dice| {
        let (from, delta) = (dice.pose(7.0).position, dice.vector(12.0));
        let queries = scene.queries();
        let [ours, plain] = queries.map(|query| query.cast_ray(from, delta));
        let all = listed(|out| queries[0].cast_ray_all(from, delta, out));
        assert_eq!(all.first(), ours.as_ref());
        assert_eq!(queries[0].cast_ray_any(from, delta), ours.is_some());
        for hit in all {
            assert!(scene.distance_to(hit.cell.unwrap(), hit.point) < CLOSE, "{hit:?}");
            assert!(hit.started_inside || scene.has_normal_at(hit.normal, hit.point), "{hit:?}");
        }
        // On a seam, a ray is inside the grid but inside none of its cells.
        if !ours.is_some_and(|hit| hit.started_inside) {
            let [found, expected] = [ours, plain].map(|hit| hit.map(|hit| hit.fraction));
            assert!(is_close(found, expected), "{from:?} by {delta:?}: {ours:?}, {plain:?}");
            assert!(!plain.is_some_and(|hit| hit.started_inside));
        } else {
            assert!(!listed(|out| queries[1].at_point(from, out)).is_empty());
        }
    });
}

#[test]
fn long_rays_agree_across_many_chunks() {
    for_seeds(12, |rng| {
        let mut dice = Dice::new(rng);
        let mut grid = dice.grid(1);
        let reach = [150.0, 30_000.0][dice.rng.usize(..2)];
        let targets: Vec<_> = (0..150).map(|_| dice.pose(reach).position).collect();
        for &target in &targets {
            grid.set(grid.cell_at(target).unwrap(), true.into()).unwrap();
        }
        let scene = Scene::new(grid, Pose::at([0.0, 0.0]));
        for target in targets {
            let from = target + dice.vector(reach);
            let delta = (target + dice.vector(1.0) - from) * 2.0;
            let [ours, plain] = scene.queries().map(|query| query.cast_ray(from, delta));
            assert_close(ours.map(|hit| hit.fraction), plain.map(|hit| hit.fraction));
        }
    });
}

#[test]
fn casts_hit_at_the_same_time_on_an_exposed_face() {
    for_scenes(|scene, dice| {
        let reach = if dice.rng.bool() { 1.0 } else { 12.0 };
        let (shape, mut at, delta) = (dice.shape(), dice.pose(7.0), dice.vector(reach));
        if dice.rng.bool() {
            at.rotation = scene.pose.rotation;
        }
        let [ours, plain] = scene.queries().map(|query| query.cast_shape(&shape, at, delta));
        let case = format_args!("{} by {delta:?}: {ours:?}, {plain:?}", scene.around(&shape, at));
        let outcome = |hit: Option<quadrille::Hit>| hit.map(|hit| hit.started_inside);
        assert_eq!(outcome(ours), outcome(plain), "{case}");
        assert!(is_close(ours.map(|hit| hit.fraction), plain.map(|hit| hit.fraction)), "{case}");
        let Some(hit) = ours else { return };
        assert_close(Some(hit.normal.length()), Some(1.0));
        if !hit.started_inside {
            assert!(hit.normal.dot(delta) < 0.0, "{case}");
            assert!(scene.distance_to(hit.cell.unwrap(), hit.point) < CLOSE, "{case}");
            assert!(scene.has_normal_at(hit.normal, hit.point), "{case}");
        }
    });
}

#[test]
fn an_upright_box_is_cast_like_any_other_polygon_among_one_way_tiles() {
    for_seeds(150, |rng| {
        let mut dice = Dice::new(rng);
        let tile = |rng: &mut _| Some(any_tile(rng)).filter(|t| t.one_way_side().is_some());
        let mut grid = dice.grid_of(12, full);
        for (cell, _) in grid.clone().tiles() {
            let ledge = tile(dice.rng).or(tile(dice.rng));
            grid.set(cell, ledge.unwrap_or(dice.rng.bool().into())).unwrap();
        }
        let (world, _) = world_of(grid);
        for _ in 0..100 {
            let [x, y] = [(); 2].map(|()| dice.number(0.25, 1.0));
            let shapes = [
                Shape::rect(2.0 * x, 2.0 * y),
                Shape::polygon([[-x, -y], [x, -y], [x, y], [-x, y]]),
            ];
            let (at, delta) = (Pose::at(dice.pose(6.0).position), dice.vector(4.0));
            let [quick, general] = shapes.map(|shape| {
                let hit = world.query(Filter::ALL).cast_shape(&shape.unwrap(), at, delta);
                hit.map(|hit| hit.fraction)
            });
            // On the lattice a corner can meet a ledge's corner, and either answer is right.
            let is_tie = dice.on_lattice && delta.x != 0.0 && delta.y != 0.0;
            assert!(is_tie || is_close(quick, general), "{x} {y} {at:?} {delta:?}");
        }
    });
}

#[test]
fn a_shape_that_stops_at_each_hit_and_slides_on_never_ends_up_inside() {
    for_seeds(300, |rng| {
        let mut dice = Dice::new(rng);
        let scene = Scene::new(dice.grid(12), dice.pose(200.0));
        let (shape, mut at) = (dice.shape(), scene.pose * dice.pose(8.0));
        let ([ours, plain], mut delta) = (scene.queries(), Vec2::ZERO);
        if !listed(|out| plain.overlapping(&shape, at, out)).is_empty() {
            return;
        }
        for step in 0..60 {
            if step % 3 == 0 {
                delta = dice.vector(2.0) + (scene.pose.position - at.position) * 0.25;
            }
            let hit = ours.cast_shape(&shape, at, delta);
            let (fraction, normal) =
                hit.map_or((1.0, Vec2::ZERO), |hit| (hit.fraction, hit.normal));
            let is_inside = hit.is_some_and(|hit| hit.started_inside);
            assert!(!is_inside, "step {step}: {}", scene.around(&shape, at));
            at.position += delta * fraction;
            delta = (delta - normal * normal.dot(delta)) * (1.0 - fraction);
        }
    });
}

#[test]
fn a_shape_has_contacts_just_when_it_overlaps() {
    for_scenes(|scene, dice| {
        let (shape, at) = (dice.shape(), dice.pose(7.0));
        let overlapped = listed(|out| scene.queries()[1].overlapping(&shape, at, out));
        let cells = scene.cells_of(&overlapped);
        let id = scene.world.insert(posed(Collider::new(shape), at)).unwrap();
        let contacts = listed(|out| scene.world.contacts(out).unwrap());
        assert_eq!(contacts.is_empty(), cells.is_empty());
        assert!(contacts.is_sorted_by_key(|contact| contact.cell_a));
        for contact in contacts {
            assert!(cells.contains(&contact.cell_a.unwrap()) && contact.depth >= 0.0);
            assert_close(Some(contact.normal.length()), Some(1.0));
        }
        scene.world.remove(id);
    });
}

#[test]
fn a_shape_pressed_into_the_surface_is_pushed_by_exposed_faces_and_no_further_than_it_sank() {
    const SINK: f32 = 1.0 / 32.0;
    for_scenes(|scene, dice| {
        let (shape, mut at) = (dice.shape(), dice.pose(9.0));
        let Some(heading) = (dice.vector(3.0) - at.position).try_normalize() else { return };
        let hit = scene.queries()[0].cast_shape(&shape, at, heading * 16.0);
        let Some(hit) = hit.filter(|hit| !hit.started_inside) else { return };
        at.position += heading * (16.0 * hit.fraction + SINK);
        let id = scene.world.insert(posed(Collider::new(shape.clone()), at)).unwrap();
        let contacts = listed(|out| scene.world.contacts(out).unwrap());
        for contact in &contacts {
            let case = format_args!("{}: {contact:?}", scene.around(&shape, at));
            assert!(scene.has_normal_on(contact.normal, contact.cell_a.unwrap()), "{case}");
            assert!(contact.depth < SINK + CLOSE, "{case}");
        }
        let is_deep = |part: &([i32; 2], Shape)| {
            part.1.contact(scene.pose, &shape, at).is_some_and(|contact| contact.depth > CLOSE)
        };
        assert!(contacts.iter().any(|it| it.depth > 0.0) || !scene.parts.iter().any(is_deep));
        scene.world.remove(id);
    });
}

#[test]
fn moving_and_turning_the_whole_scene_changes_no_answer() {
    for_seeds(100, |rng| {
        let mut dice = Dice { rng, on_lattice: false };
        let grid = dice.grid_of(12, any_tile);
        let poses = [Pose::at(Vec2::ZERO), dice.pose(50.0)];
        let mut scenes = poses.map(|pose| Scene::new(grid.clone(), pose));
        for _ in 0..30 {
            let (shape, at, delta) = (dice.shape(), dice.pose(7.0), dice.vector(8.0));
            let [here, there] = scenes.each_mut().map(|scene| {
                let (at, turn) = (scene.pose * at, scene.pose.rotation);
                let (query, delta) = (scene.queries()[0], turn.apply(delta));
                let hits =
                    [query.cast_ray(at.position, delta), query.cast_shape(&shape, at, delta)];
                let mut numbers: Vec<_> = (hits.iter().flatten())
                    .map(|hit| {
                        (hit.fraction, if hit.started_inside { Vec2::ZERO } else { hit.normal })
                    })
                    .collect();
                numbers.extend(query.nearest(at.position, 9.0).map(|it| (it.distance, Vec2::ZERO)));
                let cells = listed(|out| query.cells_overlapping(&shape, at, out).unwrap());
                let id = scene.world.insert(posed(Collider::new(shape.clone()), at)).unwrap();
                let contacts = listed(|out| scene.world.contacts(out).unwrap());
                let deepest = contacts.iter().map(|contact| contact.depth).reduce(f32::max);
                numbers.extend(deepest.map(|depth| (depth, Vec2::ZERO)));
                scene.world.remove(id);
                numbers.iter_mut().for_each(|it| it.1 = turn.inverse().apply(it.1));
                (cells, numbers)
            });
            assert_eq!((&here.0, here.1.len()), (&there.0, there.1.len()));
            for (a, b) in here.1.iter().zip(&there.1) {
                let is_same = (a.0 - b.0).abs() < CLOSE && (a.1 - b.1).length() < CLOSE;
                assert!(is_same, "{shape:?} {at:?} {delta:?}: {:?} {:?}", here.1, there.1);
            }
        }
    });
}
