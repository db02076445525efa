//! The plugin and its schedule.

use super::*;
use crate::PhysicsSystems::{Interpolate, Pull, Push, Rewind, Step};
use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;

/// Simulates the entities that have physics components, in Bevy's fixed schedule. It needs Bevy's `TimePlugin`.
/// Make it with `PhysicsPlugin::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PhysicsPlugin {}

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
    let flags =
        [watch::<BodyDisabled>, watch::<NoInterpolation>, watch::<Teleport>, watch::<Sensor>, watch::<Disabled>];
    let colliders =
        [watch::<Collider>, watch::<Friction>, watch::<Restitution>, watch::<Density>, watch::<CollisionGroup>];
    let others = [watch::<PhysicsJoint>, watch::<JointMotor>, watch::<CharacterController>, watch::<Soft>];
    bodies.into_iter().chain(flags).chain(colliders).chain(others).for_each(|watch| watch(app));
}

fn add_systems(app: &mut App) {
    app.add_systems(FixedFirst, rewind.in_set(Rewind));
    app.add_systems(FixedPostUpdate, (push.in_set(Push), step.in_set(Step), pull.in_set(Pull)));
    app.add_systems(RunFixedMainLoop, interpolate.in_set(Interpolate));
}

fn rewind(world: &mut World) {
    run(world, poses::rewind);
    run(world, edits::note_start);
}

fn push(world: &mut World) {
    #[cfg(feature = "mesh")]
    if world.contains_resource::<bevy_asset::Assets<bevy_mesh::Mesh>>() {
        run(world, meshes::fit_colliders);
    }
    edits::mark_edited(world);
    edits::reconcile(world);
    run(world, motion::push_velocities);
    run(world, chases::push);
    run(world, motion::push_forces);
    run(world, characters::steer);
    space::push(world);
}

/// It stays on the thread that pushes and pulls, whose cache then has the bodies.
fn step(world: &mut World) {
    run(world, motion::step);
}

fn pull(world: &mut World) {
    run(world, poses::pull);
    run(world, characters::report);
    run(world, messages::send);
}
