//! Compounds, concave polygons and chains. `build` finds their pieces (with `decompose`) and faces.
//! In `query`, the pieces say what overlaps and how far away it is, and the faces give every normal.

mod build;
mod decompose;
mod query;

pub(crate) use query::ANY_RANK;
