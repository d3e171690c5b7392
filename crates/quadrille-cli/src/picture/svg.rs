//! Writes a picture's shapes as SVG.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use quadrille::Vec2;

use super::{BACKGROUND, Colour, Style, Surface};
use crate::terminal::{escaped, is_unprintable};

/// The text so far. Two groups are always open: one for the title, and in it one for the style.
pub(super) struct Svg {
    text: String,
    style: Option<Style>,
}

impl Svg {
    pub fn new([width, height]: [u32; 2]) -> Self {
        let size = format!(r#"width="{width}" height="{height}""#);
        let root = format!(r#"xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}""#);
        let background = paint("fill", Some(BACKGROUND));
        Self {
            text: format!("<svg {root} {size}>\n<rect {size} {background}/>\n<g><g>\n"),
            style: None,
        }
    }

    fn element(&mut self, style: Style, element: fmt::Arguments) {
        if self.style.replace(style) != Some(style) {
            let (fill, line) = (paint("fill", style.fill), paint("stroke", style.line));
            let _ = writeln!(self.text, r#"</g><g fill-rule="evenodd" {fill} {line}>"#);
        }
        let _ = writeln!(self.text, "<{element}/>");
    }
}

fn paint(attribute: &str, colour: Option<Colour>) -> String {
    let Some([red, green, blue, opacity]) = colour else { return format!(r#"{attribute}="none""#) };
    let opacity = f32::from(opacity) / 255.0;
    format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}" {attribute}-opacity="{opacity:.2}""##)
}

impl Surface for Svg {
    fn group(&mut self, title: &str) {
        // XML has no way to write these two.
        let title = escaped(title, |c| is_unprintable(c) || matches!(c, '\u{fffe}' | '\u{ffff}'));
        let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let _ = writeln!(self.text, "</g></g><g><title>{title}</title><g>");
        self.style = None;
    }

    fn rect(&mut self, Vec2 { x, y }: Vec2, Vec2 { x: w, y: h }: Vec2, style: Style) {
        let rect = format_args!(r#"rect x="{x:.2}" y="{y:.2}" width="{w:.2}" height="{h:.2}""#);
        self.element(style, rect);
    }

    fn circle(&mut self, Vec2 { x, y }: Vec2, radius: f32, style: Style) {
        self.element(style, format_args!(r#"circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}""#));
    }

    fn path(&mut self, lines: &[Vec<Vec2>], closed: bool, style: Style) {
        let mut steps = String::new();
        for line in lines {
            steps.push('M');
            for Vec2 { x, y } in line {
                let _ = write!(steps, " {x:.2},{y:.2}");
            }
            steps.extend(closed.then_some('Z'));
        }
        self.element(style, format_args!(r#"path d="{steps}""#));
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}</g></g>\n</svg>", self.text)
    }
}
