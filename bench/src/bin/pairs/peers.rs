//! The other libraries, behind one interface.

use std::ffi::c_void;

use boxdd_sys::ffi as b2;
use broccoli::aabb::pin::AabbPin;
use broccoli::axgeom::Rect;
use flat_spatial::aabbgrid::AABBGridHandle;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use quadrille::Aabb;

pub type Pairs = Vec<(u32, u32)>;

/// Builds a peer's index. Each later call is given the boxes of the last build or update.
pub type Build = fn(&[Aabb]) -> Box<dyn Peer>;

pub trait Peer {
    /// The same boxes have moved.
    fn update(&mut self, boxes: &[Aabb]);
    /// Appends each overlapping pair, in either order.
    fn pairs(&mut self, boxes: &[Aabb], out: &mut Pairs);
    /// Appends `(probe, item)` for each overlap with one of `probes`.
    fn probe(&mut self, boxes: &[Aabb], probes: &[Aabb], out: &mut Pairs);
}

pub const PEERS: [(&str, Build); 5] = [
    ("broccoli", Broccoli::build),
    ("parry", |boxes| Box::new(Parry::new(boxes))),
    ("Box2D", Box2d::build),
    ("flat_spatial", FlatSpatial::build),
    (DOUBLE_LOOP, |_| Box::new(DoubleLoop)),
];

pub const DOUBLE_LOOP: &str = "double loop";

struct DoubleLoop;

impl Peer for DoubleLoop {
    fn update(&mut self, _: &[Aabb]) {}

    fn pairs(&mut self, boxes: &[Aabb], out: &mut Pairs) {
        for (a, &first) in (0..).zip(boxes) {
            scan(a, first, a + 1, &boxes[a as usize + 1..], out);
        }
    }

    fn probe(&mut self, boxes: &[Aabb], probes: &[Aabb], out: &mut Pairs) {
        for (a, &probe) in (0..).zip(probes) {
            scan(a, probe, 0, boxes, out);
        }
    }
}

/// Written with `filter`, it compiles to one branch a test, and runs three times as fast as
/// with an `if`.
fn scan(a: u32, first: Aabb, start: u32, others: &[Aabb], out: &mut Pairs) {
    let hits = (start..).zip(others).filter(|(_, other)| first.overlaps(**other));
    out.extend(hits.map(|(b, _)| (a, b)));
}

type Element = (Rect<f32>, u32);

/// Rebuilt each frame, starting from the last frame's order.
struct Broccoli {
    /// Borrows `elements`, so it is declared, and therefore dropped, first.
    tree: Option<broccoli::Tree<'static, Element>>,
    elements: Vec<Element>,
}

fn rect(aabb: Aabb) -> Rect<f32> {
    broccoli::rect(aabb.min.x, aabb.max.x, aabb.min.y, aabb.max.y)
}

impl Broccoli {
    fn build(boxes: &[Aabb]) -> Box<dyn Peer> {
        let elements = boxes.iter().map(|&aabb| rect(aabb)).zip(0..).collect();
        Box::new(Self { tree: None, elements })
    }

    fn tree(&mut self) -> &mut broccoli::Tree<'static, Element> {
        self.tree.get_or_insert_with(|| {
            let (start, len) = (self.elements.as_mut_ptr(), self.elements.len());
            // SAFETY: the elements are on the heap, and are not touched until the tree is dropped.
            broccoli::Tree::new(unsafe { std::slice::from_raw_parts_mut(start, len) })
        })
    }
}

impl Peer for Broccoli {
    fn update(&mut self, boxes: &[Aabb]) {
        self.tree = None;
        for (bounds, item) in &mut self.elements {
            *bounds = rect(boxes[*item as usize]);
        }
    }

    fn pairs(&mut self, _: &[Aabb], out: &mut Pairs) {
        self.tree().find_colliding_pairs(|a, b| out.push((a.1, b.1)));
    }

    fn probe(&mut self, _: &[Aabb], probes: &[Aabb], out: &mut Pairs) {
        let tree = self.tree();
        for (a, Aabb { min, max }) in (0..).zip(probes) {
            // One step wider, because this query skips boxes that only touch.
            let mut area = broccoli::rect(
                min.x.next_down(),
                max.x.next_up(),
                min.y.next_down(),
                max.y.next_up(),
            );
            tree.find_all_intersect_rect(AabbPin::new(&mut area), |_, b| out.push((a, b.1)));
        }
    }
}

/// Refitted each frame, and improved a part at a time.
pub struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
}

fn parry_box(Aabb { min, max }: Aabb) -> parry2d::bounding_volume::Aabb {
    parry2d::bounding_volume::Aabb::new([min.x, min.y].into(), [max.x, max.y].into())
}

impl Parry {
    pub fn new(boxes: &[Aabb]) -> Self {
        let leaves = boxes.iter().map(|&aabb| parry_box(aabb)).enumerate();
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
        Self { tree, workspace: BvhWorkspace::default() }
    }

    /// Walks two trees together, which no other peer can do correctly.
    pub fn pairs_with(&self, other: &Self, out: &mut Pairs) {
        out.extend(self.tree.leaf_pairs(&other.tree, |a, b| a.intersects(b)));
    }
}

impl Peer for Parry {
    fn update(&mut self, boxes: &[Aabb]) {
        for (item, &aabb) in (0..).zip(boxes) {
            self.tree.insert_or_update_partially(parry_box(aabb), item, 0.0);
        }
        self.tree.optimize_incremental(&mut self.workspace);
        self.tree.refit(&mut self.workspace);
    }

