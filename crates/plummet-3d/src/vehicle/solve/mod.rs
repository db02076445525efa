//! One vehicle on its way through a step.
//!
//! The solver's kick repeats the last substep's forces, so everything here changes a force that is already acting.
//! Only the stops act before the drift; springs, tyres and the drivetrain act after it.

mod drivetrain;
mod gearbox;
mod row;
mod suspension;
mod tyre;
mod upright;

pub(super) use tyre::UNDERSTEER;

use super::layout::share_weight;
use super::machine::{Forces, Machine};
use super::probe::{self, Footing, Probe};
use crate::world::State;
use drivetrain::Drivetrain;
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::solver::{Host, Substep, Visit};
use plummet_core::rigid::tolerance::REST_SPEED;
use row::{Hosts, Support};
use std::f32::consts::TAU;
use suspension::Strut;
use tyre::Tyre;
use upright::Upright;

/// How often the wheels are gone through in a substep.
const SWEEPS: usize = 2;
/// A body under a wheel takes the load of at most this many times its own mass. More would press it through the floor.
const HEAVIEST_LOAD: f32 = 30.0;

/// A copy of a vehicle, with what it needs for one step.
#[derive(Default)]
pub(super) struct Run {
    pub machine: Machine,
    /// The chassis, then the dynamic bodies under its wheels.
    pub hosts: Vec<u32>,
    /// By wheel.
    footings: Vec<Option<(Footing, Support)>>,
    feet: Vec<Option<(Strut, Tyre)>>,
    shares: Vec<f32>,
    drivetrain: Drivetrain,
    upright: Upright,
    mass: f32,
    heading: Vec3,
    /// Since the start of the step, in seconds.
    elapsed: f32,
}

impl Run {
    /// Steers, and finds the ground.
    pub fn prepare(&mut self, state: &State, machine: &Machine, dt: f32, buffers: &mut probe::Buffers) {
        let (index, chassis) = (machine.hull.chassis, &state.bodies[machine.hull.chassis]);
        let (gravity, deputy) = (state.settings.gravity * chassis.gravity_scale, probe::deputy(state, index));
        self.machine.clone_from(machine);
        for corner in &mut self.machine.corners {
            corner.posture.roll %= TAU;
            corner.previous = corner.posture;
        }
        self.machine.steer(chassis.rotation, gravity.length(), dt);
        self.upright = Upright::new(&self.machine, chassis, gravity);
        (self.mass, self.heading, self.elapsed) = (chassis.mass, chassis.rotation * Vec3::Z, 0.0);
        share_weight(&machine.corners, chassis.local_centre, &mut self.shares);
        self.hosts.clear();
        self.hosts.push(index);
        self.footings.clear();
        for wheel in 0..machine.corners.len() {
            let probe = Probe::new(state, chassis, &self.machine.corners[wheel], machine.hull.tuning.probe, dt);
            let footing = deputy.and_then(|deputy| probe.find(deputy, buffers));
            let footing = footing.map(|footing| (footing, self.support(state, &footing, wheel)));
            self.footings.push(footing);
            let corner = &mut self.machine.corners[wheel];
            let ([shortest, longest], found) = ([corner.wheel.shortest(), corner.wheel.suspension_length], footing);
            corner.ground = found.map(|(footing, _)| footing.ground);
            corner.posture.length = found.map_or(longest, |(footing, _)| footing.length.within(shortest, longest));
            if found.is_none() {
                (corner.forces, corner.slip) = (Forces::default(), 0.0);
            }
        }
    }

    fn support(&mut self, state: &State, footing: &Footing, wheel: usize) -> Support {
        let (index, velocity) = (footing.ground.body.index, footing.surface_velocity);
        let body = &state.bodies[index];
        if !body.is_dynamic() {
            return Support { host: None, velocity: velocity + body.velocity_at(footing.levers[1]) };
        }
        let place = self.hosts.iter().position(|&host| host == index).unwrap_or(self.hosts.len());
        self.hosts.extend((place == self.hosts.len()).then_some(index));
        let share = (HEAVIEST_LOAD * body.mass / (self.mass * self.shares[wheel])).lesser(1.0);
        Support { host: Some((place, share)), velocity }
    }

    pub fn visit(&mut self, visit: Visit, hosts: &mut [Host], step: &Substep) {
        let hosts = &mut Hosts { all: hosts, h: step.h };
        match visit {
            Visit::Start => self.start(hosts, step.h * step.count as f32),
            Visit::Push => self.stop(true, hosts),
            Visit::Relax => self.relax(hosts),
        }
    }

    /// Whether it has to stay awake although its chassis may be at rest.
    pub fn is_restless(&self) -> bool {
        self.machine.hull.controls.throttle != 0.0
            || self.machine.rotors.iter().any(|rotor| rotor.speed.abs() > REST_SPEED)
            || self.footings.iter().flatten().any(|(_, support)| support.velocity != Vec3::ZERO)
    }

