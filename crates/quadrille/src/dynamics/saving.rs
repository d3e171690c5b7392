//! Saves gravity, and has each kind of body save the rest.

use super::Dynamics;
use super::bouncing::Bouncing;
use super::rigid::RigidBodies;
use crate::colliders::Colliders;
use crate::error::Result;
use crate::math::Vec2;
use crate::saving::{Loader, Saver};

impl Dynamics {
    pub(crate) fn save(&self, colliders: &Colliders, out: &mut Saver) {
        let Self { gravity, bouncing, rigid, moved } = self;
        out.state.put((gravity, moved));
        bouncing.save(out);
        rigid.save(colliders, out);
    }

    pub(crate) fn load(colliders: &Colliders, input: &mut Loader<'_>) -> Result<Self> {
        input.begin("setting");
        Ok(Self {
            gravity: input.state.take_if(|gravity: &Vec2| gravity.in_range())?,
            moved: input.state.take()?,
            bouncing: Bouncing::load(colliders, input)?,
            rigid: RigidBodies::load(colliders, input)?,
        })
    }
}
