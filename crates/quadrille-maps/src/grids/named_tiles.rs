//! Tells the names that Tiled's CSV export has in place of some tiles from titles and notes.
//!
//! A name among numbers is refused as it is read. One at the top or side of the grid would pass for
//! a header or a note, and shift the map. Unlike those, the names of tiles repeat.

use std::collections::{BTreeMap, HashSet};

use crate::error::{Error, Result, quoted};
use crate::table::{MOST_TITLE_ROWS, Table};
use crate::text::{is_garbled, line_at};

pub(super) const ADVICE: &str = "if Tiled wrote a tile's name property in place of its number, \
    rename that property or use the map's own file";

pub(super) fn is_name(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_alphabetic() || c == '_') && !is_garbled(cell)
}

/// Looks at the top of a table whose first row of numbers starts at the byte `start`.
pub(super) fn check(
    text: &str,
    separator: u8,
    start: usize,
    is_number: impl Fn(&str) -> bool,
    notes: &mut Vec<String>,
) -> Result<()> {
    let (mut table, mut rows) = (Table::new(text, separator), Vec::new());
    while separator != b' ' && rows.len() < 2 * MOST_TITLE_ROWS && table.advance()? {
        if !table.is_blank() && !table.is_comment() {
            let names = table.cells().enumerate().filter(|(_, cell)| !is_number(cell));
            rows.push(Row {
                start: table.start(),
                width: table.cells().count(),
                names: names.map(|(column, name)| (column, name.into())).collect(),
                has_air: table.cells().any(|cell| cell == "-1"),
            });
        }
    }
    let (above, grid) = rows.split_at(rows.partition_point(|row| row.start < start));
    let Some(first) = grid.first() else { return Ok(()) };
    let is_full = |row: &&Row| row.width == first.width && row.names.values().all(|it| is_name(it));
    let above: Vec<_> = above.iter().rev().take_while(is_full).filter(|it| it.width > 1).collect();
    let is_filled =
        |column: &&usize| grid.iter().all(|it| it.names.get(column).is_some_and(|it| is_name(it)));
    let margins: Vec<_> = first.names.keys().filter(is_filled).collect();

    // A column under a header holds notes, and so may one on the right of a map with no -1.
    let has_air = grid.iter().any(|row| row.has_air);
    let is_suspect = |column: usize| above.is_empty() && (has_air || column == 0);
    let on_top = above.iter().rev().flat_map(|row| row.names.iter().map(|name| (row.start, name)));
    let beside = grid.iter().flat_map(|row| row.names.iter().map(|name| (row.start, name)));
    let beside = beside.filter(|(_, (column, _))| margins.binary_search(column).is_ok());
    let (mut seen, mut heads) = (HashSet::new(), HashSet::new());
    let repeated = on_top.clone().find(|(_, (_, name))| !heads.insert(*name)).or_else(|| {
        beside.clone().find(|(_, (column, name))| {
            heads.contains(name) || (is_suspect(**column) && !seen.insert(*name))
        })
    });
    let mixed = above.iter().find(|row| row.has_air).and_then(|_| on_top.clone().next());
    if let Some((start, (column, name))) = repeated.or(mixed) {
        let cause = format!("{} is not a whole number; {ADVICE}", quoted(name));
        let line = line_at(text, start);
        return Err(Error::invalid(cause).within(format!("line {line}, column {}", column + 1)));
    }
    if let Some(column) = margins.first() {
        notes.push(format!("column {} holds words, so it is no part of the grid", *column + 1));
    }
    Ok(())
}

struct Row {
    start: usize,
    width: usize,
    /// The cells that aren't numbers, by column.
    names: BTreeMap<usize, String>,
    has_air: bool,
}
