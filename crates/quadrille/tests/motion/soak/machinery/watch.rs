//! Follows one thing from move to move, and says what is wrong with its path.

use std::collections::BTreeMap;

use quadrille::{Hit, Id, Pose, Vec2};

use super::geometry::{Piece, Point, gap};
use super::scene::{Part, ROOM, Role, Scene};

/// How deep a thing may be in a solid, in metres.
const ALLOWED: f64 = 0.004;
/// A machine moves less than this between two moves of a thing, in metres.
const STRIDE: f64 = 0.3;
/// No figure is taller, in metres.
const TALLEST: f64 = 1.7;

/// What a thing's move says of itself.
#[derive(Clone, Copy, Default)]
pub struct Report<'a> {
    /// `None` for a body, which doesn't say.
    pub squeezed: Option<bool>,
    pub dropped: bool,
    /// Whether it was too long to be taken for a straight line.
    pub is_long: bool,
    pub is_airborne: bool,
    pub carried: Vec2,
    pub hits: &'a [Hit],
}

#[derive(Clone, Default)]
pub struct Watch {
    pieces: Vec<Piece>,
    pub poses: BTreeMap<Id, Pose>,
    /// The one-way pieces that it is over, by collider and number.
    above: Vec<(Id, usize)>,
    was_squeezed: bool,
    /// What it was left overlapping.
    inside: Vec<Id>,
    /// A drop lasts until it has come to the ground again.
    pub is_dropping: bool,
}

fn solid(part: &Part) -> impl Iterator<Item = &Piece> {
    part.pieces.iter().filter(|piece| piece.facing.is_none())
}

impl Watch {
    /// Forgets the pieces of a grid that has been edited.
    pub fn forget(&mut self, id: Id) {
        self.above.retain(|ledge| ledge.0 != id);
    }

    pub fn check(&mut self, scene: &Scene, thing: &Part, report: Report) -> Result<(), String> {
        let metre = f64::from(scene.scale);
        let others = || scene.parts.iter().filter(|part| part.id != thing.id);
        let near = |part: &&Part| gap(&thing.pieces, &part.pieces, STRIDE * metre) < STRIDE * metre;
        // The way out of a crusher may be as long as the thing is tall.
        let bars = || {
            others()
                .filter(|part| gap(&thing.pieces, &part.pieces, TALLEST * metre) < TALLEST * metre)
        };
        let touch = ALLOWED * metre;
        let is_pinned = || {
            others().any(|part| gap(&thing.pieces, &part.pieces, touch) < touch)
                && (bars().nth(1).is_some() || bars().any(|part| part.pieces.len() > 1))
        };
        // After a leap, its deck may have yet to arrive and pin it.
        let is_early = f64::from(report.carried.length()) > STRIDE * metre;
        if report.squeezed == Some(true) && !is_early && !is_pinned() {
            return Err("it is squeezed with nothing to hold it".into());
        }
        let squeezed = report.squeezed.unwrap_or_else(is_pinned);
        self.is_dropping |= report.dropped;

        let Point(x, y) = thing.pieces[0].centre;
        let at = scene.in_metres(Vec2::new(x as f32, y as f32) - scene.frame.position);
        if (-at).max(at - ROOM).to_array().iter().any(|&out| out > 0.0) {
            return Err("it has left the room".into());
        }
        // What rests on a ledge may be rounded into it. What is passing it may just fall short.
        let is_passing = self.is_dropping || report.is_airborne;
        let least_above = if is_passing { 0.0 } else { -0.01 * ALLOWED * metre };
        let (mut above, mut inside) = (Vec::new(), Vec::new());
        for part in others().filter(near) {
            // A rigid body's contacts are soft, and a machine that is put by hand may pass over it.
            if matches!(thing.role, Role::Crate) {
                if matches!(part.role, Role::Scenery) && self.has_middle_crossed(thing, part) {
                    return Err(format!("its middle has crossed {:?}", part.id));
                }
                continue;
            }
            let depth = -gap(&thing.pieces, solid(part), 0.0) / metre;
            let may_overlap = match part.role {
                Role::Scenery => false,
                Role::Machine { .. } => squeezed,
                // Until both have moved, one may be where the other is about to leave.
                _ => true,
            };
            if depth > ALLOWED && !may_overlap {
                return Err(format!("it is {depth} deep in {:?}", part.id));
            }
            inside.extend((depth > ALLOWED).then_some(part.id));
            // After a leap, a walker's path is no line, and its riders have yet to follow.
            let has_leapt = |part: &Part| {
                let (then, now) =
                    (self.poses.get(&part.id), scene.world.position(part.id).unwrap());
                then.is_some_and(|then| f64::from((now - then.position).length()) > STRIDE * metre)
            };
            let has_slid_round = has_leapt(thing) && report.hits.iter().any(|it| it.id == part.id);
            let is_blind = report.is_long
                || has_slid_round
                || matches!(part.role, Role::Ball)
                || (matches!(part.role, Role::Walker { .. })
                    && (has_leapt(part) || has_leapt(thing)));
            if !is_blind && self.has_crossed(scene, thing, part, report.carried, squeezed) {
                return Err(format!("it has crossed {:?}", part.id));
            }
            for (number, ledge) in part.pieces.iter().enumerate() {
                let Some(height) = height_over(&thing.pieces, ledge) else { continue };
                let was_above = self.above.contains(&(part.id, number)) && !self.is_dropping;
                let is_pressed = squeezed && !matches!(part.role, Role::Scenery);
                let has_sunk = height < -ALLOWED * metre;
                // A ledge that has passed over a squeezed thing's head is done with it.
                let holds = is_pressed && !is_overhead(&thing.pieces, ledge);
                if was_above && has_sunk && !is_pressed && !report.is_long {
                    if !self.was_squeezed || gap(&thing.pieces, [ledge], 0.0) < -STRIDE * metre {
                        return Err(format!(
                            "it is {} down through {:?}",
                            -height / metre,
                            part.id
                        ));
                    }
                } else if height > least_above || (was_above && (!has_sunk || holds)) {
                    above.push((part.id, number));
                }
            }
        }
        (self.above, self.inside, self.was_squeezed) = (above, inside, squeezed);
        self.pieces.clone_from(&thing.pieces);
        self.poses =
            scene.parts.iter().map(|part| (part.id, scene.world.pose(part.id).unwrap())).collect();
        Ok(())
    }

