//! Divides the bodies into strips that threads can solve side by side, and runs the substeps.
//!
//! The constraints that cross between strips are solved on one thread, between the passes. The
//! strips depend only on where the bodies are, so the result is the same on any number of threads.

use alloc::vec::Vec;

use super::axes::{Axis, AxisConstraint, AxisRow};
use super::batch::{Batch, ROW_BITS, Rows};
use super::bodies::{Bodies, Body, FreeMotion, limited};
use super::coloring::Entry;
use super::points::PointRow;
use super::softness::Substep;
use crate::index::simd::{Engine, with_simd};
use crate::math::{Vec2, scalar};
use crate::parallel;

/// Fewer than this in a strip don't repay a thread, or the constraints at its edges.
const BODIES_PER_REGION: usize = 700;
const MOST_REGIONS: usize = 8;
/// The strips are cut by the positions of this many bodies.
const SAMPLE: usize = 128;
/// A quarter would be stable under a steady load. The rest is for a load that grows within a step.
const TENSION_MARGIN: f32 = 2.0;

/// A body's region, and its number there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place(u32);

impl Place {
    /// Of anything that doesn't move.
    pub(crate) const STILL: Self = Self(0);

    #[inline]
    fn region(self) -> usize {
        self.0 as usize % MOST_REGIONS
    }

    #[inline]
    fn number(self) -> u32 {
        self.0 / MOST_REGIONS as u32
    }
}

/// Aligned so that no two threads write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Region {
    motions: Vec<FreeMotion>,
    batch: Batch,
}

#[derive(Debug, Default)]
pub(crate) struct Solver {
    pub(crate) engine: Engine,
    regions: Vec<Region>,
    in_use: usize,
    border: Batch,
    /// Each region has a run of `stride` in these.
    velocities: Vec<[f32; 4]>,
    shifts: Vec<[f32; 4]>,
    /// Empty if there are no joints. See [`add_tension`](Self::add_tension).
    least_inertias: Vec<f32>,
    stride: usize,
    h: f32,
}

impl Solver {
    /// Starts a step, and gives each of `count` bodies a place by its position.
    pub(crate) fn begin(
        &mut self,
        h: f32,
        count: usize,
        position: impl Fn(usize) -> [f64; 2],
        places: &mut Vec<Place>,
    ) {
        // An even number shares out well among two threads or four.
        self.in_use = ((count / BODIES_PER_REGION).isqrt() * 2).clamp(1, MOST_REGIONS);
        self.in_use = if count < 2 * BODIES_PER_REGION { 1 } else { self.in_use };
        let (mut axis, mut cuts) = (0, [f64::INFINITY; MOST_REGIONS - 1]);
        if self.in_use > 1 {
            let sorted = [0, 1].map(|axis| {
                let mut sample: [f64; SAMPLE] =
                    core::array::from_fn(|at| position(scattered(at, count))[axis]);
                sample.sort_unstable_by(f64::total_cmp);
                sample
            });
            let spread = |axis: usize| sorted[axis][SAMPLE * 7 / 8] - sorted[axis][SAMPLE / 8];
            axis = usize::from(spread(1) > spread(0));
            (1..self.in_use)
                .for_each(|cut| cuts[cut - 1] = sorted[axis][cut * SAMPLE / self.in_use]);
        }
        let mut counts = [1; MOST_REGIONS];
        places.clear();
        places.extend((0..count).map(|body| {
            let at = position(body)[axis];
            let region = cuts[..self.in_use - 1].iter().filter(|&&cut| at >= cut).count();
            counts[region] += 1;
            Place(((counts[region] - 1) * MOST_REGIONS + region) as u32)
        }));
        (self.h, self.stride) = (h, counts.into_iter().max().unwrap_or(1).next_multiple_of(8));
        for all in [&mut self.velocities, &mut self.shifts] {
            all.clear();
            all.resize(self.in_use * self.stride, [0.0; 4]);
        }
        if self.regions.len() < self.in_use {
            self.regions.resize_with(self.in_use, Region::default);
        }
        for region in &mut self.regions[..self.in_use] {
            region.motions.clear();
            region.motions.push(FreeMotion::new(&Body::default(), h));
            region.batch.clear();
        }
        self.border.clear();
        self.least_inertias.clear();
    }

