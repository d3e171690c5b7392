//! Turns bytes into choices, so that a seeded test and a fuzzer can drive the same model.

use fastrand::Rng;
use quadrille::{Bullet, Method, Pose, Rotation, Shape, Side, Tile, Vec2};

use super::Stage;
use crate::support::any_shape;

/// Numbers at the edges of what `f32`, a world or a chunk can hold. Either sign is used.
const EDGES: [f32; 18] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    1e19,
    2e9,
    1.000_000_1e9,
    1e9,
    5e8,
    16_777_216.0,
    1e6,
    1e4,
    64.0,
    1e-3,
    1e-7,
    1e-20,
    f32::MIN_POSITIVE,
    1e-45,
    0.0,
];

/// The materials that tiles have.
pub const MATERIALS: [u16; 4] = [0, 0, 1, u16::MAX];

/// A source of choices. Once its bytes are used up, it reads zeros.
pub struct Dice<'a> {
    pub bytes: &'a [u8],
    pub stage: Stage,
}

impl Dice<'_> {
    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    pub fn short(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    pub fn below(&mut self, count: usize) -> usize {
        (if count <= 256 { self.byte().into() } else { usize::from(self.short()) }) % count.max(1)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn unit(&mut self) -> f32 {
        f32::from(self.short()) / 65_535.0
    }

    fn turns_hostile(&mut self) -> bool {
        self.stage.hostility > 0 && self.byte() > u8::MAX - self.stage.hostility
    }

    /// `usual`, or now and then a hostile number.
    pub fn spoil(&mut self, usual: f32) -> f32 {
        if !self.turns_hostile() {
            return usual;
        }
        match self.below(8) {
            0 => f32::from_le_bytes([(); 4].map(|()| self.byte())),
            1 => usual.next_up(),
            2 => usual.next_down(),
            3 | 4 => -self.pick(&EDGES),
            _ => self.pick(&EDGES),
        }
    }

    /// Up to `most`, and often whole, so that things just touch.
    pub fn length(&mut self, most: f32) -> f32 {
        let length = most * self.unit();
        let usual = if self.one_in(2) { length } else { length.round() };
        self.spoil(usual)
    }

    pub fn point(&mut self) -> Vec2 {
        self.stage.origin + Vec2::new(self.length(self.stage.side), self.length(self.stage.side))
    }

    /// Up to `most` along each axis, and often along only one.
    pub fn offset(&mut self, most: f32) -> Vec2 {
        let [x, y] = [(); 2].map(|()| self.length(most) * self.pick(&[0.0, 1.0, -1.0, 1.0, -1.0]));
        Vec2::new(x, y)
    }

    pub fn pose(&mut self) -> Pose {
        let degrees =
            if self.one_in(4) { self.length(360.0) } else { self.pick(&[0.0, 0.0, 90.0]) };
        Pose::new(self.point(), Rotation::degrees(degrees))
    }

    pub fn bullet(&mut self) -> Bullet {
        Bullet::circle(self.point(), self.offset(9.0), self.length(1.0))
    }

    /// Materials for a filter to ignore, which are usually none.
    pub fn ignored(&mut self) -> &'static [u16] {
        self.pick(&[&[][..], &[], &[], &[], &[0], &[u16::MAX, 1]])
    }

    pub fn bits(&mut self) -> u64 {
        let any = Rng::with_seed(self.byte().into()).u64(..);
        self.pick(&[1, 1, 2, 2, 3, 1 << 63, u64::MAX, u64::MAX, !1, 0, any])
    }

    /// Every layer, half of the time.
    pub fn mask(&mut self) -> u64 {
        if self.one_in(2) { self.bits() } else { u64::MAX }
    }

    pub fn method(&mut self) -> Method {
        let (method, count) = (self.pick(Method::ALL), self.pick(&[0, 1, 3, 40, u32::MAX]));
        match self.below(6) {
            3 => method.cell_size(self.length(8.0)).node_capacity(count),
            4 => method.max_depth(count),
            _ => method,
        }
    }

    pub fn shape(&mut self) -> Shape {
        let usual = any_shape(&mut Rng::with_seed(self.short().into()));
        if self.stage.hostility == 0 || self.one_in(2) {
            return usual;
        }
        let points = |dice: &mut Self| Vec::from_iter((0..dice.below(7)).map(|_| dice.offset(4.0)));
        let made = match self.below(10) {
            0 => Shape::circle(self.length(3.0)),
            1 => Shape::rect(self.length(4.0), self.length(4.0)),
            2 => Shape::capsule(self.offset(3.0), self.offset(3.0), self.length(1.0)),
            3 => Shape::polygon(points(self)),
            4 => Shape::concave(points(self)),
            5 => Shape::chain(points(self)),
            6 => Shape::closed_chain(points(self)),
            7 => usual.rounded(self.length(1.0)),
            8 => usual.scaled(self.offset(3.0)),
            _ => {
                let at = Pose::new(self.offset(3.0), Rotation::degrees(self.length(360.0)));
                Shape::compound([(usual.clone(), at), (usual.clone(), Pose::IDENTITY)])
            }
        };
        made.unwrap_or(usual)
    }

    /// Usually near the origin, where four chunks meet.
    pub fn cell(&mut self) -> [i32; 2] {
        [(); 2].map(|()| match self.turns_hostile() {
            true => {
                let edge =
                    self.pick(&[64, 4096, 1 << 20, 1 << 24, 1_000_000_000, 1 << 30, i32::MIN]);
                edge.wrapping_mul(self.pick(&[1, -1])).wrapping_sub(self.pick(&[0, 1]))
            }
            false => self.below(12) as i32 - 6,
        })
    }

    /// A few cells, or far more than memory holds.
    pub fn cell_counts(&mut self) -> [u32; 2] {
        match self.turns_hostile() {
            true => [(); 2].map(|()| self.pick(&[0, 1 << 22, 1 << 31, u32::MAX])),
            false => [(); 2].map(|()| self.below(7) as u32),
        }
    }

    pub fn tile(&mut self) -> Tile {
        let form = match self.below(10) {
            0..3 => Tile::SOLID,
            3..6 => Tile::EMPTY,
            6 => Tile::SLOPE,
            7 => Tile::HALF,
            8 => Tile::one_way(Side::MaxY),
            _ => {
                let corners = [(); 3].map(|()| [self.length(4.0) / 4.0, self.length(4.0) / 4.0]);
                Tile::polygon(corners).unwrap_or(Tile::SOLID)
            }
        };
        let turns = [|tile| tile, Tile::flipped_x, Tile::flipped_y, Tile::transposed];
        self.pick(&turns)(form).with_material(self.pick(&MATERIALS))
    }
}

/// Whether a world must accept this point.
pub fn in_range(point: Vec2) -> bool {
    point.x.abs() <= 1e9 && point.y.abs() <= 1e9
}

/// Whether a world must accept this pose.
pub fn is_valid(pose: Pose) -> bool {
    in_range(pose.position) && in_range(pose.rotation.apply(Vec2::X))
}
