//! Finds, unpacks and checks each layer before `openusd` sees it.
//!
//! `openusd` knows the layers only by made-up names that end in `.usd`. It then tells text from binary by
//! content, and nothing depends on how a real file's name is spelt.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use openusd::ar::{Asset, ResolvedPath, Resolver};
use openusd::{sdf, usdc};
use plummet_core::{Error, ErrorKind, Result};
use zip::ZipArchive;

use super::inherits::{self, Arcs};
use super::{binary, damaged, invalid, names, text};
use crate::usd::Warning;

/// The most that one layer may hold, unpacked.
const MAX_LAYER_BYTES: u64 = 1 << 30;

const NAME_PREFIX: &str = "/plummet-layer-";
const NAME_SUFFIX: &str = ".usd";

/// Where a stage's root layer comes from.
#[derive(Clone, Copy)]
pub(in crate::usd) enum Source<'a> {
    File(&'a Path),
    /// `.usda` text, whose references start from the working directory.
    Text(&'a str),
}

/// A file, or an entry of a `.usdz` package.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Location {
    file: PathBuf,
    entry: Option<String>,
}

/// The layers met so far. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Layers(Rc<RefCell<Table>>);

#[derive(Default)]
struct Table {
    /// The root comes first.
    locations: Vec<Location>,
    indices: HashMap<Location, usize>,
    contents: HashMap<usize, Vec<u8>>,
    arcs: Arcs,
    failure: Option<Error>,
    warnings: Vec<Warning>,
}

impl Layers {
    pub fn new(source: Source<'_>) -> Result<Self> {
        let (location, bytes) = match source {
            Source::File(path) => {
                let location = Location::of_file(path).entered()?;
                let bytes = location.read()?;
                (location, bytes)
            }
            Source::Text(text) => (Location::default(), text.as_bytes().to_vec()),
        };
        let mut table = Table::default();
        let root = table.index_of(location);
        table.admit(root, bytes)?;
        Ok(Self(Rc::new(RefCell::new(table))))
    }

    pub fn root() -> String {
        name(0)
    }

    pub fn first_failure(&self) -> Option<Error> {
        self.0.borrow().failure.clone()
    }

    pub fn warnings(&self) -> Vec<Warning> {
        self.0.borrow().warnings.clone()
    }

    /// Puts the real names of files into one of `openusd`'s messages.
    pub fn with_file_names(&self, message: String) -> String {
        let table = self.0.borrow();
        table.locations.iter().enumerate().fold(message, |text, (i, real)| text.replace(&name(i), &real.to_string()))
    }
}

fn name(index: usize) -> String {
    format!("{NAME_PREFIX}{index}{NAME_SUFFIX}")
}

impl Table {
    fn index_of(&mut self, location: Location) -> usize {
        *self.indices.entry(location).or_insert_with_key(|location| {
            self.locations.push(location.clone());
            self.locations.len() - 1
        })
    }

    fn named(&self, name: &str) -> Option<usize> {
        let index = name.strip_prefix(NAME_PREFIX)?.strip_suffix(NAME_SUFFIX)?.parse().ok()?;
        (index < self.locations.len()).then_some(index)
    }

    fn load(&mut self, index: usize) -> Result<Vec<u8>> {
        if !self.contents.contains_key(&index) {
            let bytes = self.locations[index].clone().entered()?.read()?;
            self.admit(index, bytes)?;
        }
        Ok(self.contents[&index].clone())
    }

    /// Checks a layer, and keeps it in a form that `openusd` reads safely.
    fn admit(&mut self, index: usize, bytes: Vec<u8>) -> Result<()> {
        let (mut data, mut bytes): (Box<dyn sdf::AbstractData>, _) = if bytes.starts_with(usdc::MAGIC) {
            binary::check(&bytes)?;
            (Box::new(usdc::CrateData::open(Cursor::new(bytes.clone()), true).map_err(damaged)?), bytes)
        } else {
            let (decoded, guessed) = text::decode(bytes)?;
            if guessed {
                let message = format!("{} is not UTF-8, and is read as Latin-1", self.locations[index]);
                self.warnings.push(Warning::new("/", message));
            }
            let tidied = text::tidy(&decoded)?;
            (Box::new(text::parse(&tidied)?), tidied.into_bytes())
        };
        names::check(data.as_ref())?;
        if inherits::drop_redundant(data.as_mut()) {
            let mut rewritten = Cursor::new(Vec::new());
            usdc::CrateWriter::write(data.as_ref(), &mut rewritten)
                .map_err(|cause| invalid(format!("its nested inherits need the stage to be flattened: {cause:#}")))?;
            bytes = rewritten.into_inner();
        }
        self.arcs.add_layer(data.as_ref())?;
        self.contents.insert(index, bytes);
        Ok(())
    }
}

