//! `map` for the short arrays that geometry is full of.

/// The standard `map` guards against a panic part way through. That adds hundreds of lines of code
/// at every use, which slows the build and is not always inlined.
pub(crate) trait Each<T, const N: usize> {
    fn each<U>(self, change: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! each {
    ($len:literal: $($item:ident)*) => {
        impl<T> Each<T, $len> for [T; $len] {
            #[inline]
            fn each<U>(self, mut change: impl FnMut(T) -> U) -> [U; $len] {
                let [$($item),*] = self;
                [$(change($item)),*]
            }
        }
    };
}

each!(2: a b);
each!(3: a b c);
each!(4: a b c d);
