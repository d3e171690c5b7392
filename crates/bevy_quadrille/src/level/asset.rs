//! Loads a Tiled or LDtk file, with those that it refers to, as an asset.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use quadrille_maps::{Map, ReadOptions};
use serde::{Deserialize, Serialize};

/// A Tiled map or world, or an LDtk project. Spawn it with a [`LevelRoot`](crate::LevelRoot).
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(Map);

impl LevelAsset {
    /// The map, with its layers and the properties of its levels.
    pub fn map(&self) -> &Map {
        &self.0
    }
}

/// What a Tiled file needs but doesn't name, as the settings of its load.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// The asset path of the `.tiled-project`, which has the defaults of classes.
    pub project: Option<PathBuf>,
    /// The names of the files beside a `.world`, for its patterns to match.
    pub neighbors: Option<Vec<String>>,
}

#[derive(TypePath)]
pub(crate) struct LevelLoader;

/// An empty map, level and project in one. It stands in for a file that has yet to be fetched, so
/// that a reader goes on, and names all the files that it wants in one pass.
const BLANK: &[u8] =
    br#"{"type": "map", "tilewidth": 1, "tileheight": 1, "layerInstances": [], "folders": []}"#;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let options = settings.project.iter().fold(ReadOptions::new(), ReadOptions::project);
        let options = settings.neighbors.iter().fold(options, ReadOptions::neighbors);
        let opened = context.path().clone();
        // A reader can't wait for a file, so it runs again for each step in the chain of references.
        let mut fetched = HashMap::<PathBuf, Result<Vec<u8>, String>>::new();
        loop {
            let mut wanted = BTreeSet::new();
            let fetch = |path: &Path| match fetched.get(path) {
                Some(file) => file.clone().map_err(io::Error::other),
                None => {
                    wanted.insert(path.to_owned());
                    Ok(BLANK.to_vec())
                }
            };
            let map = Map::from_bytes_with(opened.path(), &bytes, &options, fetch);
            if wanted.is_empty() {
                return Ok(LevelAsset(map?));
            }
            for path in wanted {
                let asset = AssetPath::from_path_buf(path.clone())
                    .with_source(opened.source().clone_owned());
                let file = match asset.is_unapproved() {
                    true => Err("it is outside the folder of assets".into()),
                    false => {
                        context.read_asset_bytes(asset).await.map_err(|error| error.to_string())
                    }
                };
                fetched.insert(path, file);
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "world", "ldtk", "ldtkl"]
    }
}
