//! The crate's error: a cause, behind the file, layer or line where it was found.

use std::fmt;

/// The result of reading or baking a map.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file was refused. It prints as the file, the place in it, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read.
    Io,
    /// A file is damaged, or holds a value that makes no sense.
    Invalid,
    /// A file is sound, but of a sort that has no colliders here, such as a hexagonal map.
    Unsupported,
    /// A file passes a limit that protects memory.
    TooLarge,
    /// The options match nothing in the map, or the map doesn't say what is solid.
    NeedsChoice,
    /// A number such as `1,234` could have a decimal mark or a thousands separator.
    AmbiguousNumber,
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, message: cause.to_string() }
    }

    pub(crate) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    /// Puts a remedy after the message.
    pub(crate) fn advising(self, advice: &str) -> Self {
        Self { kind: self.kind, message: format!("{}; {advice}", self.message) }
    }

    /// Puts a wider place in front of the message.
    #[cold]
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { kind: self.kind, message: format!("{place}: {}", self.message) }
    }
}

impl fmt::Display for Error {
    /// Control characters are escaped, as parts of the message come from the file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.chars().try_for_each(|c| {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { write!(f, "{c}") }
        })
    }
}

impl std::error::Error for Error {}

/// Text from a file, quoted and cut short for a message.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 80;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The first few of `items`, separated by commas.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    const MOST_ITEMS: usize = 40;
    let mut items = items.into_iter();
    let list = items.by_ref().take(MOST_ITEMS).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 if list.is_empty() => "none".into(),
        0 => list,
        more => format!("{list} and {more} more"),
    }
}
