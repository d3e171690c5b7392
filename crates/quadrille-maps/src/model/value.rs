//! The typed values of Tiled's properties and LDtk's fields.

use std::borrow::Cow;
use std::path::PathBuf;

use quadrille::Vec2;

/// The value of a property in Tiled, or of a field in LDtk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A null field, or a colour, file or reference that isn't set.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number.
    Float(f64),
    /// Text, of any number of lines.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// A path from the folder of the file that was opened.
    File(PathBuf),
    /// A choice from an enum.
    Enum {
        /// One name, or any number if the enum holds flags.
        names: Vec<String>,
        /// What Tiled saved, if that was a number.
        number: Option<i64>,
    },
    /// A point in LDtk.
    Point {
        /// Its cell, numbered as in a baked grid.
        cell: [i32; 2],
        /// The middle of that cell.
        position: Vec2,
    },
    /// A reference to an object.
    Object {
        /// The [`id`](crate::Object::id) that it names.
        id: String,
        /// That object's place in [`Objects`](crate::Objects), unless it is gone or its level
        /// wasn't chosen.
        index: Option<usize>,
    },
    /// The members of a class in Tiled, or the rectangle of a tile in LDtk.
    Class(Properties),
    /// A list or array.
    List(Vec<Value>),
}

impl Value {
    /// The value, if it is true or false.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = *self { Some(value) } else { None }
    }

    /// The value, if it is a whole number or an enum that was saved as one.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Enum { number, .. } => number,
            _ => None,
        }
    }

    /// The value, if it is a number of either type.
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = *self { Some(number) } else { self.as_int().map(|n| n as f64) }
    }

    /// The value, if it is text or one name of an enum.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Enum { names, .. } if names.len() == 1 => Some(&names[0]),
            _ => None,
        }
    }

    /// The items of a list. Anything else has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The value as Tiled saves it, for comparing with what a user types.
    pub(crate) fn to_text(&self) -> Cow<'_, str> {
        match self {
            Self::Null | Self::Class(_) | Self::Point { .. } => "".into(),
            Self::Bool(value) => value.to_string().into(),
            Self::Int(number) | Self::Enum { number: Some(number), .. } => {
                number.to_string().into()
            }
            Self::Float(number) => number.to_string().into(),
            Self::Text(text) | Self::Object { id: text, .. } => text.trim().into(),
            Self::Color([r, g, b, a]) => format!("#{a:02x}{r:02x}{g:02x}{b:02x}").into(),
            Self::File(path) => path.to_string_lossy(),
            Self::Enum { names, .. } => names.join(",").into(),
            Self::List(items) => Vec::from_iter(items.iter().map(Self::to_text)).join(",").into(),
        }
    }

    /// Parses `#RRGGBB` or `#AARRGGBB`.
    pub(crate) fn color(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        matches!(digits.len(), 6 | 8).then_some(Self::Color([
            r,
            g,
            b,
            if digits.len() == 6 { u8::MAX } else { a },
        ]))
    }

    /// About how many bytes a copy takes.
    pub(crate) fn weight(&self) -> usize {
        /// A value with its name, and what the allocator adds to each.
        const FIXED: usize = 128;
        FIXED
            + match self {
                Self::Text(text) | Self::Object { id: text, .. } => text.len(),
                Self::File(path) => path.as_os_str().len(),
                Self::Enum { names, .. } => names.iter().map(|name| FIXED + name.len()).sum(),
                Self::Class(members) => members.weight(),
                Self::List(items) => items.iter().map(Self::weight).sum(),
                _ => 0,
            }
    }
}

/// Values under their own names, in the order of those names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(crate) Vec<(String, Value)>);

impl Properties {
    /// Of two with one name, the first is kept.
    pub(crate) fn new(mut entries: Vec<(String, Value)>) -> Self {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|later, first| later.0 == first.0);
        entries.shrink_to_fit();
        Self(entries)
    }

    /// The value with exactly this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let place = self.0.binary_search_by(|(own, _)| own.as_str().cmp(name));
        place.ok().map(|place| &self.0[place].1)
    }

    /// Each name and its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> + Clone {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    pub(crate) fn weight(&self) -> usize {
        self.iter().map(|(name, value)| name.len() + value.weight()).sum()
    }
}
