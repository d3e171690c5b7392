//! Counts, cells, traces and debug lines.

use quadrille::{Aabb, Collider, Filter, LineKind, Material, Method, Tile, TileGrid, Vec2, World};

use crate::support::{Shorthand, block, each_method, grid_of, list};

#[test]
fn cells_hold_every_enabled_collider_and_are_counted() {
    each_method(|mut world| {
        let mut ids = world.scatter(Collider::circle(1.0), 400, 100.0);
        ids.extend(world.scatter(Collider::rect(9.0, 2.0).fixed(), 100, 100.0));
        world.add(Collider::circle(1.0).disabled());
        let pairs = world.all_pairs().len();
        let (mut listed, mut cells, mut depth) = (Vec::new(), 0, 0);
        world.for_each_index_cell(|cell| {
            assert!(cell.items.iter().all(|&id| cell.bounds.overlaps(world.aabb(id).unwrap())));
            listed.extend_from_slice(cell.items);
            (cells, depth) = (cells + 1, cell.depth.max(depth));
        });
        listed.sort();
        listed.dedup();
        assert_eq!(listed, ids);
        let stats = world.stats();
        assert_eq!(
            (stats.colliders, stats.cells, stats.depth, stats.pairs),
            (501, cells, depth, pairs as u64)
        );
        let lines = list(|out| world.index_lines(Aabb::default().grown(f32::INFINITY), out));
        assert_eq!(lines.len(), 4 * cells);
    });
}

#[test]
fn a_traced_search_visits_near_nodes_and_skips_far_ones() {
    let mut world = World::new();
    world.set_method(Method::quadtree());
    world.scatter(Collider::circle(0.1), 2000, 100.0);
    let (query, mut nodes) = (world.query(Filter::ALL), Vec::new());
    let found = query.trace_nearest([30.0, 40.0], f32::INFINITY, &mut nodes);
    assert_eq!(found, query.nearest([30.0, 40.0], f32::INFINITY));
    let visited = nodes.iter().filter(|node| node.visited).count();
    assert!(0 < visited && visited < nodes.len() && visited < world.stats().cells / 4);
}

#[test]
fn lines_outline_what_is_in_view_by_kind() {
    let mut world = World::new();
    world.add(block([0.0, 0.0], [2.0, 1.0]));
    world.add(block([5.0, 0.0], [8.0, 1.0]).sensor());
    world.add(block([0.0, 5.0], [4.0, 6.0]).disabled());
    world.add(Collider::tiles(grid_of([[0, 8], [1, 8], [1, 9]])).fixed());
    world.add(block([50.0, 0.0], [60.0, 1.0]));
    let lines = list(|out| world.shape_lines(Aabb::new([-1.0, -1.0], [20.0, 20.0]), out));
    let length = |kind| -> f32 {
        lines
            .iter()
            .filter(|line| line.kind == kind)
            .map(|line| (line.to - line.from).length())
            .sum()
    };
    let kinds = [LineKind::Moving, LineKind::Sensor, LineKind::Disabled, LineKind::Fixed];
    assert_eq!(kinds.map(length), [6.0, 8.0, 10.0, 8.0]);
}

#[test]
fn lines_show_the_bed_of_a_pool_as_well_as_its_surface() {
    let mut grid = TileGrid::new([1.0; 2]).unwrap();
    grid.fill_rect([0, 0], [5, 3], Tile::SOLID).unwrap();
    grid.fill_rect([1, 1], [3, 2], Tile::SOLID.with_material(1)).unwrap();
    let (outside, bed) = (16.0, 2.0 + 3.0 + 2.0);
    for (material, expected) in
        [(Material::new().friction(0.0), outside), (Material::new().blocks(0), outside + bed)]
    {
        let mut world = World::new();
        world.add(Collider::tiles(grid.clone()).material(1, material));
        let lines = list(|out| world.shape_lines(Aabb::new([-1.0; 2], [9.0; 2]), out));
        assert_eq!(lines.iter().map(|it| (it.to - it.from).length()).sum::<f32>(), expected);
    }
}

#[test]
fn a_contacts_lines_start_at_its_point_and_follow_its_normal() {
    let mut world = World::new();
    world.add(Collider::circle(1.0));
    world.add(Collider::circle(1.0).at([1.0, 0.0]));
    let contact = world.all_contacts()[0];
    let line = contact.lines(2.0).next().unwrap();
    assert_eq!((line.from, line.to, line.kind), (Vec2::X * 0.5, Vec2::X * 2.5, LineKind::Contact));
    assert_eq!(contact.lines(f32::NAN).count(), 0);
}

#[test]
fn a_search_of_every_pair_counts_each_as_a_test() {
    for (method, count) in [(Method::auto(), 6), (Method::brute_force(), 100)] {
        let mut world = World::new();
        world.set_method(method);
        world.scatter(Collider::circle(1.0), count, 100.0);
        world.all_pairs();
        assert_eq!(world.stats().tests as usize, count * (count - 1) / 2);
    }
}
