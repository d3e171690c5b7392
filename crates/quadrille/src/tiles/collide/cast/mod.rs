//! Casts at a grid. `ray` tests the tiles that `ray_walk` offers. `shape` casts any shape, with a
//! short cut in `upright_box`, and a second look in `slender` for points and lines.

mod ray;
mod ray_walk;
mod shape;
mod slender;
mod upright_box;

pub(crate) use shape::keep_deeper;
