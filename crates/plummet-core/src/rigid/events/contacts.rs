//! Which bodies touch.
//!
//! A manifold is no contact: it may be a plane that is never reached. Two parts touch in a step if the solver has
//! pushed them apart during it, or leaves them all but closed. Two bodies touch while any two of their parts do.

use super::reading::Reading;
use super::{Buffers, Side};
use crate::math::{Point, Real, Vec3};
use crate::rigid::solver::Substep;
use crate::rigid::step::Scratch;
use crate::rigid::tolerance::{RELEASE_GAP, TOUCH_GAP};
use crate::rigid::{Extras, Space, State, UNUSED};
use crate::store::{Id, Mirror, NONE};
use crate::workers::Team;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Where a contact is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum ContactPhase {
    /// The two did not touch in the step before.
    Began,
    /// They did, and still do.
    Persisted,
    /// They no longer touch, or one has been removed.
    Ended,
}

/// An event between two bodies, of which the first has the lower id.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Contact {
    pub phase: ContactPhase,
    pub step: u64,
    pub sides: [Side; 2],
    pub triangle: Option<u32>,
    pub point: Point,
    pub normal: Vec3,
    pub speed: f32,
    pub impulse: f32,
    pub points: u32,
}

impl Contact {
    pub fn ended(sides: [Side; 2], step: u64) -> Self {
        let (phase, point, normal) = (ContactPhase::Ended, Point::ORIGIN, Vec3::ZERO);
        Self { phase, step, sides, triangle: None, point, normal, speed: 0.0, impulse: 0.0, points: 0 }
    }

    pub fn bodies(&self) -> [Id; 2] {
        self.sides.map(|side| side.body)
    }
}

/// What the solver has made of a pair in one step.
#[derive(Clone, Copy)]
pub struct Felt {
    /// Along the normals, in N s.
    pub impulse: f32,
    /// The least separation at the end.
    pub gap: f32,
}

impl Felt {
    pub const NOTHING: Self = Self { impulse: 0.0, gap: UNUSED };

    #[inline(always)]
    pub fn add(&mut self, impulse: f32, gap: f32) {
        (self.impulse, self.gap) = (self.impulse + impulse, self.gap.lesser(gap));
    }

    /// It has no branch, since whether a pair has touched is as good as random.
    #[inline(always)]
    pub(super) fn touches(self, touched: bool) -> bool {
        (self.impulse > 0.0) | (self.gap < TOUCH_GAP + (RELEASE_GAP - TOUCH_GAP) * f32::from(touched))
    }
}

/// An impact that the end of a step has cut in two. The solver has begun to brake, so the next step would see too
/// little of the speed and the impulse; this keeps them for its event.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Awaited {
    bodies: [Id; 2],
    speed: f32,
    impulse: f32,
}

#[derive(Default)]
pub struct Bonds {
    /// For each two bodies whose contact has begun and not ended, how many pairs and partings they have.
    pub(super) counts: FxHashMap<[Id; 2], u32>,
    /// Pairs that have ceased to touch or to exist since the last report.
    pub(super) partings: Vec<[Side; 2]>,
    /// In order.
    pub(super) awaited: Vec<Awaited>,
}

impl Bonds {
    /// Counts one more touch of two bodies, and says whether it is the first.
    pub(super) fn count(&mut self, bodies: [Id; 2]) -> bool {
        let count = self.counts.entry(bodies).or_default();
        *count += 1;
        *count == 1
    }
}

impl Mirror for Bonds {
    fn mirror(&mut self, source: &Self, _: bool) {
        let Self { counts, partings, awaited } = self;
        counts.clone_from(&source.counts);
        partings.clone_from(&source.partings);
        awaited.clone_from(&source.awaited);
    }
}

