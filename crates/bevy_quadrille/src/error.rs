//! The plugin's error type.

use bevy_ecs::entity::Entity;

pub(crate) type Result<T> = core::result::Result<T, CollisionError>;

/// Why a call or a collider was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CollisionError {
    /// The entity is gone, has no [`Collider`](crate::Collider), or has one that was refused.
    #[error("entity {0} has no usable collider")]
    NoCollider(Entity),
    /// A call for tiles named an entity whose collider is a shape.
    #[error("the collider of entity {0} is not a tile grid")]
    NotTiles(Entity),
    /// The entity's transform, or that of an ancestor, holds a NaN or an infinity.
    #[error("the transform's rotation or scale is not finite")]
    BadTransform,
    /// A tile grid is turned inside a parent that is scaled unevenly.
    #[error("a tile grid can't be sheared; scale its parents evenly, or don't turn it")]
    ShearedTiles,
    /// Quadrille refused a number or a shape.
    #[error(transparent)]
    Quadrille(#[from] quadrille::Error),
}
