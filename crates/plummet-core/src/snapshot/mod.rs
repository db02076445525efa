//! Snapshots as bytes. What the sections mean is for the worlds to say; `docs/snapshot-format.md` has the whole.

mod container;
mod file;

pub use container::{Reader, Tag, VERSION, Writer};

use crate::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

const HEAD: Tag = *b"HEAD";

/// A whole world at one moment, as bytes that any machine and any later release can read. Clones share their bytes.
///
/// A world that is restored from it hands out the same handles and, in the same release, repeats the first world's steps
/// bit for bit.
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    bytes: Arc<[u8]>,
    version: u32,
    head: Head,
}

/// What can be told of a snapshot without restoring it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub dimensions: u8,
    pub time: f64,
    pub hash: u64,
    pub counts: Vec<(String, u64)>,
    pub assets: Vec<String>,
}

impl Snapshot {
    /// Checks the bytes' version and checksum.
    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        let version = container::verify(&bytes)?;
        let head = Reader::new(&bytes)?.required(HEAD)?;
        Ok(Self { bytes, version, head })
    }

    /// What a file of it holds.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Of its format.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// 2 or 3.
    pub fn dimensions(&self) -> u32 {
        self.head.dimensions.into()
    }

    /// The time that its world had simulated, in seconds.
    pub fn time(&self) -> f64 {
        self.head.time
    }

    /// The hash that its world had.
    pub fn hash(&self) -> u64 {
        self.head.hash
    }

    /// Each kind of object that it holds any of, with their number. A kind is named as the world's listing of it is:
    /// `bodies`, `colliders`, `joints`, `soft_bodies` and so on.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.head.counts.iter().map(|(kind, count)| (kind.as_str(), *count))
    }

    /// How many objects of one [kind](Snapshot::counts) it holds.
    pub fn count(&self, kind: &str) -> u64 {
        self.counts().find(|&(known, _)| known == kind).map_or(0, |(_, count)| count)
    }

    /// The names of the shapes that it leaves out, and needs handed back, in order.
    pub fn assets(&self) -> impl Iterator<Item = &str> {
        self.head.assets.iter().map(String::as_str)
    }
}

pub fn seal(head: Head, sections: Writer) -> Snapshot {
    let mut first = Writer::default();
    first.write(HEAD, &head);
    Snapshot { bytes: container::seal([first, sections]).into(), version: VERSION, head }
}

/// The sections after the head.
pub fn sections(snapshot: &Snapshot) -> Result<Reader<'_>> {
    let mut reader = Reader::new(&snapshot.bytes)?;
    reader.skip(HEAD);
    Ok(reader)
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Head { dimensions, counts, .. } = &self.head;
        write!(f, "Snapshot({dimensions}D, {} bytes, {counts:?})", self.bytes.len())
    }
}

/// Something amiss with a shape that a snapshot names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AssetWarning {
    /// The resolver does not know this name. The bodies that use it have been left out, with their joints.
    Missing(String),
    /// The resolver's shape of this name is not the one that was saved. It has been used all the same.
    Changed(String),
}

impl fmt::Display for AssetWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(name) => write!(f, "the asset \"{name}\" is unknown, so the bodies that use it are left out"),
            Self::Changed(name) => write!(f, "the asset \"{name}\" has changed since the snapshot was taken"),
        }
    }
}

pub fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidFile, format!("the snapshot is damaged: {cause}"))
}

/// An error unless something `holds` that every snapshot has.
pub fn ensure(holds: bool, cause: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(cause)) }
}

/// A value's number in a file: its place in a list that is only ever added to.
pub fn code<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().position(|known| *known == value).expect("the list has every value") as u8
}

/// The reverse of [`code`].
pub fn decode<T: Copy>(what: &str, list: &[T], code: u8) -> Result<T> {
    list.get(usize::from(code)).copied().ok_or_else(|| damaged(format_args!("there is no {what} number {code}")))
}
