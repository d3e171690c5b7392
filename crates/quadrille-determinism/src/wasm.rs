//! The entry point that `run-wasm.mjs` calls.

/// The report, or the error that ended it, as text that ends in a zero byte.
#[allow(unsafe_code, reason = "an export needs a fixed name")]
#[unsafe(no_mangle)]
extern "C" fn report(seed: u32) -> *const u8 {
    let text = crate::report(seed).unwrap_or_else(|error| format!("error: {error}\n"));
    (text + "\0").leak().as_ptr()
}