impl<S: Space> State<S> {
    /// The bodies that touched this one in the last step and can still, in the order of their ids.
    pub fn touching(&self, body: u32) -> Vec<Id> {
        let links = self.parts_of(body).flat_map(|part| self.pairs_of_part(part)).map(|pair| self.pairs.link(pair));
        let others = links.filter(|link| link.touching).map(|link| link.bodies[usize::from(link.bodies[0] == body)]);
        let mut others: Vec<Id> = others.map(|other| self.infos.id(other)).collect();
        others.extend(self.characters_touching(body));
        self.extras.touching(self.infos.id(body), &mut others);
        others.retain(|&other| self.infos.find(other).is_some());
        others.sort_unstable();
        others.dedup();
        others
    }

    /// Notes that a pair does not touch, or is about to be removed.
    pub(in crate::rigid) fn note_parting(&mut self, pair: u32) {
        if std::mem::take(&mut self.pairs.link_mut(pair).touching) {
            self.events.bonds.partings.push(self.sides_of(pair));
        }
    }

    /// In order.
    pub(super) fn sides_of(&self, pair: u32) -> [Side; 2] {
        let [a, b] = self.pairs.all[pair as usize].parts.map(|part| self.side_of(part));
        [a.min(b), a.max(b)]
    }

    pub(super) fn report_contacts(&mut self, step: &Substep, scratch: &mut Scratch<S>, team: &Team) {
        self.find_parked_meetings(&mut scratch.events);
        scratch.events.meetings.sort_unstable_by_key(|meeting| (meeting.bodies, meeting.pair));
        let (first, mut done) = (self.events.contacts.as_slice().len(), 0);
        while done < scratch.events.meetings.len() {
            let count = self.read_meetings(done, step, scratch, team);
            let Buffers { readings, awaited, .. } = &mut scratch.events;
            for readings in readings[..count].chunk_by(|a, b| a.contact.bodies() == b.contact.bodies()) {
                awaited.extend(self.report_touch(readings));
            }
            done += count;
        }
        self.events.bonds.awaited.clear();
        self.events.bonds.awaited.append(&mut scratch.events.awaited);
        self.report_characters(first, &mut scratch.events);
        // Partings come last, so that a contact which passes from one pair of parts to another goes on.
        self.report_partings();
    }

    /// Makes one event of the readings between two bodies, unless that has to wait for the next step.
    fn report_touch(&mut self, readings: &[Reading]) -> Option<Awaited> {
        let mut contact = Reading::merge(readings);
        let (bodies, bonds) = (contact.bodies(), &mut self.events.bonds);
        let count = bonds.counts.entry(bodies);
        if matches!(count, Entry::Occupied(_)) {
            contact.phase = ContactPhase::Persisted;
        } else if let Ok(place) = bonds.awaited.binary_search_by_key(&bodies, |awaited| awaited.bodies) {
            let Awaited { speed, impulse, .. } = bonds.awaited[place];
            (contact.speed, contact.impulse) = (contact.speed.greater(speed), contact.impulse + impulse);
        } else if readings.iter().all(|reading| reading.arriving) {
            return Some(Awaited { bodies, speed: contact.speed, impulse: contact.impulse });
        }
        let count = count.or_default();
        for reading in readings {
            let link = match reading.seat {
                NONE => self.pairs.link_mut(reading.pair),
                seat => &mut self.pairs.awake[seat as usize],
            };
            *count += u32::from(!std::mem::replace(&mut link.touching, true));
        }
        if contact.phase == ContactPhase::Began || self.settings.persisted_contacts {
            self.events.contacts.edit().push(contact);
        }
        None
    }

    fn report_partings(&mut self) {
        let Bonds { counts, partings, .. } = &mut self.events.bonds;
        partings.sort_unstable_by_key(|&[a, b]| (a.body, b.body, a.collider, b.collider));
        for sides in partings.drain(..) {
            let bodies = sides.map(|side| side.body);
            let Entry::Occupied(mut count) = counts.entry(bodies) else { unreachable!("each touch is counted") };
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
                self.events.contacts.edit().push(Contact::ended(sides, self.clock.steps));
            }
        }
    }
}
