//! Turns pairs of neighbours into contacts, a page at a time.
//!
//! Pairs come in order along the strips, so those near each other in a page share agents. The page is
//! cut into sixteen runs, and a batch takes one pair from every other run. Its lanes then rarely
//! share an agent, the next batch never waits for it, and each run is still solved in order.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8, u16x16, u32x8};

use super::brakes::{Brakes, CRUSHED, Pressed};
use super::contacts::{Batch, Contact, Contacts, Push, Stretch, UNIT, pack_normals};
use super::intake::Call;
use super::sort::{Columns, MASSES};
use crate::index::simd::{LANES, columns, compress, lane_numbers};

pub(super) const PAGE: usize = 2048;
const RUNS: usize = 2 * LANES;
/// Runs are read this many pairs at a time.
const STEPS: usize = 4;
/// An overlap is let be if it is under this share of the distance at which two agents touch, or
/// under `SLOP_ULPS`. Otherwise agents that only touch would never come to rest.
const SLOP: f32 = 1.0 / 1024.0;
const SLOP_ULPS: f32 = 2.0;
/// Rounding is never allowed more than this share, as one agent far out may have set the ulp.
const MOST_SLOP: f32 = 1.0 / 64.0;

/// A batch names agents in 16 bits, counting from this far before the first of its page. Strips are
/// numbered round and round, so a neighbour may come earlier.
const BEFORE_PAGE: u32 = 1 << 13;

/// A page may run over by this many.
const SPARE: usize = 2 * LANES;

type Column = [u32; PAGE + SPARE];

/// The pairs found since the last flush. Floats are kept as their bits.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Page {
    a: Column,
    b: Column,
    /// The offset from `a` to `b`. A flush turns these into the normal and the depth.
    x: Column,
    y: Column,
    /// The distance at which they touch. A flush turns it into the share.
    reach: Column,
    /// A flush fills this with both agents, as a batch names them.
    agents: Column,
}

/// What a flush reads, and where it writes.
pub(super) struct Sink<'a> {
    pub(super) columns: &'a Columns,
    pub(super) call: &'a Call<'a>,
    /// The place of the part's first agent.
    pub(super) first: usize,
    /// The band's.
    pub(super) moves: &'a [Push],
    pub(super) brakes: &'a mut Brakes,
    pub(super) contacts: &'a mut Contacts,
    pub(super) is_weighed: bool,
    /// Whether the pairs join two bands.
    pub(super) is_seam: bool,
}

#[inline(always)]
fn eight(column: &mut Column, at: usize) -> &mut [u32] {
    &mut column[at..at + LANES]
}

#[inline(always)]
fn floats<S: Simd>(simd: S, column: &mut Column, at: usize) -> f32x8<S> {
    u32x8::from_slice(simd, eight(column, at)).bitcast()
}

/// The part of each push that the first agent takes, and the lesser radius.
#[inline(always)]
fn weigh<S: Simd>(simd: S, columns: &Columns, [a, b]: [&[u32; LANES]; 2]) -> (f32x8<S>, f32x8<S>) {
    #[inline(always)]
    fn gather<S: Simd>(simd: S, column: &[f32], places: &[u32; LANES]) -> f32x8<S> {
        f32x8::from_fn(simd, |lane| column[places[lane] as usize])
    }
    let radii = (gather(simd, &columns.radius, a), gather(simd, &columns.radius, b));
    let (a, b) = match columns.masses.is_empty() {
        true => ((radii.0 * radii.0).max(MASSES.0), (radii.1 * radii.1).max(MASSES.0)),
        false => (gather(simd, &columns.masses, a), gather(simd, &columns.masses, b)),
    };
    (b / (a + b), radii.0.min(radii.1))
}

impl Page {
    pub(super) const EMPTY: Self = {
        let empty = [0; PAGE + SPARE];
        Self { a: empty, b: empty, x: empty, y: empty, reach: empty, agents: empty }
    };

