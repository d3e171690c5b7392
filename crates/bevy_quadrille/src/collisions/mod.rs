//! The system parameter, and its lists of pairs and contacts. The other files add its queries, moves,
//! forces and tile edits.

mod forces;
pub(crate) mod moves;
pub(crate) mod query;
pub(crate) mod results;
pub(crate) mod split;
mod tiles;

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use quadrille::Id;

use crate::error::Result;
use crate::{CollisionWorld, Contact, Hit};

/// Queries, the character mover, tile edits and forces, for a system.
///
/// It dereferences to the [`CollisionWorld`], which has the [queries](CollisionWorld::query).
/// It borrows no component, so it can stand beside any `Query`.
#[derive(SystemParam)]
pub struct Collisions<'w, 's> {
    pub(crate) world: ResMut<'w, CollisionWorld>,
    pub(crate) commands: Commands<'w, 's>,
    pub(crate) buffers: Local<'s, Buffers>,
}

/// Lists that are kept between frames. It is `pub` only because the derive above names it.
#[derive(Default)]
pub struct Buffers {
    pairs: Vec<(Id, Id)>,
    contacts: Vec<quadrille::Contact>,
    pub(crate) inner_hits: Vec<quadrille::Hit>,
    pub(crate) hits: Vec<Hit>,
    pub(crate) pieces: Vec<Id>,
}

impl Collisions<'_, '_> {
    /// Lists every pair of colliders that overlap, once. Fails beyond the pair limit.
    pub fn pairs(&mut self, out: &mut Vec<(Entity, Entity)>) -> Result<()> {
        let (world, pairs) = (self.world.bypass_change_detection(), &mut self.buffers.pairs);
        out.clear();
        world.inner.pairs(pairs)?;
        out.extend(pairs.iter().map(|&(a, b)| (world.entity(a), world.entity(b))));
        Ok(())
    }

    /// Lists the contacts of every pair. Fails beyond the pair limit.
    pub fn contacts(&mut self, out: &mut Vec<Contact>) -> Result<()> {
        self.list_contacts(out, |world, contacts| Ok(world.inner.contacts(contacts)?))
    }

    /// Lists one entity's contacts. It is `a` in some and `b` in others.
    pub fn contacts_of(&mut self, entity: Entity, out: &mut Vec<Contact>) -> Result<()> {
        self.list_contacts(out, |world, contacts| {
            let id = world.link(entity)?.id;
            Ok(world.inner.contacts_of(id, contacts)?)
        })
    }

    fn list_contacts(
        &mut self,
        out: &mut Vec<Contact>,
        find: impl FnOnce(&mut CollisionWorld, &mut Vec<quadrille::Contact>) -> Result<()>,
    ) -> Result<()> {
        let (world, contacts) = (self.world.bypass_change_detection(), &mut self.buffers.contacts);
        out.clear();
        find(world, contacts)?;
        out.extend(contacts.iter().map(|contact| world.contact(contact)));
        Ok(())
    }
}

impl Deref for Collisions<'_, '_> {
    type Target = CollisionWorld;

    fn deref(&self) -> &CollisionWorld {
        &self.world
    }
}

impl DerefMut for Collisions<'_, '_> {
    fn deref_mut(&mut self) -> &mut CollisionWorld {
        &mut self.world
    }
}
