//! Turns each library into entries for a race: one for each way of driving it.

use std::cell::Cell;

use quadrille::{Aabb, BoxIndex, Method};
use quadrille_bench::{Entry, Lap, Scene, Work, digest, index_with};

use crate::peers::{Build, Pairs, Parry, Peer};

/// Frames are timed in batches of at least this many boxes, so the clock's own cost is lost.
const BATCH_BOXES: usize = 2000;

/// What a contender can carry over from one frame to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum History {
    /// Everything: each box keeps its place in the list.
    Kept,
    /// Its buffers: the boxes come in a new order.
    Shuffled,
    /// Nothing: every frame is a first frame.
    Forgotten,
}

/// One frame's answer.
#[derive(Default)]
pub struct Found {
    pub within: Pairs,
    /// Pairs of one of the few and one of the rest, each numbered within its group.
    pub across: Pairs,
}

/// The frames that a contender is shown.
#[derive(Clone)]
pub struct Film<'a> {
    scene: Scene,
    history: History,
    rng: fastrand::Rng,
    frames: Vec<Vec<Aabb>>,
    pair_count: &'a Cell<usize>,
}

impl<'a> Film<'a> {
    /// The number of pairs in the latest frame goes to `pair_count`.
    pub fn new(scene: Scene, history: History, pair_count: &'a Cell<usize>) -> Self {
        let frames = vec![Vec::new(); BATCH_BOXES.div_ceil(scene.centres.len())];
        Self { scene, history, rng: fastrand::Rng::with_seed(0), frames, pair_count }
    }

    /// The boxes before the first frame, split into the few and the rest.
    fn groups(&self) -> (Vec<Aabb>, Vec<Aabb>) {
        let mut few: Vec<_> = self.scene.boxes().collect();
        let rest = match self.scene.work {
            Work::All => Vec::new(),
            Work::MostlyFixed(count) | Work::Across(count) => few.split_off(count),
        };
        (few, rest)
    }

    /// Makes a race's closure from one that times some frames of the boxes that move.
    pub fn play(
        &self,
        mut run: impl FnMut(&[Vec<Aabb>], &mut Found, &mut Lap) + 'a,
    ) -> impl FnMut(&mut Lap) + 'a {
        let (mut film, mut found) = (self.clone(), Found::default());
        move |lap| {
            for boxes in &mut film.frames {
                film.scene.step();
                boxes.clear();
                boxes.extend(film.scene.boxes().take(film.scene.moving()));
                if film.history == History::Shuffled {
                    film.rng.shuffle(boxes);
                }
            }
            lap.batch(film.frames.len());
            run(&film.frames, &mut found, lap);
            let key = |a: u32, b: u32| u64::from(a) << 32 | u64::from(b);
            let within = found.within.iter().map(|&(a, b)| key(a.min(b), a.max(b)));
            lap.answer(digest(within.chain(found.across.iter().map(|&(a, b)| !key(a, b)))));
            film.pair_count.set(found.within.len() + found.across.len());
        }
    }

    fn peer_entry(&self, name: &str, mut frame: impl FnMut(&[Aabb], &mut Found) + 'a) -> Entry<'a> {
        let run = move |frames: &[Vec<Aabb>], found: &mut Found, lap: &mut Lap| {
            lap.time(|| {
                for boxes in frames {
                    found.within.clear();
                    found.across.clear();
                    frame(boxes, found);
                }
            });
        };
        Entry::peer(name, self.play(run))
    }

    /// Each way of driving one peer.
    pub fn peer(&self, name: &str, build: Build) -> Vec<Entry<'a>> {
        let (few, rest) = self.groups();
        let split = few.len();
        let mut entries = Vec::new();
        match self.scene.work {
            // A tree refitted to shuffled boxes is useless, so the peers build afresh.
            Work::All if self.history != History::Kept => {
                entries.push(self.peer_entry(name, move |boxes, found| {
                    build(boxes).pairs(boxes, &mut found.within);
                }));
            }
            Work::All => {
                let mut index = build(&few);
                entries.push(self.peer_entry(name, move |boxes, found| {
                    index.update(boxes);
                    index.pairs(boxes, &mut found.within);
                }));
            }
            Work::MostlyFixed(_) => {
                let (mut moving, mut fixed) = (build(&few), build(&rest));
                entries.push(self.peer_entry(name, move |boxes, found| {
                    moving.update(boxes);
                    moving.pairs(boxes, &mut found.within);
                    fixed.probe(&rest, boxes, &mut found.across);
                }));
            }
            Work::Across(_) => {
                let (mut of_few, mut of_rest) = (build(&few), build(&rest));
                entries.push(self.peer_entry(name, move |boxes, found| {
                    let (few, rest) = boxes.split_at(split);
                    of_few.update(few);
                    of_few.probe(few, rest, &mut found.across);
                    found.across.iter_mut().for_each(|pair| *pair = (pair.1, pair.0));
                }));
                entries.push(self.peer_entry(name, move |boxes, found| {
                    let (few, rest) = boxes.split_at(split);
                    of_rest.update(rest);
                    of_rest.probe(rest, few, &mut found.across);
                }));
            }
        }
        if name == "parry" && self.scene.work != Work::All {
            entries.push(self.parry_tree_against_tree());
        }
        entries
    }

    fn parry_tree_against_tree(&self) -> Entry<'a> {
        let (few, rest) = self.groups();
        let (mut of_few, mut of_rest, split) = (Parry::new(&few), Parry::new(&rest), few.len());
        let rest_move = matches!(self.scene.work, Work::Across(_));
        self.peer_entry("parry", move |boxes, found| {
            let (few, rest) = boxes.split_at(split);
            of_few.update(few);
            if rest_move {
                of_rest.update(rest);
            } else {
                of_few.pairs(few, &mut found.within);
            }
            of_few.pairs_with(&of_rest, &mut found.across);
        })
    }

    /// Quadrille, through its public interface.
    pub fn ours(&self, name: &str, method: Method, threads: usize) -> Entry<'a> {
        let (work, history) = (self.scene.work, self.history);
        let mut indexes = [index_with(method), index_with(method)];
        indexes[1].rebuild(&self.groups().1).unwrap();
        let update = move |[few, rest]: &mut [BoxIndex; 2], boxes: &[Aabb]| {
            if history == History::Forgotten {
                *few = index_with(method);
            }
            if let Work::Across(split) = work {
                few.rebuild(&boxes[..split]).unwrap();
                rest.rebuild(&boxes[split..]).unwrap();
            } else {
                few.rebuild(boxes).unwrap();
            }
        };
        let find = move |[few, rest]: &mut [BoxIndex; 2], found: &mut Found| {
            if !matches!(work, Work::Across(_)) {
                few.pairs(&mut found.within).unwrap();
            }
            if work != Work::All {
                few.pairs_with(rest, &mut found.across).unwrap();
            }
        };
        let mut run = move |frames: &[Vec<Aabb>], found: &mut Found, lap: &mut Lap| {
            if let [boxes] = frames {
                lap.time_build(|| update(&mut indexes, boxes));
                lap.time(|| find(&mut indexes, found));
            } else {
                lap.time(|| {
                    for boxes in frames {
                        update(&mut indexes, boxes);
                        find(&mut indexes, found);
                    }
                });
            }
        };
        if threads == 1 {
            return Entry::ours(name, self.play(run));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        Entry::ours(
            name,
            self.play(move |frames, found, lap| pool.install(|| run(frames, found, lap))),
        )
    }
}
