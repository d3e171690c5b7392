//! Queries for what is at a point or in a region, as colliders or as tiles.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::search::Query;
use super::sort::sort_ids;
use super::within::MARGIN;
use crate::colliders::{Hot, Id, ShapeType};
use crate::error::{Error, Result};
use crate::index::Near;
use crate::math::{Aabb, MAX_COORDINATE, Point, Pose, Vec2, scalar};
use crate::narrow_phase::{Placed, Solid, any_cell};
use crate::shape::{Shape, circle_distance, circles_overlap};
use crate::tiles::{PlacedGrid, Tile};

/// A tile that a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundTile {
    /// The grid's collider.
    pub id: Id,
    /// The cell, in that grid.
    pub cell: [i32; 2],
    /// What the cell holds.
    pub tile: Tile,
}

/// Where a query looks.
#[derive(Clone, Copy)]
enum Region<'a> {
    Point(Vec2),
    Area(Aabb),
    Disc(Vec2, f32),
    Solid(Placed<'a>),
}

impl<'a> Region<'a> {
    /// A box around it, or `None` if it has a bad number.
    #[inline]
    fn bounds(&self) -> Option<Aabb> {
        match *self {
            Self::Point(point) => point.in_range().then(|| Aabb::point(point)),
            Self::Area(area) => area.is_ordered().then_some(area),
            // A distance just over the radius may round down to it.
            Self::Disc(center, radius) => (center.in_range() && radius >= 0.0)
                .then(|| Aabb::point(center).grown(radius * (1.0 + 2.0 * f32::EPSILON))),
            Self::Solid(placed) => placed.pose.checked().is_ok().then(|| placed.aabb()),
        }
    }

    /// Whether it meets a collider, if that one's hot record is enough to tell.
    #[inline(always)]
    fn meets_simply(&self, hot: &Hot) -> Option<bool> {
        match (*self, hot.shape_type) {
            (Self::Area(area), ShapeType::Circle | ShapeType::UprightRect)
                if area.contains(Aabb::point(hot.position)) =>
            {
                Some(true)
            }
            (Self::Point(point), ShapeType::Circle) => {
                Some(circles_overlap(hot.position, hot.half.x, point, 0.0))
            }
            (Self::Disc(center, radius), ShapeType::Circle) => {
                Some(circle_distance(hot.position, hot.half.x, center) <= radius)
            }
            // Only a clear yes is sure to agree with the exact test.
            (Self::Disc(center, radius), ShapeType::UprightRect) => {
                let beyond = (Point::from(center) - hot.position.into()).abs() - hot.half.into();
                let margin = f64::from(f32::EPSILON) * f64::from(hot.half.max_element());
                (beyond.max(Point::ZERO).length() + margin < radius.into()).then_some(true)
            }
            _ => None,
        }
    }

    fn meets(&self, target: &Placed<'a>) -> bool {
        match (*self, target.solid) {
            (Self::Solid(placed), _) => placed.overlaps(target),
            (_, Solid::Grid(grid)) => self.visit_cells(target.place(grid), any_cell).is_break(),
            (Self::Point(point), Solid::Shape(shape)) => shape.contains_point(target.pose, point),
            (Self::Area(area), Solid::Shape(shape)) => shape.overlaps_aabb(target.pose, area),
            (Self::Disc(center, radius), Solid::Shape(shape)) => {
                shape.closest_point(target.pose, center).is_some_and(|gap| gap.distance <= radius)
            }
        }
    }

