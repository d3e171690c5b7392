//! Reads a map that is a table of numbers, as Tiled, LDtk and spreadsheets export it.

use super::{named_tiles, note_title};
use crate::error::{Error, Result, quoted};
use crate::limits::LAYER_CELLS;
use crate::model::{Cells, Layer, LayerKind, NOTHING};
use crate::number::DecimalMark;
use crate::table::{MOST_TITLE_ROWS, SEPARATORS, Table};
use crate::text::cell_value;

/// The two assumptions about empty cells, which the user can override.
pub(crate) const EMPTY_NOTES: [&str; 2] = [
    "the file has -1 or blank cells, so they are empty, and 0 is a tile",
    "the file has no -1, so 0 is empty",
];

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Layer> {
    let separator = find_separator(text)?;
    let (mut table, blank_rows) = first_row(text, separator).ok_or_else(no_grid)?;
    named_tiles::check(text, separator, table.start(), |cell| parse_cell(cell).is_some(), notes)?;
    let (width, values) =
        if spells_out_air(text, separator)? || is_full_ldtk_export(text, separator)? {
            note_title(table.line() - 1, notes);
            read_full(&mut table)?
        } else {
            note_title(table.line().saturating_sub(1 + blank_rows), notes);
            read_with_blanks(&mut table, blank_rows)?
        };
    let mut layer = Layer::new(LayerKind::Numbers, Cells::default());
    if values.contains(&NOTHING) {
        notes.push(EMPTY_NOTES[0].into());
        layer.empty = None;
    } else {
        notes.push(EMPTY_NOTES[1].into());
    }
    layer.cells = Cells::dense(width, values);
    Ok(layer)
}

/// A spreadsheet may have written a value as `1.0`, `1,0`, `−1` or `1,200`.
fn parse_cell(text: &str) -> Option<u32> {
    let with_mark = |mark: DecimalMark| mark.parse(text).and_then(cell_value);
    text.parse()
        .ok()
        .or_else(|| with_mark(DecimalMark::Point))
        .or_else(|| with_mark(DecimalMark::Comma))
}

fn no_grid() -> Error {
    Error::invalid("found no rows of numbers, and none drawn with #").advising(named_tiles::ADVICE)
}

fn count_numbers(table: &Table) -> usize {
    table.cells().filter_map(parse_cell).count()
}

/// The separator that finds the most numbers in the first row.
fn find_separator(text: &str) -> Result<u8> {
    let score = |separator: &u8| {
        let table = first_row(text, *separator);
        // `1,0;0,0` has two cells, though it splits into three at the commas.
        table.map(|(table, _)| {
            (table.cells().count() > 1 && *separator == b';', count_numbers(&table))
        })
    };
    let separator = SEPARATORS.into_iter().rev().max_by_key(score).ok_or_else(no_grid)?;
    let (table, _) = first_row(text, separator).ok_or_else(no_grid)?;
    // One long number to a line is far more likely to be a row of digits.
    match table.cells().collect::<Vec<_>>()[..] {
        [only] if only.trim_start_matches('-').len() > 2 => {
            Err(table
                .error(format!("{} has no separators; put commas between cells", quoted(only))))
        }
        _ => Ok(separator),
    }
}

/// A table that stands on its first row of numbers, and the number of blank rows just above.
fn first_row(text: &str, separator: u8) -> Option<(Table<'_>, usize)> {
    let mut table = Table::new(text, separator);
    let (mut titles, mut blank_rows) = (0, 0);
    while titles < MOST_TITLE_ROWS && table.advance().ok()? {
        let Some(first) = table.cells().find(|cell| !cell.is_empty()) else {
            blank_rows += usize::from(table.cells().count() > 1);
            continue;
        };
        let filled = table.cells().filter(|cell| !cell.is_empty()).count();
        // A row of faulty numbers must be refused, and not skipped as a title.
        let is_numeric =
            |cell: &&str| cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic);
        let numeric = table.cells().filter(is_numeric).count();
        let is_mostly_numbers = numeric > 1 && numeric * 2 >= filled;
        if !table.is_comment() && (parse_cell(first).is_some() && filled <= 2 || is_mostly_numbers)
        {
            return Some((table, blank_rows));
        }
        (titles, blank_rows) = (titles + 1, 0);
    }
    None
}

