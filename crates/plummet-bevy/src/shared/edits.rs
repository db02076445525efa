//! Finding the entities whose physics has been edited, and bringing the engine into line with them.
//!
//! An edit only marks its entity. What is then done follows from the components as they stand, so the order of spawns,
//! removals and reparenting does not matter.

use super::{CharacterController, Collider, Physics, PhysicsJoint, Revision, RigidBody, Soft, Teleport, run};
use crate::frames;
use bevy_app::prelude::*;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemChangeTick;
use bevy_transform::prelude::Transform;

#[derive(Resource, Default)]
pub struct Edits {
    /// In the order in which they were marked.
    marked: Vec<Entity>,
    is_marked: EntityHashSet,
    /// The entities that have physics, and their ancestors.
    watched: EntityHashSet,
    /// The last number that a revision has been given.
    revisions: u64,
    /// When this fixed step's systems began.
    step_began: Tick,
}

impl Edits {
    fn mark(&mut self, entity: Entity) {
        self.marked.extend(self.is_marked.insert(entity).then_some(entity));
    }

    fn mark_if_watched(&mut self, entity: Entity) {
        if self.watched.contains(&entity) {
            self.mark(entity);
        }
    }

    /// Marks the descendants of the marked, and watches their ancestors.
    fn spread(&mut self, world: &World) {
        let mut next = 0;
        while let Some(&entity) = self.marked.get(next) {
            let children = world.get::<Children>(entity);
            children.into_iter().flatten().for_each(|&child| self.mark_if_watched(child));
            if world.get_entity(entity).is_ok_and(has_physics) || children.is_some() {
                self.watched.extend(super::seat::lineage(world, entity));
            } else {
                self.watched.remove(&entity);
            }
            next += 1;
        }
    }
}

fn has_physics(entity: EntityRef) -> bool {
    entity.contains::<RigidBody>()
        || entity.contains::<Collider>()
        || entity.contains::<CharacterController>()
        || entity.contains::<PhysicsJoint>()
        || entity.contains::<Soft>()
}

/// Marks an entity whenever this component of it is added, changed or removed.
pub(in super::super) fn watch<C: Component>(app: &mut App) {
    // The order of the marks is that in which objects are made, and so bears on the result.
    app.world_mut().get_resource_or_init::<Markers>().0.push(|world| run(world, mark_changed::<C>));
    app.add_observer(|removal: On<Remove, C>, mut edits: ResMut<Edits>| edits.mark_if_watched(removal.entity));
}

#[derive(Resource, Default)]
struct Markers(Vec<fn(&mut World)>);

fn mark_changed<C: Component>(
    mut changed: Query<(Entity, Option<&mut Revision<C>>), (Changed<C>, Allow<Disabled>)>,
    mut edits: ResMut<Edits>,
) {
    changed.iter_mut().for_each(|(entity, revision)| {
        edits.mark(entity);
        edits.revisions += 1;
        if let Some(mut revision) = revision {
            revision.0 = edits.revisions;
        }
    });
}

pub fn build(app: &mut App) {
    app.init_resource::<Edits>();
    app.add_observer(|removal: On<Remove, (ChildOf, Children, Transform)>, mut edits: ResMut<Edits>| {
        edits.mark_if_watched(removal.entity);
    });
}

pub fn note_start(mut edits: ResMut<Edits>, ticks: SystemChangeTick) {
    edits.step_began = ticks.this_run();
}

pub fn mark_edited(world: &mut World) {
    for place in 0..world.resource::<Markers>().0.len() {
        world.resource::<Markers>().0[place](world);
    }
    run(world, mark_moved);
}

fn mark_moved(
    moved: Query<(Entity, Ref<Transform>), Changed<Transform>>,
    adopted: Query<Entity, Changed<ChildOf>>,
    mut physics: ResMut<Physics>,
    mut edits: ResMut<Edits>,
) {
    let Physics { links, writes, is_rolled_back, .. } = &mut *physics;
    moved.iter().for_each(|(entity, transform)| {
        if writes.is_own(transform.last_changed()) {
            return;
        }
        let seat =
            links.bodies.get(&entity).map(|link| &link.seat).or_else(|| Some(&links.characters.get(&entity)?.seat));
        if !seat.is_some_and(|seat| frames::same_frame(&seat.local, &transform)) {
            writes.edited.push(entity);
        }
    });
    // Which way an edit was found depends on the frames, and must not bear on the order.
    writes.edited.sort_unstable();
    writes.edited.drain(..).for_each(|entity| edits.mark_if_watched(entity));
    adopted.iter().for_each(|entity| edits.mark_if_watched(entity));
    let carried =
        links.nested.iter().map(|it| it.1).filter(|entity| links.bodies.get(entity).is_some_and(|it| !it.is_dynamic()));
    carried.for_each(|entity| edits.mark(entity));
    if std::mem::take(is_rolled_back) {
        let mut all = links.entities();
        all.extend(&edits.watched);
        all.sort_unstable();
        all.into_iter().for_each(|entity| edits.mark(entity));
    }
}

pub fn reconcile(world: &mut World) {
    if world.resource::<Edits>().marked.is_empty() {
        return;
    }
    let mut edits = std::mem::take(&mut *world.resource_mut::<Edits>());
    edits.spread(world);
    world.resource_scope(|world, mut physics: Mut<Physics>| {
        let (world, mut has_new_bodies) = (&*world, false);
        edits
            .marked
            .iter()
            .for_each(|&entity| has_new_bodies |= physics.reconcile_body(world, entity, edits.step_began));
        edits.marked.iter().for_each(|&entity| physics.reconcile_character(world, entity));
        edits.marked.iter().for_each(|&entity| physics.reconcile_collider(world, entity));
        edits.marked.iter().for_each(|&entity| physics.reconcile_kind(world, entity));
        edits.marked.iter().for_each(|&entity| physics.reconcile_soft_body(world, entity));
        edits.marked.iter().for_each(|&entity| physics.reconcile_joint(world, entity));
        if has_new_bodies {
            physics.rejoin(world);
        }
    });
    for entity in edits.marked.drain(..) {
        if world.get::<Teleport>(entity).is_some() {
            world.entity_mut(entity).remove::<Teleport>();
        }
    }
    edits.is_marked.clear();
    *world.resource_mut::<Edits>() = edits;
}
