//! A vehicle as data. Its forces are those of the last substep, in N or N m, and the next step starts from them.

use super::{Tuning, Wheel};
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::store::Id;

#[derive(Default)]
pub(crate) struct Machine {
    pub hull: Hull,
    pub corners: Vec<Corner>,
    /// One for each wheel, or one for both tracks.
    pub rotors: Vec<Rotor>,
}

/// What a vehicle has one of.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hull {
    pub chassis: u32,
    pub tracked: bool,
    pub tuning: Tuning,
    pub controls: Controls,
    pub gearbox: Gearbox,
    /// Forwards over the ground, in m/s.
    pub speed: f32,
    /// Of the path that a balancing vehicle steers along, per metre; positive to the right.
    pub curvature: f32,
    /// The engine's push at the tread of each driven rotor.
    pub drive: f32,
    pub lean_torque: f32,
    pub tilt_torque: f32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Controls {
    pub throttle: f32,
    pub steering: f32,
    pub brake: f32,
    pub hand_brake: f32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Gearbox {
    /// From 0, the lowest.
    pub gear: u8,
    pub reverse: bool,
    /// What is left of a change of gear, in seconds.
    pub pause: f32,
}

/// What spins as one. Its speed and forces are those at the tread.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rotor {
    pub driven: bool,
    pub speed: f32,
    pub brake: f32,
    /// What the differential moves to it from the other rotors.
    pub transfer: f32,
}

/// A wheel on its vehicle.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub wheel: Wheel,
    /// The wheel at the other end of its anti-roll bar.
    pub partner: Option<u32>,
    pub rotor: u32,
    /// Its tread's speed over its rotor's: 1, but for the inner track in a turn.
    pub ratio: f32,
    /// Now, and before the last step.
    pub posture: Posture,
    pub previous: Posture,
    pub ground: Option<Ground>,
    pub forces: Forces,
    /// From 0 for rolling to 1 for skidding.
    pub slip: f32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Posture {
    /// Of the suspension, in metres.
    pub length: f32,
    /// In radians.
    pub steer: f32,
    pub roll: f32,
}

/// What a probe has found. The wheel may not have reached it yet.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub body: Id,
    pub collider: Id,
    pub triangle: Option<u32>,
    /// In the chassis's frame.
    pub point: Vec3,
    pub normal: Vec3,
    /// Of the tyre and the ground together, at rest and sliding.
    pub friction: [f32; 2],
}

/// What the ground does to a wheel.
#[derive(Clone, Copy, Default)]
pub(crate) struct Forces {
    pub spring: f32,
    pub stop: f32,
    /// Forwards and to the left.
    pub tyre: [f32; 2],
}

impl Forces {
    pub fn load(&self) -> f32 {
        self.spring + self.stop
    }
}

impl Corner {
    pub fn new(wheel: Wheel) -> Self {
        let posture = Posture { length: wheel.suspension_length, ..Posture::default() };
        let forces = Forces::default();
        Self { wheel, partner: None, rotor: 0, ratio: 1.0, posture, previous: posture, ground: None, forces, slip: 0.0 }
    }

    /// The friction that its slip leaves it. A track loses none of its own.
    pub fn friction(&self, tracked: bool) -> f32 {
        /// The slips between which a tyre goes from gripping to skidding.
        const SKID: [f32; 2] = [0.15, 0.6];
        let [at_rest, sliding] = self.ground.map_or([0.0; 2], |ground| ground.friction);
        let skidding = if tracked { sliding } else { sliding * self.wheel.skid_grip };
        at_rest + (skidding - at_rest) * ((self.slip - SKID[0]) / (SKID[1] - SKID[0])).within(0.0, 1.0)
    }
}

impl Machine {
    /// In m/s.
    pub fn tread_speed(&self, corner: &Corner) -> f32 {
        self.rotors[corner.rotor as usize].speed * corner.ratio
    }

    /// Every number that a step changes.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        let Hull { gearbox, speed, curvature, drive, lean_torque, tilt_torque, .. } = self.hull;
        let gear = [gearbox.gear.into(), gearbox.reverse.into(), gearbox.pause];
        let rotors = self.rotors.iter().flat_map(|rotor| [rotor.speed, rotor.brake, rotor.transfer]);
        let corners = self.corners.iter().flat_map(|&Corner { posture, forces, slip, .. }| {
            let Forces { spring, stop, tyre } = forces;
            [posture.length, posture.steer, posture.roll, spring, stop, tyre[0], tyre[1], slip]
        });
        [speed, curvature, drive, lean_torque, tilt_torque].into_iter().chain(gear).chain(rotors).chain(corners)
    }

    /// Stops the wheels where they are.
    pub fn halt(&mut self) {
        self.hull.speed = 0.0;
        self.rotors.iter_mut().for_each(|rotor| rotor.speed = 0.0);
        self.corners.iter_mut().for_each(|corner| (corner.previous, corner.slip) = (corner.posture, 0.0));
    }

    /// Halts it, drops its forces and takes first gear.
    pub fn reset(&mut self) {
        self.halt();
        (self.hull.gearbox, self.hull.curvature) = (Gearbox::default(), 0.0);
        (self.hull.drive, self.hull.lean_torque, self.hull.tilt_torque) = (0.0, 0.0, 0.0);
        self.rotors.iter_mut().for_each(|rotor| (rotor.brake, rotor.transfer) = (0.0, 0.0));
        self.corners.iter_mut().for_each(|corner| corner.forces = Forces::default());
    }
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        Self { hull: self.hull, corners: self.corners.clone(), rotors: self.rotors.clone() }
    }

    /// Without allocating.
    fn clone_from(&mut self, source: &Self) {
        self.hull = source.hull;
        self.corners.clone_from(&source.corners);
        self.rotors.clone_from(&source.rotors);
    }
}
