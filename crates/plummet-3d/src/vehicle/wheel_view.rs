//! Reading a wheel.

use super::machine::Corner;
use super::{VehicleRef, Wheel};
use crate::world::State;
use crate::{BodyHandle, ColliderHandle, Object};
use plummet_core::math::Real;
use plummet_core::{Point, Pose, Quat, Transform, Vec3};
use std::f32::consts::TAU;

/// A view of a wheel.
#[derive(Clone, Copy)]
pub struct WheelRef<'a> {
    pub(super) vehicle: VehicleRef<'a>,
    pub(super) index: usize,
}

plummet_core::debug_view!(WheelRef, of, |view| (view.vehicle.handle(), view.index));

/// Where a wheel stood in the last step that its vehicle was awake for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WheelContact {
    /// What it stands on.
    pub object: Object,
    /// Its collider.
    pub collider: ColliderHandle,
    /// The triangle, on a mesh or heightfield.
    pub triangle: Option<u32>,
    /// On the tyre.
    pub point: Point,
    /// Of length 1, out of the ground.
    pub normal: Vec3,
    /// The force along the normal, in N.
    pub load: f32,
    /// The tyre's push forwards and to the left, in N.
    pub traction: [f32; 2],
}

impl<'a> WheelRef<'a> {
    fn data(&self) -> &'a Corner {
        &self.vehicle.data().corners[self.index]
    }

    /// Its number on the vehicle.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What it was last given.
    pub fn settings(&self) -> Wheel {
        self.data().wheel
    }

    /// Whether the engine turns it, which follows from its whole axle.
    pub fn is_driven(&self) -> bool {
        self.vehicle.data().rotors[self.data().rotor as usize].driven
    }

    /// Of its hub: sprung, steered, and rolled about its axle, which is x.
    pub fn pose(&self) -> Pose {
        self.pose_between_steps(1.0)
    }

    /// The pose to draw after [`World::advance`](crate::World::advance).
    pub fn interpolated_pose(&self) -> Pose {
        self.pose_between_steps(self.vehicle.state.clock.blend)
    }

    /// The same for a clock of your own: its pose before the last step at 0, and after it at 1.
    pub fn pose_between_steps(&self, blend: f32) -> Pose {
        let (Corner { wheel, posture, previous, .. }, chassis) = (self.data(), self.vehicle.chassis());
        let moving = self.vehicle.state.awake.has(chassis.index) && chassis.kind() == crate::BodyKind::Dynamic;
        let back = (1.0 - blend).within(0.0, 1.0).only(moving && !blend.is_nan());
        let between = |before: f32, now: f32| now + (before - now) * back;
        let rotation = wheel.swivel(between(previous.steer, posture.steer))
            * Quat::from_axis_angle(Vec3::X, between(previous.roll, posture.roll));
        chassis.pose_between_steps(blend)
            * Transform::new(wheel.hub(between(previous.length, posture.length)), rotation)
    }

    /// Forwards about its axle, in rad/s.
    pub fn spin(&self) -> f32 {
        self.vehicle.data().tread_speed(self.data()) / self.data().wheel.radius
    }

    /// To the right, in radians.
    pub fn steer_angle(&self) -> f32 {
        self.data().posture.steer
    }

    /// From its mount to its hub, in metres.
    pub fn suspension_length(&self) -> f32 {
        self.data().posture.length
    }

    /// From 0 while it rolls to 1 when it is locked, spinning or sliding sideways. Always 0 in a track.
    pub fn slip(&self) -> f32 {
        self.data().slip.only(!self.vehicle.is_tracked())
    }

    /// `None` while it carries no load.
    pub fn contact(&self) -> Option<WheelContact> {
        let Corner { ground, forces, .. } = self.data();
        ground.filter(|_| forces.load() > 0.0).map(|ground| WheelContact {
            object: Object::Body(BodyHandle(ground.body)),
            collider: ColliderHandle(ground.collider),
            triangle: ground.triangle,
            point: self.vehicle.chassis().to_world(ground.point),
            normal: ground.normal,
            load: forces.load(),
            traction: forces.tyre,
        })
    }
}

/// Gives the lines of every wheel's rim and of one spoke, each with whether its vehicle sleeps.
pub(crate) fn edges(state: &State, add: &mut dyn FnMut([Point; 2], bool)) {
    const SIDES: u8 = 16;
    for vehicle in state.extras.fleet.machines.indices().map(|index| VehicleRef { state, index }) {
        let chassis = vehicle.chassis();
        for wheel in vehicle.wheels().filter(|_| chassis.is_enabled()) {
            let (pose, spoke) = (wheel.pose(), Vec3::Y * wheel.data().wheel.radius);
            let rim =
                |i: u8| pose.to_world(Quat::from_axis_angle(Vec3::X, TAU * f32::from(i) / f32::from(SIDES)) * spoke);
            (0..SIDES).for_each(|i| add([rim(i), rim(i + 1)], chassis.is_asleep()));
            add([pose.position, rim(0)], chassis.is_asleep());
        }
    }
}
