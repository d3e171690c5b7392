//! Loads any bytes with their checksums put right, and plays on with the world if there is one. The
//! fuzzer and a seeded test both run it.

use fastrand::Rng;
use quadrille::World;

use crate::game::play;

const HEADER: usize = 40;

/// Makes the header agree with the rest, as `docs/saving.md` describes it.
pub fn seal(bytes: &mut [u8]) {
    let Some((header, body)) = bytes.split_first_chunk_mut::<HEADER>() else { return };
    let state = u64::from_le_bytes(header.as_chunks().0[2]).min(body.len() as u64);
    header[16..24].copy_from_slice(&state.to_le_bytes());
    header[24..32].copy_from_slice(&(body.len() as u64 - state).to_le_bytes());
    header[32..36].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    let own = crc32fast::hash(&header[..36]);
    header[36..].copy_from_slice(&own.to_le_bytes());
}

/// Says whether they loaded.
pub fn load_and_play(bytes: &[u8]) -> bool {
    let mut bytes = bytes.to_vec();
    seal(&mut bytes);
    let Ok(mut world) = World::load(&bytes) else { return false };
    // A stranger's world may have any limits.
    world.set_pair_limit(10_000);
    world.set_impact_limit(16);
    let rng = &mut Rng::with_seed(world.checksum());
    _ = world.step(1.0 / 60.0, &mut Vec::new());
    (0..12).for_each(|_| _ = play(&mut world, rng, 3));
    world.save(&mut bytes);
    assert_eq!(World::load(&bytes).unwrap().checksum(), world.checksum());
    true
}
