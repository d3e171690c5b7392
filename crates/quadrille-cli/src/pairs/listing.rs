//! Writes pairs as CSV that is safe to open in a spreadsheet or show on a terminal.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use quadrille_maps::BoxList;

use crate::terminal::{escaped, is_unprintable};

pub(super) fn write(pairs: &[(u32, u32)], list: &BoxList, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    out.write_all(b"a,b\n")?;
    for &(a, b) in pairs {
        for (item, end) in [(a, b","), (b, b"\n")] {
            match list.name(item as usize) {
                Some(name) => out.write_all(cell(name).as_bytes())?,
                None => write!(out, "{item}")?,
            }
            out.write_all(end)?;
        }
    }
    out.flush()
}

fn cell(name: &str) -> Cow<'_, str> {
    // A spreadsheet in another locale splits at semicolons or tabs.
    const NEEDS_QUOTES: [char; 5] = [',', '"', '\n', ';', '\t'];
    let needs_escape = |c| is_unprintable(c) && !NEEDS_QUOTES.contains(&c);
    let mut cell = Cow::Borrowed(name);
    if name.contains(needs_escape) {
        cell = escaped(name, needs_escape).into();
    }
    if is_formula(name) {
        cell = format!("'{cell}").into();
    }
    if cell.contains(NEEDS_QUOTES) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}

/// A negative number starts as a formula does, but stays a number.
fn is_formula(name: &str) -> bool {
    let is_number = || name.starts_with('-') && name.parse::<f64>().is_ok_and(f64::is_finite);
    name.starts_with(['=', '+', '-', '@']) && !is_number()
}