/// Whether any cell is 0 or -1. If none is, the map may leave its empty cells blank.
fn spells_out_air(text: &str, separator: u8) -> Result<bool> {
    let (mut table, _) = first_row(text, separator).ok_or_else(no_grid)?;
    loop {
        if table.cells().any(|cell| matches!(parse_cell(cell), Some(0 | NOTHING))) {
            return Ok(true);
        }
        if !table.advance()? {
            return Ok(false);
        }
    }
}

/// LDtk ends every row but the last with a comma, which is no blank cell.
fn is_full_ldtk_export(text: &str, separator: u8) -> Result<bool> {
    let (mut table, _) = first_row(text, separator).ok_or_else(no_grid)?;
    let filled = |table: &Table| table.cells().take_while(|cell| !cell.is_empty()).count();
    let (width, numbers) = (table.cells().count(), filled(&table));
    let mut last_width = width;
    while numbers < width && table.advance()? {
        if !table.is_blank() && !table.is_comment() {
            if last_width != width || filled(&table) != numbers {
                return Ok(false);
            }
            last_width = table.cells().count();
        }
    }
    Ok(last_width + 1 == width)
}

fn bad_value(line: usize, column: usize, cell: &str) -> Error {
    let cause = match cell {
        "" => "the value is missing".into(),
        _ if named_tiles::is_name(cell) => {
            format!("{} is not a whole number; {}", quoted(cell), named_tiles::ADVICE)
        }
        _ => format!("{} is not a whole number", quoted(cell)),
    };
    Error::invalid(cause).within(format!("line {line}, column {}", column + 1))
}

/// Reads a map with a number in every cell. Blank rows, and columns of notes, are no part of it.
fn read_full(table: &mut Table) -> Result<(usize, Vec<u32>)> {
    let is_cell: Vec<bool> = table.cells().map(|cell| parse_cell(cell).is_some()).collect();
    let width = is_cell.iter().filter(|&&is_cell| is_cell).count();
    let span = is_cell.iter().position(|&is| is)..is_cell.iter().rposition(|&is| is);
    let inside = |&(column, cell): &(usize, &str)| {
        span.contains(&Some(column)) && !is_cell[column] && !cell.is_empty()
    };
    if let Some((column, cell)) = table.cells().enumerate().find(inside) {
        return Err(bad_value(table.line(), column, cell));
    }
    let first_line = table.line();
    let first_row: Vec<String> = table.cells().map(String::from).collect();
    let mut values = Vec::new();
    loop {
        if !table.is_blank() && !table.is_comment() {
            let start = values.len();
            let mut strays = 0;
            for (column, cell) in table.cells().enumerate() {
                match (parse_cell(cell), is_cell.get(column) == Some(&true)) {
                    (Some(value), true) => values.push(value),
                    (None, true) => return Err(bad_value(table.line(), column, cell)),
                    // The column is no margin, so the fault is in the first row.
                    (Some(_), false) if column < is_cell.len() => {
                        return Err(bad_value(first_line, column, &first_row[column]));
                    }
                    (Some(_), false) => strays += 1,
                    (None, false) => {}
                }
            }
            let found = values.len() - start + strays;
            if found != width || strays > 0 {
                return Err(
                    table.error(format!("{found} numbers, but line {first_line} has {width}"))
                );
            }
            LAYER_CELLS.check(values.len() as u64)?;
        }
        if !table.advance()? {
            return Ok((width, values));
        }
    }
}

/// Reads a map whose empty cells are blank, so that every row and column counts.
fn read_with_blanks(table: &mut Table, blank_rows: usize) -> Result<(usize, Vec<u32>)> {
    let (width, first_line) = (table.cells().count(), table.line());
    LAYER_CELLS.check(width as u64 * blank_rows as u64)?;
    let mut values = vec![NOTHING; width * blank_rows];
    loop {
        let found = table.cells().count();
        if found == width && !table.is_comment() {
            for (column, cell) in table.cells().enumerate() {
                let value = if cell.is_empty() { Some(NOTHING) } else { parse_cell(cell) };
                values.push(value.ok_or_else(|| bad_value(table.line(), column, cell))?);
            }
            LAYER_CELLS.check(values.len() as u64)?;
        } else if !table.is_blank() && !table.is_comment() {
            return Err(table.error(format!("{found} cells, but line {first_line} has {width}")));
        }
        if !table.advance()? {
            return Ok((width, values));
        }
    }
}