    /// Bodies must be added in the order that they were given their places.
    #[inline]
    pub(crate) fn add_body(&mut self, place: Place, body: &Body) {
        let at = self.index(place);
        self.velocities[at] = [body.velocity.x, body.velocity.y, body.spin, body.inverse_mass];
        self.shifts[at][3] = body.inverse_inertia;
        self.regions[place.region()].motions.push(FreeMotion::new(body, self.h));
    }

    /// `row` is a list among those given to [`solve`](Self::solve), and a place in it.
    #[inline]
    pub(crate) fn add_contact(&mut self, places: [Place; 2], (list, at): (usize, usize), tag: u32) {
        let (batch, bodies) = self.batch_for(places);
        batch.contact_colors.entries.push(Entry {
            bodies,
            row: (list << ROW_BITS | at) as u32,
            tag,
        });
    }

    #[inline]
    pub(crate) fn add_point(&mut self, places: [Place; 2], row: PointRow, tag: u32) {
        self.add_tension(places, row.impulse.length(), row.arms);
        let (batch, bodies) = self.batch_for(places);
        batch.point_colors.entries.push(Entry { bodies, row: batch.point_rows.len() as u32, tag });
        batch.point_rows.push(row);
    }

    pub(crate) fn add_axis(&mut self, places: [Place; 2], row: AxisRow) {
        if !matches!(row.axis, Axis::Angle(_)) {
            self.add_tension(places, row.impulses.iter().sum::<f32>().abs(), row.arms);
        }
        let (batch, bodies) = self.batch_for(places);
        batch.axes.push(AxisConstraint::new(row, bodies));
    }

    /// A pull on an arm swings a body into line like a stiff spring, and a light link under a heavy
    /// load would swing faster than substeps can follow. Such a link gets just enough inertia that
    /// they can. This is known as geometric stiffness.
    #[inline]
    fn add_tension(&mut self, places: [Place; 2], impulse: f32, arms: [Vec2; 2]) {
        self.least_inertias.resize(self.shifts.len(), 0.0);
        for (place, arm) in places.into_iter().zip(arms) {
            let at = self.index(place);
            self.least_inertias[at] += TENSION_MARGIN * self.h * impulse * arm.length();
        }
    }

    #[inline]
    fn batch_for(&mut self, places @ [a, b]: [Place; 2]) -> (&mut Batch, [u32; 2]) {
        if a == Place::STILL || b == Place::STILL || a.region() == b.region() {
            return (&mut self.regions[a.region().max(b.region())].batch, [a.number(), b.number()]);
        }
        let bodies = places.map(|place| self.index(place) as u32);
        (&mut self.border, bodies)
    }

    #[inline]
    fn index(&self, place: Place) -> usize {
        place.region() * self.stride + place.number() as usize
    }

    pub(crate) fn solve(&mut self, substeps: u32, rows: Rows) {
        for (shift, least) in self.shifts.iter_mut().zip(&self.least_inertias) {
            shift[3] = scalar::min(1.0 / least, shift[3]);
        }
        let (engine, h, substep) = (self.engine, self.h, &Substep::new(self.h));
        self.in_regions(&|region, bodies| {
            with_simd!(engine, simd => bodies.accelerate(simd, &mut region.motions, h));
            region.batch.prepare(engine, bodies, rows);
        });
        self.at_border(|batch, bodies| batch.prepare(engine, bodies, rows));
        for done in 0..substeps {
            self.in_regions(&|region, bodies| {
                if done > 0 {
                    with_simd!(engine, simd => bodies.accelerate(simd, &mut region.motions, h));
                }
                region.batch.solve(engine, bodies, substep);
            });
            self.at_border(|batch, bodies| batch.solve(engine, bodies, substep));
            self.in_regions(&|region, bodies| {
                with_simd!(engine, simd => bodies.advance(simd, h));
                region.batch.relax(engine, bodies, h);
            });
            self.at_border(|batch, bodies| batch.relax(engine, bodies, h));
        }
    }

