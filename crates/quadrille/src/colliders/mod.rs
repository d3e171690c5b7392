//! The colliders of a world, and the one owner of every change to them.
//!
//! A `collider` is taken apart into `records`, which the `store` keeps by slot, under an `id`.
//! `groups` holds their boxes in a few indexes, divided by `layers`. Anyone may read these, but
//! only `edits` writes them, so it can keep the indexes in step and note in the `history` what
//! has changed. Other parts keep their own data about a few colliders in a `side_table`.
//!
//! Beside the indexes, `by_layers` serves masks that few match, and `center_grid` serves many
//! queries of one radius. `bulk_moves` is the quick way to move a crowd.
//!
//! `physics`, `material`, `rigid` and `actor` hold what dynamics needs, for `body_reads` and
//! `body_edits`. Every edit is listed in `changes`, which wakes rigid bodies. `agents` moves a crowd.

mod actor;
mod agents;
mod body_edits;
mod body_reads;
mod bulk_moves;
mod by_layers;
mod center_grid;
mod changes;
mod checksum;
mod collider;
mod edits;
mod groups;
mod history;
#[cfg(feature = "serde")]
mod history_saving;
mod id;
mod layers;
mod material;
mod physics;
mod records;
mod rigid;
#[cfg(feature = "serde")]
mod saving;
mod side_table;
mod store;
#[cfg(feature = "serde")]
mod stored;

pub use collider::Collider;
pub use id::Id;
pub use material::Material;

pub(crate) use actor::Actor;
pub(crate) use center_grid::{Center, CenterGrid};
pub(crate) use changes::Changes;
pub(crate) use collider::{Geometry, check_facing, check_mass, check_velocity};
pub(crate) use edits::Colliders;
pub(crate) use groups::Group;
pub(crate) use layers::{Between, Layers};
pub(crate) use material::{check_bounciness, check_surface_speed};
pub(crate) use physics::Physics;
pub(crate) use records::{Body, Cold, Hot, ShapeType};
pub(crate) use rigid::Rigid;
pub(crate) use side_table::SideTable;
pub(crate) use store::{Store, turned};
