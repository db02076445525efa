//! The plugin and its schedule.

use super::*;
use crate::PhysicsSystems::{Interpolate, Pull, Push, Rewind, Step};
use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;

/// Simulates the entities that have physics components, in Bevy's fixed schedule. It needs Bevy's `TimePlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Physics>();
        app.add_message::<ContactMessage>().add_message::<SensorMessage>();
        app.add_message::<SleepMessage>().add_message::<JointBrokeMessage>();
        app.configure_sets(FixedPostUpdate, (Push, Step, Pull).chain());
        app.configure_sets(RunFixedMainLoop, Interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
        edits::build(app);
        watch_components(app);
        add_systems(app);
        space::build(app);
    }
}

fn watch_components(app: &mut App) {
    let bodies = [watch::<RigidBody>, watch::<Mass>, watch::<Damping>, watch::<GravityScale>, watch::<LockedAxes>];
    let flags = [watch::<BodyDisabled>, watch::<NoInterpolation>, watch::<Teleport>, watch::<Sensor>, watch::<Disabled>];
    let colliders =
        [watch::<Collider>, watch::<Friction>, watch::<Restitution>, watch::<Density>, watch::<CollisionGroup>];
    let others = [watch::<PhysicsJoint>, watch::<JointMotor>, watch::<CharacterController>, watch::<Soft>];
    bodies.into_iter().chain(flags).chain(colliders).chain(others).for_each(|watch| watch(app));
}

fn add_systems(app: &mut App) {
    let pushes = (motion::push_velocities, chases::push, motion::push_forces, characters::steer);
    app.add_systems(FixedFirst, motion::rewind.in_set(Rewind).before(edits::note_start));
    app.add_systems(FixedPostUpdate, pushes.chain().in_set(Push).after(edits::reconcile));
    app.add_systems(FixedPostUpdate, motion::step.in_set(Step));
    app.add_systems(FixedPostUpdate, (motion::pull, characters::report, messages::send).chain().in_set(Pull));
    app.add_systems(RunFixedMainLoop, interpolate.in_set(Interpolate));
    #[cfg(feature = "mesh")]
    app.add_systems(
        FixedPostUpdate,
        meshes::fit_colliders
            .run_if(resource_exists::<bevy_asset::Assets<bevy_mesh::Mesh>>)
            .in_set(Push)
            .before(edits::Marking),
    );
}
