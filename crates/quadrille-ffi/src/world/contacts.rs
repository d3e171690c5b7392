//! Lists a world's pairs, contacts and events.

use std::mem::MaybeUninit;

use quadrille::{Contact, Event, EventKind, Id};

use super::lifecycle::{QdrId, QdrWorld, live_id};
use crate::boundary::geometry::{QdrCell, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::query::filter::{QdrFilter, with_filter};
use crate::shape::pairs::QdrGap;

/// Two colliders whose shapes overlap, lower id first.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrPair {
    pub a: QdrId,
    pub b: QdrId,
}

/// Where two solid colliders overlap, and how to part them. A pair with a grid or a chain in it
/// may have several.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrContact {
    pub a: QdrId,
    pub b: QdrId,
    /// A unit vector from `a` to `b`.
    pub normal: QdrVec2,
    /// How far `b` must go along the normal to only touch `a`.
    pub depth: f32,
    /// A point midway between the surfaces.
    pub point: QdrVec2,
    /// The other end, where edges lie along each other. Otherwise it is the same point.
    pub second_point: QdrVec2,
    pub cell_a: QdrCell,
    pub cell_b: QdrCell,
    pub piece_a: u32,
    pub piece_b: u32,
    pub has_second_point: bool,
    pub has_cell_a: bool,
    pub has_cell_b: bool,
    pub reserved: [u32; 4],
}

/// What an event tells of. Skip any kind that you don't know.
pub type QdrEventKind = u32;
/// They are a pair now, and weren't before.
pub const QDR_EVENT_BEGAN: QdrEventKind = 1;
/// They were a pair, and one has moved away, or was changed, disabled or removed.
pub const QDR_EVENT_ENDED: QdrEventKind = 2;

/// A change in what touches what. The tags still name a collider that has been removed.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrEvent {
    pub a: QdrId,
    pub b: QdrId,
    pub tag_a: u64,
    pub tag_b: u64,
    pub kind: QdrEventKind,
    pub reserved: [u32; 3],
}

impl From<(Id, Id)> for QdrPair {
    fn from((a, b): (Id, Id)) -> Self {
        Self { a: a.to_bits(), b: b.to_bits() }
    }
}

impl From<Contact> for QdrContact {
    fn from(contact: Contact) -> Self {
        Self {
            a: contact.a.to_bits(),
            b: contact.b.to_bits(),
            normal: contact.normal.into(),
            depth: contact.depth,
            point: or_zero(contact.points().first().copied()),
            second_point: or_zero(contact.points().last().copied()),
            cell_a: or_zero(contact.cell_a),
            cell_b: or_zero(contact.cell_b),
            piece_a: contact.piece_a,
            piece_b: contact.piece_b,
            has_second_point: contact.points().len() > 1,
            has_cell_a: contact.cell_a.is_some(),
            has_cell_b: contact.cell_b.is_some(),
            ..Self::default()
        }
    }
}

impl From<Event> for QdrEvent {
    fn from(Event { kind, a, b, tag_a, tag_b, .. }: Event) -> Self {
        let kind = match kind {
            EventKind::Began => QDR_EVENT_BEGAN,
            EventKind::Ended => QDR_EVENT_ENDED,
            _ => 0,
        };
        Self { a: a.to_bits(), b: b.to_bits(), tag_a, tag_b, kind, ..Self::default() }
    }
}

/// Lists every pair once, sorted by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_pairs(
    world: Option<&mut QdrWorld>,
    out: *mut QdrPair,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| Ok(need(world, "world")?.world.pairs(found)?))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the pairs that have one collider on a layer of `first` and the other on one of `second`,
/// without paying for the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_pairs_between(
    world: Option<&mut QdrWorld>,
    first: u64,
    second: u64,
    out: *mut QdrPair,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| {
            Ok(need(world, "world")?.world.pairs_between(first, second, found)?)
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the contacts of every pair, sorted by id. Sensors and one-way things make none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_contacts(
    world: Option<&mut QdrWorld>,
    out: *mut QdrContact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| Ok(need(world, "world")?.world.contacts(found)?))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the contacts of the pairs that `qdr_world_pairs_between` finds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_contacts_between(
    world: Option<&mut QdrWorld>,
    first: u64,
    second: u64,
    out: *mut QdrContact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| {
            Ok(need(world, "world")?.world.contacts_between(first, second, found)?)
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists one collider's contacts. It is `a` in some and `b` in others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_contacts_of(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    out: *mut QdrContact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let world = &mut need(world, "world")?.world;
        let id = live_id(world, id)?;
        list.fill_found(|found| Ok(world.contacts_of(id, found)?))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists one collider's contacts with those that a filter finds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_contacts_of_with(
    world: Option<&mut QdrWorld>,
    filter: Option<&QdrFilter>,
    id: QdrId,
    out: *mut QdrContact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let world = &mut need(world, "world")?.world;
        let id = live_id(world, id)?;
        list.fill_found(|found| {
            Ok(with_filter(filter, |filter| world.contacts_of_with(id, filter, found))??)
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Finds the distance between two colliders, and their closest points. A filter can leave tiles out
/// of a grid, and nothing is found if that leaves none.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_distance(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    a: QdrId,
    b: QdrId,
    out: Option<&mut MaybeUninit<QdrGap>>,
) -> QdrStatus {
    give(out, || {
        let world = &need(world, "world")?.world;
        let (a, b) = (live_id(world, a)?, live_id(world, b)?);
        with_filter(filter, |filter| or_zero(world.distance_with(a, b, filter)))
    })
}

/// Lists the pairs that began or ended since the last call. After a short buffer, the next call
/// lists the same events again, followed by any newer ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_events(
    world: Option<&mut QdrWorld>,
    out: *mut QdrEvent,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let QdrWorld { world, events, new_events, .. } = need(world, "world")?;
        world.events(new_events)?;
        events.append(new_events);
        list.fill(events, Into::into).map(|()| events.clear())
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
