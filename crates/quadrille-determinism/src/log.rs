//! Hashes and counts a scene's results.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Write};

use quadrille::{Result, World};

/// The hash of everything that one scene saw, and how many results there were of each kind.
#[derive(Debug, PartialEq, Eq)]
pub struct Log {
    scene: &'static str,
    hash: Fnv,
    counts: BTreeMap<&'static str, u64>,
    /// How many worlds were saved, and the hash of their bytes and checksums. `None` if none may be.
    saves: Option<(u64, Fnv)>,
}

impl Log {
    pub(crate) fn new(scene: &'static str, reloads: bool) -> Self {
        let saves = reloads.then_some((0, Fnv::START));
        Self { scene, hash: Fnv::START, counts: BTreeMap::new(), saves }
    }

    /// Now and then, by the hash so far, replaces a world with one that was saved and loaded.
    pub(crate) fn maybe_reload(&mut self, world: &mut World) -> Result<()> {
        let Some((count, hash)) = self.saves.as_mut().filter(|_| self.hash.0 >> 32 & 15 == 0)
        else {
            return Ok(());
        };
        let (mut bytes, method) = (Vec::new(), world.method());
        world.save(&mut bytes);
        *world = World::load(&bytes)?;
        world.set_method(method);
        hash.add(&bytes);
        hash.add(&world.checksum().to_le_bytes());
        *count += 1;
        Ok(())
    }

    /// How many times a world was saved and loaded.
    pub fn reloads(&self) -> u64 {
        self.saves.as_ref().map_or(0, |saves| saves.0)
    }

    /// The hash so far.
    pub fn hash(&self) -> u64 {
        self.hash.0
    }

    /// How many results of a kind there were.
    pub fn count(&self, kind: &str) -> u64 {
        self.counts.get(kind).copied().unwrap_or(0)
    }

    /// Adds results by their `Debug` text, which has every field and tells any two floats apart,
    /// 0.0 and -0.0 included.
    pub(crate) fn all(&mut self, kind: &'static str, results: impl IntoIterator<Item: Debug>) {
        let count = self.counts.entry(kind).or_default();
        for result in results {
            write!(self.hash, "{result:?},").expect("hashing never fails");
            *count += 1;
        }
        self.hash.add(b";");
    }

    pub(crate) fn one(&mut self, kind: &'static str, result: impl Debug) {
        self.all(kind, [result]);
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:6} {:016x}", self.scene, self.hash())?;
        self.counts.iter().try_for_each(|(kind, count)| write!(f, " {kind}={count}"))?;
        self.saves.iter().try_for_each(|(count, hash)| write!(f, " saves={count}:{:016x}", hash.0))
    }
}

/// The 64-bit FNV-1a hash.
#[derive(Debug, PartialEq, Eq)]
struct Fnv(u64);

impl Fnv {
    const START: Self = Self(0xcbf2_9ce4_8422_2325);

    fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}

impl Write for Fnv {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.add(text.as_bytes());
        Ok(())
    }
}
