//! Lays out a bake's JSON with one item to a line, so that a small edit makes a small diff.

use std::io::{self, Write};

use serde_json::ser::Formatter;

/// The place of `layers` among the keys of the whole.
const LAYERS_KEY: usize = 2;
/// A layer's first keys are short, and share a line. Its lists follow.
const SHORT_KEYS: usize = 5;

/// How many keys or items each open object or list has had, from the outermost.
#[derive(Default)]
pub(super) struct Layout(Vec<usize>);

impl Layout {
    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.0.push(0);
        out.write_all(bracket)
    }

    fn separate<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if let Some(count) = self.0.last_mut() {
            *count += 1;
        }
        let gap: &[u8] = match self.0[..] {
            [_, _] => b",\n ",
            [LAYERS_KEY, _, key] if key > SHORT_KEYS => b",\n  ",
            [LAYERS_KEY, _, key, _] if key > SHORT_KEYS => b",\n   ",
            _ if first => return Ok(()),
            _ => b", ",
        };
        out.write_all(&gap[usize::from(first)..])
    }
}

impl Formatter for Layout {
    /// Whole numbers have no decimal point, and none has an exponent.
    fn write_f32<W: Write + ?Sized>(&mut self, out: &mut W, value: f32) -> io::Result<()> {
        write!(out, "{value}")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.0.pop();
        out.write_all(if self.0.len() == 1 { b"\n]" } else { b"]" })
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.separate(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.0.pop();
        out.write_all(b"}")
    }
}
