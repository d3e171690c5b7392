//! Fetches a map's file and those that it refers to.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::document::Node;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{BYTES, Budget};
use crate::text::Text;

type Fetch<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// The files that a map refers to.
pub(crate) struct Files<'a> {
    /// The user's callback. Without one, files are on disk.
    fetch: Option<Fetch<'a>>,
    pub bytes: Budget,
    /// The error for the first property value that isn't UTF-8.
    pub garbled: Option<Error>,
}

impl<'a> Files<'a> {
    pub fn on_disk() -> Self {
        Self { fetch: None, bytes: Budget::new(BYTES), garbled: None }
    }

    pub fn fetched_by(fetch: Fetch<'a>) -> Self {
        Self { fetch: Some(fetch), ..Self::on_disk() }
    }

    pub fn is_on_disk(&self) -> bool {
        self.fetch.is_none()
    }

    /// The names of the files in a folder on disk, in order.
    pub fn names_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(Path::new(".").join(folder))?.filter_map(io::Result::ok);
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_dir()));
        let mut names = Vec::from_iter(files.filter_map(|it| it.file_name().into_string().ok()));
        names.sort();
        Ok(names)
    }

    /// Refuses files that will pass the limit together, before any is read.
    pub fn expect(&self, paths: &[PathBuf]) -> Result<()> {
        let mut bytes = self.bytes.clone();
        let found = paths.iter().filter(|_| self.is_on_disk()).filter_map(|it| it.metadata().ok());
        found.filter(Metadata::is_file).try_for_each(|file| bytes.spend(file.len() as usize))
    }

    /// Fetches and parses a document, and hands it to `read`. An error names the file.
    /// `files` finds these files in their `owner`, which `read` may use to fetch more.
    pub fn read<O, T>(
        owner: &mut O,
        files: impl Fn(&mut O) -> &mut Self,
        path: &Path,
        read: impl FnOnce(&mut O, Node) -> Result<T>,
    ) -> Result<T> {
        let result = files(owner).fetch(path).and_then(|bytes| {
            let text = Text::decode(&bytes)?;
            let root = files(owner).parse(&text, Some(path))?;
            read(owner, root).map_err(|error| text.explain(error))
        });
        result.map_err(|error| error.within(path.display()))
    }

    /// Parses a document. `path` is none for the file that was opened.
    pub fn parse<'t>(&mut self, text: &'t Text, path: Option<&Path>) -> Result<Node<'t>> {
        let (root, mut garbled) = (Node::parse(text).map_err(|error| text.explain(error))?, None);
        root.check_text(text, &mut garbled)?;
        let garbled =
            garbled.map(|error| path.iter().fold(error, |it, path| it.within(path.display())));
        self.garbled = self.garbled.take().or(garbled);
        Ok(root)
    }

    fn fetch(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.bytes.spend(0)?;
        let bytes = self.fetch.as_mut().map_or_else(|| read_referred(path), |fetch| fetch(path));
        let bytes = bytes.map_err(unreadable)?;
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
fn read_referred(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    read_all(File::open(path)?, metadata.len())
}

/// Where `reference`, found in the file `from`, leads. `..` is resolved without
/// the file system, as the editors do, so that the result can be an archive's key.
pub(crate) fn resolve(from: &Path, reference: &str) -> PathBuf {
    tidied(&from.parent().unwrap_or(from).join(reference.replace('\\', "/")))
}

/// Where `reference`, found in the file `from`, leads from the folder of `opened`.
pub(crate) fn seen_from(opened: &Path, from: &Path, reference: &str) -> PathBuf {
    if from.parent() == opened.parent()
        || Path::new(reference).has_root()
        || reference.contains(':')
    {
        return reference.into();
    }
    let (folder, target) = (absolute(&resolve(opened, "")), absolute(&resolve(from, reference)));
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(target.components().skip(shared)).collect()
}

pub(crate) fn absolute(path: &Path) -> PathBuf {
    tidied(&std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()))
}

fn tidied(joined: &Path) -> PathBuf {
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
