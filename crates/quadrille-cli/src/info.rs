//! `quadrille info`: a map's levels, layers and values.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;

use anyhow::Result;
use quadrille_maps::{Layer, LayerKind, Map, Options, ValueCount};

use crate::progress::Progress;
use crate::source::Source;
use crate::terminal::{Table, counted, tell};

/// A layer of scenery has hundreds of different tiles, and this many fit on a line or two.
const VALUES_SHOWN: usize = 12;

/// List a map's levels, layers, values and objects
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// List every value of each layer, and not just the first few
    #[arg(long)]
    all: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let progress = Progress::start(format!("Reading {}", arguments.source.map.display()));
    let map = arguments.source.open()?;
    let titles = ["level", "depth", "layer", "kind", "size", "cell", "offset", "values (cells)"];
    let mut table = Table::new(&titles, 0..0);
    let shown = if arguments.all { usize::MAX } else { VALUES_SHOWN };
    let has_depths = map.layers().iter().any(|layer| layer.depth().is_some_and(|it| it != 0));
    let classes = classes(&map);
    for layer in by_level(&map) {
        let ([width, height], cell, offset) = (layer.size(), layer.cell_size(), layer.offset());
        table.push(&[
            &layer.level().unwrap_or(""),
            &layer.depth().filter(|_| has_depths).map(|it| it.to_string()).unwrap_or_default(),
            &layer.name().unwrap_or("-"),
            &format!("{}{}", kind(layer), if layer.has_parallax() { ", parallax" } else { "" }),
            &if width == 0 { "-".into() } else { format!("{width} x {height}") },
            &format!("{} x {}", cell.x, cell.y),
            &format!("{}, {}", offset.x, offset.y),
            &contents(layer, &classes, shown).unwrap_or_else(|error| error.to_string()),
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

/// Every layer, with LDtk's entities beside the rest of their level.
fn by_level(map: &Map) -> Vec<&Layer> {
    let places: HashMap<_, _> = map
        .layers()
        .iter()
        .map(Layer::level)
        .enumerate()
        .rev()
        .map(|(place, level)| (level, place))
        .collect();
    let mut layers = Vec::from_iter(map.layers());
    layers.sort_by_key(|layer| places[&layer.level()]);
    layers
}

/// How many objects each class has, by level and layer.
type Classes = HashMap<(Option<String>, String), BTreeMap<String, usize>>;

fn classes(map: &Map) -> Classes {
    let depths = BTreeSet::from_iter(map.layers().iter().filter_map(Layer::depth));
    let objects = map.objects(&depths.into_iter().fold(Options::new(), Options::depth));
    let mut classes = Classes::new();
    for object in objects.iter().flatten().filter(|object| !object.class.is_empty()) {
        let layer = classes.entry((object.level.clone(), object.layer.clone())).or_default();
        *layer.entry(object.class.clone()).or_default() += 1;
    }
    classes
}

fn contents(layer: &Layer, classes: &Classes, shown: usize) -> quadrille_maps::Result<String> {
    if layer.kind() == LayerKind::Objects {
        let count = layer.object_count()?;
        let key = (layer.level().map(String::from), layer.name().unwrap_or("").into());
        let total = counted(count, ["object", "objects"]);
        // Layers of one name can't be told apart here.
        let own = classes.get(&key).filter(|classes| classes.values().sum::<usize>() <= count);
        let Some(own) = own else { return Ok(total) };
        let list = first_few(own.iter().map(|(class, count)| format!("{class} ({count})")), shown);
        return Ok(format!("{total}: {list}"));
    }
    let describe = |ValueCount { value, name, cells, .. }: &ValueCount| match name {
        Some(name) if layer.kind() == LayerKind::Text => format!("{name} ({cells})"),
        Some(name) => format!("{value} {name} ({cells})"),
        None => format!("{value} ({cells})"),
    };
    let values = layer.values()?;
    Ok(if values.is_empty() {
        "empty".into()
    } else {
        first_few(values.iter().map(describe), shown)
    })
}

fn first_few(items: impl ExactSizeIterator<Item = String>, shown: usize) -> String {
    let more = items.len().saturating_sub(shown);
    let list = items.take(shown).collect::<Vec<_>>().join(", ");
    if more == 0 { list } else { format!("{list} and {more} more") }
}
