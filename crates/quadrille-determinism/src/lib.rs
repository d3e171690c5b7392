//! A long scripted run that hashes every answer the library gives.
//!
//! `.ci/steps/determinism.sh` builds it for each platform and compares the reports. The script
//! itself uses only arithmetic that IEEE 754 defines exactly, so any difference is the library's.

mod bodies;
mod crowd;
mod horde;
mod log;
mod movers;
mod random;
mod rigid;
mod shapes;
mod tiles;
#[cfg(target_family = "wasm")]
mod wasm;

pub use log::Log;
use quadrille::{Method, Result};
use random::Random;

/// Plays one part of the script.
type Scene = fn(&mut Random, Method, &mut Log) -> Result<()>;

const SCENES: [(&str, Scene); 7] = [
    ("shapes", shapes::play),
    ("tiles", tiles::play),
    ("movers", movers::play),
    ("bodies", bodies::play),
    ("rigid", rigid::play),
    ("crowd", crowd::play),
    ("horde", horde::play),
];

/// Plays every scene, saving and loading its world now and then, and returns the log of each.
pub fn run(seed: u32, method: Method) -> Result<Vec<Log>> {
    run_with(seed, method, true)
}

/// [`run`], in which saving and loading may be left out.
pub fn run_with(seed: u32, method: Method, reloads: bool) -> Result<Vec<Log>> {
    let play = |&(name, scene): &(&'static str, Scene)| {
        let mut log = Log::new(name, reloads);
        scene(&mut Random::new(seed), method, &mut log).map(|()| log)
    };
    SCENES.iter().map(play).collect()
}

/// A line that describes this build, one for each scene, and one with the hash of them all.
pub fn report(seed: u32) -> Result<String> {
    let profile = if cfg!(debug_assertions) { "debug" } else { "release" };
    let mut text = format!("{} {} {profile}\n", std::env::consts::ARCH, instruction_set());
    let mut whole = Log::new("all", false);
    for log in run(seed, Method::auto())? {
        whole.one("scenes", log.hash());
        text += &format!("{log}\n");
    }
    Ok(text + &format!("{whole}\n"))
}

/// The best SIMD on offer, which shows that an emulator or a flag had the effect that was meant.
fn instruction_set() -> &'static str {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return "avx2";
    }
    let built_in = [
        (cfg!(target_feature = "sse2"), "sse2"),
        (cfg!(target_feature = "neon"), "neon"),
        (cfg!(target_feature = "simd128"), "simd128"),
    ];
    built_in.iter().find(|(present, _)| *present).map_or("portable", |(_, name)| name)
}
