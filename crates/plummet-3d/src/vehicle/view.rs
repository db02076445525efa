//! Reading a vehicle.

use super::machine::Machine;
use super::{Tuning, VehicleHandle, WheelRef};
use crate::BodyRef;
use crate::world::State;
use plummet_core::{Error, Result, check};

/// A side of a vehicle, as its driver sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Where the chassis's x is positive.
    Left,
    /// Where it is negative.
    Right,
}

/// A view of a vehicle.
#[derive(Clone, Copy)]
pub struct VehicleRef<'a> {
    pub(super) state: &'a State,
    pub(super) index: u32,
}

plummet_core::debug_view!(VehicleRef, handle, |view| view.handle());

pub(super) fn no_such_wheel(machine: &Machine, index: usize) -> Error {
    check::invalid(format!("there is no wheel {index} on a vehicle with {}", machine.corners.len()))
}

impl<'a> VehicleRef<'a> {
    pub(super) fn data(&self) -> &'a Machine {
        &self.state.extras.fleet.machines[self.index]
    }

    /// Its handle.
    pub fn handle(&self) -> VehicleHandle {
        VehicleHandle(self.state.extras.fleet.machines.id(self.index))
    }

    /// Its chassis's name, if that has one.
    pub fn name(&self) -> Option<&'a str> {
        self.chassis().name()
    }

    /// The body that it carries, which queries and events name.
    pub fn chassis(&self) -> BodyRef<'a> {
        BodyRef { state: self.state, index: self.data().hull.chassis }
    }

    /// Its engine, differential and aids.
    pub fn tuning(&self) -> Tuning {
        self.data().hull.tuning
    }

    /// Whether it runs on tracks.
    pub fn is_tracked(&self) -> bool {
        self.data().hull.tracked
    }

    /// As it was last set.
    pub fn throttle(&self) -> f32 {
        self.data().hull.controls.throttle
    }

    /// As it was last set.
    pub fn steering(&self) -> f32 {
        self.data().hull.controls.steering
    }

    /// As it was last set.
    pub fn brake(&self) -> f32 {
        self.data().hull.controls.brake
    }

    /// As it was last set.
    pub fn hand_brake(&self) -> f32 {
        self.data().hull.controls.hand_brake
    }

    /// Forwards over whatever its wheels are on, or else through the world, in m/s.
    pub fn speed(&self) -> f32 {
        self.data().hull.speed
    }

    /// From 1 to 5, or -1 in reverse.
    pub fn gear(&self) -> i32 {
        let gearbox = self.data().hull.gearbox;
        if gearbox.reverse { -1 } else { i32::from(gearbox.gear) + 1 }
    }

    /// The engine's turns a minute, from 1,000 to 6,000.
    pub fn rpm(&self) -> f32 {
        self.data().rpm()
    }

    /// Its wheels, in the order that they were given.
    pub fn wheels(&self) -> impl ExactSizeIterator<Item = WheelRef<'a>> + use<'a> {
        let vehicle = *self;
        (0..self.data().corners.len()).map(move |index| WheelRef { vehicle, index })
    }

    /// The wheel with this number.
    pub fn wheel(&self, index: usize) -> Result<WheelRef<'a>> {
        self.wheels().nth(index).ok_or_else(|| no_such_wheel(self.data(), index))
    }

    /// The wheels of one side, front first.
    pub fn wheels_on(&self, side: Side) -> Vec<WheelRef<'a>> {
        let mut wheels: Vec<_> = self.wheels().filter(|wheel| wheel.settings().side() == Some(side)).collect();
        wheels.sort_by(|a, b| b.settings().mount.z.total_cmp(&a.settings().mount.z));
        wheels
    }

    /// How fast a track runs forwards, in m/s. It fails if the vehicle has no tracks.
    pub fn track_speed(&self, side: Side) -> Result<f32> {
        let machine = self.data();
        let corner = machine.corners.iter().find(|corner| machine.hull.tracked && corner.wheel.side() == Some(side));
        corner.map(|corner| machine.tread_speed(corner)).ok_or_else(|| check::unsupported("the vehicle has no tracks"))
    }
}
