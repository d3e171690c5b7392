//! Holds both passes, under every instruction set, equal to brute force.

use alloc::vec::Vec;

use fastrand::Rng;

use super::cells::Cells;
use super::{Grid, MOST_SCANNED, Visit, scan};
use crate::index::Search;
use crate::index::testing::{collect, each_scene, layout, overlapping, some_point};
use crate::math::{Aabb, Vec2};

#[test]
fn scanning_equals_brute_force() {
    each_scene(11, |engine, boxes, rng| {
        for count in [0, 1, rng.usize(2..MOST_SCANNED), MOST_SCANNED] {
            let mut query = |_| {
                let (a, b) = (some_point(boxes, rng), some_point(boxes, rng));
                match rng.usize(..20) {
                    0 => Aabb::new(a, [f32::INFINITY; 2]),
                    1 => Aabb::point(a).grown(f32::INFINITY),
                    2..6 => Aabb::new(a.min(b), a.max(b)),
                    _ => Aabb::point(a),
                }
            };
            let few = Vec::from_iter((0..count).map(&mut query));
            let found = collect(|sink| {
                scan(engine, &few, boxes, &mut |items, queries| sink.append([items, queries]))
            });
            let expected = (0..).zip(boxes).flat_map(|(item, &aabb)| {
                overlapping(&few[..], aabb).into_iter().map(move |query| (item, query))
            });
            assert_eq!(found, Vec::from_iter(expected));
        }
    });
}

#[test]
fn the_grid_equals_brute_force() {
    let mut grid = Grid::default();
    each_scene(12, |engine, many, rng| {
        grid.engine = engine;
        for count in [1, 12, 60] {
            let mut query = |_| {
                let size = rng.choice(many).map_or(Vec2::ZERO, |aabb| aabb.size());
                let corner = some_point(many, rng);
                Aabb::new(corner, corner + size * f32::from(rng.u8(..4)))
            };
            let few = Vec::from_iter((0..count).map(&mut query));
            // It is tried even where packing would be quicker.
            grid.cells =
                Cells::new(&few, many.iter().copied().take(rng.usize(..20)), many.len().max(300));
            assert!(grid.fill(&few, 50_000));
            let look_up = |item: u32, visit: Visit<'_>| {
                few.visit_aabb(many[item as usize], |query, _| visit(&[item], &[query]))
            };
            let found = collect(|sink| {
                grid.query(&few, many, &mut 0, &look_up, &mut |a, b| sink.append([a, b]))
            });
            let expected = (0..).zip(many).flat_map(|(item, &aabb)| {
                overlapping(&few[..], aabb).into_iter().map(move |query| (item, query))
            });
            assert_eq!(found, Vec::from_iter(expected));
        }
    });
}

#[test]
fn the_grid_is_refused_where_it_would_be_slow_and_then_rests() {
    let rng = &mut Rng::with_seed(13);
    let many = layout(0, 4000, rng);
    let giants = Vec::from_iter(many[..40].iter().map(|aabb| aabb.grown(200.0)));
    let mut grid = Grid::default();
    assert!(grid.suits(40, 4000) && grid.build(&many[..40], &many) && grid.suits(40, 4000));
    assert!(!grid.suits(MOST_SCANNED, 4000) && !grid.suits(2000, 4000));
    assert!(!grid.build(&giants, &many));
    assert!((100..300).contains(&(0..999).take_while(|_| !grid.suits(40, 4000)).count()));
}
