//! A pair, and the manifolds that it remembers from step to step.
//!
//! A manifold is kept along the first body's axes, about the place where the second's centre was
//! when it was made. While the two have barely moved since, it is used again as it stands.

use super::node::NONE;
use crate::math::{Each, Frame, Point, Vec2};
use crate::narrow_phase::{Manifold, Reference};

/// What is known of a pair as it was last looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Known {
    /// Nothing: it is new, or one of the two was edited.
    Nothing,
    /// They were at least `reach` apart.
    Apart,
    /// Its manifolds were all that lay within `reach`.
    Near,
    /// The same, and they were so deep, or have since swerved so far, that they may be buried.
    Deep,
}

/// Two nodes that are near each other, or that a joint holds.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Pair {
    /// The first is the immovable one, or else the larger.
    pub nodes: [u32; 2],
    /// Where the second was in the first one's frame.
    pub frame: Frame,
    pub reach: f32,
    pub known: Known,
    /// Its place in the list of manifolds, how many it has, and how many would fit.
    pub first: u32,
    pub count: u32,
    pub room: u32,
    pub joint: u32,
}

impl Pair {
    pub(super) fn new(nodes: [u32; 2], frame: Frame) -> Self {
        Self {
            nodes,
            frame,
            reach: 0.0,
            known: Known::Nothing,
            first: 0,
            count: 0,
            room: 0,
            joint: NONE,
        }
    }

    #[inline]
    pub(super) fn manifolds(&self) -> core::ops::Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }

    /// Whether what happens to one matters to the other.
    pub(super) fn binds(&self) -> bool {
        self.count > 0 || self.joint != NONE
    }
}

/// The fields are in the order in which rows read them, four at a time.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct CachedManifold {
    pub normal: Vec2,
    pub radii: [f32; 2],
    /// Each point, on the core of either body.
    pub points: [[Vec2; 2]; 2],
    /// Those of the last substep, from which the next starts: at each point, and of friction.
    pub impulses: [f32; 3],
    /// The whole impulse along the normal in the last step.
    pub total: f32,
    pub friction: f32,
    /// The velocity along `normal.perp()` that friction gives the second body, from the first.
    pub surface_speed: f32,
    pub has_two_points: bool,
    pub turns_with_second: bool,
    pub bounciness: f32,
    pub features: [u32; 2],
}

impl CachedManifold {
    /// `origins` are the second body's centre now, and where it was put to make the manifold.
    #[inline]
    pub(super) fn new(manifold: &Manifold, origins: [Point; 2]) -> Self {
        Self {
            normal: manifold.normal.to_vec2(),
            points: manifold
                .points
                .each(|[a, b]| [(a - origins[0]).to_vec2(), (b - origins[1]).to_vec2()]),
            radii: manifold.radii.each(|radius| radius as f32),
            features: manifold.features,
            has_two_points: manifold.count == 2,
            turns_with_second: manifold.reference == Reference::B,
            ..Self::default()
        }
    }

    /// The old manifold that this one follows on from: of those with its features, the nearest.
    #[inline]
    pub(super) fn predecessor<'a>(&self, old: &'a [Self]) -> Option<&'a Self> {
        let distance = |it: &Self| (it.points[0][1] - self.points[0][1]).length_squared();
        let alike = old
            .iter()
            .filter(|it| it.features == self.features && it.normal.dot(self.normal) > 0.5);
        alike.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    #[inline]
    pub(super) fn inherit(&mut self, old: &Self) {
        let [first, second, friction] = old.impulses;
        self.impulses =
            if self.has_two_points { old.impulses } else { [first + second, 0.0, friction] };
        self.total = old.total;
    }
}
