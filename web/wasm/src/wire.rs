//! How arguments and results cross between JavaScript and wasm: as lists of `f64` in wasm's
//! memory, in an order that both sides know. Nothing else is made for a call, on either side.
//!
//! A call returns how many numbers it wrote, or -1 if [`last_error`] has a message.

use std::cell::RefCell;

use quadrille::{Aabb, Vec2};
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static ARGUMENTS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    static RESULTS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    static ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Makes room for this many arguments, and says where they go.
#[wasm_bindgen]
pub fn arguments_address(count: usize) -> *mut f64 {
    ARGUMENTS.with_borrow_mut(|arguments| {
        arguments.resize(count.max(arguments.len()), 0.0);
        arguments.as_mut_ptr()
    })
}

#[wasm_bindgen]
pub fn results_address() -> *const f64 {
    RESULTS.with_borrow(|results| results.as_ptr())
}

#[wasm_bindgen]
pub fn last_error() -> String {
    ERROR.take()
}

/// The message of a call that was refused.
pub struct Refusal(pub String);

pub type Result<T> = std::result::Result<T, Refusal>;

impl From<quadrille::Error> for Refusal {
    #[cold]
    fn from(error: quadrille::Error) -> Self {
        #[cfg(feature = "world")]
        if let Some(refusal) = crate::world::ids::restate(&error) {
            return refusal;
        }
        Self(error.to_string())
    }
}

/// Gives `call` the arguments, and writes what it returns.
pub fn serve<T: Write>(call: impl FnOnce(&mut Arguments<'_>) -> Result<T>) -> i32 {
    // They are taken out, as a user's callback may make a call of its own.
    let arguments = ARGUMENTS.take();
    let result = call(&mut Arguments(&arguments));
    ARGUMENTS.set(arguments);
    match result {
        Ok(value) => reply(&value),
        Err(Refusal(message)) => {
            ERROR.set(message);
            -1
        }
    }
}

pub fn reply(value: &dyn Write) -> i32 {
    RESULTS.with_borrow_mut(|results| {
        results.clear();
        value.write(results);
        results.len() as i32
    })
}

/// The arguments that are yet to be read.
pub struct Arguments<'a>(&'a [f64]);

impl<'a> Arguments<'a> {
    pub fn numbers(&mut self, count: usize) -> &'a [f64] {
        let (numbers, rest) = self.0.split_at(count);
        self.0 = rest;
        numbers
    }

    pub fn get<T: Read>(&mut self) -> T {
        T::read(self)
    }
}

pub trait Read {
    fn read(from: &mut Arguments<'_>) -> Self;
}

pub trait Write {
    fn write(&self, out: &mut Vec<f64>);

    /// Writes a NaN for each of its numbers, which stands for `None`.
    fn write_none(out: &mut Vec<f64>)
    where
        Self: Sized,
    {
        out.push(f64::NAN);
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Read for $number {
            fn read(from: &mut Arguments<'_>) -> Self {
                from.numbers(1)[0] as Self
            }
        }

        impl Write for $number {
            fn write(&self, out: &mut Vec<f64>) {
                out.push(*self as f64);
            }
        }
    )*};
}
numbers!(f32, f64, i32, u16, u32, u64, usize);

impl Read for bool {
    fn read(from: &mut Arguments<'_>) -> Self {
        from.get::<f64>() != 0.0
    }
}

impl Read for Vec2 {
    fn read(from: &mut Arguments<'_>) -> Self {
        Self::new(from.get(), from.get())
    }
}

impl Read for Aabb {
    fn read(from: &mut Arguments<'_>) -> Self {
        Self { min: from.get(), max: from.get() }
    }
}

impl<T: Read> Read for [T; 2] {
    fn read(from: &mut Arguments<'_>) -> Self {
        [from.get(), from.get()]
    }
}

impl<T: Read> Read for Option<T> {
    fn read(from: &mut Arguments<'_>) -> Self {
        from.get::<bool>().then(|| from.get())
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(from: &mut Arguments<'_>) -> Self {
        (0..from.get::<usize>()).map(|_| from.get()).collect()
    }
}

/// Implements [`Write`] for structs, as lists of their parts.
macro_rules! records {
    ($($record:ty: |$it:ident| $($part:expr),+;)*) => {$(
        impl $crate::wire::Write for $record {
            fn write(&self, out: &mut Vec<f64>) {
                let $it = self;
                $($crate::wire::Write::write(&$part, out);)+
            }
        }
    )*};
}
pub(crate) use records;

records! {
    bool: |it| u32::from(*it);
    Aabb: |it| it.min, it.max;
}

impl Write for () {
    fn write(&self, _: &mut Vec<f64>) {}
}

impl Write for Vec2 {
    fn write(&self, out: &mut Vec<f64>) {
        self.to_array().write(out);
    }

    fn write_none(out: &mut Vec<f64>) {
        <[f32; 2]>::write_none(out);
    }
}

impl<T: Write> Write for [T; 2] {
    fn write(&self, out: &mut Vec<f64>) {
        self[..].write(out);
    }

    fn write_none(out: &mut Vec<f64>) {
        T::write_none(out);
        T::write_none(out);
    }
}

impl<A: Write, B: Write> Write for (A, B) {
    fn write(&self, out: &mut Vec<f64>) {
        self.0.write(out);
        self.1.write(out);
    }
}

impl<T: Write> Write for Option<T> {
    fn write(&self, out: &mut Vec<f64>) {
        match self {
            Some(value) => value.write(out),
            None => T::write_none(out),
        }
    }
}

/// A list runs to the end of the results, unless its length is written before it.
impl<T: Write> Write for [T] {
    fn write(&self, out: &mut Vec<f64>) {
        self.iter().for_each(|item| item.write(out));
    }
}

impl<T: Write> Write for Vec<T> {
    fn write(&self, out: &mut Vec<f64>) {
        self[..].write(out);
    }
}

impl<T: Write + ?Sized> Write for &T {
    fn write(&self, out: &mut Vec<f64>) {
        T::write(self, out);
    }
}

/// The list that `fill` fills.
pub fn listed<T>(fill: impl FnOnce(&mut Vec<T>)) -> Result<Vec<T>> {
    try_listed(|out| {
        fill(out);
        Ok(())
    })
}

pub fn try_listed<T>(fill: impl FnOnce(&mut Vec<T>) -> quadrille::Result<()>) -> Result<Vec<T>> {
    let mut out = Vec::new();
    fill(&mut out)?;
    Ok(out)
}
