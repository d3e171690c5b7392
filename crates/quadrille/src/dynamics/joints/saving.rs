//! The serde form of a joint, and the saving of a world's joints. Their impulses are in the cache.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::joint::{Joint, Kind};
use super::list::{BrokenJoint, JointId, Joints, NO_PAIR};
use super::state::JointState;
use crate::colliders::Id;
use crate::error::{Result, check_coordinate};
use crate::math::{MAX_COORDINATE, Vec2, scalar};
use crate::saving::{Loader, Reader, Saver, Unbounded, is_bounded, is_direction, stored_as};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind", rename = "JointKind", rename_all = "snake_case")]
enum StoredKind {
    Hinge,
    Slider,
    Weld,
    Rod,
    Rope,
    Spring,
    Wheel,
    Grab,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Joint", deny_unknown_fields)]
struct StoredJoint {
    #[serde(with = "StoredKind")]
    kind: Kind,
    bodies: [Option<Id>; 2],
    points: [Vec2; 2],
    axis: Option<Vec2>,
    zero_angle: Option<f32>,
    length: Option<f32>,
    limits: Option<[Unbounded; 2]>,
    motor: Option<[Unbounded; 2]>,
    spring: Option<[f32; 2]>,
    #[serde(default)]
    collide: bool,
    break_force: Option<f32>,
    break_torque: Option<f32>,
}

impl StoredJoint {
    fn of(joint: &Joint) -> Self {
        let Joint {
            kind,
            ids,
            points,
            axis,
            zero_angle,
            length,
            limits,
            motor,
            spring,
            collides,
            strength,
        } = *joint;
        let [break_force, break_torque] =
            strength.map(|most| (most != f32::INFINITY).then_some(most));
        let [limits, motor] = [limits, motor].map(|both| both.map(|both| both.map(Unbounded)));
        Self {
            kind,
            bodies: ids,
            points,
            axis: Some(axis),
            zero_angle,
            length,
            limits,
            motor,
            spring,
            collide: collides,
            break_force,
            break_torque,
        }
    }

    fn unchecked(self) -> Joint {
        let [limits, motor] =
            [self.limits, self.motor].map(|both| both.map(|both| both.map(|it| it.0)));
        Joint {
            kind: self.kind,
            ids: self.bodies,
            points: self.points,
            axis: self.axis.unwrap_or(Vec2::X),
            zero_angle: self.zero_angle,
            length: self.length,
            limits,
            motor,
            spring: self.spring,
            collides: self.collide,
            strength: [self.break_force, self.break_torque]
                .map(|most| most.unwrap_or(f32::INFINITY)),
        }
    }

    fn build(self) -> Result<Joint> {
        let joint = self.unchecked();
        check_coordinate("zero_angle", joint.zero_angle.unwrap_or(0.0))?;
        joint.check().map(|()| joint)
    }
}

stored_as!(Joint, StoredJoint);

/// A joint that has been in a world. Its points and length were worked out there, and so may be
/// beyond what a user may give.
fn take_joint(input: &mut Reader<'_>) -> Result<Joint> {
    let joint = input.take::<StoredJoint>()?.unchecked();
    let length = joint.length.map(|length| scalar::min(length, MAX_COORDINATE));
    let numbers = Vec2::new(joint.length.unwrap_or(0.0), joint.zero_angle.unwrap_or(0.0));
    let is_valid = is_bounded([joint.points[0], joint.points[1], numbers])
        && is_direction(joint.axis)
        && Joint { points: [Vec2::ZERO; 2], length, ..joint }.check().is_ok();
    input.require(is_valid).map(|()| joint)
}

fn are_finite(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

fn take_load(input: &mut Reader<'_>) -> Result<(Vec2, f32)> {
    input.take_if(|&(force, torque): &(Vec2, f32)| are_finite(&[force.x, force.y, torque]))
}

impl Joints {
    pub(crate) fn save(&self, out: &mut Saver) {
        let Self { entries, vacant, changed, broken } = self;
        out.state.put(entries.len());
        for (JointId(id), state) in entries {
            out.state.put((id.generation, state.is_some()));
            if let Some(JointState {
                joint,
                cells,
                force,
                torque,
                pair,
                point_impulse,
                axis_impulses,
            }) = state
            {
                out.state.put((joint, cells, force, torque));
                out.cache.put((pair, point_impulse));
                axis_impulses.iter().for_each(|&row| out.cache.put_unless(row, [0.0; 4]));
            }
        }
        out.state.put((vacant, broken.len()));
        for BrokenJoint { id, joint, force, torque } in broken {
            out.state.put((id, joint, force, torque));
        }
        out.cache.put(changed);
    }

    /// With no cache, every joint counts as just inserted. The graph checks their [pairs](Self::pairs).
    pub(crate) fn load(input: &mut Loader<'_>) -> Result<Self> {
        input.begin("joint");
        let (mut entries, mut changed, mut broken) = (Vec::new(), Vec::new(), Vec::new());
        for slot in 0..input.state.take_length()? {
            let (generation, is_present) = input.state.take()?;
            let state = if is_present { Some(JointState::load(input)?) } else { None };
            entries.push((JointId(Id { slot, generation }), state));
            changed.extend(is_present.then_some((slot, NO_PAIR)));
        }
        let state = &mut input.state;
        let vacant = state.take_places(entries.len(), |at| entries[at].1.is_none())?;
        for _ in 0..state.take_length()? {
            let (id, joint, (force, torque)) =
                (state.take()?, take_joint(state)?, take_load(state)?);
            broken.push(BrokenJoint { id, joint, force, torque });
        }
        if let Some(cache) = &mut input.cache {
            let exists = |&(joint, _): &(u32, u32)| (joint as usize) < entries.len();
            changed = cache.take_if(|changed: &Vec<_>| changed.iter().all(exists))?;
        }
        Ok(Self { entries, vacant, changed, broken })
    }

    /// Each pair of the graph that is a joint's, or was until lately, with that joint.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        let held = (0..).zip(&self.entries).filter_map(|(at, it)| Some((at, it.1.as_ref()?.pair)));
        held.chain(self.changed.iter().copied()).filter(|&(_, pair)| pair != NO_PAIR)
    }
}

impl JointState {
    fn load(Loader { state, cache }: &mut Loader<'_>) -> Result<Self> {
        let (joint, cells, (force, torque)) =
            (take_joint(state)?, state.take()?, take_load(state)?);
        let (mut pair, mut point_impulse, mut axis_impulses) = (NO_PAIR, Vec2::ZERO, [[0.0; 4]; 3]);
        if let Some(cache) = cache {
            (pair, point_impulse) = cache.take()?;
            for row in &mut axis_impulses {
                *row = cache.take_or(*row)?;
            }
            let is_finite = are_finite(&point_impulse.to_array());
            cache.require(is_finite && are_finite(axis_impulses.as_flattened()))?;
        }
        Ok(Self { joint, cells, pair, point_impulse, axis_impulses, force, torque })
    }
}
