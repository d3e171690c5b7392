//! Writes files so that a failure never damages an earlier one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A file that is written in full under a temporary name. Dropping it removes it.
#[must_use]
pub struct Staged {
    /// There is none for a pipe or a device, which is written directly.
    temporary: Option<PathBuf>,
    target: PathBuf,
}

impl Staged {
    pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Self> {
        // A symbolic link stays, and the file that it leads to is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let mut staged = Self { temporary: None, target };
        let written = staged.create().and_then(|file| {
            let mut out = BufWriter::new(&file);
            fill(&mut out)?;
            out.flush()?;
            if staged.temporary.is_some() { file.sync_all() } else { Ok(()) }
        });
        written.with_context(|| cannot_write(path))?;
        Ok(staged)
    }

    /// Puts the file in its place.
    pub fn commit(mut self) -> Result<()> {
        if let Some(temporary) = &self.temporary {
            fs::rename(temporary, &self.target).with_context(|| cannot_write(&self.target))?;
        }
        self.temporary = None;
        Ok(())
    }

    fn create(&mut self) -> io::Result<File> {
        let earlier = fs::metadata(&self.target).ok();
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return File::options().write(true).open(&self.target);
        }
        let path = self.target.with_file_name(format!(".quadrille-{:x}.tmp", fastrand::u64(..)));
        let file = File::create_new(&path)?;
        self.temporary = Some(path);
        if let Some(earlier) = earlier {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(earlier.permissions());
        }
        Ok(file)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let _ = fs::remove_file(temporary);
        }
    }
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
