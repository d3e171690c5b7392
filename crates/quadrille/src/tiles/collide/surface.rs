//! A tile's exposed faces, each with the cone of normals that its neighbours leave to it.

use core::ops::ControlFlow;

use super::placed::PlacedGrid;
use super::scan::Tiles;
use crate::math::{Aabb, Each, Point, Vec2, bounds};
use crate::shape::{Cone, Face};
use crate::tiles::faces::for_each_face;
use crate::tiles::storage::{CellBox, Form, SIZE, Side, UNIT, key_of, offset_of};

/// The sides in positive winding, the first starting from the lowest corner.
const AROUND: [Side; 4] = [Side::MinY, Side::MaxX, Side::MaxY, Side::MinX];

/// Which of the nine cells around a tile are full.
struct Neighbours([u8; 3]);

impl Neighbours {
    #[inline]
    fn has(&self, [x, y]: [i32; 2]) -> bool {
        self.0[(y + 1) as usize] >> (x + 1) & 1 == 1
    }
}

/// The forms of the nine cells around a tile, row by row.
struct FormsAround<'a>([[&'a Form; 3]; 3]);

impl<'a> FormsAround<'a> {
    #[inline]
    fn at(&self, [x, y]: [i32; 2]) -> &'a Form {
        self.0[(y + 1) as usize][(x + 1) as usize]
    }

    /// The direction of the face that follows one which ends at `point` with this `step`; or, going
    /// `backwards`, of the face that comes before one which starts there.
    ///
    /// It is the first solid edge met on turning through the free space at that point, so it is
    /// enough to compare the edges of the tiles there, exposed or not.
    #[inline(always)]
    fn next_step(&self, point: [u16; 2], step: [i64; 2], backwards: bool) -> [i64; 2] {
        let handed = |a, b| if backwards { -cross(a, b) } else { cross(a, b) };
        let [xs, ys] = point.each(|units| -i32::from(units == 0)..1 + i32::from(units == UNIT));
        let mut best: Option<[i64; 2]> = None;
        for y in ys {
            for x in xs.clone() {
                let moved =
                    |units: u16, cells: i32| (i32::from(units) - cells * i32::from(UNIT)) as u16;
                let point = [moved(point[0], x), moved(point[1], y)];
                let Some(next) = self.at([x, y]).solid().edge_from(point, backwards) else {
                    continue;
                };
                let side = |other| handed(step, other).signum();
                if best.is_none_or(|best| (side(next), 0) < (side(best), handed(next, best))) {
                    best = Some(next);
                }
            }
        }
        best.unwrap_or(step)
    }
}

