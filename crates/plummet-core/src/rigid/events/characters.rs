//! The contacts of characters. They keep a skin's width from what they walk on and into, so the solver has none of it.

use super::{Buffers, Contact, ContactPhase, Side};
use crate::rigid::character::Touch;
use crate::rigid::{Space, State};
use crate::store::Id;

impl<S: Space> State<S> {
    /// Adds to the step's events, which begin at `first` in the log and are in order.
    pub(super) fn report_characters(&mut self, first: usize, buffers: &mut Buffers) {
        for place in 0..self.characters.len() {
            self.compare_touches(place, &mut buffers.contacts);
        }
        if buffers.contacts.is_empty() {
            return;
        }
        // Two characters report each other, and the solver may report a body that leans on one. The first counts.
        buffers.contacts.sort_unstable_by_key(|&(order, contact)| (contact.bodies(), order));
        buffers.contacts.dedup_by_key(|(_, contact)| contact.bodies());
        let log = self.events.contacts.edit();
        let solved = first..log.len();
        for (_, contact) in buffers.contacts.drain(..) {
            if log[solved.clone()].binary_search_by_key(&contact.bodies(), Contact::bodies).is_err() {
                log.push(contact);
            }
        }
        log[first..].sort_unstable_by_key(Contact::bodies);
    }

    fn compare_touches(&mut self, place: usize, found: &mut Vec<(usize, Contact)>) {
        let character = &self.characters[place];
        let (body, touches, earlier) = (character.body, character.touches, character.reported);
        let (own, mut reported) = (self.side_of(self.bodies[body].first_part), earlier.map(|_| None));
        let has = |sides: &[Option<Side>], body: Id| sides.iter().flatten().any(|side| side.body == body);
        for (i, touch) in touches.iter().enumerate() {
            if has(&reported, touch.side.body) {
                continue;
            }
            reported[i] = Some(touch.side);
            let mut contact = contact_of(own, touch, self.clock.steps);
            if has(&earlier, touch.side.body) || !self.events.bonds.count(contact.bodies()) {
                contact.phase = ContactPhase::Persisted;
            }
            let awake = self.awake.has(body) || self.awake.has(touch.side.body.index);
            if contact.phase == ContactPhase::Began || (self.settings.persisted_contacts && awake) {
                found.push((found.len(), contact));
            }
        }
        for other in earlier.into_iter().flatten().filter(|side| !has(&reported, side.body)) {
            self.note_let_go(body, other);
        }
        self.characters[place].reported = reported;
    }

    /// Notes that the character of this stand-in has ceased to touch something.
    pub(in crate::rigid) fn note_let_go(&mut self, body: u32, other: Side) {
        let own = self.side_of(self.bodies[body].first_part);
        self.events.bonds.partings.push([own.min(other), own.max(other)]);
    }

    /// The characters that have touched a body in the last step.
    pub(super) fn characters_touching(&self, body: u32) -> impl Iterator<Item = Id> {
        let id = self.infos.id(body);
        let touching = self.characters.iter().filter(move |it| it.touches.iter().any(|touch| touch.side.body == id));
        touching.map(|character| self.infos.id(character.body))
    }
}

fn contact_of(own: Side, touch: &Touch, step: u64) -> Contact {
    let Touch { side, triangle, point, speed, .. } = *touch;
    let (sides, normal) = if own < side { ([own, side], -touch.normal) } else { ([side, own], touch.normal) };
    Contact { phase: ContactPhase::Began, step, sides, triangle, point, normal, speed, impulse: 0.0, points: 1 }
}
