//! The events in a snapshot: those of the last call, and what is needed to tell the next ones.

use super::contacts::Awaited;
use super::{Contact, Side, SleepChange, Stay, Visit};
use crate::Result;
use crate::rigid::broad::as_set;
use crate::rigid::character::MAX_TOUCHES;
use crate::rigid::{Space, State};
use crate::snapshot::ensure;
use crate::tree::Tree;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct EventsCache {
    contacts: Vec<Contact>,
    visits: Vec<Visit>,
    sleep: Vec<SleepChange>,
    partings: Vec<[Side; 2]>,
    awaited: Vec<Awaited>,
    /// For each character, the touches that have begun and not ended.
    reported: Vec<[Option<Side>; MAX_TOUCHES]>,
    /// In order.
    stays: Vec<Stay>,
    edited: Vec<u32>,
    stirred: Vec<u32>,
}

impl<S: Space> State<S> {
    pub(in crate::rigid) fn events_cache(&self) -> EventsCache {
        let events = &self.events;
        let mut stays = events.sensors.stays.as_slice().concat();
        stays.sort_unstable();
        stays.dedup();
        EventsCache {
            contacts: events.contacts.as_slice().to_vec(),
            visits: events.visits.as_slice().to_vec(),
            sleep: events.sleep.as_slice().to_vec(),
            partings: events.bonds.partings.clone(),
            awaited: events.bonds.awaited.clone(),
            reported: self.characters.iter().map(|character| character.reported).collect(),
            stays,
            edited: as_set(&events.sensors.edited),
            stirred: as_set(&events.stirred),
        }
    }

    /// The boxes and the pairs are in place.
    pub(in crate::rigid) fn restore_events(&mut self, cache: EventsCache) -> Result<()> {
        self.check_slots(&cache.edited).and(self.check_slots(&cache.stirred))?;
        ensure(cache.stays.is_sorted_by(|a, b| a.key() < b.key()), "its visits are out of order")?;
        for stay in cache.stays {
            self.check_slots(&stay.bodies())?;
            ensure(stay.bodies()[0] != stay.bodies()[1], "a sensor visits itself")?;
            self.events.sensors.insert(stay);
        }
        let sensors = self.boxed_parts().filter(|&part| self.colliders[self.parts[part].collider].def.sensor);
        *self.events.sensors.tree = Tree::from_leaves(sensors.map(|part| (part, self.broad.boxes[part])));
        ensure(cache.reported.len() == self.characters.len(), "its lists of characters differ")?;
        self.characters.iter_mut().zip(cache.reported).for_each(|(character, sides)| character.reported = sides);
        for sides in self.touching_sides().chain(cache.partings.iter().copied()).collect::<Vec<_>>() {
            *self.events.bonds.counts.entry(sides.map(|side| side.body)).or_default() += 1;
        }
        let events = &mut self.events;
        (*events.contacts.edit(), *events.visits.edit(), *events.sleep.edit()) =
            (cache.contacts, cache.visits, cache.sleep);
        (events.bonds.partings, events.bonds.awaited) = (cache.partings, cache.awaited);
        (events.sensors.edited, events.stirred) = (cache.edited, cache.stirred);
        Ok(())
    }

    /// Of each pair that counts as touching, and of each touch of a character.
    fn touching_sides(&self) -> impl Iterator<Item = [Side; 2]> + '_ {
        let pairs = self.parts.indices().flat_map(move |part| {
            self.pairs_of_part(part).filter(move |&pair| self.pairs.all[pair as usize].parts[0] == part)
        });
        let touching = pairs.filter(|&pair| self.pairs.link(pair).touching);
        let solved = touching.map(|pair| self.pairs.all[pair as usize].parts.map(|part| self.side_of(part)));
        let walked = self.characters.iter().flat_map(|character| {
            let own = self.side_of(self.bodies[character.body].first_part);
            character.reported.into_iter().flatten().map(move |other| [own, other])
        });
        solved.chain(walked).map(|[a, b]| [a.min(b), a.max(b)])
    }
}
