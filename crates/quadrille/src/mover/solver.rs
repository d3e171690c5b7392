//! Works out one move, without changing the world.

use alloc::vec::Vec;

use super::ground::Surface;
use super::memory::{Anchor, LastMove, Movers};
use super::obstacles::{Obstacle, Obstacles};
use super::past::{Past, Sides, shift_of};
use super::pile::MOST_PEERS;
use super::request::{Move, Moved};
use super::ride::Cargo;
use super::settings::Mover;
use super::touching::Touched;
use crate::colliders::Colliders;
use crate::math::{Point, Pose, Rotation, Vec2, min, scalar};
use crate::narrow_phase::Solid;
use crate::query::{Filter, Hit, Query};

/// A drop lapses once the ledge is this many of the mover's lengths from its position.
const DROP_RANGE: f64 = 1.5;

/// A move in progress.
pub(super) struct MoveSolver<'a> {
    pub(super) colliders: &'a Colliders,
    pub(super) slot: u32,
    pub(super) request: &'a Move<'a>,
    pub(super) mover: &'a Mover,
    pub(super) obstacles: Obstacles<'a>,
    /// `None` if no one will read them.
    pub(super) hits: Option<&'a mut Vec<Hit>>,
    /// `None` if the collider has been put here by other means since.
    pub(super) last_move: Option<&'a LastMove>,
    /// What has carried it since then.
    pub(super) deck: Option<&'a Anchor>,
    /// Zero for a top-down mover.
    pub(super) up: Point,
    /// The shape's width and height in its own frame, or those of a grid's cell.
    pub(super) size: Point,

    pub(super) position: Vec2,
    /// The whole move asked for. Only a bounce or a stop changes it.
    pub(super) intent: Point,
    /// Whether something else is doing the moving, so that the mover only slides, at fraction 0.
    pub(super) is_passive: bool,
    /// Whether it has met something that ends the move.
    pub(super) has_stopped: bool,
    /// How far walking up slopes has raised it.
    pub(super) climbed: f64,

    /// The latest ground that was touched.
    pub(super) ground: Option<Obstacle>,
    /// From its position, the point by which it has touched level ground.
    pub(super) foot: Option<Vec2>,
    /// Whether it has not moved since touching the ground.
    pub(super) is_settled: bool,
    /// The level of the top of the step that it is part way up.
    pub(super) perch: Option<f64>,
    /// The level of the point that it stood on as it began.
    pub(super) foothold: f64,
    pub(super) touched: Touched,
    pub(super) wall: Option<Vec2>,
    pub(super) ceiling: Option<Vec2>,
    pub(super) squeezed: bool,
    pub(super) deflected: Point,
}

/// The calls of a world on its movers. Everything given must be valid.
impl Movers {
    pub(crate) fn make_move(
        &mut self,
        colliders: &mut Colliders,
        slot: u32,
        request: &Move<'_>,
        mover: &Mover,
        hits: &mut Vec<Hit>,
    ) -> Moved {
        // All this is one function, as the solver and its results are large to copy.
        let cargo = Cargo::new(self, slot);
        let query = query_for(colliders, request, mover);
        let mut solver = MoveSolver::for_mover(query, slot, &cargo, request, mover, Some(hits));
        let mut moved = solver.solve();
        let shoves = mover.mass.is_finite().then(|| solver.shove(&mut moved));
        let last_move = solver.memory(self.last_moves.get(slot));
        let sides = solver.sides();
        match shoves {
            Some(shoves) => self.note_weight(slot, mover.mass, shoves),
            None => self.weights.set_or_remove(slot, None),
        }
        self.apply(colliders, slot, last_move, sides);
        moved
    }

    pub(crate) fn preview(
        &self,
        colliders: &Colliders,
        slot: u32,
        request: &Move<'_>,
        mover: &Mover,
        hits: &mut Vec<Hit>,
    ) -> Moved {
        let (cargo, query) = (Cargo::new(self, slot), query_for(colliders, request, mover));
        let mut solver = MoveSolver::for_mover(query, slot, &cargo, request, mover, Some(hits));
        let mut moved = solver.solve();
        if mover.mass.is_finite() {
            solver.shove(&mut moved);
        }
        moved
    }
}

/// Finds what a mover may have to do with. Layers that it ignores are left out as a mask would.
#[inline(always)]
pub(super) fn query_for<'a>(
    colliders: &'a Colliders,
    request: &Move<'_>,
    mover: &Mover,
) -> Query<'a> {
    let filter = if mover.report_sensors { Filter::ALL } else { Filter::SOLID };
    let ignored = if request.respond.is_none() { mover.ignored_layers() } else { 0 };
    Query { colliders, filter: filter.mask(!ignored) }
}

