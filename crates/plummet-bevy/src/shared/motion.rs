//! What passes in every step: velocities and forces one way, and poses and velocities the other.

use super::links::Links;
use super::seat::{lineage_by, nest};
use super::{Force, Impulse, Physics, OrLog, Velocity, space};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::Transform;

pub fn push_velocities(mut physics: ResMut<Physics>, edited: Query<(Entity, &Velocity), Changed<Velocity>>) {
    let Physics { world, links, .. } = &mut *physics;
    for (entity, &new) in &edited {
        let Some(link) = links.bodies.get_mut(&entity).filter(|link| !link.velocity.is(&new)) else { continue };
        let (old, Ok(mut body)) = (std::mem::replace(&mut link.velocity, new), world.body_mut(link.handle)) else {
            continue;
        };
        (link.is_set_each_frame, link.coasts) = (false, new != Velocity::default());
        (old.linear != new.linear).then(|| body.set_linear_velocity(new.linear).or_log(entity));
        (old.angular != new.angular).then(|| body.set_angular_velocity(new.angular).or_log(entity));
    }
}

pub fn push_forces(
    mut physics: ResMut<Physics>,
    forces: Query<(Entity, &Force)>,
    mut impulses: Query<(Entity, &mut Impulse)>,
) {
    for (entity, force) in forces.iter().filter(|it| *it.1 != Force::default()) {
        let Some(mut body) = physics.body_of(entity).and_then(|body| physics.body_mut(body).ok()) else { continue };
        body.apply_force(force.linear).and(body.apply_torque(force.angular)).or_log(entity);
    }
    for (entity, mut impulse) in impulses.iter_mut().filter(|it| *it.1 != Impulse::default()) {
        let Some(mut body) = physics.body_of(entity).and_then(|body| physics.body_mut(body).ok()) else { continue };
        let Impulse { linear, angular } = std::mem::take(&mut *impulse);
        body.apply_impulse(linear).and(body.apply_angular_impulse(angular)).or_log(entity);
    }
}

pub fn step(mut physics: ResMut<Physics>, time: Res<Time<Fixed>>) {
    physics.step(time.timestep().as_secs_f32()).unwrap_or_else(|error| log::warn!("physics: {error}"));
}

#[derive(SystemParam)]
pub struct Targets<'w, 's> {
    transforms: Query<'w, 's, &'static mut Transform>,
    velocities: Query<'w, 's, &'static mut Velocity>,
    parents: Query<'w, 's, &'static ChildOf>,
}

pub fn pull(mut physics: ResMut<Physics>, mut targets: Targets) {
    let Physics { world, bridge, .. } = &mut *physics;
    bridge.pull_bodies(world);
    physics.write(1.0, &mut targets);
}

pub(in super::super) fn interpolate(mut physics: ResMut<Physics>, time: Res<Time<Fixed>>, mut targets: Targets) {
    physics.write(time.overstep_fraction(), &mut targets);
}

pub fn rewind(mut physics: ResMut<Physics>, mut targets: Targets) {
    if physics.is_between_steps {
        physics.write(1.0, &mut targets);
    }
}

impl Physics {
    fn write(&mut self, blend: f32, targets: &mut Targets) {
        let Self { world, links, bridge, .. } = self;
        bridge.write_transforms(world, blend, |body, pose| {
            let Some(entity) = Entity::try_from_bits(body.user_data()) else { return };
            let Some(link) = links.bodies.get_mut(&entity).filter(|link| link.handle == body.handle()) else { return };
            if let Some(mut transform) = targets.transforms.get_mut(entity).ok().filter(|_| !link.is_set_each_frame) {
                link.seat.write(
                    space::frame(if link.seat.interpolates { pose } else { body.pose() }),
                    true,
                    &mut transform,
                );
            }
            let new = Velocity { linear: body.linear_velocity().into(), angular: space::spin(body.angular_velocity()) };
            if new != link.velocity
                && let Ok(mut velocity) = targets.velocities.get_mut(entity)
                && velocity.is(&link.velocity)
            {
                (*velocity, link.velocity) = (new, new);
            }
        });
        self.write_characters(blend, &mut targets.transforms);
        self.write_nested(blend, targets);
        self.is_between_steps = blend < 1.0;
    }

    /// A dynamic body or a character is not carried by what is above it, so its transform has to undo that one's move.
    fn write_nested(&mut self, blend: f32, Targets { transforms, parents, .. }: &mut Targets) {
        let Links { nested, bodies, characters, .. } = &mut self.links;
        for &(_, entity) in &*nested {
            let ancestors = lineage_by(entity, |it| parents.get(it).ok()).skip(1);
            let parent = nest(ancestors.map(|it| transforms.get(it).copied().unwrap_or_default()));
            let Ok(mut transform) = transforms.get_mut(entity) else { continue };
            if let Some(link) = characters.get_mut(&entity) {
                link.seat.parent = parent;
                link.write(&self.world, blend, &mut transform);
            } else if let Some(link) = bodies.get_mut(&entity).filter(|link| link.is_dynamic())
                && let Ok(body) = self.world.body(link.handle)
            {
                link.seat.parent = parent;
                let pose = body.pose_between_steps(if link.seat.interpolates { blend } else { 1.0 });
                link.seat.write(space::frame(pose), true, &mut transform);
            }
        }
    }
}
