//! Rows of cells from delimited text, as spreadsheets and people write it.

use csv::{Position, ReaderBuilder, StringRecord};

use crate::error::{Error, Result};
use crate::text::line_at;

/// In order of preference: a file with semicolons or tabs may also have decimal commas.
pub(crate) const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// How far down to look for the first row of a table, past any title.
pub(crate) const MOST_TITLE_ROWS: usize = 100;

/// Whether text holds what a spreadsheet saves for a formula that failed. Its `#` is neither the
/// start of a comment nor a wall.
pub(crate) fn has_spreadsheet_error(text: &str) -> bool {
    const ERRORS: [&str; 8] =
        ["#DIV/0!", "#ERROR!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    ERRORS.iter().any(|error| text.contains(error))
}

/// A reader that stands on one row at a time.
pub(crate) struct Table<'a> {
    text: &'a str,
    separator: u8,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        Self { text, separator, reader, record: StringRecord::new() }
    }

    /// Moves to the next row, or returns false at the end.
    pub fn advance(&mut self) -> Result<bool> {
        let found = self.reader.read_record(&mut self.record).map_err(Error::invalid)?;
        // A quote that is never closed would silently swallow the rest of the file.
        if found && self.reader.position().byte() as usize >= self.text.len() {
            let swallowed = self.record.iter().any(|cell| cell.trim_end().contains(['\n', '\r']));
            if swallowed && self.text[self.start()..].matches('"').count() % 2 == 1 {
                return Err(self.error("a quote is opened and never closed"));
            }
        }
        Ok(found)
    }

    /// The row's cells, trimmed. When spaces separate them, a run of spaces counts once.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let cells = self.record.iter().map(|cell| {
            // The parser takes a quote literally when a space comes before it.
            let trimmed = cell.trim();
            let inner = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            inner.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed)
        });
        cells.filter(|cell| self.separator != b' ' || !cell.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(str::is_empty)
    }

    pub fn is_comment(&self) -> bool {
        let is_marked = |cell: &str| ["#", "//", "```"].iter().any(|mark| cell.starts_with(mark));
        self.cells().next().is_some_and(|cell| is_marked(cell) && !has_spreadsheet_error(cell))
    }

    /// The row's line in the file. This counts from the top, so it is for messages only.
    pub fn line(&self) -> usize {
        line_at(self.text, self.start())
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::invalid(cause).within(format!("line {}", self.line()))
    }

    /// The row's first byte. The parser's own position is before any empty lines.
    pub fn start(&self) -> usize {
        let before = self.record.position().map_or(0, Position::byte) as usize;
        let rest = self.text.get(before..).unwrap_or_default();
        self.text.len() - rest.trim_start_matches(['\r', '\n']).len()
    }
}
