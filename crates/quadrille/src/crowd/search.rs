//! Finds the pairs of agents that touch or nearly do: sweep and prune, along each strip.
//!
//! An agent looks at those after it in its own strip, and at the strips above that it reaches into.
//! It gives up once it has far more neighbours than could fit around it, so a heap on one spot costs
//! linear time, and loosens over a few calls.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};

use super::agent::Tag;
use super::intake::Call;
use super::layout::{Layout, NEAR};
use super::page::{PAGE, Page, Sink};
use super::sort::Columns;
use crate::index::simd::{Engine, LANES, bits, compress, lane_numbers, lanes, scratch, with_simd};
use crate::math::{Each, Vec2};
use crate::narrow_phase::Solid;

/// What one sweep may spend on neighbours. Each costs 1, and `PEER_COST` more if it is a contact
/// with an agent of at least `PEER_SIZE` times the sweeper's size.
const BUDGET: u32 = 192;
const PEER_COST: u32 = 15;
const PEER_SIZE: f32 = 0.25;
/// A sweep passes at most this many agents, and `CANDIDATES_PER_STEP` for each step of its width.
/// Only a heap of specks among far larger agents comes near that.
const CANDIDATES: usize = 4096;
const CANDIDATES_PER_STEP: f32 = 64.0;

/// An agent, and some places of one strip to look through.
#[derive(Clone, Debug)]
struct Sweep {
    a: usize,
    others: Range<usize>,
    strip: usize,
}

/// One thread's buffers.
#[derive(Debug, Default)]
pub(super) struct Searcher {
    page: Vec<Page>,
    crossing: Vec<u32>,
    seams: Vec<Sweep>,
}

/// The columns that a sweep reads, cut to one length so that one check of bounds serves for all.
#[derive(Clone, Copy)]
struct View<'a> {
    x: &'a [f32],
    y: &'a [f32],
    radius: &'a [f32],
    step: f32,
}

/// An agent beside eight others.
struct Pairs<S: Simd> {
    others: u32x8<S>,
    /// The offset to each, and the sum of the radii.
    measures: [f32x8<S>; 3],
    near: mask32x8<S>,
}

impl View<'_> {
    #[inline(always)]
    fn evened(self) -> Self {
        Self { y: &self.y[..self.x.len()], radius: &self.radius[..self.x.len()], ..self }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> [f32x8<S>; 3] {
        // As a small number, it can't wrap round.
        let at = at as u32 as usize;
        let x = f32x8::from_slice(simd, &self.x[at..at + LANES]);
        let y = f32x8::from_slice(simd, &self.y[at..at + LANES]);
        [x, y, f32x8::from_slice(simd, &self.radius[at..at + LANES])]
    }

    #[inline(always)]
    fn left_end(&self, place: usize) -> f32 {
        self.x[place] - NEAR * self.radius[place]
    }

    /// Whether any agent from `at` on, and before `end`, may be near `a`.
    #[inline(always)]
    fn may_reach(&self, a: usize, at: usize, end: usize) -> bool {
        at < end && self.x[at] - self.x[a] <= NEAR * (self.radius[at] + self.radius[a]) + self.step
    }

    #[inline(always)]
    fn pairs<S: Simd>(&self, simd: S, a: usize, at: usize, end: usize) -> Pairs<S> {
        let [x, y, radius] = self.load(simd, at);
        let (x, y, reach) = (x - self.x[a], y - self.y[a], radius + self.radius[a]);
        let others = lane_numbers(simd) + at as u32;
        let near = (x * x + y * y).simd_le(reach * reach * (NEAR * NEAR)) & is_before(others, end);
        Pairs { others, measures: [x, y, reach], near }
    }

    /// Adds the pairs of `a` among eight places to a page of `len`, and gives its new length.
    #[inline(always)]
    fn add<S: Simd>(
        &self,
        simd: S,
        (page, len): (&mut Page, usize),
        a: usize,
        at: usize,
        end: usize,
    ) -> usize {
        let Pairs { others, measures, near } = self.pairs(simd, a, at, end);
        len + page.add(len, near, (a as u32, others), measures)
    }

    /// Passes the agents that end before `a` begins. They end before all later ones do too.
    #[inline(always)]
    fn catch_up<S: Simd>(&self, simd: S, a: usize, rest: &mut Range<usize>) {
        let left = self.left_end(a) - self.step;
        loop {
            let [x, _, radius] = self.load(simd, rest.start);
            let passed = bits((x + radius * NEAR).simd_lt(left)).trailing_ones() as usize;
            rest.start = (rest.start + passed).min(rest.end);
            if passed < LANES || rest.start == rest.end {
                return;
            }
        }
    }
}

struct Search<'a, 'b> {
    engine: Engine,
    layout: &'a Layout,
    columns: &'a Columns,
    view: View<'a>,
    page: &'a mut Page,
    /// How many pairs the page holds. Between sweeps it is never full.
    len: usize,
    /// The sweeps into other bands.
    seams: &'a mut Vec<Sweep>,
    sink: &'a mut Sink<'b>,
}

