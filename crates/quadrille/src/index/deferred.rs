//! A value that can be marked as behind, and brought up to date later through `&self`. That takes a
//! lock, so without `std` it is never behind, and its owner must keep it up to date.

#[cfg(feature = "std")]
use std::sync::{Mutex, OnceLock, PoisonError};

/// Whether a value can fall behind.
pub(crate) const CAN_DEFER: bool = cfg!(feature = "std");

/// The value is in one field or the other. Once it is ready, reading it takes no lock and writes
/// nothing, so readers neither contend nor deadlock when they nest.
#[cfg(feature = "std")]
#[derive(Debug)]
pub(crate) struct Deferred<T> {
    ready: OnceLock<T>,
    behind: Mutex<Option<T>>,
}

#[cfg(feature = "std")]
impl<T> Deferred<T> {
    pub(crate) fn new(value: T, is_ready: bool) -> Self {
        match is_ready {
            true => Self { ready: value.into(), behind: Mutex::new(None) },
            false => Self { ready: OnceLock::new(), behind: Mutex::new(Some(value)) },
        }
    }

    /// The value, after `catch_up` if it was behind. Other threads wait for that.
    #[inline]
    pub(crate) fn get(&self, catch_up: impl FnOnce(&mut T)) -> &T {
        self.ready.get_or_init(|| {
            let taken = self.behind.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut value = taken.expect("a value that isn't ready is behind");
            catch_up(&mut value);
            value
        })
    }

    #[inline]
    pub(crate) fn ready(&self) -> Option<&T> {
        self.ready.get()
    }

    #[inline]
    pub(crate) fn ready_mut(&mut self) -> Option<&mut T> {
        self.ready.get_mut()
    }

    /// The value, which is ready from now on, and whether it was behind.
    #[inline]
    pub(crate) fn make_ready(&mut self) -> (&mut T, bool) {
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

    pub(crate) fn fall_behind(&mut self) {
        if let Some(value) = self.ready.take() {
            *self.behind.get_mut().unwrap_or_else(PoisonError::into_inner) = Some(value);
        }
    }
}

#[cfg(not(feature = "std"))]
#[derive(Debug)]
pub(crate) struct Deferred<T>(T);

#[cfg(not(feature = "std"))]
impl<T> Deferred<T> {
    pub(crate) fn new(value: T, _is_ready: bool) -> Self {
        Self(value)
    }

    pub(crate) fn get(&self, _catch_up: impl FnOnce(&mut T)) -> &T {
        &self.0
    }

    pub(crate) fn ready(&self) -> Option<&T> {
        Some(&self.0)
    }

    pub(crate) fn ready_mut(&mut self) -> Option<&mut T> {
        Some(&mut self.0)
    }

    pub(crate) fn make_ready(&mut self) -> (&mut T, bool) {
        (&mut self.0, false)
    }

    pub(crate) fn fall_behind(&mut self) {}
}
