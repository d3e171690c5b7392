//! A collider as the solver sees it: a rigid body, or an obstacle that one is near or joined to.

use super::tick::Tick;
use crate::colliders::{Geometry, Hot, Id, ShapeType, Store};
use crate::math::{Aabb, Frame, MAX_COORDINATE, Point, Pose, Vec2, scalar};
use crate::narrow_phase::{Outline, Side};

pub(super) const NONE: u32 = u32::MAX;

/// A long, thin body is no larger than this many times its thickness, so that margins, which follow
/// size, stay well within it.
const MOST_SIZE: f32 = 4.0;
/// One with no thickness still has this share of its length as its size.
const LEAST_SIZE: f32 = 0.02;

/// The fields that every pair reads come first, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Node {
    /// At the centre of mass, which in `f64` doesn't drift. A circle's axes never turn.
    pub frame: Frame,
    pub velocity: Vec2,
    pub spin: f32,
    /// The length that margins and speed limits are shares of. It is infinite unless it is dynamic.
    pub size: f32,
    /// How far it is expected to go in this step, and by what angle its frame will turn.
    pub travel: Vec2,
    pub turn: f32,
    /// How far from the centre a turn of its frame moves anything.
    pub lever: f32,

    /// Around all that it is expected to reach in this step.
    pub swept: Aabb,
    /// A roomier box, within which it needs no new pairs.
    pub fat: Aabb,
    /// What the force and the torque of this step do to it.
    pub thrust: (Vec2, f32),
    /// 0 for one that doesn't feel gravity.
    pub gravity_scale: f32,
    /// Its number in the index of simulated bodies.
    pub item: u32,
    /// `None` in a vacant node, and in the one that stands for the world itself.
    pub id: Option<Id>,
    /// Whether the solver moves it. If its mass is infinite, nothing else does.
    pub is_simulated: bool,
    pub needs_search: bool,
    pub is_round: bool,
    pub is_one_way: bool,

    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub damping: [f32; 2],
    /// How far it reaches from its centre.
    pub radius: f32,
    pub thickness: f32,
    /// How long it has been still.
    pub rest_time: f32,
    /// The head of its list of links.
    pub first_link: u32,

    /// In the collider's own frame: its centre of mass, a point well inside it, and its box.
    pub center: Point,
    pub core: Point,
    pub bounds: Aabb,
}

impl Node {
    pub(super) const VACANT: Self = Self {
        frame: Frame::IDENTITY,
        velocity: Vec2::ZERO,
        spin: 0.0,
        travel: Vec2::ZERO,
        turn: 0.0,
        lever: 0.0,
        size: f32::INFINITY,
        swept: Aabb::EMPTY,
        fat: Aabb::EMPTY,
        thrust: (Vec2::ZERO, 0.0),
        gravity_scale: 0.0,
        damping: [0.0; 2],
        inverse_mass: 0.0,
        inverse_inertia: 0.0,
        radius: 0.0,
        thickness: 0.0,
        rest_time: 0.0,
        id: None,
        is_simulated: false,
        needs_search: false,
        is_round: false,
        is_one_way: false,
        bounds: Aabb::EMPTY,
        center: Point::ZERO,
        core: Point::ZERO,
        item: NONE,
        first_link: NONE,
    };

    #[inline]
    pub(super) fn slot(&self) -> u32 {
        self.id.map_or(NONE, |id| id.slot)
    }

    /// Whether contacts and joints move it.
    #[inline]
    pub(super) fn is_dynamic(&self) -> bool {
        self.size.is_finite()
    }

    /// Reads the collider's mass and measures its shape.
    pub(super) fn load_shape(&mut self, store: &Store) {
        let slot = self.slot();
        let (hot, geometry) = (&store.hot[slot as usize], &store.cold[slot as usize].geometry);
        let rigid = store.rigids.get(slot);
        let free = rigid.filter(|_| hot.is_free());
        self.is_simulated = free.is_some();
        self.is_one_way = hot.has(Hot::ONE_WAY);
        self.is_round = hot.shape_type == ShapeType::Circle && !self.is_one_way;
        self.center = rigid.map_or(Point::ZERO, |rigid| rigid.center);
        (self.inverse_mass, self.inverse_inertia) =
            free.map_or((0.0, 0.0), |rigid| (1.0 / rigid.mass, 1.0 / rigid.inertia));
        (self.bounds, self.thickness) = match geometry {
            Geometry::Shape(shape) => (shape.aabb(Pose::IDENTITY), shape.thickness()),
            Geometry::Grid(grid) => {
                let cell = grid.cell_size();
                (grid.aabb().unwrap_or_default(), scalar::min(cell.x, cell.y))
            }
        };
        let corner =
            (Point::from(self.bounds.max) - self.center).max(self.center - self.bounds.min.into());
        self.radius = if self.is_round { hot.half.x } else { corner.length() as f32 };
        self.lever = if self.is_round { 0.0 } else { self.radius };
        (self.size, self.gravity_scale, self.damping) = (f32::INFINITY, 0.0, [0.0; 2]);
        if self.inverse_mass > 0.0 {
            let physics = store.physics(slot);
            self.gravity_scale = if hot.is_sensor() { 0.0 } else { physics.gravity_scale };
            self.damping = [physics.linear_damping, physics.angular_damping];
            let length = self.bounds.size().max_element();
            let mean = scalar::sqrt(self.thickness) * scalar::sqrt(length);
            self.size =
                scalar::max(scalar::min(mean, MOST_SIZE * self.thickness), LEAST_SIZE * length);
            self.core = inner_point(geometry, self.center);
        }
    }

