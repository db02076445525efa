//! Vectors in double precision, for the few sums in which single precision would cancel.

use plummet_core::Vec3;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub struct Double3(pub [f64; 3]);

impl Double3 {
    pub const AXES: [Self; 3] = [Self([1.0, 0.0, 0.0]), Self([0.0, 1.0, 0.0]), Self([0.0, 0.0, 1.0])];

    /// An array's own `map` is not always inlined.
    #[inline(always)]
    fn by_axis(component: impl Fn(usize) -> f64) -> Self {
        Self([component(0), component(1), component(2)])
    }

    /// The product, component by component.
    #[inline]
    pub fn scale(self, factors: Self) -> Self {
        Self::by_axis(|axis| self.0[axis] * factors.0[axis])
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1; zero stays zero.
    #[inline]
    pub fn normalize(self) -> Self {
        let length = self.length();
        if length > 0.0 { Self::by_axis(|axis| self.0[axis] / length) } else { self }
    }

    #[inline]
    pub fn rounded(self) -> Vec3 {
        Vec3::new(self.0[0] as f32, self.0[1] as f32, self.0[2] as f32)
    }
}

impl From<Vec3> for Double3 {
    #[inline]
    fn from(vector: Vec3) -> Self {
        Self([vector.x.into(), vector.y.into(), vector.z.into()])
    }
}

impl Add for Double3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::by_axis(|axis| self.0[axis] + other.0[axis])
    }
}

impl Sub for Double3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::by_axis(|axis| self.0[axis] - other.0[axis])
    }
}

impl Mul<f64> for Double3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::by_axis(|axis| self.0[axis] * factor)
    }
}
