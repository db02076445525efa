//! Driving and tuning a vehicle.

use super::layout::check_wheels;
use super::machine::{Controls, Machine};
use super::view::no_such_wheel;
use super::{Tuning, VehicleRef, Wheel};
use crate::world::State;
use plummet_core::{Pose, Result, Vec3, check};

/// The means to drive and tune a vehicle. Each setting lasts until it is set again, and a change wakes the vehicle.
pub struct VehicleMut<'a> {
    pub(super) state: &'a mut State,
    pub(super) index: u32,
}

plummet_core::debug_view!(VehicleMut, handle, |view| VehicleRef { state: view.state, index: view.index }.handle());

impl VehicleMut<'_> {
    fn data(&self) -> &Machine {
        &self.state.extras.fleet.machines[self.index]
    }

    fn edit(&mut self) -> &mut Machine {
        let chassis = self.data().hull.chassis;
        if self.state.bodies[chassis].is_dynamic() {
            self.state.wake(chassis);
        }
        &mut self.state.extras.fleet.machines[self.index]
    }

    fn control(&mut self, value: f32, which: fn(&mut Controls) -> &mut f32) {
        if *which(&mut { self.data().hull.controls }) != value {
            *which(&mut self.edit().hull.controls) = value;
        }
    }

    /// From -1, in reverse, to 1. Throttle against the vehicle's motion brakes it to a stop first.
    pub fn set_throttle(&mut self, throttle: f32) -> Result<()> {
        check::within("the throttle", throttle, -1.0, 1.0).map(|value| self.control(value, |own| &mut own.throttle))
    }

    /// From -1, full left, to 1, full right.
    pub fn set_steering(&mut self, steering: f32) -> Result<()> {
        check::within("the steering", steering, -1.0, 1.0).map(|value| self.control(value, |own| &mut own.steering))
    }

    /// From 0 to 1.
    pub fn set_brake(&mut self, brake: f32) -> Result<()> {
        check::within("the brake", brake, 0.0, 1.0).map(|value| self.control(value, |own| &mut own.brake))
    }

    /// From 0 to 1. It holds the wheels that have one; on tracks it is the same as the brake.
    pub fn set_hand_brake(&mut self, brake: f32) -> Result<()> {
        check::within("the hand brake", brake, 0.0, 1.0).map(|value| self.control(value, |own| &mut own.hand_brake))
    }

    /// Puts its chassis there at once, at rest and with its wheels stopped. The controls stay as they are.
    pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<()> {
        let chassis = self.data().hull.chassis;
        self.state.set_pose(chassis, pose.into())?;
        if self.state.bodies[chassis].is_moving() {
            self.state.set_velocities(chassis, Vec3::ZERO, Vec3::ZERO)?;
        }
        self.edit().reset();
        Ok(())
    }

    /// Replaces its engine, differential and aids.
    pub fn set_tuning(&mut self, tuning: Tuning) -> Result<()> {
        tuning.check(self.data().hull.tracked)?;
        if tuning != self.data().hull.tuning {
            self.edit().hull.tuning = tuning;
        }
        Ok(())
    }

    /// Replaces the settings of the wheel with this number. It keeps its spin.
    pub fn set_wheel(&mut self, index: usize, wheel: Wheel) -> Result<()> {
        let machine = self.data();
        if machine.corners.get(index).ok_or_else(|| no_such_wheel(machine, index))?.wheel == wheel {
            return Ok(());
        }
        let mut wheels: Vec<Wheel> = machine.wheels().copied().collect();
        wheels[index] = wheel;
        check_wheels(&wheels, machine.hull.tracked)?;
        let machine = self.edit();
        machine.corners[index].wheel = wheel;
        machine.lay_out();
        Ok(())
    }
}