impl<'a> MoveSolver<'a> {
    #[inline(always)]
    pub(super) fn new(
        query: Query<'a>,
        slot: u32,
        past: Past<'a>,
        request: &'a Move<'a>,
        mover: &'a Mover,
        hits: Option<&'a mut Vec<Hit>>,
    ) -> Self {
        let obstacles = Obstacles::new(query, slot, past, request, mover);
        let size = match obstacles.caster.solid {
            Solid::Shape(shape) => match shape.as_upright_rect(Rotation::IDENTITY) {
                Some(half) => half * 2.0,
                None => shape.aabb(Pose::IDENTITY).size(),
            },
            Solid::Grid(grid) => grid.cell_size(),
        };
        Self {
            colliders: query.colliders,
            slot,
            request,
            mover,
            position: obstacles.caster.pose.position,
            obstacles,
            hits,
            last_move: None,
            deck: None,
            up: mover.up.unwrap_or_default().into(),
            size: size.into(),
            intent: request.delta.into(),
            is_passive: false,
            has_stopped: false,
            climbed: 0.0,
            ground: None,
            foot: None,
            is_settled: false,
            perch: None,
            foothold: f64::MIN,
            touched: Touched::default(),
            wall: None,
            ceiling: None,
            squeezed: false,
            deflected: request.delta.into(),
        }
    }

    /// [`new`](Self::new), with what a mover remembers.
    #[inline(always)]
    pub(super) fn for_mover(
        query: Query<'a>,
        slot: u32,
        cargo: &'a Cargo<'a>,
        request: &'a Move<'a>,
        mover: &'a Mover,
        hits: Option<&'a mut Vec<Hit>>,
    ) -> Self {
        let (colliders, movers) = (query.colliders, cargo.movers);
        let last_move = movers.last_move(colliders, slot);
        let past = match last_move {
            Some(last) => Past::after(colliders, slot, last, movers.sides.get(slot)),
            None => {
                Past::of(colliders, slot, movers.last_moves.get(slot).map(|it| it.times[0]), None)
            }
        };
        let mut solver = Self::new(query, slot, past, request, mover, hits);
        (solver.obstacles.cargo, solver.last_move) = (Some(cargo), last_move);
        solver.deck = movers.deck(colliders, slot);
        solver
    }

    #[inline]
    fn solve(&mut self) -> Moved {
        let mut carried = self.ride();
        self.obstacles.gather_near(self.position, self.request.delta);
        if !self.obstacles.has_at_most(MOST_PEERS, self.position) {
            self.leave_pile();
        }
        if self.deck.is_none() {
            self.obstacles.look_for_open(self.position, self.request.delta);
        }
        self.regain_ledge();
        self.meet_ledges();
        carried += self.ride_surface();
        if let Some(last) = self.last_move.filter(|_| self.mover.step_height > 0.0) {
            let level = |point: Vec2| (Point::from(point) + carried.into()).dot(self.up);
            self.perch = last.perch.map(|height| level(last.pose.position) + f64::from(height));
            self.foothold =
                last.deck().filter(|it| !it.is_named).map_or(f64::MIN, |it| level(it.point));
        }
        if self.request.drop_through {
            self.clear_ledge();
        }
        let turned = if self.request.turn == 0.0 {
            self.slide(0.0, 1.0);
            0.0
        } else {
            self.slide_and_turn()
        };
        if self.squeezed && !self.obstacles.is_piled {
            self.end_squeeze();
        }
        self.settle();
        // A hit that was too near to go up to can be followed by one that is nearer still.
        if let Some(hits) = &mut self.hits {
            for at in 1..hits.len() {
                hits[at].fraction = scalar::max(hits[at].fraction, hits[at - 1].fraction);
            }
        }
        let ground = self.ground.map(|ground| self.colliders.hit(ground.slot, ground.hit));
        Moved {
            position: self.position,
            rotation: self.obstacles.rotation(),
            turned,
            grounded: ground.is_some(),
            ground,
            wall: self.wall,
            ceiling: self.ceiling,
            squeezed: self.squeezed,
            carried,
            deflected: self.deflected.to_vec2(),
        }
    }

