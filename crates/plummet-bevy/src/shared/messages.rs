//! The engine's events, with their entities. An entity may have been despawned since, and is `None` for an object that
//! was added to the world directly.

use super::Physics;
use super::engine::{BrokenJoint, Contact};
use bevy_ecs::prelude::*;
use std::ops::Deref;

/// Two objects have begun or ceased to touch. It dereferences to the engine's [`Contact`], for the phase and the rest.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ContactMessage {
    /// Of the two bodies, characters or soft bodies. The normal points from the first to the second.
    pub entities: [Option<Entity>; 2],
    /// Of the two colliders that met hardest.
    pub collider_entities: [Option<Entity>; 2],
    contact: Contact,
}

impl ContactMessage {
    /// Whether this entity is one of the two.
    pub fn involves(&self, entity: Entity) -> bool {
        self.entities.contains(&Some(entity))
    }

    /// If this entity is one of the two, the other.
    pub fn other_than(&self, entity: Entity) -> Option<Entity> {
        self.entities[1 - self.entities.iter().position(|&it| it == Some(entity))?]
    }
}

impl Deref for ContactMessage {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.contact
    }
}

/// Something has entered or left a [`Sensor`](super::Sensor).
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorMessage {
    /// Whether it has entered.
    pub arrived: bool,
    /// The entity with the sensor's collider.
    pub sensor: Option<Entity>,
    /// The body, character or soft body.
    pub visitor: Option<Entity>,
}

/// A dynamic body has fallen asleep or woken.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SleepMessage {
    /// The body.
    pub entity: Entity,
    /// Whether it sleeps now.
    pub asleep: bool,
}

/// A [`PhysicsJoint`](super::PhysicsJoint) has broken. The component stays, and does nothing until it is changed.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct JointBrokeMessage {
    /// The one with the component.
    pub entity: Entity,
    /// Where, and under what load.
    pub joint: BrokenJoint,
}

pub fn send(
    mut physics: ResMut<Physics>,
    mut contacts: MessageWriter<ContactMessage>,
    mut visits: MessageWriter<SensorMessage>,
    mut sleeps: MessageWriter<SleepMessage>,
    mut breaks: MessageWriter<JointBrokeMessage>,
) {
    let Physics { world, links, .. } = &mut *physics;
    contacts.write_batch(world.contacts().iter().map(|contact| ContactMessage {
        entities: [links.objects.get(contact.a), links.objects.get(contact.b)],
        collider_entities: [links.parts.get(contact.colliders[0]), links.parts.get(contact.colliders[1])],
        contact,
    }));
    visits.write_batch(world.visits().iter().map(|visit| SensorMessage {
        arrived: visit.arrived,
        sensor: links.parts.get(visit.sensor_collider),
        visitor: links.objects.get(visit.visitor),
    }));
    let changes = world.sleep_changes().iter();
    sleeps.write_batch(
        changes.filter_map(|it| Some(SleepMessage { entity: links.objects.get(it.body.into())?, asleep: it.asleep })),
    );
    breaks.write_batch(world.broken_joints().iter().filter_map(|joint| {
        let entity = Entity::try_from_bits(joint.user_data)?;
        links.joints.get_mut(&entity).filter(|link| link.handle == Some(joint.joint))?.is_broken = true;
        Some(JointBrokeMessage { entity, joint })
    }));
    links.objects.forget_retired();
    links.parts.forget_retired();
}
