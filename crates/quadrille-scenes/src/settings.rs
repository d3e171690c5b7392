//! Choosing a scene, and starting it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quadrille_maps::Map;

use crate::{Horde, Scene, Ship, Slimes, Sprites, Swarm, Tanks, Wreckage};

const USUAL_FIELD: f32 = 1500.0;
/// More sprites than this get a larger field by default, or their pairs would fill the memory.
const DENSEST_CROWD: f32 = 20_000.0;

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a scene could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range.
    #[error("{0}")]
    Setting(String),
    /// The library refused a call.
    #[error(transparent)]
    Collision(#[from] quadrille::Error),
    /// The map could not be read.
    #[error(transparent)]
    Map(#[from] quadrille_maps::Error),
}

/// One of the scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// See [`Swarm`].
    Swarm,
    /// See [`Sprites`].
    Sprites,
    /// See [`Slimes`].
    Slimes,
    /// See [`Tanks`].
    Tanks,
    /// See [`Ship`].
    Ship,
    /// See [`Horde`].
    Horde,
    /// See [`Wreckage`].
    Wreckage,
}

impl Kind {
    /// Every scene.
    pub const ALL: [Self; 7] = [
        Self::Swarm,
        Self::Sprites,
        Self::Slimes,
        Self::Tanks,
        Self::Ship,
        Self::Horde,
        Self::Wreckage,
    ];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["swarm", "sprites", "slimes", "tanks", "ship", "horde", "wreckage"][self as usize]
    }

    /// What [`Settings::count`] counts, in the plural.
    pub fn counted(self) -> &'static str {
        ["agents", "sprites", "slimes", "bullets", "ships", "agents", "crates"][self as usize]
    }

    /// The counts that it can have.
    pub fn counts(self) -> RangeInclusive<usize> {
        match self {
            Self::Swarm | Self::Sprites | Self::Slimes | Self::Horde => 1..=1_000_000,
            Self::Tanks => 0..=5000,
            Self::Ship => 1..=40,
            Self::Wreckage => 0..=20_000,
        }
    }

    /// Starts it.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the map can't be read.
    pub fn start(self, settings: &Settings) -> Result<Box<dyn Scene>> {
        Ok(match self {
            Self::Swarm => Box::new(Swarm::new(settings)?),
            Self::Sprites => Box::new(Sprites::new(settings)?),
            Self::Slimes => Box::new(Slimes::new(settings)?),
            Self::Tanks => Box::new(Tanks::new(settings)?),
            Self::Wreckage => Box::new(Wreckage::new(settings)?),
            Self::Ship => Box::new(Ship::new(settings)?),
            Self::Horde => Box::new(Horde::new(settings)?),
        })
    }
}

/// How a scene starts. Each scene ignores the settings of the others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Decides all that is random.
    pub seed: u64,
    /// How many things there are, if not the scene's usual number.
    pub count: Option<usize>,
    /// Gives `swarm` paddles and goals.
    pub pong: bool,
    /// The least and greatest side of a sprite.
    pub sides: [f32; 2],
    /// The side of the sprites' field. By default it is 1,500, or more for over 20,000 sprites.
    pub field: Option<f32>,
    /// The share of the sprites that are fixed, from 0 to 1.
    pub fixed: f32,
    /// A map file for `ship`, in place of the caves.
    pub map: Option<PathBuf>,
    /// Files by their bare names, as a browser gives them. If the map is among them, it and all
    /// that it refers to are read from here.
    pub files: Arc<BTreeMap<OsString, Vec<u8>>>,
}

impl Default for Settings {
    fn default() -> Self {
        let (sides, files) = ([1.0, 21.0], Arc::default());
        Self { seed: 1, count: None, pong: false, sides, field: None, fixed: 0.0, map: None, files }
    }
}

impl Settings {
    /// The count that this scene would have.
    pub fn count_for(&self, kind: Kind) -> usize {
        self.count.unwrap_or(match kind {
            Kind::Swarm if self.pong => 1,
            Kind::Swarm => 1000,
            Kind::Sprites => 250,
            Kind::Slimes => 600,
            Kind::Tanks => 30,
            Kind::Ship => 4,
            Kind::Wreckage => 135,
            Kind::Horde => 5000,
        })
    }

    /// The side that the sprites' field would have.
    pub fn field_side(&self) -> f32 {
        let crowding = self.count_for(Kind::Sprites) as f32 / DENSEST_CROWD;
        self.field.unwrap_or(USUAL_FIELD * crowding.max(1.0).sqrt())
    }

    pub(crate) fn read_map(&self, path: &Path) -> Result<Map> {
        let fetch = |path: &Path| {
            let bytes = path.file_name().and_then(|name| self.files.get(name));
            bytes.cloned().ok_or_else(|| io::Error::other("drop it on the page too"))
        };
        Ok(match fetch(path) {
            Ok(bytes) => Map::from_bytes(path, &bytes, fetch)?,
            Err(_) => Map::open(path)?,
        })
    }

    pub(crate) fn checked_count(&self, kind: Kind) -> Result<usize> {
        check(&format!("the count of {}", kind.counted()), self.count_for(kind), kind.counts())
    }
}

/// The value, if it is in range.
pub(crate) fn check<T>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T>
where
    T: PartialOrd + Display,
{
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Error::Setting(format!("{name} is {value}, but must be from {least} to {most}")))
}