    fn pairs(&mut self, _: &[Aabb], out: &mut Pairs) {
        let push = &mut |a, b| out.push((a, b));
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, push);
    }

    fn probe(&mut self, _: &[Aabb], probes: &[Aabb], out: &mut Pairs) {
        for (a, &probe) in (0..).zip(probes) {
            out.extend(self.tree.intersect_aabb(&parry_box(probe)).map(|b| (a, b)));
        }
    }
}

/// Driven as Box2D's own broad phase does it: padded boxes, enlarged when they escape, and a
/// partial rebuild.
struct Box2d {
    tree: b2::b2DynamicTree,
    proxies: Vec<(i32, Aabb)>,
}

fn b2_box(Aabb { min, max }: Aabb) -> b2::b2AABB {
    b2::b2AABB {
        lowerBound: b2::b2Vec2 { x: min.x, y: min.y },
        upperBound: b2::b2Vec2 { x: max.x, y: max.y },
    }
}

impl Box2d {
    /// A few frames of movement.
    const MARGIN: f32 = 2.0;

    fn build(boxes: &[Aabb]) -> Box<dyn Peer> {
        // SAFETY: the tree is made here, and the boxes are valid.
        unsafe {
            let mut tree = b2::b2DynamicTree_Create(boxes.len() as i32);
            let padded = boxes.iter().map(|aabb| aabb.grown(Self::MARGIN));
            let proxies = (0..)
                .zip(padded)
                .map(|(i, aabb)| {
                    (b2::b2DynamicTree_CreateProxy(&mut tree, b2_box(aabb), 1, i), aabb)
                })
                .collect();
            b2::b2DynamicTree_Rebuild(&mut tree, true);
            Box::new(Self { tree, proxies })
        }
    }

    fn query<F: FnMut(u32)>(&self, area: Aabb, mut visit: F) {
        unsafe extern "C" fn call<F: FnMut(u32)>(_: i32, item: u64, visit: *mut c_void) -> bool {
            // SAFETY: the context is the closure that `query` passed.
            unsafe { (*visit.cast::<F>())(item as u32) };
            true
        }
        let context = (&raw mut visit).cast();
        // SAFETY: the tree is alive, and the closure outlives the call.
        unsafe { b2::b2DynamicTree_QueryAll(&self.tree, b2_box(area), Some(call::<F>), context) };
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the tree is alive, and is not used again.
        unsafe { b2::b2DynamicTree_Destroy(&mut self.tree) }
    }
}

impl Peer for Box2d {
    fn update(&mut self, boxes: &[Aabb]) {
        for ((proxy, padded), aabb) in self.proxies.iter_mut().zip(boxes) {
            if !padded.contains(*aabb) {
                *padded = aabb.grown(Self::MARGIN);
                // SAFETY: the proxy is this tree's, and its old box doesn't hold the new one.
                unsafe { b2::b2DynamicTree_EnlargeProxy(&mut self.tree, *proxy, b2_box(*padded)) };
            }
        }
        // SAFETY: the tree is alive.
        unsafe { b2::b2DynamicTree_Rebuild(&mut self.tree, false) };
    }

    fn pairs(&mut self, boxes: &[Aabb], out: &mut Pairs) {
        for (a, &aabb) in (0..).zip(boxes) {
            self.query(aabb, |b| {
                out.extend((a < b && aabb.overlaps(boxes[b as usize])).then_some((a, b)))
            });
        }
    }

    fn probe(&mut self, boxes: &[Aabb], probes: &[Aabb], out: &mut Pairs) {
        for (a, &probe) in (0..).zip(probes) {
            self.query(probe, |b| out.extend(probe.overlaps(boxes[b as usize]).then_some((a, b))));
        }
    }
}

/// A hashed grid, updated in place.
struct FlatSpatial {
    grid: flat_spatial::AABBGrid<u32, FlatBox>,
    handles: Vec<AABBGridHandle>,
}

#[derive(Clone, Copy)]
struct FlatBox(Aabb);

impl flat_spatial::AABB for FlatBox {
    type V2 = [f32; 2];

    fn ll(&self) -> [f32; 2] {
        self.0.min.into()
    }

    fn ur(&self) -> [f32; 2] {
        self.0.max.into()
    }

    /// The provided test rounds, and is slower.
    fn intersects(&self, other: &Self) -> bool {
        self.0.overlaps(other.0)
    }
}

impl FlatSpatial {
    fn build(boxes: &[Aabb]) -> Box<dyn Peer> {
        // It is fastest when few boxes cross a border, since those need a hash set to query.
        let sides = boxes.iter().map(|aabb| f64::from(aabb.size().x + aabb.size().y) / 2.0);
        let cell_size = (4.0 * sides.sum::<f64>() / boxes.len() as f64).max(16.0);
        let mut grid = flat_spatial::AABBGrid::new(cell_size as i32);
        let handles = (0..).zip(boxes).map(|(i, &aabb)| grid.insert(FlatBox(aabb), i)).collect();
        Box::new(Self { grid, handles })
    }
}

impl Peer for FlatSpatial {
    fn update(&mut self, boxes: &[Aabb]) {
        for (&handle, &aabb) in self.handles.iter().zip(boxes) {
            self.grid.set_aabb(handle, FlatBox(aabb));
        }
    }

    fn pairs(&mut self, boxes: &[Aabb], out: &mut Pairs) {
        for (a, &aabb) in (0..).zip(boxes) {
            out.extend(
                self.grid.query(FlatBox(aabb)).map(|hit| (a, *hit.2)).filter(|(a, b)| a < b),
            );
        }
    }

    fn probe(&mut self, _: &[Aabb], probes: &[Aabb], out: &mut Pairs) {
        for (a, &probe) in (0..).zip(probes) {
            out.extend(self.grid.query(FlatBox(probe)).map(|hit| (a, *hit.2)));
        }
    }
}
