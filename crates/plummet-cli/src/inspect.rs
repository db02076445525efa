//! `plummet inspect`: what a scene file holds.

use crate::load;
use plummet::d3::{BodyKind, World};
use plummet::gltf::Scenery;
use plummet::usd::Scene;
use plummet::{AssetWarning, Result, Snapshot};
use plummet_sketch::command::{bodies_json, print};
use plummet_sketch::{Player, Stage};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::Path;

pub fn inspect(path: &Path, json: bool) -> Result<()> {
    if load::is_gltf(path) {
        return print(&scenery(&path.display().to_string(), &Scenery::open(path)?, json)?);
    }
    if load::is_snapshot(path) {
        return print(&snapshot(&path.display().to_string(), &Snapshot::load(path)?, json)?);
    }
    let (name, scene) = (path.display().to_string(), load::usd(path)?);
    let player = Player::new(&plummet_gallery::viewer(&name, scene.clone()))?;
    print(&if json { as_json(&name, &scene, player.stage()) } else { as_text(&name, &scene, &player.stage().world) })
}

fn snapshot(name: &str, snapshot: &Snapshot, json: bool) -> Result<String> {
    let player = Player::new(&plummet_gallery::snapshot_viewer(name, snapshot.clone()))?;
    let (assets, hash) = (snapshot.assets().collect::<Vec<_>>(), format!("{:016x}", snapshot.hash()));
    if json {
        let report = json!({
            "file": name,
            "version": snapshot.version(),
            "dimensions": snapshot.dimensions(),
            "time": snapshot.time(),
            "hash": hash,
            "counts": snapshot.counts().collect::<BTreeMap<_, _>>(),
            "assets": assets,
            "bodies": bodies_json(player.stage()),
            "colliders": snapshot.count("colliders"),
            "joints": snapshot.count("joints"),
            "warnings": assets.iter().map(|&asset| AssetWarning::Missing(asset.into()).to_string()).collect::<Vec<_>>(),
        });
        return Ok(format!("{report}\n"));
    }
    let kind =
        format!("{}D, version {}, {} bytes", snapshot.dimensions(), snapshot.version(), snapshot.as_bytes().len());
    let rows = [("snapshot", kind), ("time", format!("{:.2} s", snapshot.time())), ("hash", hash)].into_iter();
    let rows = rows.chain(snapshot.counts().map(|(kind, count)| (kind, count.to_string())));
    let rows = rows.chain(assets.iter().map(|asset| ("asset", format!("\"{asset}\", whose bodies a run leaves out"))));
    Ok(rows.fold(format!("{name}\n"), |text, (label, value)| text + &format!("  {label:<14}{value}\n")))
}

fn scenery(name: &str, scenery: &Scenery, json: bool) -> Result<String> {
    let player = Player::new(&plummet_gallery::scenery_viewer(name, scenery.clone()))?;
    let (world, warnings) = (&player.stage().world, scenery.warnings());
    let bodies = world.counts().bodies;
    let (colliders, triangles) = (world.counts().colliders, scenery.triangle_count());
    if json {
        let report = json!({
            "file": name,
            "bodies": bodies_json(player.stage()),
            "colliders": colliders,
            "triangles": triangles,
            "joints": 0,
            "warnings": warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        });
        return Ok(format!("{report}\n"));
    }
    let lines = [
        name.into(),
        format!("  bodies     {bodies} static"),
        format!("  colliders  {colliders}"),
        format!("  triangles  {triangles}"),
        format!("  warnings   {}", warnings.len()),
    ];
    Ok(lines
        .into_iter()
        .chain(warnings.iter().map(|warning| format!("    {warning}")))
        .map(|line| line + "\n")
        .collect())
}

fn up_axis(scene: &Scene) -> &'static str {
    if scene.is_z_up() { "Z" } else { "Y" }
}

fn as_json(name: &str, scene: &Scene, stage: &Stage) -> String {
    let report = json!({
        "file": name,
        "up_axis": up_axis(scene),
        "meters_per_unit": scene.meters_per_unit(),
        "kilograms_per_unit": scene.kilograms_per_unit(),
        "gravity": scene.gravity().to_array().map(shortest),
        "bodies": bodies_json(stage),
        "colliders": scene.collider_paths().len(),
        "joints": scene.joint_paths().len(),
        "joint_paths": scene.joint_paths().collect::<Vec<_>>(),
        "groups": scene.group_names().collect::<Vec<_>>(),
        "warnings": scene.warnings().iter().map(ToString::to_string).collect::<Vec<_>>(),
    });
    format!("{report}\n")
}

/// Widens 9.81 to 9.81, and not to 9.8100004196167.
fn shortest(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

fn as_text(name: &str, scene: &Scene, world: &World) -> String {
    let count = |kind| world.bodies().filter(|body| body.kind() == kind).count();
    let [dynamic, kinematic, fixed] = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Static].map(count);
    let mass = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic).fold(0.0, |sum, body| sum + body.mass());
    let [x, y, z] = scene.gravity().to_array().map(|part| part + 0.0);
    let (metres, kilograms) = (scene.meters_per_unit(), scene.kilograms_per_unit());
    let lines = [
        name.into(),
        format!("  units      {metres} m, {kilograms} kg, {} up", up_axis(scene)),
        format!("  gravity    ({x}, {y}, {z}) m/s²"),
        format!("  bodies     {dynamic} dynamic ({mass:.3} kg), {kinematic} kinematic, {fixed} static"),
        format!("  colliders  {}", scene.collider_paths().len()),
        format!("  joints     {} in the file, simulated as {}", scene.joint_paths().len(), world.joints().count()),
        format!("  groups     {}", scene.group_names().len()),
        format!("  warnings   {}", scene.warnings().len()),
    ];
    lines
        .into_iter()
        .chain(scene.warnings().iter().map(|warning| format!("    {warning}")))
        .map(|line| line + "\n")
        .collect()
}
