//! The same bits from every instruction set and number of threads, and batches equal to single contacts.

use alloc::vec::Vec;

use fastrand::Rng;

use super::CrowdOptions;
use super::contacts::{Batch, Contacts, Push, Stretch, UNIT};
use super::memory::Memory;
use super::parting::Parting;
use crate::colliders::{Collider, Colliders};
use crate::index::simd::{Engine, LANES};
use crate::math::Vec2;
use crate::tiles::TileGrid;

fn point(rng: &mut Rng, side: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * side
}

fn bits(vectors: impl Iterator<Item = Vec2>) -> Vec<[u32; 2]> {
    vectors.map(|it| it.to_array().map(f32::to_bits)).collect()
}

fn solve(engine: Engine, is_mixed: bool) -> Vec<[u32; 2]> {
    let (rng, mut colliders) = (&mut Rng::with_seed(1), Colliders::default());
    let grid = TileGrid::from_fn([1.0, 1.0], [16, 16], |[x, y]| (x % 5 + y % 5 == 0).into());
    colliders.insert(Collider::tiles(grid.unwrap()).fixed()).unwrap();
    let agent = |number: u32| {
        let collider = match number % 40 {
            0 if is_mixed => Collider::circle(2.5),
            1 if is_mixed => Collider::rect(0.5, 0.9),
            2 if is_mixed => Collider::circle(0.4).layers(2).mask(2),
            _ => Collider::circle(0.4),
        };
        let at = if number < 20 { Vec2::splat(-3.0) } else { point(rng, 36.0) };
        colliders.insert(collider.at(at)).unwrap()
    };
    let ids: Vec<_> = (0..1500).map(agent).collect();
    let deltas: Vec<_> = ids.iter().map(|_| point(rng, 0.85)).collect();
    let copy = |first: usize, out: &mut [Vec2]| out.copy_from_slice(&deltas[first..][..out.len()]);
    let (mut crowd, mut positions) = (Parting::default(), Vec::new());
    crowd.engine = engine;
    let (options, memory) = (&CrowdOptions::new(), &Memory::default());
    crowd.solve(&colliders, (&ids, &copy), options, memory, &mut positions).unwrap();
    bits(positions.into_iter())
}

#[test]
fn every_instruction_set_and_number_of_threads_gives_the_same_bits() {
    for is_mixed in [false, true] {
        let expected = solve(Engine::default(), is_mixed);
        for (engine, threads) in Engine::all().into_iter().zip([1, 2, 7]) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert!(pool.install(|| solve(engine, is_mixed)) == expected, "{engine:?}");
        }
    }
}

#[test]
fn a_batch_equals_its_contacts_one_after_another() {
    let rng = &mut Rng::with_seed(2);
    for engine in Engine::all().into_iter().cycle().take(60) {
        let mut agents: [u32; 2 * LANES] = core::array::from_fn(|agent| agent as u32);
        rng.shuffle(&mut agents);
        let batch = Batch {
            agents: core::array::from_fn(|lane| agents[lane] | agents[LANES + lane] << 16),
            normal: core::array::from_fn(|_| rng.u32(..)),
            depth: core::array::from_fn(|_| rng.f32() - 0.3),
        };
        let shares = core::array::from_fn(|_| rng.u16(..=UNIT as u16));
        let mut together = agents.map(|_| Push::from(point(rng, 0.5)));
        let mut singly = together;
        let (batches, pages) =
            ([batch].into(), [Stretch { batches: 0..1, origin: 0, first: 0 }].into());
        let contacts = Contacts { batches, shares: [shares].into(), pages, ..Contacts::default() };
        contacts.solve(engine, [[0, 0], contacts.mark()], &mut together, 1.7);
        for (lane, share) in shares.into_iter().enumerate() {
            batch.contact(lane, 0, f32::from(share) / UNIT).solve(&mut singly, 1.7);
        }
        let [together, singly] = [together, singly].map(|it| bits(it.into_iter().map(Vec2::from)));
        assert_eq!(together, singly, "{engine:?}");
    }
}
