//! Moves colliders and changes their settings, keeping the indexes in step.

use super::collider::{Geometry, check_bounciness, check_facing, check_mass, check_velocity};
use super::records::Hot;
use super::store::Store;
use super::{Id, World};
use crate::error::{Error, Result, check_point};
use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::prefetch::prefetch;
use crate::shape::Shape;

/// In a list of moves, records are fetched this many early.
const LOOK_AHEAD: usize = 48;
/// Stands for the old position of a collider that has yet to be moved.
const WAITING: Vec2 = Vec2::splat(f32::INFINITY);

/// # Editing a collider
///
/// Each of these fails, and changes nothing, if the id is stale, or if a number is NaN, infinite
/// or out of range.
impl World {
    /// Puts a collider somewhere else, without regard to what is in the way.
    #[inline(always)]
    pub fn set_position(&mut self, id: Id, position: impl Into<[f32; 2]>) -> Result<()> {
        let position = Vec2::of(position);
        if self.place_plainly(id, position).is_some() {
            return Ok(());
        }
        self.place_or_refuse(id, position)
    }

    /// Moves a circle or an upright rectangle that is solid from every side, and returns where it
    /// was. It is small enough to go inside the caller's loop. `None` means that nothing was done.
    #[inline(always)]
    fn place_plainly(&mut self, id: Id, position: Vec2) -> Option<Vec2> {
        let slot = self.store.find(id)?;
        let hot = self.store.hot[slot as usize];
        if !(position.in_range() & hot.is_plain()) {
            return None;
        }
        // The box comes from the argument, as reading back a store in another width stalls.
        let aabb = self.store.aabb_at(slot, &hot, position);
        self.store.hot[slot as usize].position = position;
        self.groups.set_box(&hot, aabb);
        Some(hot.position)
    }

    #[inline(never)]
    fn place_or_refuse(&mut self, id: Id, position: Vec2) -> Result<()> {
        match self.store.find(id) {
            Some(slot) if position.in_range() => {
                self.place(slot, position);
                Ok(())
            }
            _ => Err(self.refusal(id, position)),
        }
    }

    /// Puts each `ids[i]` at `positions[i]`.
    ///
    /// If the lengths differ, or any one item is refused, nothing moves.
    pub fn set_positions<V>(&mut self, ids: &[Id], positions: &[V]) -> Result<()>
    where
        V: Into<[f32; 2]> + Copy,
    {
        if positions.len() != ids.len() {
            let (found, expected) = (positions.len(), ids.len());
            return Err(Error::BadLength { name: "positions", found, expected });
        }
        // Undoing after a rare failure is cheaper than visiting every collider twice. The others
        // wait until all is known to be well, since a mover may remember that they moved.
        let mut old = core::mem::take(&mut self.old_positions);
        old.resize(ids.len(), WAITING);
        let (mut all_plain, mut refused) = (true, None);
        let mut item = 0;
        while let Some(&id) = ids.get(item) {
            let position = Vec2::of(positions[item]);
            if let Some(was) = self.place_plainly(id, position) {
                old[item] = was;
                let (group, next) = (self.store.hot[id.slot as usize].group, item + 1);
                item += self.place_run(group, &ids[next..], &positions[next..], &mut old[next..]);
            } else if position.in_range() && self.contains(id) {
                (old[item], all_plain) = (WAITING, false);
            } else {
                refused = Some(item);
                break;
            }
            item += 1;
        }
        if let Some(item) = refused {
            let done = ids[..item].iter().zip(&old).rev().filter(|(_, old)| **old != WAITING);
            done.for_each(|(id, &old)| self.place(id.slot, old));
        } else if !all_plain {
            let waiting = ids.iter().zip(positions).zip(&old).filter(|(_, old)| **old == WAITING);
            waiting.for_each(|((id, &position), _)| self.place(id.slot, Vec2::of(position)));
        }
        self.old_positions = old;
        refused.map_or(Ok(()), |item| {
            Err(self.refusal(ids[item], Vec2::of(positions[item])).in_item(item))
        })
    }

