//! Turns each agent's push into its new position.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::agent::{Tag, in_range};
use super::contacts::{Push, Pushes};
use super::fence::{Fence, Fences};
use super::intake::Call;
use super::sort::Columns;
use super::walls::Slider;
use crate::index::simd::{LANES, bits, lanes, with_simd};
use crate::math::scalar::{clamp, max};
use crate::math::{MAX_COORDINATE, Vec2};

/// A walker that others hold back edges to one side by this share of the push, so that two who meet
/// exactly head on get past. Round ones soon roll off each other; flat ones must edge all the way.
const SIDESTEP: f32 = 1.0 / 64.0;
const FLAT_SIDESTEP: f32 = 1.0 / 3.0;
/// Far from the origin it edges by more, up to this, so that rounding doesn't undo it.
const MOST_SIDESTEP: f32 = 0.5;
/// Positions are fetched this many agents early.
const LOOK_AHEAD: usize = 32;

pub(super) struct Finish<'a> {
    pub(super) call: &'a Call<'a>,
    pub(super) columns: &'a Columns,
    /// With eight to spare at the end.
    pub(super) pushes: &'a [Push],
}

impl Finish<'_> {
    /// Finishes one part's agents.
    pub(super) fn run(&self, places: Range<usize>, fences: &Fences, slider: &mut Slider) {
        let mut list = fences.list.iter();
        with_simd!(self.call.engine, simd => {
            for at in places.clone().step_by(LANES) {
                let real = u8::MAX >> LANES.saturating_sub(places.end - at);
                for place in lanes(self.finish_circles(simd, at, real)).map(|lane| at + lane) {
                    match Tag(self.columns.tags[place]).has(Tag::FENCED).then(|| list.next()) {
                        Some(Some(fence)) => self.finish_fenced(place, (fences, fence), slider),
                        _ => self.finish_unfenced(place, slider),
                    }
                }
            }
        });
    }

    /// Finishes the circles that are clear of all walls, and gives the lanes of the other agents.
    #[inline(always)]
    fn finish_circles<S: Simd>(&self, simd: S, at: usize, real: u8) -> u8 {
        let Columns { x, y, radius, tags, .. } = self.columns;
        let x = f32x8::from_slice(simd, &x[at..at + LANES]);
        let y = f32x8::from_slice(simd, &y[at..at + LANES]);
        let radius = f32x8::from_slice(simd, &radius[at..at + LANES]);
        let positions = self.call.agents.positions;
        for &tag in
            tags.get(at + LOOK_AHEAD..).and_then(<[_]>::first_chunk::<LANES>).into_iter().flatten()
        {
            self.call.agents.prefetch(Tag(tag).number());
        }
        let tags = u32x8::from_slice(simd, &tags[at..at + LANES]);
        let pushes = &self.pushes[at..at + LANES];
        let (push_x, push_y) = Pushes::load(simd, |lane| pushes[lane]).to_columns(simd);

        let ulp = x.abs().max(y.abs()) * f32::EPSILON;
        let needed = ulp / push_x.abs().max(push_y.abs()).max(f32::MIN_POSITIVE);
        let is_walking = (tags & Tag::WALKING).simd_eq(Tag::WALKING);
        let side =
            is_walking.select(needed.max(SIDESTEP).min(MOST_SIDESTEP), f32x8::splat(simd, 0.0));
        let (push_x, push_y) = (push_x - push_y * side, push_y + push_x * side);

        let is_short = push_x.abs().max(push_y.abs()).simd_le(radius);
        let x = (x + push_x).max(-MAX_COORDINATE).min(MAX_COORDINATE).to_array();
        let y = (y + push_y).max(-MAX_COORDINATE).min(MAX_COORDINATE).to_array();
        let is_plain = is_short & (tags & (Tag::SHAPED | Tag::FENCED)).simd_eq(0);
        let (done, numbers) = (real & bits(is_plain), (tags & (Tag::WALKING - 1)).to_array());
        lanes(done)
            .for_each(|lane| positions[numbers[lane] as usize].set(Vec2::new(x[lane], y[lane])));
        real & !done
    }

    /// An agent's tag, and its push with a sidestep for the part that was not `by_walls`.
    #[inline]
    fn look_up(&self, place: usize, by_walls: Vec2) -> (Tag, Vec2) {
        let (tag, mut push) = (Tag(self.columns.tags[place]), Vec2::from(self.pushes[place]));
        if tag.has(Tag::WALKING) {
            let held = push - by_walls;
            let ulp = max(self.columns.x[place].abs(), self.columns.y[place].abs()) * f32::EPSILON;
            let needed = ulp / max(held.abs().max_element(), f32::MIN_POSITIVE);
            let least = if tag.has(Tag::SHAPED) { FLAT_SIDESTEP } else { SIDESTEP };
            push += held.perp() * clamp(needed, least, MOST_SIDESTEP);
        }
        (tag, push)
    }

    #[inline(never)]
    fn finish_unfenced(&self, place: usize, slider: &mut Slider) {
        let (Call { agents, walls, .. }, (tag, push)) =
            (self.call, self.look_up(place, Vec2::ZERO));
        let aim = agents.aim(tag, self.columns.centre(place));
        agents.position(tag).set(match push.abs().max_element() <= self.columns.radius[place] {
            true => in_range(aim + push),
            false => walls.slide(slider, agents.slot(tag), aim, push),
        });
    }

    #[inline(never)]
    fn finish_fenced(&self, place: usize, (fences, fence): (&Fences, &Fence), slider: &mut Slider) {
        let (Call { agents, walls, .. }, (tag, push)) =
            (self.call, self.look_up(place, fence.by_walls));
        let position = fences.position(fence, fences.confined(fence, push));
        let is_short = (position - fence.aim).abs().max_element() <= self.columns.radius[place];
        agents.position(tag).set(match (fence.is_whole && is_short) || position == fence.origin {
            true => position,
            false => walls.slide(slider, agents.slot(tag), fence.origin, position - fence.origin),
        });
    }
}