    fn in_regions(&mut self, work: &(dyn Fn(&mut Region, &mut Bodies) + Sync)) {
        let bodies =
            self.velocities.chunks_mut(self.stride).zip(self.shifts.chunks_mut(self.stride));
        parallel::for_each(
            parallel::thread_count(self.in_use, 1),
            self.regions.iter_mut().zip(bodies),
            |(region, (velocities, shifts))| {
                work(region, &mut Bodies { velocities, shifts });
            },
        );
    }

    fn at_border(&mut self, work: impl FnOnce(&mut Batch, &mut Bodies)) {
        work(
            &mut self.border,
            &mut Bodies { velocities: &mut self.velocities, shifts: &mut self.shifts },
        );
    }

    /// Makes every velocity and movement [`sane`](super::sane) and within range, once the step is done.
    pub(crate) fn limit(&mut self) {
        with_simd!(self.engine, simd => for all in [&mut self.velocities, &mut self.shifts] {
            // A region has an even number of places.
            for lanes in all.as_flattened_mut().as_chunks_mut().0 {
                *lanes = limited(simd, lanes);
            }
        });
    }

    /// A body's velocity and spin.
    #[inline]
    pub(crate) fn velocity(&self, place: Place) -> (Vec2, f32) {
        let [x, y, spin, _] = self.velocities[self.index(place)];
        (Vec2::new(x, y), spin)
    }

    /// How far a body has moved and turned.
    #[inline]
    pub(crate) fn shift(&self, place: Place) -> (Vec2, f32) {
        let [x, y, angle, _] = self.shifts[self.index(place)];
        (Vec2::new(x, y), angle)
    }

    /// Takes some of a body's movement back.
    pub(crate) fn hold_back(&mut self, place: Place, by: Vec2, turn: f32) {
        let at = self.index(place);
        let [x, y, angle, _] = &mut self.shifts[at];
        (*x, *y, *angle) = (*x - by.x, *y - by.y, *angle - turn);
    }

    /// `angular` is about the centre of mass.
    pub(crate) fn apply_impulse(&mut self, place: Place, linear: Vec2, angular: f32) {
        let at = self.index(place);
        let [x, y, spin, inverse_mass] = &mut self.velocities[at];
        (*x, *y) = (*x + *inverse_mass * linear.x, *y + *inverse_mass * linear.y);
        *spin += self.shifts[at][3] * angular;
    }

    fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.regions[..self.in_use].iter().map(|region| &region.batch).chain([&self.border])
    }

    /// Visits each contact's tag, with its last impulses at each point and of friction, and its
    /// total along the normal.
    #[inline]
    pub(crate) fn for_each_contact(&self, mut visit: impl FnMut(u32, [f32; 4])) {
        with_simd!(self.engine, simd => {
            for batch in self.batches() {
                for (group, contacts) in batch.contact_colors.groups.iter().zip(&batch.contacts) {
                    group.visit(contacts.impulses(simd), &mut visit);
                }
            }
        });
    }

    /// Visits each point's tag, with its last impulse and its total.
    #[inline]
    pub(crate) fn for_each_point(&self, mut visit: impl FnMut(u32, [f32; 4])) {
        with_simd!(self.engine, simd => {
            for batch in self.batches() {
                for (group, points) in batch.point_colors.groups.iter().zip(&batch.points) {
                    group.visit(points.impulses(simd), &mut visit);
                }
            }
        });
    }

    /// Each axis as it ended, with its total impulse along it and about it.
    pub(crate) fn axes(&self) -> impl Iterator<Item = (&AxisRow, (Vec2, f32))> {
        self.batches().flat_map(|batch| &batch.axes).map(|axis| (&axis.row, axis.total))
    }
}

/// The `at`th of a sample of `count` items, by the golden ratio, which no regular layout lines up with.
fn scattered(at: usize, count: usize) -> usize {
    ((u64::from((at as u32).wrapping_mul(0x9e37_79b9)) * count as u64) >> 32) as usize
}
