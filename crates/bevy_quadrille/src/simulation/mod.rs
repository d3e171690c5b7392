//! What runs in the fixed schedule: the crowd, the bodies and their joints.

pub(crate) mod interpolation;
pub(crate) mod joints;
pub(crate) mod step;
