//! Calls on joints, and on the links between them.

use super::*;

impl Values<'_> {
    fn motor(&self) -> Motor {
        let motor = if self.flag() { Motor::speed(self.signed(3.0)) } else { Motor::position(self.signed(1.0)) };
        with_some!(
            self,
            motor,
            at_speed(self.signed(3.0)),
            frequency(self.size(5.0), self.size(1.0)),
            gains(self.size(1000.0), self.size(100.0)),
            gains_per_mass(self.size(100.0), self.size(10.0)),
            strength(self.length(100.0))
        )
    }

    fn pulley(&self) -> Pulley {
        let pulley = Pulley::new(self.point(), self.point(), self.point(), self.point());
        with_some!(self, pulley, ratio(self.size(3.0)), taut())
    }

    fn axis(&self) -> Axis {
        self.of(Axis::ALL)
    }

    fn plain_joint(&self) -> Joint {
        one_of!(
            self,
            Joint::weld(),
            Joint::prismatic(self.point(), self.vector(1.0)),
            Joint::distance(self.point(), self.point()),
            Joint::cable(self.point(), self.point()),
            Joint::pulley(self.pulley()),
            Joint::allowing(self.list(self.index(5), || self.axis()), self.point()),
            Joint::from_frames(self.of(JOINT_KINDS), self.transform(), self.transform()),
        )
    }

    /// Most options suit only some kinds, so it gets few.
    fn joint(&self) -> Joint {
        let joint = if self.flag() { self.plain_joint() } else { self.own_joint() };
        let joint = (0..self.index(3)).fold(joint, |joint, _| self.with_a_rule(joint));
        with_some!(self, joint, collides(self.flag()), name(self.name()), user_data(self.bits()))
    }

    fn with_a_rule(&self, joint: Joint) -> Joint {
        let (low, high) = (-self.size(1.0), self.size(4.0));
        one_of!(
            self,
            joint.limits(low, high),
            joint.limits_on(self.axis(), low, high),
            joint.travel(low, high),
            joint.rotation(low, high),
            joint.length(self.length(2.0)),
            joint.stiffness(self.share()),
            joint.soft_limits(self.size(10.0), self.size(1.0)),
            joint.friction(self.size(10.0)),
            joint.friction_on(self.axis(), self.size(10.0)),
            joint.breaks_at(self.length(3.0 * DENSITY), self.length(3.0 * DENSITY)),
            joint.free(self.axis()),
            joint.motor(self.motor()),
            joint.motor_on(self.axis(), self.motor()),
        )
    }

    fn joint_of(&self, world: &World) -> Result<JointHandle> {
        self.handle(world.joints().map(|joint| joint.handle()))
    }
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    let end = || if v.one_in(5) { Ok(None) } else { v.body_of(world).map(Some) };
    match v.index(20) {
        0..7 if world.counts().joints < 16 => world.connect(end()?, end()?, v.joint()).map(|joint| v.keep(joint)),
        0..8 => world.remove_joint(v.joint_of(world)?),
        8..14 => change(world.joint_mut(v.joint_of(world)?)?, v),
        14 => change_own_of_joint(world.joint_mut(v.joint_of(world)?)?, v),
        15 | 16 => read(world, v),
        17 | 18 => link(world, v),
        _ => on_link(world, v),
    }
}

fn change(mut joint: JointMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        joint.drive(v.motor())?,
        joint.drive_on(v.axis(), v.motor())?,
        joint.stop()?,
        joint.stop_on(v.axis())?,
        joint.stop_all()?,
        joint.set_limits(v.signed(1.0), v.size(2.0))?,
        joint.set_limits_on(v.axis(), -v.size(1.0), v.size(1.0))?,
        joint.set_length(v.length(2.0))?,
        joint.set_soft_limits(v.size(10.0), v.size(1.0))?,
        joint.set_friction(v.size(10.0))?,
        joint.set_friction_on(v.axis(), v.size(10.0))?,
        joint.set_breaking_load(v.length(3.0 * DENSITY), v.of([f32::INFINITY, v.length(DENSITY)]))?,
        joint.pay_out(v.signed(v.unit))?,
        joint.set_collides(v.flag()),
        joint.set_name(v.name()),
        joint.set_user_data(v.bits()),
    );
    Ok(())
}

fn read(world: &World, v: &Values) -> Result<()> {
    let (joint, axis) = (world.joint(v.joint_of(world)?)?, v.axis());
    read!(v, joint, handle, kind, bodies, frames, position, force, torque, effort, breaking_load, rope);
    read!(v, joint, position_on(axis), limits_on(axis), motor_on(axis), friction_on(axis), effort_on(axis));
    assert!(joint.effort_on(axis).is_finite(), "a joint forgets an effort that has overflowed");
    read!(v, joint, collides, name, user_data);
    read_own_of_joint(joint, v);
    v.see("find_joint", world.find_joint(v.name()));
    Ok(())
}

fn link(world: &mut World, v: &Values) -> Result<()> {
    let suits = |joint: &JointRef| matches!(joint.kind(), JointKind::Revolute | JointKind::Prismatic);
    let joint = || v.handle(world.joints().filter(suits).map(|joint| joint.handle()));
    let teeth = || v.count(1 + v.index(40)) as u32;
    let link = one_of!(v, Link::gear(teeth(), teeth()), Link::rack_and_pinion(v.signed(v.unit)));
    world.link(joint()?, joint()?, with_some!(v, link, reversed())).map(|link| v.keep(link))
}

fn on_link(world: &mut World, v: &Values) -> Result<()> {
    let link = v.handle(world.links().map(|link| link.handle()))?;
    one_of!(v, world.unlink(link)?, read!(v, world.link_ref(link)?, handle, joints, ratio, loads));
    Ok(())
}
