//! Reads a list of boxes from CSV.

mod columns;

use std::io::Read;
use std::path::Path;

use quadrille::{Aabb, MAX_COORDINATE};

use crate::error::{Error, ErrorKind, Result, quoted};
use crate::files;
use crate::number::{DecimalMark, Evidence, evidence, is_number};
use crate::table::Table;
use crate::text::{self, Text};
use columns::{Columns, Form};

/// Boxes from a CSV file, ready for a [`BoxIndex`](quadrille::BoxIndex).
///
/// The header has `min_x,min_y,max_x,max_y` or `x,y,width,height`, in any usual
/// spelling and order, and perhaps `id` or `name`.
///
/// ```
/// let csv = "Name;X;Y;W;H\ncrate;0;0;1,5;2\n";
/// let list = quadrille_maps::BoxList::read("props.csv", csv.as_bytes(), None)?;
/// assert_eq!(list.boxes(), [quadrille::Aabb::new([0.0, 0.0], [1.5, 2.0])]);
/// assert_eq!(list.name(0), Some("crate"));
/// # Ok::<(), quadrille_maps::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoxList {
    boxes: Vec<Aabb>,
    /// Every name, end to end.
    names: String,
    name_ends: Vec<usize>,
    notes: Vec<String>,
}

impl BoxList {
    /// Reads a file. With no `mark`, its numbers decide between a decimal point and comma.
    ///
    /// # Errors
    ///
    /// If the file can't be read, or has a bad row. The error gives the line, column and value.
    pub fn open(path: impl AsRef<Path>, mark: Option<DecimalMark>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&files::read_named(path)?, mark).map_err(|error| error.within(path.display()))
    }

    /// Like [`open`](Self::open), from any reader. `name` is for messages.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn read(name: &str, reader: impl Read, mark: Option<DecimalMark>) -> Result<Self> {
        let bytes = files::read_all(reader, 0).map_err(files::unreadable);
        bytes.and_then(|bytes| Self::parse(&bytes, mark)).map_err(|error| error.within(name))
    }

    /// The boxes, in the file's order.
    pub fn boxes(&self) -> &[Aabb] {
        &self.boxes
    }

    /// The name of `boxes()[item]`, if an `id` or `name` column gives it one.
    pub fn name(&self, item: usize) -> Option<&str> {
        let end = *self.name_ends.get(item)?;
        let start = item.checked_sub(1).map_or(0, |before| self.name_ends[before]);
        (start < end).then(|| &self.names[start..end])
    }

    /// What was assumed about the file, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn parse(bytes: &[u8], mark: Option<DecimalMark>) -> Result<Self> {
        let text = Text::decode(bytes)?;
        Self::from_text(&text, mark).map_err(|error| text.explain(error))
    }

    fn from_text(text: &Text, mark: Option<DecimalMark>) -> Result<Self> {
        let columns = Columns::find(text)?;
        let mark = mark.map_or_else(|| find_mark(text, &columns), Ok)?;
        let mut list = Self::default();
        let mut rounded = None;
        let mut sums = [0.0; 4];
        let mut table = columns.table(text)?;
        while table.advance()? {
            let row = Row::split(&table, &columns);
            if row.is_filler() {
                continue;
            }
            let corners = row.corners(mark)?;
            if list.boxes.len() > 1 && is_total(row.name, corners, sums) {
                list.notes = vec![format!("the row {} is a sum, not a box", quoted(row.name))];
                continue;
            }
            sums = [0, 1, 2, 3].map(|slot| sums[slot] + corners[slot]);
            let [min_x, min_y, max_x, max_y] = corners.map(|number| number as f32);
            list.boxes.push(Aabb::new([min_x, min_y], [max_x, max_y]));
            let moves = |number: &f64| (f64::from(*number as f32) - number).abs() >= 1.0;
            rounded = rounded.or_else(|| corners.into_iter().find(moves));
            if let Some(column) = columns.name {
                // A box with no name goes by its number, which could be another's id.
                if row.name.is_empty() && text::folded(&columns.titles[column]) == "id" {
                    return Err(row.error(column, "the value is missing"));
                }
                if let Some(cause) = text.fault_in(row.name) {
                    return Err(row.error(column, cause));
                }
                list.names.push_str(row.name);
                list.name_ends.push(list.names.len());
            }
        }
        if !columns.has_header {
            list.notes.push("no header, so the columns are min_x,min_y,max_x,max_y".into());
        }
        if let Some(number) = rounded {
            let nearest = f64::from(number as f32);
            list.notes.push(format!("coordinates have 32 bits, so {number} became {nearest}"));
        }
        Ok(list)
    }
}

