//! `quadrille run`: plays a demo scene with no window, and times it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quadrille::{Merge, Method};
use quadrille_scenes::{Camera, Canvas, Input, Kind, MERGES, Overlays, Scene, Settings};

use crate::output::{Staged, ensure_apart};
use crate::progress::Progress;
use crate::terminal::{Table, counted, milliseconds};

/// `--compare` leaves out brute force if the count squared, times the ticks, is more than this.
/// It takes some tens of seconds.
const MOST_BRUTE_FORCE_WORK: f64 = 4e10;
/// In pixels.
const PICTURE_WIDTH: f32 = 1600.0;

/// Play a demo scene with bots and no window, and time it
#[derive(clap::Args)]
pub struct Arguments {
    /// The scene to play
    #[arg(value_parser = one_of(Kind::ALL.map(|kind| (kind, kind.name()))))]
    scene: Kind,
    /// How many agents, sprites, slimes, stray bullets or ships
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// How long to play; a second is 60 ticks
    #[arg(long, value_name = "N", default_value_t = 300)]
    ticks: u32,
    /// Decides all that is random
    #[arg(long, value_name = "N", default_value_t = Settings::default().seed)]
    seed: u64,
    /// How to find what is near what
    #[arg(long, default_value = "auto")]
    #[arg(value_parser = one_of(Method::ALL.iter().map(|&method| (method, method.name()))))]
    method: Method,
    /// Time each method, and check that they agree
    #[arg(long)]
    compare: bool,
    /// Draw the last tick to a .png file
    #[arg(long, value_name = "FILE", value_parser = png_path)]
    picture: Option<PathBuf>,
    /// Draw the index's cells too
    #[arg(long, requires = "picture")]
    cells: bool,
    /// swarm: play Pong
    #[arg(long)]
    pong: bool,
    /// sprites: the least and greatest side
    #[arg(long, num_args = 2, value_names = ["LEAST", "GREATEST"], action = clap::ArgAction::Set)]
    sides: Option<Vec<f32>>,
    /// sprites: the side of the field
    #[arg(long, value_name = "SIDE")]
    field: Option<f32>,
    /// sprites: the share that are fixed, from 0 to 1
    #[arg(long, value_name = "SHARE")]
    fixed: Option<f32>,
    /// ship: a map file, in place of the caves
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// ship: draw the rectangles of a merge
    #[arg(long, requires = "picture", value_parser = one_of(MERGES))]
    merge: Option<Merge>,
}

fn one_of<T>(
    choices: impl IntoIterator<Item = (T, &'static str)>,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|&(_, name)| name)).map(move |chosen| {
        choices.iter().find(|&&(_, name)| name == chosen).expect("only these names are accepted").0
    })
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = Path::new(text).extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
    if is_png { Ok(text.into()) } else { Err("the name must end in .png") }
}

impl Arguments {
    fn settings(&self) -> Result<Settings> {
        for (option, is_given, owner) in [
            ("pong", self.pong, Kind::Swarm),
            ("sides", self.sides.is_some(), Kind::Sprites),
            ("field", self.field.is_some(), Kind::Sprites),
            ("fixed", self.fixed.is_some(), Kind::Sprites),
            ("map", self.map.is_some(), Kind::Ship),
            ("merge", self.merge.is_some(), Kind::Ship),
        ] {
            let (scene, owner) = (self.scene.name(), owner.name());
            ensure!(!is_given || scene == owner, "--{option} is for {owner}, not for {scene}");
        }
        if let (Some(picture), Some(map)) = (&self.picture, &self.map) {
            ensure_apart(picture, map, "the map")?;
        }
        let mut settings = Settings::default();
        (settings.seed, settings.count, settings.pong) = (self.seed, self.count, self.pong);
        (settings.field, settings.map) = (self.field, self.map.clone());
        settings.fixed = self.fixed.unwrap_or(settings.fixed);
        if let Some(&[least, greatest]) = self.sides.as_deref() {
            settings.sides = [least, greatest];
        }
        Ok(settings)
    }
}

