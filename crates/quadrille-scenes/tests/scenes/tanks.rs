//! Duels. The tanks start face to face, along a clear lane.

use quadrille_scenes::{Input, Pad, Tanks};

use crate::{IDLE, pads, play, with_count};

const FIRE: Pad = Pad { action: true, ..IDLE };

fn duel() -> Tanks {
    Tanks::new(&with_count(0)).unwrap()
}

fn armour(tanks: &Tanks) -> [u32; 2] {
    tanks.tanks().map(|(_, armour)| armour)
}

#[test]
fn a_shell_takes_armour_and_five_score_a_point() {
    let mut tanks = duel();
    play(&mut tanks, 1, pads(FIRE, IDLE));
    play(&mut tanks, 130, pads(IDLE, IDLE));
    assert_eq!((armour(&tanks), tanks.bullets().count()), ([100, 80], 0));
    play(&mut tanks, 60, pads(FIRE, IDLE));
    play(&mut tanks, 130, pads(IDLE, IDLE));
    assert_eq!((tanks.score(), armour(&tanks)), ([1, 0], [100, 100]));
}

#[test]
fn bullets_destroy_each_other() {
    let mut tanks = duel();
    play(&mut tanks, 1, pads(FIRE, FIRE));
    play(&mut tanks, 40, pads(IDLE, IDLE));
    assert_eq!(tanks.bullets().count(), 2);
    play(&mut tanks, 20, pads(IDLE, IDLE));
    assert_eq!((tanks.bullets().count(), armour(&tanks)), (0, [100, 100]));
}

#[test]
fn a_shell_ricochets_off_a_wall_and_hits_the_tank_that_fired_it() {
    let mut tanks = duel();
    // Half a turn, to face the border.
    play(&mut tanks, 63, pads(Pad { x: 1.0, ..IDLE }, IDLE));
    play(&mut tanks, 1, pads(FIRE, IDLE));
    let (_, outward) = tanks.bullets().next().unwrap();
    play(&mut tanks, 14, pads(IDLE, IDLE));
    let (_, back) = tanks.bullets().next().unwrap();
    assert!(
        outward.x < 0.0 && (back.x + outward.x).abs() < 0.01 && (back.y - outward.y).abs() < 0.01
    );
    play(&mut tanks, 15, pads(IDLE, IDLE));
    assert_eq!(armour(&tanks), [80, 100]);
}

#[test]
fn walls_and_tanks_stop_tanks() {
    let mut tanks = duel();
    play(&mut tanks, 500, pads(Pad { y: 1.0, ..IDLE }, Pad { y: -1.0, ..IDLE }));
    // The border is at -640, and the tanks are 44 and 58 long.
    let [first, second] = tanks.tanks().map(|(pose, _)| pose.position.x);
    assert!((first + 618.0).abs() < 0.01 && (second + 567.0).abs() < 0.01, "{first}, {second}");
}

#[test]
fn a_barrage_adds_hundreds_of_bullets_and_none_leaves_the_arena() {
    let (mut tanks, mut input) = (duel(), pads(IDLE, IDLE));
    input.barrage = true;
    play(&mut tanks, 1, input);
    assert!((280..=300).contains(&tanks.bullets().count()));
    for _ in 0..200 {
        play(&mut tanks, 1, pads(IDLE, IDLE));
        assert!(tanks.bullets().all(|(at, _)| at.x.abs() < 640.0 && at.y.abs() < 400.0));
    }
}

#[test]
fn bots_find_each_other_and_score_in_any_arena() {
    for seed in 1..=8 {
        let mut settings = with_count(0);
        settings.seed = seed;
        let mut tanks = Tanks::new(&settings).unwrap();
        play(&mut tanks, 7200, Input::default());
        assert!(tanks.score().iter().sum::<u32>() >= 3, "seed {seed}: {:?}", tanks.score());
    }
}
