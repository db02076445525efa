//! The file's collision groups and filtered pairs, as the world's rules.

use plummet_3d::{ColliderHandle, Error, ErrorKind, Result, World};

use crate::usd::Import;
use crate::usd::model::{Filters, MAX_IGNORED_PAIRS, Model};

/// The group of a world's colliders that name none.
const DEFAULT_GROUP: &str = "default";

pub(super) fn apply(model: &Model, import: &Import, handles: &[ColliderHandle], world: &mut World) -> Result<()> {
    let filters = &model.filters;
    let from_groups = if import.group.is_some() {
        rules_as_pairs(model)?
    } else {
        for rule in rules(filters) {
            let [first, second] = rule.map(|group| filters.groups.get(group).map_or(DEFAULT_GROUP, String::as_str));
            world.ignore_collisions(first, second)?;
        }
        Vec::new()
    };
    let mut pairs = filters.ignored_colliders.iter().chain(&from_groups);
    pairs.try_for_each(|&[first, second]| world.set_colliders_ignored(handles[first], handles[second], true))
}

/// Each two groups that pass through each other. The number after the last group's stands for no group.
fn rules(filters: &Filters) -> impl Iterator<Item = [usize; 2]> {
    let with_the_rest = filters.exclusive_groups.iter().map(|&group| [group, filters.groups.len()]);
    filters.ignored_groups.iter().copied().chain(with_the_rest)
}

fn rules_as_pairs(model: &Model) -> Result<Vec<[usize; 2]>> {
    let no_group = model.filters.groups.len();
    let mut members = vec![Vec::new(); no_group + 1];
    for (index, collider) in model.colliders.iter().enumerate() {
        members[collider.group.unwrap_or(no_group)].push(index);
    }
    let members = &members;
    let pairs = rules(&model.filters).flat_map(|[own, others]| {
        let all =
            members[own].iter().flat_map(move |&first| members[others].iter().map(move |&second| [first, second]));
        all.filter(move |[first, second]| own != others || first < second)
    });
    let apart = pairs.filter(|&[first, second]| model.colliders[first].body != model.colliders[second].body);
    let pairs: Vec<_> = apart.take(MAX_IGNORED_PAIRS + 1).collect();
    if pairs.len() > MAX_IGNORED_PAIRS {
        let cause = format!("its groups come to over {MAX_IGNORED_PAIRS} ignored pairs: import it without a group");
        return Err(Error::new(ErrorKind::LimitExceeded, cause));
    }
    Ok(pairs)
}
