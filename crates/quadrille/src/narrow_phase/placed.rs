//! The exact tests between any two things, each a shape or a tile grid.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::colliders::{Geometry, Hot, ShapeType, Store, turned};
use crate::math::{Aabb, LEAST_FACING, Point, Pose, Rotation, Vec2};
use crate::shape::{
    Gap, RawContact, RawHit, Shape, ShapeContact, ShapeKind, circles_overlap, rects_overlap,
};
use crate::tiles::{PlacedGrid, TileGrid};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Solid<'a> {
    Shape(&'a Shape),
    Grid(&'a TileGrid),
}

/// A shape or a grid, at a valid pose.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'a> {
    pub(crate) solid: Solid<'a>,
    pub(crate) pose: Pose,
    /// The way that a one-way shape faces, in its own frame; otherwise zero.
    facing: Vec2,
    /// Whether its one-way tiles count.
    one_way_tiles: bool,
    /// Its tiles of these materials count as empty.
    ignored_materials: &'a [u16],
}

impl Store {
    #[inline]
    pub(crate) fn placed(&self, slot: u32) -> Placed<'_> {
        let cold = &self.cold[slot as usize];
        let solid = match &cold.geometry {
            Geometry::Shape(shape) => Solid::Shape(shape),
            Geometry::Grid(grid) => Solid::Grid(grid),
        };
        Placed {
            solid,
            pose: self.pose(slot),
            facing: cold.one_way,
            one_way_tiles: true,
            ignored_materials: &[],
        }
    }

    /// Whether two colliders share a point.
    #[inline]
    pub(crate) fn overlap(&self, a: u32, b: u32) -> bool {
        let simple = simple_overlap(&self.hot[a as usize], &self.hot[b as usize]);
        simple.unwrap_or_else(|| self.placed(a).overlaps(&self.placed(b)))
    }
}

/// Whether two colliders overlap, if their hot records are enough to tell.
#[inline]
pub(super) fn simple_overlap(a: &Hot, b: &Hot) -> Option<bool> {
    match (a.shape_type, b.shape_type) {
        (ShapeType::Circle, ShapeType::Circle) => {
            Some(circles_overlap(a.position, a.half.x, b.position, b.half.x))
        }
        (ShapeType::UprightRect, ShapeType::UprightRect) => {
            Some(rects_overlap(a.position, a.half, b.position, b.half))
        }
        _ => None,
    }
}

/// Ends a search for cells at the first.
pub(crate) fn any_cell(_: [i32; 2]) -> ControlFlow<()> {
    ControlFlow::Break(())
}

impl<'a> Placed<'a> {
    #[inline]
    pub(crate) fn shape(shape: &'a Shape, pose: Pose) -> Self {
        Self {
            solid: Solid::Shape(shape),
            pose,
            facing: Vec2::ZERO,
            one_way_tiles: true,
            ignored_materials: &[],
        }
    }

    /// The same thing, somewhere else.
    #[inline]
    pub(crate) fn moved_to(mut self, position: Vec2) -> Self {
        self.pose.position = position;
        self
    }

    /// How far it reaches from its position in a unit direction.
    pub(crate) fn extent(self, direction: Point) -> f64 {
        let mut turned = self.moved_to(Vec2::ZERO);
        turned.pose.rotation =
            Rotation::from_unit(direction.to_vec2()).inverse() * self.pose.rotation;
        turned.aabb().max.x.into()
    }

    /// The deepest contact, with its normal from this to `other`.
    pub(crate) fn deepest_contact(&self, other: &Self) -> Option<ShapeContact> {
        if let (Solid::Shape(a), Solid::Shape(b)) = (self.solid, other.solid) {
            return a.contact(self.pose, b, other.pose);
        }
        let mut deepest: Option<ShapeContact> = None;
        // Only two shapes use the buffer, so it never allocates.
        self.contacts(other, &mut Vec::new(), |found| {
            if deepest.is_none_or(|deepest| found.contact.depth > deepest.depth) {
                deepest = Some(found.contact);
            }
        });
        deepest
    }

    /// Takes a grid's tiles of these materials for empty, which exposes the faces behind them.
    #[inline]
    pub(crate) fn ignoring(self, ignored_materials: &'a [u16]) -> Self {
        Self { ignored_materials, ..self }
    }

    /// Says whether a grid's one-way tiles count.
    #[inline]
    pub(crate) fn with_one_way_tiles(self, one_way_tiles: bool) -> Self {
        Self { one_way_tiles, ..self }
    }

