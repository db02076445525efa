//! Keeps `openusd` from overflowing the stack on inherits.
//!
//! Before it composes a prim, `openusd` visits the classes that the prim and its parent inherit or specialise,
//! both as written and as seen through the arcs of the prim's ancestors, and then does the same for each class.
//! It keeps no record of where it has been. Robot cloners write a harmless pattern that sends it in a circle:
//!
//! ```text
//! def "copy" (inherits = </original>) {
//!     over "arm" (inherits = </original/arm>) {}    # seen from the copy, this class is the arm itself
//! }
//! ```
//!
//! The inner arc adds nothing to the outer one, so it is dropped. Any other circle is refused.

use std::collections::{BTreeMap, HashSet};

use openusd::sdf::{AbstractData, Path, Value};
use plummet_core::{Error, ErrorKind, Result};

use super::MAX_DEPTH;

const CLASS_FIELDS: [&str; 2] = ["inheritPaths", "specializes"];

/// Removes each class arc that an ancestor's arc of the same kind implies. Returns whether there were any.
pub(super) fn drop_redundant(layer: &mut dyn AbstractData) -> bool {
    let mut dropped = false;
    for site in layer.spec_paths() {
        for field in CLASS_FIELDS {
            let Some(Value::PathListOp(mut list)) = value(layer, &site, field) else { continue };
            let mut redundant = list.flatten();
            redundant.retain(|class| is_implied(layer, field, &site, &absolute(&site, class)));
            if !redundant.is_empty() {
                redundant.iter().for_each(|class| dropped |= list.remove(class));
                layer.set_field(&site, field, Value::PathListOp(list));
            }
        }
    }
    dropped
}

fn is_implied(layer: &dyn AbstractData, field: &str, site: &Path, class: &Path) -> bool {
    let prim = site.strip_all_variant_selections();
    site.strict_ancestors().any(|ancestor| {
        let above = ancestor.strip_all_variant_selections();
        let implies = |outer: &Path| prim.replace_prefix(&above, outer).as_ref() == Some(class);
        targets(layer, &ancestor, field).iter().any(implies)
    })
}

fn value(layer: &dyn AbstractData, site: &Path, field: &str) -> Option<Value> {
    layer.try_field(site, field).ok().flatten().map(|value| value.into_owned())
}

fn absolute(site: &Path, target: &Path) -> Path {
    site.strip_all_variant_selections().make_absolute(target)
}

/// The prims that one kind of arc names.
fn targets(layer: &dyn AbstractData, site: &Path, field: &str) -> Vec<Path> {
    let written = match value(layer, site, field) {
        Some(Value::PathListOp(list)) => list.flatten(),
        Some(Value::ReferenceListOp(list)) => list.flatten().into_iter().map(|arc| arc.prim_path).collect(),
        Some(Value::PayloadListOp(list)) => list.flatten().into_iter().map(|arc| arc.prim_path).collect(),
        _ => Vec::new(),
    };
    written.iter().filter(|target| !target.is_empty()).map(|target| absolute(site, target)).collect()
}

/// The arcs of every layer so far, by the prim that they start from.
#[derive(Default)]
pub(super) struct Arcs {
    classes: BTreeMap<Path, Vec<Path>>,
    all: BTreeMap<Path, Vec<Path>>,
}

impl Arcs {
    /// Takes in a layer's arcs, and fails if they close a circle.
    pub fn add_layer(&mut self, layer: &dyn AbstractData) -> Result<()> {
        let mut starts = Vec::new();
        for site in layer.spec_paths().iter().filter(|site| !site.is_property_path()) {
            for field in CLASS_FIELDS.into_iter().chain(["references", "payload"]) {
                for target in targets(layer, site, field) {
                    let prim = site.strip_all_variant_selections();
                    if CLASS_FIELDS.contains(&field) {
                        self.classes.entry(prim.clone()).or_default().push(target.clone());
                    }
                    self.all.entry(prim.clone()).or_default().push(target);
                    starts.push(prim);
                }
            }
        }
        let mut cleared = HashSet::new();
        let affected = starts.iter().flat_map(|start| {
            self.classes
                .range(start..)
                .map(|(prim, _)| prim)
                .take_while(|prim| prim.as_str().starts_with(start.as_str()))
        });
        affected.into_iter().try_for_each(|prim| self.visit(prim, 0, &mut cleared))
    }

    /// Walks as `openusd` would. A circle shows as a walk that goes too deep.
    fn visit(&self, prim: &Path, depth: usize, cleared: &mut HashSet<Path>) -> Result<()> {
        if depth > MAX_DEPTH {
            let cause = format!("the inherits of {prim} lead back to it: flatten the stage (usdcat --flatten)");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        if cleared.contains(prim) {
            return Ok(());
        }
        for class in prim.ancestors().take(2).filter_map(|site| self.classes.get(&site)).flatten() {
            self.visit(class, depth + 1, cleared)?;
            for ancestor in prim.strict_ancestors() {
                for target in self.all.get(&ancestor).into_iter().flatten() {
                    if let Some(seen_as) = class.replace_prefix(target, &ancestor) {
                        self.visit(&seen_as, depth + 1, cleared)?;
                    }
                }
            }
        }
        cleared.insert(prim.clone());
        Ok(())
    }
}
