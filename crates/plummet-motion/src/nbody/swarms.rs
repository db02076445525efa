//! Seeded starting scenes.

use super::{NBody, PointMass};
use crate::check::{self, MAX_POINTS};
use plummet_core::random::Random;
use plummet_core::{Result, Vec2};
use std::f32::consts::TAU;

/// The share of a disk's radius that is left empty, since orbits there are too quick for the step.
const HOLE: f32 = 0.12;

/// Bodies of mass 1 that circle a heavy one, for [`NBody::disk`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Disk {
    count: usize,
    center: Vec2,
    radius: f32,
    central_mass: f32,
    spin: f32,
    jitter: f32,
    drift: Vec2,
    seed: u64,
}

impl Disk {
    /// `count` bodies besides the central one, spread evenly from 0.12 of the radius outwards.
    pub fn new(count: usize, center: impl Into<Vec2>, radius: f32) -> Self {
        let center = center.into();
        Self { count, center, radius, central_mass: 500_000.0, spin: 1.0, jitter: 0.08, drift: Vec2::ZERO, seed: 1 }
    }

    /// The mass of body 0; 500,000 by default.
    pub fn central_mass(self, central_mass: f32) -> Self {
        Self { central_mass, ..self }
    }

    /// Speeds as a multiple of a circular orbit's. The default, 1, is clockwise with y down, and -1 is the other way.
    pub fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// The largest share by which a speed is off, from 0 to 1; 0.08 by default.
    pub fn jitter(self, jitter: f32) -> Self {
        Self { jitter, ..self }
    }

    /// A velocity for the whole disk.
    pub fn drift(self, drift: impl Into<Vec2>) -> Self {
        Self { drift: drift.into(), ..self }
    }

    /// 1 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn orbiter(&self, random: &mut Random) -> PointMass {
        let (within, outward) = (random.range(0.0, 1.0), Vec2::from_angle(random.range(0.0, TAU)));
        let distance = self.radius * (HOLE * HOLE + within * (1.0 - HOLE * HOLE)).sqrt();
        let circular = ((self.central_mass + within * self.count as f32) / distance).sqrt();
        let speed = circular * self.spin * (1.0 + random.range(-self.jitter, self.jitter));
        PointMass::new(self.center + outward * distance, 1.0).moving(self.drift + outward.perpendicular() * speed)
    }
}

/// A round swarm at rest, which collapses and puffs out again, for [`NBody::cluster`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Cluster {
    count: usize,
    center: Vec2,
    radius: f32,
    mass: f32,
    seed: u64,
}

impl Cluster {
    /// `count` bodies, spread evenly over a circle.
    pub fn new(count: usize, center: impl Into<Vec2>, radius: f32) -> Self {
        Self { count, center: center.into(), radius, mass: 40.0, seed: 1 }
    }

    /// The mass of each body; 40 by default.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// 1 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn member(&self, random: &mut Random) -> PointMass {
        let distance = self.radius * random.range(0.0, 1.0).sqrt();
        PointMass::new(self.center + Vec2::from_angle(random.range(0.0, TAU)) * distance, self.mass)
    }
}

impl NBody {
    /// A spinning disk. Each body starts at the speed that the mass within its orbit calls for, at a gravity of 1.
    pub fn disk(disk: Disk) -> Result<Self> {
        check_circle(disk.count, disk.center, disk.radius)?;
        check::within("the spin", disk.spin, -1e3, 1e3)?;
        check::within("the jitter", disk.jitter, 0.0, 1.0)?;
        check::vector("the drift", disk.drift)?;
        let (mut system, mut random) = (Self::new(), Random::new(disk.seed));
        system.add_body(PointMass::new(disk.center, disk.central_mass).moving(disk.drift))?;
        (0..disk.count).try_for_each(|_| system.add_bodies(&[disk.orbiter(&mut random)]))?;
        Ok(system)
    }

    /// A swarm at rest, with a softening of 8.
    pub fn cluster(cluster: Cluster) -> Result<Self> {
        check_circle(cluster.count, cluster.center, cluster.radius)?;
        let (mut system, mut random) = (Self { softening: 8.0, ..Self::new() }, Random::new(cluster.seed));
        (0..cluster.count).try_for_each(|_| system.add_bodies(&[cluster.member(&mut random)]))?;
        Ok(system)
    }
}

fn check_circle(count: usize, center: Vec2, radius: f32) -> Result<()> {
    check::count("bodies", count, MAX_POINTS)?;
    check::vector("the centre", center)?;
    check::length("the radius", radius).map(drop)
}
