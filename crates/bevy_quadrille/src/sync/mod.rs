//! Keeps each entity's collider in step with its components and its transform.

pub(crate) mod follow;
pub(crate) mod link;
pub(crate) mod settings;
pub(crate) mod stretch;
