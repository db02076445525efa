//! Adding and removing bodies, and changing what they are.

use crate::math::Vec3;
use crate::rigid::{Body, BodyDef, BodyInfo, BodyKind, ColliderDef, Extras, Ignored, Locks, Space, State};
use crate::store::{Id, NONE};
use crate::{Error, ErrorKind, Result, check};

fn check_damping([linear, angular]: [f32; 2]) -> Result<[f32; 2]> {
    Ok([check::within("linear damping", linear, 0.0, 1e9)?, check::within("angular damping", angular, 0.0, 1e9)?])
}

fn check_gravity_scale(scale: f32) -> Result<f32> {
    check::within("gravity scale", scale, -1e6, 1e6)
}

fn check_buoyancy_scale(scale: f32) -> Result<f32> {
    check::within("buoyancy scale", scale, 0.0, 1e6)
}

impl<S: Space> State<S> {
    #[inline]
    pub fn find_body(&self, id: Id) -> Result<u32> {
        let stale = || Error::new(ErrorKind::StaleHandle, format!("body {id:?} has been removed"));
        self.refuse_stand_in(self.infos.find(id).ok_or_else(stale)?)
    }

    /// Makes an error name the body that it is about.
    pub fn blame(&self, body: u32, error: Error) -> Error {
        let kind = if self.bodies[body].role.is_particle() { "body" } else { self.bodies[body].role.noun() };
        match &self.infos[body].name {
            Some(name) => error.about(format_args!("{kind} \"{name}\"")),
            None => error.about(format_args!("{kind} {:?}", self.infos.id(body))),
        }
    }

    pub fn add_body(&mut self, mut def: BodyDef, mut colliders: Vec<ColliderDef<S::Shape>>) -> Result<u32> {
        self.check_body(&mut def, &mut colliders).map_err(|error| match &def.name {
            Some(name) => error.about(format_args!("body \"{name}\"")),
            None => error,
        })?;
        let info = BodyInfo { name: def.name.take(), user_data: def.user_data, mass: def.mass, ..BodyInfo::default() };
        let index = self.infos.insert(info);
        // It stays out of the trees until its parts and its mass are known.
        self.bodies.put(index, Body { enabled: false, ..Body::new(&def) });
        self.awake.seats.put(index, NONE);
        for collider in colliders {
            self.attach(index, collider);
        }
        self.update_mass(index);
        let body = &mut self.bodies[index];
        (body.linear_velocity, body.angular_velocity) = (def.start.linear_velocity, def.start.angular_velocity);
        body.constrain_velocity();
        if def.start.asleep {
            self.place_asleep(index);
        }
        if def.enabled {
            self.enable(index, !def.start.asleep);
        }
        Ok(index)
    }

    pub(in crate::rigid) fn check_body(
        &self,
        def: &mut BodyDef,
        colliders: &mut [ColliderDef<S::Shape>],
    ) -> Result<()> {
        def.start = def.start.validated()?;
        def.mass.validate()?;
        check_damping(def.damping)?;
        check_gravity_scale(def.gravity_scale)?;
        check_buoyancy_scale(def.buoyancy_scale)?;
        colliders.iter_mut().try_for_each(|collider| collider.validate::<S>(def.kind == BodyKind::Dynamic))?;
        self.filter.admit(colliders.iter().filter_map(|collider| collider.group.as_deref()))
    }

    /// Removes a body with its colliders and joints, and wakes whatever it held up.
    pub fn remove_body(&mut self, index: u32) {
        S::Extras::forget_body(self, index);
        self.forget_character(index);
        self.set_enabled(index, false);
        while let Some(&joint) = self.infos[index].joints.last() {
            self.remove_joint(joint);
        }
        self.for_parts_of(index, |state, part| drop(state.parts.remove(part)));
        self.bodies[index].first_part = NONE;
        for collider in self.infos.remove(index).colliders {
            self.forget_ignored(Ignored::Colliders, collider);
            self.colliders.remove(collider);
        }
        self.forget_ignored(Ignored::Bodies, index);
        self.ground = self.ground.filter(|&ground| ground != index);
    }

