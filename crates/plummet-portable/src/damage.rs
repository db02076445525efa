//! Snapshots that hold nonsense under a right checksum, for tests and the fuzzer. This follows the documented format, and
//! shares no code with the engine's reader.

use crate::{DT, FROZEN};
use plummet::{Result, Snapshot, d2, d3};
use std::sync::LazyLock;

const PREFIX: usize = 16;
const SECTION_HEADER: usize = 21;

/// A tag, and what the section holds once it is unpacked.
pub type Section = ([u8; 4], Vec<u8>);

/// Takes a sound snapshot apart.
pub fn sections(snapshot: &[u8]) -> Vec<Section> {
    let (mut rest, mut sections) = (&snapshot[PREFIX..], Vec::new());
    while let Some(&[a, b, c, d, method, _, _, _, _, _, _, _, _, ref length @ ..]) =
        rest.first_chunk::<SECTION_HEADER>()
    {
        let bytes;
        (bytes, rest) = rest[SECTION_HEADER..].split_at(u64::from_le_bytes(*length) as usize);
        let inflated = || miniz_oxide::inflate::decompress_to_vec(bytes).expect("the snapshot is sound");
        sections.push(([a, b, c, d], if method == 0 { bytes.to_vec() } else { inflated() }));
    }
    sections
}

/// Puts sections together unpacked.
pub fn joined(sections: &[Section]) -> Vec<u8> {
    let framed = |(tag, bytes): &Section| {
        let length = (bytes.len() as u64).to_le_bytes();
        [&tag[..], &[0], &length, &length, bytes].concat()
    };
    sections.iter().flat_map(framed).collect()
}

/// Puts a magic number, version 1 and a right checksum before any bytes.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    [&b"PLUMMET\0"[..], &1u32.to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), body].concat()
}

/// The snapshot that a fuzzer's input stands for. Its first two bytes choose a frozen one and a section of that, and the rest
/// take the section's place.
pub fn patched(input: &[u8]) -> Vec<u8> {
    static WHOLES: LazyLock<[Vec<Section>; FROZEN.len()]> = LazyLock::new(|| FROZEN.map(|(_, bytes)| sections(bytes)));
    let [world, section, bytes @ ..] = input else { return input.into() };
    let mut sections = WHOLES[usize::from(*world) % WHOLES.len()].clone();
    let section = usize::from(*section) % sections.len();
    sections[section].1 = bytes.into();
    sealed(&joined(&sections))
}

/// Restores any bytes. If they are taken, the world has to be one that can be read, stepped, saved and emptied.
pub fn exercise(bytes: &[u8]) -> Result<()> {
    macro_rules! exercise {
        ($world:expr, $snapshot:expr) => {{
            let mut world = $world;
            world.set_threads(1)?;
            world.restore_with($snapshot, |_| None)?;
            world.validate();
            drop((world.debug_lines(), world.contacts().began().count(), world.counts()));
            for _ in 0..2 {
                world.step(DT)?;
            }
            world.snapshot();
            world.clear();
            world.step(DT)
        }};
    }
    let snapshot = Snapshot::from_bytes(bytes)?;
    if snapshot.dimensions() == 2 {
        exercise!(d2::World::new(), &snapshot)
    } else {
        exercise!(d3::World::new(), &snapshot)
    }
}
