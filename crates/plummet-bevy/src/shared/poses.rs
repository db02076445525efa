//! What comes out of every step: transforms and velocities.

use super::glides::Glide;
use super::links::Links;
use super::seat::{lineage_by, nest};
use super::{Physics, Velocity, space};
use crate::frames;
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemChangeTick, SystemParam};
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::Transform;

/// What the plugin has written, so that it does not read that back as edits.
#[derive(Default)]
pub struct Writes {
    glides: Vec<Glide>,
    /// Whether transforms may differ from the poses of the last step.
    is_between_steps: bool,
    pulled: Tick,
    rewound: Tick,
    /// Those whose transforms have edits, which a write may since have hidden.
    pub edited: Vec<Entity>,
}

impl Writes {
    #[inline]
    pub fn is_own(&self, change: Tick) -> bool {
        change == self.pulled || change == self.rewound
    }
}

#[derive(SystemParam)]
pub struct Targets<'w, 's> {
    transforms: Query<'w, 's, &'static mut Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
}

pub fn pull(
    mut physics: ResMut<Physics>,
    mut queries: ParamSet<(Query<(Option<&mut Transform>, Option<&mut Velocity>)>, Targets)>,
    now: SystemChangeTick,
) {
    let Physics { world, links, bridge, writes, .. } = &mut *physics;
    writes.glides.clear();
    (writes.pulled, writes.is_between_steps) = (now.this_run(), false);
    let mut components = queries.p0();
    bridge.pull_bodies(world);
    bridge.write_transforms(world, 1.0, |body, pose| {
        let Some(entity) = Entity::try_from_bits(body.user_data()) else { return };
        let Some(link) = links.bodies.get_mut(&entity).filter(|link| link.handle == body.handle()) else { return };
        let Ok((transform, velocity)) = components.get_mut(entity) else { return };
        if let Some(mut transform) = transform.filter(|_| !link.is_set_each_frame) {
            let (to, scale) = (link.seat.local_at(pose), link.seat.local.scale);
            if frames::overwrite(&mut transform, &mut link.seat.local, to.0, Some(to.1)) {
                writes.edited.push(entity);
            } else if link.seat.interpolates && !(link.depth.is_some() && link.is_dynamic()) {
                writes.glides.push(Glide::new(entity, link.seat.local_at(body.pose_between_steps(0.0)), to, scale));
            }
        }
        let new = Velocity { linear: body.linear_velocity().into(), angular: space::spin(body.angular_velocity()) };
        if new != link.velocity
            && let Some(mut velocity) = velocity
            && velocity.is(&link.velocity)
        {
            (*velocity, link.velocity) = (new, new);
        }
    });
    physics.write_riders(1.0, &mut queries.p1());
}

pub(in super::super) fn interpolate(mut physics: ResMut<Physics>, time: Res<Time<Fixed>>, mut targets: Targets) {
    physics.show(time.overstep_fraction(), &mut targets);
}

pub fn rewind(mut physics: ResMut<Physics>, mut targets: Targets, now: SystemChangeTick) {
    physics.writes.rewound = now.this_run();
    if physics.writes.is_between_steps {
        physics.show(1.0, &mut targets);
    }
}

impl Physics {
    fn show(&mut self, blend: f32, targets: &mut Targets) {
        // While the game is paused, the same edits are found in every frame.
        let Writes { glides, edited, is_between_steps, .. } = &mut self.writes;
        edited.sort_unstable();
        edited.dedup();
        for glide in glides {
            if let Some(entity) = glide.show(blend, &mut targets.transforms) {
                edited.push(entity);
            }
        }
        *is_between_steps = blend < 1.0;
        self.write_riders(blend, targets);
    }

    /// Writes the characters, and then the dynamic bodies and characters that are under others. Those are not carried by
    /// what is above them, so their transforms have to undo its move.
    fn write_riders(&mut self, blend: f32, Targets { transforms, parents }: &mut Targets) {
        let (Links { nested, bodies, characters, .. }, world) = (&mut self.links, &self.world);
        for (&entity, link) in characters.iter_mut().filter(|it| it.1.depth.is_none()) {
            let is_edited = transforms.get_mut(entity).is_ok_and(|mut it| link.write(world, blend, &mut it));
            self.writes.edited.extend(is_edited.then_some(entity));
        }
        for &(_, entity) in &*nested {
            let ancestors = lineage_by(entity, |it| parents.get(it).ok()).skip(1);
            let parent = nest(ancestors.map(|it| transforms.get(it).copied().unwrap_or_default()));
            let Ok(mut transform) = transforms.get_mut(entity) else { continue };
            let is_edited = if let Some(link) = characters.get_mut(&entity) {
                link.seat.set_parent(parent);
                link.write(world, blend, &mut transform)
            } else {
                let Some(link) = bodies.get_mut(&entity).filter(|link| link.is_dynamic()) else { continue };
                let Ok(body) = world.body(link.handle) else { continue };
                link.seat.set_parent(parent);
                link.seat.write(
                    body.pose_between_steps(if link.seat.interpolates { blend } else { 1.0 }),
                    true,
                    &mut transform,
                )
            };
            self.writes.edited.extend(is_edited.then_some(entity));
        }
    }
}
