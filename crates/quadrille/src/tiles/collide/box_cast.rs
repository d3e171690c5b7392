//! The short cast of a box that is square to the grid, which is most of what a character does.
//!
//! It follows the rules of the general cast, but between two boxes every gap is one subtraction.
//! It gives up on anything else: shaped tiles, a long move, or a start inside.

use core::ops::ControlFlow;

use super::scan::Tiles;
use super::{Bounds, PlacedGrid, TileHit, axes, greater, lesser};
use crate::math::{Pose, Vec2};
use crate::shape::{Point, Shape, ShapeHit};
use crate::tiles::cells::CellBox;
use crate::tiles::tile::{Form, Side};

/// Beyond this many cells, a search that can stop at the first hit does better.
const MOST_CELLS: u64 = 256;

/// The angle by which a rounded `f32` vector may miss the direction meant.
const AIMING_ERROR: f64 = 2.0 * f32::EPSILON as f64;

struct Path {
    delta: Point,
    tolerance: f64,
}

impl Path {
    fn new(delta: Point, tolerance: f64, _: bool) -> Self {
        Self { delta, tolerance }
    }

    #[inline(always)]
    fn clears(&self, gap: f64, speed: f64, _: f64) -> bool {
        let is_parallel = speed >= -AIMING_ERROR * self.delta.length();
        (gap >= -self.tolerance) & ((gap + speed >= -0.5 * self.tolerance) | is_parallel)
    }
}

/// Something that needs the general cast.
struct GiveUp;

#[derive(Clone, Copy)]
struct BoxHit {
    fraction: f64,
    side: Side,
    cell: [i32; 2],
    one_way: bool,
}

impl PlacedGrid<'_> {
    /// The answer, unless the cast needs the general code.
    #[inline]
    pub(super) fn cast_box(&self, shape: &Shape, at: Pose, delta: Vec2) -> Option<Option<TileHit>> {
        let (start, half) = self.upright_box(shape, at)?;
        let tolerance = self.tolerance(at.position, (start[0] + start[1]) * 0.5, half.magnitude());
        let path = Path::new(self.frame.unturn(delta.into()), tolerance, false);
        let end = start.map(|corner| corner + path.delta);
        let cells = self.cells_touching([start[0].min(end[0]), start[1].max(end[1])]);
        // A box as thin as the tolerance could be said to graze both sides of a seam.
        if cells.count() > MOST_CELLS || lesser(half.x, half.y) <= 2.0 * tolerance {
            return None;
        }
        let rank = |hit: &BoxHit| {
            let speed = -axes(path.delta)[hit.side.axis()].abs();
            (hit.fraction as f32, speed, hit.one_way, hit.cell[1], hit.cell[0])
        };
        let mut first: Option<BoxHit> = None;
        let scanned = self.scan(cells, Tiles::All, |cell, form| {
            if let Some(hit) = self.box_against(start, &path, cell, form)?
                && first.is_none_or(|first| rank(&hit) < rank(&first))
            {
                first = Some(hit);
            }
            ControlFlow::<GiveUp>::Continue(())
        });
        scanned.is_continue().then(|| first.map(|hit| self.box_hit(start, path.delta, hit)))
    }

    #[inline(always)]
    fn box_against(
        &self,
        start: Bounds,
        path: &Path,
        cell: [i32; 2],
        form: &Form,
    ) -> ControlFlow<GiveUp, Option<BoxHit>> {
        const FREE: ControlFlow<GiveUp, Option<BoxHit>> = ControlFlow::Continue(None);
        let tile = self.bounds_of(CellBox::at(cell));
        let (before, past, delta) =
            (axes(tile[0] - start[1]), axes(start[0] - tile[1]), axes(path.delta));
        // Along each axis, the gap that the move closes and the one that it opens.
        let closing = [0, 1].map(|i| if delta[i] < 0.0 { past[i] } else { before[i] });
        let opening = [0, 1].map(|i| if delta[i] < 0.0 { before[i] } else { past[i] });
        let speed = delta.map(f64::abs);
        let clears =
            |i: usize| path.clears(closing[i], -speed[i], 0.0) | (opening[i] >= -path.tolerance);
        // The gap across the path, times its length.
        let across = |i: usize| closing[i] * speed[1 - i] + opening[1 - i] * speed[i];
        let length = path.delta.length();
        let passes_by = length > 0.0 && greater(across(0), across(1)) >= -path.tolerance * length;
        if clears(0) | clears(1) | passes_by {
            return FREE;
        }
        let is_outside = closing.map(|gap| gap >= -path.tolerance);
        let blocking = match *form {
            Form::OneWay(side) => Some(side),
            Form::Full if is_outside != [false; 2] => None,
            _ => return ControlFlow::Break(GiveUp),
        };
        let (mut fraction, mut sinks_last, mut side) = (0.0, f64::NEG_INFINITY, None);
        for axis in (0..2).filter(|&axis| is_outside[axis]) {
            fraction = greater(fraction, closing[axis] / speed[axis]);
            let facing = Side::of(axis, delta[axis] < 0.0);
            let is_exposed = match self.grid.form(facing.beyond(cell)) {
                Form::Shaped(_) => return ControlFlow::Break(GiveUp),
                Form::Full => false,
                Form::OneWay(same) if blocking == Some(*same) => facing == *same,
                _ => true,
            };
            let sinks = (closing[axis] + 0.5 * path.tolerance) / speed[axis];
            if is_exposed && sinks >= sinks_last {
                (sinks_last, side) = (sinks, Some(facing));
            }
        }
        let side = side.filter(|&side| blocking.is_none_or(|blocking| side == blocking));
        let (fraction, one_way) = (lesser(fraction, 1.0), blocking.is_some());
        ControlFlow::Continue(side.map(|side| BoxHit { fraction, side, cell, one_way }))
    }

    #[inline]
    fn box_hit(&self, start: Bounds, delta: Point, hit: BoxHit) -> TileHit {
        let [min, max] = start.map(|corner| corner + delta * hit.fraction);
        let tile = self.bounds_of(CellBox::at(hit.cell));
        let point = self.to_world((min.max(tile[0]) + max.min(tile[1])) * 0.5);
        let normal = self.frame.turn(hit.side.normal().into()).to_vec2();
        let fraction = hit.fraction as f32;
        self.hit_on(hit.cell, ShapeHit { fraction, point, normal, started_inside: false, piece: 0 })
    }
}
