//! The mover's settings and one move's request, as C structs.

use quadrille::{Move, Mover, Response, World};

use crate::boundary::geometry::QdrVec2;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, live_id};

/// The bits of `QdrMover.flags`.
pub type QdrMoverFlags = u32;
/// Lists the sensors that a move passes through among its hits.
pub const QDR_MOVER_REPORT_SENSORS: QdrMoverFlags = 1;
/// A rider turns with what it rides.
pub const QDR_MOVER_TURN_WITH_GROUND: QdrMoverFlags = 2;
/// A turn that meets something pushes the mover away from it, and doesn't end there.
pub const QDR_MOVER_PUSH_OFF: QdrMoverFlags = 4;

/// How a collider moves. It holds only settings, so one can serve any number of colliders. Start
/// from `qdr_mover_default`, or from all zeros. It slides along whatever is on none of the layers
/// named here.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrMover {
    /// The layers that end the move.
    pub stop_layers: u64,
    /// The layers that it rebounds from.
    pub bounce_layers: u64,
    /// The layers that it passes through, and lists among its hits.
    pub cross_layers: u64,
    /// The layers that it passes through in silence.
    pub ignore_layers: u64,
    /// Tells ground from walls and ceilings. Zero is for a top-down game, where all are walls.
    pub up: QdrVec2,
    /// The steepest slope that counts as ground, from 0 to 89. If this and the snap are both 0,
    /// both have their defaults.
    pub max_slope_degrees: f32,
    /// The highest step that it walks up.
    pub step_height: f32,
    /// How far down it is pulled to keep it on the ground. If negative, the library chooses.
    pub snap: f32,
    pub flags: QdrMoverFlags,
    /// How far it may be nudged aside to get round a corner that it barely clips.
    pub corner_correction: f32,
    /// How many seconds a move stands for, as conveyors and pushes need to know. 0 stands for 1/60.
    pub time_step: f32,
    /// Its weight among rigid bodies, which it then bears on and pushes. With 0, it pushes nothing.
    pub mass: f32,
    pub reserved: [u32; 7],
}

/// The bits of `QdrMove.flags`.
pub type QdrMoveFlags = u32;
/// Passes through one-way floors.
pub const QDR_MOVE_DROP_THROUGH: QdrMoveFlags = 1;
/// Works out the move and its hits, but leaves the collider where it is.
pub const QDR_MOVE_PREVIEW: QdrMoveFlags = 2;

/// One move. Leave zero whatever you don't need.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrMove {
    /// How far to go, gravity included.
    pub delta: QdrVec2,
    /// The point of the collider's own frame to turn about.
    pub pivot: QdrVec2,
    /// A collider to ride until the next move, whether or not the mover stands on it.
    pub aboard: QdrId,
    /// An angle to turn by on the way, in radians.
    pub turn: f32,
    pub flags: QdrMoveFlags,
    pub reserved: [u32; 8],
}

/// A mover that slides, walks up slopes of 50 degrees, and climbs no steps.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_mover_default(up: QdrVec2) -> QdrMover {
    QdrMover { up, max_slope_degrees: 50.0, snap: -1.0, ..QdrMover::default() }
}

impl QdrMover {
    pub(crate) fn read(&self) -> Result<Mover> {
        let known = QDR_MOVER_REPORT_SENSORS | QDR_MOVER_TURN_WITH_GROUND | QDR_MOVER_PUSH_OFF;
        check_unused("mover", self.flags, known, &self.reserved)?;
        let mover = self.up.unless_zero().map_or(Mover::top_down(), Mover::new);
        let Self { max_slope_degrees, snap, .. } = match [self.max_slope_degrees, self.snap] {
            [0.0, 0.0] => qdr_mover_default(self.up),
            _ => *self,
        };
        let mover = if snap < 0.0 { mover } else { mover.snap(snap) };
        let mover = if self.time_step == 0.0 { mover } else { mover.time_step(self.time_step) };
        let mover = if self.mass == 0.0 { mover } else { mover.mass(self.mass) };
        Ok(mover
            .corner_correction(self.corner_correction)
            .max_slope_degrees(max_slope_degrees)
            .step_height(self.step_height)
            .respond(self.ignore_layers, Response::Ignore)
            .respond(self.cross_layers, Response::Cross)
            .respond(self.bounce_layers, Response::Bounce)
            .respond(self.stop_layers, Response::Stop)
            .report_sensors(self.flags & QDR_MOVER_REPORT_SENSORS != 0)
            .turn_with_ground(self.flags & QDR_MOVER_TURN_WITH_GROUND != 0)
            .push_off(self.flags & QDR_MOVER_PUSH_OFF != 0))
    }
}

impl QdrMove {
    pub(crate) fn read(&self, world: &World) -> Result<Move<'static>> {
        check_unused(
            "request",
            self.flags,
            QDR_MOVE_DROP_THROUGH | QDR_MOVE_PREVIEW,
            &self.reserved,
        )?;
        let request = Move::by(self.delta).turn(self.turn).about(self.pivot);
        let request = request.drop_through(self.flags & QDR_MOVE_DROP_THROUGH != 0);
        Ok(if self.aboard == 0 { request } else { request.aboard(live_id(world, self.aboard)?) })
    }
}

#[test]
fn the_default_mover_is_that_of_the_library() {
    let up = QdrVec2 { x: 0.0, y: -1.0 };
    assert_eq!(qdr_mover_default(up).read().unwrap(), Mover::new(up));
    assert_eq!(QdrMover { up, ..QdrMover::default() }.read().unwrap(), Mover::new(up));
}
