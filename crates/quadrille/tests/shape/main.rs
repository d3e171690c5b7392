//! Shapes, tested two at a time without a world.

#[path = "../support/allocator.rs"]
mod allocator;
mod building;
mod contacts;
mod degenerate;
mod hostile;
mod math;
mod measures;
mod random;
mod random_pairs;
mod reference;
mod rounded_chains;
mod rules;
mod seams;
mod short_cuts;
mod tolerances;

use quadrille::{Pose, Shape, Vec2};

fn rect(width: f32, height: f32) -> Shape {
    Shape::rect(width, height).unwrap()
}

fn circle(radius: f32) -> Shape {
    Shape::circle(radius).unwrap()
}

fn at(x: f32, y: f32) -> Pose {
    Pose::at([x, y])
}

fn near(a: Vec2, b: impl Into<Vec2>, within: f32) -> bool {
    (a - b.into()).length() <= within
}
