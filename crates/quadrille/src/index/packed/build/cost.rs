//! The cost model: how many rows a strip of the scene wants, judged from a sample of its boxes.

use core::ops::Range;

use crate::math::{Aabb, scalar};

/// Cycles for a row, however short.
const ROW_COST: f32 = 600.0;
/// Cycles for a copy of a box in a second row.
const GHOST_COST: f32 = 20.0;
/// Cycles for two boxes of a row that overlap in x.
const TEST_COST: f32 = 1.5;
/// A shorter row would be mostly padding.
const SHORTEST_ROW: f32 = 20.0;
/// A row of this many is quick to search, whatever its shape.
const SEARCHABLE_ROW: f32 = 80.0;
/// Rows are at most this many times as high as the space between boxes. Points overlap nothing,
/// but searches among them still need rows.
const SPACINGS_PER_ROW: f32 = 4.0;
/// Fewer overlaps than this in a sample say too little, and their rate is worked out from sizes.
const ENOUGH_OVERLAPS: usize = 30;
/// Heights are measured over this many samples at a time, so that one gap doesn't count.
const SPAN: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Strip {
    /// Its places in the sample.
    pub(super) samples: Range<usize>,
    pub(super) rows: f32,
    /// Cycles in a frame, beyond what any layout costs.
    pub(super) cost: f32,
    /// The distance from one entry of a row to the next.
    pub(super) pitch: f32,
}

/// Sorts a sample by height and cuts it into strips. Each box stands for `weight` others.
pub(super) fn strips(sample: &mut [Aabb], weight: f32) -> impl Iterator<Item = Strip> {
    sample.sort_unstable_by(|a, b| a.min.y.total_cmp(&b.min.y));
    let (len, count) = (sample.len(), (sample.len() / Strip::SAMPLES).max(1));
    (0..count).map(move |strip| {
        Strip::new(sample, strip * len / count..(strip + 1) * len / count, weight)
    })
}

impl Strip {
    /// A strip has at least this many samples, if there are enough, and fewer than twice as many.
    pub(super) const SAMPLES: usize = 64;

    fn new(sample: &[Aabb], samples: Range<usize>, weight: f32) -> Self {
        let (boxes, everyone) = (&sample[samples.clone()], weight * sample.len() as f32);
        let population = weight * boxes.len() as f32;
        let (width, overlap_rate) = across(boxes);
        let height = scalar::max(occupied_height(boxes), f32::MIN_POSITIVE);
        let all_heights: f32 = boxes.iter().map(|aabb| aabb.size().y).sum();
        // How many boxes a border between two rows would cut.
        let cut = scalar::min(weight * all_heights / height, everyone);

        let border_cost = ROW_COST + GHOST_COST * cut;
        let balanced = scalar::sqrt(2.0 * border_cost / (TEST_COST * overlap_rate));
        let searchable = SPACINGS_PER_ROW * scalar::sqrt(population * width / height);
        let searchable = scalar::max(searchable, SEARCHABLE_ROW);
        let shortest = scalar::max(2.0 * cut, SHORTEST_ROW);
        let row = scalar::clamp(scalar::min(balanced, searchable), shortest, 2.0 * everyone);
        let tests = overlap_rate * scalar::min(row + cut, everyone) / 2.0;
        Self {
            samples,
            rows: population / row,
            cost: population * (border_cost / row + TEST_COST * tests),
            pitch: width / scalar::min(row, everyone),
        }
    }
}

/// The width that boxes occupy, without the gaps between clusters, and the chance that two
/// overlap in x.
fn across(boxes: &[Aabb]) -> (f32, f32) {
    let mut spans = [(0.0, 0.0); 2 * Strip::SAMPLES];
    let spans = &mut spans[..boxes.len()];
    for (span, aabb) in spans.iter_mut().zip(boxes) {
        *span = (aabb.min.x, aabb.max.x);
    }
    spans.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    // Among random points, the median gap is ln 2 of the mean.
    let gap = median_above_zero(spans.windows(2).map(|two| two[1].0 - two[0].0));
    let width = gap / core::f32::consts::LN_2 * boxes.len() as f32;

    let later_overlaps = |(place, span): (usize, &(f32, f32))| {
        spans[place + 1..].iter().take_while(|later| later.0 <= span.1).count()
    };
    let overlaps: usize = spans.iter().enumerate().map(later_overlaps).sum();
    let pairs = (boxes.len() * (boxes.len() - 1) / 2).max(1) as f32;
    if overlaps >= ENOUGH_OVERLAPS {
        return (width, overlaps as f32 / pairs);
    }
    let mean_width = spans.iter().map(|span| span.1 - span.0).sum::<f32>() / boxes.len() as f32;
    (width, scalar::min(2.0 * mean_width / width, scalar::min(ENOUGH_OVERLAPS as f32 / pairs, 1.0)))
}

/// The height that boxes in order occupy, without the gaps between clusters.
fn occupied_height(boxes: &[Aabb]) -> f32 {
    let rise = |run: &[Aabb]| run[run.len() - 1].min.y - run[0].min.y;
    let typical = median_above_zero(boxes.windows(SPAN + 1).step_by(SPAN / 2).map(rise));
    scalar::min(rise(boxes), 1.25 * typical * boxes.len() as f32 / SPAN as f32)
}

/// Zeros are left out, as boxes on a lattice have many. It is 0 if nothing else is there.
fn median_above_zero(values: impl Iterator<Item = f32>) -> f32 {
    let (mut kept, mut count) = ([0; 2 * Strip::SAMPLES], 0);
    for value in values.filter(|&value| value > 0.0) {
        kept[count] = value.to_bits();
        count += 1;
    }
    f32::from_bits(*kept[..count.max(1)].select_nth_unstable(count / 2).1)
}