    /// What to remember of a move that has been solved. `before` is what was remembered of the last.
    #[inline]
    fn memory(&self, before: Option<&LastMove>) -> LastMove {
        let pose = Pose::new(self.position, self.obstacles.rotation());
        let ground = self.ground.as_ref();
        let anchor = |slot: u32, point, cell, is_named| {
            let (id, pose) = (self.colliders.id(slot), self.obstacles.pose_of(slot));
            Anchor { id, pose, point, cell, is_named }
        };
        let mut memory = LastMove {
            pose,
            anchor: match self.request.aboard.filter(|deck| deck.slot != self.slot) {
                Some(deck) => Some(anchor(deck.slot, pose.position, None, true)),
                None => ground
                    .map(|it| anchor(it.slot, it.hit.point, it.hit.tile.map(|it| it.0), false)),
            },
            is_dropping: false,
            normal: ground.map_or(Vec2::ZERO, |ground| ground.hit.normal),
            on_one_way: ground.is_some_and(|ground| ground.hit.one_way),
            perch: (self.perch)
                .filter(|_| ground.is_some_and(|ground| self.surface(ground) == Surface::Edge))
                .map(|top| (top - Point::from(self.position).dot(self.up)) as f32),
            touched: before.map_or(Default::default(), |before| before.touched),
            times: [0, before.map_or(0, |before| before.times[0])],
        };
        let slots = self.touched.all().iter().rev().map(|it| it.0).chain(ground.map(|it| it.slot));
        for id in slots.map(|slot| Some(self.colliders.id(slot))) {
            if memory.touched[0] != id {
                let at = memory
                    .touched
                    .iter()
                    .position(|&old| old == id)
                    .unwrap_or(memory.touched.len() - 1);
                memory.touched[..=at].rotate_right(1);
                memory.touched[0] = id;
            }
        }
        if memory.anchor.is_none()
            && let Some((ledge, point, normal)) = self.ledge_dropped_through()
        {
            memory.anchor = Some(anchor(ledge, point.to_vec2(), None, false));
            (memory.is_dropping, memory.normal) = (true, normal.to_vec2());
        }
        memory
    }

    /// The ledge that the mover is still falling through or after, with a point and a normal of it.
    #[inline]
    fn ledge_dropped_through(&self) -> Option<(u32, Point, Point)> {
        let last = self.last_move?;
        let (ledge, point, normal) = match self.deck {
            Some(deck) if self.request.drop_through && last.on_one_way && !deck.is_named => {
                let (point, now) = (deck.point.into(), self.obstacles.pose_of(deck.id.slot));
                (deck.id.slot, point + shift_of(point, deck.pose, now), last.normal.into())
            }
            _ => self.obstacles.past.dropped?,
        };
        let length = Point::from(self.obstacles.extent.size()).dot(normal.abs());
        let height =
            (Point::from(self.obstacles.aabb_at(self.position).center()) - point).dot(normal);
        (!self.is_rising() && height.abs() <= DROP_RANGE * length).then_some((ledge, point, normal))
    }

    /// The sides that it belongs on, if it is left inside anything.
    #[inline]
    pub(super) fn sides(&self) -> Option<Sides> {
        if self.squeezed { self.obstacles.sides_at(self.position) } else { None }
    }

    /// How finely the mover can be placed here.
    #[inline]
    pub(super) fn ulp(&self) -> f64 {
        self.obstacles.ulp(self.position)
    }

    /// The lesser of its width and height.
    #[inline]
    pub(super) fn breadth(&self) -> f64 {
        min(self.size.x, self.size.y)
    }

    /// Lists a hit that blocks or pushes, at this share of the whole move.
    #[inline]
    pub(super) fn report(&mut self, obstacle: &Obstacle, share: f64) {
        let fraction = self.fraction(share);
        self.touched.add(obstacle.slot, obstacle.hit.normal);
        if let Some(hits) = &mut self.hits {
            hits.push(Hit { fraction, ..self.colliders.hit(obstacle.slot, obstacle.hit) });
        }
    }

    #[inline]
    pub(super) fn listed_hits(&self) -> &[Hit] {
        self.hits.as_deref().map_or(&[], |hits| hits)
    }

    pub(super) fn hit_count(&self) -> usize {
        self.listed_hits().len()
    }

    /// Takes back the hits of something that was only tried.
    pub(super) fn forget_hits(&mut self, kept: usize) {
        self.hits.iter_mut().for_each(|hits| hits.truncate(kept));
    }

    #[inline]
    pub(super) fn fraction(&self, share: f64) -> f32 {
        if self.is_passive { 0.0 } else { share as f32 }
    }
}
