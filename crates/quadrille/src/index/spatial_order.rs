//! Puts points in an order in which neighbours follow each other, by packing them as boxes.

use alloc::vec::Vec;

use super::packed::Packed;
use crate::math::{Aabb, MAX_COORDINATE, Vec2};

/// Stands for a point that is out of range or NaN, and is out of range itself.
const NOWHERE: f32 = 2.0 * MAX_COORDINATE;

/// A point, and its place in the list that was given.
pub(crate) type Site = (Vec2, u32);

#[derive(Debug, Default)]
pub(crate) struct SpatialOrder {
    points: Vec<Aabb>,
    packed: Packed,
    sites: Vec<Site>,
}

impl SpatialOrder {
    pub(crate) const MAX_POINTS: usize = Packed::MAX_BOXES;

    /// Replaces the points.
    #[inline]
    pub(crate) fn set(&mut self, points: impl Iterator<Item = Vec2>) {
        let valid = |point: Vec2| if point.in_range() { point } else { Vec2::splat(NOWHERE) };
        self.points.clear();
        self.points.extend(points.map(valid).map(Aabb::point));
    }

    /// Each point once, in spatial order if `sorts` and otherwise as given.
    pub(crate) fn sites(&mut self, sorts: bool) -> &[Site] {
        self.sites.clear();
        self.sites.reserve(self.points.len());
        if sorts && self.packed.rebuild(&self.points, NOWHERE) {
            // A point is in one row, so there are no ghosts.
            self.packed.list_corners(&mut self.sites);
        } else {
            self.sites.extend(self.points.iter().map(|point| point.min).zip(0..));
        }
        &self.sites
    }
}