    #[inline]
    pub(crate) fn place(&self, grid: &'a TileGrid) -> PlacedGrid<'a> {
        grid.placed(self.pose).one_way(self.one_way_tiles).ignoring(self.ignored_materials)
    }

    pub(crate) fn aabb(&self) -> Aabb {
        match self.solid {
            Solid::Shape(shape) => shape.aabb(self.pose),
            Solid::Grid(grid) => {
                let bounds = turned(grid.aabb().unwrap_or_default(), self.pose.rotation);
                Aabb::new(self.pose.position + bounds.min, self.pose.position + bounds.max)
            }
        }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        match (self.solid, other.solid) {
            (Solid::Shape(a), Solid::Shape(b)) => a.overlaps(self.pose, b, other.pose),
            (Solid::Grid(grid), Solid::Shape(shape)) => {
                self.place(grid).cells_overlapping(shape, other.pose, any_cell).is_break()
            }
            (Solid::Shape(_), Solid::Grid(_)) => other.overlaps(self),
            (Solid::Grid(a), Solid::Grid(b)) => self.place(a).overlaps_grid(other.place(b)),
        }
    }

    /// Visits every contact: those of shapes sorted by piece, those of grids in an order that is
    /// only repeatable. One-way shapes make none.
    pub(crate) fn contacts(
        &self,
        other: &Self,
        buffer: &mut Vec<ShapeContact>,
        mut visit: impl FnMut(RawContact),
    ) {
        if self.facing != Vec2::ZERO || other.facing != Vec2::ZERO {
            return;
        }
        match (self.solid, other.solid) {
            (Solid::Shape(a), Solid::Shape(b)) => {
                a.contacts(self.pose, b, other.pose, buffer);
                buffer.iter().for_each(|&contact| visit(RawContact { contact, cells: [None; 2] }));
            }
            (Solid::Grid(grid), Solid::Shape(shape)) => {
                self.place(grid).contacts(shape, other.pose, visit);
            }
            (Solid::Shape(shape), Solid::Grid(grid)) => {
                other.place(grid).contacts(shape, self.pose, |RawContact { contact, cells }| {
                    visit(RawContact { contact: contact.flipped(), cells: [None, cells[0]] });
                });
            }
            (Solid::Grid(a), Solid::Grid(b)) => self.place(a).grid_contacts(other.place(b), visit),
        }
    }

    /// `None` if either is an empty grid, or if a grid is farther away than `max_distance`.
    pub(crate) fn distance(&self, other: &Self, max_distance: f32) -> Option<Gap> {
        match (self.solid, other.solid) {
            (Solid::Shape(a), Solid::Shape(b)) => a.distance(self.pose, b, other.pose),
            (Solid::Grid(grid), Solid::Shape(shape)) => {
                self.place(grid).distance(shape, other.pose, max_distance)
            }
            (Solid::Shape(_), Solid::Grid(_)) => {
                let mut gap = other.distance(self, max_distance)?;
                gap.points.reverse();
                Some(gap)
            }
            (Solid::Grid(a), Solid::Grid(b)) => {
                self.place(a).grid_distance(other.place(b), max_distance)
            }
        }
    }

    /// Where a ray meets this. A hit later than `limit` may or may not be given.
    #[inline]
    pub(crate) fn cast_ray(&self, from: Vec2, delta: Vec2, limit: f32) -> Option<RawHit> {
        match self.solid {
            Solid::Shape(shape) => {
                self.cast_against(shape, |shape, at| shape.raw_ray(at, from, delta))
            }
            Solid::Grid(grid) => self.place(grid).cast_ray(from, delta, limit),
        }
    }

    /// Where this, moving by `delta`, meets `target`. `limit` is as for a ray.
    pub(crate) fn cast(&self, delta: Vec2, target: &Self, limit: f32) -> Option<RawHit> {
        match (self.solid, target.solid) {
            (Solid::Shape(caster), Solid::Shape(shape)) => {
                target.cast_against(shape, |shape, at| caster.raw_cast(self.pose, delta, shape, at))
            }
            (Solid::Shape(caster), Solid::Grid(grid)) => {
                target.place(grid).cast_shape(caster, self.pose, delta, limit)
            }
            (Solid::Grid(caster), Solid::Shape(shape)) => {
                target.cast_against(shape, |shape, at| {
                    // Seen from the grid, it is the shape that moves.
                    let hit = self.place(caster).cast_shape(shape, at, -delta, limit)?;
                    Some(RawHit {
                        point: hit.point + delta * hit.fraction,
                        normal: Vec2::ZERO - hit.normal,
                        tile: None,
                        caster_cell: hit.tile.map(|(cell, _)| cell),
                        ..hit
                    })
                })
            }
            (Solid::Grid(caster), Solid::Grid(grid)) => {
                target.place(grid).cast_grid(self.place(caster), delta, limit)
            }
        }
    }

    /// [`cast`](Self::cast), at only the one-way surfaces of `target`.
    pub(crate) fn cast_at_ledges(&self, delta: Vec2, target: &Self) -> Option<RawHit> {
        match (self.solid, target.solid) {
            (Solid::Shape(caster), Solid::Grid(grid)) => {
                target.place(grid).cast_shape_at_ledges(caster, self.pose, delta)
            }
            (Solid::Grid(caster), Solid::Grid(grid)) => {
                target.place(grid).sweep_grid(self.place(caster), delta, 1.0, true)
            }
            _ => self.cast(delta, target, 1.0).filter(|hit| hit.one_way),
        }
    }

    /// Runs a cast against `shape`, which is this one's, by the one-way rule if that applies.
    #[inline]
    fn cast_against(
        &self,
        shape: &Shape,
        cast: impl Fn(&Shape, Pose) -> Option<RawHit>,
    ) -> Option<RawHit> {
        if self.facing == Vec2::ZERO {
            return cast(shape, self.pose);
        }
        self.cast_against_one_way(shape, &cast)
    }

    fn cast_against_one_way(
        &self,
        shape: &Shape,
        cast: &dyn Fn(&Shape, Pose) -> Option<RawHit>,
    ) -> Option<RawHit> {
        let facing = self.pose.rotation.apply(self.facing.try_normalize()?);
        let blocks = |hit: &RawHit| !hit.started_inside && hit.normal.dot(facing) > LEAST_FACING;
        let first = cast(shape, self.pose)?;
        let blocking = if blocks(&first) {
            first
        } else if matches!(shape.kind(), ShapeKind::Chain { .. } | ShapeKind::Compound { .. }) {
            // The piece that let it through may hide one that doesn't.
            (0..)
                .zip(shape.pieces())
                .filter_map(|(piece, (part, at))| {
                    Some(RawHit { piece, ..cast(part, self.pose * at)? })
                })
                .filter(blocks)
                .min_by(|a, b| a.fraction.total_cmp(&b.fraction))?
        } else {
            return None;
        };
        Some(RawHit { one_way: true, ..blocking })
    }
}
