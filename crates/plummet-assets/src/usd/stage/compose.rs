//! Has `openusd` compose the layers, and copies out what physics needs.

use openusd::sdf::{self, Value};
use openusd::{pcp, usd};
use plummet_core::{Error, ErrorKind, Result};

use super::layers::{Layers, Source};
use super::prim::{Prim, Property};
use super::{MAX_DEPTH, Stage, damaged, invalid, too_deep};
use crate::usd::Warning;

/// A few lines of nested references can describe more prims than any memory holds.
const MAX_PRIMS: usize = 1_000_000;

const WANTED_PREFIXES: [&str; 6] = ["physics:", "xformOp", "limit:", "drive:", "collection:", "material:binding"];
const WANTED_NAMES: [&str; 11] = [
    "axis",
    "gravity",
    "height",
    "orientation",
    "primvars:displayColor",
    "purpose",
    "radius",
    "radiusBottom",
    "radiusTop",
    "size",
    "visibility",
];
/// Read only for scenery and at or below a collider, since meshes that are only drawn make up most of a file.
const MESH_NAMES: [&str; 4] = ["points", "faceVertexCounts", "faceVertexIndices", "holeIndices"];

pub(super) fn compose(source: Source<'_>, purpose: super::Purpose) -> Result<Stage> {
    let layers = Layers::new(source)?;
    let mut stage = Stage { purpose, ..Stage::default() };
    let outcome = copy_stage(&layers, &mut stage);
    // `openusd` carries on without a layer that it cannot load, or reports it in terms of its own.
    let outcome = layers.first_failure().map_or(outcome, Err);
    outcome.map_err(|error| Error::new(error.kind(), layers.with_file_names(error.to_string())))?;
    stage.warnings.extend(layers.warnings());
    Ok(stage)
}

fn copy_stage(layers: &Layers, stage: &mut Stage) -> Result<()> {
    let composed = usd::Stage::builder().resolver(layers.clone()).open(&Layers::root()).map_err(damaged)?;
    let metadata = |name| composed.stage_metadata(name).map(|value| value.map(plain)).map_err(damaged);
    let number = |name| match metadata(name)? {
        None => Ok(None),
        Some(Property::Numbers { values, .. }) if values.len() == 1 => Ok(Some(values[0])),
        Some(_) => Err(invalid(format!("{name} is not a number"))),
    };
    stage.metres_per_unit = number("metersPerUnit")?;
    stage.kilograms_per_unit = number("kilogramsPerUnit")?;
    if let Some(Property::Tokens(tokens)) = metadata("upAxis")? {
        stage.up_axis = tokens.into_iter().next();
    }
    let copied = composed.root_prims().map_err(damaged)?.iter().try_for_each(|name| {
        let path = sdf::Path::abs_root().append_path(name.as_str()).map_err(damaged)?;
        copy_subtree(&composed.prim(path), None, stage)
    });
    // A fault in composition is the better explanation of both.
    report_composition(&composed, layers, stage).and(copied)
}

fn report_composition(composed: &usd::Stage, layers: &Layers, stage: &mut Stage) -> Result<()> {
    let missing = |cause| Err(Error::new(ErrorKind::Io, cause));
    let mut flaws = Vec::new();
    for error in composed.composition_errors() {
        let message = layers.with_file_names(error.to_string());
        match error {
            pcp::Error::UnresolvedLayer { asset_path, site_path, .. } => {
                return missing(format!("{site_path} refers to the file {asset_path}, which is missing"));
            }
            pcp::Error::UnresolvedSublayer { asset_path, .. } => {
                return missing(format!("the sublayer {asset_path} is missing"));
            }
            pcp::Error::InvalidExternalTargetPath { property, .. }
            | pcp::Error::InvalidInstanceTargetPath { property, .. }
            | pcp::Error::InconsistentPropertyType { property, .. } => {
                flaws.push((property.prim_path().to_string(), message));
            }
            _ => return Err(invalid(format!("the stage cannot be composed: {message}"))),
        }
    }
    // They come in hash order.
    flaws.sort();
    flaws.dedup();
    stage.warnings.extend(flaws.into_iter().map(|(prim, message)| Warning::new(prim, message)));
    Ok(())
}

fn copy_subtree(source: &usd::Prim, parent: Option<usize>, stage: &mut Stage) -> Result<()> {
    let about = |error| damaged(error).about(source.path());
    if !source.is_active().map_err(about)? {
        return Ok(());
    }
    if let Some(target) = dangling_reference(source).map_err(about)? {
        return Err(invalid(format!("{} refers to the prim {target}, which is missing", source.path())));
    }
    if source.specifier().map_err(about)? != Some(sdf::Specifier::Def) {
        return Ok(());
    }
    if source.path().prim_element_count() > MAX_DEPTH {
        return Err(too_deep());
    }
    let index = stage.prims.len();
    if index == MAX_PRIMS {
        return Err(Error::new(ErrorKind::LimitExceeded, format!("the stage has more than {MAX_PRIMS} prims")));
    }
    let below_collider = stage.purpose == super::Purpose::Scenery
        || parent
            .is_some_and(|parent| stage.lineage(parent).any(|above| stage.prims[above].has("PhysicsCollisionAPI")));
    let prim = copy_prim(source, parent, below_collider).map_err(about)?;
    if stage.by_path.insert(prim.path.clone(), index).is_some() {
        return Err(damaged(format_args!("{} occurs twice", prim.path)));
    }
    stage.prims.push(prim);
    for child in source.children().map_err(about)? {
        copy_subtree(&child, Some(index), stage)?;
    }
    stage.prims[index].end = stage.prims.len();
    Ok(())
}

