//! The description of a vehicle, and adding, finding and removing one.

use super::layout::check_wheels;
use super::machine::{Corner, Hull, Machine};
use super::probe::Buffers;
use super::solve::Run;
use super::{Tuning, VehicleMut, VehicleRef, Wheel};
use crate::world::State;
use crate::{Body, BodyHandle, BodyKind, World};
use plummet_core::{Error, ErrorKind, Result, Vec3, check};

/// In kg.
const DEFAULT_MASS: f32 = 1500.0;

plummet_core::handles! {
    /// Names a vehicle of one world.
    VehicleHandle,
}

/// A chassis on sprung wheels. It drives along the chassis's z, with y up and x to the left.
///
/// ```
/// # use plummet_3d::*;
/// # let mut world = World::new();
/// # world.set_ground(0.0)?;
/// let front = [0.8, -0.8].map(|x| Wheel::at([x, -0.1, 1.3]).steered());
/// let rear = [0.8, -0.8].map(|x| Wheel::at([x, -0.1, -1.3]).driven().hand_braked());
/// let chassis = Body::dynamic(Shape::cuboid(1.7, 0.7, 3.8)).at([0.0, 0.9, 0.0]);
/// let car = world.add_vehicle(Vehicle::new(chassis).wheels(front).wheels(rear))?;
/// world.vehicle_mut(car)?.set_throttle(1.0)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Vehicle {
    chassis: Body,
    wheels: Vec<Wheel>,
    tuning: Tuning,
    tracked: bool,
}

impl Vehicle {
    /// On a dynamic body, whose name is the vehicle's. Unless the body sets them, its mass is 1,500 kg and its centre
    /// of mass is lowered to the mean height of the wheels' mounts.
    pub fn new(chassis: Body) -> Self {
        Self { chassis, wheels: Vec::new(), tuning: Tuning::new(), tracked: false }
    }

    /// Adds wheels, which are numbered in this order from 0.
    pub fn wheels(mut self, wheels: impl IntoIterator<Item = Wheel>) -> Self {
        self.wheels.extend(wheels);
        self
    }

    /// Its engine, differential and aids.
    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Lays a track round the wheels of each side. It then steers by slowing the inner one.
    pub fn tracked(self) -> Self {
        Self { tracked: true, ..self }
    }

    fn check(&self) -> Result<()> {
        if self.chassis.def.kind != BodyKind::Dynamic {
            return Err(check::unsupported("a vehicle's chassis must be a dynamic body"));
        }
        if self.chassis.colliders.iter().all(|collider| collider.0.sensor) {
            return Err(check::unsupported("a vehicle's chassis needs a collider that is no sensor"));
        }
        check_wheels(&self.wheels, self.tracked)?;
        self.tuning.check(self.tracked)
    }
}

fn find(state: &State, VehicleHandle(id): VehicleHandle) -> Result<u32> {
    let stale = || Error::new(ErrorKind::StaleHandle, format!("vehicle {id:?} has been removed"));
    state.extras.fleet.machines.find(id).ok_or_else(stale)
}

/// Stands a new vehicle's wheels on the ground, rolling at its speed.
fn set_down(state: &State, machine: &Machine) -> Machine {
    let (mut run, chassis) = (Run::default(), &state.bodies[machine.hull.chassis]);
    run.prepare(state, machine, 0.0, &mut Buffers::default());
    let (mut machine, speed) = (run.machine, chassis.linear_velocity.dot(chassis.rotation * Vec3::Z));
    machine.halt();
    machine.hull.speed = speed;
    machine.hull.gearbox.start_at(&machine.hull.tuning, speed);
    machine.rotors.iter_mut().for_each(|rotor| rotor.speed = speed);
    machine
}

impl World {
    /// Adds a vehicle and its chassis, or names what is wrong with them.
    pub fn add_vehicle(&mut self, vehicle: Vehicle) -> Result<VehicleHandle> {
        vehicle.check()?;
        let Vehicle { mut chassis, wheels, tuning, tracked } = vehicle;
        chassis.def.mass.mass.get_or_insert(DEFAULT_MASS);
        let (mut mass, start) = (chassis.def.mass, chassis.def.start);
        let chassis = self.add_body(chassis)?.0.index;
        let state = &mut self.rigid.state;
        if mass.centre.is_none() {
            let height = wheels.iter().map(|wheel| wheel.mount.y).sum::<f32>() / wheels.len() as f32;
            let centre = Vec3 { y: height, ..state.bodies[chassis].local_centre };
            let limit = Vec3::splat(check::MAX_OFFSET);
            mass.centre = Some(centre.max(-limit).min(limit));
            state.set_mass(chassis, mass)?;
            state.restore_body(chassis, start)?;
        }
        let hull = Hull { chassis, tracked, tuning, ..Hull::default() };
        let mut machine = Machine { hull, corners: wheels.into_iter().map(Corner::new).collect(), rotors: Vec::new() };
        machine.lay_out();
        let machine = set_down(state, &machine);
        let index = state.extras.fleet.insert(machine);
        Ok(VehicleHandle(state.extras.fleet.machines.id(index)))
    }

    /// Removes a vehicle and its chassis. Removing the chassis does the same.
    pub fn remove_vehicle(&mut self, vehicle: VehicleHandle) -> Result<()> {
        self.remove_body(self.vehicle(vehicle)?.chassis().handle())
    }

    /// A view of a vehicle.
    pub fn vehicle(&self, vehicle: VehicleHandle) -> Result<VehicleRef<'_>> {
        let state = &self.rigid.state;
        Ok(VehicleRef { index: find(state, vehicle)?, state })
    }

    /// The means to drive and tune a vehicle.
    pub fn vehicle_mut(&mut self, vehicle: VehicleHandle) -> Result<VehicleMut<'_>> {
        let state = &mut self.rigid.state;
        Ok(VehicleMut { index: find(state, vehicle)?, state })
    }

    /// Every vehicle, oldest first.
    pub fn vehicles(&self) -> impl Iterator<Item = VehicleRef<'_>> {
        let state = &self.rigid.state;
        state.extras.fleet.machines.indices().map(move |index| VehicleRef { state, index })
    }

    /// The vehicle that a body is the chassis of, as when a ray or a contact has named that.
    pub fn vehicle_of(&self, body: BodyHandle) -> Option<VehicleHandle> {
        let (state, fleet) = (&self.rigid.state, &self.rigid.state.extras.fleet);
        Some(VehicleHandle(fleet.machines.id(fleet.on(state.infos.find(body.0)?)?)))
    }

    /// The oldest vehicle whose chassis has this name.
    pub fn find_vehicle(&self, name: &str) -> Option<VehicleHandle> {
        self.vehicles().find(|vehicle| vehicle.name() == Some(name)).map(|vehicle| vehicle.handle())
    }
}
