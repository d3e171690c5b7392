//! Keeps agents out of walls without casting.
//!
//! An agent near a wall gets a fence: a line between it and each convex piece nearby. The lines
//! enclose a convex region, so no point in it, nor the way there, is in a wall. Rounds only project
//! onto those lines. Where lines can't tell the whole story, the mover has the last word.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::agent::{Tag, extent};
use super::brakes::Brakes;
use super::contacts::Push;
use super::intake::{Call, Variety};
use super::pieces::{Piece, Pieces};
use super::sort::{ColumnsMut, make_room};
use super::walls::Slider;
use crate::index::simd::{Boxes, LANES, bits, ones, with_simd};
use crate::math::{Aabb, NOISE, PLACING_ERROR, Point, ROUNDING, Vec2, max, min, scalar, tolerance};
use crate::mover::rounding::round_outward;

/// Walls are looked up once for this many agents in a row, unless they are spread over more than
/// `WIDEST_PATCH` strips' heights.
const PATCH: usize = u64::BITS as usize;
const WIDEST_PATCH: f32 = 32.0;
/// More than this are left to the mover.
const MOST_LINES: usize = 6;
/// Steps of Newton's method towards the point where a path meets a corner.
const CORNER_STEPS: usize = 3;
/// Lines nearer to parallel than this sine have no useful crossing.
const PARALLEL: f64 = 1e-6;

/// The agent may go `gap` against the normal, from its fence's origin.
#[derive(Clone, Copy, Debug)]
struct Line {
    normal: Point,
    gap: f64,
}

impl Line {
    /// How much room is left after a move. It is negative beyond the line.
    #[inline]
    fn room(&self, offset: Point) -> f64 {
        self.gap + self.normal.dot(offset)
    }
}

/// A line as the rounds see it: an agent's push must be at least so long along the normal.
#[derive(Clone, Copy, Debug)]
struct Stop {
    place: u32,
    normal: Vec2,
    least: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Fence {
    /// The agent's place, from the part's first.
    pub(super) place: u32,
    lines: Range<u32>,
    /// Somewhere that the agent can be.
    pub(super) origin: Vec2,
    pub(super) aim: Vec2,
    /// The push that the walls alone gave it.
    pub(super) by_walls: Vec2,
    /// Whether the lines keep it from every wall, if it is pushed by no more than its radius.
    pub(super) is_whole: bool,
}

/// One part's fences, in order of place, and its buffers.
#[derive(Debug, Default)]
pub(super) struct Fences {
    pub(super) list: Vec<Fence>,
    lines: Vec<Line>,
    stops: Vec<Stop>,
    pieces: Pieces,
    /// A line for each piece near one agent, with that piece's number.
    candidates: Vec<(Line, usize)>,
    slots: Vec<u32>,
}

/// One sorted strip, and what fencing it needs.
pub(super) struct Strip<'a, 'b> {
    pub(super) call: &'a Call<'a>,
    pub(super) slider: &'a mut Slider,
    pub(super) variety: &'a Variety,
    pub(super) columns: &'a mut ColumnsMut<'b>,
    /// The place of its first agent, from the part's first.
    pub(super) first: usize,
}

impl Fences {
    pub(super) fn reset(&mut self, expected: usize) {
        self.list.clear();
        self.lines.clear();
        self.stops.clear();
        self.list.reserve(expected);
        self.lines.reserve(expected + expected / 4 + MOST_LINES * PATCH);
        self.stops.reserve(expected + expected / 4 + MOST_LINES * PATCH);
        self.pieces.reserve(2 * PATCH);
        self.slots.reserve(PATCH.saturating_sub(self.slots.len()));
        self.candidates.reserve(PATCH.saturating_sub(self.candidates.len()));
    }

    /// Fences the agents of a strip that are near walls.
    pub(super) fn fence_strip(&mut self, strip: &mut Strip) {
        let len = strip.columns.x.len();
        for start in (0..len).step_by(PATCH).filter(|_| strip.call.walls.exist()) {
            self.fence_patch(strip, start..len.min(start + PATCH));
        }
    }

