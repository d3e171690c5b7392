//! The arguments that name a map, which `bake` and `info` share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use quadrille_maps::{Map, ReadOptions};

use crate::output::ensure_apart;

#[derive(clap::Args)]
pub struct Source {
    /// A .tmx, .tmj, .json, .world, .ldtk, .png, .csv or .txt file
    pub map: PathBuf,
    /// Take classes and enums from this .tiled-project, and not the nearest to the map
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
}

impl Source {
    pub fn open(&self) -> Result<Map> {
        let options = self.project.iter().fold(ReadOptions::new(), ReadOptions::project);
        Ok(Map::open_with(&self.map, &options)?)
    }

    /// Refuses an output that would replace one of these files.
    pub fn ensure_apart(&self, output: &Path) -> Result<()> {
        ensure_apart(output, &self.map, "map")?;
        self.project.iter().try_for_each(|project| ensure_apart(output, project, "project"))
    }
}
