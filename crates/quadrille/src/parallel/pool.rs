//! Scratch memory for calls that take `&self`, and so may run on several threads at once.

#[cfg(feature = "std")]
use std::{any::Any, boxed::Box, sync::Mutex, sync::PoisonError, vec::Vec};

/// Holds a value of each type for each call that has wanted one at the same time. Without `std`
/// there is no lock, and it holds nothing.
#[derive(Debug, Default)]
pub(crate) struct ScratchPool {
    #[cfg(feature = "std")]
    idle: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl ScratchPool {
    /// Lends `work` a value that an earlier call left, or a new one.
    #[cfg(feature = "std")]
    pub(crate) fn with<T: Default + Send + 'static, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let lock = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let found = lock().extract_if(.., |value| value.is::<T>()).next();
        let mut value = found.and_then(|value| value.downcast::<T>().ok()).unwrap_or_default();
        let result = work(&mut value);
        lock().push(value);
        result
    }

    #[cfg(not(feature = "std"))]
    pub(crate) fn with<T: Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        work(&mut T::default())
    }
}
