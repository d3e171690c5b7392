//! The soaks, cut short.

use quadrille::Rotation;

use crate::soak::{SETTINGS, soak_balls, soak_characters, soak_machinery};

#[test]
fn characters_never_sink_or_snag_in_caves_that_are_dug() {
    let wave = |degrees: i32| Rotation::degrees(degrees as f32).sin();
    let is_solid =
        |[x, y]: [i32; 2]| wave(11 * x + 7 * y) + wave(37 * y - 5 * x) + 0.5 * wave(23 * x) > 0.2;
    for setting in SETTINGS {
        println!(
            "{}: {}",
            setting.name,
            soak_characters(([150, 80], &is_solid), setting, 100, 400)
        );
    }
}

#[test]
fn balls_stay_in_their_box_and_apart_and_keep_their_energy() {
    println!("{}", soak_balls(300, 600));
}

#[test]
fn nothing_is_pushed_or_carried_through_anything() {
    // These have cases that are rare, and turn on rounding.
    let rare = [
        88, 542, 961, 1026, 1693, 1743, 2161, 2213, 2901, 10849, 20927, 21212, 21430, 30556, 30623,
        41140, 51484,
    ];
    println!("{}", soak_machinery((0..14).chain(rare), 600));
}
