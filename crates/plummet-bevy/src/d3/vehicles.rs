//! Vehicles.

use super::engine::{self, Body, BodyHandle, Result, Tuning, Vehicle, Wheel};
use super::shared::{OrLog, Revision, revision, run, watch};
use super::{Physics, RigidBody, space};
use crate::{PhysicsSystems, frames};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::Transform;

/// Makes a dynamic body the chassis of a vehicle, which drives along its z. A change builds it anew.
///
/// It weighs 1,500 kg unless it has a [`Mass`](super::Mass), and its centre of mass is in the middle of the wheels' mounts.
#[derive(Component, Clone, Debug)]
#[require(RigidBody, VehicleInput, Revision<VehicleController>)]
pub struct VehicleController {
    wheels: Vec<Wheel>,
    tuning: Tuning,
    is_tracked: bool,
}

impl VehicleController {
    /// On wheels whose mounts are in the body's frame, unscaled.
    pub fn new(wheels: impl IntoIterator<Item = Wheel>) -> Self {
        Self { wheels: wheels.into_iter().collect(), tuning: Tuning::new(), is_tracked: false }
    }

    /// Its engine and its aids.
    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Joins the wheels of each side in a track.
    pub fn tracked(self) -> Self {
        Self { is_tracked: true, ..self }
    }
}

/// What a vehicle's driver does. Each lasts until it is changed.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VehicleInput {
    /// From -1 to 1.
    pub throttle: f32,
    /// From -1 to 1, to the right.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// From 0 to 1.
    pub hand_brake: f32,
}

/// On a child of a vehicle: has its transform follow the wheel of this number, with the axle along x.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform)]
pub struct WheelOf(pub usize);

pub fn build(app: &mut App) {
    watch::<VehicleController>(app);
    app.add_systems(
        RunFixedMainLoop,
        place_wheels.in_set(PhysicsSystems::Interpolate).after(super::shared::interpolate),
    );
}

pub fn add_body(world: &mut engine::World, entity: EntityRef, body: Body) -> Result<BodyHandle> {
    let Some(wanted) = entity.get::<VehicleController>() else { return world.add_body(body) };
    // A chassis has to start with a collider, and the entity's own come later. This one places its centre of mass.
    let middle = wanted.wheels.iter().fold(engine::Vec3::ZERO, |sum, wheel| sum + wheel.mount)
        / wanted.wheels.len().max(1) as f32;
    let body = body.collider(engine::Collider::new(engine::Shape::sphere(0.1)).at(middle));
    let vehicle = Vehicle::new(body).wheels(wanted.wheels.iter().cloned()).tuning(wanted.tuning);
    let vehicle = world.add_vehicle(if wanted.is_tracked { vehicle.tracked() } else { vehicle })?;
    let chassis = world.vehicle(vehicle)?.chassis();
    let (handle, stand_in) = (chassis.handle(), chassis.colliders().next().map(|collider| collider.handle()));
    stand_in.into_iter().try_for_each(|collider| world.remove_collider(collider))?;
    Ok(handle)
}

/// A body is built anew when this changes.
pub fn body_revision(entity: EntityRef) -> Option<u64> {
    revision::<VehicleController>(entity)
}

pub fn push(world: &mut World) {
    run(world, drive);
}

fn drive(mut physics: ResMut<Physics>, drivers: Query<(Entity, &VehicleInput)>) {
    for (entity, input) in &drivers {
        let Some(vehicle) = physics.body_of(entity).and_then(|body| physics.vehicle_of(body)) else { continue };
        let Ok(mut vehicle) = physics.vehicle_mut(vehicle) else { continue };
        let steered = vehicle.set_throttle(input.throttle).and(vehicle.set_steering(input.steering));
        steered.and(vehicle.set_brake(input.brake)).and(vehicle.set_hand_brake(input.hand_brake)).or_log(entity);
    }
}

fn place_wheels(
    physics: Res<Physics>,
    time: Res<Time<Fixed>>,
    mut wheels: Query<(Entity, Ref<WheelOf>, &ChildOf, &mut Transform)>,
) {
    for (entity, number, parent, mut transform) in &mut wheels {
        let vehicle = physics.body_of(parent.parent()).and_then(|body| physics.vehicle_of(body));
        let Some(vehicle) = vehicle.and_then(|vehicle| physics.vehicle(vehicle).ok()) else { continue };
        let wheel = vehicle.wheel(number.0);
        let Some(wheel) = (if number.is_changed() { wheel.or_log(entity) } else { wheel.ok() }) else { continue };
        let blend = time.overstep_fraction();
        let chassis =
            space::frame(vehicle.chassis().pose_between_steps(blend)).with_scale(physics.scale_of(parent.parent()));
        let local = frames::within(&chassis, space::frame(wheel.pose_between_steps(blend)));
        transform.set_if_neq(local.with_scale(transform.scale));
    }
}
