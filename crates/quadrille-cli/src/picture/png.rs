//! Paints a picture's shapes into pixels.

use std::io::{self, Write};

use quadrille::Vec2;
use tiny_skia::{Color, FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::{BACKGROUND, Colour, Style, Surface};

pub(super) struct Png(Pixmap);

impl Png {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let mut pixmap = Pixmap::new(width, height).expect("a picture's size is small and not 0");
        pixmap.fill(colour(BACKGROUND));
        Self(pixmap)
    }

    fn draw(&mut self, path: Option<Path>, style: Style) {
        let Some(path) = path else { return };
        if let Some(fill) = style.fill {
            self.0.fill_path(&path, &paint(fill), FillRule::EvenOdd, Transform::identity(), None);
        }
        if let Some(line) = style.line {
            self.0.stroke_path(
                &path,
                &paint(line),
                &Stroke::default(),
                Transform::identity(),
                None,
            );
        }
    }
}

fn colour([red, green, blue, opacity]: Colour) -> Color {
    Color::from_rgba8(red, green, blue, opacity)
}

fn paint(with: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(with));
    paint
}

impl Surface for Png {
    fn rect(&mut self, corner: Vec2, size: Vec2, style: Style) {
        let rect = Rect::from_xywh(corner.x, corner.y, size.x, size.y);
        self.draw(rect.map(PathBuilder::from_rect), style);
    }

    fn circle(&mut self, centre: Vec2, radius: f32, style: Style) {
        self.draw(PathBuilder::from_circle(centre.x, centre.y, radius), style);
    }

    fn path(&mut self, lines: &[Vec<Vec2>], closed: bool, style: Style) {
        let mut path = PathBuilder::new();
        for (first, rest) in lines.iter().filter_map(|line| line.split_first()) {
            path.move_to(first.x, first.y);
            rest.iter().for_each(|point| path.line_to(point.x, point.y));
            if closed {
                path.close();
            }
        }
        self.draw(path.finish(), style);
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.0.width(), self.0.height());
        encoder.set_color(png::ColorType::Rgb);
        // The background is opaque, so every pixel is.
        let pixels = self.0.pixels().iter().flat_map(|p| [p.red(), p.green(), p.blue()]);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels.collect::<Vec<_>>())?;
        Ok(writer.finish()?)
    }
}
