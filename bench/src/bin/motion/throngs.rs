//! Throngs of movers, which could cost the square of their number. No peer has these.

use std::time::Instant;

use fastrand::Rng;
use quadrille::{Collider, Mover, Response, Rotation, Vec2, World};
use quadrille_bench::{Entry, Options, Table, digest, fail, grouped, millis, race, uniform};

const WALLS: u64 = 1;
const MOVERS: u64 = 2;
const PILE_TICKS: usize = 600;
const STRIDE: f32 = 0.1;

/// Movers start on one point, and walk outwards.
pub fn pile(options: &Options) {
    let mut table =
        Table::new("Movers on one point", &["Movers", "Worst tick, ms", "Mean, ms", "Free"]);
    for &count in options.counts_or(&[1000, 4000]) {
        let (mut world, mut hits) = (World::new(), Vec::new());
        let ids: Vec<_> =
            (0..count).map(|_| world.insert(Collider::circle(0.5)).unwrap()).collect();
        // Far enough for them all to stand in a ring.
        let stride = STRIDE * count as f32 / 250.0;
        let way =
            |n: usize| Rotation::degrees(360.0 * n as f32 / count as f32).apply([stride, 0.0]);
        let (mut worst, mut total, mut free) = (0.0_f64, 0.0, 0);
        for _ in 0..PILE_TICKS {
            let start = Instant::now();
            let mut walk =
                |(n, &id)| world.move_by(id, way(n), &Mover::top_down(), &mut hits).unwrap();
            free = ids.iter().enumerate().map(&mut walk).filter(|moved| !moved.squeezed).count();
            let time = start.elapsed().as_secs_f64();
            (worst, total) = (worst.max(time), total + time);
        }
        let least = 0.5 * stride * PILE_TICKS as f32;
        if ids.iter().any(|&id| world.position(id).unwrap().length() < least) {
            fail("a mover has jammed");
        }
        table.row(&[
            grouped(count),
            millis(worst),
            millis(total / PILE_TICKS as f64),
            grouped(free),
        ]);
    }
}

/// Movers walk through each other among pillars, by a response and by their masks.
pub fn ignoring(options: &Options, table: &mut Table) {
    let count = options.count(20_000);
    let walk = |mask: u64, mover: Mover| {
        let (mut world, mut rng, side) =
            (World::new(), Rng::with_seed(options.seed), (count as f32).sqrt());
        let mut point =
            move |reach: f32| Vec2::from([(); 2].map(|()| uniform(&mut rng, -reach, reach)));
        for _ in 0..count / 50 {
            world.insert(Collider::rect(2.0, 2.0).at(point(side)).layers(WALLS).fixed()).unwrap();
        }
        let figure = Collider::rect(1.0, 1.0).layers(MOVERS).mask(mask);
        let mut add = |_| (world.insert(figure.clone().at(point(side))).unwrap(), point(STRIDE));
        let (movers, mut hits): (Vec<_>, _) = ((0..count).map(&mut add).collect(), Vec::new());
        move |lap: &mut quadrille_bench::Lap| {
            lap.time(|| {
                movers
                    .iter()
                    .for_each(|&(id, by)| _ = world.move_by(id, by, &mover, &mut hits).unwrap())
            });
            lap.answer(digest(
                movers.iter().map(|it| world.position(it.0).unwrap().x.to_bits().into()),
            ));
        }
    };
    let ignores = Mover::top_down().respond(MOVERS, Response::Ignore);
    let entries = vec![
        Entry::ours("ours", walk(u64::MAX, ignores)),
        Entry::peer("a mask", walk(WALLS, Mover::top_down())),
    ];
    table.outcome("ignoring", &race(options, entries));
}
