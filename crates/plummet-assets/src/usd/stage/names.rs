//! Checks the names in a layer. `openusd` takes any text for a path, and on a stray brace it never returns.

use openusd::sdf::{AbstractData, Path, Value};
use plummet_core::Result;

use super::damaged;

const PATH_FIELDS: [&str; 8] = [
    "inheritPaths",
    "specializes",
    "references",
    "payload",
    "targetPaths",
    "relocates",
    "layerRelocates",
    "defaultPrim",
];

pub(super) fn check(layer: &dyn AbstractData) -> Result<()> {
    for site in layer.spec_paths() {
        check_path(site.as_str())?;
        if let Some(Value::TokenVec(children)) = layer.try_field(&site, "primChildren").map_err(damaged)?.as_deref() {
            for name in children.iter().map(|name| name.as_str()) {
                if name.is_empty() || name.contains(['/', '.', '{', '}', '[', ']']) {
                    return Err(damaged(format_args!("{name:?}, under {site}, is no name for a prim")));
                }
            }
        }
        for field in PATH_FIELDS {
            let value = layer.try_field(&site, field).map_err(damaged)?;
            value.iter().flat_map(|value| paths_in(value)).try_for_each(check_path)?;
        }
    }
    Ok(())
}

fn paths_in(value: &Value) -> Vec<&str> {
    match value {
        Value::PathListOp(list) => list.iter().map(Path::as_str).collect(),
        Value::ReferenceListOp(list) => list.iter().map(|arc| arc.prim_path.as_str()).collect(),
        Value::PayloadListOp(list) => list.iter().map(|arc| arc.prim_path.as_str()).collect(),
        Value::Payload(arc) => vec![arc.prim_path.as_str()],
        Value::Relocates(moves) => moves.iter().flat_map(|(from, to)| [from.as_str(), to.as_str()]).collect(),
        Value::Token(token) => vec![token.as_str()],
        Value::String(text) => vec![text],
        _ => Vec::new(),
    }
}

/// Braces come only as variant selections: `{set=choice}`.
fn check_path(path: &str) -> Result<()> {
    let mut pieces = path.split('{');
    let is_selection =
        |piece: &str| piece.split_once('}').is_some_and(|(inside, after)| inside.contains('=') && !after.contains('}'));
    let sound = pieces.next().is_some_and(|start| !start.contains('}')) && pieces.all(is_selection);
    if sound { Ok(()) } else { Err(damaged(format_args!("{path:?} is no path"))) }
}