    fn fence_patch(&mut self, strip: &mut Strip, patch: Range<usize>) {
        let near =
            with_simd!(strip.call.engine, simd => self.find_near(simd, strip, patch.clone()));
        let Some(near) = near else {
            let middle = patch.start.midpoint(patch.end);
            self.fence_patch(strip, patch.start..middle);
            return self.fence_patch(strip, middle..patch.end);
        };
        let count = near.count_ones() as usize;
        make_room(&mut self.list, count);
        make_room(&mut self.lines, MOST_LINES * count);
        make_room(&mut self.stops, MOST_LINES * count);
        for bit in ones(near) {
            let place = patch.start + bit;
            let fence = self.fence(strip, place, 1 << bit);
            strip.columns.tags[place] |= Tag::FENCED;
            self.list.push(fence);
        }
    }

    /// Lists the pieces around a patch, and gives a bit for each agent that is near any. Gives none
    /// if the patch should be divided.
    #[inline(always)]
    fn find_near<S: Simd>(&mut self, simd: S, strip: &Strip, patch: Range<usize>) -> Option<u64> {
        let ColumnsMut { x, y, radius, .. } = &*strip.columns;
        let mut reaches = [Boxes::splat(simd, Aabb::EMPTY); PATCH / LANES];
        let reaches = &mut reaches[..patch.len().div_ceil(LANES)];
        let mut all = Boxes::splat(simd, Aabb::EMPTY);
        for (reach, at) in reaches.iter_mut().zip(patch.clone().step_by(LANES)) {
            let (x, y) = (padded(simd, &x[at..patch.end]), padded(simd, &y[at..patch.end]));
            // An agent starts and ends within its radius of its aim.
            let rounding = x.abs().max(y.abs()) * (2.0 * PLACING_ERROR) as f32;
            let half = padded(simd, &radius[at..patch.end]) * 2.0 + rounding;
            *reach = Boxes { min_x: x - half, min_y: y - half, max_x: x + half, max_y: y + half };
            all = all.union(*reach);
        }
        let area = all.bounds();
        if patch.len() > 1 && area.size().max_element() > WIDEST_PATCH * strip.call.layout.height {
            return None;
        }
        self.list_pieces(strip, area);
        let (real, mut near_any) = (u64::MAX >> (PATCH - patch.len()), 0);
        for piece in &mut self.pieces.list {
            let (aabb, mut near) = (Boxes::splat(simd, piece.aabb()), 0);
            for (number, reach) in reaches.iter().enumerate() {
                near |= u64::from(bits(reach.overlap(aabb))) << (number * LANES);
            }
            piece.near = near & real;
            let (all_layers, tags) = (&strip.call.walls.colliders.layers, &strip.columns.tags);
            let layers = all_layers[piece.slot as usize];
            if piece.blocks.is_some() || !strip.variety.all_meet(layers) {
                for bit in ones(piece.near) {
                    let own =
                        all_layers[strip.call.agents.slot(Tag(tags[patch.start + bit])) as usize];
                    let is_stopped =
                        layers.meets(own) && piece.blocks.is_none_or(|it| it & own.own != 0);
                    piece.near ^= u64::from(!is_stopped) << bit;
                }
            }
            near_any |= piece.near;
        }
        Some(near_any)
    }

    #[inline(never)]
    fn list_pieces(&mut self, strip: &Strip, area: Aabb) {
        strip.call.walls.list(area, strip.variety.any, &mut self.slots);
        self.pieces.clear();
        self.slots.iter().for_each(|&slot| self.pieces.add(strip.call.walls.colliders, slot, area));
    }

