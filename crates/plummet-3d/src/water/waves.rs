//! The swell: three sines of one speed.

use plummet_core::check::{self, MAX_SPEED};
use plummet_core::{Point, Result, Vec3};
use std::f64::consts::TAU;

/// Each sine's weight, its share of the wavelength, and its turn from the heading in radians.
const SINES: [[f64; 3]; 3] = [[1.0, 1.0, 0.0], [0.5, 0.55, 0.7], [0.28, 0.31, -1.1]];
const TOTAL_WEIGHT: f64 = SINES[0][0] + SINES[1][0] + SINES[2][0];

/// A swell on [water](super::Water): one long wave, and two shorter ones that cross it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Waves {
    /// The furthest that the surface gets from its level, in metres.
    pub amplitude: f32,
    /// Of the longest wave, in metres.
    pub wavelength: f32,
    /// Of the crests, in m/s.
    pub speed: f32,
    /// The way that the longest wave runs, in radians from +x towards +z.
    pub heading: f32,
}

impl Default for Waves {
    fn default() -> Self {
        Self::new(0.2, 6.0)
    }
}

/// The surface at one place and time.
#[derive(Clone, Copy, Default)]
pub(super) struct Swell {
    /// Above the level, in metres.
    pub height: f32,
    /// What it rises for each metre along x and along z; y is zero.
    pub slope: Vec3,
    /// In m/s.
    pub rise: f32,
}

impl Waves {
    /// Waves that run along +x at 1.5 m/s.
    pub fn new(amplitude: f32, wavelength: f32) -> Self {
        Self { amplitude, wavelength, speed: 1.5, heading: 0.0 }
    }

    /// Of the crests, in m/s.
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// In radians from +x towards +z.
    pub fn heading(self, heading: f32) -> Self {
        Self { heading, ..self }
    }

    pub(super) fn check(self) -> Result<()> {
        check::within("the waves' amplitude", self.amplitude, 0.0, 1e4)?;
        check::within("the wavelength", self.wavelength, 1e-3, 1e6)?;
        check::within("the waves' speed", self.speed, -MAX_SPEED, MAX_SPEED)?;
        check::within("the waves' heading", self.heading, -1e6, 1e6).map(drop)
    }

    /// Phases are `f64`, so that the swell is as smooth far out and late as at the start.
    pub(super) fn swell(&self, at: Point, time: f64) -> Swell {
        let mut sum = Swell::default();
        for [weight, share, turn] in SINES {
            let (along_z, along_x) = libm::sincos(f64::from(self.heading) + turn);
            let per_metre = TAU / (f64::from(self.wavelength) * share);
            let run = at.x * along_x + at.z * along_z - f64::from(self.speed) * time;
            let (sine, cosine) = libm::sincos(per_metre * run);
            let amplitude = f64::from(self.amplitude) * weight / TOTAL_WEIGHT;
            let steepness = (amplitude * per_metre * cosine) as f32;
            sum.height += (amplitude * sine) as f32;
            sum.slope += Vec3::new(along_x as f32, 0.0, along_z as f32) * steepness;
            sum.rise -= steepness * self.speed;
        }
        sum
    }

    /// The share of the surface's motion that is left at a depth in metres.
    pub(super) fn reach(&self, depth: f32) -> f32 {
        libm::expf(-std::f32::consts::TAU * depth.max(0.0) / self.wavelength)
    }
}
