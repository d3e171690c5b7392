//! Bullets in bulk.

use quadrille::{Bullet, Filter, Vec2};

use crate::stage::{as_written, assert_close, ball};

#[test]
fn each_bullet_hits_the_first_ball_on_its_way() {
    as_written(|stage| {
        let mut spot =
            |size: f32| Vec2::new(stage.between(-size, size), stage.between(-size, size));
        let centres: Vec<_> = (0..100).map(|_| spot(50.0)).collect();
        let bullets: Vec<_> = (0..500)
            .map(|n| Bullet::circle(spot(50.0), spot(20.0), (n % 3) as f32 * 0.5))
            .collect();
        centres.iter().for_each(|&centre| _ = stage.actor(ball(1.0), centre.into()));

        let time_to = |bullet: &Bullet, centre: Vec2| {
            let (offset, length) = (centre - bullet.position, bullet.delta.length());
            let (ahead, aside) =
                (offset.dot(bullet.delta) / length, offset.cross(bullet.delta) / length);
            let half_chord = ((1.0 + bullet.radius).powi(2) - aside * aside).sqrt();
            let meets = ahead + half_chord >= 0.0 && ahead - half_chord <= length;
            meets.then(|| (ahead - half_chord).max(0.0) / length)
        };
        let first =
            |bullet| centres.iter().filter_map(|&centre| time_to(bullet, centre)).reduce(f32::min);
        let expected: Vec<_> =
            (0..).zip(&bullets).filter_map(|(n, it)| Some((n, first(it)?))).collect();

        let mut hits = Vec::new();
        stage.world.query(Filter::ALL).cast_bullets(&bullets, &mut hits);
        assert!(
            hits.len() > 100 && hits.iter().map(|hit| hit.0).eq(expected.iter().map(|it| it.0))
        );
        hits.iter()
            .zip(expected)
            .for_each(|((_, hit), (_, time))| assert_close(hit.fraction, time, 1e-3));
    });
}

#[test]
fn a_bad_bullet_hits_nothing_and_spoils_no_other() {
    as_written(|stage| {
        stage.floor(0..9);
        let good = Bullet::point([4.5, 3.0], [0.0, -4.0]);
        let bullets = [
            Bullet { radius: -1.0, ..good },
            Bullet { radius: f32::NAN, ..good },
            Bullet { delta: Vec2::new(0.0, f32::NEG_INFINITY), ..good },
            good,
        ];
        let mut hits = Vec::new();
        stage.world.query(Filter::ALL).cast_bullets(&bullets, &mut hits);
        assert_eq!(
            hits.iter().map(|(n, hit)| (*n, hit.cell)).collect::<Vec<_>>(),
            [(3, Some([4, 0]))]
        );
    });
}