    /// Adds the chosen lanes after the first `len` pairs, and returns how many there were.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        len: usize,
        chosen: mask32x8<S>,
        (a, b): (u32, u32x8<S>),
        [x, y, reach]: [f32x8<S>; 3],
    ) -> usize {
        eight(&mut self.a, len).fill(a);
        compress(
            chosen,
            [
                (b, eight(&mut self.b, len)),
                (x.to_bits(), eight(&mut self.x, len)),
                (y.to_bits(), eight(&mut self.y, len)),
                (reach.to_bits(), eight(&mut self.reach, len)),
            ],
        )
    }

    /// Makes contacts of the first `len` pairs, or of a whole page, and returns how many are left.
    #[inline(always)]
    pub(super) fn flush<S: Simd>(&mut self, simd: S, len: usize, sink: &mut Sink) -> usize {
        let taken = len.min(PAGE);
        self.measure(simd, taken, sink);
        let run = if sink.is_seam { 0 } else { self.batch(simd, taken, sink) };
        let (list, first) = match sink.is_seam {
            true => (&mut sink.contacts.seams, 0),
            false => (&mut sink.contacts.singles, sink.first as u32),
        };
        list.extend((RUNS * run..taken).map(|at| self.contact(at, first)));
        for column in [&mut self.a, &mut self.b, &mut self.x, &mut self.y, &mut self.reach] {
            column.copy_within(taken..len, 0);
        }
        len - taken
    }

    /// Makes batches of as many pairs as it can, and gives the length of their runs.
    #[inline(always)]
    fn batch<S: Simd>(&mut self, simd: S, len: usize, sink: &mut Sink) -> usize {
        let (run, first) = (len / (RUNS * STEPS) * STEPS, self.a[0].saturating_sub(BEFORE_PAGE));
        // Whether the names fit must not depend on where the part begins.
        let (origin, mut all) = (first.max(sink.first as u32), u32x8::splat(simd, 0));
        for at in (0..run * RUNS / LANES).map(|block| block * LANES % PAGE) {
            let a = u32x8::from_slice(simd, eight(&mut self.a, at));
            let b = u32x8::from_slice(simd, eight(&mut self.b, at));
            all |= (a - first) | (b - first);
            ((a - origin) | ((b - origin) << 16)).store_slice(eight(&mut self.agents, at));
        }
        if run == 0 || (all >> 16).simd_ne(0).any_true() {
            return 0;
        }
        let (origin, start) = (origin - sink.first as u32, sink.contacts.batches.len() as u32);
        sink.contacts.reserve(run * RUNS / LANES, sink.is_weighed);
        for step in (0..run).step_by(STEPS) {
            self.deal(simd, (run, step), origin, sink);
        }
        let batches = start..sink.contacts.batches.len() as u32;
        sink.contacts.pages.push(Stretch { batches, origin, first: self.a[0] - sink.first as u32 });
        run
    }

    #[inline(always)]
    fn contact(&self, at: usize, first: u32) -> Contact {
        Contact {
            a: self.a[at] - first,
            b: self.b[at] - first,
            normal: self.x[at],
            depth: f32::from_bits(self.y[at]),
            share: f32::from_bits(self.reach[at]),
        }
    }

    /// Works out each pair's normal, depth and share.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, len: usize, sink: &mut Sink) {
        let zero = f32x8::splat(simd, 0.0);
        // Lanes past the end must name agents of the band.
        for column in [&mut self.a, &mut self.b] {
            let first = column[0];
            column[len..len.next_multiple_of(LANES)].fill(first);
        }
        let ulp = sink.call.layout.ulp;
        for at in (0..len.div_ceil(LANES)).map(|block| block * LANES % PAGE) {
            let real = lane_numbers(simd).simd_lt((len - at) as u32);
            let (mut x, mut y) = (floats(simd, &mut self.x, at), floats(simd, &mut self.y, at));
            let reach = floats(simd, &mut self.reach, at);
            let distance = (x * x + y * y).sqrt();
            let (mut length, coincide) = (distance, distance.simd_eq(zero));
            if coincide.any_true() {
                let (any_x, any_y) = self.any_way(simd, at);
                (x, y) = (coincide.select(any_x, x), coincide.select(any_y, y));
                length = (x * x + y * y).sqrt();
            }
            let (depth, scale) = (reach - distance, f32x8::splat(simd, 1.0) / length);
            let rounding = (reach * MOST_SLOP).min((reach * f32::EPSILON + ulp) * SLOP_ULPS);
            let is_slight = depth.simd_gt(zero) & depth.simd_le(rounding.max(reach * SLOP));
            let wanted = is_slight.select(zero, depth);
            let agents =
                [&self.a, &self.b].map(|it| it[at..].first_chunk().expect("it has some to spare"));
            let (share, radius) = match sink.is_weighed {
                true => weigh(simd, sink.columns, agents),
                false => (zero + 0.5, reach * 0.5),
            };
            let (normal, depth) = ([x * scale, y * scale], real.select(depth, zero));
            if !sink.is_seam && depth.simd_gt(radius * (2.0 * CRUSHED.0)).any_true() {
                sink.brakes.press(
                    simd,
                    sink.moves,
                    Pressed { agents, normal, depth, radius, share },
                );
            }
            pack_normals(normal[0], normal[1]).store_slice(eight(&mut self.x, at));
            (wanted * UNIT).to_bits().store_slice(eight(&mut self.y, at));
            share.to_bits().store_slice(eight(&mut self.reach, at));
        }
    }

    /// An arbitrary direction for each pair, so that agents on one spot spread out evenly.
    #[inline(always)]
    fn any_way<S: Simd>(&mut self, simd: S, at: usize) -> (f32x8<S>, f32x8<S>) {
        let a = u32x8::from_slice(simd, eight(&mut self.a, at));
        let b = u32x8::from_slice(simd, eight(&mut self.b, at));
        let hash = a * 0x9E37_79B9 + b * 0x85EB_CA6B + 1;
        let hash = ((hash ^ (hash >> 15)) * 0xC2B2_AE35).cast_signed();
        let (x, y): (f32x8<S>, f32x8<S>) =
            ((hash >> 16).to_float(), ((hash << 16) >> 16).to_float());
        (x + 0.5, y + 0.5)
    }

    /// Makes batches of four steps along every run.
    #[inline(always)]
    fn deal<S: Simd>(&self, simd: S, (run, step): (usize, usize), first: u32, sink: &mut Sink) {
        let mut dealt = [[[f32x8::splat(simd, 0.5); STEPS]; 4]; 2];
        for (half, [agents, normal, depth, share]) in dealt.iter_mut().enumerate() {
            let start = half * run + step;
            *agents = read_runs(simd, &self.agents, start, run);
            *normal = read_runs(simd, &self.x, start, run);
            *depth = read_runs(simd, &self.y, start, run);
            if sink.is_weighed {
                *share = read_runs(simd, &self.reach, start, run);
            }
        }
        let Contacts { batches, shares, singles, .. } = &mut *sink.contacts;
        for step in 0..STEPS {
            for [agents, normal, depth, share] in &dealt {
                let batch = Batch {
                    agents: agents[step].to_bits().to_array(),
                    normal: normal[step].to_bits().to_array(),
                    depth: depth[step].to_array(),
                };
                if any_repeats(agents[step].to_bits()) {
                    singles.extend(
                        (0..LANES).map(|lane| batch.contact(lane, first, share[step][lane])),
                    );
                    continue;
                }
                batches.push(batch);
                if sink.is_weighed {
                    let share: i32x8<S> = (share[step] * UNIT + 0.5).to_int();
                    shares.push(core::array::from_fn(|lane| share[lane] as u16));
                }
            }
        }
    }
}

/// Four steps along every other run, with one run to a lane.
#[inline(always)]
fn read_runs<S: Simd>(simd: S, column: &Column, start: usize, run: usize) -> [f32x8<S>; STEPS] {
    columns(simd, |lane| {
        let four = &column[(start + 2 * lane * run) % PAGE..][..STEPS];
        [0, 1, 2, 3].map(|step| f32::from_bits(four[step]))
    })
}

/// Whether two lanes share an agent.
#[inline(always)]
fn any_repeats<S: Simd>(agents: u32x8<S>) -> bool {
    let straight: u16x16<S> = agents.bitcast();
    let swapped: u16x16<S> = ((agents << 16) | (agents >> 16)).bitcast();
    let mut found = straight.simd_eq(swapped);
    macro_rules! turned_by {
        ($($lanes:literal)*) => {$(
            let turned: u16x16<S> = agents.rotate_elements_left::<$lanes>().bitcast();
            found |= straight.simd_eq(turned) | swapped.simd_eq(turned);
        )*};
    }
    turned_by!(1 2 3 4);
    found.any_true()
}
