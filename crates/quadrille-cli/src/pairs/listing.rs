//! Writes pairs as CSV that is safe to open in a spreadsheet or show on a terminal.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use csv::{IntoInnerError, QuoteStyle, WriterBuilder};
use quadrille_maps::BoxList;

use crate::terminal::{escaped, is_unprintable};

/// A spreadsheet in another locale splits at semicolons or tabs, which `csv` would leave unquoted.
const NEEDS_QUOTES: [char; 5] = [',', '"', '\n', ';', '\t'];

pub(super) fn write(pairs: &[(u32, u32)], list: &BoxList, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    out.write_all(b"a,b\n")?;
    let mut first = Vec::new();
    for pairs in pairs.chunk_by(|one, other| one.0 == other.0) {
        first.clear();
        write_cell(pairs[0].0, list, &mut first)?;
        first.push(b',');
        for &(_, second) in pairs {
            out.write_all(&first)?;
            write_cell(second, list, &mut out)?;
            out.write_all(b"\n")?;
        }
    }
    out.flush()
}

fn write_cell(item: u32, list: &BoxList, out: &mut impl Write) -> io::Result<()> {
    match list.name(item as usize).map(as_text) {
        Some(name) if name.contains(NEEDS_QUOTES) => out.write_all(&quoted(&name)?),
        Some(name) => out.write_all(name.as_bytes()),
        None => write!(out, "{item}"),
    }
}

fn quoted(name: &str) -> io::Result<Vec<u8>> {
    let room = name.len() + 8;
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .buffer_capacity(room)
        .from_writer(Vec::with_capacity(room));
    writer.write_record([name])?;
    let mut record = writer.into_inner().map_err(IntoInnerError::into_error)?;
    // The line break.
    record.pop();
    Ok(record)
}

/// A name that neither a terminal nor a spreadsheet would obey.
fn as_text(name: &str) -> Cow<'_, str> {
    let needs_escape = |c| is_unprintable(c) && !NEEDS_QUOTES.contains(&c);
    let mut text = Cow::Borrowed(name);
    if name.contains(needs_escape) {
        text = escaped(name, needs_escape).into();
    }
    if is_formula(name) { format!("'{text}").into() } else { text }
}

/// A negative number starts as a formula does, but stays a number.
fn is_formula(name: &str) -> bool {
    let is_number = || name.starts_with('-') && name.parse::<f64>().is_ok_and(f64::is_finite);
    name.starts_with(['=', '+', '-', '@']) && !is_number()
}
