//! Fetches a map's file and those that it refers to.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::limits::{BYTES, Budget};

/// The files that a map refers to, fetched through the user's callback.
pub(crate) struct Files<'a> {
    fetch: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    bytes: Budget,
}

impl<'a> Files<'a> {
    pub fn new(fetch: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>) -> Self {
        Self { fetch, bytes: Budget::new(BYTES) }
    }

    /// Fetches `path` and parses it. An error from either names the file.
    pub fn parse<T>(&mut self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        self.fetch(path).and_then(|bytes| parse(&bytes)).map_err(|e| e.within(path.display()))
    }

    pub fn fetch(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.bytes.spend(0)?;
        let bytes = (self.fetch)(path).map_err(unreadable)?;
        self.bytes.spend(bytes.len())?;
        Ok(bytes)
    }
}

pub(crate) fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => Error::new(ErrorKind::Io, "no such file"),
        io::ErrorKind::FileTooLarge => Error::new(ErrorKind::TooLarge, error),
        _ => Error::new(ErrorKind::Io, format!("cannot be read: {error}")),
    }
}

/// Reads to the end, or to the limit on bytes.
pub(crate) fn read_all(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let check =
        |size| BYTES.check(size).map_err(|e| io::Error::new(io::ErrorKind::FileTooLarge, e));
    check(expected)?;
    let mut bytes = Vec::with_capacity(expected as usize);
    reader.take(BYTES.most + 1).read_to_end(&mut bytes)?;
    check(bytes.len() as u64)?;
    Ok(bytes)
}

/// Reads a file that the user named, which may be a pipe.
pub(crate) fn read_named(path: &Path) -> Result<Vec<u8>> {
    File::open(path)
        .and_then(|file| read_all(&file, file.metadata()?.len()))
        .map_err(|error| unreadable(error).within(path.display()))
}

/// Reads a file that a map named. A pipe or a device could block for ever, so it is refused.
pub(crate) fn read_referred(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    read_all(File::open(path)?, metadata.len())
}

/// Where `reference`, found in the file `from`, leads. `..` is resolved without
/// the file system, as the editors do, so that the result can be an archive's key.
pub(crate) fn resolve(from: &Path, reference: &str) -> PathBuf {
    let joined = from.parent().unwrap_or(from).join(reference.replace('\\', "/"));
    let mut path = PathBuf::new();
    for part in joined.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            part => path.push(part),
        }
    }
    path
}