    pub(super) fn load_pose(&mut self, store: &Store) {
        self.frame = Frame::from(store.pose(self.slot())).shifted(self.center);
        if self.is_round {
            self.frame.axis = Point::X;
        }
    }

    pub(super) fn load_velocity(&mut self, store: &Store) {
        (self.velocity, self.spin) = store.motion(self.slot());
        let limited = |value: f32| scalar::clamp(value, -1e20, 1e20);
        self.thrust = store.rigids.get(self.slot()).map_or((Vec2::ZERO, 0.0), |rigid| {
            let Vec2 { x, y } = rigid.force * self.inverse_mass;
            (Vec2::new(limited(x), limited(y)), limited(rigid.torque * self.inverse_inertia))
        });
    }

    /// What is added all round a body that is too thin to rest on a surface without sinking past it.
    #[inline]
    pub(super) fn skin(&self, tick: &Tick) -> f32 {
        let lack = tick.slop(self.size) + tick.sag - self.thickness;
        if self.is_dynamic() { scalar::max(0.5 * lack, 0.0) } else { 0.0 }
    }

    /// Along each axis, and about its centre.
    #[inline]
    pub(super) fn acceleration(&self, gravity: Vec2) -> (Vec2, f32) {
        (gravity * self.gravity_scale + self.thrust.0, self.thrust.1)
    }

    /// Works out where it is bound for, if it moves at this mean velocity. `aabb` is its box now.
    #[inline]
    pub(super) fn predict(&mut self, aabb: Aabb, velocity: Vec2, dt: f32, margin: f32) {
        let limit = Vec2::splat(MAX_COORDINATE);
        self.travel = (velocity * dt).max(-limit).min(limit);
        self.turn = if self.is_round { 0.0 } else { scalar::clamp(self.spin * dt, -2.0, 2.0) };
        let path = Aabb::new(
            aabb.min + self.travel.min(Vec2::ZERO),
            aabb.max + self.travel.max(Vec2::ZERO),
        );
        self.swept = path.grown(scalar::min(margin + self.turn.abs() * self.lever, MAX_COORDINATE));
    }

    #[inline]
    pub(super) fn side<'a>(&self, store: &'a Store, outline: Option<&'a Outline>) -> Side<'a> {
        Side {
            outline,
            placed: store.placed(self.slot()),
            bounds: self.bounds,
            thickness: self.thickness.into(),
        }
    }
}

/// A point of the solid near its centre of mass, which itself may be in a hollow.
fn inner_point(geometry: &Geometry, center: Point) -> Point {
    match geometry {
        Geometry::Shape(shape) if shape.is_convex() => center,
        Geometry::Shape(shape) => {
            let middles = shape.pieces().map(|(piece, at)| piece.hull(at.into()).centre);
            let distance = |point: &Point| (*point - center).dot(*point - center);
            middles.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(center)
        }
        Geometry::Grid(grid) => {
            let quarter = Point::from(grid.cell_size()) * 0.25;
            let is_full = |way: Point| {
                grid.cell_at((center + way).to_vec2()).is_some_and(|cell| grid.get(cell).is_full())
            };
            let other = Point::new(quarter.x, -quarter.y);
            if [quarter, -quarter, other, -other].into_iter().all(is_full) {
                return center;
            }
            let nearest = grid.placed(Pose::IDENTITY).nearest(center.to_vec2(), f32::INFINITY);
            nearest.map_or(center, |(_, cell)| {
                let corners = grid.get(cell).points();
                let count = corners.len().max(1) as f32;
                let middle = corners.fold(Vec2::ZERO, |sum, corner| sum + corner) / count;
                let offset =
                    Vec2::new(middle.x * grid.cell_size().x, middle.y * grid.cell_size().y);
                Point::from(grid.cell_aabb(cell).min) + offset.into()
            })
        }
    }
}
