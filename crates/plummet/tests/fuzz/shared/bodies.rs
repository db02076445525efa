//! Calls on bodies, and on the grabs that pull them.

use super::*;

impl Values<'_> {
    pub fn body(&self) -> Result<Body> {
        let body = match self.index(10) {
            0 => Body::new(self.kind()),
            1 => Body::fixed(self.collider()?),
            2 => Body::kinematic(self.collider()?),
            3 => Body::dynamic(self.collider()?).collider(self.collider()?),
            _ => Body::dynamic(self.collider()?),
        };
        let placed = if self.flag() { body.pose(self.pose()) } else { body.at(self.point()).rotated(self.rotation()) };
        let body = with_some!(
            self,
            placed,
            linear_velocity(self.vector(4.0)),
            angular_velocity(self.spin(4.0)),
            asleep(),
            name(self.name())
        );
        Ok(if self.one_in(3) { self.with_own_options(self.with_rare_options(body)) } else { body })
    }

    fn with_rare_options(&self, body: Body) -> Body {
        with_some!(
            self,
            body,
            mass(self.size(100.0)),
            center_of_mass(self.vector(0.3)),
            damping(self.size(1.0), self.size(1.0)),
            gravity_scale(self.signed(2.0)),
            locks(self.locks()),
            keep_awake(),
            disabled(),
            checks_path(self.flag()),
            user_data(self.bits()),
            density(self.size(DENSITY)),
            friction(self.size(1.0)),
            restitution(self.share()),
            material(self.material()),
            group(self.group())
        )
    }

    fn saved_body(&self, world: &World) -> Result<SavedBody> {
        let mut saved = world.body(self.body_of(world)?)?.save();
        if self.flag() {
            (saved.pose, saved.asleep) = (self.pose(), self.flag());
            (saved.linear_velocity, saved.angular_velocity) = (self.vector(4.0), self.spin(4.0));
        }
        Ok(saved)
    }
}

pub fn add(world: &mut World, v: &Values) -> Result<()> {
    if is_crowded(world) {
        return world.remove_body(v.body_of(world)?);
    }
    world.add_body(v.body()?).map(|body| v.keep(body))
}

pub fn is_crowded(world: &World) -> bool {
    world.counts().bodies >= 14
}

pub fn change(world: &mut World, v: &Values) -> Result<()> {
    let handle = v.body_of(world)?;
    match v.index(16) {
        0..6 => change_motion(world.body_mut(handle)?, v),
        6..11 => change_settings(world.body_mut(handle)?, v),
        11 => change_own_of_body(world.body_mut(handle)?, v),
        12 | 13 => pull(world, handle, v),
        _ => one_of!(
            v,
            world.remove_body(handle),
            v.saved_body(world).and_then(|saved| world.body_mut(handle)?.restore(saved)),
            shatter(world, handle, v),
            push_kinematics(world, v),
        ),
    }
}

fn change_motion(mut body: BodyMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        body.teleport(v.pose()),
        body.set_position(v.point()),
        body.set_rotation(v.rotation()),
        body.move_to(v.pose()),
        body.set_linear_velocity(v.vector(4.0)),
        body.set_angular_velocity(v.spin(4.0)),
        body.apply_force(v.vector(DENSITY)),
        body.apply_force_at(v.vector(DENSITY), v.point()),
        body.apply_torque(v.spin(0.1 * DENSITY)),
        body.apply_impulse(v.vector(0.1 * DENSITY)),
        body.apply_impulse_at(v.vector(0.1 * DENSITY), v.point()),
        body.apply_angular_impulse(v.spin(0.01 * DENSITY)),
    )
}

fn change_settings(mut body: BodyMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        body.set_kind(v.kind())?,
        body.set_mass(v.flag().then(|| v.size(100.0)))?,
        body.set_center_of_mass(v.vector(0.3))?,
        body.reset_mass()?,
        body.set_damping(v.size(1.0), v.size(1.0))?,
        body.set_gravity_scale(v.signed(2.0))?,
        body.set_group(v.group())?,
        body.set_locks(v.locks()),
        body.set_enabled(v.flag()),
        body.set_checks_path(v.flag()),
        body.set_keep_awake(v.one_in(3)),
        body.sleep(),
        body.wake(),
        body.set_name(v.name()),
        body.set_user_data(v.bits()),
    );
    Ok(())
}

fn pull(world: &mut World, body: BodyHandle, v: &Values) -> Result<()> {
    let grab = || v.handle(v.kept::<GrabHandle>().into_iter().rev().take(2));
    one_of!(
        v,
        world.grab(body, v.point()).map(|grab| v.keep(grab)),
        world.grab_mut(grab()?)?.move_to(v.point()),
        world.grab_mut(grab()?)?.set_strength(v.length(DENSITY)),
        world.release(grab()?),
    )
}

fn shatter(world: &mut World, body: BodyHandle, v: &Values) -> Result<()> {
    if is_crowded(world) {
        return world.remove_body(body);
    }
    world.shatter(body, v.fracture()).map(|pieces| v.see("shatter", pieces))
}

fn push_kinematics(world: &mut World, v: &Values) -> Result<()> {
    let poses: Vec<_> = (0..6).filter_map(|_| Some((v.body_of(world).ok()?, v.pose()))).collect();
    Bridge::new().push_kinematics(world, poses).map(|count| v.see("push_kinematics", count))
}

pub fn read(world: &World, v: &Values) -> Result<()> {
    read_body(world.body(v.body_of(world)?)?, v);
    v.see("find_body", world.find_body(v.name()));
    Ok(())
}

pub fn read_body(body: BodyRef, v: &Values) {
    read!(v, body, handle, name, user_data, kind, position, rotation, pose, interpolated_pose, save, locks);
    read!(v, body, linear_velocity, angular_velocity, angular_momentum, kinetic_energy, damping, gravity_scale);
    read!(v, body, mass, inertia, center_of_mass, local_center_of_mass, pose_between_steps(v.share()));
    read!(v, body, is_asleep, is_kept_awake, is_enabled, checks_path, touching, visitors);
    v.glance((body.to_world(v.vector(1.0)), body.to_local(v.point()), body.velocity_at(v.point())));
    body.colliders().for_each(|collider| v.keep(collider.handle()));
    body.joints().for_each(|joint| v.see("joints", joint.handle()));
    read_own_of_body(body, v);
}