    /// Does as `place_plainly` for as long as the colliders are of one group, if that will be packed
    /// afresh anyway. Returns how many it moved.
    #[inline]
    fn place_run<V>(&mut self, group: u8, ids: &[Id], positions: &[V], old: &mut [Vec2]) -> usize
    where
        V: Into<[f32; 2]> + Copy,
    {
        let members = self.groups.all_mut().get_mut(usize::from(group));
        let Some(boxes) = members.and_then(|it| it.index.unnoted_boxes()) else { return 0 };
        let records = &mut self.store.hot[..];
        for (done, (id, (&position, old))) in ids.iter().zip(positions.iter().zip(old)).enumerate()
        {
            if let Some(later) = ids.get(done + LOOK_AHEAD) {
                prefetch::<true, _>(records.as_ptr().wrapping_add(later.slot as usize));
            }
            let position = Vec2::of(position);
            let Some(hot) = records.get_mut(id.slot as usize) else { return done };
            if !(hot.is_named(*id) && hot.group == group && hot.is_plain() && position.in_range()) {
                return done;
            }
            let aabb = &mut boxes[hot.item as usize];
            prefetch::<true, _>((&raw const *aabb).wrapping_add(LOOK_AHEAD));
            *aabb = Aabb::new(position - hot.half, position + hot.half);
            *old = core::mem::replace(&mut hot.position, position);
        }
        ids.len()
    }

    /// Turns a collider about its position.
    pub fn set_rotation(&mut self, id: Id, rotation: Rotation) -> Result<()> {
        let position = self.store.hot[self.store.slot(id)? as usize].position;
        self.set_pose(id, Pose::new(position, rotation))
    }

    /// Sets position and rotation together.
    pub fn set_pose(&mut self, id: Id, pose: Pose) -> Result<()> {
        self.place_pose(self.store.slot(id)?, pose.checked()?);
        Ok(())
    }

    /// Replaces a collider's shape or grid with this shape.
    pub fn set_shape(&mut self, id: Id, shape: Shape) -> Result<()> {
        self.set_geometry(id, Geometry::Shape(shape))
    }

    /// Replaces the number attached to a collider.
    pub fn set_tag(&mut self, id: Id, tag: u64) -> Result<()> {
        let slot = self.store.slot(id)?;
        self.store.cold[slot as usize].tag = tag;
        Ok(())
    }

    /// Sets the [layers](crate::Collider::layers) that a collider is on.
    pub fn set_layers(&mut self, id: Id, layers: u64) -> Result<()> {
        self.regroup(id, |store, at| store.layers[at].own = layers)
    }

    /// Sets the layers that a collider [meets](crate::Collider::mask).
    pub fn set_mask(&mut self, id: Id, mask: u64) -> Result<()> {
        self.regroup(id, |store, at| store.layers[at].mask = mask)
    }

    /// Makes a collider [fixed](crate::Collider::fixed), or frees it.
    pub fn set_fixed(&mut self, id: Id, fixed: bool) -> Result<()> {
        self.regroup(id, |store, at| store.hot[at].set(Hot::FIXED, fixed))
    }

    /// Makes a collider a [sensor](crate::Collider::sensor), or solid.
    pub fn set_sensor(&mut self, id: Id, sensor: bool) -> Result<()> {
        let slot = self.store.slot(id)?;
        self.store.hot[slot as usize].set(Hot::SENSOR, sensor);
        Ok(())
    }

    /// Switches a collider on or off. While off, it is in no pair and no query finds it, but it
    /// keeps its id and can be edited.
    pub fn set_enabled(&mut self, id: Id, enabled: bool) -> Result<()> {
        let slot = self.store.slot(id)?;
        if !enabled {
            self.groups.remove(&mut self.store, slot);
        } else if !self.store.hot[slot as usize].is_enabled() {
            self.groups.add(&mut self.store, slot);
        }
        Ok(())
    }

