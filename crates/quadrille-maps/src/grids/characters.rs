//! Reads a map that is drawn in characters, where `#` is solid.

use std::collections::BTreeSet;

use super::{is_title, lines, note_title};
use crate::error::{Error, Result};
use crate::limits::{Budget, LAYER_CELLS};
use crate::model::{Cells, Labels, Layer, LayerKind, Palette};
use crate::text::Text;

pub(super) fn read(text: &Text, notes: &mut Vec<String>) -> Result<Layer> {
    let is_blank = |line: &str| line.trim().is_empty();
    let numbered = lines(text).zip(1..).skip_while(|(line, _)| is_blank(line) || is_title(line));
    note_title(numbered.clone().next().map_or(0, |(_, number)| number - 1), notes);
    let rows = numbered.filter(|(line, _)| !(line.starts_with("# ") && is_title(line)));
    let drawn = rows.clone().map(|(line, _)| line).filter(|line| !is_blank(line));
    let separator = find_separator(drawn.clone());
    // Where air is drawn as spaces, a blank line is a row of it. Elsewhere it is a gap.
    let draws_air = drawn.clone().any(|line| line.contains('.'));
    let keeps_blanks =
        !draws_air || (separator.is_none() && drawn.clone().any(|line| line.trim().contains(' ')));

    let mut cells = Cells::default();
    let mut budget = Budget::new(LAYER_CELLS);
    let mut used = BTreeSet::new();
    for ((line, number), y) in rows.filter(|(line, _)| keeps_blanks || !is_blank(line)).zip(0..) {
        let line = line.trim_end();
        if let Some(cause) = text.fault_in(line) {
            return Err(Error::invalid(cause).within(format!("line {number}")));
        }
        let row: Vec<char> = match separator {
            Some(separator) => {
                line.split(separator).map(|cell| symbol(cell).unwrap_or(' ')).collect()
            }
            None if line.contains('\t') => {
                let cause = format!("line {number} has a tab, whose width is unknown; use spaces");
                return Err(Error::invalid(cause));
            }
            None => line.chars().collect(),
        };
        budget.spend(row.len().max(1))?;
        used.extend(row.chunk_by(|a, b| a == b).map(|run| run[0]));
        cells.push([0, y], row.len(), row.into_iter().map(value).collect());
    }
    let label = |c: char| (value(c), Labels { class: c.into(), ..Labels::default() });
    Ok(Layer {
        empty: Some(' '.into()),
        palette: Palette::labelled(used.into_iter().map(label)),
        ..Layer::new(LayerKind::Text, cells)
    })
}

fn value(character: char) -> u32 {
    character.to_digit(10).unwrap_or(character.into())
}

/// What stands between the cells, if the map was drawn in a spreadsheet or spaced out.
fn find_separator<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let separates = |separator: char| {
        rows.clone().any(|row| row.trim().contains(separator))
            && rows
                .clone()
                .all(|row| row.trim_end().split(separator).all(|cell| symbol(cell).is_some()))
    };
    // `# # #` is three cells only if air has a character of its own.
    let is_spaced = || {
        rows.clone().any(|row| row.contains('.'))
            && rows.clone().all(|row| !row.trim_end().contains("  ") && !row.starts_with(' '))
    };
    ['\t', ';', ',', ' '].into_iter().find(|&c| separates(c) && (c != ' ' || is_spaced()))
}

/// The one character of a cell, which may be quoted or blank.
fn symbol(cell: &str) -> Option<char> {
    let mut characters = cell.trim().trim_matches('"').chars();
    let first = characters.next().unwrap_or(' ');
    characters.next().is_none().then_some(first)
}
