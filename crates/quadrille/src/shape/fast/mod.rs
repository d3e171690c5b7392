//! Short cuts for simple shapes. `circles` has whole answers. `rays`, `boxes` and `distance` answer
//! only what no rounding or tolerance could change, and leave close calls to `convex`, which holds
//! the rules.

mod boxes;
mod circles;
mod distance;
mod rays;

pub(crate) use boxes::BoxPair;
pub(crate) use circles::{
    cast_at_circle, circle_aabb, circle_distance, circles_contact, circles_gap, circles_overlap,
    rect_aabb, rects_overlap,
};
pub(crate) use distance::clear_gap;
pub(crate) use rays::{CLOSE_GAP, FastCast, cast_circles, cast_ray_at_polygon, cast_ray_at_rect};
