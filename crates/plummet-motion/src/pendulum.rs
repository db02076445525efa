//! Two weights on two rigid arms, hinged end to end.

use crate::check;
use crate::digest::digest;
use plummet_core::rigid::Clock;
use plummet_core::{Error, ErrorKind, Result, Vec2};
use std::f64::consts::TAU;
use std::fmt;

/// The least rate of substeps, per second.
const SUBSTEP_RATE: f64 = 480.0;
/// A step that needs more substeps than this is refused.
const MAX_SUBSTEPS: u32 = 1 << 16;
/// The share of the energy at play that may be gained or lost in a second.
const MAX_DRIFT: f64 = 1e-6;

/// Both angles, then both angular velocities.
type Phase = [f64; 4];

/// A double pendulum without friction. Each arm's angle is measured from straight down, which is +y, towards +x.
#[derive(Clone)]
pub struct DoublePendulum {
    phase: Phase,
    lengths: [f64; 2],
    masses: [f64; 2],
    gravity: f64,
    clock: Clock,
}

impl Default for DoublePendulum {
    fn default() -> Self {
        let phase = [2.1f32, 2.5, 0.0, 0.0].map(f64::from);
        Self { phase, lengths: [200.0; 2], masses: [1.0; 2], gravity: 980.0, clock: Clock::default() }
    }
}

impl DoublePendulum {
    /// A pendulum at rest, with the upper arm's length and angle first. The default is `[200.0; 2]` and `[2.1, 2.5]`.
    pub fn new(lengths: [f32; 2], angles: [f32; 2]) -> Result<Self> {
        let mut pendulum = Self::default();
        pendulum.set_lengths(lengths)?;
        pendulum.set_angles(angles)?;
        Ok(pendulum)
    }

    /// Takes one step of `dt` seconds, from 10⁻⁶ to 1, in Runge-Kutta substeps of at most 1/480 s. They are halved
    /// until the step keeps the energy, and the step is refused if 65,536 of them do not.
    pub fn step(&mut self, dt: f32) -> Result<()> {
        let dt = f64::from(Clock::check_step(dt)?);
        let [kinetic, potential] = self.energies(self.phase);
        let [_, lowest] = self.energies([0.0; 4]);
        let allowed = MAX_DRIFT * dt * (kinetic + lowest.abs());
        // The slack keeps the rounding of `dt` from adding a substep.
        let mut substeps = libm::ceil(SUBSTEP_RATE * dt - 1e-4) as u32;
        while substeps <= MAX_SUBSTEPS {
            let end = (0..substeps).fold(self.phase, |phase, _| self.substep(phase, dt / f64::from(substeps)));
            if (self.energies(end).iter().sum::<f64>() - (kinetic + potential)).abs() <= allowed {
                self.phase = [libm::remainder(end[0], TAU), libm::remainder(end[1], TAU), end[2], end[3]];
                return Ok(());
            }
            substeps *= 2;
        }
        Err(Error::new(ErrorKind::LimitExceeded, format!("the pendulum is too fast to follow in a step of {dt:.6} s")))
    }

    /// Takes as many fixed steps as fit in `elapsed` seconds, up to 8, and counts them. A part of a step is carried over.
    pub fn advance(&mut self, elapsed: f32) -> Result<u32> {
        let mut next = self.clone();
        let steps = next.clock.take(elapsed)?;
        (0..steps).try_for_each(|_| next.step(self.clock.fixed_step))?;
        *self = next;
        Ok(steps)
    }

    fn substep(&self, phase: Phase, dt: f64) -> Phase {
        let ahead = |rates: Phase, time: f64| std::array::from_fn(|i| phase[i] + rates[i] * time);
        let first = self.rates(phase);
        let second = self.rates(ahead(first, 0.5 * dt));
        let third = self.rates(ahead(second, 0.5 * dt));
        let fourth = self.rates(ahead(third, dt));
        ahead(std::array::from_fn(|i| first[i] + 2.0 * (second[i] + third[i]) + fourth[i]), dt / 6.0)
    }

    /// Lagrange's two equations, solved for the arms' accelerations.
    fn rates(&self, [angle1, angle2, rate1, rate2]: Phase) -> Phase {
        let ([length1, length2], [mass1, mass2]) = (self.lengths, self.masses);
        let (sin, cos) = libm::sincos(angle1 - angle2);
        let upper = -mass2 * length2 * rate2 * rate2 * sin - (mass1 + mass2) * self.gravity * libm::sin(angle1);
        let lower = length1 * rate1 * rate1 * sin - self.gravity * libm::sin(angle2);
        let swing = (upper - mass2 * cos * lower) / (mass1 + mass2 * sin * sin);
        [rate1, rate2, swing / length1, (lower - cos * swing) / length2]
    }

