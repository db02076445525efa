//! Vehicles in a snapshot. Their chassis are there as bodies.

use super::layout::check_wheels;
use super::machine::{Controls, Corner, Forces, Gearbox, Ground, Hull, Machine, Posture, Rotor};
use super::{Differential, Fleet, Tuning, Wheel, WheelProbe};
use crate::world::State;
use plummet_core::rigid::Role;
use plummet_core::rigid::archive::{FINITE, bounded};
use plummet_core::snapshot::{Reader, Tag, Writer, code, decode, ensure};
use plummet_core::store::{Id, Table};
use plummet_core::{Result, Vec3};
use serde::{Deserialize, Serialize};

const VEHICLES: Tag = *b"VEHI";
const DIFFERENTIALS: [Differential; 3] = [Differential::Open, Differential::LimitedSlip, Differential::Locked];
const PROBES: [WheelProbe; 3] = [WheelProbe::Cylinder, WheelProbe::Sphere, WheelProbe::Ray];

#[derive(Serialize, Deserialize)]
struct FleetRecord {
    vehicles: Table<VehicleRecord>,
    /// The bodies that have been woken or edited since the last step, in order.
    disturbed: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct VehicleRecord {
    chassis: u32,
    tracked: bool,
    tuning: TuningRecord,
    /// Throttle, steering, brake and hand brake.
    controls: [f32; 4],
    /// The gear from 0, whether it is reverse, and what is left of a change.
    gearbox: (u8, bool, f32),
    /// Speed, curvature, the engine's push, and the torques of the lean and of the limit on tilt.
    motion: [f32; 5],
    wheels: Vec<CornerRecord>,
    /// The speed, the braking force and the differential's force of each wheel, or of the tracks.
    rotors: Vec<[f32; 3]>,
}

#[derive(Serialize, Deserialize)]
struct TuningRecord {
    engine_torque: f32,
    top_speed: f32,
    differential: u8,
    traction_control: bool,
    anti_roll: f32,
    max_tilt: Option<f32>,
    balances: bool,
    max_lean: f32,
    probe: u8,
}

#[derive(Serialize, Deserialize)]
struct WheelRecord {
    mount: Vec3,
    /// Radius and width.
    size: [f32; 2],
    max_steer: f32,
    caster: f32,
    driven: bool,
    /// Length, travel, frequency and damping.
    suspension: [f32; 4],
    /// The brake's torque and the hand brake's.
    brakes: [f32; 2],
    /// Rolling and skidding.
    grips: [f32; 2],
}

#[derive(Serialize, Deserialize)]
struct CornerRecord {
    wheel: WheelRecord,
    ratio: f32,
    /// The suspension's length, the steer and the roll: now, and before the last step.
    postures: [[f32; 3]; 2],
    ground: Option<GroundRecord>,
    /// Of the spring, of the stop, and of the tyre forwards and to the left.
    forces: [f32; 4],
    slip: f32,
}

#[derive(Serialize, Deserialize)]
struct GroundRecord {
    body: Id,
    collider: Id,
    triangle: Option<u32>,
    point: Vec3,
    normal: Vec3,
    friction: [f32; 2],
}

pub fn write(fleet: &Fleet, sections: &mut Writer) {
    let mut disturbed = fleet.disturbed.clone();
    disturbed.sort_unstable();
    disturbed.dedup();
    sections.write(VEHICLES, &FleetRecord { vehicles: fleet.machines.table(|_, it| VehicleRecord::of(it)), disturbed });
}

pub fn read(state: &State, sections: &mut Reader) -> Result<Fleet> {
    let FleetRecord { vehicles, disturbed } = sections.required(VEHICLES)?;
    let mut fleet = Fleet::default();
    (fleet.machines, fleet.disturbed) = (vehicles.build(VehicleRecord::build)?, disturbed);
    for index in fleet.machines.indices().collect::<Vec<_>>() {
        let chassis = state.infos.known("body", fleet.machines[index].hull.chassis)?;
        ensure(state.bodies[chassis].role == Role::Body && fleet.on(chassis).is_none(), "a chassis is taken")?;
        fleet.mount(index);
    }
    Ok(fleet)
}

impl VehicleRecord {
    fn of(Machine { hull, corners, rotors }: &Machine) -> Self {
        let Controls { throttle, steering, brake, hand_brake } = hull.controls;
        Self {
            chassis: hull.chassis,
            tracked: hull.tracked,
            tuning: TuningRecord::of(hull.tuning),
            controls: [throttle, steering, brake, hand_brake],
            gearbox: (hull.gearbox.gear, hull.gearbox.reverse, hull.gearbox.pause),
            motion: [hull.speed, hull.curvature, hull.drive, hull.lean_torque, hull.tilt_torque],
            wheels: corners.iter().map(CornerRecord::of).collect(),
            rotors: rotors.iter().map(|rotor| [rotor.speed, rotor.brake, rotor.transfer]).collect(),
        }
    }

