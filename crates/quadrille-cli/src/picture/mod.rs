//! Draws shapes to a PNG or SVG file, scaled to fit.

mod png;
mod svg;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Result;
use quadrille::{Aabb, Pose, Shape, ShapeKind, Vec2};

use crate::output::Staged;

/// The longer side of the area drawn, in pixels.
const LONGER_SIDE: f64 = 1600.0;
/// The clear space on each side, in pixels.
const MARGIN: f64 = 12.0;
/// Anything smaller is drawn at this size, in pixels, so that it doesn't vanish.
const LEAST_SIZE: f32 = 1.0;
/// Around a rectangle or circle smaller than this, in pixels, a line would hide the fill.
const LEAST_OUTLINED_SIZE: f32 = 3.0;
const BACKGROUND: Colour = [250, 250, 247, 255];

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

/// How to paint a shape. Lines are one pixel wide.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub fill: Option<Colour>,
    pub line: Option<Colour>,
}

impl Style {
    /// A line of this colour, around a lighter fill that lets overlaps show.
    pub const fn tinted([red, green, blue]: [u8; 3]) -> Self {
        Self { fill: Some([red, green, blue, 110]), line: Some([red, green, blue, 255]) }
    }

    fn at_size(self, pixels: f32) -> Self {
        let is_tiny = pixels < LEAST_OUTLINED_SIZE;
        if is_tiny { Self { fill: self.line.or(self.fill), line: None } } else { self }
    }
}

/// The value of `--picture`: a path that ends in `.png` or `.svg`.
#[derive(Clone)]
pub struct PictureFile {
    path: PathBuf,
    is_svg: bool,
}

impl PictureFile {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl FromStr for PictureFile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let path = PathBuf::from(text);
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self { path, is_svg: false }),
            Some("svg") => Ok(Self { path, is_svg: true }),
            _ => Err("the name must end in .png or .svg"),
        }
    }
}

/// What a file format must be able to draw, in pixels.
trait Surface {
    fn group(&mut self, _title: &str) {}
    fn rect(&mut self, corner: Vec2, size: Vec2, style: Style);
    fn circle(&mut self, centre: Vec2, radius: f32, style: Style);
    fn path(&mut self, lines: &[Vec<Vec2>], closed: bool, style: Style);
    fn write(&self, out: &mut dyn Write) -> io::Result<()>;
}

/// A picture of an area, with y down. For y up, negate every y.
pub struct Picture<'a> {
    file: &'a PictureFile,
    surface: Box<dyn Surface>,
    origin: Vec2,
    scale: f64,
}

impl<'a> Picture<'a> {
    pub fn new(file: &'a PictureFile, area: Aabb) -> Self {
        let size = area.size().to_array().map(f64::from);
        let longer = size[0].max(size[1]);
        let scale = if longer > 0.0 { LONGER_SIDE / longer } else { 1.0 };
        let pixels = size.map(|side| (side * scale + 2.0 * MARGIN).round() as u32);
        let surface: Box<dyn Surface> = match file.is_svg {
            true => Box::new(svg::Svg::new(pixels)),
            false => Box::new(png::Png::new(pixels)),
        };
        Self { file, surface, origin: area.min, scale }
    }

    /// Names what is drawn next. An SVG viewer shows the name as a tooltip.
    pub fn group(&mut self, title: &str) {
        self.surface.group(title);
    }

    pub fn rect(&mut self, rect: Aabb, style: Style) {
        let corner = self.pixel(rect.min);
        let size = self.pixel(rect.max) - corner;
        let style = style.at_size(size.x.max(size.y));
        self.surface.rect(corner, Vec2::new(size.x.max(LEAST_SIZE), size.y.max(LEAST_SIZE)), style);
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, style: Style) {
        let width = (2.0 * f64::from(radius) * self.scale) as f32;
        self.surface.circle(self.pixel(centre), width.max(LEAST_SIZE) / 2.0, style.at_size(width));
    }

    /// One figure of closed rings. A ring inside another is a hole.
    pub fn polygon<R>(&mut self, rings: impl IntoIterator<Item = R>, style: Style)
    where
        R: IntoIterator<Item = Vec2>,
    {
        let rings: Vec<_> = rings.into_iter().map(|ring| self.pixels(ring)).collect();
        self.surface.path(&rings, true, style);
    }

    /// An open line through the points.
    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, colour: Colour) {
        self.surface.path(&[self.pixels(points)], false, Style { fill: None, line: Some(colour) });
    }

    pub fn shape(&mut self, shape: &Shape, at: Pose, style: Style) {
        let placed = |points: &[Vec2]| points.iter().map(|&p| at.to_world(p)).collect::<Vec<_>>();
        match shape.kind() {
            ShapeKind::Circle { radius } => self.circle(at.position, radius, style),
            ShapeKind::Concave { points, radius: 0.0 } => self.polygon([placed(points)], style),
            ShapeKind::Chain { points, closed, radius: 0.0 } => {
                let ends = placed(&points[..usize::from(closed)]);
                let colour = style.line.or(style.fill).unwrap_or_default();
                self.line(placed(points).into_iter().chain(ends), colour);
            }
            _ => shape.pieces().for_each(|(piece, pose)| {
                let mut ring = Vec::new();
                piece.outline(at * pose, |from, _| ring.push(from));
                self.polygon([ring], style);
            }),
        }
    }

    /// Writes the file, which takes its place on [`Staged::commit`].
    pub fn stage(&self) -> Result<Staged> {
        Staged::write(&self.file.path, |out| self.surface.write(out))
    }

    fn pixel(&self, point: Vec2) -> Vec2 {
        let along = |at, origin| ((f64::from(at) - f64::from(origin)) * self.scale + MARGIN) as f32;
        Vec2::new(along(point.x, self.origin.x), along(point.y, self.origin.y))
    }

    fn pixels(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        points.into_iter().map(|point| self.pixel(point)).collect()
    }
}
