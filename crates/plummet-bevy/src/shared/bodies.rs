//! Making, changing and removing the bodies of entities.

use super::engine::{Body, BodyHandle, BodyKind, BodyMut, Locks, Result};
use super::seat::{self, Seat};
use super::{BodyDisabled, Collider, Damping, GravityScale, LockedAxes, Mass, Physics, RigidBody, Teleport, Velocity};
use super::{CharacterController, OrLog, live, space};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::Transform;

#[derive(Clone)]
pub struct BodyLink {
    pub handle: BodyHandle,
    pub seat: Seat,
    /// As it was last read or written.
    pub velocity: Velocity,
    /// Whether it is kinematic and its transform is set once a frame, so that a write would fight the user.
    pub is_set_each_frame: bool,
    /// Whether the velocity that the user last gave it is more than zero.
    pub coasts: bool,
    pub depth: Option<u16>,
    /// What a step does not read is kept apart, out of the cache.
    pub build: Box<Build>,
}

#[derive(Clone)]
pub struct Build {
    /// In the world.
    pub scale: Vec3,
    revised: Option<u64>,
    settings: Settings,
}

impl BodyLink {
    pub fn is_dynamic(&self) -> bool {
        self.build.settings.kind == BodyKind::Dynamic
    }
}

/// Only those that have changed are set, so what the user sets on the engine's body lasts.
#[derive(Clone, Copy)]
struct Settings {
    kind: BodyKind,
    mass: Option<f32>,
    damping: Damping,
    gravity_scale: f32,
    locks: Locks,
    enabled: bool,
}

impl Settings {
    fn plain(kind: BodyKind) -> Self {
        Self {
            kind,
            mass: None,
            damping: Damping::default(),
            gravity_scale: 1.0,
            locks: Locks::default(),
            enabled: true,
        }
    }

    fn read(entity: EntityRef, kind: BodyKind) -> Self {
        Self {
            kind,
            mass: entity.get::<Mass>().map(|mass| mass.0),
            damping: entity.get().copied().unwrap_or_default(),
            gravity_scale: entity.get::<GravityScale>().map_or(1.0, |scale| scale.0),
            locks: entity.get::<LockedAxes>().map(|axes| axes.0).unwrap_or_default(),
            enabled: !entity.contains::<BodyDisabled>(),
        }
    }

    /// One that is refused stays as it was.
    fn take_on(&mut self, new: Self, body: &mut BodyMut, entity: Entity) {
        // A collider that stands in the way may be about to change, so a refusal waits for `reconcile_kind`.
        if self.kind != new.kind && body.set_kind(new.kind).is_ok() {
            self.kind = new.kind;
        }
        update(&mut self.mass, new.mass, entity, |mass| body.set_mass(mass));
        update(&mut self.damping, new.damping, entity, |it| body.set_damping(it.linear, it.angular));
        update(&mut self.gravity_scale, new.gravity_scale, entity, |scale| body.set_gravity_scale(scale));
        if std::mem::replace(&mut self.locks, new.locks) != new.locks {
            body.set_locks(new.locks);
        }
        if std::mem::replace(&mut self.enabled, new.enabled) != new.enabled {
            body.set_enabled(new.enabled);
        }
    }
}

/// Calls `set` if the value is new, and keeps the value if that works.
pub fn update<T: Clone + PartialEq>(known: &mut T, new: T, entity: Entity, set: impl FnOnce(T) -> Result<()>) {
    if *known != new && set(new.clone()).or_log(entity).is_some() {
        *known = new;
    }
}

/// The entity whose body has this one's collider: the nearest with a `RigidBody` short of a character, or else itself.
pub fn owner_of(world: &World, entity: Entity) -> Entity {
    let mut candidates = seat::lineage(world, entity).take_while(|&it| world.get::<CharacterController>(it).is_none());
    candidates.find(|&it| world.get::<RigidBody>(it).is_some()).unwrap_or(entity)
}

fn kind_of(world: &World, entity: EntityRef) -> Option<BodyKind> {
    match entity.get::<RigidBody>() {
        _ if entity.contains::<CharacterController>() => None,
        Some(RigidBody::Dynamic) => Some(BodyKind::Dynamic),
        Some(RigidBody::Kinematic) => Some(BodyKind::Kinematic),
        Some(RigidBody::Static) => Some(BodyKind::Static),
        None if !entity.contains::<Collider>() || owner_of(world, entity.id()) != entity.id() => None,
        None if seat::depth_under_physics(world, entity.id()).is_some() => Some(BodyKind::Kinematic),
        None => Some(BodyKind::Static),
    }
}

fn is_moved_since(world: &World, entity: Entity, moment: Tick) -> bool {
    let edit = world.get_entity(entity).ok().and_then(|entity| entity.get_change_ticks::<Transform>());
    edit.is_some_and(|edit| edit.changed.is_newer_than(moment, world.read_change_tick()))
}

