//! `quadrille info`: a map's levels, layers and values.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use quadrille_maps::{Layer, LayerKind, Map, Options, ValueCount};

use crate::progress::Progress;
use crate::terminal::{Table, counted, tell};

/// A layer of scenery has hundreds of different tiles, and this many fit on a line or two.
const VALUES_SHOWN: usize = 12;

/// List a map's levels, layers and values
#[derive(clap::Args)]
pub struct Arguments {
    /// A .tmx, .tmj, .json, .ldtk, .png, .csv or .txt file
    map: PathBuf,
    /// List every value of each layer, and not just the first few
    #[arg(long)]
    all: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let progress = Progress::start(format!("Reading {}", arguments.map.display()));
    let map = Map::open(&arguments.map)?;
    let titles = ["level", "layer", "kind", "size", "cell", "offset", "values (cells)"];
    let mut table = Table::new(&titles, 0..0);
    let shown = if arguments.all { usize::MAX } else { VALUES_SHOWN };
    for layer in map.layers() {
        let ([width, height], cell, offset) = (layer.size(), layer.cell_size(), layer.offset());
        table.push(&[
            &layer.level().unwrap_or(""),
            &layer.name().unwrap_or("-"),
            &kind(layer),
            &if width == 0 { "-".into() } else { format!("{width} x {height}") },
            &format!("{} x {}", cell.x, cell.y),
            &format!("{}, {}", offset.x, offset.y),
            &contents(layer, shown).unwrap_or_else(|error| error.to_string()),
        ]);
    }
    progress.step("Finding what is solid");
    let baked = map.bake(&Options::new());
    drop(progress);

    table.write(io::stdout())?;
    match baked {
        Ok(baked) => baked.notes().iter().for_each(|note| tell(format_args!("note: {note}"))),
        Err(error) => {
            map.notes().iter().for_each(|note| tell(format_args!("note: {note}")));
            tell(format_args!("note: it won't bake without options: {error}"));
        }
    }
    Ok(())
}

fn kind(layer: &Layer) -> &'static str {
    match layer.kind() {
        LayerKind::Objects => "objects",
        LayerKind::IntGrid => "IntGrid",
        LayerKind::Numbers => "numbers",
        LayerKind::Pixels => "pixels",
        LayerKind::Text => "text",
        _ => "tiles",
    }
}

fn contents(layer: &Layer, shown: usize) -> quadrille_maps::Result<String> {
    if layer.kind() == LayerKind::Objects {
        return Ok(counted(layer.object_count()?, ["object", "objects"]));
    }
    let describe = |ValueCount { value, name, cells, .. }: &ValueCount| match name {
        Some(name) if layer.kind() == LayerKind::Text => format!("{name} ({cells})"),
        Some(name) => format!("{value} {name} ({cells})"),
        None => format!("{value} ({cells})"),
    };
    let values = layer.values()?;
    let list = values.iter().take(shown).map(describe).collect::<Vec<_>>().join(", ");
    Ok(match values.len().saturating_sub(shown) {
        0 if values.is_empty() => "empty".into(),
        0 => list,
        more => format!("{list} and {more} more"),
    })
}
