//! Hands the lists that queries fill over to C.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::thread::LocalKey;

use quadrille::{FoundTile, Hit, Id, Nearest, Query};

use crate::filter::{QdrFilter, ask};
use crate::pointers::list;
use crate::query::QdrBulletHit;
use crate::results::{QdrFoundTile, QdrHit, QdrNearest};
use crate::status::{QdrStatus, Result};
use crate::world::{QdrId, QdrWorld};

/// Something that a query lists.
pub(crate) trait Found: Copy + 'static {
    type InC;

    /// This thread's list of them.
    fn buffer() -> &'static LocalKey<Cell<Vec<Self>>>;
    fn to_c(self) -> Self::InC;
}

macro_rules! found {
    ($found:ty, $in_c:ty, $convert:expr) => {
        impl Found for $found {
            type InC = $in_c;

            fn buffer() -> &'static LocalKey<Cell<Vec<Self>>> {
                thread_local!(static BUFFER: Cell<Vec<$found>> = Cell::default());
                &BUFFER
            }

            fn to_c(self) -> $in_c {
                $convert(self)
            }
        }
    };
}

found!(Id, QdrId, Id::to_bits);
found!(FoundTile, QdrFoundTile, Into::into);
found!(Nearest, QdrNearest, Into::into);
found!(Hit, QdrHit, Into::into);
found!((usize, Hit), QdrBulletHit, Into::into);

/// The body of a query that fills a list.
///
/// # Safety
///
/// As for [`list`].
pub(crate) unsafe fn list_found<T: Found>(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    out: *mut T::InC,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    find: impl FnOnce(Query<'_>, &mut Vec<T>) -> Result,
) -> QdrStatus {
    let fill = |found: &mut Vec<T>| ask(world, filter, |query| find(query, found))?;
    // SAFETY: the caller's promise.
    unsafe { list(out, capacity, count, |list| list.fill_via(T::buffer(), T::to_c, fill)) }
}
