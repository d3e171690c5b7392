//! Finds a list's separator, its header, and the columns that hold each box.

use crate::error::{Error, Result, listed, quoted};
use crate::number::is_number;
use crate::table::{MOST_TITLE_ROWS, SEPARATORS, Table};
use crate::text::folded;

/// What the four numbers of a row are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// The lowest corner, then the highest.
    Corners,
    /// Left, top, right and bottom, where y may point up or down.
    Sides,
    /// The lowest corner, then the size.
    Size,
}

const MIN_X: &[&str] = &["minx", "xmin", "minimumx", "xlo", "lox", "lowx", "xlow"];
const MIN_Y: &[&str] = &["miny", "ymin", "minimumy", "ylo", "loy", "lowy", "ylow"];
const MAX_X: &[&str] = &["maxx", "xmax", "maximumx", "xhi", "hix", "highx", "xhigh"];
const MAX_Y: &[&str] = &["maxy", "ymax", "maximumy", "yhi", "hiy", "highy", "yhigh"];
const WIDTH: &[&str] = &["width", "w"];
const HEIGHT: &[&str] = &["height", "h"];

/// The usual headers, folded. The first that a row has in full is taken.
const HEADERS: [(Form, [&[&str]; 4]); 7] = [
    (Form::Corners, [MIN_X, MIN_Y, MAX_X, MAX_Y]),
    (Form::Corners, [&["x0"], &["y0"], &["x1"], &["y1"]]),
    (Form::Corners, [&["x1"], &["y1"], &["x2"], &["y2"]]),
    (Form::Sides, [&["left"], &["top"], &["right"], &["bottom"]]),
    (Form::Size, [&["x"], &["y"], WIDTH, HEIGHT]),
    (Form::Size, [MIN_X, MIN_Y, WIDTH, HEIGHT]),
    (Form::Size, [&["left"], &["top", "bottom"], WIDTH, HEIGHT]),
];

const ADVICE: &str = "the header needs min_x,min_y,max_x,max_y or x,y,width,height";

/// Where a list keeps its boxes.
pub(super) struct Columns {
    pub separator: u8,
    /// The rows before the first box: any title, and the header.
    pub rows_above: usize,
    pub has_header: bool,
    pub form: Form,
    /// The columns of the four numbers.
    pub numbers: [usize; 4],
    pub name: Option<usize>,
    /// Every column's title.
    pub titles: Vec<String>,
}

impl Columns {
    pub fn find(text: &str) -> Result<Self> {
        for find in [Self::under_header, Self::without_header] {
            for separator in SEPARATORS {
                if let Some(columns) = find(text, separator)? {
                    return Ok(columns);
                }
            }
        }
        Err(explain_failure(text))
    }

    /// A table that stands just above the first box.
    pub fn table<'a>(&self, text: &'a str) -> Result<Table<'a>> {
        let mut table = Table::new(text, self.separator);
        for _ in 0..self.rows_above {
            table.advance()?;
        }
        Ok(table)
    }

    fn under_header(text: &str, separator: u8) -> Result<Option<Self>> {
        let mut table = Table::new(text, separator);
        for row in 0..MOST_TITLE_ROWS {
            if !table.advance().unwrap_or(false) || count_numbers(&table) >= 4 {
                break;
            }
            // In `# x y w h`, the hash is not a column.
            let skip = usize::from(separator == b' ' && table.cells().next() == Some("#"));
            let titles: Vec<String> = table.cells().skip(skip).map(String::from).collect();
            let keys: Vec<String> = titles.iter().map(|title| key(title)).collect();
            let column = |names: &[&str]| keys.iter().position(|key| names.contains(&&**key));
            let found = HEADERS.iter().find_map(|(form, names)| {
                let [a, b, c, d] = names.map(column);
                Some((*form, names, [a?, b?, c?, d?]))
            });
            let Some((form, names, numbers)) = found else { continue };
            for (names, first) in names.iter().zip(numbers) {
                if let Some(other) = (first + 1..keys.len()).find(|&i| names.contains(&&*keys[i])) {
                    let (first, other) = (quoted(&titles[first]), quoted(&titles[other]));
                    return Err(table.error(format!("columns {first} and {other} mean the same")));
                }
            }
            let name = column(&["id"]).or_else(|| column(&["name"]));
            let rows_above = row + 1;
            return Ok(Some(Self {
                separator,
                rows_above,
                has_header: true,
                form,
                numbers,
                name,
                titles,
            }));
        }
        Ok(None)
    }

    fn without_header(text: &str, separator: u8) -> Result<Option<Self>> {
        let mut table = Table::new(text, separator);
        for rows_above in 0..MOST_TITLE_ROWS {
            if !table.advance().unwrap_or(false) {
                break;
            }
            if is_title(&table) {
                continue;
            }
            let filled = table.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
            let filled: Vec<usize> = filled.map(|(column, _)| column).collect();
            // Two numbers are enough to tell a bad first row from an unknown header.
            let (Ok(numbers), 2..) = (<[usize; 4]>::try_from(filled), count_numbers(&table)) else {
                break;
            };
            let mut titles = vec![String::new(); numbers[3] + 1];
            for (column, title) in numbers.into_iter().zip(["min_x", "min_y", "max_x", "max_y"]) {
                titles[column] = title.into();
            }
            return Ok(Some(Self {
                separator,
                rows_above,
                has_header: false,
                form: Form::Corners,
                numbers,
                name: None,
                titles,
            }));
        }
        Ok(None)
    }
}

/// A title folded, without any unit: `Min X (px)` is `minx`.
fn key(title: &str) -> String {
    folded(title.split(['(', '[']).next().unwrap_or(title))
}

fn count_numbers(table: &Table) -> usize {
    table.cells().filter(|cell| is_number(cell)).count()
}

/// Whether a row is too short and wordy to be a box or a header.
fn is_title(table: &Table) -> bool {
    let filled = || table.cells().filter(|cell| !cell.is_empty());
    let starts_with_word = |cell: &str| !cell.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    table.is_comment() || (filled().count() <= 2 && filled().next().is_none_or(starts_with_word))
}

/// Describes the first row that looks like a header or a box, under the separator that suits it.
fn explain_failure(text: &str) -> Error {
    let first_rows = SEPARATORS.into_iter().filter_map(|separator| {
        let mut table = Table::new(text, separator);
        for _ in 0..MOST_TITLE_ROWS {
            if !table.advance().ok()? {
                break;
            }
            if !is_title(&table) {
                return Some((separator, table));
            }
        }
        None
    });
    let best = first_rows.min_by_key(|(separator, table)| {
        (table.cells().count() < 2, *separator == b' ', usize::MAX - table.cells().count())
    });
    let Some((_, table)) = best else {
        return Error::invalid(format!("found no boxes and no header; {ADVICE}"));
    };
    let cells = listed(table.cells().map(quoted));
    if count_numbers(&table) >= 2 {
        let count = table.cells().count();
        table.error(format!(
            "{count} columns ({cells}) and no header to say which is which; {ADVICE}"
        ))
    } else {
        table.error(format!("the columns are {cells}, but {ADVICE}"))
    }
}