/// The cells of one row that matter.
struct Row<'a> {
    table: &'a Table<'a>,
    columns: &'a Columns,
    numbers: [&'a str; 4],
    name: &'a str,
    /// The first value to the right of the header.
    stray: Option<(usize, &'a str)>,
}

impl<'a> Row<'a> {
    fn split(table: &'a Table<'a>, columns: &'a Columns) -> Self {
        let mut row = Self { table, columns, numbers: [""; 4], name: "", stray: None };
        for (column, cell) in table.cells().enumerate() {
            if let Some(slot) = columns.numbers.iter().position(|&wanted| wanted == column) {
                row.numbers[slot] = cell;
            } else if columns.name == Some(column) {
                row.name = cell;
            } else if column >= columns.titles.len() && row.stray.is_none() && is_number(cell) {
                row.stray = Some((column, cell));
            }
        }
        row
    }

    /// Whether this is an empty row or a comment. A box may be named `#1`.
    fn is_filler(&self) -> bool {
        let named_first = self.columns.name == Some(0);
        let has_box = named_first && self.numbers.iter().any(|cell| is_number(cell));
        (self.numbers[0].is_empty() && self.table.is_blank())
            || (self.table.is_comment() && !has_box)
    }

    fn corners(&self, mark: DecimalMark) -> Result<[f64; 4]> {
        if let Some((column, cell)) = self.stray {
            let cause = "lies beyond the last column; a value with a comma in it needs quotes";
            return Err(self.error(column, format!("{} {cause}", quoted(cell))));
        }
        let number = |slot: usize| match mark.parse(self.numbers[slot]) {
            Some(number) if in_range(number) => Ok(number),
            Some(_) => Err(self.bad(slot, "is not between -1e9 and 1e9")),
            None if self.numbers[slot].is_empty() => {
                Err(self.error(self.columns.numbers[slot], "the value is missing"))
            }
            None if is_number(self.numbers[slot]) => {
                Err(self.bad(slot, "has a different decimal mark from the other numbers"))
            }
            None => Err(self.bad(slot, "is not a number")),
        };
        let mut corners = [number(0)?, number(1)?, number(2)?, number(3)?];
        for (low, high) in [(0, 2), (1, 3)] {
            match self.columns.form {
                Form::Size if corners[high] < 0.0 => return Err(self.bad(high, "is negative")),
                Form::Size => corners[high] += corners[low],
                Form::Sides if low == 1 && corners[high] < corners[low] => corners.swap(low, high),
                _ if corners[high] < corners[low] => {
                    return Err(self.bad(high, &self.describe_inversion(low)));
                }
                _ => {}
            }
            if !in_range(corners[high]) {
                return Err(self.bad(high, "takes the box beyond 1e9"));
            }
        }
        Ok(corners)
    }

    fn describe_inversion(&self, low: usize) -> String {
        let advice = match self.columns.has_header {
            true => "",
            false => "; if these are sizes, add the header x,y,width,height",
        };
        let title = &self.columns.titles[self.columns.numbers[low]];
        format!("is less than {title}, which is {}{advice}", self.numbers[low])
    }

    fn bad(&self, slot: usize, problem: &str) -> Error {
        self.error(self.columns.numbers[slot], format!("{} {problem}", quoted(self.numbers[slot])))
    }

    fn error(&self, column: usize, cause: impl std::fmt::Display) -> Error {
        Error::invalid(cause).within(self.place(column))
    }

    fn place(&self, column: usize) -> String {
        let title = self.columns.titles.get(column).map(|title| format!(" ({title})"));
        format!("line {}, column {}{}", self.table.line(), column + 1, title.unwrap_or_default())
    }
}

/// Whether a row is one that a spreadsheet has added, with the sums of those above it.
fn is_total(name: &str, corners: [f64; 4], sums: [f64; 4]) -> bool {
    /// A sum is saved with as few decimals as its column shows.
    const ROUNDING: f64 = 1.0;
    corners.iter().zip(sums).all(|(number, sum)| (number - sum).abs() <= ROUNDING)
        && matches!(&*text::folded(name), "total" | "totals" | "grandtotal" | "sum")
}

fn in_range(number: f64) -> bool {
    number.abs() <= f64::from(MAX_COORDINATE)
}

/// Takes the decimal mark from the first number that can be read in only one way.
fn find_mark(text: &str, columns: &Columns) -> Result<DecimalMark> {
    let mut doubt = None;
    let mut any_unmarked = false;
    let mut table = columns.table(text)?;
    while table.advance()? {
        let row = Row::split(&table, columns);
        if row.is_filler() {
            continue;
        }
        for (cell, column) in row.numbers.into_iter().zip(columns.numbers) {
            match evidence(cell) {
                Evidence::Certain(mark) => return Ok(mark),
                Evidence::Doubtful(mark) if doubt.is_none() => {
                    doubt = Some((mark, quoted(cell), row.place(column)));
                }
                Evidence::Doubtful(_) => {}
                Evidence::None => any_unmarked = true,
            }
        }
    }
    // Semicolons go with decimal commas, and other separators with points. The other
    // mark is doubtful, unless every number has it, as when printed to three places.
    let usual = if columns.separator == b';' { DecimalMark::Comma } else { DecimalMark::Point };
    match doubt {
        Some((mark, cell, place))
            if mark != usual && (any_unmarked || columns.separator == b',') =>
        {
            let cause = format!("{cell} could have a decimal mark or a thousands separator");
            Err(Error::new(ErrorKind::AmbiguousNumber, cause).within(place))
        }
        Some((mark, ..)) => Ok(mark),
        None => Ok(DecimalMark::Point),
    }
}