impl Resolver for Layers {
    fn create_identifier(&self, asset: &str, anchor: Option<&ResolvedPath>) -> String {
        let mut table = self.0.borrow_mut();
        if asset.is_empty() || table.named(asset).is_some() {
            return asset.to_owned();
        }
        let anchor = anchor.and_then(|anchor| table.named(anchor.to_str()?)).unwrap_or(0);
        let location = table.locations[anchor].follow(asset);
        // A package that cannot be entered is reported when it is opened.
        name(table.index_of(location.clone().entered().unwrap_or(location)))
    }

    fn resolve(&self, name: &str) -> Option<ResolvedPath> {
        let table = self.0.borrow();
        let index = table.named(name)?;
        (table.contents.contains_key(&index) || table.locations[index].exists()).then(|| ResolvedPath::new(name))
    }

    fn resolve_for_new_asset(&self, _: &str) -> Option<ResolvedPath> {
        None
    }

    fn open_asset(&self, name: &ResolvedPath) -> io::Result<Box<dyn Asset>> {
        let mut table = self.0.borrow_mut();
        let index = name.to_str().and_then(|name| table.named(name)).ok_or(io::ErrorKind::NotFound)?;
        match table.load(index) {
            Ok(bytes) => Ok(Box::new(Cursor::new(bytes))),
            Err(error) => {
                let error = error.about(format_args!("in the layer {}", table.locations[index]));
                Err(io::Error::other(table.failure.get_or_insert(error).clone()))
            }
        }
    }
}

impl Location {
    fn of_file(path: &Path) -> Self {
        Self { file: path.canonicalize().unwrap_or_else(|_| path.components().collect()), entry: None }
    }

    /// Where an asset path written in this layer leads.
    fn follow(&self, asset: &str) -> Self {
        // Files made on Windows may separate folders with backslashes.
        let asset = asset.replace('\\', "/");
        if let Some(entry) = self.entry.as_ref().filter(|_| !Path::new(&asset).is_absolute()) {
            let mut parts: Vec<_> = entry.split('/').collect();
            parts.pop();
            for part in asset.split('/') {
                match part {
                    "" | "." => {}
                    ".." => parts.truncate(parts.len().saturating_sub(1)),
                    _ => parts.push(part),
                }
            }
            return Self { file: self.file.clone(), entry: Some(parts.join("/")) };
        }
        let beside = |asset: &str| Self::of_file(&self.file.parent().unwrap_or(Path::new("")).join(asset));
        match asset.strip_suffix(']').and_then(|asset| asset.rsplit_once('[')) {
            Some((package, entry)) => Self { entry: Some(entry.to_owned()), ..beside(package) },
            None => beside(&asset),
        }
    }

    /// The root layer of the package, if this is one: the format makes it the first entry.
    fn entered(self) -> Result<Self> {
        let mut magic = Vec::new();
        if self.entry.is_none() {
            self.open()?.take(2).read_to_end(&mut magic).map_err(unreadable)?;
        }
        if magic != b"PK" {
            return Ok(self);
        }
        let is_layer = |entry: &&str| [".usd", ".usda", ".usdc"].iter().any(|end| entry.to_lowercase().ends_with(end));
        let package = self.package()?;
        let entry = package.file_names().find(is_layer).ok_or_else(|| invalid("the package holds no USD layer"))?;
        Ok(Self { entry: Some(entry.to_owned()), file: self.file })
    }

    fn exists(&self) -> bool {
        match &self.entry {
            Some(entry) => self.package().map_or(self.file.exists(), |package| package.index_for_name(entry).is_some()),
            None => self.file.exists(),
        }
    }

    fn open(&self) -> Result<File> {
        // Opening a pipe can wait for ever, and a device may never end.
        if !self.file.metadata().map_err(unreadable)?.is_file() {
            return Err(Error::new(ErrorKind::Io, "it is a folder or a device, not a file"));
        }
        File::open(&self.file).map_err(unreadable)
    }

    fn package(&self) -> Result<ZipArchive<File>> {
        ZipArchive::new(self.open()?).map_err(damaged)
    }

    fn read(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(entry) = &self.entry {
            let mut package = self.package()?;
            let entry = package.by_name(entry).map_err(damaged)?;
            let size = within_limit(entry.size())?;
            // One more, so that the end is reached and the checksum is compared.
            entry.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
            if bytes.starts_with(b"PK") {
                return Err(Error::new(ErrorKind::Unsupported, "a package inside a package cannot be read"));
            }
        } else {
            let mut file = self.open()?;
            within_limit(file.metadata().map_err(unreadable)?.len())?;
            file.read_to_end(&mut bytes).map_err(unreadable)?;
        }
        Ok(bytes)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.entry.iter().try_for_each(|entry| write!(f, "[{entry}]"))
    }
}

fn within_limit(size: u64) -> Result<u64> {
    let cause = || format!("the layer holds {size} bytes, and the limit is {MAX_LAYER_BYTES}");
    if size > MAX_LAYER_BYTES { Err(Error::new(ErrorKind::LimitExceeded, cause())) } else { Ok(size) }
}

fn unreadable(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => Error::new(ErrorKind::Io, "there is no such file"),
        _ => Error::new(ErrorKind::Io, format!("the file cannot be read: {cause}")),
    }
}
