//! Vectors, boxes, poses and cells as C structs.

use quadrille::{Aabb, MassProperties, Pose, Rotation, Vec2};

/// A point or a direction.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct QdrVec2 {
    pub x: f32,
    pub y: f32,
}

/// An upright box. Its edges belong to it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrAabb {
    pub min: QdrVec2,
    pub max: QdrVec2,
}

/// A turn, as the direction of the turned x axis: its cosine and sine. It may have any length,
/// and all zeros is no turn.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct QdrRotation {
    pub cosine: f32,
    pub sine: f32,
}

/// A position and a rotation. A local point is turned first, and then moved.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrPose {
    pub position: QdrVec2,
    pub rotation: QdrRotation,
}

/// A grid's cell, which covers x to x + 1 by y to y + 1, times the cell size.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrCell {
    pub x: i32,
    pub y: i32,
}

/// A rectangle of cells, from its lowest column and row.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrCellArea {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

/// What a shape or a grid weighs at a density of 1.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrMassProperties {
    pub area: f32,
    /// The centre of mass, in its own frame.
    pub center: QdrVec2,
    /// The moment of inertia about that.
    pub inertia: f32,
}

/// A turn by an angle in radians, with the same bits on every machine.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_rotation_radians(angle: f32) -> QdrRotation {
    Rotation::radians(angle).into()
}

/// A turn by an angle in degrees. Multiples of 90 are exact.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_rotation_degrees(angle: f32) -> QdrRotation {
    Rotation::degrees(angle).into()
}

/// A turn's angle in radians, from -pi to pi.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_rotation_to_radians(rotation: QdrRotation) -> f32 {
    Rotation::from(rotation).to_radians()
}

/// A point of a pose's own frame, in the world.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_pose_to_world(pose: QdrPose, local: QdrVec2) -> QdrVec2 {
    Pose::from(pose).to_world(local).into()
}

/// A point of the world, in a pose's own frame.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_pose_to_local(pose: QdrPose, point: QdrVec2) -> QdrVec2 {
    Pose::from(pose).to_local(point).into()
}

impl From<QdrVec2> for [f32; 2] {
    fn from(QdrVec2 { x, y }: QdrVec2) -> Self {
        [x, y]
    }
}

impl From<Vec2> for QdrVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl QdrVec2 {
    /// Reads a field in which zero stands for none.
    pub(crate) fn unless_zero(self) -> Option<Vec2> {
        (self != Self::default()).then(|| Vec2::new(self.x, self.y))
    }
}

impl From<QdrAabb> for Aabb {
    fn from(aabb: QdrAabb) -> Self {
        Self::new(aabb.min, aabb.max)
    }
}

impl From<Aabb> for QdrAabb {
    fn from(aabb: Aabb) -> Self {
        Self { min: aabb.min.into(), max: aabb.max.into() }
    }
}

impl From<QdrRotation> for Rotation {
    fn from(rotation: QdrRotation) -> Self {
        if rotation == QdrRotation::default() {
            return Self::IDENTITY;
        }
        let QdrRotation { cosine, sine } = rotation;
        // One that is not finite stays so, for the call that receives it to refuse.
        let scaled = || Self::facing([cosine, sine]).unwrap_or_else(|| Self::radians(f32::NAN));
        // One that came from the library goes back with the same bits.
        Self::from_cos_sin(cosine, sine).unwrap_or_else(scaled)
    }
}

impl From<Rotation> for QdrRotation {
    fn from(rotation: Rotation) -> Self {
        Self { cosine: rotation.cos(), sine: rotation.sin() }
    }
}

impl From<QdrPose> for Pose {
    fn from(pose: QdrPose) -> Self {
        Self::new(pose.position, pose.rotation.into())
    }
}

impl From<Pose> for QdrPose {
    fn from(pose: Pose) -> Self {
        Self { position: pose.position.into(), rotation: pose.rotation.into() }
    }
}

impl From<MassProperties> for QdrMassProperties {
    fn from(MassProperties { area, center, inertia, .. }: MassProperties) -> Self {
        Self { area, center: center.into(), inertia }
    }
}

impl From<QdrCell> for [i32; 2] {
    fn from(QdrCell { x, y }: QdrCell) -> Self {
        [x, y]
    }
}

impl From<[i32; 2]> for QdrCell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<([i32; 2], [u32; 2])> for QdrCellArea {
    fn from(([x, y], [width, height]): ([i32; 2], [u32; 2])) -> Self {
        Self { x, y, width, height }
    }
}

impl QdrCellArea {
    pub(crate) fn min(self) -> [i32; 2] {
        [self.x, self.y]
    }

    pub(crate) fn size(self) -> [u32; 2] {
        [self.width, self.height]
    }
}

/// An optional result as a field, which is zero if there is none.
pub(crate) fn or_zero<Field: Default>(value: Option<impl Into<Field>>) -> Field {
    value.map(Into::into).unwrap_or_default()
}

#[test]
fn a_rotation_goes_to_c_and_back_with_the_same_bits() {
    for rotation in (0..360_u16).map(|degrees| Rotation::degrees(degrees.into())) {
        assert_eq!(Rotation::from(QdrRotation::from(rotation)), rotation);
    }
}
