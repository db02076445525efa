//! One direction in which a chassis is pushed. Its levers stay as they were at the start of the step, as a contact's do.

use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::solver::Host;

/// The share of its overlap that a stop undoes in a substep.
const RECOVERY: f32 = 0.1;
/// The fastest that it does so, in m/s or rad/s.
const RECOVERY_SPEED: f32 = 1.0;

/// A vehicle's hosts, the chassis first, in a substep of `h` seconds.
pub struct Hosts<'a> {
    pub all: &'a mut [Host],
    pub h: f32,
}

/// What takes a row's reaction.
#[derive(Clone, Copy, Default)]
pub struct Support {
    /// Its place among the hosts if it is dynamic, and the share of the reaction that it gets.
    pub host: Option<(usize, f32)>,
    /// Of its surface, apart from a host's own motion.
    pub velocity: Vec3,
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub direction: Vec3,
    /// The torque of each newton on the chassis, and the opposite of that on the support.
    arms: [Vec3; 2],
    support: Support,
}

impl Row {
    pub fn along(direction: Vec3, levers: [Vec3; 2], support: Support) -> Self {
        Self { direction, arms: levers.map(|lever| lever.cross(direction)), support }
    }

    /// A pure torque on the chassis.
    pub fn about(axis: Vec3) -> Self {
        Self { arms: [axis, Vec3::ZERO], ..Self::default() }
    }

    #[inline]
    fn measure(&self, hosts: &Hosts, motion: impl Fn(&Host) -> [Vec3; 2]) -> f32 {
        let of = |host: usize, arm: Vec3| {
            let [linear, angular] = motion(&hosts.all[host]);
            linear.dot(self.direction) + angular.dot(arm)
        };
        of(0, self.arms[0]) - self.support.host.map_or(0.0, |(host, _)| of(host, self.arms[1]))
    }

    /// Of the chassis over the support.
    #[inline]
    pub fn speed(&self, hosts: &Hosts) -> f32 {
        self.measure(hosts, |host| host.velocity) - self.support.velocity.dot(self.direction)
    }

    /// How far the chassis has gone over the support in the `elapsed` seconds of the step so far.
    #[inline]
    pub fn travel(&self, hosts: &Hosts, elapsed: f32) -> f32 {
        self.measure(hosts, |host| host.shift) - self.support.velocity.dot(self.direction) * elapsed
    }

    /// The speed along this row that each newton along `other`, on the same support, gives in a substep.
    pub fn mobility(&self, other: &Self, hosts: &Hosts) -> f32 {
        let of = |host: &Host, end: usize| {
            self.direction.dot(other.direction.scale(host.inverse_mass))
                + self.arms[end].dot(host.inverse_inertia * other.arms[end])
        };
        hosts.h
            * (of(&hosts.all[0], 0) + self.support.host.map_or(0.0, |(host, share)| share * of(&hosts.all[host], 1)))
    }

    /// Adds a force for a substep.
    #[inline]
    pub fn push(&self, force: f32, hosts: &mut Hosts) {
        if force == 0.0 {
            return;
        }
        let impulse = force * hosts.h;
        hosts.all[0].give(self.direction * impulse, self.arms[0] * impulse);
        if let Some((host, share)) = self.support.host {
            hosts.all[host].give(self.direction * (-share * impulse), self.arms[1] * (-share * impulse));
        }
    }

    /// Changes a force that is already acting.
    #[inline]
    pub fn set(&self, force: &mut f32, new: f32, hosts: &mut Hosts) {
        self.push(new - std::mem::replace(force, new), hosts);
    }

    /// What the `force` that is acting should be, for a spring that gives `pull` beside a damper that sees the speed
    /// at the end of the substep.
    #[inline]
    pub fn damped(&self, force: f32, pull: f32, damping: f32, mobility: f32, hosts: &Hosts) -> f32 {
        force + (pull - damping * self.speed(hosts) - force) / (1.0 + damping * mobility)
    }

    /// Keeps a `gap` from closing. An overlap is undone only if it is `recovering`: before the drift.
    #[inline]
    pub fn stop(&self, force: &mut f32, gap: f32, recovering: bool, mobility: f32, hosts: &mut Hosts) {
        let least = match gap > 0.0 {
            true => -gap / hosts.h,
            false => (-RECOVERY * gap / hosts.h).lesser(RECOVERY_SPEED).only(recovering),
        };
        let new = (*force + (least - self.speed(hosts)) * mobility.inverse_or_zero()).greater(0.0);
        self.set(force, new, hosts);
    }
}
