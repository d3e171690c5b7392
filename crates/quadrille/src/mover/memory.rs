//! What movers remember from one move to the next.

use super::request::Moved;
use crate::colliders::{Colliders, Id, SideTable};
use crate::math::{Pose, Vec2};
use crate::snapshot::state;

/// What carries a mover.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroundAnchor {
    pub(super) id: Id,
    /// Where that collider was.
    pub(super) pose: Pose,
    /// The point of the world that stays put on it.
    pub(super) point: Vec2,
    /// Whether the user named it, so that it carries the mover without touching it.
    pub(super) is_named: bool,
}

/// How a collider's latest move ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LastMove {
    /// If the collider is no longer here, the user has moved it and the rest is out of date.
    pub(super) pose: Pose,
    pub(super) anchor: Option<GroundAnchor>,
    /// Zero if it was not grounded.
    pub(super) ground_normal: Vec2,
    pub(super) on_one_way: bool,
    /// The clock of shifts just after it.
    pub(super) at: u64,
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Movers {
        pub(crate) last_moves: SideTable<LastMove>,
    }
}

impl Movers {
    /// Makes a move that has been worked out.
    pub(crate) fn apply(
        &mut self,
        colliders: &mut Colliders,
        id: Id,
        aboard: Option<Id>,
        moved: &Moved,
    ) {
        let pose = Pose::new(moved.position, moved.rotation);
        let anchor = |id: Id, point, is_named| GroundAnchor {
            id,
            pose: colliders.pose(id.slot),
            point,
            is_named,
        };
        let ground = moved.ground.as_ref();
        let mut last_move = LastMove {
            pose,
            anchor: match aboard.filter(|&deck| deck != id) {
                Some(deck) => Some(anchor(deck, pose.position, true)),
                None => ground.map(|ground| anchor(ground.id, ground.point, false)),
            },
            ground_normal: ground.map_or(Vec2::ZERO, |ground| ground.normal),
            on_one_way: ground.is_some_and(|ground| ground.one_way),
            at: 0,
        };
        colliders.set_pose(id.slot, pose);
        last_move.at = colliders.tick();
        self.last_moves.set(id.slot, last_move);
    }
}