    fn hull(&self) -> Result<Hull> {
        let (chassis, tracked, tuning) = (self.chassis, self.tracked, self.tuning.build()?);
        let ([throttle, steering, brake, hand_brake], (gear, reverse, pause)) = (self.controls, self.gearbox);
        let [speed, curvature, drive, lean_torque, tilt_torque] = self.motion;
        tuning.check(tracked).and(bounded("a vehicle's control", self.controls, 1.0))?;
        ensure(brake >= 0.0 && hand_brake >= 0.0, "a brake is negative")?;
        ensure(usize::from(gear) < Gearbox::GEARS, "a vehicle is in a gear that it lacks")?;
        let (controls, gearbox) =
            (Controls { throttle, steering, brake, hand_brake }, Gearbox { gear, reverse, pause });
        Ok(Hull { chassis, tracked, tuning, controls, gearbox, speed, curvature, drive, lean_torque, tilt_torque })
    }

    fn build(self) -> Result<Machine> {
        check_wheels(&self.wheels.iter().map(|corner| corner.wheel.build()).collect::<Vec<_>>(), self.tracked)?;
        let corners = self.wheels.iter().map(CornerRecord::build).collect::<Result<_>>()?;
        let mut machine = Machine { hull: self.hull()?, corners, rotors: Vec::new() };
        machine.lay_out();
        ensure(machine.rotors.len() == self.rotors.len(), "a vehicle's lists of wheels differ")?;
        for (rotor, [speed, brake, transfer]) in machine.rotors.iter_mut().zip(self.rotors) {
            *rotor = Rotor { speed, brake, transfer, ..*rotor };
        }
        bounded("a vehicle's motion", machine.numbers(), FINITE).map(|()| machine)
    }
}

impl TuningRecord {
    fn of(tuning: Tuning) -> Self {
        let Tuning { engine_torque, top_speed, traction_control, anti_roll, max_tilt, balances, max_lean, .. } = tuning;
        let (differential, probe) = (code(&DIFFERENTIALS, tuning.differential), code(&PROBES, tuning.probe));
        Self {
            engine_torque,
            top_speed,
            differential,
            traction_control,
            anti_roll,
            max_tilt,
            balances,
            max_lean,
            probe,
        }
    }

    fn build(&self) -> Result<Tuning> {
        let Self { engine_torque, top_speed, traction_control, anti_roll, max_tilt, balances, max_lean, .. } = *self;
        let differential = decode("differential", &DIFFERENTIALS, self.differential)?;
        let probe = decode("wheel probe", &PROBES, self.probe)?;
        Ok(Tuning {
            engine_torque,
            top_speed,
            differential,
            traction_control,
            anti_roll,
            max_tilt,
            balances,
            max_lean,
            probe,
        })
    }
}

impl WheelRecord {
    fn of(wheel: &Wheel) -> Self {
        let Wheel { mount, radius, width, max_steer, caster, driven, grip, skid_grip, .. } = *wheel;
        let suspension =
            [wheel.suspension_length, wheel.suspension_travel, wheel.suspension_frequency, wheel.suspension_damping];
        let brakes = [wheel.brake_torque, wheel.hand_brake_torque];
        Self { mount, size: [radius, width], max_steer, caster, driven, suspension, brakes, grips: [grip, skid_grip] }
    }

    fn build(&self) -> Wheel {
        let Self { mount, size: [radius, width], max_steer, caster, driven, grips: [grip, skid_grip], .. } = *self;
        let ([length, travel, frequency, damping], [brake_torque, hand_brake_torque]) = (self.suspension, self.brakes);
        let sprung = Wheel::at(mount).suspension(length, travel).spring(frequency, damping);
        Wheel { radius, width, max_steer, caster, driven, brake_torque, hand_brake_torque, grip, skid_grip, ..sprung }
    }
}

impl CornerRecord {
    fn of(corner: &Corner) -> Self {
        let Forces { spring, stop, tyre: [forward, left] } = corner.forces;
        let describe = |Ground { body, collider, triangle, point, normal, friction }| GroundRecord {
            body,
            collider,
            triangle,
            point,
            normal,
            friction,
        };
        Self {
            wheel: WheelRecord::of(&corner.wheel),
            ratio: corner.ratio,
            postures: [corner.posture, corner.previous].map(|Posture { length, steer, roll }| [length, steer, roll]),
            ground: corner.ground.map(describe),
            forces: [spring, stop, forward, left],
            slip: corner.slip,
        }
    }

    fn build(&self) -> Result<Corner> {
        let Self { ratio, postures, forces: [spring, stop, forward, left], slip, .. } = *self;
        bounded("a wheel's posture", postures.concat(), FINITE).and(bounded("a track's ratio", [ratio], 1.0))?;
        let [posture, previous] = postures.map(|[length, steer, roll]| Posture { length, steer, roll });
        let (ground, forces) =
            (self.ground.as_ref().map(GroundRecord::build), Forces { spring, stop, tyre: [forward, left] });
        Ok(Corner {
            ratio,
            posture,
            previous,
            ground: ground.transpose()?,
            forces,
            slip,
            ..Corner::new(self.wheel.build())
        })
    }
}

impl GroundRecord {
    fn build(&self) -> Result<Ground> {
        let Self { body, collider, triangle, point, normal, friction } = *self;
        bounded("a wheel's contact", [point, normal].into_iter().flat_map(Vec3::to_array).chain(friction), FINITE)?;
        Ok(Ground { body, collider, triangle, point, normal, friction })
    }
}
