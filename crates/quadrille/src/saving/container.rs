//! The header around a save, which tells a short, a damaged and a newer one apart.

use alloc::vec::Vec;

use super::stream::{Reader, Writer};
use crate::error::{Error, Result};

/// Of the state. A change to it needs a new number, and code that still reads every earlier one.
const VERSION: u32 = 1;
/// Of the caches. Any change to what they hold needs a new number, and no more.
const CACHE_REVISION: u32 = 3;
const HEADER: usize = 40;

#[derive(Clone, Copy)]
pub(crate) enum Contents {
    World,
    Chunk,
}

impl Contents {
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::World => b"QDRWORLD",
            Self::Chunk => b"QDRCHUNK",
        }
    }

    fn mismatch(self) -> Error {
        let problem = match self {
            Self::World => "this is not a saved world: it doesn't start with QDRWORLD",
            Self::Chunk => "this is not a saved chunk: it doesn't start with QDRCHUNK",
        };
        Error::WrongKind { problem }
    }
}

pub(crate) struct Saver {
    pub state: Writer,
    pub cache: Writer,
}

impl Saver {
    /// Replaces `out` with a whole save of what `write` puts.
    pub(crate) fn run(contents: Contents, out: &mut Vec<u8>, write: impl FnOnce(&mut Self)) {
        out.clear();
        out.resize(HEADER, 0);
        let mut saver = Self { state: Writer(core::mem::take(out)), cache: Writer(Vec::new()) };
        write(&mut saver);
        let lengths = [saver.state.0.len() - HEADER, saver.cache.0.len()];
        *out = saver.state.0;
        out.extend_from_slice(&saver.cache.0);

        let (header, body) = out.split_at_mut(HEADER);
        header[..8].copy_from_slice(contents.magic());
        header[8..12].copy_from_slice(&VERSION.to_le_bytes());
        header[12..16].copy_from_slice(&CACHE_REVISION.to_le_bytes());
        header[16..24].copy_from_slice(&(lengths[0] as u64).to_le_bytes());
        header[24..32].copy_from_slice(&(lengths[1] as u64).to_le_bytes());
        header[32..36].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        let own = crc32fast::hash(&header[..36]);
        header[36..].copy_from_slice(&own.to_le_bytes());
    }
}

pub(crate) struct Loader<'a> {
    pub state: Reader<'a>,
    /// `None` if another version wrote the caches.
    pub cache: Option<Reader<'a>>,
}

impl<'a> Loader<'a> {
    /// Checks a save, and has `read` take all that is in it.
    pub(crate) fn run<T>(
        contents: Contents,
        bytes: &'a [u8],
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut loader = Self::open(contents, bytes)?;
        let value = read(&mut loader)?;
        loader.state.finish()?;
        loader.cache.map_or(Ok(()), Reader::finish).map(|()| value)
    }

    fn open(contents: Contents, bytes: &'a [u8]) -> Result<Self> {
        if bytes.iter().zip(contents.magic()).any(|(found, expected)| found != expected) {
            return Err(contents.mismatch());
        }
        let found = bytes.len() as u64;
        let Some((header, body)) = bytes.split_first_chunk::<HEADER>() else {
            return Err(Error::ShortSave { found, expected: HEADER as u64 });
        };
        let number = |at: usize, len: usize| {
            header[at..at + len].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let damaged = |part, at| Err(Error::DamagedSave { part, at });
        if number(36, 4) != u64::from(crc32fast::hash(&header[..36])) {
            return damaged("checksum of the header", 36);
        }
        match number(8, 4) as u32 {
            0 => return damaged("version", 8),
            1..=VERSION => {}
            version => return Err(Error::NewerSave { version, newest: VERSION }),
        }
        let expected = number(16, 8).saturating_add(number(24, 8)).saturating_add(HEADER as u64);
        if found < expected {
            return Err(Error::ShortSave { found, expected });
        } else if found > expected {
            return damaged("ending, which goes on past the stated length", expected);
        } else if number(32, 4) != u64::from(crc32fast::hash(body)) {
            return damaged("checksum of the contents", 32);
        }
        let (state, cache) = body.split_at(number(16, 8) as usize);
        let is_known = number(12, 4) == u64::from(CACHE_REVISION);
        Ok(Self {
            state: Reader::new(state, HEADER),
            cache: is_known.then(|| Reader::new(cache, HEADER + state.len())),
        })
    }

    /// Names what is read from here on, for errors.
    pub(crate) fn begin(&mut self, part: &'static str) {
        self.state.part = part;
        self.cache.iter_mut().for_each(|cache| cache.part = part);
    }
}
