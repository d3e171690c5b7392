//! A small rasteriser. A whole scene becomes one texture, in which a crowd of a million costs a
//! pixel each, and a window, a picture and a test all see the same drawing.

use std::ops::Range;

use quadrille::{Aabb, Vec2};

/// Red, green, blue and opacity.
pub(crate) type Colour = [u8; 4];

/// Anything narrower than this, in pixels, is drawn as one pixel.
const SPECK: f32 = 1.5;
/// However small a thing is, it shows this much, so that a distant crowd doesn't fade away.
const FAINTEST: f32 = 0.45;
/// The most corners that a polygon has; those of a tile.
const MOST_CORNERS: usize = 8;

/// Which part of a scene is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point in the middle.
    pub center: Vec2,
    /// Pixels to a unit.
    pub scale: f32,
}

impl Camera {
    /// The closest view in which all of `area` fits this many pixels.
    pub fn fitting(area: Aabb, [width, height]: [f32; 2]) -> Self {
        Self { center: area.center(), scale: (width / area.size().x).min(height / area.size().y) }
    }
}

/// Pixels for a [`Scene`](crate::Scene) to draw on.
pub struct Canvas {
    size: [usize; 2],
    pixels: Vec<Colour>,
    camera: Camera,
}

impl Canvas {
    /// A blank canvas of this width and height.
    pub fn new(size: [usize; 2], camera: Camera) -> Self {
        Self { size, pixels: vec![crate::paint::NIGHT; size[0] * size[1]], camera }
    }

    /// Red, green, blue and 255, row by row from the top.
    pub fn into_pixels(self) -> Vec<[u8; 4]> {
        self.pixels
    }

    pub(crate) fn scale(&self) -> f32 {
        self.camera.scale
    }

    /// The part of the scene that is on the canvas.
    pub(crate) fn view(&self) -> Aabb {
        Aabb::around(self.camera.center, self.extent() / self.camera.scale)
    }

    /// Colours each row by its y in the scene.
    pub(crate) fn backdrop(&mut self, colour_at: impl Fn(f32) -> Colour) {
        let top = self.view().min.y;
        for (y, row) in self.pixels.chunks_mut(self.size[0].max(1)).enumerate() {
            row.fill(colour_at(top + y as f32 / self.camera.scale));
        }
    }

    /// An opaque rectangle on whole pixels, so that neighbours leave no seam.
    pub(crate) fn block(&mut self, area: Aabb, colour: Colour) {
        let half = Vec2::splat(0.5);
        let (min, max) = (self.pixel(area.min) + half, self.pixel(area.max) + half);
        let clip = |at: f32, axis: usize| (at as usize).min(self.size[axis]);
        let (columns, rows) = (clip(min.x, 0)..clip(max.x, 0), clip(min.y, 1)..clip(max.y, 1));
        for y in rows {
            self.pixels[y * self.size[0]..][columns.clone()].fill(colour);
        }
    }

    pub(crate) fn rect(&mut self, area: Aabb, colour: Colour) {
        let (min, max) = (self.pixel(area.min), self.pixel(area.max));
        if max.x - min.x < SPECK && max.y - min.y < SPECK {
            return self.speck((min + max) * 0.5, (max.x - min.x) * (max.y - min.y), colour);
        }
        let covered = |at: f32, least: f32, most: f32| most.min(at + 0.5) - least.max(at - 0.5);
        for y in self.span(min.y, max.y, 1) {
            let height = covered(y as f32 + 0.5, min.y, max.y);
            self.shade(y, [min.x, max.x], colour, |x| height * covered(x, min.x, max.x));
        }
    }