    /// Fences the agent that has this bit in the patch.
    fn fence(&mut self, strip: &mut Strip, place: usize, bit: u64) -> Fence {
        let (Call { agents, walls, .. }, tag) = (strip.call, Tag(strip.columns.tags[place]));
        let aim = agents.aim(tag, Vec2::new(strip.columns.x[place], strip.columns.y[place]));
        let (start, radius) = (agents.position(tag).get(), f64::from(strip.columns.radius[place]));
        let slot = tag.has(Tag::SHAPED).then(|| agents.slot(tag));
        let shape = slot.map(|slot| walls.colliders.placed(slot));
        let offset = slot.map_or(Point::ZERO, |slot| extent(walls.colliders, slot).center().into());
        let reach =
            |normal: Point| shape.map_or(radius, |it| it.extent(-normal) + offset.dot(normal));
        let slack = tolerance(aim.abs().max_element().into(), radius, radius);

        let (mut origin, mut path) = (start, Point::from(aim) - start.into());
        let mut is_whole = shape.is_none() && self.measure(bit, origin.into(), reach, slack);
        if !is_whole {
            if !tag.has(Tag::MOVED) {
                origin = walls.walk(strip.slider, agents.slot(tag), agents.delta(tag));
            }
            path = Point::ZERO;
            is_whole = self.measure(bit, offset + origin.into(), reach, slack);
            is_whole &= (origin - aim).abs().max_element() <= radius as f32;
        }

        // Nearest first, and none for a piece behind a line already drawn. That hides the seams.
        let (centre, first) = (offset + origin.into(), self.lines.len());
        let nearer = |a: &&(Line, usize), b: &&(Line, usize)| a.0.gap.total_cmp(&b.0.gap);
        while let Some(&(line, number)) = self.candidates.iter().min_by(nearer) {
            if self.lines.len() == first + MOST_LINES {
                is_whole = false;
                break;
            }
            let pieces = &self.pieces;
            let room =
                |piece: &Piece, normal| pieces.clearance(piece, centre, normal) - reach(normal);
            let piece = &pieces.list[number];
            let line = along_path(
                line,
                path,
                slack,
                |normal| room(piece, normal),
                |travel| pieces.normal_at(piece, centre + travel),
            );
            self.lines.push(Line { gap: max(line.gap, 0.0), ..line });
            self.candidates.retain(|&(_, other)| {
                other != number && room(&pieces.list[other], line.normal) < line.gap - 0.5 * slack
            });
        }
        let (lines, to_aim) = (&self.lines[first..], Point::from(aim) - origin.into());
        let (place, by_walls) =
            ((strip.first + place) as u32, (confine(lines, path) - to_aim).to_vec2());
        let stop = |line: &Line| Stop {
            place,
            normal: line.normal.to_vec2(),
            least: -line.room(to_aim) as f32,
        };
        self.stops.extend(lines.iter().map(stop));
        Fence {
            place,
            lines: first as u32..self.lines.len() as u32,
            origin,
            aim,
            by_walls,
            is_whole,
        }
    }

    /// Draws a candidate line for each piece near an agent. Says whether every one parts the two.
    #[inline]
    fn measure(
        &mut self,
        bit: u64,
        centre: Point,
        reach: impl Fn(Point) -> f64,
        slack: f64,
    ) -> bool {
        self.candidates.clear();
        let mut is_clear = true;
        for (number, piece) in self.pieces.list.iter().enumerate().filter(|it| it.1.near & bit != 0)
        {
            let normal = self.pieces.normal_at(piece, centre).filter(|_| !piece.is_one_way);
            let line = normal.map(|normal| Line {
                normal,
                gap: self.pieces.clearance(piece, centre, normal) - reach(normal),
            });
            match line.filter(|line| line.gap >= -slack) {
                Some(line) => self.candidates.push((line, number)),
                None => is_clear = false,
            }
        }
        is_clear
    }

    #[inline]
    fn lines_of(&self, fence: &Fence) -> &[Line] {
        &self.lines[fence.lines.start as usize..fence.lines.end as usize]
    }

    /// Where a push would end within a fence, from its origin.
    #[inline]
    pub(super) fn confined(&self, fence: &Fence, push: Vec2) -> Point {
        confine(self.lines_of(fence), Point::from(fence.aim) - fence.origin.into() + push.into())
    }

    /// Adds to a band's pushes what the walls give, for the part of each move that is still made.
    pub(super) fn start(&self, places: Range<usize>, brakes: &Brakes, pushes: &mut [Push]) {
        for fence in among(&self.list, places.clone(), |fence| fence.place) {
            let (push, kept) = (
                &mut pushes[fence.place as usize],
                brakes.kept(fence.place as usize - places.start),
            );
            *push = (Vec2::from(*push) + fence.by_walls * kept).into();
        }
    }

