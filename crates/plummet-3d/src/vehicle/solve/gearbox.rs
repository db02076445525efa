//! The engine and its automatic gearbox.

use crate::vehicle::Tuning;
use crate::vehicle::machine::Gearbox;
use plummet_core::math::Real;
use std::f32::consts::TAU;

const IDLE_RPM: f32 = 1000.0;
const MAX_RPM: f32 = 6000.0;
/// Over the top gear's. Reverse has the first.
const RATIOS: [f32; 5] = [3.6, 2.4, 1.7, 1.3, 1.0];
/// Shares of a gear's top speed: above one it is left for the next, and under the other it is taken again.
const SHIFT_UP: f32 = 0.85;
const SHIFT_DOWN: f32 = 0.65;
/// For how many seconds a change up cuts the drive.
const SHIFT_TIME: f32 = 0.15;

impl Gearbox {
    pub const GEARS: usize = RATIOS.len();

    /// The tread's speed at the engine's limit, in m/s.
    pub fn top_speed(&self, tuning: &Tuning) -> f32 {
        tuning.top_speed / RATIOS[usize::from(self.gear)]
    }

    /// The engine's whole push at the treads, in N.
    pub fn force(&self, tuning: &Tuning) -> f32 {
        (tuning.engine_torque * (MAX_RPM * TAU / 60.0) / self.top_speed(tuning)).only(self.pause <= 0.0)
    }

    /// The clutch slips below idling speed, and the engine freewheels above its limit.
    pub fn rpm(&self, tuning: &Tuning, tread_speed: f32) -> f32 {
        (MAX_RPM * tread_speed.abs() / self.top_speed(tuning)).within(IDLE_RPM, MAX_RPM)
    }

    /// Takes the gear that it would be in by this speed.
    pub fn start_at(&mut self, tuning: &Tuning, speed: f32) {
        RATIOS.iter().for_each(|_| self.shift(tuning, Some(speed), 0.0));
        self.pause = 0.0;
    }

    pub fn engage(&mut self, reverse: bool) {
        if reverse != self.reverse {
            *self = Self { reverse, ..Self::default() };
        }
    }

    /// Goes by the driven wheels' speed over the ground, if they are on it, so that wheelspin changes no gear.
    pub fn shift(&mut self, tuning: &Tuning, speed: Option<f32>, dt: f32) {
        self.pause = (self.pause - dt).greater(0.0);
        let Some(speed) = speed.filter(|_| !self.reverse) else { return };
        if usize::from(self.gear) + 1 < RATIOS.len() && speed > SHIFT_UP * self.top_speed(tuning) {
            (self.gear, self.pause) = (self.gear + 1, SHIFT_TIME);
        } else if self.gear > 0 && speed < SHIFT_DOWN * (Self { gear: self.gear - 1, ..*self }).top_speed(tuning) {
            self.gear -= 1;
        }
    }
}
