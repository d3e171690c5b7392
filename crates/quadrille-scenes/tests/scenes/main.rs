//! Plays each scene with scripted input.

mod crowds;
mod every;
mod horde;
mod ship;
mod tanks;
mod wreckage;

use quadrille_scenes::{Input, Pad, Scene, Settings};

const IDLE: Pad = Pad { x: 0.0, y: 0.0, turn: 0.0, action: false };

fn with_count(count: usize) -> Settings {
    let mut settings = Settings::default();
    settings.count = Some(count);
    settings
}

/// Two players, and no bots.
fn pads(first: Pad, second: Pad) -> Input {
    let mut input = Input::default();
    input.pads = [Some(first), Some(second)];
    input
}

fn play(scene: &mut dyn Scene, ticks: u32, input: Input) {
    for _ in 0..ticks {
        scene.tick(&input).unwrap();
    }
}