/// A scene that has been played, and the mean times of its ticks.
struct Played {
    scene: Box<dyn Scene>,
    tick: Duration,
    collision: Duration,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (kind, settings) = (arguments.scene, arguments.settings()?);
    let progress = Progress::start("Starting");
    let mut played = play(arguments, &settings, arguments.method, &progress)?;
    let (state, counts, caption) =
        (played.scene.state(), played.scene.counts(), played.scene.caption());
    let table = arguments.compare.then(|| compare(arguments, &settings, &played, &progress));
    let table = table.transpose()?;
    let drawn = arguments.picture.as_ref().map(|path| draw(arguments, &mut *played.scene, path));
    let caption = drawn.transpose()?.unwrap_or(caption);
    drop(progress);

    let mut out = io::stdout().lock();
    let (count, ticks) =
        (settings.count_for(kind), counted(arguments.ticks as usize, ["tick", "ticks"]));
    let things = counted(count, [kind.counted().trim_end_matches('s'), kind.counted()]);
    let method = arguments.method.name();
    writeln!(out, "{}: {things}, {ticks}, seed {}, method {method}", kind.name(), settings.seed)?;
    let (tick, collision) = (milliseconds(played.tick), milliseconds(played.collision));
    writeln!(out, "{tick} per tick, of which collision {collision}")?;
    let tests = counts.tests.map(|tests| format!(", tests {tests}")).unwrap_or_default();
    writeln!(out, "last tick: objects {}{tests}, pairs {}", counts.objects, counts.pairs)?;
    writeln!(out, "{caption}")?;
    table.map_or(Ok(()), |table| table.write(&mut out))?;
    Ok(writeln!(out, "state {state:016x}")?)
}

fn play(
    arguments: &Arguments,
    settings: &Settings,
    method: Method,
    progress: &Progress,
) -> Result<Played> {
    progress.step(format!("Playing {} ticks under {}", arguments.ticks, method.name()));
    let mut scene = arguments.scene.start(settings)?;
    scene.set_method(method);
    let (start, mut collision) = (Instant::now(), Duration::ZERO);
    for _ in 0..arguments.ticks {
        collision += scene.tick(&Input::default())?;
    }
    let mean = |total: Duration| total.checked_div(arguments.ticks).unwrap_or_default();
    Ok(Played { scene, tick: mean(start.elapsed()), collision: mean(collision) })
}

/// Plays the scene again under each of the other methods.
fn compare(
    arguments: &Arguments,
    settings: &Settings,
    first: &Played,
    progress: &Progress,
) -> Result<Table> {
    let work = (settings.count_for(arguments.scene) as f64).powi(2) * f64::from(arguments.ticks);
    let (chosen, state) = (arguments.method, first.scene.state());
    let mut table = Table::new(&["method", "per tick", "hash"], 1..2);
    for &method in Method::ALL {
        let name = method.name();
        let tick = if method == chosen {
            first.tick
        } else if method == Method::brute_force() && work > MOST_BRUTE_FORCE_WORK {
            table.push(&[&name, &"-", &"skipped: too slow for this count and these ticks"]);
            continue;
        } else {
            let played = play(arguments, settings, method, progress)?;
            let (agrees, chosen) = (played.scene.state() == state, chosen.name());
            ensure!(
                agrees,
                "{name} ends in another state than {chosen}, which is a bug in Quadrille"
            );
            played.tick
        };
        table.push(&[&name, &milliseconds(tick), &format!("{state:016x}")]);
    }
    Ok(table)
}

/// Saves a picture of the scene, and returns its caption.
fn draw(arguments: &Arguments, scene: &mut dyn Scene, path: &Path) -> Result<String> {
    let view = scene.view();
    let size = [PICTURE_WIDTH, (PICTURE_WIDTH * view.size().y / view.size().x).round()];
    let mut canvas = Canvas::new(size.map(|side| side as usize), Camera::fitting(view, size));
    let mut overlays = Overlays::default();
    (overlays.cells, overlays.merge) = (arguments.cells, arguments.merge);
    scene.draw(&mut canvas, &overlays);

    let pixels = canvas.into_pixels();
    let file = Staged::write(path, |out| {
        let mut encoder = png::Encoder::new(out, size[0] as u32, size[1] as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        Ok(writer.finish()?)
    })?;
    file.commit()?;
    Ok(scene.caption())
}
