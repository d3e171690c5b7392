//! Hands the lists that the library fills over to C.

use std::cell::RefCell;
use std::convert::identity;
use std::mem::MaybeUninit;
use std::thread::LocalKey;

use quadrille::{
    BoxHit, CellRect, Contact, DebugLine, FoundTile, Hit, Id, Nearest, Neighbor, Query,
    ShapeContact, Tile, Vec2,
};

use super::geometry::{QdrCell, QdrVec2};
use super::pointers::{List, list};
use super::status::{QdrStatus, Result};
use crate::box_index::{QdrBoxHit, QdrNeighbor};
use crate::query::bulk::{QdrBulletHit, QdrPointNearest, QdrWithin};
use crate::query::filter::{QdrFilter, ask};
use crate::query::results::{QdrFoundTile, QdrHit, QdrNearest};
use crate::shape::pairs::QdrShapeContact;
use crate::tiles::export::QdrTileRect;
use crate::world::contacts::{QdrContact, QdrPair};
use crate::world::debug::QdrDebugLine;
use crate::world::lifecycle::{QdrId, QdrWorld};

/// Something that the library lists.
pub(crate) trait Found: Copy + 'static {
    type InC;

    /// This thread's spare lists of them, as a const object has none to lend.
    fn buffer() -> &'static LocalKey<RefCell<Vec<Vec<Self>>>>;
    fn to_c(self) -> Self::InC;
}

macro_rules! found {
    ($found:ty, $in_c:ty, $convert:expr) => {
        impl Found for $found {
            type InC = $in_c;

            fn buffer() -> &'static LocalKey<RefCell<Vec<Vec<Self>>>> {
                thread_local!(static BUFFER: RefCell<Vec<Vec<$found>>> = RefCell::default());
                &BUFFER
            }

            fn to_c(self) -> $in_c {
                $convert(self)
            }
        }
    };
}

found!(u8, u8, identity);
found!(u32, u32, identity);
found!([i32; 2], QdrCell, Into::into);
found!(([i32; 2], Tile), QdrCell, |(cell, _)| QdrCell::from(cell));
found!(BoxHit, QdrBoxHit, Into::into);
found!(CellRect, QdrTileRect, Into::into);
found!(Contact, QdrContact, Into::into);
found!(DebugLine, QdrDebugLine, Into::into);
found!([Vec2; 2], QdrDebugLine, Into::into);
found!(FoundTile, QdrFoundTile, Into::into);
found!(Hit, QdrHit, Into::into);
found!((usize, Hit), QdrBulletHit, Into::into);
found!(Id, QdrId, Id::to_bits);
found!((usize, Id), QdrWithin, Into::into);
found!((usize, Nearest), QdrPointNearest, Into::into);
found!((Id, Id), QdrPair, Into::into);
found!(Nearest, QdrNearest, Into::into);
found!(Neighbor, QdrNeighbor, Into::into);
found!(ShapeContact, QdrShapeContact, Into::into);
found!(Vec2, QdrVec2, Into::into);

/// Lends one of this thread's lists, empty.
pub(crate) fn with_buffer<T: Found, R>(borrow: impl FnOnce(&mut Vec<T>) -> R) -> R {
    // Taken and not borrowed, as a filter's function may make a query of its own. The lists are
    // gone if the call comes from a destructor while the thread ends.
    let taken = T::buffer().try_with(|buffers| buffers.borrow_mut().pop());
    let mut found = taken.ok().flatten().unwrap_or_default();
    found.clear();
    let outcome = borrow(&mut found);
    _ = T::buffer().try_with(|buffers| buffers.borrow_mut().push(found));
    outcome
}

impl<InC> List<'_, InC> {
    /// Fills the list by way of one of this thread's buffers.
    pub(crate) fn fill_found<T: Found<InC = InC>>(
        self,
        find: impl FnOnce(&mut Vec<T>) -> Result,
    ) -> Result {
        with_buffer(|found| find(found).and_then(|()| self.fill(found, T::to_c)))
    }
}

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
    unsafe { list(out, capacity, count, |list| list.fill_found(fill)) }
}
