//! A user's own books, kept from the events alone.

use super::support::*;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Ledger {
    pub contacts: Vec<Contact>,
    pub visits: Vec<Visit>,
    touching: BTreeSet<[Object; 2]>,
    inside: BTreeSet<(ColliderHandle, Object)>,
}

impl Ledger {
    /// Takes in the last call's events, and asserts that beginnings and ends alternate.
    pub fn enter(&mut self, world: &World) {
        for contact in world.contacts().iter() {
            let pair = [contact.a, contact.b];
            let in_turn = match contact.phase {
                ContactPhase::Began => self.touching.insert(pair),
                ContactPhase::Persisted => self.touching.contains(&pair),
                ContactPhase::Ended => self.touching.remove(&pair),
            };
            let in_order = contact.a.body().zip(contact.b.body()).is_none_or(|(a, b)| a < b);
            assert!(in_turn && in_order, "{contact:?}");
            self.contacts.push(contact);
        }
        for visit in world.visits().iter() {
            let stay = (visit.sensor_collider, visit.visitor);
            assert!(if visit.arrived { self.inside.insert(stay) } else { self.inside.remove(&stay) }, "{visit:?}");
            self.visits.push(visit);
        }
    }

    /// Steps, and asserts after each step that the books agree with the world.
    pub fn run(&mut self, world: &mut World, seconds: f32) {
        for _ in 0..(seconds / DT).round() as u32 {
            world.step(DT).unwrap();
            self.enter(world);
            let pairs = world.bodies().flat_map(|body| {
                body.touching()
                    .into_iter()
                    .map(move |other| [other.min(body.handle().into()), other.max(body.handle().into())])
            });
            assert_eq!(pairs.collect::<BTreeSet<_>>(), self.touching);
            let stays = world
                .colliders()
                .flat_map(|sensor| sensor.visitors().into_iter().map(move |who| (sensor.handle(), who)));
            assert_eq!(stays.collect::<BTreeSet<_>>(), self.inside);
        }
        world.validate();
    }

    pub fn of(world: &mut World, seconds: f32) -> Self {
        let mut ledger = Self::default();
        ledger.run(world, seconds);
        ledger
    }

    /// How many contacts have begun and ended.
    pub fn contact_counts(&self) -> [usize; 2] {
        [ContactPhase::Began, ContactPhase::Ended]
            .map(|phase| self.contacts.iter().filter(|contact| contact.phase == phase).count())
    }

    /// How many have come to a sensor and left it.
    pub fn visit_counts(&self, sensor: BodyHandle) -> [usize; 2] {
        [true, false].map(|arrived| {
            self.visits.iter().filter(|visit| (visit.sensor, visit.arrived) == (sensor, arrived)).count()
        })
    }
}

pub fn sensor(shape: Shape) -> Collider {
    Collider::new(shape).sensor()
}
