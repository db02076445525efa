//! What one axis of a joint may do.

use crate::lanes::Record;
use crate::math::Real;
use crate::record;

/// A motor is on its way while it is further than this from its target, in metres or radians, and would get there
/// within so many seconds at its present speed.
const SETTLED: f32 = 1e-3;
const PATIENCE: f32 = 60.0;

/// The bound of an axis that has none. Finite, so that it can be multiplied.
pub const UNBOUNDED: f32 = 1e18;

record! {
    /// A motor, which pushes with `stiffness × (target - position) + damping × (speed - velocity)`.
    #[derive(Debug, PartialEq)]
    pub struct Drive<R> {
        pub stiffness: R,
        pub damping: R,
        pub target: R,
        pub speed: R,
        /// The largest force or torque; zero for no motor.
        pub strength: R,
        /// 1 if the gains are for each unit of the mass that the axis moves.
        pub per_mass: R,
    }
}

record! {
    /// What one axis may do. It is locked if its bounds are both zero.
    #[derive(Debug, PartialEq)]
    pub struct AxisRule<R> {
        pub low: R,
        pub high: R,
        pub drive: Drive<R>,
    }
}

impl AxisRule<f32> {
    pub fn between(low: f32, high: f32) -> Self {
        Self { low: low.max(-UNBOUNDED), high: high.min(UNBOUNDED), drive: Drive::zeroed() }
    }

    pub fn locked() -> Self {
        Self::between(0.0, 0.0)
    }

    pub fn free() -> Self {
        Self::between(-UNBOUNDED, UNBOUNDED)
    }

    pub fn is_locked(&self) -> bool {
        self.low == self.high
    }

    /// Whether a motor is meant to keep it moving.
    pub fn is_driven(&self) -> bool {
        self.drive.speed != 0.0 && self.drive.strength > 0.0
    }

    /// Whether a motor pulls it to a target.
    pub fn aims(&self) -> bool {
        self.drive.stiffness > 0.0 && self.drive.strength > 0.0
    }

    /// Whether a move between these positions in `dt` seconds has brought it nearer to its target, however slowly.
    pub fn is_settling(&self, positions: [f32; 2], dt: f32) -> bool {
        let [before, now] = positions.map(|position| (position - self.drive.target).abs());
        self.aims() && now > SETTLED && before - now > now * dt / PATIENCE
    }

    /// Whether it is locked, and whether it has any bound. What holds it must not outlive a change in either.
    pub fn bounds(self) -> (bool, bool) {
        (self.is_locked(), self.high - self.low < 2.0 * UNBOUNDED)
    }
}

impl<R: Real> AxisRule<R> {
    #[inline(always)]
    pub fn locks(&self) -> R::Mask {
        self.high.at_most(self.low)
    }

    #[inline(always)]
    pub(super) fn limits(&self) -> R::Mask {
        !self.locks() & (self.high - self.low).below(R::splat(2.0 * UNBOUNDED))
    }

    #[inline(always)]
    pub(super) fn powers(&self) -> R::Mask {
        self.drive.strength.above(R::zero()) & !self.locks()
    }
}
