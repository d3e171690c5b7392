//! Reads a `.world`, which lists maps with their places, or gives patterns for their names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use regex_lite::RegexBuilder;

use super::{Reader, data, project};
use crate::document::{Node, coordinate, required};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::files::{Files, resolve, unreadable};
use crate::limits::{Budget, MAP_CELLS, MAPS, NODES, PATTERNS};
use crate::map::{Kind, Map, ReadOptions};
use crate::model::Level;

/// Matching takes time in step with a pattern's compiled size. Real ones take under a kilobyte.
const MOST_PATTERN_BYTES: usize = 1 << 14;

/// A map's name as the world has it, and its place.
type Entry = (String, [f64; 2]);

pub(crate) fn read_world(
    root: &Node,
    path: &Path,
    options: &ReadOptions,
    files: &mut Files,
    map: &mut Map,
) -> Result<()> {
    let mut entries = listed(root)?;
    entries.extend(matched(root.list("patterns"), path, options, files)?);
    // A map may be both listed and matched.
    let mut seen = HashSet::new();
    entries.retain(|(name, place)| seen.insert((resolve(path, name), place.map(f64::to_bits))));
    let paths: Vec<_> = entries.iter().map(|(name, _)| resolve(path, name)).collect();
    let first = paths.first().ok_or_else(|| Error::invalid("the world has no maps"))?;
    check_size(&paths, files)?;

    let mut places = HashSet::new();
    if let Some((name, _)) = entries.iter().find(|(_, at)| !places.insert(at.map(f64::to_bits))) {
        let name = quoted(name);
        map.notes
            .push(format!("{name} is in the same place as another map; choose one as the level"));
    }
    let types = project::read(&[path, first], options, files, &mut map.notes)?;
    let mut reader = Reader::new(files, types);
    for ((name, origin), path) in entries.into_iter().zip(&paths) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let full = Path::new(&name).with_extension("").to_string_lossy().into();
        let level = Level { names: vec![full, stem, name], origin, ..Level::default() };
        Files::read(&mut reader, |it| it.files, path, |it, root| it.map(root, path, level, map))?;
    }
    map.notes.extend(reader.types.note());
    Ok(())
}

/// Looks over every map before any is kept, since a small world can name a vast amount.
fn check_size(paths: &[PathBuf], files: &mut Files) -> Result<()> {
    files.expect(paths)?;
    let (mut cells, mut nodes) = (Budget::new(MAP_CELLS), Budget::new(NODES));
    let (mut known, bytes) = (HashMap::new(), files.bytes.clone());
    for path in paths {
        if !known.contains_key(path) {
            let sizes = Files::read(
                files,
                |files| files,
                path,
                |_, root| {
                    if Kind::of(&root)? != Kind::Tiled {
                        return Err(Error::new(ErrorKind::Unsupported, "this is not a Tiled map"));
                    }
                    let mut cells = Budget::new(MAP_CELLS);
                    data::count(&root, &mut cells)?;
                    Ok((cells.spent(), root.size()))
                },
            )?;
            known.insert(path, sizes);
        }
        cells.spend(known[path].0)?;
        nodes.spend(known[path].1)?;
    }
    files.bytes = bytes;
    Ok(())
}

fn listed(root: &Node) -> Result<Vec<Entry>> {
    MAPS.check(root.list("maps").len() as u64)?;
    let read = |(node, number): (&Node, usize)| {
        let name = required("fileName", node.has("fileName").then(|| node.text("fileName")));
        let entry = name.and_then(|name| Ok((name.into(), node.pixel_pair(["x", "y"], [0.0; 2])?)));
        entry.map_err(|error| error.within(format!("map {number}")))
    };
    root.list("maps").iter().zip(1..).map(read).collect()
}

/// The files beside the world whose names match. A pattern's two numbers give the place.
fn matched(
    patterns: &[Node],
    path: &Path,
    options: &ReadOptions,
    files: &Files,
) -> Result<Vec<Entry>> {
    if patterns.is_empty() {
        return Ok(Vec::new());
    }
    PATTERNS.check(patterns.len() as u64)?;
    let mut names = match &options.neighbors {
        Some(names) => names.clone(),
        None if files.is_on_disk() => files.names_in(&resolve(path, "")).map_err(unreadable)?,
        None => {
            let cause = "the world has patterns; open it by path, or give ReadOptions::neighbors";
            return Err(Error::new(ErrorKind::NeedsChoice, cause));
        }
    };
    // A pattern need not match a whole name, so it would find a map's backups and pictures too.
    names.retain(|name| {
        [".tmx", ".tmj", ".json", ".xml"].iter().any(|end| name.to_lowercase().ends_with(end))
    });
    let mut entries = Vec::new();
    for pattern in patterns {
        let within =
            |error: Error| error.within(format!("pattern {}", quoted(&pattern.text("regexp"))));
        match_pattern(pattern, &names, &mut entries).map_err(within)?;
    }
    Ok(entries)
}

fn match_pattern(pattern: &Node, names: &[String], entries: &mut Vec<Entry>) -> Result<()> {
    let regex = RegexBuilder::new(&pattern.text("regexp")).size_limit(MOST_PATTERN_BYTES).build();
    let regex = regex.map_err(Error::invalid)?;
    if regex.captures_len() != 3 {
        return Err(Error::invalid("it must capture two numbers, x and y"));
    }
    let step = pattern.pixel_pair(["multiplierX", "multiplierY"], [1.0; 2])?;
    let offset = pattern.pixel_pair(["offsetX", "offsetY"], [0.0; 2])?;
    for name in names {
        let Some(found) = regex.captures(name) else { continue };
        let along = |axis: usize| {
            let number = found.get(axis + 1).and_then(|it| it.as_str().parse::<i32>().ok());
            let place = number.and_then(|n| coordinate(f64::from(n) * step[axis] + offset[axis]));
            place.ok_or_else(|| {
                Error::invalid(format!("{} gives no place within 1e9", quoted(name)))
            })
        };
        entries.push((name.clone(), [along(0)?, along(1)?]));
        MAPS.check(entries.len() as u64)?;
    }
    Ok(())
}
