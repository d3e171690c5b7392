//! Tells state, which a snapshot holds, from scratch buffers, which it leaves out.

use core::ops::{Deref, DerefMut};

/// Defines a struct whose `clone_from` goes field by field. The derived one makes a whole new
/// value, and so would allocate at every snapshot.
macro_rules! state {
    ($(#[$meta:meta])* $vis:vis struct $name:ident $(<$item:ident>)? {
        $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        $vis struct $name $(<$item>)? { $($(#[$field_meta])* $field_vis $field: $type,)* }

        impl $(<$item: Clone>)? Clone for $name $(<$item>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use state;

/// Memory that is kept between calls only to save allocating it. A clone starts empty.
#[derive(Debug, Default)]
pub(crate) struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<T> Deref for Scratch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
