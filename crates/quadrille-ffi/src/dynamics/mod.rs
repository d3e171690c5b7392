//! Bodies and joints.

mod joint;
mod joints;
mod rigid;
mod step;
