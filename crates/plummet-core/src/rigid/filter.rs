//! Which colliders may touch: groups and their rules, ignored pairs, and jointed bodies.

use super::{Extras, Part, Space, State};
use crate::snapshot::{damaged, ensure};
use crate::{Error, ErrorKind, Result, check};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The group of colliders that name none.
pub const DEFAULT_GROUP: &str = "default";
const MAX_GROUPS: usize = 4096;

/// One pair that does not collide, by index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ignored {
    Bodies([u32; 2]),
    Colliders([u32; 2]),
}

impl Ignored {
    fn ends(self) -> [u32; 2] {
        let (Self::Bodies(ends) | Self::Colliders(ends)) = self;
        ends
    }

    /// The same kind of pair between other ends.
    fn between(self, ends: [u32; 2]) -> Self {
        if matches!(self, Self::Bodies(_)) { Self::Bodies(ends) } else { Self::Colliders(ends) }
    }

    fn flipped(self) -> Self {
        self.between([self.ends()[1], self.ends()[0]])
    }
}

#[derive(Clone)]
pub struct Filter {
    /// By number; `None` where a group has been removed.
    names: Vec<Option<Arc<str>>>,
    /// Pairs of groups that do not collide, the lower number first.
    rules: BTreeSet<[u16; 2]>,
    /// Each pair both ways round, so that all the pairs of one object lie together.
    ignored: BTreeSet<Ignored>,
    /// How many joints keep two bodies from colliding.
    jointed: FxHashMap<[u32; 2], i32>,
}

impl Default for Filter {
    fn default() -> Self {
        let names = vec![Some(DEFAULT_GROUP.into())];
        Self { names, rules: BTreeSet::new(), ignored: BTreeSet::new(), jointed: FxHashMap::default() }
    }
}

fn sorted<T: Ord + Copy>([a, b]: [T; 2]) -> [T; 2] {
    [a.min(b), a.max(b)]
}

impl Filter {
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.names.iter().flatten().map(|name| &**name)
    }

    pub fn rules(&self) -> impl Iterator<Item = [&str; 2]> {
        self.rules.iter().map(|rule| rule.map(|group| self.name(group)))
    }

    pub fn ignored(&self) -> impl Iterator<Item = Ignored> {
        self.ignored.iter().copied().filter(|pair| pair.ends()[0] < pair.ends()[1])
    }

    pub fn name(&self, group: u16) -> &str {
        self.names[usize::from(group)].as_deref().unwrap_or(DEFAULT_GROUP)
    }

    pub fn number(&self, name: &str) -> Option<u16> {
        self.names.iter().position(|known| known.as_deref() == Some(name)).map(|number| number as u16)
    }

    pub fn groups_collide(&self, groups: [u16; 2]) -> bool {
        !self.rules.contains(&sorted(groups))
    }

    /// Checks that these names are usable, and that there is room for the new ones.
    pub fn admit<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let new: BTreeSet<&str> = names.filter(|name| self.number(name).is_none()).collect();
        if new.contains("") {
            return Err(check::invalid("a group's name is empty"));
        }
        if !new.is_empty() && self.groups().count() + new.len() > MAX_GROUPS {
            return Err(Error::new(ErrorKind::LimitExceeded, format!("a world has at most {MAX_GROUPS} groups")));
        }
        Ok(())
    }

    pub fn numbered_rules(&self) -> impl Iterator<Item = [u16; 2]> {
        self.rules.iter().copied()
    }

    /// The groups by number, and their rules.
    pub(super) fn numbered(&self) -> (Vec<Option<Arc<str>>>, Vec<[u16; 2]>) {
        (self.names.clone(), self.numbered_rules().collect())
    }

    /// The reverse of [`Filter::numbered`], for what comes from a file.
    pub(super) fn of_numbered(names: Vec<Option<Arc<str>>>, rules: Vec<[u16; 2]>) -> Result<Self> {
        let filter = Self { names, rules: rules.into_iter().map(sorted).collect(), ..Self::default() };
        let distinct: BTreeSet<&str> = filter.groups().filter(|name| !name.is_empty()).collect();
        let is_sound = filter.names.len() <= MAX_GROUPS && distinct.len() == filter.groups().count();
        ensure(is_sound && filter.number(DEFAULT_GROUP) == Some(0), "its groups' names are not usable")?;
        filter.rules.iter().flatten().try_for_each(|&group| filter.saved_name(group).map(drop))?;
        Ok(filter)
    }

    /// Checks a group's number that comes from a file.
    pub fn saved_name(&self, group: u16) -> Result<Arc<str>> {
        let name = self.names.get(usize::from(group)).cloned().flatten();
        name.ok_or_else(|| damaged(format_args!("it names group {group}, which it does not hold")))
    }

    pub(super) fn count_joint(&mut self, bodies: [u32; 2], change: i32) {
        let count = self.jointed.entry(sorted(bodies)).or_default();
        *count += change;
        if *count == 0 {
            self.jointed.remove(&sorted(bodies));
        }
    }

    fn known(&self, name: &str) -> Result<u16> {
        self.number(name).ok_or_else(|| check::invalid(format!("there is no group \"{name}\"")))
    }
}

impl<S: Space> State<S> {
    /// Whether two parts make a pair when their boxes overlap.
    #[inline]
    pub fn may_collide(&self, parts: [u32; 2]) -> bool {
        let [a, b] = parts.map(|part| &self.parts[part]);
        let (bodies, filter) = ([a.body, b.body], &*self.filter);
        let [first, second] = bodies.map(|body| &self.bodies[body]);
        if a.body == b.body || first.is_kin_of(second) || filter.jointed.contains_key(&sorted(bodies)) {
            return false;
        }
        (first.is_dynamic() || second.is_dynamic())
            && first.role.meets(second.role, &self.settings)
            && !(self.colliders[a.collider].def.sensor || self.colliders[b.collider].def.sensor)
            && !self.is_ruled_out([a, b])
    }

