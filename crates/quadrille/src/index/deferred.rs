//! A value that can be marked as behind, and brought up to date later through `&self`.

#[cfg(feature = "std")]
pub(super) use self::locking::Deferred;
#[cfg(not(feature = "std"))]
pub(super) use self::plain::Deferred;

/// Whether a reader can bring a value up to date.
pub(super) const CAN_DEFER: bool = cfg!(feature = "std");

impl<T> Deferred<T> {
    pub(super) fn new_ready(value: T) -> Self {
        let mut deferred = Self::new(value);
        deferred.make_ready();
        deferred
    }
}

#[cfg(feature = "std")]
mod locking {
    use std::sync::{Mutex, OnceLock, PoisonError};

    /// The value is in one field or the other. Once it is ready, reading it takes no lock and
    /// writes nothing, so readers neither contend nor deadlock when they nest.
    #[derive(Debug)]
    pub(in crate::index) struct Deferred<T> {
        ready: OnceLock<T>,
        behind: Mutex<Option<T>>,
    }

    impl<T> Deferred<T> {
        /// Starts out behind.
        pub(in crate::index) fn new(value: T) -> Self {
            Self { ready: OnceLock::new(), behind: Mutex::new(Some(value)) }
        }

        /// The value, after `catch_up` if it was behind. Other threads wait for that.
        #[inline]
        pub(in crate::index) fn get(&self, catch_up: impl FnOnce(&mut T)) -> Option<&T> {
            Some(self.ready.get_or_init(|| {
                let taken = self.behind.lock().unwrap_or_else(PoisonError::into_inner).take();
                let mut value = taken.expect("a value that isn't ready is behind");
                catch_up(&mut value);
                value
            }))
        }

        /// The value, if it is ready.
        #[inline]
        pub(in crate::index) fn ready(&self) -> Option<&T> {
            self.ready.get()
        }

        /// The value, if it is ready.
        #[inline]
        pub(in crate::index) fn ready_mut(&mut self) -> Option<&mut T> {
            self.ready.get_mut()
        }

        /// The value, which is ready from now on, and whether it was behind.
        #[inline]
        pub(in crate::index) fn make_ready(&mut self) -> (&mut T, bool) {
            let was_behind = self.ready.get_mut().is_none();
            if was_behind {
                self.stop_being_behind();
            }
            (self.ready.get_mut().expect("a value that isn't behind is ready"), was_behind)
        }

        fn stop_being_behind(&mut self) {
            let behind = self.behind.get_mut().unwrap_or_else(PoisonError::into_inner).take();
            self.ready = behind.map_or_else(OnceLock::new, OnceLock::from);
        }

        pub(in crate::index) fn fall_behind(&mut self) {
            if let Some(value) = self.ready.take() {
                *self.behind.get_mut().unwrap_or_else(PoisonError::into_inner) = Some(value);
            }
        }
    }
}

#[cfg(not(feature = "std"))]
mod plain {
    /// With no lock, a reader can't catch up, and has to do without.
    #[derive(Debug)]
    pub(in crate::index) struct Deferred<T> {
        value: T,
        is_ready: bool,
    }

    impl<T> Deferred<T> {
        pub(in crate::index) fn new(value: T) -> Self {
            Self { value, is_ready: false }
        }

        #[inline]
        pub(in crate::index) fn get(&self, _catch_up: impl FnOnce(&mut T)) -> Option<&T> {
            self.ready()
        }

        #[inline]
        pub(in crate::index) fn ready(&self) -> Option<&T> {
            self.is_ready.then_some(&self.value)
        }

        #[inline]
        pub(in crate::index) fn ready_mut(&mut self) -> Option<&mut T> {
            self.is_ready.then_some(&mut self.value)
        }

        pub(in crate::index) fn make_ready(&mut self) -> (&mut T, bool) {
            (&mut self.value, !core::mem::replace(&mut self.is_ready, true))
        }

        pub(in crate::index) fn fall_behind(&mut self) {
            self.is_ready = false;
        }
    }
}