    /// Makes a shape [one-way](crate::Collider::one_way), or with `None`, solid from every side.
    pub fn set_one_way(&mut self, id: Id, facing: Option<Vec2>) -> Result<()> {
        let at = self.store.slot(id)? as usize;
        let cold = &mut self.store.cold[at];
        cold.geometry.check(facing.is_some())?;
        cold.one_way = facing.map(check_facing).transpose()?.unwrap_or_default();
        self.store.hot[at].set(Hot::ONE_WAY, facing.is_some());
        Ok(())
    }

    /// Sets a collider's [velocity](crate::Collider::velocity), making it a body. A fixed one
    /// stays where it is until it is [freed](Self::set_fixed).
    #[inline]
    pub fn set_velocity(&mut self, id: Id, velocity: impl Into<[f32; 2]>) -> Result<()> {
        let (slot, velocity) = (self.store.slot(id)?, check_velocity(Vec2::of(velocity))?);
        self.store.make_body(slot).velocity = velocity;
        Ok(())
    }

    /// Sets a collider's [mass](crate::Collider::mass), making it a body. It may be infinite.
    pub fn set_mass(&mut self, id: Id, mass: f32) -> Result<()> {
        let (slot, mass) = (self.store.slot(id)?, check_mass(mass)?);
        self.store.make_body(slot).mass = mass;
        Ok(())
    }

    /// Sets a collider's [bounciness](crate::Collider::bounciness), from 0 to 1.
    pub fn set_bounciness(&mut self, id: Id, bounciness: f32) -> Result<()> {
        let (at, bounciness) = (self.store.slot(id)? as usize, check_bounciness(bounciness)?);
        self.store.cold[at].bounciness = bounciness;
        if let Some(body) = self.store.bodies.get_mut(self.store.hot[at].body as usize) {
            body.bounciness = bounciness;
        }
        Ok(())
    }

    /// Moves a collider to a position that is in range.
    #[inline]
    pub(crate) fn place(&mut self, slot: u32, position: Vec2) {
        self.motion.before_shift(&self.store, slot);
        let hot = &self.store.hot[slot as usize];
        self.groups.set_box(hot, self.store.aabb_at(slot, hot, position));
        self.store.hot[slot as usize].position = position;
    }

    /// Moves a collider to a valid pose.
    pub(crate) fn place_pose(&mut self, slot: u32, pose: Pose) {
        self.motion.before_shift(&self.store, slot);
        let old = core::mem::replace(&mut self.store.cold[slot as usize].rotation, pose.rotation);
        if old != pose.rotation {
            self.store.measure(slot);
        }
        self.place(slot, pose.position);
    }

    pub(super) fn set_geometry(&mut self, id: Id, geometry: Geometry) -> Result<()> {
        let slot = self.store.slot(id)?;
        geometry.check(self.store.hot[slot as usize].has(Hot::ONE_WAY))?;
        self.store.cold[slot as usize].geometry = geometry;
        self.store.measure(slot);
        self.groups.refresh(&self.store, slot);
        Ok(())
    }

    /// Makes an edit that may change which group a collider belongs in.
    fn regroup(&mut self, id: Id, edit: impl FnOnce(&mut Store, usize)) -> Result<()> {
        let slot = self.store.slot(id)?;
        let at = slot as usize;
        let kind = |store: &Store| (store.layers[at], store.hot[at].is_fixed());
        let before = kind(&self.store);
        edit(&mut self.store, at);
        if kind(&self.store) != before && self.store.hot[at].is_enabled() {
            self.groups.remove(&mut self.store, slot);
            self.groups.add(&mut self.store, slot);
        }
        Ok(())
    }

    /// Why a move was refused.
    #[cold]
    fn refusal(&self, id: Id, position: Vec2) -> Error {
        let bad_number = check_point(["position.x", "position.y"], position).err();
        bad_number.filter(|_| self.contains(id)).unwrap_or(Error::StaleId { bits: id.to_bits() })
    }
}
