//! What a call reports: contacts, visits to sensors, and sleep.
//!
//! Edits only leave notes. The end of each step compares what is so with what has been reported, and logs the
//! difference in the order of the handles. So each beginning has one end, whatever has happened in between.

mod cache;
mod characters;
mod contacts;
mod log;
mod meetings;
mod reading;
mod route;
mod sensors;

pub use cache::EventsCache;
pub use contacts::{Contact, ContactPhase, Felt};
pub use log::Log;
pub use sensors::{Stay, Visit};

use super::broad::push_bounded;
use super::solver::Substep;
use super::step::Scratch;
use super::{Extras, Role, Space, State};
use crate::store::{Id, mirror_fields};
use crate::workers::Team;

/// One party to an event. Either may have been removed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Side {
    pub body: Id,
    pub collider: Id,
    pub role: Role,
}

/// A dynamic body has fallen asleep, or has woken.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct SleepChange {
    pub body: Id,
    pub user_data: u64,
    pub asleep: bool,
    pub step: u64,
}

/// The last call's events, and what is needed to tell the next ones.
#[derive(Default)]
pub struct Events {
    pub contacts: Log<Contact>,
    pub visits: Log<Visit>,
    pub sleep: Log<SleepChange>,
    bonds: contacts::Bonds,
    sensors: sensors::Sensors,
    /// Bodies that have been woken or put to sleep since the last report, with repeats.
    stirred: Vec<u32>,
}

mirror_fields! {
    impl for Events;
    mirror: contacts, visits, sleep, bonds, sensors;
    clone: stirred
}

impl Events {
    pub(super) fn clear(&mut self) {
        self.contacts.clear();
        self.visits.clear();
        self.sleep.clear();
    }
}

/// Buffers of the whole step, or of one worker.
#[derive(Default)]
pub struct Buffers {
    /// Pairs of sleepers that this step has compared and parked.
    pub parked: Vec<u32>,
    meetings: Vec<meetings::Meeting>,
    /// The seats of pairs that have ceased to touch, and their sides.
    lapsed: Vec<u32>,
    partings: Vec<[Side; 2]>,
    spots: Vec<reading::Spot>,
    readings: Vec<reading::Reading>,
    awaited: Vec<contacts::Awaited>,
    /// Of characters, each with its place in the list.
    contacts: Vec<(usize, Contact)>,
    sightings: Vec<sensors::Sighting>,
    departures: Vec<Stay>,
}

impl<S: Space> State<S> {
    /// Reports contacts and visits. The pairs must still have the seats that they were solved in.
    pub(super) fn report_meetings(&mut self, step: &Substep, scratch: &mut Scratch<S>, team: &Team) {
        self.find_awake_meetings(scratch, team);
        self.update_tree(scratch, team, |state, scratch| state.report_contacts(step, scratch, team));
        self.report_visits(step, scratch, team);
        S::Extras::report(self);
    }

    /// Adds to the step's contacts, and keeps those in order.
    pub fn log_contacts(&mut self, contacts: &[Contact]) {
        if !contacts.is_empty() {
            let log = self.events.contacts.edit();
            let first = log.iter().rposition(|contact| contact.step != self.clock.steps).map_or(0, |last| last + 1);
            log.extend(contacts);
            log[first..].sort_unstable_by_key(|contact| (contact.phase == ContactPhase::Ended, contact.bodies()));
        }
    }

    pub fn log_visit(&mut self, stay: Stay, arrived: bool) {
        self.events.visits.edit().push(Visit { stay, arrived, step: self.clock.steps });
    }

    pub(super) fn note_stirred(&mut self, body: u32) {
        push_bounded(&mut self.events.stirred, body, self.infos.count());
    }

    pub(super) fn report_sleep(&mut self) {
        self.events.stirred.sort_unstable();
        for index in self.events.stirred.drain(..) {
            let (body, asleep) = (&self.bodies[index], !self.awake.has(index));
            if body.enabled && body.is_dynamic() && !body.role.is_particle() && body.reported_asleep != asleep {
                self.bodies[index].reported_asleep = asleep;
                let (body, user_data) = (self.infos.id(index), self.infos[index].user_data);
                self.events.sleep.edit().push(SleepChange { body, user_data, asleep, step: self.clock.steps });
            }
        }
    }

    pub fn side_of(&self, part: u32) -> Side {
        let part = &self.parts[part];
        Side {
            body: self.infos.id(part.body),
            collider: self.colliders.id(part.collider),
            role: self.bodies[part.body].role,
        }
    }
}