/// A reference to a prim that its layer does not have, which `openusd` passes over in silence.
fn dangling_reference(source: &usd::Prim) -> anyhow::Result<Option<String>> {
    fn is_empty(graph: &pcp::PrimIndex, node: &pcp::Node) -> bool {
        !node.has_specs() && node.children().iter().all(|&child| is_empty(graph, graph.node(child)))
    }
    let graph = source.prim_index().graph()?;
    let starts_here = |node: &pcp::Node| {
        let depth = node.parent().map(|parent| graph.node(parent).path().prim_element_count());
        depth == Some(node.namespace_depth().into())
    };
    let mut arcs =
        graph.all_nodes().filter(|node| matches!(node.arc(), pcp::ArcType::Reference | pcp::ArcType::Payload));
    let dangling = arcs.find(|node| starts_here(node) && is_empty(&graph, node));
    Ok(dangling.map(|node| {
        format!("{} of {}", node.path(), source.stage().layer_identifier(node.layer_id()).unwrap_or_default())
    }))
}

fn copy_prim(source: &usd::Prim, parent: Option<usize>, below_collider: bool) -> anyhow::Result<Prim> {
    let mut prim = Prim {
        path: source.path().to_string(),
        parent,
        type_name: source.type_name()?.map(|name| name.as_str().to_owned()).unwrap_or_default(),
        schemas: source.api_schemas()?.iter().map(|name| name.as_str().to_owned()).collect(),
        ..Prim::default()
    };
    let collides = below_collider || prim.has("PhysicsCollisionAPI");
    let wanted = |path: &sdf::Path| {
        let (_, name) = path.split_property()?;
        let wanted = WANTED_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || WANTED_NAMES.contains(&name)
            || (collides && MESH_NAMES.contains(&name));
        wanted.then(|| name.to_owned())
    };
    for attribute in source.attributes()? {
        let Some(name) = wanted(attribute.path()) else { continue };
        let samples = attribute.num_time_samples()?;
        prim.animated |= samples > 1 && !name.starts_with("primvars:") && name != "visibility";
        let value = match attribute.get::<Value>()? {
            None if samples > 0 => attribute.get_at(usd::TimeCode::from(source.stage().start_time_code()))?,
            value => value,
        };
        if let Some(value) = value.filter(|value| !matches!(value, Value::None | Value::ValueBlock)) {
            prim.properties.insert(name, plain(value));
        }
    }
    for relationship in source.relationships()? {
        let Some(name) = wanted(relationship.path()) else { continue };
        let paths = relationship.forwarded_targets()?.iter().map(ToString::to_string).collect();
        let strength = source.attribute(name.as_str()).get_metadata::<Value>("bindMaterialAs")?.map(plain);
        let overrides = matches!(strength, Some(Property::Tokens(tokens)) if tokens == ["strongerThanDescendants"]);
        prim.properties.insert(name, Property::Targets { paths, overrides });
    }
    Ok(prim)
}

fn plain(value: Value) -> Property {
    fn numbers<T: Into<f64>>(values: impl IntoIterator<Item = T>) -> Property {
        Property::Numbers { values: values.into_iter().map(Into::into).collect(), double: false }
    }
    match value {
        Value::Bool(flag) => numbers([u8::from(flag)]),
        Value::Int(number) => numbers([number]),
        Value::Uint(number) => numbers([number]),
        Value::Int64(number) => numbers([number as f64]),
        Value::Half(number) => numbers([number]),
        Value::Float(number) => numbers([number]),
        Value::Double(number) => Property::Numbers { values: vec![number], double: true },
        Value::Vec3i(v) => numbers([v.x, v.y, v.z]),
        Value::Vec3h(v) => numbers([v.x, v.y, v.z]),
        Value::Vec3f(v) => numbers([v.x, v.y, v.z]),
        Value::Vec3d(v) => numbers([v.x, v.y, v.z]),
        Value::Quath(q) => numbers([q.w, q.x, q.y, q.z]),
        Value::Quatf(q) => numbers([q.w, q.x, q.y, q.z]),
        Value::Quatd(q) => numbers([q.w, q.x, q.y, q.z]),
        Value::Matrix4d(matrix) => numbers(matrix.0),
        Value::IntVec(list) => numbers(list),
        Value::UintVec(list) => numbers(list),
        Value::Vec3hVec(list) => numbers(list.iter().flat_map(|v| [v.x, v.y, v.z])),
        Value::Vec3fVec(list) => numbers(list.iter().flat_map(|v| [v.x, v.y, v.z])),
        Value::Vec3dVec(list) => numbers(list.iter().flat_map(|v| [v.x, v.y, v.z])),
        Value::Token(token) => Property::Tokens(vec![token.as_str().to_owned()]),
        Value::String(text) | Value::PathExpression(text) => Property::Tokens(vec![text]),
        Value::TokenVec(tokens) => Property::Tokens(tokens.iter().map(|token| token.as_str().to_owned()).collect()),
        Value::StringVec(texts) => Property::Tokens(texts),
        _ => Property::Other,
    }
}
