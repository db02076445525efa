//! What turns and holds the rotors: the engine, the differential and the brakes.

use crate::vehicle::machine::{Corner, Machine, Rotor};
use crate::vehicle::{Differential, Side};
use plummet_core::math::Real;

/// The mass that the treads seem to have, as a share of the chassis's.
const SPINNING_MASS: f32 = 0.03;
/// Rolling resistance, as a share of the load.
const TYRE_DRAG: f32 = 0.015;
const TRACK_DRAG: f32 = 0.06;
/// How fast its bearing slows a free tread, in m/s².
const BEARING_DRAG: f32 = 2.0;
/// Above this share of its top speed, throttle against a vehicle's motion is braking.
const STOPPED: f32 = 0.01;
/// The shares of a tyre's grip that traction control lets it use in all, and that it always allows for driving.
const TRACTION: [f32; 2] = [0.9, 0.25];

/// What a rotor has for a step.
#[derive(Clone, Copy)]
pub struct Spin {
    /// The speed that each newton gives in a substep.
    pub mobility: f32,
    /// The most force that can hold it, in N.
    pub brake: f32,
}

#[derive(Default)]
pub struct Drivetrain {
    pub spins: Vec<Spin>,
    /// From 0 to 1, in the direction of the gear.
    throttle: f32,
    driven: f32,
}

fn mean_speed(rotors: &[Rotor]) -> f32 {
    let driven = rotors.iter().filter(|rotor| rotor.driven);
    driven.clone().map(|rotor| rotor.speed).sum::<f32>() / driven.count() as f32
}

impl Machine {
    pub fn rpm(&self) -> f32 {
        self.hull.gearbox.rpm(&self.hull.tuning, mean_speed(&self.rotors))
    }
}

impl Drivetrain {
    /// Reads the pedals. `rolling` gives the rolling resistance of each wheel's ground.
    pub fn start(&mut self, machine: &mut Machine, rolling: impl Iterator<Item = f32>, mass: f32, h: f32) {
        let (mut controls, hull) = (machine.hull.controls, &mut machine.hull);
        if controls.throttle != 0.0 && hull.speed * controls.throttle.signum() < -STOPPED * hull.tuning.top_speed {
            (controls.brake, controls.throttle) = (controls.brake.greater(controls.throttle.abs()), 0.0);
        } else if controls.throttle != 0.0 {
            hull.gearbox.engage(controls.throttle < 0.0);
        }
        self.throttle = controls.throttle.abs();
        self.driven = machine.rotors.iter().filter(|rotor| rotor.driven).count() as f32;

        let (mass, tracked) = (SPINNING_MASS * mass / machine.rotors.len() as f32, machine.hull.tracked);
        self.spins.clear();
        self.spins.resize(machine.rotors.len(), Spin { mobility: h / mass, brake: 0.0 });
        let sprockets = tracked.then(|| [Side::Left, Side::Right].map(|side| machine.sprocket(Some(side))));
        let bearing = BEARING_DRAG * mass * machine.rotors.len() as f32 / machine.corners.len() as f32;
        for (Corner { wheel, forces, rotor, ratio, .. }, rolling) in machine.corners.iter().zip(rolling) {
            let (torque, drag) = match tracked {
                true => (wheel.brake_torque * controls.brake.greater(controls.hand_brake), TRACK_DRAG),
                false => {
                    (wheel.brake_torque * controls.brake + wheel.hand_brake_torque * controls.hand_brake, TYRE_DRAG)
                }
            };
            let braked = sprockets.and_then(|pair| pair[usize::from(wheel.mount.x < 0.0)]).unwrap_or(wheel);
            let drag = if forces.load() > 0.0 { forces.load() * drag.greater(rolling) } else { bearing };
            self.spins[*rotor as usize].brake += (torque / braked.radius + drag) * ratio.abs();
        }
    }

    /// Takes the rotors through a substep with the last one's forces, and corrects all of those but the tyres'.
    pub fn turn(&self, machine: &mut Machine) {
        let mobility = self.spins[0].mobility;
        for rotor in &mut machine.rotors {
            rotor.speed += (rotor.brake + (rotor.transfer + machine.hull.drive).only(rotor.driven)) * mobility;
        }
        for corner in &machine.corners {
            machine.rotors[corner.rotor as usize].speed -= corner.ratio * corner.forces.tyre[0] * mobility;
        }
        self.drive(machine, mobility);
        self.share(machine, mobility);
        for (rotor, spin) in machine.rotors.iter_mut().zip(&self.spins) {
            let free = rotor.speed - rotor.brake * mobility;
            rotor.brake = (-free / mobility).within(-spin.brake, spin.brake);
            rotor.speed = (free + rotor.brake * mobility).only(rotor.brake.abs() >= spin.brake);
        }
    }

    /// The engine pushes as hard as it may, until it reaches its limit.
    fn drive(&self, machine: &mut Machine, mobility: f32) {
        let (gearbox, tuning, old) = (machine.hull.gearbox, &machine.hull.tuning, machine.hull.drive);
        let mut most = gearbox.force(tuning);
        if tuning.traction_control && !machine.hull.tracked {
            most = most.lesser(self.traction(machine));
        }
        let sign = if gearbox.reverse { -1.0 } else { 1.0 };
        let wanted = sign * old + (gearbox.top_speed(tuning) - sign * mean_speed(&machine.rotors)) / mobility;
        machine.hull.drive = sign * wanted.within(0.0, self.throttle * most / self.driven);
        let change = (machine.hull.drive - old) * mobility;
        machine.rotors.iter_mut().filter(|rotor| rotor.driven).for_each(|rotor| rotor.speed += change);
    }

    /// The push that the driven tyres can take beside what holds them in a bend, in N.
    fn traction(&self, machine: &Machine) -> f32 {
        let spare = |corner: &Corner| {
            let (grip, side) = (corner.friction(false) * corner.forces.load(), corner.forces.tyre[1]);
            let [most, least] = TRACTION.map(|share| share * grip);
            (most * most - side * side).greater(least * least).sqrt()
        };
        machine.corners.iter().filter(|corner| machine.rotors[corner.rotor as usize].driven).map(spare).sum()
    }

    /// The differential moves force from the faster rotors to the slower, and adds none.
    fn share(&self, machine: &mut Machine, mobility: f32) {
        let limit = match machine.hull.tuning.differential {
            Differential::Open => 0.0,
            Differential::LimitedSlip => machine.hull.drive.abs(),
            Differential::Locked => f32::MAX,
        };
        let driven = || machine.rotors.iter().filter(|rotor| rotor.driven);
        let free = |rotor: &Rotor| rotor.speed - rotor.transfer * mobility;
        let mean = driven().map(free).sum::<f32>() / self.driven;
        let ahead = if machine.hull.gearbox.reverse { -1.0 } else { 1.0 };
        let most_shed = driven().map(|rotor| ahead * (free(rotor) - mean) / mobility).fold(0.0, Real::greater);
        let scale = if most_shed > limit { limit / most_shed } else { 1.0 };
        for rotor in machine.rotors.iter_mut().filter(|rotor| rotor.driven) {
            let free = free(rotor);
            rotor.transfer = scale * (mean - free) / mobility;
            rotor.speed = free + rotor.transfer * mobility;
        }
    }
}
