//! Collision groups and filtered pairs.

use std::collections::{BTreeMap, BTreeSet};

use plummet_core::{Error, ErrorKind, Result};

use super::Reader;
use super::collections::Collection;
use crate::usd::model::{MAX_IGNORED_PAIRS, Motion};

/// A PhysicsCollisionGroup prim. Groups are named by the first prim that they merge with.
struct Group {
    merged: usize,
    members: Collection,
    listed: BTreeSet<usize>,
    inverted: bool,
}

impl Group {
    /// Whether its members pass through a collider that is in these groups.
    fn filters(&self, others: &BTreeSet<usize>) -> bool {
        if self.inverted {
            others.is_empty() || !others.is_subset(&self.listed)
        } else {
            !others.is_disjoint(&self.listed)
        }
    }
}

impl Reader<'_> {
    pub(super) fn read_filters(&mut self) -> Result<()> {
        let groups = self.groups()?;
        let combinations = self.assign_groups(&groups);
        let filters = |own: &BTreeSet<usize>, others: &BTreeSet<usize>| {
            groups.iter().any(|group| own.contains(&group.merged) && group.filters(others))
        };
        for (first, own) in combinations.iter().enumerate() {
            for (second, others) in combinations.iter().enumerate().skip(first) {
                if filters(own, others) || filters(others, own) {
                    self.model.filters.ignored_groups.push([first, second]);
                }
            }
            if filters(own, &BTreeSet::new()) {
                self.model.filters.exclusive_groups.push(first);
            }
        }
        self.read_pairs()
    }

    fn groups(&mut self) -> Result<Vec<Group>> {
        let stage = self.stage;
        let (mut merged, mut first_of_name) = (BTreeMap::new(), BTreeMap::new());
        for (index, prim) in
            stage.prims.iter().enumerate().filter(|(_, prim)| prim.type_name == "PhysicsCollisionGroup")
        {
            let name = prim.token("physics:mergeGroup")?;
            merged.insert(index, name.map_or(index, |name| *first_of_name.entry(name).or_insert(index)));
        }
        let mut groups = Vec::new();
        for (&index, &first) in &merged {
            let prim = &stage.prims[index];
            let mut listed = BTreeSet::new();
            for path in prim.targets("physics:filteredGroups") {
                match stage.find(path).and_then(|other| merged.get(&other)) {
                    Some(&other) => listed.extend([other]),
                    None => self.warn(index, format!("the filtered group {path} is missing or is no group")),
                }
            }
            let members = Collection::at(stage, &format!("{}.collection:colliders", prim.path))?;
            groups.push(Group {
                merged: first,
                members,
                listed,
                inverted: prim.flag("physics:invertFilteredGroups", false)?,
            });
        }
        Ok(groups)
    }

    /// A collider may be in many of the file's groups but in one of the world's, so each combination gets one.
    fn assign_groups(&mut self, groups: &[Group]) -> Vec<BTreeSet<usize>> {
        let stage = self.stage;
        let mut combinations = Vec::new();
        for (collider, &prim) in self.model.colliders.iter_mut().zip(&self.collider_prims) {
            let own: BTreeSet<_> =
                groups.iter().filter(|group| group.members.contains(stage, prim)).map(|group| group.merged).collect();
            if own.is_empty() {
                continue;
            }
            collider.group = Some(combinations.iter().position(|known| *known == own).unwrap_or_else(|| {
                let paths: Vec<_> = own.iter().map(|&group| stage.prims[group].path.as_str()).collect();
                self.model.filters.groups.push(paths.join("+"));
                combinations.push(own);
                combinations.len() - 1
            }));
        }
        combinations
    }

    fn read_pairs(&mut self) -> Result<()> {
        let stage = self.stage;
        let mut pairs = BTreeSet::new();
        for (index, prim) in stage.prims.iter().enumerate().filter(|(_, prim)| prim.has("PhysicsFilteredPairsAPI")) {
            let own = self.colliders_meant_by(index);
            for path in prim.targets("physics:filteredPairs") {
                let Some(other) = stage.find(path) else {
                    self.warn(index, format!("the filtered pair with {path} is left out: there is no such prim"));
                    continue;
                };
                for second in self.colliders_meant_by(other) {
                    let body = |collider: usize| self.model.colliders[collider].body;
                    let apart = own.iter().filter(|&&first| body(first) != body(second));
                    pairs.extend(apart.map(|&first| [first.min(second), first.max(second)]));
                    if pairs.len() > MAX_IGNORED_PAIRS {
                        let cause = format!("over {MAX_IGNORED_PAIRS} pairs are filtered: use collision groups");
                        return Err(Error::new(ErrorKind::LimitExceeded, cause).about(&prim.path));
                    }
                }
            }
        }
        self.model.filters.ignored_colliders = pairs.into_iter().collect();
        Ok(())
    }

    /// The colliders of a body, of a collider, of an articulation, or below any other prim.
    fn colliders_meant_by(&self, index: usize) -> Vec<usize> {
        let (prim, subtree) = (&self.stage.prims[index], self.stage.subtree(index));
        let of_body = |body: usize| self.model.bodies[body].colliders.clone();
        let [start, end] =
            [subtree.start, subtree.end].map(|bound| self.collider_prims.partition_point(|&prim| prim < bound));
        match self.body_of[index] {
            Some(body) if prim.has("PhysicsRigidBodyAPI") => of_body(body),
            _ if prim.has("PhysicsArticulationRootAPI") => {
                self.articulation(index).into_iter().flat_map(of_body).collect()
            }
            _ if self.collider_prims.get(start) == Some(&index) => vec![start],
            _ => (start..end).collect(),
        }
    }

    /// The bodies at or below an articulation's root, and those that joints lead to from there.
    fn articulation(&self, root: usize) -> BTreeSet<usize> {
        let joints = &self.model.joints;
        let on_root = joints.iter().filter(|joint| joint.paths.contains(&self.stage.prims[root].path));
        let below = self.stage.subtree(root).map(|prim| self.body_of[prim]);
        let mut waiting: Vec<_> = below.chain(on_root.flat_map(|joint| joint.bodies)).flatten().collect();
        let mut bodies = BTreeSet::new();
        while let Some(body) = waiting.pop() {
            if self.model.bodies[body].motion != Motion::Static && bodies.insert(body) {
                let attached = joints.iter().filter(|joint| joint.bodies.contains(&Some(body)));
                waiting.extend(attached.flat_map(|joint| joint.bodies).flatten());
            }
        }
        bodies
    }
}