impl Searcher {
    /// Makes room for strips of up to `len` agents.
    pub(super) fn reserve(&mut self, len: usize) {
        self.page.reserve_exact(1 - self.page.len());
        self.page.resize_with(1, || Page::EMPTY);
        scratch(&mut self.crossing, len + LANES);
        self.seams.reserve(len / 2);
    }

    /// Adds the contacts of one band's agents to the sink.
    pub(super) fn search(&mut self, band: Range<usize>, sink: &mut Sink) {
        let (columns, Call { engine, layout, .. }) = (sink.columns, sink.call);
        let view =
            View { x: &columns.x, y: &columns.y, radius: &columns.radius, step: layout.step };
        let (engine, page, seams) = (*engine, &mut self.page[0], &mut self.seams);
        let mut search = Search { engine, layout, columns, view, page, len: 0, seams, sink };
        let strips = band.clone().filter(|&strip| !columns.places(strip..strip + 1).is_empty());

        // Pairs within strips, across them, and across bands each get pages of their own.
        search.sink.is_seam = false;
        strips.clone().for_each(|strip| search.within(strip));
        search.flush();
        for strip in strips {
            let places = columns.places(strip..strip + 1);
            let crossing = with_simd!(engine, simd => crossing(simd, view, layout, places, &mut self.crossing));
            search.above(crossing, strip, &band);
        }
        search.flush();
        search.sink.is_seam = true;
        (0..search.seams.len()).for_each(|number| search.sweep(search.seams[number].clone()));
        search.flush();
        search.seams.clear();
    }
}

/// The places of a strip's agents that reach into the next.
#[inline(always)]
fn crossing<'a, S: Simd>(
    simd: S,
    view: View,
    layout: &Layout,
    places: Range<usize>,
    out: &'a mut [u32],
) -> &'a [u32] {
    let mut len = 0;
    for at in places.clone().step_by(LANES) {
        let ([_, y, radius], numbers) = (view.load(simd, at), lane_numbers(simd) + at as u32);
        let crosses = layout.rows(y + radius * NEAR).simd_gt(layout.rows(y - radius * NEAR));
        len += compress(
            crosses & is_before(numbers, places.end),
            [(numbers, &mut out[len..len + LANES])],
        );
    }
    &out[..len]
}

/// A signed comparison is one instruction, and places are small.
#[inline(always)]
fn is_before<S: Simd>(places: u32x8<S>, end: usize) -> mask32x8<S> {
    places.cast_signed().simd_lt(end as i32)
}

impl Search<'_, '_> {
    /// Sweeps a strip for each of its own agents. Most circles are done in eight lanes, by a loop that
    /// calls nothing. It stops for any other, and when the page is full.
    fn within(&mut self, strip: usize) {
        let Range { start: mut a, end } = self.columns.places(strip..strip + 1);
        while a < end {
            if self.columns.layers.is_empty() {
                let (view, page, len) = (self.view, &mut *self.page, self.len);
                (a, self.len) = with_simd!(self.engine, simd => {
                    let (view, page, mut a, mut len, end) = (view.evened(), page, a, len, end);
                    while a < end && len < PAGE && !view.may_reach(a, a + 1 + LANES, end) {
                        len = view.add(simd, (page, len), a, a + 1, end);
                        a += 1;
                    }
                    (a, len)
                });
                self.flush_if_full();
            }
            if a < end {
                self.sweep(Sweep { a, others: a + 1..end, strip });
                a += 1;
            }
        }
    }

    /// Sweeps the strips above one for those of its agents that reach them, in the same way, but with
    /// sixteen lanes.
    fn above(&mut self, mut crossing: &[u32], strip: usize, band: &Range<usize>) {
        let (next, height) = (self.layout.wrapped(strip + 1), self.layout.height);
        let mut rest = self.columns.places(next..next + 1);
        let is_plain = self.columns.layers.is_empty() && band.contains(&next);
        while !crossing.is_empty() {
            let (view, page, len) = (self.view, &mut *self.page, self.len);
            (crossing, rest, self.len) = with_simd!(self.engine, simd => {
                let (view, page, mut len, is_plain) = (view.evened(), page, len, is_plain);
                let (mut crossing, mut rest, widest) = (crossing, rest, height / (2.0 * NEAR));
                while let [a, later @ ..] = crossing {
                    let a = *a as usize;
                    view.catch_up(simd, a, &mut rest);
                    let is_short = view.radius[a] <= widest && !view.may_reach(a, rest.start + 2 * LANES, rest.end);
                    if !(is_plain && is_short && len < PAGE) {
                        break;
                    }
                    len = view.add(simd, (page, len), a, rest.start, rest.end);
                    len = view.add(simd, (page, len), a, rest.start + LANES, rest.end);
                    crossing = later;
                }
                (crossing, rest, len)
            });
            self.flush_if_full();
            if let Some(&a) = crossing.split_off_first() {
                self.sweep_or_put_off(
                    Sweep { a: a as usize, others: rest.clone(), strip: next },
                    band,
                );
                if 2.0 * NEAR * self.view.radius[a as usize] > height {
                    self.sweep_far_above(a as usize, strip, band);
                }
            }
        }
    }

