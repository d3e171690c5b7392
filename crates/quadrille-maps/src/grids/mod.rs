//! Maps that are one plain grid: an image, a table of numbers, or lines of characters.

mod characters;
mod image;
mod numbers;

use crate::error::Result;
use crate::layer::Layer;
use crate::table::{MOST_TITLE_ROWS, has_spreadsheet_error};
pub(crate) use image::read_png;
pub(crate) use numbers::EMPTY_NOTES;

/// Reads characters if any row is drawn with `#`, and otherwise numbers.
pub(crate) fn read_text(text: &str, notes: &mut Vec<String>) -> Result<Layer> {
    let is_drawn =
        |line: &&str| line.contains('#') && !is_title(line) && !has_spreadsheet_error(line);
    let mut drawn = lines(text).filter(is_drawn).peekable();
    let is_drawing = text.contains('#')
        && drawn.peek().is_some()
        && !(drawn.all(is_remark) && lines(text).any(is_row_of_numbers));
    if is_drawing { characters::read(text, notes) } else { numbers::read(text, notes) }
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
        letters.dedup();
        letters.len() >= FEWEST_DIFFERENT_LETTERS
    };
    let marks =
        line.chars().filter(|c| !c.is_alphanumeric() && !c.is_whitespace() && !",;".contains(*c));
    let letters = line.chars().filter(|c| c.is_alphabetic());
    let is_walled = line.trim().starts_with('#') && line.trim().ends_with('#');
    letters.count() > marks.count()
        && !is_walled
        && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// A line such as `# 20x15` has too few letters for a title, but is no row if the rest are numbers.
fn is_remark(line: &str) -> bool {
    let words = line.strip_prefix("# ");
    words.is_some_and(|words| !words.contains('#') && words.contains(char::is_alphabetic))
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
