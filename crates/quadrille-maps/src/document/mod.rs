//! One tree for JSON and XML files, so that each map format has one reader.
//!
//! Cell data is packed at four bytes a cell, where a general tree would take
//! thirty or more, and long text is borrowed from the file.

mod garbled;
mod json;
mod xml;

use std::borrow::Cow;

use quadrille::MAX_COORDINATE;

use crate::error::{Error, Result, quoted};
use crate::text::{Text, cell_value};

#[derive(Debug, Default)]
pub(crate) enum Node<'a> {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    /// A string, or any XML attribute.
    Text(Cow<'a, str>),
    /// A list in which every item is a cell's value.
    Cells(Vec<u32>),
    List(Vec<Node<'a>>),
    Record(Vec<Field<'a>>),
}

pub(crate) type Field<'a> = (Cow<'a, str>, Node<'a>);

impl<'a> Node<'a> {
    /// Parses JSON, or Tiled's XML into the form of Tiled's JSON.
    pub fn parse(text: &'a str) -> Result<Self> {
        match text.trim_start().chars().next() {
            Some('<') => xml::parse(text),
            Some('{' | '[') => json::parse(text),
            _ => Err(Error::invalid(format!(
                "expected XML or a JSON object, but the file starts {}",
                quoted(text.trim_start().lines().next().unwrap_or_default())
            ))),
        }
    }

    /// Fails if a name has bytes that aren't UTF-8. If a value has, `for_value` gets the error.
    pub fn check_text(&self, text: &Text, for_value: &mut Option<Error>) -> Result<()> {
        if text.has_stray_bytes() { garbled::check(self, text, for_value) } else { Ok(()) }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The length of a list of any kind.
    pub fn len(&self) -> usize {
        if let Self::Cells(cells) = self { cells.len() } else { self.items().len() }
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        self.fields().iter().map(|(_, node)| node).chain(self.items())
    }

    /// How many nodes it holds, at any depth.
    pub fn size(&self) -> usize {
        self.children().map(|child| 1 + child.size()).sum()
    }

    pub fn depth(&self) -> u64 {
        self.children().map(|child| 1 + child.depth()).max().unwrap_or(0)
    }

    pub fn fields(&self) -> &[Field<'a>] {
        if let Self::Record(fields) = self { fields } else { &[] }
    }

    /// A field, in any letter case. One that is missing is null.
    pub fn get(&self, key: &str) -> &Self {
        self.find(key).unwrap_or(&Node::Null)
    }

    fn find(&self, key: &str) -> Option<&Self> {
        self.fields().iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, node)| node)
    }

    /// Moves a field out, so that cell data is never copied.
    pub fn take(&mut self, key: &str) -> Self {
        let Self::Record(fields) = self else { return Self::Null };
        let found = fields.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(key));
        found.map(|(_, node)| std::mem::take(node)).unwrap_or_default()
    }

    pub fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), Self::Null)
    }

    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).items()
    }

    pub fn take_list(&mut self, key: &str) -> Vec<Self> {
        if let Self::List(items) = self.take(key) { items } else { Vec::new() }
    }

    /// This value as text, which is empty for anything but a string, boolean or number.
    pub fn to_text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Bool(value) => Cow::Borrowed(if *value { "true" } else { "false" }),
            Self::Number(number) => Cow::Owned(number.to_string()),
            _ => Cow::Borrowed(""),
        }
    }

    pub fn text(&self, key: &str) -> Cow<'_, str> {
        self.get(key).to_text()
    }

    /// A field that is one of a format's fixed words, in lower case.
    pub fn keyword(&self, key: &str) -> String {
        self.text(key).trim().to_ascii_lowercase()
    }

    /// This value as a number. Tools run in some locales write decimal commas.
    pub fn to_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().replace(',', ".").parse().ok(),
            _ => None,
        }
    }

    /// A position or size in pixels, if the field is there.
    pub fn pixels(&self, key: &str) -> Result<Option<f64>> {
        self.checked(key, "a number between -1e9 and 1e9", coordinate)
    }

    /// Two fields in pixels, each of which has a default.
    pub fn pixel_pair(&self, keys: [&str; 2], default: [f64; 2]) -> Result<[f64; 2]> {
        Ok([
            self.pixels(keys[0])?.unwrap_or(default[0]),
            self.pixels(keys[1])?.unwrap_or(default[1]),
        ])
    }

    /// A cell's width or height, which must be there.
    pub fn cell_size(&self, key: &str) -> Result<f64> {
        let positive = |size| coordinate(size).filter(|&size| size > 0.0);
        required(key, self.checked(key, "a number above 0, up to 1e9", positive)?)
    }

    /// A count or an id, if the field is there.
    pub fn count(&self, key: &str) -> Result<Option<u32>> {
        self.checked(key, "a whole number from 0 to 4294967295", |number| {
            cell_value(number).filter(|_| number >= 0.0)
        })
    }

    /// Like `count`, where null means none.
    pub fn id(&self, key: &str) -> Result<Option<u32>> {
        if self.has(key) { self.count(key) } else { Ok(None) }
    }

    /// A whole number that may be negative, if the field is there.
    pub fn whole(&self, key: &str) -> Result<Option<i32>> {
        self.checked(key, "a whole number between -1e9 and 1e9", |number| {
            coordinate(number).filter(|number| number.fract() == 0.0).map(|number| number as i32)
        })
    }

    /// A width and height in cells, which must be there.
    pub fn size_in_cells(&self, [width, height]: [&str; 2]) -> Result<[u32; 2]> {
        Ok([required(width, self.count(width)?)?, required(height, self.count(height)?)?])
    }

    /// A field's number, if it is there. Null is refused, as JavaScript writes it for NaN.
    pub fn checked<T>(
        &self,
        key: &str,
        expected: &str,
        convert: impl Fn(f64) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(node) = self.find(key) else { return Ok(None) };
        node.to_number().and_then(convert).map(Some).ok_or_else(|| {
            let found = if let Self::Null = node { "null".into() } else { quoted(&node.to_text()) };
            Error::invalid(format!("{key} is {found}, but must be {expected}"))
        })
    }

    /// The numbers in this list, which may be negative.
    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Cells(cells) => cells.iter().map(|&cell| f64::from(cell as i32)).collect(),
            Self::List(items) => {
                items.iter().filter_map(Self::to_number).filter_map(coordinate).collect()
            }
            _ => Vec::new(),
        }
    }

    /// This list as cell values.
    pub fn into_cells(self) -> Result<Vec<u32>> {
        let convert = |(index, item): (usize, &Self)| {
            item.to_number().and_then(cell_value).ok_or_else(|| bad_cell(index, &item.to_text()))
        };
        match self {
            Self::Cells(cells) => Ok(cells),
            Self::List(items) => items.iter().enumerate().map(convert).collect(),
            _ => Ok(Vec::new()),
        }
    }
}

pub(crate) fn coordinate(number: f64) -> Option<f64> {
    (number.abs() <= f64::from(MAX_COORDINATE)).then_some(number)
}

pub(crate) fn required<T>(key: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::invalid(format!("{key} is missing")))
}

pub(crate) fn bad_cell(index: usize, text: &str) -> Error {
    Error::invalid(format!(
        "value {} of the data is {}, not a tile number",
        index + 1,
        quoted(text)
    ))
}
