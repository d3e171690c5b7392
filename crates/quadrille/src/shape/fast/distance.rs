//! The gap between convex shapes that are clearly apart, from one edge of each.
//!
//! It takes the two edges that face each other along a direction, and their closest points give the
//! next direction. They are the answer once neither core reaches past its own point, which is GJK's
//! test too. Most pairs need one round, where the general routine tries every edge.

use crate::math::{Each, Frame, Point, saturate};
use crate::shape::convex::Hull;
use crate::shape::results::Gap;

/// The walk can go round in circles, so after this many rounds it is left to the general routine.
const MOST_ROUNDS: usize = 4;
/// In a gap under this much of the shapes' sizes, rounding could turn the direction enough to show.
const LEAST_GAP: f64 = 1e-4;

/// `None` for a close call. The hulls are in `frame`.
#[inline(always)]
pub(crate) fn clear_gap(a: &Hull, b: &Hull, frame: Frame) -> Option<Gap> {
    let size = a.magnitude() + b.magnitude();
    let (mut way, slack) = (b.centre - a.centre, a.noise(b) * size);
    for _ in 0..MOST_ROUNDS {
        let [on_a, on_b] = closest_points(a.rough_edge_facing(way), b.rough_edge_facing(-way));
        way = on_b - on_a;
        let (squared, least) = (way.dot(way), a.radius + b.radius + LEAST_GAP * size);
        if squared <= least * least {
            return None;
        }
        if a.min_along(-way) + b.min_along(way) >= squared - slack {
            let length = way.length();
            let unit = way * (1.0 / length);
            let points = [on_a + unit * a.radius, on_b - unit * b.radius];
            let distance = (length - (a.radius + b.radius)) as f32;
            return Some(Gap { distance, points: points.each(|at| frame.to_world(at).to_vec2()) });
        }
    }
    None
}

/// Of two segments that don't cross. The point of one that is nearest to where their lines meet is
/// projected onto the other, and back.
#[inline(always)]
fn closest_points(a: [Point; 2], b: [Point; 2]) -> [Point; 2] {
    if a[0] == a[1] {
        return [a[0], a[0].closest_on(b)];
    }
    let (along_a, along_b) = (a[1] - a[0], b[1] - b[0]);
    let start = a[0] + along_a * saturate((b[0] - a[0]).cross(along_b) / along_a.cross(along_b));
    // Dividing first keeps the three divisions from waiting for each other.
    let [scaled_a, scaled_b] = [along_a, along_b].each(|along| along * (1.0 / along.dot(along)));
    let on_b = b[0] + along_b * saturate(scaled_b.dot(start - b[0]));
    [a[0] + along_a * saturate(scaled_a.dot(on_b - a[0])), on_b]
}
