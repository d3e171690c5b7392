//! Solves contacts and joints by substeps of soft constraints. It knows only numbers.
//!
//! Each substep adds gravity, solves with a soft push out of any overlap, moves the bodies, and
//! then relaxes: it solves again without the push, so that the push leaves no speed. The method is
//! Erin Catto's "soft step".
//!
//! `regions` divides the `bodies` among threads. Each region has a `batch` of constraints, which
//! `coloring` deals into SIMD lanes: `contacts`, and the two kinds that every joint is made of,
//! `points` and `axes`. `softness` makes springs of them.

mod axes;
mod batch;
mod bodies;
mod coloring;
mod contacts;
mod points;
mod regions;
mod softness;

pub(super) use axes::{Axis, AxisRow, Spring};
pub(super) use bodies::{Body, Lanes, greater, lesser, sane, turn_by};
pub(super) use contacts::{ContactRow, RowPoint};
pub(super) use points::PointRow;
pub(super) use regions::{Place, Solver};
