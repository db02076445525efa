//! Files that appear whole or not at all.

use atomic_write_file::AtomicWriteFile;
use plummet_core::{Error, ErrorKind, Result};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Takes the place of whatever is at its path on [`OutputFile::commit`]. Dropped before that, it leaves no trace.
pub(crate) struct OutputFile {
    path: PathBuf,
    target: Target,
}

enum Target {
    Staged(BufWriter<AtomicWriteFile>),
    /// A device or a pipe, which must be written to and not replaced.
    Stream(BufWriter<Box<dyn Write + Send>>),
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self> {
        let target = Self::open(path).map_err(|cause| failure(path, cause))?;
        Ok(Self { path: path.into(), target })
    }

    fn open(path: &Path) -> io::Result<Target> {
        // These may lead to a plain file that the shell has opened, perhaps to add to it.
        match path.to_str() {
            Some("/dev/stdout") => return Ok(Target::Stream(BufWriter::new(Box::new(io::stdout())))),
            Some("/dev/stderr") => return Ok(Target::Stream(BufWriter::new(Box::new(io::stderr())))),
            _ => {}
        }
        let mut destination = path.to_owned();
        if let Ok(existing) = fs::metadata(path) {
            // This refuses a folder or a protected file now, and changes nothing.
            let file = File::options().write(true).open(path)?;
            if !existing.is_file() {
                return Ok(Target::Stream(BufWriter::new(Box::new(file))));
            }
            destination = fs::canonicalize(path)?;
        }
        AtomicWriteFile::open(destination).map(|file| Target::Staged(BufWriter::new(file)))
    }

    /// An error that names this file.
    pub fn failure(&self, cause: impl Display) -> Error {
        failure(&self.path, cause)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer().write_all(bytes).map_err(|cause| self.failure(cause))
    }

    /// Commits only once every file is safely written, so that a full disk spoils none of the old ones.
    pub fn commit(mut files: Vec<Self>) -> Result<()> {
        for file in &mut files {
            file.writer().flush().map_err(|cause| file.failure(cause))?;
        }
        for Self { path, target } in files {
            if let Target::Staged(writer) = target {
                let staged = writer.into_inner().map_err(|cause| failure(&path, cause))?;
                staged.commit().map_err(|cause| failure(&path, cause))?;
            }
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.target {
            Target::Staged(writer) => writer,
            Target::Stream(writer) => writer,
        }
    }
}

fn failure(path: &Path, cause: impl Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write {}: {cause}", path.display()))
}
