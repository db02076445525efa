//! Three-component vectors.

use super::Real;
use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, MulAssign, Neg, Sub, SubAssign};

/// A direction, an offset or a velocity. Arguments that take one also take `[f32; 3]`.
pub type Vec3 = Vector3<f32>;

crate::record! {
    /// [`Vec3`] over single numbers or lanes.
    #[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    pub struct Vector3<R> {
        /// To the right.
        pub x: R,
        /// Up.
        pub y: R,
        /// Towards the viewer.
        pub z: R,
    }
}

impl Vec3 {
    /// No length.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// One in every component.
    pub const ONE: Self = Self::new(1.0, 1.0, 1.0);
    /// The unit vector to the right.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// The unit vector up.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// The unit vector towards the viewer.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);
    /// X, Y and Z.
    pub const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// Whether no component is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// The same direction at length 1, if there is one.
    #[inline]
    pub fn try_normalize(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-15 && length.is_finite()).then(|| self / length)
    }

    /// The components in order.
    #[inline]
    pub const fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    /// The same vector in every lane.
    #[doc(hidden)]
    #[inline(always)]
    pub fn widen<R: Real>(self) -> Vector3<R> {
        Vector3::new(R::splat(self.x), R::splat(self.y), R::splat(self.z))
    }
}

impl<R: Real> Vector3<R> {
    /// A vector from its components.
    #[inline(always)]
    pub const fn new(x: R, y: R, z: R) -> Self {
        Self { x, y, z }
    }

    /// The same value in every component.
    #[inline(always)]
    pub const fn splat(value: R) -> Self {
        Self::new(value, value, value)
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The right-handed cross product.
    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The square of the length.
    #[inline(always)]
    pub fn length_squared(self) -> R {
        self.dot(self)
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> R {
        self.length_squared().sqrt()
    }

    /// The same direction at length 1; zero stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * self.length().inverse_or_zero()
    }

    /// The product, component by component.
    #[inline(always)]
    pub fn scale(self, factors: Self) -> Self {
        Self::new(self.x * factors.x, self.y * factors.y, self.z * factors.z)
    }

    /// Each component without its sign.
    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    /// The smaller of each component.
    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.lesser(other.x), self.y.lesser(other.y), self.z.lesser(other.z))
    }

    /// The larger of each component.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.greater(other.x), self.y.greater(other.y), self.z.greater(other.z))
    }

    /// The smallest component.
    #[inline(always)]
    pub fn min_element(self) -> R {
        self.x.lesser(self.y).lesser(self.z)
    }

    /// The largest component.
    #[inline(always)]
    pub fn max_element(self) -> R {
        self.x.greater(self.y).greater(self.z)
    }

    /// This vector at `t` = 0, `other` at 1.
    #[inline(always)]
    pub fn lerp(self, other: Self, t: R) -> Self {
        self + (other - self) * t
    }

    /// A unit vector at right angles to this unit vector, by the branchless formula of Duff and others.
    #[inline(always)]
    pub fn perpendicular(self) -> Self {
        let sign = R::select(self.z.below(R::zero()), -R::one(), R::one());
        let shear = self.x / (sign + self.z);
        Self::new(R::one() - sign * self.x * shear, -sign * self.y * shear, -sign * self.x)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn zero() -> Self {
        Self::splat(R::zero())
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self::new(R::select(mask, yes.x, no.x), R::select(mask, yes.y, no.y), R::select(mask, yes.z, no.z))
    }
}

impl<R: Real> Add for Vector3<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<R: Real> Sub for Vector3<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<R: Real> Neg for Vector3<R> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl<R: Real> Mul<R> for Vector3<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl<R: Real> Div<R> for Vector3<R> {
    type Output = Self;
    #[inline(always)]
    fn div(self, divisor: R) -> Self {
        Self::new(self.x / divisor, self.y / divisor, self.z / divisor)
    }
}

/// The operators that follow from a vector type's sum, difference and product.
macro_rules! derived_operators {
    ($vector:ident) => {
        impl Mul<$vector<f32>> for f32 {
            type Output = $vector<f32>;
            #[inline(always)]
            fn mul(self, vector: $vector<f32>) -> $vector<f32> {
                vector * self
            }
        }

        impl<R: Real> AddAssign for $vector<R> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl<R: Real> SubAssign for $vector<R> {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl<R: Real> MulAssign<R> for $vector<R> {
            #[inline(always)]
            fn mul_assign(&mut self, factor: R) {
                *self = *self * factor;
            }
        }
    };
}
pub(super) use derived_operators;

derived_operators!(Vector3);

impl<R> Index<usize> for Vector3<R> {
    type Output = R;
    #[inline(always)]
    fn index(&self, axis: usize) -> &R {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl<R> IndexMut<usize> for Vector3<R> {
    #[inline(always)]
    fn index_mut(&mut self, axis: usize) -> &mut R {
        [&mut self.x, &mut self.y, &mut self.z][axis]
    }
}