    /// Kinetic and potential.
    fn energies(&self, [angle1, angle2, rate1, rate2]: Phase) -> [f64; 2] {
        let ([length1, length2], [mass1, mass2]) = (self.lengths, self.masses);
        let (sin, cos) = libm::sincos(angle1 - angle2);
        let (speed1, speed2) = (length1 * rate1, length2 * rate2);
        let (along, across) = (speed1 + speed2 * cos, speed2 * sin);
        let kinetic = 0.5 * (mass1 * speed1 * speed1 + mass2 * (along * along + across * across));
        let moment = (mass1 + mass2) * length1 * libm::cos(angle1) + mass2 * length2 * libm::cos(angle2);
        [kinetic, -self.gravity * moment]
    }

    /// The kinetic energy plus the potential, which is zero at the height of the pivot.
    pub fn energy(&self) -> f64 {
        self.energies(self.phase).iter().sum()
    }

    /// The upper weight, from the pivot.
    pub fn bob1(&self) -> Vec2 {
        self.arm(0)
    }

    /// The lower weight, from the pivot.
    pub fn bob2(&self) -> Vec2 {
        self.arm(0) + self.arm(1)
    }

    fn arm(&self, index: usize) -> Vec2 {
        let (sin, cos) = libm::sincos(self.phase[index]);
        Vec2::new((self.lengths[index] * sin) as f32, (self.lengths[index] * cos) as f32)
    }

    /// In radians. A step brings them to within ±π.
    pub fn angles(&self) -> [f32; 2] {
        [self.phase[0] as f32, self.phase[1] as f32]
    }

    /// Turns the arms, and keeps their angular velocities.
    pub fn set_angles(&mut self, angles: [f32; 2]) -> Result<()> {
        [self.phase[0], self.phase[1]] = both_within("an angle", angles, -1e6, 1e6)?;
        Ok(())
    }

    /// In radians per second.
    pub fn angular_velocities(&self) -> [f32; 2] {
        [self.phase[2] as f32, self.phase[3] as f32]
    }

    /// Zero at first.
    pub fn set_angular_velocities(&mut self, rates: [f32; 2]) -> Result<()> {
        [self.phase[2], self.phase[3]] = both_within("an angular velocity", rates, -1e4, 1e4)?;
        Ok(())
    }

    /// Of the arms.
    pub fn lengths(&self) -> [f32; 2] {
        self.lengths.map(|length| length as f32)
    }

    /// Changes the arms, and keeps their angles and angular velocities.
    pub fn set_lengths(&mut self, lengths: [f32; 2]) -> Result<()> {
        self.lengths = both_within("an arm's length", lengths, check::MIN_LENGTH, check::MAX_COORDINATE)?;
        Ok(())
    }

    /// Of the weights. The arms have none.
    pub fn masses(&self) -> [f32; 2] {
        self.masses.map(|mass| mass as f32)
    }

    /// 1 each by default.
    pub fn set_masses(&mut self, masses: [f32; 2]) -> Result<()> {
        self.masses = both_within("a mass", masses, 1e-9, 1e9)?;
        Ok(())
    }

    /// The acceleration along +y.
    pub fn gravity(&self) -> f32 {
        self.gravity as f32
    }

    /// 980 by default.
    pub fn set_gravity(&mut self, gravity: f32) -> Result<()> {
        self.gravity = check::within("gravity", gravity, -1e9, 1e9)?.into();
        Ok(())
    }

    /// The length of the steps that [`advance`](Self::advance) takes, in seconds.
    pub fn fixed_step(&self) -> f32 {
        self.clock.fixed_step
    }

    /// 1/60 by default.
    pub fn set_fixed_step(&mut self, dt: f32) -> Result<()> {
        self.clock.fixed_step = Clock::check_step(dt)?;
        Ok(())
    }

    /// A digest of the angles and their rates. The same calls give the same hash on any machine.
    pub fn hash(&self) -> u64 {
        digest(self.phase.map(f64::to_bits))
    }
}

fn both_within(what: &str, values: [f32; 2], low: f32, high: f32) -> Result<[f64; 2]> {
    Ok([check::within(what, values[0], low, high)?.into(), check::within(what, values[1], low, high)?.into()])
}

impl fmt::Debug for DoublePendulum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("DoublePendulum");
        fields.field("lengths", &self.lengths()).field("angles", &self.angles()).finish_non_exhaustive()
    }
}
