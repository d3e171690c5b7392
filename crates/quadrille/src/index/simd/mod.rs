//! What SIMD kernels are written with. `engine` compiles one for each instruction set, `boxes` holds
//! eight boxes in registers, `sets` turns masks into lists, and `buffer` grows scratch memory.

mod boxes;
mod buffer;
mod engine;
mod planar;
mod sets;

pub(crate) use self::boxes::{
    Boxes, LANES, RUN, columns, corners, is_wide, lane_numbers, rows, zip_halves,
};
pub(crate) use self::buffer::{make_room, push_sparingly, refill, scratch};
pub(crate) use self::engine::{Engine, with_simd};
pub(crate) use self::sets::{
    bits, compress, lanes, list, members, ones, split_lowest, visit_least_first,
};
pub(crate) use planar::Planar;