    /// The edges of a rectangle, a pixel wide.
    pub(crate) fn frame(&mut self, area: Aabb, colour: Colour) {
        let Aabb { min, max } = area;
        self.outline(&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], colour);
    }

    pub(crate) fn outline(&mut self, corners: &[Vec2], colour: Colour) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.hairline(from, to, colour);
        }
    }

    #[inline]
    pub(crate) fn disc(&mut self, center: Vec2, radius: f32, colour: Colour) {
        let pixels = radius * self.camera.scale;
        if 2.0 * pixels < SPECK {
            self.speck(self.pixel(center), std::f32::consts::PI * pixels * pixels, colour);
        } else {
            self.radial(center, pixels, colour, |distance| pixels + 0.5 - distance);
        }
    }

    /// The edge of a disc, a little over a pixel wide.
    pub(crate) fn ring(&mut self, center: Vec2, radius: f32, colour: Colour) {
        let pixels = radius * self.camera.scale;
        self.radial(center, pixels + 1.0, colour, |distance| 1.2 - (distance - pixels).abs());
    }

    /// A disc that fades from its middle.
    pub(crate) fn glow(&mut self, center: Vec2, radius: f32, colour: Colour) {
        let pixels = radius * self.camera.scale;
        self.radial(center, pixels, colour, |distance| (1.0 - distance / pixels).max(0.0).powi(2));
    }

    pub(crate) fn hairline(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        self.capsule(from, to, 0.5 / self.camera.scale, colour);
    }

    pub(crate) fn capsule(&mut self, from: Vec2, to: Vec2, radius: f32, colour: Colour) {
        let (from, to) = (self.pixel(from), self.pixel(to));
        let (along, reach) = (to - from, radius * self.camera.scale + 0.5);
        let per_length = 1.0 / along.length_squared().max(f32::MIN_POSITIVE);
        for row in self.span(from.y.min(to.y) - reach, from.y.max(to.y) + reach, 1) {
            // Only the stretch of the line that is level with this row can reach it.
            let y = row as f32 + 0.5;
            let x_at = |y: f32| from.x + along.x * ((y - from.y) / along.y).clamp(0.0, 1.0);
            let (a, b) =
                if along.y == 0.0 { (from.x, to.x) } else { (x_at(y - reach), x_at(y + reach)) };
            self.shade(row, [a.min(b) - reach, a.max(b) + reach], colour, |x| {
                let offset = Vec2::new(x, y) - from;
                let nearest = along * (offset.dot(along) * per_length).clamp(0.0, 1.0);
                reach - (offset - nearest).length_squared().sqrt()
            });
        }
    }

    /// A convex polygon, wound either way.
    pub(crate) fn polygon(&mut self, corners: impl IntoIterator<Item = Vec2>, colour: Colour) {
        let (mut points, mut count) = ([Vec2::ZERO; MOST_CORNERS], 0);
        for (point, corner) in points.iter_mut().zip(corners) {
            (*point, count) = (self.pixel(corner), count + 1);
        }
        let points = &points[..count];
        let bounds = points.iter().map(|&point| Aabb::point(point)).reduce(Aabb::union);
        let Some(Aabb { min, max }) = bounds else { return };
        let middle = points.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / count as f32;
        let mut inwards = [Vec2::ZERO; MOST_CORNERS];
        for (at, &point) in points.iter().enumerate() {
            let normal = (points[(at + 1) % count] - point).perp().try_normalize();
            inwards[at] = normal.map_or(Vec2::ZERO, |n| n * n.dot(middle - point).signum());
        }
        for row in self.span(min.y, max.y, 1) {
            self.shade(row, [min.x, max.x], colour, |x| {
                let at = Vec2::new(x, row as f32 + 0.5);
                let depths = points.iter().zip(&inwards).map(|(&point, n)| n.dot(at - point));
                depths.fold(1.0, f32::min) + 0.5
            });
        }
    }

    /// Shades the pixels within `reach` of a point by their distance from it.
    fn radial(&mut self, center: Vec2, reach: f32, colour: Colour, cover: impl Fn(f32) -> f32) {
        let center = self.pixel(center);
        for row in self.span(center.y - reach, center.y + reach, 1) {
            let y = row as f32 + 0.5;
            self.shade(row, [center.x - reach, center.x + reach], colour, |x| {
                cover((Vec2::new(x, y) - center).length_squared().sqrt())
            });
        }
    }

    /// Blends a colour into part of a row, by how much of the pixel about each x is covered.
    #[inline]
    fn shade(
        &mut self,
        y: usize,
        [from, to]: [f32; 2],
        colour: Colour,
        cover: impl Fn(f32) -> f32,
    ) {
        let columns = self.span(from, to, 0);
        let mut x = columns.start as f32 + 0.5;
        for pixel in &mut self.pixels[y * self.size[0]..][columns] {
            *pixel = blend(*pixel, colour, cover(x));
            x += 1.0;
        }
    }

    #[inline]
    fn speck(&mut self, at: Vec2, area: f32, colour: Colour) {
        let (x, y) = (at.x as usize, at.y as usize);
        if at.x >= 0.0 && at.y >= 0.0 && x < self.size[0] && y < self.size[1] {
            let pixel = &mut self.pixels[y * self.size[0] + x];
            *pixel = blend(*pixel, colour, area.max(FAINTEST));
        }
    }

    /// The columns or rows of the canvas that this stretch touches.
    #[inline]
    fn span(&self, from: f32, to: f32, axis: usize) -> Range<usize> {
        let end = ((to + 1.0) as usize).min(self.size[axis]);
        (from as usize).min(end)..end
    }

    #[inline]
    fn pixel(&self, point: Vec2) -> Vec2 {
        (point - self.camera.center) * self.camera.scale + self.extent() * 0.5
    }

    #[inline]
    fn extent(&self) -> Vec2 {
        Vec2::new(self.size[0] as f32, self.size[1] as f32)
    }
}

/// `under`, with this share of `over` laid on it. The result is opaque.
#[inline]
pub(crate) fn blend(under: Colour, over: Colour, share: f32) -> Colour {
    let weight = (share.clamp(0.0, 1.0) * (f32::from(over[3]) + 1.0)) as u32;
    let (under, over) = (u32::from_le_bytes(under), u32::from_le_bytes(over));
    // Red and blue are far enough apart to share one multiplication.
    let mixed =
        |mask: u32| (((under & mask) * (256 - weight) + (over & mask) * weight) >> 8) & mask;
    (mixed(0x00ff_00ff) | mixed(0x0000_ff00) | 0xff00_0000).to_le_bytes()
}
