//! Numbers with a decimal point or comma, and perhaps thousands separators.

/// The mark between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// Thousands separators that are never a decimal mark.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

impl DecimalMark {
    /// Parses a number written with this mark.
    pub(crate) fn parse(self, text: &str) -> Option<f64> {
        let (mark, grouping) = match self {
            Self::Point => match text.parse() {
                Ok(number) => return Some(number),
                Err(_) => ('.', ','),
            },
            Self::Comma => (',', '.'),
        };
        let (sign, digits) = match text.strip_prefix(['-', '−']) {
            Some(digits) if digits.starts_with(['-', '+']) => return None,
            Some(digits) => (-1.0, digits),
            None => (1.0, text),
        };
        let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
        let separates = |c| c == grouping || SPACERS.contains(&c);
        if whole.contains(separates) && !is_grouped(whole.split(separates)) {
            return None;
        }
        let mut plain: String = whole.chars().filter(|&c| !separates(c)).collect();
        if !fraction.is_empty() {
            plain.extend([".", fraction]);
        }
        plain.parse().ok().map(|number: f64| sign * number)
    }
}

/// Whether these are the groups of a number such as `12,345,678`.
fn is_grouped<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = |first: &str| (1..=3).contains(&first.len()) && !first.starts_with('0');
    groups.next().is_some_and(|first| leads(first) && digits(first))
        && groups.all(|group| group.len() == 3 && digits(group))
}

pub(crate) fn is_number(text: &str) -> bool {
    DecimalMark::Point.parse(text).or_else(|| DecimalMark::Comma.parse(text)).is_some()
}

/// What one number says about its file's decimal mark.
pub(crate) enum Evidence {
    /// It has no mark, or is no number.
    None,
    /// It can be read in only one way.
    Certain(DecimalMark),
    /// It has this mark before exactly three digits, as in `1,234`.
    Doubtful(DecimalMark),
}

pub(crate) fn evidence(text: &str) -> Evidence {
    if !text.contains(['.', ',']) {
        return Evidence::None;
    }
    match (DecimalMark::Point.parse(text), DecimalMark::Comma.parse(text)) {
        (Some(_), None) => Evidence::Certain(DecimalMark::Point),
        (None, Some(_)) => Evidence::Certain(DecimalMark::Comma),
        (Some(_), Some(_)) if text.contains('.') => Evidence::Doubtful(DecimalMark::Point),
        (Some(_), Some(_)) => Evidence::Doubtful(DecimalMark::Comma),
        (None, None) => Evidence::None,
    }
}
