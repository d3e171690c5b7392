//! Bytes into text, and the small jobs on text that every reader shares.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::error::{Error, Result};

/// Decodes UTF-8, UTF-16 with a byte-order mark, or else what Excel saves on Windows.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match UTF_8.decode(bytes) {
        (text, _, false) => text,
        _ => WINDOWS_1252.decode(bytes).0,
    };
    if text.trim_start().is_empty() {
        return Err(Error::invalid("the file is empty"));
    }
    match text.find('\0') {
        None => Ok(text),
        Some(at) => Err(Error::invalid(format!(
            "line {} has a zero byte, so this is not text; save it as UTF-8",
            line_at(&text, at)
        ))),
    }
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
