//! The short cast of a box that is square to the grid, which is most of what a character does.
//!
//! The box's two leading sides cross the lines between cells in turn, and each crossing tests the
//! one strip of cells that it enters. Every cell that the box is in has been found free, so the
//! face that it meets is always exposed. The tolerances are those of the general cast, which takes
//! over for shaped tiles, a long move, or a start inside.

use crate::math::{AIMING_ERROR, Point, Pose, Vec2, max, min};
use crate::shape::{RawHit, Shape};
use crate::tiles::collide::{PlacedGrid, axes, rough_floor};
use crate::tiles::storage::{Form, Side, ones, swapped};

/// The most cells that the box and its move may span, so that a strip fits in one word.
const MOST_CELLS: f64 = 60.0;
/// No tile is this many cells out, and nearer than that every cell's number fits an `i32`.
const FARTHEST_CELL: f64 = 1.5e9;

/// The box along one axis, mirrored if need be so that it moves towards higher numbers.
#[derive(Clone, Copy)]
struct AxisSweep {
    front: f64,
    back: f64,
    speed: f64,
    size: f64,
    per_unit: f64,
    /// All ones if it is mirrored. An exclusive or with it mirrors a cell's number.
    mirror: i32,
    /// The foremost cell that the box is in by more than the tolerance.
    lead: i32,
}

impl AxisSweep {
    /// How far the front is, at the start, from a cell.
    #[inline(always)]
    fn gap_to(&self, cell: i32) -> f64 {
        f64::from(cell) * self.size - self.front
    }

    /// When the front sinks into the next cell, or infinity if the move ends first. A move may use
    /// half of the tolerance.
    #[inline(always)]
    fn next_crossing(&self, tolerance: f64) -> f64 {
        let room = self.gap_to(self.lead + 1) + 0.5 * tolerance;
        if room < self.speed && self.speed > 0.0 { room / self.speed } else { f64::INFINITY }
    }

    /// When the front touches a cell.
    #[inline(always)]
    fn arrival_at(&self, cell: i32) -> f64 {
        let gap = self.gap_to(cell);
        if gap > 0.0 { gap / self.speed } else { 0.0 }
    }

    /// The lowest and highest cells of the grid that the box is in at a time.
    #[inline(always)]
    fn cells(&self, time: f64, tolerance: f64) -> [i32; 2] {
        let back = rough_floor((self.back + self.speed * time + tolerance) * self.per_unit);
        let [a, b] = [back.min(self.lead) ^ self.mirror, self.lead ^ self.mirror];
        [a.min(b), a.max(b)]
    }
}

/// A cast that needs the general code.
pub(crate) struct NeedsGeneralCast;

impl PlacedGrid<'_> {
    #[inline(always)]
    pub(crate) fn cast_box(
        &self,
        shape: &Shape,
        at: Pose,
        delta: Vec2,
    ) -> Result<Option<RawHit>, NeedsGeneralCast> {
        let (centre, half) = self.upright_box(shape, at).ok_or(NeedsGeneralCast)?;
        let tolerance = self.tolerance(at.position, centre, half.magnitude());
        let (delta, per_unit) = (self.frame.unturn(delta.into()), self.per_unit());
        let in_cells = |at: Point| max(at.x.abs() * per_unit.x, at.y.abs() * per_unit.y);
        // A box as thin as the tolerance could be said to graze both sides of a seam.
        if (min(half.x, half.y) <= 2.0 * tolerance)
            | (min(self.size.x, self.size.y) <= 4.0 * tolerance)
            | (in_cells(half * 2.0 + delta.abs()) > MOST_CELLS)
            | (in_cells(centre) > FARTHEST_CELL)
        {
            return Err(NeedsGeneralCast);
        }
        let along_axis = |axis: usize| {
            let [centre, half, step, size, per_unit] =
                [axes(centre), axes(half), axes(delta), axes(self.size), axes(per_unit)];
            let (step, across) = (step[axis], step[1 - axis]);
            let (half, size, per_unit) = (half[axis], size[axis], per_unit[axis]);
            let middle = centre[axis] * 1.0_f64.copysign(step);
            let speed = if step.abs() > AIMING_ERROR * across.abs() { step.abs() } else { 0.0 };
            let (front, back) = (middle + half, middle - half);
            let lead = rough_floor((front - tolerance) * per_unit);
            let mirror = -i32::from(step.is_sign_negative());
            AxisSweep { front, back, speed, size, per_unit, mirror, lead }
        };
        let mut sweeps = [along_axis(0), along_axis(1)];

        let (columns, rows) = (sweeps[0].cells(0.0, tolerance), sweeps[1].cells(0.0, tolerance));
        for y in rows[0]..rows[1] + 1 {
            for x in ones(self.grid.strip(0, y, columns)) {
                let (Form::OneWay(_) | Form::Empty) = self.form([columns[0] + x as i32, y]) else {
                    return Err(NeedsGeneralCast);
                };
            }
        }
        loop {
            let times = [sweeps[0].next_crossing(tolerance), sweeps[1].next_crossing(tolerance)];
            let (axis, time) = (usize::from(times[1] < times[0]), min(times[0], times[1]));
            if time > 1.0 {
                return Ok(None);
            }
            sweeps[axis].lead += 1;
            let (ahead, beside) = (&sweeps[axis], &sweeps[1 - axis]);
            let (line, span) = (ahead.lead ^ ahead.mirror, beside.cells(max(time, 0.0), tolerance));
            let side = Side::of(axis, ahead.mirror != 0);
            let mut first: Option<((f64, bool), [i32; 2], u16)> = None;
            for place in ones(self.grid.strip(1 - axis, line, span)) {
                let along = span[0] + place as i32;
                let cell = swapped([line, along], axis);
                let (form, material) = self.grid.lookup(cell);
                let one_way = match *form {
                    _ if self.ignores(material) => continue,
                    Form::Full => false,
                    Form::OneWay(blocking) if blocking == side && self.one_way => true,
                    Form::OneWay(_) => continue,
                    _ => return Err(NeedsGeneralCast),
                };
                let arrival = beside.arrival_at(along ^ beside.mirror);
                let rank = (max(ahead.arrival_at(ahead.lead), arrival), one_way);
                if first.is_none_or(|first| rank < first.0) {
                    first = Some((rank, cell, material));
                }
            }
            if let Some(((fraction, one_way), cell, material)) = first {
                let (centre, corner) = (centre + delta * fraction, self.corner(cell));
                let shared = (centre - half).max(corner) + (centre + half).min(corner + self.size);
                let hit = RawHit::new(self.frame, fraction, shared * 0.5, side.normal().into());
                return Ok(Some(RawHit { tile: Some((cell, material)), one_way, ..hit }));
            }
        }
    }
}
