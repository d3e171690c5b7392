//! Chooses the layers to bake, and the test for each, from the options or else by convention.

use std::collections::HashSet;

use super::conventions::Role;
use super::levels::{distinct, layer_names, named};
use super::notes::Notes;
use super::plan::{Plan, Test, any_on, is_marked_solid};
use super::rule::Kind;
use super::{Options, Rule};
use crate::error::{Error, ErrorKind, Result, listed, quoted};
use crate::model::{Layer, LayerKind, Source};
use crate::text::same_name;

const MARKS: &str = "a solid property, a solid class or drawn shapes";

/// `layers` are those of the chosen levels.
pub(super) fn plans<'a>(
    layers: Vec<&'a Layer>,
    options: &'a Options,
    notes: &mut Notes,
) -> Result<Vec<Plan<'a>>> {
    let layers = named("layer", layers, &options.layers, layer_names)?;
    let still = without_parallax(&layers, options, notes);
    let is_settled = !options.layers.is_empty() || layers.iter().any(|layer| layer.is_whole_file());
    let mut plans = Vec::new();
    // Each map of a Tiled world is read as it would be alone.
    let map_of =
        |layer: &Layer| layer.level.as_ref().filter(|it| it.stands_alone()).map(|it| it.index);
    for layers in still.chunk_by(|a, b| map_of(a) == map_of(b)) {
        let mut selector = Selector { options, notes, plans: Vec::new() };
        match (&options.solid, is_settled) {
            (Some(rule), true) => {
                layers.iter().for_each(|layer| selector.take(layer, Test::Chosen(rule), ""))
            }
            (Some(rule), false) => selector.by_rule(layers, rule)?,
            (None, true) => selector.as_marked_or_whole(layers, ""),
            (None, false) => selector.by_convention(layers)?,
        }
        let taken = selector.plans;
        if let (true, Some(_), Some(name)) =
            (taken.is_empty(), map_of(layers[0]), layers[0].level())
        {
            notes.add_general(format!("nothing is solid in the map {}", quoted(name)));
        }
        plans.extend(taken);
    }
    plans.sort_by_key(|plan| plan.layer.index);
    for rule in [&options.solid, &options.one_way].into_iter().flatten() {
        check_names(rule, &layers)?;
    }
    if plans.is_empty() {
        let cause = match &options.solid {
            Some(rule) => format!("nothing matches {}", quoted(&rule.to_string())),
            None => "no layer, tile or object is marked as solid in a usual way".into(),
        };
        let moving =
            if still.len() < layers.len() { ", except in layers with parallax" } else { "" };
        return Err(needs_choice(&(cause + moving), &layers));
    }
    Ok(plans)
}

/// A layer with parallax has no one place, so it is taken only on request.
fn without_parallax<'a>(
    layers: &[&'a Layer],
    options: &Options,
    notes: &mut Notes,
) -> Vec<&'a Layer> {
    let wants_all = options.solid.as_ref().is_some_and(|rule| rule.kind == Kind::Any)
        || (!options.layers.is_empty() && layers.iter().all(|layer| layer.has_parallax));
    let is_named =
        |layer: &Layer| options.layers.iter().any(|it| same_name(it, &layer.labels.name));
    let mut kept = layers.to_vec();
    kept.retain(|layer| {
        let is_kept = !layer.has_parallax || wants_all || is_named(layer);
        if layer.has_parallax {
            let outcome =
                if is_kept { "so it is placed as if it had none" } else { "so it is left out" };
            notes.add(layer, &format!("it has parallax, {outcome}"));
        }
        is_kept
    });
    kept
}

/// An error that lists what there is to choose from.
pub(super) fn needs_choice(cause: &str, layers: &[&Layer]) -> Error {
    let choices = match layers {
        [only] if only.is_whole_file() => format!("the values are {}", values_of(only)),
        _ => format!(
            "the map's layers: {}",
            distinct(layers.iter().filter_map(|layer| layer.name()))
        ),
    };
    Error::new(ErrorKind::NeedsChoice, format!("{cause}; {choices}"))
}

fn values_of(layer: &Layer) -> String {
    let values = layer.values().unwrap_or_default().into_iter();
    listed(values.map(|count| count.name.map_or(count.value.to_string(), |name| quoted(&name))))
}

