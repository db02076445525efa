//! A scene for each part of Plummet, built from raw numbers, and a report of their hashes. `pins.txt` holds the report that
//! every platform has to give.

pub mod damage;
pub mod flat;
// The gallery's yard, which needs nothing but the engine.
#[allow(dead_code)]
#[path = "../../plummet-gallery/src/mannequin.rs"]
mod mannequin;
mod motion;
mod plough;
mod replay;
pub mod solid;
#[path = "../../plummet-gallery/src/yard/site.rs"]
mod yard;

use plummet::d3::Simd;
use plummet::{Result, Snapshot};
use plummet_core::random::scramble;

/// A world of each dimension with every kind of object, as each version of the format has held it.
pub const FROZEN: [(&str, &[u8]); 2] =
    [("1-2d", include_bytes!("../frozen/1-2d.plummet")), ("1-3d", include_bytes!("../frozen/1-3d.plummet"))];

/// In seconds.
pub const DT: f32 = 1.0 / 60.0;
const STEPS: usize = 45;

fn mix(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| scramble(hash ^ word).wrapping_add(1))
}

/// Steps a world, takes it through the bytes of a snapshot, and steps it on. Gives its last hash with those of its events and
/// a ray, and the hash of the bytes.
macro_rules! run {
    ($world:expr, $simd:expr, $ray:expr) => {{
        let (mut world, mut seen) = ($world, Vec::new());
        world.set_simd($simd);
        (0..STEPS).try_for_each(|_| world.step(DT))?;
        let snapshot = Snapshot::from_bytes(world.snapshot().as_bytes())?;
        world.restore(&snapshot)?;
        for _ in 0..STEPS {
            world.step(DT)?;
            seen.extend(world.contacts().began().map(|contact| u64::from(contact.impulse.to_bits())));
            seen.extend(world.visits().arrivals().map(|_| world.steps()));
        }
        seen.extend(world.ray($ray[0], $ray[1])?.all().iter().map(|hit| u64::from(hit.distance.to_bits())));
        let bytes = mix(snapshot.as_bytes().iter().map(|&byte| byte.into()));
        format!("{:016x} snapshot {bytes:016x}", mix(seen.into_iter().chain([world.hash()])))
    }};
}

/// A line for each scene, and for each frozen snapshot when it is stepped on.
pub fn report(simd: Simd) -> Result<String> {
    let (down, across) = ([[0.3, 9.0, 0.2], [0.1, -1.0, 0.0]], [[10.0, 480.0], [900.0, 530.0]]);
    let mut lines = Vec::new();
    for (name, build) in solid::SCENES {
        let mut world = solid::stage()?;
        build(&mut world, 40)?;
        lines.push((name.to_string(), run!(world, simd, down)));
    }
    for (name, build) in flat::SCENES {
        let mut world = flat::stage()?;
        build(&mut world, 40)?;
        lines.push((name.to_string(), run!(world, simd, across)));
    }
    for (name, bytes) in FROZEN {
        let (snapshot, mut flat, mut solid) = (Snapshot::from_bytes(bytes)?, flat::stage()?, solid::stage()?);
        let line = match snapshot.dimensions() {
            2 => run!(flat.restore(&snapshot).map(|()| flat)?, simd, across),
            _ => run!(solid.restore(&snapshot).map(|()| solid)?, simd, down),
        };
        lines.push((format!("frozen-{name}"), line));
    }
    lines.push(("plough".to_string(), format!("{:016x}", replay::hash(simd)?)));
    lines.extend(motion::hashes(simd)?.map(|(name, hash)| (name.to_string(), format!("{hash:016x}"))));
    Ok(lines.into_iter().map(|(name, line)| format!("{name:<14}{line}\n")).collect())
}

/// The report as text that ends in a zero byte, for a WebAssembly host to read.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
pub extern "C" fn plummet_report() -> *const u8 {
    (report(Simd::auto()).unwrap_or_else(|error| error.to_string()) + "\0").leak().as_ptr()
}
