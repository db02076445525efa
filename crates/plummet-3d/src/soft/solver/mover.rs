//! A rigid body as the beats see it.
//!
//! The rigid solver's kick has already given a host a whole substep of its weight and of the last load. The beats take the
//! load back, since a force that lags would shake it, and let the weight act beat by beat, so that a host that is borne
//! steadily does not move at all. Its drift then gets the mean of what they have added, and the rest follows afterwards.

use plummet_core::Vec3;
use plummet_core::math::{Real, Sym3};
use plummet_core::rigid::Body;
use plummet_core::rigid::solver::{Host, Visit};

/// A pinned sheet damps what lies on it at this rate, per second. Its own damping goes by its own mass, and would leave a
/// heavy load swinging for minutes.
const CALMING: f32 = 1.5;
/// No more of a kick is dealt out than this many times the load, so a body that is hardly touched moves as a free one.
const BORNE: f32 = 4.0;
/// In m/s².
const WEIGHT: f32 = 9.81;

/// Each pair is a linear and an angular part, in world axes.
#[derive(Clone, Copy, Default)]
pub struct Mover {
    /// Its place among the hosts, if it is dynamic.
    pub host: Option<usize>,
    pub velocity: [Vec3; 2],
    /// Since the start of the step.
    pub shift: [Vec3; 2],
    pub inverse_mass: Vec3,
    pub inverse_inertia: Sym3,
    /// From the soft bodies, in the last substep.
    pub load: [Vec3; 2],
    /// Their impulse in this substep so far.
    given: [Vec3; 2],
    /// Its velocity after the last substep, and the part of the kick since then that is dealt out over the beats.
    before: [Vec3; 2],
    dealt: [Vec3; 2],
    /// What the beats have added to its velocity so far, and the mean of that over the substep.
    gain: [Vec3; 2],
    mean: [Vec3; 2],
    /// How many ties it has.
    pub ties: f32,
    /// The impulse with which pinned sheets have pressed on it in this beat.
    pub cradled: f32,
}

impl Mover {
    pub fn new(body: &Body, host: Option<usize>, load: [Vec3; 2]) -> Self {
        Self { host, velocity: [body.linear_velocity, body.angular_velocity], load, ..Self::default() }
    }

    pub fn meet(&mut self, visit: Visit, hosts: &mut [Host], h: f32) {
        let Some(host) = self.host.map(|host| &mut hosts[host]) else { return };
        match visit {
            Visit::Start => {
                self.before = host.velocity;
                host.give(self.load[0] * h, self.load[1] * h);
            }
            Visit::Push => self.take_over(host, h),
            Visit::Relax => {
                host.speed_up([0, 1].map(|part| self.gain[part] - self.mean[part]));
                (self.before, self.load) = (host.velocity, self.given.map(|impulse| impulse / h));
            }
        }
    }

    fn take_over(&mut self, host: &Host, h: f32) {
        (self.velocity, self.shift) = (host.velocity, host.shift);
        (self.inverse_mass, self.inverse_inertia) = (host.inverse_mass, host.inverse_inertia);
        (self.given, self.gain, self.mean) = Default::default();
        let repeated = self.response(self.load.map(|load| load * h));
        self.dealt = [0, 1].map(|part| {
            let own = self.velocity[part] - self.before[part] - repeated[part];
            own * (BORNE * repeated[part].length() * own.length().inverse_or_zero()).lesser(1.0)
        });
        self.speed_up([0, 1].map(|part| -repeated[part] - self.dealt[part]));
    }

    /// After the beats. If they have overflowed, the host goes on as it was kicked.
    pub fn hand_over(&mut self, hosts: &mut [Host]) {
        if ![self.given, self.gain, self.mean].as_flattened().iter().all(|part| part.is_finite()) {
            (self.given, self.gain, self.mean) = Default::default();
        }
        self.host.into_iter().for_each(|host| hosts[host].speed_up(self.mean));
    }

    #[inline]
    fn response(&self, impulse: [Vec3; 2]) -> [Vec3; 2] {
        [impulse[0].scale(self.inverse_mass), self.inverse_inertia * impulse[1]]
    }

    #[inline]
    fn speed_up(&mut self, change: [Vec3; 2]) {
        self.velocity = [self.velocity[0] + change[0], self.velocity[1] + change[1]];
        self.gain = [self.gain[0] + change[0], self.gain[1] + change[1]];
    }

    /// Gives it an impulse, and says how that has changed its velocity.
    #[inline]
    fn give(&mut self, impulse: [Vec3; 2]) -> [Vec3; 2] {
        let change = self.response(impulse);
        self.given = [self.given[0] + impulse[0], self.given[1] + impulse[1]];
        self.speed_up(change);
        change
    }

    pub fn drift(&mut self, h: f32, pace: u8) {
        if self.host.is_some() {
            let lightness = self.inverse_mass.max_element();
            let borne = (std::mem::take(&mut self.cradled) * lightness / WEIGHT).lesser(h);
            let calming = self.velocity[0] * (CALMING * borne * lightness.inverse_or_zero());
            let steadying = self.inverse_inertia.inverse() * self.velocity[1] * (CALMING * borne);
            self.give([-calming, -steadying]);
            self.speed_up(self.dealt.map(|dealt| dealt / f32::from(pace)));
        }
        self.shift = [0, 1].map(|part| self.shift[part] + self.velocity[part] * h);
    }

    pub fn end_beat(&mut self, pace: u8) {
        self.mean = [0, 1].map(|part| self.mean[part] + self.gain[part] / f32::from(pace));
    }

    /// Corrects this beat's move by a `push` in kg m at the end of `lever`, and by a further `twist` in kg m².
    #[inline]
    pub fn push(&mut self, push: Vec3, lever: Vec3, twist: Vec3, h: f32) {
        if self.host.is_some() {
            let change = self.give([push / h, (lever.cross(push) + twist) / h]);
            self.shift = [self.shift[0] + change[0] * h, self.shift[1] + change[1] * h];
        }
    }

    #[inline]
    pub fn shift_at(&self, lever: Vec3) -> Vec3 {
        self.shift[0] + self.shift[1].cross(lever)
    }

    #[inline]
    pub fn velocity_at(&self, lever: Vec3) -> Vec3 {
        self.velocity[0] + self.velocity[1].cross(lever)
    }

    /// How far the end of `lever` yields to a push.
    #[inline]
    pub fn yielding(&self, push: Vec3, lever: Vec3) -> Vec3 {
        push.scale(self.inverse_mass) + (self.inverse_inertia * lever.cross(push)).cross(lever)
    }

    /// The same as a matrix.
    pub fn lightness_at(&self, lever: Vec3) -> Sym3 {
        let [x, y, z] = Vec3::AXES.map(|axis| self.yielding(axis, lever));
        Sym3 { xx: x.x, yy: y.y, zz: z.z, xy: x.y, xz: x.z, yz: y.z }
    }
}