    /// Removes every body but the ground and the walls, and every joint.
    pub fn clear(&mut self) {
        let bodies: Vec<u32> = self.infos.indices().filter(|&body| !self.bodies[body].role.is_fixture()).collect();
        bodies.into_iter().rev().for_each(|body| self.remove_body(body));
        while let Some(joint) = { self.joints.indices().next() } {
            self.remove_joint(joint);
        }
    }

    pub fn set_enabled(&mut self, index: u32, enabled: bool) {
        match (self.bodies[index].enabled, enabled) {
            (false, true) => self.enable(index, true),
            (true, false) => self.disable(index),
            _ => {}
        }
    }

    fn enable(&mut self, index: u32, wake: bool) {
        self.bodies[index].enabled = true;
        let body = &self.bodies[index];
        if wake && (body.is_dynamic() || body.is_moving()) {
            self.seat_unboxed_body(index);
        }
        self.for_parts_of(index, Self::add_box);
        self.wake_joints_of(index);
    }

    fn disable(&mut self, index: u32) {
        self.wake_newcomers_near(index, Self::may_collide);
        self.drop_pairs_of(index, |_, _| true);
        self.wake_joints_of(index);
        self.unseat_body(index);
        self.for_parts_of(index, Self::remove_box);
        self.bodies[index].enabled = false;
        for i in 0..self.infos[index].joints.len() {
            self.unseat_joint(self.infos[index].joints[i]);
        }
        self.cancel_target(index);
        self.cancel_forces(index);
    }

    pub(super) fn wake_joints_of(&mut self, index: u32) {
        for i in 0..self.infos[index].joints.len() {
            let joint = self.infos[index].joints[i];
            self.wake_joint(joint);
            self.for_linked_joints(joint, Self::wake_joint);
            self.awake.changed |= self.joints[joint].first_link != NONE;
        }
    }

    /// Whether its colliders suit a body of this kind.
    pub fn check_kind(&self, index: u32, kind: BodyKind) -> Result<()> {
        for &collider in &self.infos[index].colliders {
            self.colliders[collider].def.clone().validate::<S>(kind == BodyKind::Dynamic)?;
        }
        Ok(())
    }

    pub fn set_kind(&mut self, index: u32, kind: BodyKind) -> Result<()> {
        if self.bodies[index].kind == kind {
            return Ok(());
        }
        self.check_kind(index, kind)?;
        // A body that was being sent to a target keeps that velocity, so that it can be thrown.
        let Body { enabled, linear_velocity, angular_velocity, .. } = self.bodies[index];
        self.set_enabled(index, false);
        let body = &mut self.bodies[index];
        (body.kind, body.linear_velocity, body.angular_velocity) = (kind, linear_velocity, angular_velocity);
        body.constrain_velocity();
        self.update_mass(index);
        self.set_enabled(index, enabled);
        Ok(())
    }

    pub fn set_damping(&mut self, index: u32, damping: [f32; 2]) -> Result<()> {
        self.bodies[index].damping = check_damping(damping)?;
        Ok(())
    }

    pub fn set_gravity_scale(&mut self, index: u32, scale: f32) -> Result<()> {
        if std::mem::replace(&mut self.bodies[index].gravity_scale, check_gravity_scale(scale)?) != scale {
            self.wake_dynamic(index);
        }
        Ok(())
    }

    pub fn set_buoyancy_scale(&mut self, index: u32, scale: f32) -> Result<()> {
        if std::mem::replace(&mut self.bodies[index].buoyancy_scale, check_buoyancy_scale(scale)?) != scale {
            self.wake_dynamic(index);
        }
        Ok(())
    }

    pub fn set_locks(&mut self, index: u32, locks: Locks) {
        if std::mem::replace(&mut self.bodies[index].locks, locks) != locks {
            self.bodies[index].constrain_velocity();
            self.wake_dynamic(index);
        }
    }

    pub fn set_keep_awake(&mut self, index: u32, keep_awake: bool) {
        self.bodies[index].keep_awake = keep_awake;
        if keep_awake {
            self.wake_dynamic(index);
        }
    }

    fn cancel_forces(&mut self, index: u32) {
        self.pushed.retain(|push| push.body != index);
        (self.bodies[index].force, self.bodies[index].torque) = (Vec3::ZERO, Vec3::ZERO);
    }
}
