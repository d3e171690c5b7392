//! Random lists of boxes, made to be awkward.

use fastrand::Rng;
use proptest::prelude::*;
use quadrille::{Aabb, MAX_COORDINATE, Vec2};

#[derive(Clone, Copy, Debug)]
pub enum Places {
    Scattered,
    Row,
    Column,
    Diagonal,
    EvenClusters,
    FewFarAway,
    OnePoint,
    /// Spread over many orders of magnitude.
    Exponential,
}

#[derive(Clone, Copy, Debug)]
pub enum Sizes {
    None,
    Equal,
    Similar,
    Mixed,
    Thin,
    FewHuge,
}

/// A recipe for boxes.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub count: usize,
    pub places: Places,
    pub sizes: Sizes,
    /// Whether everything is a whole number of units, so that many boxes only touch.
    pub whole: bool,
    pub unit: f32,
    pub origin: [f32; 2],
    pub seed: u64,
}

pub fn any_layout(most: usize) -> impl Strategy<Value = Layout> {
    use prop::sample::select;
    use {Places::*, Sizes::*};
    let offset = || select(&[0.0, 0.0, 0.0, -37.3, 16_777_216.0, 999_999_000.0, -1e9]);
    (
        prop_oneof![0..20usize, 0..most / 4, 0..most],
        select(&[
            Scattered,
            Scattered,
            Row,
            Column,
            Diagonal,
            EvenClusters,
            FewFarAway,
            OnePoint,
            Exponential,
        ]),
        select(&[None, Equal, Similar, Mixed, Thin, FewHuge]),
        any::<bool>(),
        select(&[1.0, 1.0, 0.1, 64.0, 1e-6, 1e-30, 3e6]),
        [offset(), offset()],
        any::<u64>(),
    )
        .prop_map(|(count, places, sizes, whole, unit, origin, seed)| Layout {
            count,
            places,
            sizes,
            whole,
            unit,
            origin,
            seed,
        })
}

fn signed(rng: &mut Rng) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * 2.0
}

pub fn clamped(point: Vec2) -> Vec2 {
    point.max(Vec2::splat(-MAX_COORDINATE)).min(Vec2::splat(MAX_COORDINATE))
}

impl Layout {
    /// Boxes of side 4, with about one neighbour each.
    pub fn uniform(count: usize) -> Self {
        let (places, sizes) = (Places::Scattered, Sizes::Equal);
        Self { count, places, sizes, whole: false, unit: 1.0, origin: [0.0; 2], seed: 1 }
    }

    pub fn boxes(self) -> Vec<Aabb> {
        let rng = &mut Rng::with_seed(self.seed);
        (0..self.count).map(|_| self.one_box(rng)).collect()
    }

    pub fn one_box(self, rng: &mut Rng) -> Aabb {
        let (reach, along) =
            ((20.0 * self.count as f32).sqrt(), rng.f32() * 5.0 * self.count as f32);
        let corner = match self.places {
            Places::Row => Vec2::new(along, 0.0),
            Places::Column => Vec2::new(0.0, along),
            Places::Diagonal => Vec2::new(along, -along),
            Places::EvenClusters => {
                Vec2::new(rng.u8(..3).into(), rng.u8(..3).into()) * 65_536.0
                    + signed(rng) * (reach / 3.0)
            }
            Places::FewFarAway if rng.u32(..50) == 0 => signed(rng) * 1e9,
            Places::Scattered | Places::FewFarAway => signed(rng) * reach,
            Places::OnePoint if rng.bool() => Vec2::ZERO,
            Places::OnePoint => signed(rng) * 4.0 * reach,
            Places::Exponential => signed(rng) * (rng.f32() * 30.0).exp2(),
        };
        let size = match self.sizes {
            Sizes::None => Vec2::ZERO,
            Sizes::Similar => signed(rng).abs() * 8.0,
            Sizes::Mixed => Vec2::splat(2.0 / (1.0 - rng.f32()).sqrt()),
            Sizes::Thin if rng.bool() => Vec2::new(rng.f32() * reach, 0.0),
            Sizes::Thin => Vec2::new(1.0, rng.f32() * reach),
            Sizes::FewHuge if rng.u32(..40) == 0 => signed(rng).abs() * (rng.f32() * 31.0).exp2(),
            Sizes::Equal | Sizes::FewHuge => Vec2::splat(4.0),
        };
        let place = |point: Vec2| {
            let point =
                if self.whole { Vec2::new(point.x.round(), point.y.round()) } else { point };
            clamped(Vec2::from(self.origin) + point * self.unit)
        };
        Aabb::new(place(corner), place(corner + size))
    }

    /// Moves each box by up to one unit each way.
    pub fn nudge(self, boxes: &mut [Aabb], rng: &mut Rng) {
        for aabb in boxes {
            let step = Vec2::new(rng.i8(-1..=1).into(), rng.i8(-1..=1).into()) * self.unit;
            *aabb = Aabb::new(clamped(aabb.min + step), clamped(aabb.max + step));
        }
    }
}
