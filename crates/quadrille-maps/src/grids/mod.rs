//! Maps that are one plain grid: an image, a table of numbers, or lines of characters.

mod characters;
mod image;
mod named_tiles;
mod numbers;

use crate::error::Result;
use crate::limits::LAYER_CELLS;
use crate::model::Layer;
use crate::table::{MOST_TITLE_ROWS, has_spreadsheet_error};
use crate::text::{STRAY, Text, count_bytes};
pub(crate) use image::read_png;
pub(crate) use numbers::EMPTY_NOTES;

/// Reads characters if any row is drawn with `#`, and otherwise numbers.
pub(crate) fn read_text(text: &Text, notes: &mut Vec<String>) -> Result<Layer> {
    let is_drawn =
        |line: &&str| line.contains('#') && !is_title(line) && !has_spreadsheet_error(line);
    let mut drawn = lines(text).filter(is_drawn).peekable();
    let is_drawing = text.contains('#')
        && drawn.peek().is_some()
        && !(drawn.all(is_remark) && lines(text).any(is_row_of_numbers));
    check_size(text, is_drawing)?;
    if is_drawing { characters::read(text, notes) } else { numbers::read(text, notes) }
}

/// Refuses a vast grid from a quick count, before any cell is kept.
fn check_size(text: &str, is_drawing: bool) -> Result<()> {
    if LAYER_CELLS.check(text.len() as u64).is_ok() {
        return Ok(());
    }
    if is_drawing {
        // In UTF-8, these bytes only continue a character.
        let is_cell =
            |byte| !matches!(byte, b'\t' | b'\n' | b'\r' | b'"' | b',' | b';' | 0x80..0xc0);
        return LAYER_CELLS.check(count_bytes(text, is_cell));
    }
    let count = |separator: u8| count_bytes(text, |byte| byte == separator);
    let between = match [b'\t', b';', b',', b'|'].map(count).into_iter().find(|&count| count > 0) {
        Some(count) => count,
        None => {
            text.as_bytes().windows(2).filter(|it| it[0] > b' ' && it[1] == b' ').count() as u64
        }
    };
    LAYER_CELLS.check(between + count(b'\n'))
}

/// Lines that end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Whether a line is words, such as `# Level 1`, and not a row of a map. A row may have a
/// few letters for the player and the like, but not more than it has of everything else.
fn is_title(line: &str) -> bool {
    /// `PE` could be two things side by side, and `ccc` three coins.
    const FEWEST_DIFFERENT_LETTERS: usize = 3;
    let is_word = |word: &str| {
        let mut letters: Vec<char> = word.chars().take(MOST_TITLE_ROWS).collect();
        letters.sort_unstable();
        letters.dedup_by(|a, b| a == b && *a != STRAY);
        letters.len() >= FEWEST_DIFFERENT_LETTERS
    };
    // Stray bytes are most likely the letters of another code page.
    let is_letter = |c: char| c.is_alphabetic() || c == STRAY;
    let is_mark =
        |c: char| !is_letter(c) && !c.is_numeric() && !c.is_whitespace() && !",;".contains(c);
    let (marks, letters) =
        (line.chars().filter(|&c| is_mark(c)), line.chars().filter(|&c| is_letter(c)));
    let is_walled = line.trim().starts_with('#') && line.trim().ends_with('#');
    !is_walled && letters.count() > marks.count() && line.split(|c| !is_letter(c)).any(is_word)
}

/// A line such as `# 20x15` has too few letters for a title, but is no row if the rest are numbers.
fn is_remark(line: &str) -> bool {
    let words = line.strip_prefix("# ");
    words.is_some_and(|words| {
        !words.contains('#') && words.contains(|c: char| c.is_alphabetic() || c == STRAY)
    })
}

fn is_row_of_numbers(line: &str) -> bool {
    let is_separator = |c: char| c.is_whitespace() || ",;".contains(c);
    let mut cells = line.split(is_separator).filter(|cell| !cell.is_empty());
    cells.clone().nth(1).is_some() && cells.all(|cell| cell.parse::<i64>().is_ok())
}

fn note_title(lines_above: usize, notes: &mut Vec<String>) {
    if lines_above > 0 {
        notes.push(format!("the grid starts on line {}", lines_above + 1));
    }
}
