//! The axes that a body is held to.

use crate::math::Vec3;
use std::ops::BitOr;

/// World axes that a dynamic body may not move along or turn about. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Locks(u8);

impl Locks {
    /// Free.
    pub const NONE: Self = Self(0);
    /// No movement along x.
    pub const MOVE_X: Self = Self(1);
    /// No movement along y.
    pub const MOVE_Y: Self = Self(2);
    /// No movement along z.
    pub const MOVE_Z: Self = Self(4);
    /// No turning about x.
    pub const TURN_X: Self = Self(8);
    /// No turning about y.
    pub const TURN_Y: Self = Self(16);
    /// No turning about z.
    pub const TURN_Z: Self = Self(32);
    /// It only turns.
    pub const NO_MOVING: Self = Self(7);
    /// It only slides.
    pub const NO_TURNING: Self = Self(56);
    /// It turns about y alone.
    pub const UPRIGHT: Self = Self(8 | 32);
    /// It stays in its x-y plane, as a 2D body would.
    pub const PLANE: Self = Self(4 | 8 | 16);

    /// Whether every lock of `other` is set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// From the lowest: moving along x, y and z, then turning about them.
    pub(super) const fn bits(self) -> u8 {
        self.0
    }

    pub(super) fn from_bits(bits: u8) -> Option<Self> {
        (bits < 64).then_some(Self(bits))
    }

    /// The locks of both: `|` for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// For moving and for turning: 1 on each free axis and 0 on each locked one.
    #[doc(hidden)]
    #[inline]
    pub fn freedom(self) -> [Vec3; 2] {
        let free = |bit: u8| f32::from(!self.0 >> bit & 1);
        [Vec3::new(free(0), free(1), free(2)), Vec3::new(free(3), free(4), free(5))]
    }
}

impl BitOr for Locks {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}
