//! The frame of a snapshot: a magic number, a version, a checksum, and tagged sections.

use super::{damaged, ensure};
use crate::{Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::borrow::Cow;

pub const MAGIC: [u8; 8] = *b"PLUMMET\0";
pub const VERSION: u32 = 1;
/// The magic number, the version and the checksum.
const PREFIX: usize = 16;

/// How a section is packed.
const PLAIN: u8 = 0;
const DEFLATED: u8 = 1;
const EFFORT: u8 = 2;
/// No section unpacks to more than this many times its size, so a small file cannot ask for much memory.
const MAX_RATIO: usize = 64;

pub type Tag = [u8; 4];

#[derive(Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn write(&mut self, tag: Tag, value: &impl Serialize) {
        let plain = postcard::to_allocvec(value).expect("plain data serialises");
        let mut packed = miniz_oxide::deflate::compress_to_vec(&plain, EFFORT);
        packed.resize(packed.len().max(plain.len().div_ceil(MAX_RATIO)), 0);
        let (method, bytes) = if packed.len() < plain.len() { (DEFLATED, &packed) } else { (PLAIN, &plain) };
        self.0.extend(tag.into_iter().chain([method]));
        self.0.extend([plain.len(), bytes.len()].into_iter().flat_map(|length| (length as u64).to_le_bytes()));
        self.0.extend(bytes);
    }
}

pub fn seal(writers: [Writer; 2]) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 4], &writers[0].0, &writers[1].0].concat();
    let checksum = crc32fast::hash(&bytes[PREFIX..]);
    bytes[PREFIX - 4..PREFIX].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    *bytes = rest;
    Ok(*first)
}

pub fn check_magic(start: &[u8]) -> Result<()> {
    match start.iter().zip(MAGIC).all(|(&byte, right)| byte == right) {
        true => Ok(()),
        false => Err(Error::new(ErrorKind::InvalidFile, "this is not a Plummet snapshot")),
    }
}

/// Gives the version.
pub fn verify(mut bytes: &[u8]) -> Result<u32> {
    check_magic(bytes)?;
    take::<8>(&mut bytes)?;
    let [version, checksum] = [take(&mut bytes)?, take(&mut bytes)?].map(u32::from_le_bytes);
    if version > VERSION {
        let cause = format!("the snapshot is of version {version}, and this release reads up to version {VERSION}");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    ensure(version > 0 && crc32fast::hash(bytes) == checksum, "its checksum is wrong, or it is cut short")?;
    Ok(version)
}

struct Section<'a> {
    tag: Tag,
    method: u8,
    length: usize,
    bytes: &'a [u8],
}

/// The sections that have not been read yet.
pub struct Reader<'a> {
    sections: Vec<Section<'a>>,
    /// Of all sections, unpacked.
    pub length: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self> {
        let (mut rest, mut sections) = (&bytes[PREFIX..], Vec::new());
        while !rest.is_empty() {
            let (tag, [method]) = (take(&mut rest)?, take(&mut rest)?);
            let [length, packed] = [take(&mut rest)?, take(&mut rest)?].map(u64::from_le_bytes);
            let [length, packed] = [length, packed].map(|length| usize::try_from(length).unwrap_or(usize::MAX));
            let bytes = rest.split_off(..packed).ok_or_else(|| damaged("a section runs past its end"))?;
            ensure(length.div_ceil(MAX_RATIO) <= packed, "a section claims to hold more than it can")?;
            sections.push(Section { tag, method, length, bytes });
        }
        Ok(Self { length: sections.iter().fold(0, |sum, section| sum.saturating_add(section.length)), sections })
    }

    fn remove(&mut self, tag: Tag) -> Option<Section<'a>> {
        Some(self.sections.remove(self.sections.iter().position(|section| section.tag == tag)?))
    }

    pub fn skip(&mut self, tag: Tag) {
        self.remove(tag);
    }

    pub fn required<T: DeserializeOwned>(&mut self, tag: Tag) -> Result<T> {
        self.optional(tag)?.ok_or_else(|| damaged(format_args!("it has no section {}", tag.escape_ascii())))
    }

    pub fn optional<T: DeserializeOwned>(&mut self, tag: Tag) -> Result<Option<T>> {
        let Some(Section { method, length, bytes, .. }) = self.remove(tag) else { return Ok(None) };
        let plain = match method {
            PLAIN => Some(Cow::Borrowed(bytes)),
            DEFLATED => miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, length).ok().map(Cow::Owned),
            _ => None,
        };
        match plain.as_deref().filter(|plain| plain.len() == length).map(postcard::take_from_bytes) {
            Some(Ok((value, []))) => Ok(Some(value)),
            _ => Err(damaged(format_args!("its section {} cannot be read", tag.escape_ascii()))),
        }
    }

    /// Nothing may be dropped in silence.
    pub fn finish(self) -> Result<()> {
        let unread = |section: &Section| damaged(format_args!("it has a stray section {}", section.tag.escape_ascii()));
        self.sections.first().map(unread).map_or(Ok(()), Err)
    }
}
