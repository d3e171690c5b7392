//! Bytes into text, and the small jobs on text that every reader shares.

use std::borrow::Cow;
use std::ops::Deref;

use encoding_rs::UTF_8;

use crate::error::{Error, Result, quoted};

/// What the decoder puts for bytes that aren't UTF-8.
pub(crate) const STRAY: char = char::REPLACEMENT_CHARACTER;
const ADVICE: &str = "save the file as UTF-8";

/// A file's text. Stray bytes in it are an error only where a reader uses them.
pub(crate) struct Text<'a> {
    text: Cow<'a, str>,
    has_stray_bytes: bool,
}

impl<'a> Text<'a> {
    /// Decodes UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        let (text, _, has_stray_bytes) = UTF_8.decode(bytes);
        if text.trim_start().is_empty() {
            return Err(Error::invalid("the file is empty"));
        }
        match text.find('\0') {
            None => Ok(Self { text, has_stray_bytes }),
            Some(at) => Err(Error::invalid(format!(
                "line {} has a zero byte, so this is not text; save it as UTF-8",
                line_at(&text, at)
            ))),
        }
    }

    pub fn has_stray_bytes(&self) -> bool {
        self.has_stray_bytes
    }

    /// The cause for refusing a piece of this text, if it has stray bytes.
    pub fn fault_in(&self, piece: &str) -> Option<String> {
        (self.has_stray_bytes && is_garbled(piece))
            .then(|| format!("{} has bytes that aren't UTF-8; {ADVICE}", quoted(piece)))
    }

    /// The error for a garbled string of a document, at the line that has it.
    pub fn stray_bytes_in(&self, piece: &str) -> Error {
        // The file has these characters as escapes.
        let mut parts = piece.split(['\n', '\t', '"', '&', '<', '>', '/', '\\']);
        let part = parts.find(|part| is_garbled(part)).unwrap_or(piece);
        let at = self
            .find(&format!("\"{part}\""))
            .or_else(|| self.find(part))
            .or_else(|| self.find(STRAY));
        let cause = self.fault_in(part).unwrap_or_default();
        Error::invalid(cause).within(format!("line {}", line_at(self, at.unwrap_or(0))))
    }

    /// Adds the remedy to an error that quotes stray bytes, as in a number.
    pub fn explain(&self, error: Error) -> Error {
        let message = error.to_string();
        match self.has_stray_bytes && is_garbled(&message) && !message.contains(ADVICE) {
            true if message.starts_with("line ") => error.advising(ADVICE),
            true => {
                let line = line_at(self, self.find(STRAY).unwrap_or(0));
                error.advising(&format!("line {line} has bytes that aren't UTF-8; {ADVICE}"))
            }
            false => error,
        }
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

pub(crate) fn is_garbled(text: &str) -> bool {
    text.contains(STRAY)
}

/// How many bytes pass a test. Counting in batches of one byte lets the compiler use SIMD.
pub(crate) fn count_bytes(text: &str, test: impl Fn(u8) -> bool) -> u64 {
    let count =
        |batch: &[u8]| batch.iter().fold(0_u8, |sum, &it| sum.wrapping_add(test(it).into()));
    text.as_bytes().chunks(128).map(|batch| u64::from(count(batch))).sum()
}

/// The line, counted from 1, that holds byte `at`. A line ends in LF, CRLF or CR.
pub(crate) fn line_at(text: &str, at: usize) -> usize {
    let bytes = text.as_bytes();
    let ends_line =
        |&i: &usize| bytes[i] == b'\n' || (bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n'));
    1 + (0..at.min(bytes.len())).filter(ends_line).count()
}

/// A name's letters and digits in lower case, so that `Min X` and `min_x` are one.
pub(crate) fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What is left of a folded `key` that starts with `name`, once that is folded too.
pub(crate) fn strip_folded<'a>(key: &'a str, name: &str) -> Option<&'a str> {
    let mut letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    letters.try_fold(key, |rest, letter| rest.strip_prefix(letter))
}

/// Whether two names differ only in case and punctuation. Single characters must be equal.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a == b || Some(folded(a)).is_some_and(|a| a.chars().nth(1).is_some() && a == folded(b))
}

/// A name's words in lower case: `WallShadows_2` has `wall` and `shadows`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.chars() {
        if !c.is_alphabetic() || (after_lower && c.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase().filter(|c| c.is_alphabetic()));
        after_lower = c.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// A cell's value. Flipped tiles are written as signed by some tools, and unsigned by others.
pub(crate) fn cell_value(number: f64) -> Option<u32> {
    let whole = number as i64;
    let fits = (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&whole);
    (fits && whole as f64 == number).then_some(whole as u32)
}

/// Parses a cell's value, in either of those ways.
pub(crate) fn parse_cell_value(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| text.parse().ok().and_then(cell_value))
}
