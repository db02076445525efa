//! Finds what a scene's name stands for.
//!
//! A damaged USD file can make its parser exhaust the memory or the stack, which ends a process with no chance of a
//! message. So files are read by a second copy of this program, which passes the scene back as plain data.

use plummet::gltf::Scenery;
use plummet::usd::Scene;
use plummet::{Error, ErrorKind, Result, Snapshot};
use plummet_sketch::Program;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

/// The subcommand that the second copy runs.
pub const READER: &str = "read-for-parent";

const EXTENSIONS: [&str; 4] = ["usda", "usdc", "usdz", "usd"];
const GLTF_EXTENSIONS: [&str; 2] = ["glb", "gltf"];

pub fn program(scene: &Path) -> Result<Program> {
    if let Some(program) = scene.to_str().and_then(plummet_gallery::scene) {
        return Ok(program);
    }
    if is_usd(scene) {
        return Ok(plummet_gallery::viewer(scene.display().to_string(), usd(scene)?));
    }
    if is_gltf(scene) {
        return Ok(plummet_gallery::scenery_viewer(scene.display().to_string(), Scenery::open(scene)?));
    }
    if is_snapshot(scene) {
        return Ok(plummet_gallery::snapshot_viewer(scene.display().to_string(), Snapshot::load(scene)?));
    }
    let scenes = plummet_gallery::scenes();
    let names = scenes.iter().map(Program::name).collect::<Vec<_>>().join(", ");
    let message = format!("there is no scene \"{}\"; choose one of {names}, or {}", scene.display(), file_kinds());
    Err(Error::new(ErrorKind::InvalidValue, message))
}

pub fn usd(path: &Path) -> Result<Scene> {
    let refuse = |kind, cause: String| Err(Error::new(kind, cause).about(path.display()));
    if !is_usd(path) {
        return refuse(ErrorKind::Unsupported, format!("not {}", file_kinds()));
    }
    let reader = std::env::current_exe().and_then(|this| Command::new(this).args([READER, "--"]).arg(path).output());
    // Where no process can be started, this one takes the risk.
    let Ok(output) = reader else { return Scene::open(path) };
    let complaint = String::from_utf8_lossy(&output.stderr);
    match (output.status.code(), complaint.split_once("error: ")) {
        (Some(0), _) => Scene::decode_from_transfer(&output.stdout).map_err(|error| error.about(path.display())),
        (Some(1), Some((_, message))) => Err(Error::new(ErrorKind::InvalidFile, message.trim_end())),
        _ => {
            refuse(ErrorKind::InvalidFile, format!("the file is damaged or too large: {}", cause_of_death(&complaint)))
        }
    }
}

/// The second copy's side.
pub fn serve(path: &Path) -> Result<()> {
    // The library turns the parser's panics into errors, which say all that there is to say.
    std::panic::set_hook(Box::new(|_| {}));
    let (bytes, mut output) = (Scene::open(path)?.encode_for_transfer(), io::stdout().lock());
    let sent = output.write_all(&bytes).and_then(|()| output.flush());
    sent.map_err(|cause| Error::new(ErrorKind::Io, cause.to_string()).about(path.display()))
}

fn cause_of_death(complaint: &str) -> &'static str {
    if complaint.contains("overflowed its stack") {
        "it nests too deeply to read"
    } else if complaint.contains("memory allocation") {
        "it asks for more memory than there is"
    } else {
        "its reader was stopped"
    }
}

fn is_usd(path: &Path) -> bool {
    ends_in(path, &EXTENSIONS)
}

pub fn is_gltf(path: &Path) -> bool {
    ends_in(path, &GLTF_EXTENSIONS)
}

pub fn is_snapshot(path: &Path) -> bool {
    ends_in(path, &["plummet"])
}

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn file_kinds() -> String {
    format!(
        "a USD file (.{}), a glTF file (.{}) or a snapshot (.plummet)",
        EXTENSIONS.join(", ."),
        GLTF_EXTENSIONS.join(", .")
    )
}
