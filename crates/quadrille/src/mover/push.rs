//! Checked moves for things that have no `Mover` of their own: bodies, and the agents of a crowd.

use super::past::{Past, Sides};
use super::request::Move;
use super::settings::Mover;
use super::solver::MoveSolver;
use super::touching::Touched;
use crate::math::Vec2;
use crate::query::Query;

/// A thing that is to be moved among walls, top-down. It allocates nothing and changes nothing.
#[derive(Clone, Copy)]
pub(crate) struct Push<'a> {
    /// Finds the walls, among those that the thing's layers meet.
    pub(crate) query: Query<'a>,
    /// All the walls, if they are known. The index is then not searched, nor the filter applied.
    pub(crate) walls: Option<&'a [u32]>,
    pub(crate) slot: u32,
    /// Where it is, whatever the store says.
    pub(crate) position: Vec2,
    /// Tells which way each wall has come into it.
    pub(crate) past: Past<'a>,
}

/// How a [`Push`] ended.
pub(crate) struct Pushed {
    pub(crate) position: Vec2,
    /// If it is left inside something, what to give its next [`Past`] to keep it on the right side.
    pub(crate) sides: Option<Sides>,
    /// What stopped it or pushed it.
    pub(crate) touched: Touched,
    /// Whether what it rests on is one-way, so that it may yet slip in.
    pub(crate) is_on_ledge: bool,
}

impl Push<'_> {
    /// Pushes the thing out of the walls, and slides it by `delta`. If it rests on a surface, the
    /// normal of that keeps it on top of any ledge that is flush with it.
    pub(crate) fn run(self, delta: Vec2, resting_on: Option<Vec2>) -> Pushed {
        let mut is_on_ledge = false;
        let pushed = self.solve(delta, |solver| {
            if let Some(normal) = resting_on {
                let near = normal * -(solver.underfoot() + 4.0 * solver.slack(None)) as f32;
                // That lift is only of rounding, and whatever it leads into pushes the thing next.
                let ledge = solver.ledge_slipped_into(normal.into());
                solver.position = ledge.map_or(solver.position, |(top, _)| top);
                is_on_ledge = ledge.is_some()
                    || solver
                        .obstacles
                        .probe(solver.position, near)
                        .is_some_and(|it| it.hit.one_way);
            }
            solver.meet_ledges();
        });
        Pushed { is_on_ledge, ..pushed }
    }

    /// Only slides it, no deeper into whatever it is inside.
    pub(crate) fn slide(self, delta: Vec2) -> Pushed {
        self.solve(delta, |solver| solver.obstacles.is_pressed = true)
    }

    fn solve(self, delta: Vec2, first: impl FnOnce(&mut MoveSolver<'_>)) -> Pushed {
        let (request, mover) = (Move::by(delta), Mover::top_down());
        let mut solver = MoveSolver::new(self.query, self.slot, self.past, &request, &mover, None);
        (solver.position, solver.obstacles.walls) = (self.position, self.walls);
        solver.obstacles.gather_near(self.position, delta);
        first(&mut solver);
        solver.be_moved(delta.into(), Default::default());
        let MoveSolver { position, touched, .. } = solver;
        Pushed { position, sides: solver.sides(), touched, is_on_ledge: false }
    }
}
