//! Collections: sets of prims given by includes and excludes.

use std::collections::{BTreeMap, BTreeSet};

use plummet_core::Result;

use crate::usd::stage::Stage;

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Subtree,
    Itself,
    Excluded,
}

#[derive(Default)]
pub(super) struct Collection {
    /// The rule nearest above a prim decides. `None` is the stage's root.
    rules: BTreeMap<Option<usize>, Rule>,
}

impl Collection {
    /// The collection at a path such as `/Group.collection:colliders`; empty if there is none.
    pub fn at(stage: &Stage, path: &str) -> Result<Self> {
        let mut collection = Self::default();
        let mut seen = BTreeSet::new();
        let mut waiting = vec![path];
        while let Some(path) = waiting.pop() {
            let Some((owner, name)) = path.split_once('.').filter(|_| seen.insert(path)) else { continue };
            let Some(owner) = stage.find(owner).map(|owner| &stage.prims[owner]) else { continue };
            let explicit = owner.token(&format!("{name}:expansionRule"))? == Some("explicitOnly");
            let included = if explicit { Rule::Itself } else { Rule::Subtree };
            for (list, rule) in [("excludes", Rule::Excluded), ("includes", included)] {
                for target in owner.targets(&format!("{name}:{list}")) {
                    match stage.find(target) {
                        None if target != "/" => waiting.extend((rule != Rule::Excluded).then_some(target.as_str())),
                        prim => collection.add(prim, rule),
                    }
                }
            }
            if owner.flag(&format!("{name}:includeRoot"), false)? {
                collection.add(None, included);
            }
        }
        Ok(collection)
    }

    /// The first rule for a prim stands: an outer collection's before those of the ones it includes.
    fn add(&mut self, prim: Option<usize>, rule: Rule) {
        self.rules.entry(prim).or_insert(rule);
    }

    pub fn contains(&self, stage: &Stage, prim: usize) -> bool {
        let verdict = |above: Option<usize>| match self.rules.get(&above)? {
            Rule::Itself if above != Some(prim) => None,
            rule => Some(*rule != Rule::Excluded),
        };
        stage.lineage(prim).map(Some).chain([None]).find_map(verdict).unwrap_or(false)
    }
}
