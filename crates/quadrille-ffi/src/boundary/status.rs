//! Turns errors and panics into a status code and a message.

use std::cell::RefCell;
use std::ffi::c_char;
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use quadrille::Error;

/// How a call ended: `QDR_OK`, or one of the `QDR_ERROR_` codes.
pub type QdrStatus = i32;
/// The call succeeded.
pub const QDR_OK: QdrStatus = 0;
/// A pointer that was needed is null.
pub const QDR_ERROR_NULL_POINTER: QdrStatus = 1;
/// An id names no collider or joint in this world.
pub const QDR_ERROR_STALE_ID: QdrStatus = 2;
/// The results don't fit. The count says how many there are.
pub const QDR_ERROR_SHORT_BUFFER: QdrStatus = 3;
/// A number is NaN or out of range, a constant is unknown, or a reserved field is not zero.
pub const QDR_ERROR_BAD_ARGUMENT: QdrStatus = 4;
/// The points or parts don't make the shape asked for.
pub const QDR_ERROR_BAD_SHAPE: QdrStatus = 5;
/// The call doesn't apply to this kind of collider.
pub const QDR_ERROR_WRONG_KIND: QdrStatus = 6;
/// The work or its results would pass a limit that protects memory.
pub const QDR_ERROR_TOO_MANY: QdrStatus = 7;
/// The library has a bug. Free the objects that the call could change, and don't use them again.
pub const QDR_ERROR_INTERNAL: QdrStatus = 8;
/// A save is cut short, damaged, or from a later version.
pub const QDR_ERROR_BAD_SAVE: QdrStatus = 9;

/// A fixed size, so that failing allocates nothing, and the message never moves.
const MESSAGE_CAPACITY: usize = 512;

thread_local! {
    static MESSAGE: RefCell<[u8; MESSAGE_CAPACITY]> = const { RefCell::new([0; MESSAGE_CAPACITY]) };
}

/// An error whose message has been stored.
#[derive(Debug)]
pub(crate) struct Failure(QdrStatus);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[cold]
pub(crate) fn failure(status: QdrStatus, message: impl Display) -> Failure {
    MESSAGE.with_borrow_mut(|buffer| {
        buffer.fill(0);
        // This fails only by cutting a long message short.
        _ = write!(&mut buffer[..MESSAGE_CAPACITY - 1], "{message}");
    });
    Failure(status)
}

/// The failure for a constant or a flag that this version doesn't have.
pub(crate) fn unknown(name: &str, value: impl Display) -> Failure {
    failure(
        QDR_ERROR_BAD_ARGUMENT,
        format_args!("{name} is {value}, which this version doesn't know"),
    )
}

/// The failure for a point that the library answers with nothing.
pub(crate) fn out_of_range(name: &str) -> Failure {
    failure(QDR_ERROR_BAD_ARGUMENT, format_args!("{name} is NaN or out of range"))
}

/// Refuses flags outside `known`, and reserved fields in use, so that later versions can add both.
pub(crate) fn check_unused(name: &str, flags: u32, known: u32, reserved: &[u32]) -> Result {
    let problem = if flags & !known != 0 {
        "flags has a bit that this version doesn't know"
    } else if reserved.iter().any(|&word| word != 0) {
        "reserved is not zero"
    } else {
        return Ok(());
    };
    Err(failure(QDR_ERROR_BAD_ARGUMENT, format_args!("{name}.{problem}")))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::StaleId { .. } => QDR_ERROR_STALE_ID,
            Error::BadShape { .. } => QDR_ERROR_BAD_SHAPE,
            Error::WrongKind { .. } => QDR_ERROR_WRONG_KIND,
            Error::TooMany { .. } => QDR_ERROR_TOO_MANY,
            Error::ShortSave { .. } | Error::DamagedSave { .. } | Error::NewerSave { .. } => {
                QDR_ERROR_BAD_SAVE
            }
            _ => QDR_ERROR_BAD_ARGUMENT,
        };
        failure(status, error)
    }
}

/// Runs the body of an exported function, so that no panic leaves it.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> QdrStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let text = owned.or(panic.downcast_ref().copied()).unwrap_or("no message");
        Err(failure(QDR_ERROR_INTERNAL, format_args!("internal error: {text}")))
    });
    outcome.map_or_else(|Failure(status)| status, |()| QDR_OK)
}

/// The message of this thread's latest error, in UTF-8, or "" if it has had none. The next error
/// on this thread overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_last_error() -> *const c_char {
    MESSAGE.with(|buffer| buffer.as_ptr().cast_const().cast())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn message() -> String {
        // SAFETY: the buffer lives as long as the thread, and its last byte is always zero.
        unsafe { CStr::from_ptr(qdr_last_error()) }.to_string_lossy().into_owned()
    }

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("plain")), QDR_ERROR_INTERNAL);
        assert_eq!(message(), "internal error: plain");
        assert_eq!(guard(|| panic!("item {}", message().len())), QDR_ERROR_INTERNAL);
        assert_eq!(message(), "internal error: item 21");
    }

    #[test]
    fn a_long_message_is_cut_short() {
        failure(QDR_ERROR_INTERNAL, "x".repeat(2 * MESSAGE_CAPACITY));
        assert_eq!(message().len(), MESSAGE_CAPACITY - 1);
    }

    #[test]
    fn each_thread_has_its_own_message() {
        failure(QDR_ERROR_INTERNAL, "here");
        assert_eq!(std::thread::spawn(message).join().unwrap(), "");
    }
}
