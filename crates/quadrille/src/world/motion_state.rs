//! What moving things remember from one call to the next.

/// Part of every snapshot.
#[derive(Clone, Debug, Default)]
pub(crate) struct MotionState {}

impl MotionState {
    /// Forgets the collider in `slot`, which was removed.
    pub(super) fn removed(&mut self, _slot: u32) {}

    /// Forgets every collider.
    pub(super) fn clear(&mut self) {}
}
