//! Writes files so that a failure never damages an earlier one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, TempPath};

/// A file that is written in full under a temporary name. Dropping it removes it.
#[must_use]
pub struct Staged {
    /// There is none for a pipe or a device, which is written directly.
    temporary: Option<TempPath>,
    target: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        // A symbolic link stays, and the file that it leads to is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let written = create(&target).and_then(|(file, temporary)| {
            let mut out = BufWriter::new(&file);
            fill(&mut out)?;
            out.flush()?;
            if temporary.is_some() {
                file.sync_all()?;
            }
            Ok(temporary)
        });
        Ok(Self { temporary: written.with_context(|| cannot_write(path))?, target })
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<()> {
        let Some(temporary) = self.temporary else { return Ok(()) };
        let renamed = temporary.persist(&self.target).map_err(io::Error::from);
        renamed.with_context(|| cannot_write(&self.target))
    }
}

fn create(target: &Path) -> io::Result<(File, Option<TempPath>)> {
    let earlier = fs::metadata(target).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return Ok((File::options().write(true).open(target)?, None));
    }
    // It is created like any new file, since tempfile's own are for their owner alone.
    let (file, temporary) = Builder::new()
        .prefix(".quadrille-")
        .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))?
        .into_parts();
    if let Some(earlier) = earlier {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(earlier.permissions());
    }
    Ok((file, Some(temporary)))
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot be written", path.display())
}

/// Refuses an output that would replace `other`, which is this command's `role`.
pub fn ensure_apart(output: &Path, other: &Path, role: &str) -> Result<()> {
    let real = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    ensure!(
        real(output) != real(other),
        "{} is also the {role}; choose another name",
        output.display()
    );
    Ok(())
}
