//! A check of the plan, for tests.

use super::{Batch, Group, Plan};
use crate::lanes::LANES;
use crate::rigid::solver::seats::READ_ONLY;

impl Plan {
    /// Panics unless the plan gives the guarantees that the solver's threads rely on.
    pub fn validate(&self) {
        let mut seated = vec![false; self.dynamic.len()];
        for &seat in self.slots.iter().filter(|&&seat| seat & READ_ONLY == 0) {
            assert!(!std::mem::replace(&mut seated[seat as usize], true), "a dynamic body has two slots");
        }
        assert_eq!(seated, self.dynamic, "each dynamic body has a slot");
        let used = |batch: &Batch| batch.indices.into_iter().take(batch.lanes.into());
        assert!(are_distinct(self.contacts.iter().flat_map(used)), "a manifold is in one batch");
        assert!(are_distinct(self.joints.iter().flat_map(used)), "a joint is in one batch");
        for group in &self.groups {
            self.validate_group(group);
            self.validate_clusters(group);
        }
    }

    fn validate_clusters(&self, group: &Group) {
        let clusters = || self.clusters.all()[group.clusters.clone()].iter();
        assert!(are_distinct(clusters().flat_map(|it| &it.bodies)), "a body is in one cluster");
        assert!(are_distinct(clusters().flat_map(|it| &it.members).map(|it| it.place)), "equations are of one cluster");
        assert!(are_distinct(clusters().flat_map(|it| &it.links).map(|it| it.link)), "a link is in one cluster");
    }

    fn validate_group(&self, group: &Group) {
        let slots = &self.slots[group.slots.clone()];
        let check = |slot: u32| {
            let seat = slots.get((slot & !READ_ONLY) as usize).expect("a slot is beyond its group");
            assert_eq!(slot & READ_ONLY, seat & READ_ONLY, "a slot is writable if its body is dynamic");
        };
        assert!(slots.len().is_multiple_of(LANES), "a group has whole batches of slots");
        self.links[group.links.clone()].iter().flat_map(|link| link.slots).for_each(check);
        for &(_, guest) in &self.guests_by_group[group.guests.clone()] {
            self.host_slots[self.guests.all[guest as usize].hosts.clone()].iter().copied().for_each(check);
        }
        let (joints, contacts) = (&self.joints[group.joints.clone()], &self.contacts[group.contacts.clone()]);
        let mut last_colour = vec![usize::MAX; slots.len()];
        for (index, colour) in self.colours[group.colours.clone()].iter().enumerate() {
            let batches = joints[colour.joints.clone()].iter().chain(&contacts[colour.contacts.clone()]);
            for &slot in batches.flat_map(|batch| batch.slots.as_flattened()) {
                check(slot);
                let shared =
                    slot & READ_ONLY == 0 && std::mem::replace(&mut last_colour[slot as usize], index) == index;
                assert!(colour.serial || !shared, "two constraints of one colour share a body");
            }
        }
    }
}

fn are_distinct<T: Ord>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    items.all(|item| seen.insert(item))
}
