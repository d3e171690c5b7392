//! The colours and the drawings that scenes share.

use quadrille::{Aabb, Impact, Pose, Shape, ShapeKind, Vec2, World};

use crate::canvas::{Canvas, Colour, blend};

pub(crate) const NIGHT: Colour = [11, 14, 23, 255];
pub(crate) const FLOOR: Colour = [19, 24, 38, 255];
pub(crate) const SLATE: Colour = [68, 80, 110, 255];
pub(crate) const WHITE: Colour = [240, 244, 252, 255];
pub(crate) const BLUE: Colour = [72, 168, 255, 255];
pub(crate) const GREEN: Colour = [80, 220, 150, 255];
pub(crate) const GOLD: Colour = [255, 204, 84, 255];
pub(crate) const CORAL: Colour = [255, 106, 112, 255];
pub(crate) const VIOLET: Colour = [178, 128, 255, 255];
pub(crate) const PLAYERS: [Colour; 2] = [BLUE, CORAL];
const CELL: Colour = [120, 150, 210, 70];

/// Cells narrower than this, in pixels, would only grey the picture.
const NARROWEST_CELL: f32 = 3.0;
/// The length of a contact's normal, in pixels.
const NORMAL_LENGTH: f32 = 10.0;
/// Each digit as five rows of three bits.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

pub(crate) fn faded([red, green, blue, _]: Colour, opacity: f32) -> Colour {
    [red, green, blue, (opacity * 255.0) as u8]
}

/// A colour from violet at 0 to coral at 1.
pub(crate) fn rainbow(share: f32) -> Colour {
    const STOPS: [Colour; 5] = [VIOLET, BLUE, GREEN, GOLD, CORAL];
    let place = share.clamp(0.0, 1.0) * 4.0;
    let stop = (place as usize).min(3);
    blend(STOPS[stop], STOPS[stop + 1], place - stop as f32)
}

/// A field with a narrow margin, as a scene's view.
pub(crate) fn framed(field: Aabb) -> Aabb {
    field.grown(field.size().y * 0.025)
}

impl Canvas {
    pub(crate) fn field(&mut self, field: Aabb) {
        self.block(field, FLOOR);
        self.frame(field, SLATE);
    }

    /// The world's index, with the cells that are large enough to see.
    pub(crate) fn cells(&mut self, world: &World) {
        world.for_each_index_cell(|cell| self.cell(cell.bounds));
    }

    pub(crate) fn cell(&mut self, bounds: Aabb) {
        let size = bounds.size() * self.scale();
        if size.x.min(size.y) >= NARROWEST_CELL && bounds.overlaps(self.view()) {
            self.frame(bounds, CELL);
        }
    }

    pub(crate) fn contact(&mut self, point: Vec2, normal: Vec2) {
        let pixel = 1.0 / self.scale();
        self.hairline(point, point + normal * (NORMAL_LENGTH * pixel), WHITE);
        self.disc(point, 2.0 * pixel, WHITE);
    }

    pub(crate) fn impacts(&mut self, impacts: &[Impact]) {
        impacts.iter().for_each(|impact| self.contact(impact.point, impact.normal));
    }

    /// Fills any shape, in an opaque colour.
    pub(crate) fn shape(&mut self, shape: &Shape, at: Pose, colour: Colour) {
        for (piece, pose) in shape.pieces() {
            let pose = at * pose;
            if let ShapeKind::Circle { radius } = piece.kind() {
                self.disc(pose.position, radius, colour);
                continue;
            }
            // A fan of triangles fills it, and lines hide the seams between them.
            let centre = pose.to_world(piece.centroid());
            piece.outline(pose, |from, to| {
                self.polygon([centre, from, to], colour);
                self.capsule(centre, from, 1.0 / self.scale(), colour);
                self.hairline(from, to, colour);
            });
        }
    }

    /// Both players' scores, on either side of `top`, in square dots of this size.
    pub(crate) fn score(&mut self, score: [u32; 2], top: Vec2, dot: f32) {
        for (player, points) in score.into_iter().enumerate() {
            let text = points.to_string();
            let start = if player == 0 { -2.0 - 4.0 * text.len() as f32 } else { 3.0 };
            for (place, digit) in text.bytes().enumerate() {
                let glyph = DIGITS[usize::from(digit - b'0')];
                for bit in (0..15_u8).filter(|bit| glyph >> (14 - bit) & 1 == 1) {
                    let x = start + 4.0 * place as f32 + f32::from(bit % 3);
                    let corner = top + Vec2::new(x, f32::from(bit / 3)) * dot;
                    let colour = blend(FLOOR, PLAYERS[player], 0.6);
                    self.block(Aabb::new(corner, corner + Vec2::splat(dot)), colour);
                }
            }
        }
    }
}
