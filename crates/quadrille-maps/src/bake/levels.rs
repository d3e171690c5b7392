//! Chooses levels by name and depth, and layers by name.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Options;
use super::notes::Notes;
use crate::error::{Error, ErrorKind, Result, listed, quoted};
use crate::map::Map;
use crate::model::{Layer, Level};
use crate::text::same_name;

/// The levels that the options ask for, and their layers.
pub(super) fn chosen<'a>(
    map: &'a Map,
    options: &Options,
    notes: &mut Notes,
) -> Result<(Vec<&'a Level>, Vec<&'a Layer>)> {
    let all = map.levels.iter().map(|level| &**level).collect();
    let mut levels = named("level", all, &options.levels, level_names)?;
    if options.depths.is_empty() {
        keep_nearest_depth(&mut levels, options, notes);
    } else {
        let depths = BTreeSet::from_iter(levels.iter().filter_map(|level| level.depth));
        if let Some(absent) = options.depths.iter().find(|depth| !depths.contains(depth)) {
            let known = listed(depths.iter().map(i32::to_string));
            let cause = format!("no level is at depth {absent}; the depths: {known}");
            return Err(Error::new(ErrorKind::NeedsChoice, cause));
        }
        levels.retain(|level| level.depth.is_some_and(|depth| options.depths.contains(&depth)));
    }
    let places: HashSet<_> = levels.iter().map(|level| level.index).collect();
    let is_chosen =
        |layer: &&Layer| layer.level.as_ref().is_none_or(|it| places.contains(&it.index));
    Ok((levels, map.layers.iter().filter(is_chosen).collect()))
}

/// Floors lie over each other, so each world keeps only the one nearest to 0, and any level that
/// was asked for by its own name.
fn keep_nearest_depth(levels: &mut Vec<&Level>, options: &Options, notes: &mut Notes) {
    let is_asked = |level: &Level| {
        level.names.iter().any(|own| options.levels.iter().any(|name| same_name(own, name)))
    };
    let distance = |depth: Option<i32>| depth.map(|depth| (depth.abs(), depth < 0));
    let mut nearest = HashMap::new();
    for level in levels.iter().copied() {
        let depth = nearest.entry(&level.world).or_insert(level.depth);
        *depth = std::cmp::min_by_key(*depth, level.depth, |&depth| distance(depth));
    }
    let mut left_out = BTreeSet::new();
    levels.retain(|level| {
        let is_kept = level.depth == nearest[&level.world] || is_asked(level);
        left_out.extend(level.depth.filter(|_| !is_kept));
        is_kept
    });
    if !left_out.is_empty() {
        let others = listed(left_out.iter().map(i32::to_string));
        notes.add_general(format!(
            "only the depth nearest 0 is taken, and levels at depth {others} are left out; \
            choose another with --depth N or Options::depth"
        ));
    }
}

fn level_names(level: &Level) -> Vec<&str> {
    level.names.iter().chain(&level.world).map(String::as_str).collect()
}

/// A layer's name, then those of its groups.
pub(super) fn layer_names(layer: &Layer) -> Vec<&str> {
    let groups = layer.labels.lineage().skip(1).map(|group| &*group.name);
    layer.name().into_iter().chain(groups.filter(|name| !name.is_empty())).collect()
}

pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut seen = HashSet::new();
    listed(names.filter(|&name| seen.insert(name)).map(quoted))
}

/// Those that answer to any of `wanted`, or all if that is empty. An exact match wins over one that
/// differs in case or punctuation.
pub(super) fn named<'a, T>(
    noun: &str,
    all: Vec<&'a T>,
    wanted: &[String],
    names: fn(&T) -> Vec<&str>,
) -> Result<Vec<&'a T>> {
    let mut chosen = vec![wanted.is_empty(); all.len()];
    for name in wanted {
        let is_exact = |item: &&T| names(item).contains(&&**name);
        let is_close = |item: &&T| names(item).iter().any(|own| same_name(own, name));
        let matches: &dyn Fn(&&T) -> bool =
            if all.iter().any(is_exact) { &is_exact } else { &is_close };
        if !all.iter().any(matches) {
            let known = distinct(all.iter().filter_map(|item| names(item).first().copied()));
            let cause = format!("there is no {noun} {}; the map's {noun}s: {known}", quoted(name));
            return Err(Error::new(ErrorKind::NeedsChoice, cause));
        }
        chosen.iter_mut().zip(&all).for_each(|(chosen, item)| *chosen |= matches(item));
    }
    Ok(all.into_iter().zip(chosen).filter_map(|(item, chosen)| chosen.then_some(item)).collect())
}
