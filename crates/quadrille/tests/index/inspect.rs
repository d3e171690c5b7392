//! What an index shows of its insides.

use fastrand::Rng;
use quadrille::{Aabb, BoxIndex, Method, Vec2};

use crate::layouts::{Layout, Sizes};
use crate::{each_index, index_of, pairs_of, sorted};

fn cells(index: &BoxIndex) -> Vec<(Aabb, u32, Vec<u32>)> {
    let mut cells = Vec::new();
    index.for_each_index_cell(|cell| cells.push((cell.bounds, cell.depth, cell.items.to_vec())));
    cells
}

#[test]
fn every_box_is_listed_in_a_cell_that_it_touches() {
    let boxes = Layout { sizes: Sizes::Mixed, ..Layout::uniform(800) }.boxes();
    for mut index in each_index(&boxes) {
        let cells = cells(&index);
        let mut listed = Vec::new();
        for (bounds, _, items) in &cells {
            assert!(items.iter().all(|&item| boxes[item as usize].overlaps(bounds.grown(1e-3))));
            listed.extend_from_slice(items);
        }
        listed = sorted(listed);
        listed.dedup();
        assert_eq!(listed, Vec::from_iter(0..800));

        let pairs = pairs_of(&mut index).len() as u64;
        let stats = index.stats();
        assert_eq!((stats.items, stats.cells, stats.pairs), (800, cells.len(), pairs));
        assert_eq!(Some(stats.depth), cells.iter().map(|cell| cell.1).max());
        assert!(stats.tests >= pairs);
    }
}

#[test]
fn an_empty_index_has_no_cells() {
    for index in each_index(&[]) {
        assert!(index.is_empty() && cells(&index).is_empty());
    }
}

#[test]
fn brute_force_tests_every_pair() {
    let mut index = index_of(Method::brute_force(), &Layout::uniform(250).boxes());
    pairs_of(&mut index);
    assert_eq!(index.stats().tests, 250 * 249 / 2);
}

#[test]
fn a_grid_lists_a_box_in_each_cell_that_it_covers() {
    let boxes = [Aabb::new([-1.0, 1.0], [1.0, 2.0]), Aabb::point([5.0, 5.0])];
    let expected = [
        (Aabb::new([-32.0, 0.0], [0.0, 32.0]), 0, vec![0]),
        (Aabb::new([0.0, 0.0], [32.0, 32.0]), 0, vec![0, 1]),
    ];
    assert_eq!(cells(&index_of(Method::grid().cell_size(32.0), &boxes)), expected);
}

#[test]
fn a_quadtree_keeps_each_box_in_the_smallest_node_that_fits_it() {
    let layout = Layout { sizes: Sizes::Mixed, ..Layout::uniform(600) };
    let (rng, mut boxes) = (&mut Rng::with_seed(1), layout.boxes());
    let mut index = index_of(Method::quadtree().node_capacity(4), &boxes);
    for frame in 0..40 {
        layout.nudge(&mut boxes, rng);
        // One box runs away, and the root has to follow.
        boxes[0] = Aabb::point([-1.2f32.powi(frame) * 100.0, 0.0]);
        index.rebuild(&boxes).unwrap();
        let cells = cells(&index);
        for (place, (bounds, depth, items)) in cells.iter().enumerate() {
            let side = bounds.size().x;
            assert_eq!(side, cells[0].0.size().x / (1 << depth) as f32);
            let is_leaf = cells.get(place + 1).is_none_or(|next| next.1 <= *depth);
            assert!(!is_leaf || items.len() <= 4);
            for aabb in items.iter().map(|&item| boxes[item as usize]) {
                let size = aabb.size().x.max(aabb.size().y);
                assert!(bounds.contains(Aabb::point(aabb.center())));
                assert!(size <= side && (is_leaf || size > side / 2.0));
            }
        }
    }
}

#[test]
fn a_quadtree_stays_within_its_depth_as_its_root_grows() {
    let mut boxes = Layout::uniform(500).boxes();
    let mut index = index_of(Method::quadtree().node_capacity(1).max_depth(3), &boxes);
    for frame in 0..30 {
        boxes[9] = Aabb::point([1.3f32.powi(frame) * 100.0; 2]);
        index.rebuild(&boxes).unwrap();
        assert_eq!(index.stats().depth, 3);
    }
}

#[test]
fn a_quadtree_prunes_the_nodes_that_a_crowd_has_left() {
    let posts = [Aabb::point([0.0; 2]), Aabb::point([4000.0; 2])];
    let crowd = Layout::uniform(500).boxes();
    let mut index = index_of(Method::quadtree(), &[]);
    let counts = (0..180u8).map(|frame| {
        let step = Vec2::splat(200.0 + 20.0 * f32::from(frame));
        let moved = crowd.iter().map(|aabb| Aabb::new(aabb.min + step, aabb.max + step));
        index.rebuild(&moved.chain(posts).collect::<Vec<_>>()).unwrap();
        index.stats().cells
    });
    let counts: Vec<_> = counts.collect();
    assert!(counts.iter().all(|&count| count < 2 * counts[0]), "{counts:?}");
}

#[test]
fn a_traced_search_skips_the_nodes_that_cannot_win() {
    let boxes = Layout { sizes: Sizes::None, ..Layout::uniform(5000) }.boxes();
    let index = index_of(Method::quadtree(), &boxes);
    let (point, mut trace, mut nearest) = ([33.0, -70.0], Vec::new(), Vec::new());
    index.k_nearest(point, 1, f32::INFINITY, &mut nearest);
    assert_eq!(index.trace_nearest(point, f32::INFINITY, &mut trace), Some(nearest[0]));

    let winner = boxes[nearest[0].item as usize];
    assert!(trace[0].depth == 0 && trace[0].visited);
    assert!(trace.iter().all(|node| node.visited || !node.bounds.contains(winner)));
    assert!(trace.iter().filter(|node| node.visited).count() < 20);
    // What was skipped and the leaves that were visited cover the root exactly.
    let ends = trace
        .iter()
        .enumerate()
        .filter(|(place, node)| trace.get(place + 1).is_none_or(|next| next.depth <= node.depth));
    assert_eq!(ends.map(|(_, node)| 0.25f64.powi(node.depth as i32)).sum::<f64>(), 1.0);

    let grid = index_of(Method::grid(), &boxes);
    assert_eq!(grid.trace_nearest(point, f32::INFINITY, &mut trace), Some(nearest[0]));
    assert_eq!(trace, []);
}

#[test]
fn pairs_between_two_indexes_count_their_tests() {
    let [few, many] = [30, 250].map(|count| Layout::uniform(count).boxes());
    for other in each_index(&many) {
        let (mut index, mut pairs) = (index_of(Method::brute_force(), &few), Vec::new());
        index.pairs_with(&other, &mut pairs).unwrap();
        let stats = index.stats();
        assert!(stats.pairs == pairs.len() as u64 && stats.tests >= stats.pairs && stats.pairs > 0);
        assert!(other.method() != Method::brute_force() || stats.tests == 30 * 250);
    }
}
