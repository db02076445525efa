//! The table of shapes, in which each is held once, and the shapes that are only named.

use super::{Archive, Resolver};
use crate::Result;
use crate::api::Units;
use crate::random::scramble;
use crate::snapshot::{AssetWarning, damaged, ensure};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The caches list each piece of each collider in at least this many bytes, so a few bytes cannot ask for millions.
const BYTES_PER_PIECE: usize = 3;

/// Where a collider's shape comes from.
#[derive(Serialize, Deserialize)]
pub enum Source {
    Table(u32),
    Asset { name: String, fingerprint: u64 },
}

/// Gathers shapes for writing. Members come before the shapes that they are in.
pub struct Library<S: Archive> {
    pub records: Vec<S::ShapeRecord>,
    pub assets: BTreeSet<String>,
    by_address: FxHashMap<usize, u32>,
    by_content: FxHashMap<Vec<u8>, u32>,
    fingerprints: FxHashMap<usize, u64>,
}

impl<S: Archive> Default for Library<S> {
    fn default() -> Self {
        let (records, assets, by_address, by_content, fingerprints) = Default::default();
        Self { records, assets, by_address, by_content, fingerprints }
    }
}

impl<S: Archive> Library<S> {
    pub fn source(&mut self, shape: &S::Shape, asset: Option<&str>) -> Source {
        let Some(name) = asset else { return Source::Table(self.number(shape)) };
        self.assets.insert(name.into());
        let fingerprint = *self.fingerprints.entry(S::shape_address(shape)).or_insert_with(|| fingerprint::<S>(shape));
        Source::Asset { name: name.into(), fingerprint }
    }

    fn number(&mut self, shape: &S::Shape) -> u32 {
        if let Some(&known) = self.by_address.get(&S::shape_address(shape)) {
            return known;
        }
        let record = S::describe_shape(shape, &mut |member| self.number(member));
        let number = *self.by_content.entry(encoded(&record)).or_insert_with(|| {
            self.records.push(record);
            self.records.len() as u32 - 1
        });
        self.by_address.insert(S::shape_address(shape), number);
        number
    }
}

fn encoded(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data serialises")
}

/// Of the table that would hold this shape alone.
fn fingerprint<S: Archive>(shape: &S::Shape) -> u64 {
    let mut library = Library::<S>::default();
    library.number(shape);
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    encoded(&library.records).chunks(8).fold(0, |hash, bytes| scramble(hash ^ word(bytes)).wrapping_add(1))
}

/// The shapes that have been read, each with how many pieces it has at least.
pub struct Shelf<S: Archive> {
    shapes: Vec<(S::Shape, usize)>,
    allowance: usize,
}

impl<S: Archive> Shelf<S> {
    /// For a snapshot that unpacks to so many bytes.
    pub fn new(records: Vec<S::ShapeRecord>, units: Units, bytes: usize) -> Result<Self> {
        let mut shelf = Self { shapes: Vec::new(), allowance: bytes / BYTES_PER_PIECE };
        for record in records {
            let mut pieces = 0usize;
            let mut member = |number| {
                let (shape, count) = shelf.get(number)?;
                pieces = pieces.saturating_add(count);
                Ok(shape)
            };
            let shape = S::build_shape(record, &mut member, units)?;
            shelf.shapes.push((shape, pieces.max(1)));
        }
        Ok(shelf)
    }

    fn get(&self, number: u32) -> Result<(S::Shape, usize)> {
        let missing = || damaged(format_args!("it names shape {number}, which it does not hold"));
        self.shapes.get(number as usize).cloned().ok_or_else(missing)
    }

    /// For one collider.
    pub fn take(&mut self, number: u32) -> Result<S::Shape> {
        let (shape, pieces) = self.get(number)?;
        ensure(pieces <= self.allowance, "its shapes have more pieces than it has room for")?;
        self.allowance -= pieces;
        Ok(shape)
    }
}

/// Asks for each named shape once.
pub struct Assets<'a, S: Archive> {
    resolver: Resolver<'a, S>,
    units: Units,
    answers: BTreeMap<String, Option<(S::Shape, u64)>>,
    pub warnings: Vec<AssetWarning>,
}

impl<'a, S: Archive> Assets<'a, S> {
    pub fn new(resolver: Resolver<'a, S>, units: Units) -> Self {
        Self { resolver, units, answers: BTreeMap::new(), warnings: Vec::new() }
    }

    pub fn find(&mut self, name: &str, saved: u64) -> Option<S::Shape> {
        let is_new = !self.answers.contains_key(name);
        let ask = || (self.resolver)(name, self.units).map(|shape| (shape.clone(), fingerprint::<S>(&shape)));
        let answer = self.answers.entry(name.into()).or_insert_with(ask).clone();
        let changed = AssetWarning::Changed(name.into());
        match answer {
            None if is_new => self.warnings.push(AssetWarning::Missing(name.into())),
            Some((_, now)) if now != saved && !self.warnings.contains(&changed) => self.warnings.push(changed),
            _ => {}
        }
        answer.map(|(shape, _)| shape)
    }
}