    /// Ends a round for some places, by bringing each agent back over each line in turn.
    pub(super) fn solve(&self, places: Range<usize>, pushes: &mut [Push]) {
        for &Stop { place, normal, least } in among(&self.stops, places, |stop| stop.place) {
            let push = Vec2::from(pushes[place as usize]);
            pushes[place as usize] =
                (push + normal * scalar::max(least - push.dot(normal), 0.0)).into();
        }
    }

    /// Rounds a [confined](Self::confined) offset to a position, away from the lines that it touches.
    pub(super) fn position(&self, fence: &Fence, offset: Point) -> Vec2 {
        let exact = offset + fence.origin.into();
        if exact.to_vec2() == fence.origin {
            return fence.origin;
        }
        let ulp = ROUNDING * exact.magnitude();
        let touched = self.lines_of(fence).iter().filter(|line| line.room(offset) <= ulp);
        let outward = touched.fold(Point::ZERO, |sum, line| sum + line.normal);
        // The slack is the push's own rounding, so that round figures give round results.
        round_outward(exact, outward, ROUNDING * offset.magnitude())
    }
}

/// The part of a list, in order of place, that is among some places.
fn among<T>(list: &[T], places: Range<usize>, place: impl Fn(&T) -> u32) -> &[T] {
    let first = |from| list.partition_point(|item| (place(item) as usize) < from);
    &list[first(places.start)..first(places.end)]
}

/// Eight numbers, with the last of fewer repeated.
#[inline(always)]
fn padded<S: Simd>(simd: S, values: &[f32]) -> f32x8<S> {
    match values.first_chunk() {
        Some(&eight) => f32x8::load_array(simd, eight),
        None => f32x8::from_fn(simd, |lane| values[lane.min(values.len() - 1)]),
    }
}

/// Turns a line about a corner, so that it bars a path only where the piece itself does. `room` is
/// the gap along any normal, and `normal_at` the piece's normal after some travel.
#[inline]
fn along_path(
    mut line: Line,
    path: Point,
    slack: f64,
    room: impl Fn(Point) -> f64,
    normal_at: impl Fn(Point) -> Option<Point>,
) -> Line {
    for _ in 0..CORNER_STEPS {
        if line.gap <= 0.0 || line.room(path) >= 0.0 {
            break;
        }
        let travel = path * (line.gap / -line.normal.dot(path));
        let Some(normal) = normal_at(travel).filter(|&normal| normal != line.normal) else { break };
        let side = if path.perp().dot(normal) > 0.0 { path.perp() } else { -path.perp() };
        let beside = side.unit().map(|normal| Line { normal, gap: room(normal) });
        if let Some(beside) = beside.filter(|beside| beside.gap >= -0.5 * slack) {
            return beside;
        }
        match room(normal) {
            gap if gap >= 0.0 => line = Line { normal, gap },
            _ => break,
        }
    }
    line
}

/// The nearest offset to `wanted` that is within some lines, or failing that, one that is.
#[inline]
fn confine(lines: &[Line], wanted: Point) -> Point {
    let noise = NOISE / PARALLEL * wanted.magnitude();
    let worst = |offset: Point| {
        let crossed = lines.iter().filter(|line| line.room(offset) < -noise);
        crossed.min_by(|a, b| a.room(offset).total_cmp(&b.room(offset)))
    };
    let Some(first) = worst(wanted) else { return wanted };
    let slid = wanted - first.normal * first.room(wanted);
    let Some(second) = worst(slid) else { return slid };
    let (tangent, mut offset) = (first.normal.perp(), slid);
    let sine = tangent.dot(second.normal);
    if sine.abs() > PARALLEL {
        offset = slid - tangent * (second.room(slid) / sine);
    }
    // The origin is within every line, so part of the way there is too.
    let crossed = lines.iter().filter(|line| line.room(offset) < -noise);
    offset * crossed.map(|line| line.gap / -line.normal.dot(offset)).fold(1.0, min)
}