    /// Sweeps the rest of the strips that a large agent reaches.
    #[inline(never)]
    fn sweep_far_above(&mut self, a: usize, strip: usize, band: &Range<usize>) {
        let (layout, columns) = (self.layout, self.columns);
        let above = (2.0 * NEAR * self.view.radius[a] / layout.height) as usize;
        for distance in 2..=above.min(layout.strips - 2) + 1 {
            let other = layout.wrapped(strip + distance);
            let Range { mut start, end } = columns.places(other..other + 1);
            let left = self.view.left_end(a) - 2.0 * NEAR * columns.widest[other] - layout.step;
            let mut limit = end;
            while start < limit {
                let middle = start.midpoint(limit);
                if self.view.left_end(middle) < left { start = middle + 1 } else { limit = middle }
            }
            if start < end {
                self.sweep_or_put_off(Sweep { a, others: start..end, strip: other }, band);
            }
        }
    }

    fn sweep_or_put_off(&mut self, sweep: Sweep, band: &Range<usize>) {
        if band.contains(&sweep.strip) { self.sweep(sweep) } else { self.seams.push(sweep) }
    }

    /// Makes any sweep.
    #[inline(never)]
    fn sweep(&mut self, Sweep { a, others, strip }: Sweep) {
        let (view, mut spent) = (self.view, 0);
        with_simd!(self.engine, simd => {
            for at in others.clone().step_by(LANES) {
                let Pairs { others: numbers, mut measures, near } = view.pairs(simd, a, at, others.end);
                let is_peer = measures[2].simd_ge(view.radius[a] * (1.0 + PEER_SIZE));
                let mut meet = near;
                if !self.columns.layers.is_empty() {
                    let mut lanes = [0, 1, 2].each(|column| measures[column].to_array());
                    meet = mask32x8::from_bitmask(simd, self.refine(a, at, bits(near), &mut lanes).into());
                    measures = [0, 1, 2].each(|column| f32x8::load_array(simd, lanes[column]));
                }
                self.len += self.page.add(self.len, meet, (a as u32, numbers), measures);
                self.flush_if_full();
                spent += bits(near).count_ones() + PEER_COST * bits(meet & is_peer).count_ones();
                let passed = at - others.start;
                let is_spent = spent >= BUDGET || (passed > CANDIDATES && passed > self.most_passed(a, strip));
                if is_spent || !view.may_reach(a, at + LANES, others.end) {
                    return;
                }
            }
        });
    }

    #[cold]
    fn most_passed(&self, a: usize, strip: usize) -> usize {
        let steps =
            2.0 * NEAR * (self.view.radius[a] + self.columns.widest[strip]) / self.layout.step;
        CANDIDATES.saturating_add((CANDIDATES_PER_STEP * steps) as usize)
    }

    /// Drops the lanes whose layers don't meet or whose shapes are apart. A pair that are not both
    /// circles is rewritten as two circles with the same normal and depth.
    #[inline(never)]
    fn refine(&self, a: usize, at: usize, mut near: u8, pair: &mut [[f32; LANES]; 3]) -> u8 {
        let Columns { layers, tags, .. } = self.columns;
        for lane in lanes(near) {
            let b = at + lane;
            if !layers[a].meets(layers[b]) {
                near ^= 1 << lane;
            } else if Tag(tags[a] | tags[b]).has(Tag::SHAPED) {
                let (size, is_apart) =
                    (pair[2][lane], pair[0][lane] != 0.0 || pair[1][lane] != 0.0);
                match self.separation(a, b, size) {
                    // Two on one spot have no normal of their own, and are given any.
                    Some((normal, depth)) => {
                        let length = if is_apart { size } else { 0.0 };
                        [pair[0][lane], pair[1][lane]] = (normal * length).to_array();
                        pair[2][lane] = length + depth;
                    }
                    None => near ^= 1 << lane,
                }
            }
        }
        near
    }

    /// The normal and depth of two shapes at their aims, if they are near. `size` is their radii's sum.
    fn separation(&self, a: usize, b: usize, size: f32) -> Option<(Vec2, f32)> {
        let (Call { agents, walls, .. }, tags) = (self.sink.call, &self.columns.tags);
        let [a, b] = [a, b].map(|place| {
            let (tag, centre) = (Tag(tags[place]), self.columns.centre(place));
            walls.colliders.placed(agents.slot(tag)).moved_to(agents.aim(tag, centre))
        });
        if let (Solid::Shape(first), Solid::Shape(second)) = (a.solid, b.solid)
            && let Some((normal, distance)) = first.separation(a.pose, second, b.pose)
        {
            let is_near = distance as f32 <= (NEAR - 1.0) * size;
            return is_near.then(|| (normal.to_vec2(), -distance as f32));
        }
        a.deepest_contact(&b).map(|contact| (contact.normal, contact.depth))
    }

    #[inline(always)]
    fn flush_if_full(&mut self) {
        if self.len >= PAGE {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        self.len = with_simd!(self.engine, simd => self.page.flush(simd, self.len, self.sink));
    }
}