/// A misspelt name among good ones would otherwise leave holes in silence.
fn check_names(rule: &Rule, layers: &[&Layer]) -> Result<()> {
    for name in rule.listed_names() {
        let is_defined = |layer: &&Layer| {
            layer.kind == LayerKind::Text
                || defined_names(layer).any(|own| same_name(own, name))
                || any_on(layer, |subject| {
                    subject.need_tileset()?;
                    Ok(subject.answers_to(name))
                }) != Ok(false)
        };
        if !layers.iter().any(is_defined) {
            let known = distinct(layers.iter().flat_map(|layer| defined_names(layer)));
            let cause =
                format!("no value or class is named {}; the map's names: {known}", quoted(name));
            return Err(Error::new(ErrorKind::NeedsChoice, cause));
        }
    }
    Ok(())
}

/// The classes, tags and groups of a layer's tiles, whether or not it uses them.
fn defined_names(layer: &Layer) -> impl Iterator<Item = &str> {
    let tiles = layer.palette.tiles().chain(layer.rule_palette.tiles());
    let names = tiles.flat_map(|tile| [&tile.labels.class].into_iter().chain(&tile.labels.tags));
    names.map(String::as_str).filter(|name| !name.is_empty())
}

fn those<'a>(layers: &[&'a Layer], test: impl Fn(&Layer) -> bool) -> Vec<&'a Layer> {
    layers.iter().copied().filter(|layer| test(layer)).collect()
}

/// Where there are IntGrids, other layers are only their decoration, unless their names say
/// otherwise. Art made by rules is often named after its IntGrid's purpose, so its name counts least.
fn without_decoration<'a>(layers: &[&'a Layer]) -> Vec<&'a Layer> {
    let int_grids = those(layers, |layer| layer.source == Source::IntGrid);
    let is_settled = int_grids.iter().any(|layer| Role::of(layer).is_taken());
    those(layers, |layer| match (layer.source, Role::of(layer)) {
        _ if int_grids.is_empty() || layer.kind == LayerKind::Objects => true,
        (Source::IntGrid, _) => true,
        (Source::Hand, Role::Scenery) => !is_settled,
        (Source::Hand, role) => role.is_taken(),
        (Source::Rules, role) => role.is_for_collision() && !is_settled,
    })
}

struct Selector<'a, 'n> {
    options: &'a Options,
    notes: &'n mut Notes,
    plans: Vec<Plan<'a>>,
}