    /// Visits the cells of `grid` that it meets. If it is a grid too, some may come twice.
    fn visit_cells(
        &self,
        grid: PlacedGrid<'_>,
        mut visit: impl FnMut([i32; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match *self {
            Self::Point(point) => grid.cells_at_point(point, visit),
            Self::Area(area) => grid.cells_in_aabb(area, visit),
            Self::Disc(center, radius) => grid.cells_within(center, radius, visit),
            Self::Solid(placed) => match placed.solid {
                Solid::Shape(shape) => grid.cells_overlapping(shape, placed.pose, visit),
                Solid::Grid(other) => {
                    grid.cells_overlapping_grid(placed.place(other), |cell, _| visit(cell))
                }
            },
        }
    }
}

/// # Overlaps
///
/// Each lists ids in order. Touching counts, and so does being buried in tiles.
impl Query<'_> {
    /// The colliders that contain a point.
    pub fn at_point(&self, point: impl Into<[f32; 2]>, out: &mut Vec<Id>) {
        self.list(Region::Point(Vec2::of(point)), out);
    }

    /// The colliders whose shapes, not just their boxes, overlap an area.
    pub fn in_aabb(&self, area: Aabb, out: &mut Vec<Id>) {
        self.list(Region::Area(area), out);
    }

    /// The colliders that have any part within `radius` of `center`.
    pub fn within(&self, center: impl Into<[f32; 2]>, radius: f32, out: &mut Vec<Id>) {
        out.clear();
        self.append_within(Vec2::of(center), radius, out);
    }

    /// The colliders that a shape would overlap.
    pub fn overlapping(&self, shape: &Shape, at: Pose, out: &mut Vec<Id>) {
        self.list(Region::Solid(Placed::shape(shape, at)), out);
    }

    /// The other colliders that one collider overlaps, among those that its layers and mask meet.
    /// The one asking may be fixed or disabled; a stale id finds nothing.
    pub fn touching(&self, id: Id, out: &mut Vec<Id>) {
        out.clear();
        let store = self.colliders;
        let Some(slot) = store.find(id) else { return };
        let overlaps =
            |other| match self.filter.sees_one_way() && self.filter.ignored_materials.is_empty() {
                true => store.overlap(slot, other),
                false => self.placed(slot).overlaps(&self.placed(other)),
            };
        self.asked_by(slot).for_each_in(store.aabb(slot), |other, _| {
            if other != slot && overlaps(other) {
                out.push(store.id(other));
            }
        });
        sort_ids(out);
    }

    fn list(&self, region: Region<'_>, out: &mut Vec<Id>) {
        out.clear();
        let Some(bounds) = region.bounds() else { return };
        let store = self.colliders;
        self.for_each_near(
            &Near::new(bounds, 0.0),
            #[inline(always)]
            |slot| {
                let simple = region.meets_simply(&store.hot[slot as usize]);
                if simple.unwrap_or_else(|| region.meets(&self.placed(slot))) {
                    out.push(store.id(slot));
                }
            },
        );
        sort_ids(out);
    }

    /// The exact test of [`within`](Self::within).
    #[inline(always)]
    pub(super) fn is_within(&self, slot: u32, center: Vec2, radius: f32) -> bool {
        let simple = Region::Disc(center, radius).meets_simply(&self.colliders.hot[slot as usize]);
        simple.unwrap_or_else(|| {
            self.is_wholly_within(slot, center, radius)
                || Region::Disc(center, radius).meets(&self.placed(slot))
        })
    }

    /// Whether a shape's box is clearly inside a disc, as it is for most that a wide one finds.
    #[inline]
    fn is_wholly_within(&self, slot: u32, center: Vec2, radius: f32) -> bool {
        let (hot, cold) = (&self.colliders.hot[slot as usize], &self.colliders.cold[slot as usize]);
        let offset = Point::from(hot.position) - center.into();
        let corner = (offset + cold.bounds.max.into()).max(-offset - cold.bounds.min.into());
        // A vaster box may have been cut short.
        let reach = f64::from(scalar::min(radius * (1.0 - MARGIN), MAX_COORDINATE));
        hot.shape_type == ShapeType::Other && corner.dot(corner) < reach * reach
    }
}

/// # Overlaps with tiles
///
/// These twins list the tiles of every grid, sorted by id and then by cell, and skip shapes.
///
/// A grid can hold far more tiles than a list can, so each fails, with its list empty, if it finds
/// more than the [pair limit](crate::World::set_pair_limit).
impl Query<'_> {
    /// The tiles that contain a point.
    pub fn cells_at_point(
        &self,
        point: impl Into<[f32; 2]>,
        out: &mut Vec<FoundTile>,
    ) -> Result<()> {
        self.list_cells(Region::Point(Vec2::of(point)), None, out)
    }

    /// The tiles that overlap an area.
    pub fn cells_in_aabb(&self, area: Aabb, out: &mut Vec<FoundTile>) -> Result<()> {
        self.list_cells(Region::Area(area), None, out)
    }

    /// The tiles that have any part within `radius` of `center`.
    pub fn cells_within(
        &self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        out: &mut Vec<FoundTile>,
    ) -> Result<()> {
        self.list_cells(Region::Disc(Vec2::of(center), radius), None, out)
    }

    /// The tiles that a shape would overlap.
    pub fn cells_overlapping(
        &self,
        shape: &Shape,
        at: Pose,
        out: &mut Vec<FoundTile>,
    ) -> Result<()> {
        self.list_cells(Region::Solid(Placed::shape(shape, at)), None, out)
    }

    /// The tiles of the grids that [`touching`](Self::touching) lists, where they are overlapped.
    pub fn cells_touching(&self, id: Id, out: &mut Vec<FoundTile>) -> Result<()> {
        out.clear();
        let Some(slot) = self.colliders.find(id) else { return Ok(()) };
        self.asked_by(slot).list_cells(Region::Solid(self.placed(slot)), Some(slot), out)
    }

    fn list_cells(
        &self,
        region: Region<'_>,
        asker: Option<u32>,
        out: &mut Vec<FoundTile>,
    ) -> Result<()> {
        out.clear();
        let Some(bounds) = region.bounds() else { return Ok(()) };
        let (store, limit) = (self.colliders, self.colliders.pair_limit);
        let mut flow = ControlFlow::Continue(());
        self.for_each_in(bounds, |slot, _| {
            if store.hot[slot as usize].shape_type != ShapeType::Grid
                || asker == Some(slot)
                || flow.is_break()
            {
                return;
            }
            let (id, target) = (store.id(slot), self.placed(slot));
            let Solid::Grid(grid) = target.solid else { return };
            flow = region.visit_cells(target.place(grid), |cell| {
                out.push(FoundTile { id, cell, tile: grid.get(cell) });
                if out.len() > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        });
        if flow.is_break() {
            out.clear();
            return Err(Error::TooMany {
                what: "tiles",
                limit: limit as u64,
                advice: "ask about a smaller region, or raise the limit with `set_pair_limit`",
            });
        }
        out.sort_unstable_by_key(|found| (found.id, found.cell));
        out.dedup_by_key(|found| (found.id, found.cell));
        Ok(())
    }
}
