//! Turns worlds and chunks into bytes and back, and tells whether two worlds are in step.

use std::mem::MaybeUninit;

use quadrille::{TileChunk, World};

use super::lifecycle::QdrWorld;
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::tiles::chunks::QdrTileChunk;

/// Gives a hash of the world's state, for finding the tick at which the players of a lockstep game
/// went out of step. It is the same on every machine, within one version.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_checksum(
    world: Option<&QdrWorld>,
    out: Option<&mut MaybeUninit<u64>>,
) -> QdrStatus {
    give(out, || Ok(need(world, "world")?.world.checksum()))
}

/// Lists the bytes of a saved world, which are the same on every machine. The method, the latest
/// hits, impacts and islands, and events or changed chunks that a list had no room for are left
/// out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_save(
    world: Option<&QdrWorld>,
    out: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body =
        |list: List<'_, _>| list.fill_found(|bytes| Ok(need(world, "world")?.world.save(bytes)));
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Makes the world that was saved, which goes on with the same ids, events and bits. Later versions
/// open it too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_load(
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<QdrWorld>>>>,
) -> QdrStatus {
    create(out, || {
        // SAFETY: the header's contract for pointers.
        let world = World::load(unsafe { array(bytes, length, "bytes") }?)?;
        Ok(QdrWorld { world, ..QdrWorld::default() })
    })
}

/// Lists the bytes of a saved chunk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_chunk_save(
    chunk: Option<&QdrTileChunk>,
    out: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| list.fill_found(|bytes| Ok(need(chunk, "chunk")?.0.save(bytes)));
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Makes the chunk that was saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_chunk_load(
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<QdrTileChunk>>>>,
) -> QdrStatus {
    create(out, || {
        // SAFETY: the header's contract for pointers.
        Ok(QdrTileChunk(TileChunk::load(unsafe { array(bytes, length, "bytes") }?)?))
    })
}
