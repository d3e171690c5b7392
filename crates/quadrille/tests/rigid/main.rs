//! Tests of rigid bodies and joints, against mechanics on paper.

#[path = "../support/allocator.rs"]
mod allocator;

mod bad_input;
mod corners;
mod grids;
mod heaps;
mod impacts;
mod joint_life;
mod joints;
mod ledges;
mod mechanics;
mod repeatable;
mod seams;
mod sleep;
mod sliders;
mod stage;
