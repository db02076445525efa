//! Snapshots as files.

use super::{Snapshot, container};
use crate::{Error, ErrorKind, Result};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// In bytes: about three million bodies.
const LARGEST_FILE: u64 = 1 << 31;

fn check_size(bytes: u64, path: &Path) -> Result<()> {
    let cause = || Error::new(ErrorKind::LimitExceeded, "a snapshot's file holds at most 2 GiB").about(path.display());
    if bytes <= LARGEST_FILE { Ok(()) } else { Err(cause()) }
}

impl Snapshot {
    /// Reads a file, and checks its version and checksum.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let failure = |cause| Error::new(ErrorKind::Io, format!("cannot read {}: {cause}", path.display()));
        let (mut file, mut bytes) = (File::open(path).map_err(failure)?, Vec::new());
        // The start comes first, so that a huge file of another kind is refused at once.
        (&mut file).take(container::MAGIC.len() as u64).read_to_end(&mut bytes).map_err(failure)?;
        if container::check_magic(&bytes).is_ok() {
            check_size(file.metadata().map_err(failure)?.len(), path)?;
            file.take(LARGEST_FILE).read_to_end(&mut bytes).map_err(failure)?;
        }
        Self::from_bytes(bytes).map_err(|error| error.about(path.display()))
    }

    /// Writes a file, by convention `NAME.plummet`. An older one stays whole until the new one is, even if the program is
    /// killed meanwhile.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        check_size(self.as_bytes().len() as u64, path)?;
        // A link is followed, not replaced.
        let written = replace(&fs::canonicalize(path).unwrap_or_else(|_| path.into()), self.as_bytes());
        written.map_err(|cause| Error::new(ErrorKind::Io, format!("cannot write {}: {cause}", path.display())))
    }
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("something is there that is no ordinary, writable file"));
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut file, bytes)?;
    file.commit()
}

#[cfg(target_family = "wasm")]
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_added_extension("partial");
    fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path))
}