    /// Whether a rule between groups, or an ignored pair, keeps two parts from colliding.
    #[inline]
    pub(super) fn is_ruled_out(&self, parts: [&Part<S>; 2]) -> bool {
        !self.filter.groups_collide(parts.map(|part| self.colliders[part.collider].group))
            || self.filter.ignored.contains(&Ignored::Bodies(parts.map(|part| part.body)))
            || self.filter.ignored.contains(&Ignored::Colliders(parts.map(|part| part.collider)))
    }

    /// The number of an admitted group, which is made if it is new.
    pub fn group_number(&mut self, name: &str) -> u16 {
        self.filter.number(name).unwrap_or_else(|| {
            let names = &mut self.filter.names;
            let number = names.iter().position(Option::is_none).unwrap_or(names.len());
            names.resize(names.len().max(number + 1), None);
            names[number] = Some(name.into());
            number as u16
        })
    }

    pub fn set_groups_collide(&mut self, names: [&str; 2], collide: bool) -> Result<()> {
        if collide && names.iter().any(|name| self.filter.number(name).is_none()) {
            return Ok(());
        }
        self.filter.admit(names.into_iter())?;
        let rule = sorted(names.map(|name| self.group_number(name)));
        if if collide { self.filter.rules.remove(&rule) } else { self.filter.rules.insert(rule) } {
            // Every pair that the rule bears on has a member in each group, so the smaller will do.
            let [first, second] = rule.map(|group| self.members(group));
            let smaller = if first.len() < second.len() { first } else { second };
            self.refilter_owners(smaller);
        }
        Ok(())
    }

    pub fn rename_group(&mut self, old: &str, new: &str) -> Result<()> {
        let group = self.filter.known(old)?;
        if group == 0 {
            return Err(check::unsupported("the default group cannot be renamed"));
        }
        if new.is_empty() {
            return Err(check::invalid("a group's name is empty"));
        }
        if self.filter.number(new).is_some_and(|other| other != group) {
            return Err(check::invalid(format!("there is a group \"{new}\" already")));
        }
        let name: Arc<str> = new.into();
        self.members(group).into_iter().for_each(|collider| self.colliders[collider].def.group = Some(name.clone()));
        self.filter.names[usize::from(group)] = Some(name);
        Ok(())
    }

    /// Removes a group and its rules; its members join the default group.
    pub fn remove_group(&mut self, name: &str) -> Result<()> {
        let group = self.filter.known(name)?;
        if group == 0 {
            return Err(check::unsupported("the default group cannot be removed"));
        }
        self.filter.names[usize::from(group)] = None;
        self.filter.rules.retain(|rule| !rule.contains(&group));
        let members = self.members(group);
        for &index in &members {
            (self.colliders[index].group, self.colliders[index].def.group) = (0, None);
        }
        self.refilter_owners(members);
        S::Extras::forget_group(self, group);
        Ok(())
    }

    pub fn set_ignored(&mut self, pair: Ignored, ignored: bool) -> Result<()> {
        let [a, b] = pair.ends();
        if a == b {
            return Err(check::unsupported("an ignored pair needs two different objects"));
        }
        for key in [pair, pair.flipped()] {
            let _ = if ignored { self.filter.ignored.insert(key) } else { self.filter.ignored.remove(&key) };
        }
        let [a, b] = [a, b].map(|end| if matches!(pair, Ignored::Bodies(_)) { end } else { self.colliders[end].body });
        // Either will do, and scenery may have very many pairs.
        self.refilter(if self.bodies[b].is_dynamic() { b } else { a });
        Ok(())
    }

    /// Of a body and of all others of its family.
    pub fn mass_with_kin(&self, body: u32) -> f32 {
        let (own, all) = (&self.bodies[body], self.infos.indices().map(|other| &self.bodies[other]));
        if own.is_limb() { all.filter(|other| own.is_kin_of(other)).map(|kin| kin.mass).sum() } else { own.mass }
    }

    pub fn set_family(&mut self, body: u32, family: u32) {
        self.bodies[body].family = family;
        self.refilter(body);
    }

    /// Forgets the ignored pairs of an object that is being removed. `kind` is a variant of [`Ignored`].
    pub(super) fn forget_ignored(&mut self, kind: fn([u32; 2]) -> Ignored, index: u32) {
        while let Some(&pair) = self.filter.ignored.range(kind([index, 0])..=kind([index, u32::MAX])).next() {
            self.filter.ignored.remove(&pair);
            self.filter.ignored.remove(&pair.flipped());
        }
    }

    fn members(&self, group: u16) -> Vec<u32> {
        self.colliders.indices().filter(|&collider| self.colliders[collider].group == group).collect()
    }

    fn refilter_owners(&mut self, colliders: Vec<u32>) {
        let bodies: BTreeSet<u32> = colliders.into_iter().map(|collider| self.colliders[collider].body).collect();
        bodies.into_iter().for_each(|body| self.refilter(body));
    }

    /// Brings a body's pairs into line with the rules.
    pub(super) fn refilter(&mut self, body: u32) {
        self.drop_pairs_of(body, |state, parts| !state.may_collide(parts));
        // Dynamic bodies that start asleep are often told to ignore each other next, and should sleep on.
        self.wake_newcomers_near(body, |state, parts| {
            let [a, b] = parts.map(|part| &state.parts[part]);
            state.bodies[a.body].is_dynamic() != state.bodies[b.body].is_dynamic() && state.is_ruled_out([a, b])
        });
        self.seek_pairs_again(body);
        self.note_edited(body);
    }
}
