//! From a file's bytes to its document and buffers.

use std::cell::{Cell, OnceCell};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use plummet_core::{Error, ErrorKind, Result};

use super::schema::{Heading, Root};
use super::{invalid, item};

/// The largest file or buffer, in bytes.
const MAX_BYTES: u64 = 1 << 31;
/// The most numbers that one scene may unpack. Nodes can repeat a mesh, so a small file can describe a great deal.
const MAX_NUMBERS: usize = 120_000_000;
const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub struct File<'a> {
    pub root: Root,
    /// The binary chunk of a `.glb`.
    chunk: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    /// Loaded when a mesh first needs them.
    buffers: Vec<OnceCell<Result<Vec<u8>>>>,
    numbers: Cell<usize>,
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let failed = |cause: std::io::Error| match cause.kind() {
        std::io::ErrorKind::NotFound => Error::new(ErrorKind::Io, "there is no such file"),
        _ => Error::new(ErrorKind::Io, cause.to_string()),
    };
    match path.metadata().map_err(failed)? {
        facts if !facts.is_file() => Err(Error::new(ErrorKind::Io, "it is not a regular file")),
        facts if facts.len() > MAX_BYTES => Err(Error::new(ErrorKind::LimitExceeded, "the file is over 2 GiB")),
        _ => std::fs::read(path).map_err(failed),
    }
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8], folder: Option<&'a Path>) -> Result<Self> {
        let (json, chunk) = match bytes {
            [] => return Err(invalid("the file is empty")),
            [b'g', b'l', b'T', b'F', ..] => chunks(bytes)?,
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [b'{', 0, ..] | [0, b'{', ..] => {
                return Err(invalid("the text is UTF-16, and glTF must be UTF-8"));
            }
            _ => (bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes), None),
        };
        let damaged = |cause| invalid(format!("it is not a glTF file, or is damaged: {cause}"));
        let Heading { asset } = serde_json::from_slice(json).map_err(damaged)?;
        if asset.version.split('.').next() != Some("2") {
            return Err(Error::new(ErrorKind::Unsupported, format!("it is glTF {}, not 2.0", asset.version)));
        }
        let root: Root = serde_json::from_slice(json).map_err(damaged)?;
        if let Some(name) = root.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
            let message = format!("its meshes are compressed by {name}; export them without compression");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let buffers = root.buffers.iter().map(|_| OnceCell::new()).collect();
        Ok(Self { root, chunk, folder, buffers, numbers: Cell::new(0) })
    }

    /// Counts numbers against the scene's limit.
    pub fn spend(&self, numbers: usize) -> Result<()> {
        self.numbers.set(self.numbers.get().saturating_add(numbers));
        if self.numbers.get() <= MAX_NUMBERS {
            return Ok(());
        }
        Err(Error::new(ErrorKind::LimitExceeded, format!("the scene's meshes have over {MAX_NUMBERS} numbers")))
    }

    pub fn buffer(&self, index: usize) -> Result<&[u8]> {
        match &item(&self.root.buffers, "buffer", index)?.uri {
            None => self.chunk.filter(|_| index == 0).ok_or_else(|| invalid(format!("buffer {index} has no data"))),
            Some(uri) => {
                let load = || self.load(uri).map_err(|error| error.about(format_args!("buffer {index}")));
                self.buffers[index].get_or_init(load).as_deref().map_err(Error::clone)
            }
        }
    }

    fn load(&self, uri: &str) -> Result<Vec<u8>> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, text) = data.split_once(";base64,").ok_or_else(|| invalid("its data are not base64"))?;
            let bytes = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
            return bytes.map_err(|cause| invalid(format!("its base64 is damaged: {cause}")));
        }
        let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        match self.folder {
            Some(folder) if !name.starts_with('/') && !name.contains(':') => read(&folder.join(name)),
            Some(_) => Err(Error::new(ErrorKind::Unsupported, "only a relative path is followed")),
            None => Err(Error::new(ErrorKind::Unsupported, "it is a separate file; open the scene by its path")),
        }
        .map_err(|error| error.about(uri))
    }
}

/// The text and the binary chunk of a `.glb`.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let cut_short = || invalid("the file is cut short");
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, Error>(u32::from_le_bytes(*word) as usize)
    };
    let version = word(bytes, 4)?;
    if version != 2 {
        return Err(Error::new(ErrorKind::Unsupported, format!("it is binary glTF {version}, not 2")));
    }
    let (mut rest, mut json, mut binary) = (bytes.get(12..word(bytes, 8)?).ok_or_else(cut_short)?, None, None);
    while !rest.is_empty() {
        let length = word(rest, 0)?;
        let (data, after) = rest.get(8..).and_then(|body| body.split_at_checked(length)).ok_or_else(cut_short)?;
        match &rest[4..8] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = binary.or(Some(data)),
            _ => {}
        }
        rest = after;
    }
    // Some exporters pad the text with zeros instead of spaces.
    let json = json.ok_or_else(|| invalid("the file has no JSON chunk"))?;
    Ok((&json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)], binary))
}