impl Physics {
    /// Says whether it has made a body.
    pub(super) fn reconcile_body(&mut self, world: &World, id: Entity, step_began: Tick) -> bool {
        let wanted = live(world, id).and_then(|entity| Some((entity, kind_of(world, entity)?)));
        let link = self.links.bodies.get(&id).filter(|link| self.world.body(link.handle).is_ok());
        match wanted {
            Some((entity, kind)) if link.is_some_and(|link| link.build.revised == space::body_revision(entity)) => {
                self.change_body(world, entity, kind, step_began).or_log(id);
                false
            }
            _ => {
                self.drop_body(id);
                wanted.is_some_and(|(entity, kind)| self.make_body(world, entity, kind).or_log(id).is_some())
            }
        }
    }

    /// Gives the body that has this entity's collider the kind that its old colliders have ruled out.
    pub(super) fn reconcile_kind(&mut self, world: &World, id: Entity) {
        let Some(owner) = live(world, owner_of(world, id)) else { return };
        let (Some(link), Some(kind)) = (self.links.bodies.get_mut(&owner.id()), kind_of(world, owner)) else { return };
        update(&mut link.build.settings.kind, kind, owner.id(), |kind| {
            self.world.body_mut(link.handle)?.set_kind(kind)
        });
    }

    fn drop_body(&mut self, entity: Entity) {
        if let Some(link) = self.links.bodies.swap_remove(&entity) {
            // The user may have removed it from the engine already.
            self.world.remove_body(link.handle).ok();
            self.links.objects.retire(link.handle.into());
            self.links.set_nested(entity, [link.depth, None]);
        }
    }

    fn make_body(&mut self, world: &World, entity: EntityRef, kind: BodyKind) -> Result<()> {
        let (id, seat) = (entity.id(), Seat::read(world, entity.id()));
        // A vehicle is built dynamic, and can then be frozen like any body.
        let first_kind = if space::body_revision(entity).is_some() { BodyKind::Dynamic } else { kind };
        let body = Body::new(first_kind).pose(space::pose(&seat.frame())).user_data(id.to_bits());
        let (handle, mut settings) = (space::add_body(&mut self.world, entity, body)?, Settings::plain(first_kind));
        let (mut body, velocity) =
            (self.world.body_mut(handle)?, entity.get::<Velocity>().copied().unwrap_or_default());
        settings.take_on(Settings::read(entity, kind), &mut body, id);
        body.set_linear_velocity(velocity.linear).and(body.set_angular_velocity(velocity.angular)).or_log(id);
        let (depth, scale, revised) =
            (seat::depth_under_physics(world, id), seat.frame().scale, space::body_revision(entity));
        self.links.bodies.insert(
            id,
            BodyLink {
                handle,
                seat,
                velocity,
                is_set_each_frame: false,
                coasts: velocity != Velocity::default(),
                depth,
                build: Box::new(Build { scale, revised, settings }),
            },
        );
        self.links.objects.insert(handle.into(), id);
        self.links.set_nested(id, [None, depth]);
        Ok(())
    }

    fn change_body(&mut self, world: &World, entity: EntityRef, kind: BodyKind, step_began: Tick) -> Result<()> {
        let (id, seat) = (entity.id(), Seat::read(world, entity.id()));
        let depth = seat::depth_under_physics(world, id);
        self.links.set_nested(id, [self.links.bodies[&id].depth, depth]);
        let link = self.links.bodies.get_mut(&id).expect("it has just been found");
        let (old, present) = (std::mem::replace(&mut link.seat, seat.clone()), self.world.body(link.handle)?.pose());
        let mut body = self.world.body_mut(link.handle)?;
        link.coasts &= link.build.settings.kind == kind;
        link.build.settings.take_on(Settings::read(entity, kind), &mut body, id);
        let (is_kinematic, jumps) = (link.build.settings.kind == BodyKind::Kinematic, entity.contains::<Teleport>());
        (link.depth, link.build.scale, link.is_set_each_frame) =
            (depth, seat.frame().scale, link.is_set_each_frame && is_kinematic);
        if old.is_at(&seat) && !jumps {
            return Ok(());
        }
        let edited = entity.get::<Velocity>().filter(|velocity| !velocity.is(&link.velocity));
        let coasts = edited.map_or(link.coasts, |&velocity| velocity != Velocity::default());
        if is_kinematic && !jumps && !coasts {
            let is_in_step = |entity| is_moved_since(world, entity, step_began);
            link.is_set_each_frame = crate::frames::same_frame(&old.local, &seat.local) || !is_in_step(id);
            let is_from_frames = depth.is_none() && !seat::lineage(world, id).any(is_in_step);
            self.chases.send(id, link.handle, seat.frame(), is_from_frames);
            return Ok(());
        }
        self.chases.cancel(id);
        let pose = seat.pose_near(present);
        if pose == present { Ok(()) } else { body.teleport(pose) }
    }
}