impl<'a> Selector<'a, '_> {
    fn take(&mut self, layer: &'a Layer, test: Test<'a>, note: &str) {
        self.plans.push(Plan::new(layer, test, self.options));
        if !note.is_empty() {
            self.notes.add(layer, note);
        }
    }

    /// The user has said what is solid, but not where.
    fn by_rule(&mut self, layers: &[&'a Layer], rule: &'a Rule) -> Result<()> {
        let mut layers =
            if rule.is_by_value() { without_decoration(layers) } else { layers.to_vec() };
        // Each IntGrid has values of its own, so a number is meant for the collision layer.
        let is_numbered =
            matches!(rule.kind, Kind::Listed { .. }) && rule.listed_names().is_empty();
        let is_meant =
            |layer: &Layer| layer.kind == LayerKind::IntGrid && Role::of(layer).is_for_collision();
        let mut note = "";
        if is_numbered && layers.iter().any(|layer| is_meant(layer)) {
            (layers, note) = (those(&layers, is_meant), "taken for its name");
        }
        // These two rules would also take every spawn area and patrol route.
        let is_broad = matches!(rule.kind, Kind::Any | Kind::Shapes);
        let (doubtful, likely): (Vec<_>, _) = layers.into_iter().partition(|layer| {
            is_broad && layer.kind == LayerKind::Objects && !Role::of(layer).is_for_collision()
        });
        self.take_matching(&likely, rule, note)?;
        // LDtk's entities are a game's actors, and never a last resort.
        let doubtful = those(&doubtful, |layer| layer.depth().is_none());
        if self.plans.is_empty() {
            return self.take_matching(
                &doubtful,
                rule,
                "taken, as no other layer has anything solid",
            );
        }
        for layer in those(&doubtful, |layer| layer.object_count() != Ok(0)) {
            self.notes.add(layer, "left out, as an object layer that was not asked for by name");
        }
        Ok(())
    }

    fn take_matching(&mut self, layers: &[&'a Layer], rule: &'a Rule, note: &str) -> Result<()> {
        for layer in layers {
            if Plan::new(layer, Test::Chosen(rule), self.options).finds_any()? {
                self.take(layer, Test::Chosen(rule), note);
            }
        }
        Ok(())
    }

    /// Takes layers that are known to be wanted. If some of the tiles on one are marked as solid,
    /// the others are not solid, unless the layer exists for collision.
    fn as_marked_or_whole(&mut self, layers: &[&'a Layer], reason: &str) {
        let may_be_marked =
            |layer: &Layer| layer.kind == LayerKind::Tiles && !Role::of(layer).is_for_collision();
        let has_marks =
            |layer: &Layer| may_be_marked(layer) && any_on(layer, is_marked_solid) == Ok(true);
        // By name, so that a layer is read in one way in every level.
        let marked: HashSet<_> = those(layers, has_marks).into_iter().map(Layer::name).collect();
        for &layer in layers {
            let (test, solid) = match layer.kind {
                LayerKind::Tiles if marked.contains(&layer.name()) => {
                    (Test::Marked, format!("tiles with {MARKS} are solid"))
                }
                LayerKind::Tiles => (Test::Whole, "its tiles are solid".into()),
                LayerKind::Objects => (Test::Whole, "its objects are solid".into()),
                LayerKind::IntGrid => (Test::Whole, "its values are solid".into()),
                LayerKind::Text => (Test::Whole, "# is solid".into()),
                LayerKind::Numbers | LayerKind::Pixels => {
                    (Test::Whole, "every cell that isn't empty is solid".into())
                }
            };
            self.take(layer, test, &format!("{reason}{solid}"));
        }
    }

    fn by_convention(&mut self, layers: &[&'a Layer]) -> Result<()> {
        let main = without_decoration(layers);
        let with_role = |wanted: Role| those(&main, |layer| Role::of(layer) == wanted);
        self.as_marked_or_whole(
            &with_role(Role::SolidByProperty),
            "taken for its solid property; ",
        );
        self.as_marked_or_whole(&with_role(Role::SolidByName), "taken for its name; ");
        // A designer who paints a collision layer means the other tile layers to be looks alone.
        let is_painted = self.plans.iter().any(|plan| plan.layer.kind != LayerKind::Objects);
        for layer in with_role(Role::Scenery) {
            if is_painted && layer.kind != LayerKind::Objects {
                self.notes.add(layer, "left out, as the map has a collision layer");
            }
        }
        let scenery = those(&with_role(Role::Scenery), |layer| {
            !is_painted || layer.kind == LayerKind::Objects
        });
        self.as_marked_or_whole(&scenery, "taken for its name; ");

        let unknown = those(&with_role(Role::Unknown), |layer| layer.kind != LayerKind::Objects);
        let others = those(layers, |layer| Role::of(layer) == Role::Unknown);
        let is_lone_int_grid =
            |layer: &&Layer| layer.source == Source::IntGrid && layer.name() == unknown[0].name();
        if self.plans.is_empty() && !unknown.is_empty() && unknown.iter().all(is_lone_int_grid) {
            self.as_marked_or_whole(&unknown, "taken as the only likely IntGrid; ");
            self.by_marks(&those(&others, |layer| layer.source == Source::Hand), false)?;
        } else {
            self.by_marks(&others, is_painted)?;
        }
        for layer in with_role(Role::OneWay) {
            self.take(layer, Test::Whole, "taken as one-way for its name or property");
        }
        let taken: HashSet<_> = self.plans.iter().map(|plan| plan.layer.name()).collect();
        let left = those(&main, |layer| !taken.contains(&layer.name()));
        if !left.is_empty() {
            let names = distinct(left.iter().filter_map(|layer| layer.name()));
            self.notes.add_general(format!("layers not taken: {names}"));
        }
        Ok(())
    }

    /// Takes the layers on which some tiles or objects are marked as solid.
    fn by_marks(&mut self, layers: &[&'a Layer], is_painted: bool) -> Result<()> {
        let is_last_resort = self.plans.is_empty();
        for &layer in layers {
            match Plan::new(layer, Test::Marked, self.options).finds_any() {
                // Maps are often passed round without their tilesets, but a damaged one is a fault.
                Err(error) if is_last_resort || (!is_painted && error.kind() != ErrorKind::Io) => {
                    return Err(error);
                }
                Err(error) if !is_painted => self.notes.add_general(format!("left out {error}")),
                Ok(true) if is_painted && layer.kind != LayerKind::Objects => {
                    self.notes.add(layer, "left out, as the map has a collision layer");
                }
                Ok(true) => {
                    self.take(layer, Test::Marked, &format!("whatever has {MARKS} is solid"))
                }
                _ => {}
            }
        }
        Ok(())
    }
}
