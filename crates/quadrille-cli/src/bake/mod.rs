//! `quadrille bake`: a map's colliders as rectangles, outlines and shapes, for any engine.

mod draw;
mod geometry;
mod json;
mod layout;
mod merged;
mod objects;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use quadrille_maps::{Baked, ErrorKind, Materials, Objects, Options, Rule};

use crate::output::{Staged, ensure_apart};
use crate::picture::PictureFile;
use crate::progress::Progress;
use crate::source::Source;
use crate::terminal::{Table, counted, milliseconds, tell};
use merged::{Merged, Style};

const ADVICE: &str =
    "Choose with --layer NAME or --solid RULE, such as --solid any; see `quadrille info`";

/// Turn a Tiled, LDtk, PNG, CSV or text map into colliders
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Take only this LDtk level or world, or this map of a Tiled world. May be repeated
    #[arg(long, value_name = "NAME")]
    level: Vec<String>,
    /// Take the LDtk levels at this depth, and not those nearest 0. May be repeated
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Vec<i32>,
    /// Take this layer or group. May be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// What is solid: any, shapes, property:NAME[=VALUE], or a list such as 1,5-9,dirt.
    /// shapes:LIST keeps drawn shapes. By default, what the usual conventions say
    #[arg(long, value_name = "RULE")]
    solid: Option<Rule>,
    /// What blocks only from above, by a rule as for --solid
    #[arg(long, value_name = "RULE")]
    one_way: Option<Rule>,
    /// Keep materials apart, taking them from: values, or property:NAME
    #[arg(long, value_name = "SOURCE")]
    materials: Option<Materials>,
    /// The value of an empty cell in a CSV, PNG or text map
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    empty: Option<i32>,
    /// Add the objects and entities to the JSON, with their properties
    #[arg(long)]
    objects: bool,
    /// How cells are merged
    #[arg(long, default_value = "minimum")]
    merge: Style,
    /// Write the colliders as JSON. - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw the colliders to a .png or .svg file
    #[arg(long, value_name = "FILE")]
    picture: Option<PictureFile>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let is_piped = arguments.output.as_deref() == Some(Path::new("-"));
    let output = arguments.output.as_deref().filter(|_| !is_piped);
    let picture = arguments.picture.as_ref();
    for path in output.into_iter().chain(picture.map(PictureFile::path)) {
        arguments.source.ensure_apart(path)?;
    }
    if let Some((output, picture)) = output.zip(picture) {
        ensure_apart(output, picture.path(), "picture")?;
    }

    let progress = Progress::start(format!("Reading {}", arguments.source.map.display()));
    let start = Instant::now();
    let (baked, objects) = bake(arguments, &progress)?;
    let reading = start.elapsed();
    let layers =
        merged::all(baked.as_ref().map_or(&[], Baked::layers), arguments.merge, &progress)?;

    // Neither file is replaced until both are written.
    progress.step("Writing");
    let write_json = |out: &mut dyn Write| {
        json::write(&layers, objects.as_ref(), arguments.materials.is_some(), out)
    };
    let output = output.map(|path| Staged::write(path, write_json)).transpose()?;
    progress.step("Drawing");
    let picture = picture.map(|file| draw::picture(file, &layers).stage()).transpose()?;
    output.into_iter().chain(picture).try_for_each(Staged::commit)?;
    drop(progress);

    let notes = baked.as_ref().map(Baked::notes).or(objects.as_ref().map(Objects::notes));
    notes.into_iter().flatten().for_each(|note| tell(format_args!("note: {note}")));
    if baked.is_none() {
        tell(format_args!("note: nothing is marked as solid, so there are only objects. {ADVICE}"));
    }
    if let Some(objects) = &objects {
        tell(counted(objects.len(), ["object", "objects"]));
    }
    if is_piped {
        write_json(&mut io::stdout().lock())?;
        return Ok(report(&layers, arguments.merge, reading, io::stderr())?);
    }
    Ok(report(&layers, arguments.merge, reading, io::stdout())?)
}

/// The map itself is dropped here, so that merging has its memory.
fn bake(arguments: &Arguments, progress: &Progress) -> Result<(Option<Baked>, Option<Objects>)> {
    let map = arguments.source.open()?;
    progress.step("Finding what is solid");
    let mut options = arguments.level.iter().fold(Options::new(), Options::level);
    options = arguments.depth.iter().copied().fold(options, Options::depth);
    let objects = arguments.objects.then(|| map.objects(&options)).transpose()?;
    let place_only = options.clone();
    options = arguments.layer.iter().fold(options, Options::layer);
    options = arguments.solid.iter().cloned().fold(options, Options::solid);
    options = arguments.one_way.iter().cloned().fold(options, Options::one_way);
    options = arguments.materials.iter().cloned().fold(options, Options::materials);
    options = arguments.empty.into_iter().fold(options, Options::empty);
    // A map that is all objects needs no solids, unless some were asked for.
    let may_be_bare = options == place_only && objects.as_ref().is_some_and(|all| !all.is_empty());
    match map.bake(&options) {
        Ok(baked) => Ok((Some(baked), objects)),
        Err(error) if error.kind() != ErrorKind::NeedsChoice => Err(error.into()),
        Err(_) if may_be_bare => Ok((None, objects)),
        Err(error) => Err(anyhow!("{error}. {ADVICE}")),
    }
}

fn report(
    layers: &[Merged],
    style: Style,
    reading: Duration,
    mut out: impl Write,
) -> io::Result<()> {
    let titles = [
        "level",
        "depth",
        "layer",
        "cells",
        "rectangles",
        "outlines",
        "segments",
        "one-way",
        "shapes",
        "time",
    ];
    let mut table = Table::new(&titles, 3..titles.len());
    // A column that would be all zeros is left out.
    let optional = |count: usize, wanted: bool| {
        if wanted || count > 0 { count.to_string() } else { String::new() }
    };
    let is_outline = style == Style::Outline;
    let has_depths = layers.iter().any(|merged| merged.layer.depth().is_some_and(|it| it != 0));
    for merged in layers {
        let layer = merged.layer;
        table.push(&[
            &layer.level().unwrap_or(""),
            &layer.depth().filter(|_| has_depths).map(|it| it.to_string()).unwrap_or_default(),
            &layer.name().unwrap_or("-"),
            &layer.solid_cells(),
            &optional(merged.rects.len(), !is_outline),
            &optional(merged.outlines.len(), is_outline),
            &optional(merged.outlines.iter().map(|outline| outline.points.len()).sum(), is_outline),
            &optional(merged.one_way.len(), false),
            &optional(merged.polygons.len() + layer.shapes().len(), false),
            &milliseconds(merged.time),
        ]);
    }
    table.write(&mut out)?;
    tell(format_args!(
        "{} read in {}",
        counted(layers.len(), ["layer", "layers"]),
        milliseconds(reading)
    ));
    Ok(())
}
