//! Hashes and counts a scene's results.

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Write};

/// The hash of everything that one scene saw, and how many results there were of each kind.
#[derive(Debug, PartialEq, Eq)]
pub struct Log {
    scene: &'static str,
    hash: Fnv,
    counts: BTreeMap<&'static str, u64>,
}

impl Log {
    pub(crate) fn new(scene: &'static str) -> Self {
        Self { scene, hash: Fnv(0xcbf2_9ce4_8422_2325), counts: BTreeMap::new() }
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
        self.counts.iter().try_for_each(|(kind, count)| write!(f, " {kind}={count}"))
    }
}

/// The 64-bit FNV-1a hash.
#[derive(Debug, PartialEq, Eq)]
struct Fnv(u64);

impl Fnv {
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
