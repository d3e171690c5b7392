//! How many bytes an index holds for each box, apart from the pairs.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use quadrille::Method;
use quadrille_bench::{Options, Scene, Table, grouped, index_with};

/// Enough for every buffer to reach its working size.
const FRAMES: usize = 3;

thread_local! {
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// Counts without atomics, so that it costs nothing to peers that allocate in a frame.
struct Counting;

fn count(freed: usize, taken: usize) {
    HELD.set(HELD.get().wrapping_sub(freed).wrapping_add(taken));
}

// SAFETY: each call, with its caller's promises, goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn bytes_a_box(mut scene: Scene, method: Method) -> usize {
    let (mut index, mut pairs) = (index_with(method), Vec::new());
    for _ in 0..FRAMES {
        scene.step();
        index.rebuild(&Vec::from_iter(scene.boxes())).unwrap();
        index.pairs(&mut pairs).unwrap();
    }
    let held = HELD.get();
    drop(index);
    held.wrapping_sub(HELD.get()).div_ceil(scene.centres.len())
}

/// Prints the chosen rows, and says whether there were any.
pub fn report(options: &Options, methods: &[Method]) -> bool {
    let mut columns = vec!["Scene", "Boxes"];
    columns.extend(methods.iter().map(|method| method.name()));
    let mut table = Table::new("Memory, in bytes a box", &columns);
    let mut scenes = vec!["uniform", "mixed", "clustered", "thin-both"];
    scenes.retain(|scene| options.wants(&format!("memory/{scene}")));
    for scene in &scenes {
        for &count in options.counts_or(&[100_000, 1_000_000]) {
            let measure = |&method| bytes_a_box(Scene::new(scene, count, options.seed), method);
            let mut cells = vec![scene.to_string(), grouped(count)];
            cells.extend(methods.iter().map(measure).map(grouped));
            table.row(&cells);
        }
    }
    !scenes.is_empty()
}
