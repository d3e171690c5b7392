//! Turns a map's layers into colliders and objects, in the game's units.
//!
//! `levels` chooses the levels. For a bake, `select` makes a `plan` for each layer that counts, by a
//! `rule` or by `conventions`, and `build` carries it out. `listing` makes the `objects`. Both get
//! their shapes from `drawing`.

mod baked;
mod build;
mod conventions;
mod drawing;
mod figure;
mod levels;
mod listing;
mod materials;
mod notes;
mod objects;
mod options;
mod plan;
mod rule;
mod select;
mod subject;

use std::path::Path;

use quadrille::{Id, World};

use crate::error::{Result, quoted};
use crate::grids::EMPTY_NOTES;
use crate::map::Map;
use crate::model::Layer;
use crate::text::{folded, is_garbled};
pub use baked::{Baked, BakedLayer, BakedShape};
use build::Baker;
use materials::Numbering;
use notes::Notes;
pub use objects::{Level, Object, Objects};
pub use options::{Materials, Options};
pub use rule::Rule;
use subject::Subject;

/// What [`load`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The colliders that it inserted.
    pub ids: Vec<Id>,
    /// The conventions that it followed, as in [`Baked::notes`].
    pub notes: Vec<String>,
}

/// Reads a map and inserts what is solid by the usual conventions, in pixels with y down.
///
/// # Errors
///
/// As for [`Map::open`], [`Map::bake`] and [`Baked::insert_into`].
pub fn load(path: impl AsRef<Path>, world: &mut World) -> Result<Loaded> {
    let map = Map::open(path)?;
    let baked = map.bake(&Options::new())?;
    let ids = baked.insert_into(world).map_err(|error| error.within(&map.file))?;
    Ok(Loaded { ids, notes: baked.notes })
}

impl Map {
    /// Makes colliders of what is solid.
    ///
    /// ```
    /// use quadrille::{Filter, World};
    /// use quadrille_maps::{Map, Options};
    ///
    /// let no_other_files = |_: &_| Err(std::io::ErrorKind::NotFound.into());
    /// let map = Map::from_bytes("pit.txt", b"#..#\n#..#\n####\n", no_other_files)?;
    /// let mut world = World::new();
    /// map.bake(&Options::new().scale(16.0))?.insert_into(&mut world)?;
    ///
    /// let hit = world.query(Filter::SOLID).cast_ray([24.0, 0.0], [0.0, 64.0]).unwrap();
    /// assert_eq!((hit.point.y, hit.cell), (32.0, Some([1, 2])));
    /// # Ok::<(), quadrille_maps::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If nothing is solid, the error is [`NeedsChoice`](crate::ErrorKind::NeedsChoice) and lists
    /// the layers. It also fails on an unknown tile, or without a file that it needs.
    pub fn bake(&self, options: &Options) -> Result<Baked> {
        options.check()?;
        self.bake_layers(options).map_err(|error| error.within(&self.file))
    }

    fn bake_layers(&self, options: &Options) -> Result<Baked> {
        let mut notes = Notes(self.notes.clone());
        notes.0.retain(|note| options.empty.is_none() || !EMPTY_NOTES.contains(&&**note));
        let (_, layers) = levels::chosen(self, options, &mut notes)?;
        self.check_compared_text(&layers, options)?;
        let plans = select::plans(layers, options, &mut notes)?;
        let numbering = Numbering::new(options.materials.as_ref(), &plans)?;
        let mut baker = Baker::new(options, &numbering, notes);
        let layers = baker.layers(&plans)?;

        if layers.iter().all(|layer| layer.grid.is_empty() && layer.shapes.is_empty()) {
            let rule =
                options.solid.as_ref().map(|rule| format!(" by {}", quoted(&rule.to_string())));
            let cause =
                format!("{}: nothing is solid{}", plans[0].layer.place(), rule.unwrap_or_default());
            return Err(select::needs_choice(&cause, &self.layers.iter().collect::<Vec<_>>()));
        }
        let mut worlds = layers.iter().map(|layer| layer.level.as_ref().map(|level| &level.world));
        let first = worlds.next().flatten();
        if worlds.any(|world| world != first) {
            baker.notes.add_general(
                "the levels are from several worlds, which overlap; choose one as the level".into(),
            );
        }
        Ok(Baked { layers, notes: baker.notes.0 })
    }

    /// Fails if the options read the text of a property, and some of that text isn't UTF-8.
    fn check_compared_text(&self, layers: &[&Layer], options: &Options) -> Result<()> {
        let Some(error) = &self.garbled else { return Ok(()) };
        let rules = options.solid.iter().chain(&options.one_way);
        let mut keys = Vec::from_iter(rules.filter_map(Rule::compared_property).map(String::from));
        if let Some(Materials::Property(name)) = &options.materials {
            keys.push(folded(name));
        }
        let has_garbled = |subject: &Subject| {
            let mut values = keys.iter().filter_map(|key| subject.inherited_property(key));
            Ok(values.any(|value| is_garbled(&value.to_text())))
        };
        let is_used = layers.iter().any(|layer| plan::any_on(layer, has_garbled) == Ok(true));
        if is_used { Err(error.clone()) } else { Ok(()) }
    }
}
