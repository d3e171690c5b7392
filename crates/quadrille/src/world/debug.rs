//! Shows what is inside a world, as counts and as lines that any renderer can draw.

use alloc::vec::Vec;

use super::World;
use crate::colliders::{Hot, Id};
use crate::error::check_size;
use crate::index::IndexCell;
use crate::math::{Aabb, Vec2};
use crate::narrow_phase::{Contact, Solid};

/// Counts that show what a world holds, and how hard its index worked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldStats {
    /// The colliders, disabled ones included.
    pub colliders: usize,
    /// The index's cells or nodes.
    pub cells: usize,
    /// The depth of the deepest.
    pub depth: u32,
    /// How many times two boxes were compared in the last call for pairs, contacts or events.
    pub tests: u64,
    /// How many pairs that call found.
    pub pairs: u64,
}

/// What a [`DebugLine`] belongs to, so that you can choose its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineKind {
    /// A solid collider that isn't fixed.
    Moving,
    /// A solid, fixed collider.
    Fixed,
    /// A sensor.
    Sensor,
    /// A collider that is switched off.
    Disabled,
    /// A cell or node of the index.
    Index,
    /// A contact's point or normal.
    Contact,
    /// A rigid body that is asleep.
    Asleep,
    /// A joint.
    Joint,
}

/// A line to draw, in the world's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
    /// What it belongs to.
    pub kind: LineKind,
}

/// # Seeing inside
impl World {
    /// Counts of colliders, cells, tests and pairs. It goes through every cell of the index.
    pub fn stats(&self) -> WorldStats {
        let mut stats = WorldStats {
            colliders: self.len(),
            tests: self.broad_phase.tests,
            pairs: self.narrow_phase.pairs as u64,
            ..WorldStats::default()
        };
        for group in self.colliders.groups().all().iter().filter(|group| !group.slots.is_empty()) {
            let (cells, depth) = group.index.cell_counts();
            stats.cells += cells;
            stats.depth = stats.depth.max(depth);
        }
        stats
    }

    /// Visits the index's cells or nodes, each with its bounds and its colliders in order.
    ///
    /// Fixed colliders, and sometimes those of one layer, are indexed apart from the rest, so
    /// cells may overlap.
    pub fn for_each_index_cell(&self, mut visit: impl FnMut(IndexCell<'_, Id>)) {
        let mut ids = Vec::new();
        for group in self.colliders.groups().all().iter().filter(|group| !group.slots.is_empty()) {
            group.index.visit_cells(&mut |bounds, depth, items| {
                ids.clear();
                ids.extend(items.iter().map(|&item| self.colliders.id(group.slots[item as usize])));
                ids.sort_unstable();
                visit(IndexCell { bounds, depth, items: &ids });
            });
        }
    }

    /// Lists the outlines of the colliders in `view`, and the exposed faces of grids. Those behind
    /// tiles that [let things through](crate::Material::blocks), such as a pool's bed, are listed too.
    pub fn shape_lines(&self, view: Aabb, out: &mut Vec<DebugLine>) {
        out.clear();
        // The indexes would miss those that are disabled or on no layer, which are worth seeing.
        let in_view = |id: &Id| view.is_ordered() && self.colliders.aabb(id.slot).overlaps(view);
        for Id { slot, .. } in self.ids().filter(in_view) {
            let kind = match self.dynamics.rigid.is_asleep(&self.colliders, slot) {
                true => LineKind::Asleep,
                false => kind_of(&self.colliders.hot[slot as usize]),
            };
            let mut line = |from, to| out.push(DebugLine { from, to, kind });
            let placed = self.colliders.placed(slot);
            match placed.solid {
                Solid::Shape(shape) => shape.outline(placed.pose, line),
                Solid::Grid(grid) => {
                    let mut buffer = [0; 32];
                    let open = self.colliders.cold[slot as usize].materials.open(&mut buffer);
                    placed.ignoring(open).place(grid).debug_lines(view, |_| true, &mut line);
                    if !open.is_empty() {
                        let is_open = |cell| open.contains(&grid.get(cell).material());
                        placed.place(grid).debug_lines(view, is_open, line);
                    }
                }
            }
        }
    }

    /// Lists what holds the rigid bodies in `view`. Each point that bore on one in the last step is
    /// shown as by [`Contact::lines`], with a normal of this `length`. Each joint is a line from one
    /// body's centre through its points to the other's.
    pub fn constraint_lines(&self, view: Aabb, length: f32, out: &mut Vec<DebugLine>) {
        out.clear();
        self.dynamics.rigid.for_each_touch(|at, normal| {
            if view.contains_point(at) && check_size("length", length).is_ok() {
                out.extend(contact_lines(at, normal * length));
            }
        });
        for joint in self.joint_ids().filter_map(|id| self.joint(id)) {
            let (points, bodies) = (joint.points(), joint.bodies());
            let center = |side: usize| {
                bodies[side].and_then(|id| self.center_of_mass(id)).unwrap_or(points[side])
            };
            for ends in [center(0), points[0], points[1], center(1)].windows(2) {
                let (from, to) = (ends[0], ends[1]);
                if from != to
                    && view.is_ordered()
                    && view.overlaps(Aabb::new(from.min(to), from.max(to)))
                {
                    out.push(DebugLine { from, to, kind: LineKind::Joint });
                }
            }
        }
    }

    /// Lists the edges of the index's cells in `view`.
    pub fn index_lines(&self, view: Aabb, out: &mut Vec<DebugLine>) {
        out.clear();
        for group in self.colliders.groups().all().iter().filter(|group| !group.slots.is_empty()) {
            group.index.visit_cells(&mut |bounds, _, _| {
                if view.is_ordered() && bounds.overlaps(view) {
                    let Aabb { min, max } = bounds;
                    let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
                    let edge = |ends: &[Vec2]| DebugLine {
                        from: ends[0],
                        to: ends[1],
                        kind: LineKind::Index,
                    };
                    out.extend(corners.windows(2).map(edge));
                }
            });
        }
    }
}

impl Contact {
    /// Lines that show this contact: at each point, its normal of this `length`, on a short foot.
    /// There are none if `length` is not a size.
    pub fn lines(&self, length: f32) -> impl Iterator<Item = DebugLine> + '_ {
        let points = if check_size("length", length).is_ok() { self.points() } else { &[] };
        points.iter().flat_map(move |&at| contact_lines(at, self.normal * length))
    }
}

fn contact_lines(at: Vec2, normal: Vec2) -> [DebugLine; 2] {
    let foot = normal.perp() / 4.0;
    [(at, at + normal), (at - foot, at + foot)].map(|(from, to)| DebugLine {
        from,
        to,
        kind: LineKind::Contact,
    })
}

fn kind_of(hot: &Hot) -> LineKind {
    if !hot.is_enabled() {
        LineKind::Disabled
    } else if hot.is_sensor() {
        LineKind::Sensor
    } else if hot.is_fixed() {
        LineKind::Fixed
    } else {
        LineKind::Moving
    }
}
