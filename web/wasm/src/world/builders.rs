//! Turns an object of options into calls of a builder.

use crate::wire::{Arguments, Read};

/// Applies each builder whose argument was given.
macro_rules! build {
    ($value:ident from $it:ident: $($builder:expr),+ $(,)?) => {$(
        let $value = $crate::world::builders::apply($value, $it.get(), $builder);
    )+};
}
pub(super) use build;

pub fn apply<B, T>(built: B, argument: Option<T>, builder: impl FnOnce(B, T) -> B) -> B {
    match argument {
        Some(argument) => builder(built, argument),
        None => built,
    }
}

/// The argument of a builder that takes none, which is called if its flag is set.
impl Read for () {
    fn read(_: &mut Arguments<'_>) {}
}