    fn has_middle_crossed(&self, thing: &Part, scenery: &Part) -> bool {
        let paths = self.pieces.iter().zip(&thing.pieces).filter(|_| thing.pieces.len() == 1);
        let mut paths =
            paths.map(|(before, after)| Piece::new(vec![before.centre, after.centre], 0.0, None));
        paths.any(|path| gap(&[path], solid(scenery), 0.0) < 0.0)
    }

    /// Whether the middle of any piece has gone into a solid, as seen from that solid.
    fn has_crossed(
        &self,
        scene: &Scene,
        thing: &Part,
        part: &Part,
        carried: Vec2,
        squeezed: bool,
    ) -> bool {
        let now = scene.world.pose(part.id).unwrap();
        let Some(&then) = self.poses.get(&part.id) else { return false };
        // Seen from something that spins this fast, no path is a line.
        if (now.rotation * then.rotation.inverse()).to_radians().abs() > 0.5 {
            return false;
        }
        let is_inside = gap(&self.pieces, solid(part), 0.0) < -ALLOWED * f64::from(scene.scale);
        let paths = self.pieces.iter().zip(&thing.pieces);
        paths.into_iter().any(|(before, after)| {
            solid(part).any(|piece| {
                // A crusher may pass over a squeezed thing, which must still enter nothing else.
                let from = before.centre.carried(then, now);
                let may_pass = squeezed || self.was_squeezed || part.is_thing();
                let meets = |a, b| Piece::new(vec![a, b], 0.0, None).gap(piece, 0.0) < 0.0;
                // It may have been carried past a corner, and then gone round it.
                let bend = before.centre + carried.into();
                meets(from, after.centre)
                    && (meets(from, bend) || meets(bend, after.centre))
                    && !(may_pass && (self.inside.contains(&part.id) || is_inside))
            })
        })
    }
}

/// How far the lowest piece is above a one-way piece, if all of that is within its length.
fn height_over(pieces: &[Piece], ledge: &Piece) -> Option<f64> {
    let facing = ledge.facing?;
    let height = |piece: &Piece| -piece.extent(facing * -1.0) - ledge.extent(facing);
    let lowest = pieces.iter().min_by(|a, b| height(a).total_cmp(&height(b)))?;
    // Its lowest point is what rests on the ledge, so that must be clear of both ends.
    let foot = lowest.points.iter().min_by(|a, b| a.dot(facing).total_cmp(&b.dot(facing)))?;
    let is_within =
        |side: Point| [*foot, lowest.centre].iter().all(|it| it.dot(side) < ledge.extent(side));
    (is_within(facing.perp()) && is_within(facing.perp() * -1.0)).then(|| height(lowest))
}

/// Whether all of a one-way piece is above all the pieces.
fn is_overhead(pieces: &[Piece], ledge: &Piece) -> bool {
    ledge.facing.is_some_and(|up| pieces.iter().all(|it| it.extent(up) < -ledge.extent(up * -1.0)))
}
