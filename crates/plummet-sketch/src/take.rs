//! Takes: all that it needs to repeat a run, in a JSON file.

use crate::input::Event;
use plummet_core::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Read;
use std::path::Path;

const FORMAT: &str = "plummet-take";
const VERSION: u32 = 1;
/// In bytes; days of constant input.
const LARGEST_FILE: u64 = 1 << 30;

/// The choices that change what a run does. These names are part of the take format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// Steps per second.
    pub hz: f64,
    pub substeps: Option<u32>,
    pub no_sleep: bool,
    pub ground: Option<f64>,
    pub seed: u64,
    /// Of several values for one name, the last holds.
    pub params: Vec<(String, String)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { hz: 60.0, substeps: None, no_sleep: false, ground: None, seed: 0, params: Vec::new() }
    }
}

impl Settings {
    pub const RATES: std::ops::RangeInclusive<f64> = 1.0..=100_000.0;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Take {
    pub scene: String,
    pub settings: Settings,
    pub steps: u64,
    /// What the run ended on.
    pub hash: String,
    /// Each with the number of steps taken before it.
    pub events: Vec<(u64, Event)>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

impl Take {
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let failure = |cause| Error::new(ErrorKind::Io, format!("cannot read {}: {cause}", path.display()));
        let file = File::open(path).map_err(failure)?;
        if file.metadata().map_err(failure)?.len() > LARGEST_FILE {
            return Err(Error::new(ErrorKind::LimitExceeded, "a take holds at most 1 GiB").about(path.display()));
        }
        file.take(LARGEST_FILE).read_to_end(&mut bytes).map_err(failure)?;
        // Some editors put a byte-order mark before the text.
        let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        Self::parse(text).map_err(|cause| Error::new(ErrorKind::InvalidFile, cause).about(path.display()))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |cause| format!("not a whole take: {cause}");
        let Header { format, version } = serde_json::from_slice(bytes).map_err(damaged)?;
        if format != FORMAT {
            return Err(format!("not a take: its format is \"{format}\""));
        }
        if version != VERSION {
            return Err(format!("the take is of version {version}, and this release reads version {VERSION}"));
        }
        let take: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        if !Settings::RATES.contains(&take.settings.hz) {
            return Err(format!("the take's step rate, {}, is out of range", take.settings.hz));
        }
        if !take.events.iter().map(|&(step, _)| step).chain([take.steps]).is_sorted() {
            return Err("the take's events are out of order, or come after its end".into());
        }
        match take.events.iter().find(|(_, event)| !event.is_sound()) {
            Some((step, _)) => Err(format!("the take's event at step {step} holds an impossible number")),
            None => Ok(take),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            take: &'a Take,
        }
        let whole = Whole { header: Header { format: FORMAT.into(), version: VERSION }, take: self };
        (serde_json::to_string(&whole).expect("plain data serialises") + "\n").into_bytes()
    }
}
