//! `quadrille pairs`: the overlapping pairs among a list of boxes.

mod compare;
mod listing;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use quadrille::{Aabb, BoxIndex, Error};
use quadrille_maps::{BoxList, DecimalMark, ErrorKind};

use crate::output::ensure_apart;
use crate::picture::{Picture, PictureFile, Style};
use crate::progress::Progress;
use crate::terminal::{counted, milliseconds, tell};

/// They take 400 MB, and are found in about a second.
const DEFAULT_MAX_PAIRS: usize = 50_000_000;
/// They take about 6 GB to index.
const MOST_DEMO_BOXES: i64 = 50_000_000;

/// List every pair of overlapping boxes in a CSV file
#[derive(clap::Args)]
pub struct Arguments {
    /// Boxes as min_x,min_y,max_x,max_y or x,y,width,height, perhaps with an id or name.
    /// - is standard input
    #[arg(required_unless_present = "demo", conflicts_with = "demo")]
    file: Option<PathBuf>,
    /// Use N random boxes in place of a file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MOST_DEMO_BOXES))]
    demo: Option<u32>,
    /// Print only the number of pairs
    #[arg(long)]
    count: bool,
    /// Time each method, and check that they agree
    #[arg(long)]
    compare: bool,
    /// Draw the boxes to a .png or .svg file, with those that overlap in red
    #[arg(long, value_name = "FILE")]
    picture: Option<PictureFile>,
    /// Stop with an error beyond this many pairs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PAIRS)]
    max_pairs: usize,
    /// The decimal mark, for a file whose numbers don't show it
    #[arg(long, value_name = "MARK")]
    decimal: Option<Decimal>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let list = read(arguments)?;
    let demo = arguments.demo.map(demo_boxes);
    let boxes = demo.as_deref().unwrap_or(list.boxes());

    let progress = Progress::start("Finding pairs");
    let start = Instant::now();
    let mut index = BoxIndex::new();
    index.rebuild(boxes)?;
    let mut pairs = Vec::new();
    let count = match arguments.count && !arguments.compare && arguments.picture.is_none() {
        true => count_pairs(&mut index, arguments.max_pairs)?,
        false => find_pairs(&mut index, arguments.max_pairs, &mut pairs).map(|()| pairs.len())?,
    };
    let time = start.elapsed();
    drop(index);
    progress.step("Sorting");
    pairs.sort_unstable();
    if let Some(file) = &arguments.picture {
        progress.step("Drawing");
        draw(file, boxes, &pairs)?;
    }
    let comparison = arguments.compare.then(|| compare::methods(boxes, &pairs, &progress));
    drop(progress);

    match (comparison.transpose()?, arguments.count) {
        (None, false) => listing::write(&pairs, &list, io::stdout().lock())?,
        (Some(table), false) => table.write(io::stdout())?,
        (table, true) => {
            table.map(|table| table.write(io::stderr())).transpose()?;
            writeln!(io::stdout(), "{count}")?;
        }
    }
    let (boxes, pairs) =
        (counted(boxes.len(), ["box", "boxes"]), counted(count, ["pair", "pairs"]));
    let mut summary = vec![format!("{boxes}, {pairs}, found in {}", milliseconds(time))];
    summary.extend(arguments.compare.then(|| "the methods agree".into()));
    summary.extend_from_slice(list.notes());
    tell(summary.join("; "));
    Ok(())
}

/// The user's file, or an empty list if there is none.
fn read(arguments: &Arguments) -> Result<BoxList> {
    let Some(path) = &arguments.file else { return Ok(BoxList::default()) };
    if let Some(picture) = &arguments.picture {
        ensure_apart(picture.path(), path, "input")?;
    }
    let mark = arguments.decimal.map(|mark| match mark {
        Decimal::Point => DecimalMark::Point,
        Decimal::Comma => DecimalMark::Comma,
    });
    // Standard input may be someone typing, so it gets no line of progress.
    let list = if path.as_os_str() == "-" {
        BoxList::read("standard input", io::stdin().lock(), mark)
    } else {
        let _progress = Progress::start(format!("Reading {}", path.display()));
        BoxList::open(path, mark)
    };
    list.map_err(|error| match error.kind() {
        ErrorKind::AmbiguousNumber => anyhow!("{error}; add --decimal point or --decimal comma"),
        _ => error.into(),
    })
}

/// Equal squares, spread evenly so that about half of them touch another. They are the same on
/// every run.
fn demo_boxes(count: u32) -> Vec<Aabb> {
    const SIDE: f32 = 4.0;
    const AREA_FOR_EACH: f32 = 80.0;
    let field = (AREA_FOR_EACH * count as f32).sqrt();
    let mut random = fastrand::Rng::with_seed(1);
    let mut anywhere = || random.u32(..1 << 24) as f32 / (1 << 24) as f32 * field;
    (0..count).map(|_| Aabb::around([anywhere(), anywhere()], [SIDE; 2])).collect()
}

fn find_pairs(index: &mut BoxIndex, limit: usize, pairs: &mut Vec<(u32, u32)>) -> Result<()> {
    index.set_pair_limit(limit);
    index.pairs(pairs).map_err(|error| match error {
        Error::TooMany { .. } => too_many(limit),
        other => other.into(),
    })
}

/// Stores nothing, so the limit can be raised beyond memory.
fn count_pairs(index: &mut BoxIndex, limit: usize) -> Result<usize> {
    let mut count = 0;
    index.for_each_pair(|_, _| {
        count += 1;
        if count > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if count > limit { Err(too_many(limit)) } else { Ok(count) }
}

fn too_many(limit: usize) -> anyhow::Error {
    anyhow!("more than the limit of {limit} pairs overlap; raise it with --max-pairs N")
}

fn draw(file: &PictureFile, boxes: &[Aabb], pairs: &[(u32, u32)]) -> Result<()> {
    const CLEAR: Style = Style::tinted([120, 140, 160]);
    const OVERLAPPING: Style = Style::tinted([215, 50, 40]);
    let mut overlaps = vec![false; boxes.len()];
    for &(a, b) in pairs {
        overlaps[a as usize] = true;
        overlaps[b as usize] = true;
    }
    let area = boxes.iter().copied().reduce(Aabb::union).unwrap_or(Aabb::point([0.0; 2]));
    let mut picture = Picture::new(file, area);
    for (title, style, wanted) in [("clear", CLEAR, false), ("overlapping", OVERLAPPING, true)] {
        picture.group(title);
        for (&aabb, _) in boxes.iter().zip(&overlaps).filter(|&(_, &overlaps)| overlaps == wanted) {
            picture.rect(aabb, style);
        }
    }
    picture.stage()?.commit()
}