    fn start(&mut self, hosts: &mut Hosts, dt: f32) {
        let hull = self.machine.hull;
        self.feet.clear();
        for ((corner, footing), share) in self.machine.corners.iter().zip(&self.footings).zip(&self.shares) {
            self.feet.push(footing.as_ref().map(|(footing, support)| {
                let bar = hull.tuning.anti_roll.only(corner.partner.is_some());
                let strut = Strut::new(corner, footing, *support, [self.mass * share, bar], hosts);
                (strut, Tyre::new(corner, footing, *support, hull.tracked, hosts))
            }));
        }
        self.machine.hull.speed = self.speed(hosts);
        let (machine, feet) = (&mut self.machine, self.feet.iter());
        let driven =
            machine.corners.iter().zip(feet).filter(|(corner, _)| machine.rotors[corner.rotor as usize].driven);
        let fastest = driven.filter_map(|(_, foot)| Some(foot.as_ref()?.1.speed(hosts).abs())).reduce(Real::greater);
        // Tracks outrun the ground in every turn.
        let pace = if hull.tracked { Some(machine.rotors[0].speed.abs()) } else { fastest };
        machine.hull.gearbox.shift(&hull.tuning, pace, dt);
        // They would stop dead in a pause, so they change gear under load.
        machine.hull.gearbox.pause = machine.hull.gearbox.pause.only(!hull.tracked);
        let rolling = self.footings.iter().map(|found| found.map_or(0.0, |(footing, _)| footing.rolling_resistance));
        self.drivetrain.start(machine, rolling, self.mass, hosts.h);

        self.upright.start(&mut machine.hull, hosts);
        for (corner, foot) in machine.corners.iter().zip(&self.feet) {
            let Some((strut, tyre)) = foot else { continue };
            strut.start(&corner.forces, hosts);
            tyre.push(corner.forces.tyre, hosts);
        }
    }

    /// The mean over the ground under the wheels, or else the chassis's own.
    fn speed(&self, hosts: &Hosts) -> f32 {
        let speeds = self.feet.iter().flatten().map(|(_, tyre)| tyre.speed(hosts));
        let (sum, count) = speeds.fold((0.0, 0.0), |(sum, count), speed| (sum + speed, count + 1.0));
        if count > 0.0 { sum / count } else { hosts.all[0].velocity[0].dot(self.heading) }
    }

    fn relax(&mut self, hosts: &mut Hosts) {
        self.elapsed += hosts.h;
        for (corner, foot) in self.machine.corners.iter().zip(&mut self.feet) {
            let Some((strut, tyre)) = foot else { continue };
            strut.follow(hosts, self.elapsed);
            tyre.follow(corner.forces.tyre, hosts);
        }
        self.drivetrain.turn(&mut self.machine);
        for _ in 0..SWEEPS {
            self.upright.balance(&mut self.machine.hull, hosts);
            self.spring(hosts);
            self.stop(false, hosts);
            self.grip(hosts);
        }
        self.record(hosts);
    }

    fn spring(&mut self, hosts: &mut Hosts) {
        let compression = |wheel: u32| self.feet[wheel as usize].as_ref().map_or(0.0, |foot| foot.0.compression());
        for (corner, foot) in self.machine.corners.iter_mut().zip(&self.feet) {
            let Some((strut, _)) = foot else { continue };
            let twist = corner.partner.map_or(0.0, |partner| strut.compression() - compression(partner));
            strut.spring(&mut corner.forces, self.machine.hull.tuning.anti_roll * twist, hosts);
        }
    }

    fn stop(&mut self, recovering: bool, hosts: &mut Hosts) {
        self.upright.limit(&mut self.machine.hull, recovering, hosts);
        for (corner, foot) in self.machine.corners.iter_mut().zip(&self.feet) {
            foot.iter().for_each(|(strut, _)| strut.stop(&mut corner.forces, recovering, hosts));
        }
    }

    fn grip(&mut self, hosts: &mut Hosts) {
        let Machine { hull, corners, rotors } = &mut self.machine;
        for (corner, foot) in corners.iter_mut().zip(&self.feet) {
            let Some((_, tyre)) = foot else { continue };
            let (rotor, friction) = (corner.rotor as usize, corner.friction(hull.tracked));
            tyre.grip(corner, friction, (&mut rotors[rotor], &self.drivetrain.spins[rotor]), hosts);
        }
    }

    /// Notes where a substep has left the wheels.
    fn record(&mut self, hosts: &Hosts) {
        self.machine.hull.speed = self.speed(hosts);
        for (corner, foot) in self.machine.corners.iter_mut().zip(&self.feet) {
            let tread_speed = self.machine.rotors[corner.rotor as usize].speed * corner.ratio;
            corner.posture.roll += tread_speed * hosts.h / corner.wheel.radius;
            let Some((strut, tyre)) = foot else { continue };
            corner.posture.length = corner.wheel.suspension_length - strut.rise();
            corner.slip = tyre.slip(tread_speed, hosts).only(corner.forces.load() > 0.0);
        }
    }
}