impl PlacedGrid<'_> {
    /// Visits the ends of each exposed face, with the solid on the `perp` side. A one-way tile has
    /// just its blocking face.
    #[inline]
    pub(super) fn for_each_edge(
        &self,
        cell: [i32; 2],
        form: &Form,
        mut visit: impl FnMut([Point; 2]),
    ) {
        if let Form::OneWay(side) = *form {
            if *self.form(side.beyond(cell)) != Form::Full {
                visit(self.side_of(CellBox::at(cell), side));
            }
            return;
        }
        let neighbour = |side: Side| self.form(side.beyond(cell)).solid();
        for_each_face(form.solid(), neighbour, |face| {
            visit(face.each(|units| self.point_in(cell, units)));
        });
    }

    /// Like [`for_each_edge`](Self::for_each_edge), with cones.
    #[inline]
    pub(super) fn for_each_face(&self, cell: [i32; 2], form: &Form, mut visit: impl FnMut(&Face)) {
        self.visit_faces(cell, form, &mut visit);
    }

    fn visit_faces(&self, cell: [i32; 2], form: &Form, visit: &mut dyn FnMut(&Face)) {
        let mut visit = |[from, to]: [Point; 2], cone| visit(&Face::new(from, to, cone));
        if let Form::OneWay(side) = *form {
            let continues = |next: Side| self.form(next.beyond(cell)) == form;
            return self
                .for_each_edge(cell, form, |ends| visit(ends, square_cone(side, continues)));
        }
        if let Some(full) = self.full_neighbours(cell) {
            for side in AROUND.into_iter().filter(|side| !full.has(side.beyond([0, 0]))) {
                // Nothing can reach a corner that touches another tile's.
                let continues = |next: Side| {
                    full.has(next.beyond([0, 0])) || full.has(side.beyond(next.beyond([0, 0])))
                };
                visit(self.side_of(CellBox::at(cell), side), square_cone(side, continues));
            }
            return;
        }
        let around = self.forms_around(cell);
        let neighbour = |side: Side| around.at(side.beyond([0, 0])).solid();
        for_each_face(form.solid(), neighbour, |[from, to]| {
            let step = difference(from.each(i64::from), to.each(i64::from));
            let (before, after) =
                (around.next_step(from, step, true), around.next_step(to, step, false));
            let normal = self.normal_to(step);
            let before = if cross(before, step) > 0 { self.normal_to(before) } else { normal };
            let after = if cross(step, after) > 0 { self.normal_to(after) } else { normal };
            visit(
                [from, to].each(|units| self.point_in(cell, units)),
                Cone { before, normal, after },
            );
        });
    }

    #[inline]
    pub(super) fn side_of(&self, cells: CellBox, side: Side) -> [Point; 2] {
        let corners = bounds::corners(self.bounds_of(cells));
        let first = place_around(side);
        [corners[first], corners[(first + 1) % 4]]
    }

    /// Whether neither a cell nor any around it is shaped.
    pub(super) fn is_among_squares(&self, cell: [i32; 2]) -> bool {
        self.full_neighbours(cell).is_some()
    }

    /// `None` if any of the nine is shaped.
    #[inline]
    fn full_neighbours(&self, cell: [i32; 2]) -> Option<Neighbours> {
        let [x, y] = cell.each(offset_of);
        let mut rows = [0; 3];
        if (1..SIZE - 1).contains(&x) && (1..SIZE - 1).contains(&y) {
            let chunk = self.grid.table.get(cell.each(key_of))?;
            for (row, y) in rows.iter_mut().zip(y - 1..) {
                if self.shaped_row(chunk, y) >> (x - 1) & 7 != 0 {
                    return None;
                }
                *row = (self.full_row(chunk, y) >> (x - 1) & 7) as u8;
            }
            return Some(Neighbours(rows));
        }
        for (index, next) in CellBox::at(cell).grown(1).iter().enumerate() {
            match self.form(next) {
                Form::Shaped(_) => return None,
                form => rows[index / 3] |= u8::from(*form == Form::Full) << (index % 3),
            }
        }
        Some(Neighbours(rows))
    }

    fn forms_around(&self, cell: [i32; 2]) -> FormsAround<'_> {
        let [x, y] = cell.each(offset_of);
        let is_inner = (1..SIZE - 1).contains(&x) && (1..SIZE - 1).contains(&y);
        let chunk =
            self.grid.table.get(cell.each(key_of)).filter(|_| is_inner && self.ignored.is_empty());
        let mut forms = [[&Form::Empty; 3]; 3];
        for (j, row) in forms.iter_mut().enumerate() {
            for (i, form) in row.iter_mut().enumerate() {
                *form = match chunk {
                    Some(chunk) => chunk.form([x + i - 1, y + j - 1]),
                    None => self.form([cell[0] + i as i32 - 1, cell[1] + j as i32 - 1]),
                };
            }
        }
        FormsAround(forms)
    }

    /// Whether no tile goes on past a face's tip in a unit direction. Where slopes meet at a point,
    /// a face can end in a pocket, and yet be grazed from outside it.
    #[inline(never)]
    pub(super) fn is_exposed(&self, face: &Face, direction: Point) -> bool {
        let (tip, epsilon) = (face.tip(direction), self.epsilon());
        let (solid, around) = (self.one_way(false), bounds::grown([tip; 2], epsilon));
        let search = solid.scan(self.cells_touching(around), Tiles::All, |cell, form| {
            let tile = self.corners(cell, form);
            let continues = tile.points().iter().any(|&point| direction.dot(point - tip) > epsilon);
            if continues && !tile.excludes(&bounds::corners(around)) {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        search.is_continue()
    }

    #[inline]
    fn normal_to(&self, [x, y]: [i64; 2]) -> Point {
        if x == 0 || y == 0 {
            return -Point::new(x.signum() as f64, y.signum() as f64).perp();
        }
        Point::ZERO.normal_towards(Point::new(x as f64 * self.size.x, y as f64 * self.size.y))
    }

    /// Visits the exposed faces of the tiles that an area reaches, in the cells that are wanted.
    pub(crate) fn debug_lines(
        &self,
        view: Aabb,
        is_wanted: impl Fn([i32; 2]) -> bool,
        mut visit: impl FnMut(Vec2, Vec2),
    ) {
        self.for_each(self.cells_under(view), Tiles::Exposed, |cell, form| {
            if is_wanted(cell) && self.tile_meets(cell, form, view) {
                self.for_each_edge(cell, form, |[a, b]| visit(self.to_world(a), self.to_world(b)));
            }
        });
    }
}

/// A face with no corners, for tests that need no cone.
#[inline]
pub(crate) fn flat_face([from, to]: [Point; 2]) -> Face {
    let normal = from.normal_towards(to);
    Face::new(from, to, Cone::new(normal, normal, normal))
}

#[inline]
fn place_around(side: Side) -> usize {
    [3, 1, 0, 2][side as usize]
}

/// The cone of a cell's side, whose ends are square corners unless the surface `continues`.
#[inline]
pub(super) fn square_cone(side: Side, continues: impl Fn(Side) -> bool) -> Cone {
    let normal = |turn: usize| {
        let next = AROUND[(place_around(side) + turn) % 4];
        Point::from(if continues(next) { side } else { next }.normal())
    };
    Cone::new(normal(3), side.normal().into(), normal(1))
}

fn difference(from: [i64; 2], to: [i64; 2]) -> [i64; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

fn cross(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}
