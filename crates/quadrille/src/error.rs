//! The library's one error type, and the checks on numbers that every edit makes.

use crate::math::{MAX_COORDINATE, Vec2};

/// The result of a call that can fail.
pub type Result<T> = core::result::Result<T, Error>;

/// Why a call was refused. A refused edit changes nothing.
///
/// ```
/// use quadrille::{Collider, Error, World};
///
/// let refusal = World::new().insert(Collider::circle(-1.0)).unwrap_err();
/// assert!(matches!(refusal, Error::BadNumber { name: "radius", .. }));
/// assert_eq!(refusal.to_string(), "radius is -1, but must be between 0 and 1e9");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or out of range.
    #[error("{name} is {value}, but must be {expected}")]
    #[non_exhaustive]
    BadNumber {
        /// The argument or field.
        name: &'static str,
        /// What it held.
        value: f32,
        /// What it may hold.
        expected: &'static str,
    },
    /// A number in one item of a slice is NaN, infinite or out of range.
    #[error("item {item}: {name} is {value}, but must be {expected}")]
    #[non_exhaustive]
    BadItem {
        /// The item's place in the slice.
        item: usize,
        /// The item's field.
        name: &'static str,
        /// What it held.
        value: f32,
        /// What it may hold.
        expected: &'static str,
    },
    /// The points or parts given don't make the shape asked for.
    #[error("{problem}{}; {advice}", AtPoint(*point))]
    #[non_exhaustive]
    BadShape {
        /// What is wrong.
        problem: &'static str,
        /// The index of the point at fault, if one is.
        point: Option<usize>,
        /// What to do instead.
        advice: &'static str,
    },
    /// A slice doesn't have the length that the other arguments call for.
    #[error("{name} has {found} items, but must have {expected}")]
    #[non_exhaustive]
    BadLength {
        /// The argument.
        name: &'static str,
        /// Its length.
        found: usize,
        /// The length needed.
        expected: usize,
    },
    /// A cell lies outside the range that a grid can hold.
    #[error("cell ({}, {}) is out of range: {expected}", cell[0], cell[1])]
    #[non_exhaustive]
    BadCell {
        /// The cell.
        cell: [i32; 2],
        /// The range allowed.
        expected: &'static str,
    },
    /// The id's collider was removed, or this world never gave out such an id.
    #[error("id {bits:#x} names no collider in this world; it may have been removed")]
    #[non_exhaustive]
    StaleId {
        /// The id's bits.
        bits: u64,
    },
    /// An id comes twice in a list where each may come once.
    #[error("item {item}: id {bits:#x} is in the list already")]
    #[non_exhaustive]
    RepeatedId {
        /// The place of its second coming.
        item: usize,
        /// The id's bits.
        bits: u64,
    },
    /// The joint was removed, or broke, or this world never gave out such an id.
    #[error("id {bits:#x} names no joint in this world; it may have broken or been removed")]
    #[non_exhaustive]
    StaleJoint {
        /// The id's bits.
        bits: u64,
    },
    /// The call doesn't apply to this kind of collider, shape or tile.
    #[error("{problem}")]
    #[non_exhaustive]
    WrongKind {
        /// What was asked, and what it needs.
        problem: &'static str,
    },
    /// The work or its results would pass a limit that protects memory.
    #[error("more than {limit} {what}; {advice}")]
    #[non_exhaustive]
    TooMany {
        /// What is counted, in the plural.
        what: &'static str,
        /// The most allowed.
        limit: u64,
        /// How to stay within the limit, or raise it.
        advice: &'static str,
    },
    /// A save was cut short.
    #[error("the save is cut short: it has {found} bytes, and needs at least {expected}")]
    #[non_exhaustive]
    ShortSave {
        /// Its length.
        found: u64,
        /// Its whole length, or that of a header if even that is not there.
        expected: u64,
    },
    /// A save is not as it was written.
    #[error("the save is damaged: bad {part}, near byte {at}")]
    #[non_exhaustive]
    DamagedSave {
        /// What was being read.
        part: &'static str,
        /// How far reading had got.
        at: u64,
    },
    /// A later version of the library wrote a save in a format that this one doesn't know.
    #[error(
        "the save is in format {version}, and this version reads up to {newest}; update Quadrille"
    )]
    #[non_exhaustive]
    NewerSave {
        /// The format of the save.
        version: u32,
        /// The newest that this version reads.
        newest: u32,
    },
}

impl Error {
    /// Names the item of a slice that a bad number came from.
    #[cold]
    pub(crate) fn in_item(self, item: usize) -> Self {
        match self {
            Self::BadNumber { name, value, expected } => {
                Self::BadItem { item, name, value, expected }
            }
            other => other,
        }
    }
}

struct AtPoint(Option<usize>);

impl core::fmt::Display for AtPoint {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.map_or(Ok(()), |point| write!(f, " at point {point}"))
    }
}

/// Passes `value` through if `valid`, and otherwise names it in an error.
#[inline]
pub(crate) fn check(
    valid: bool,
    name: &'static str,
    value: f32,
    expected: &'static str,
) -> Result<f32> {
    if valid { Ok(value) } else { Err(Error::BadNumber { name, value, expected }) }
}

#[inline]
pub(crate) fn check_coordinate(name: &'static str, value: f32) -> Result<f32> {
    check(value.abs() <= MAX_COORDINATE, name, value, "between -1e9 and 1e9")
}

#[inline]
pub(crate) fn check_point(names: [&'static str; 2], point: Vec2) -> Result<Vec2> {
    check_coordinate(names[0], point.x)?;
    check_coordinate(names[1], point.y)?;
    Ok(point)
}

/// A length, which may be zero.
#[inline]
pub(crate) fn check_size(name: &'static str, value: f32) -> Result<f32> {
    check((0.0..=MAX_COORDINATE).contains(&value), name, value, "between 0 and 1e9")
}
