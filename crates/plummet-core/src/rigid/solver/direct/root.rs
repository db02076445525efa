//! The scaling that turns a body's mass matrix into the identity.

use super::{Six, dot};
use crate::math::{Sym3, Vec3};

/// The root of a body's inverse mass matrix: a diagonal for moving, and a lower triangle for turning, by columns.
#[derive(Clone, Copy)]
pub struct Root([Vec3; 4]);

impl Root {
    pub fn new((inverse_mass, inverse_inertia): (Vec3, Sym3)) -> Self {
        let Sym3 { xx, yy, zz, xy, xz, yz } = inverse_inertia;
        let column = |pivot: f32, whole: f32, entries: Vec3| {
            if pivot > 1e-7 * whole { entries / pivot.sqrt() } else { Vec3::ZERO }
        };
        let x = column(xx, 0.0, Vec3::new(xx, xy, xz));
        let y = column(yy - x.y * x.y, yy, Vec3::new(0.0, yy - x.y * x.y, yz - x.y * x.z));
        let rest = zz - x.z * x.z - y.z * y.z;
        Self([inverse_mass.to_array().map(f32::sqrt).into(), x, y, column(rest, zz, Vec3::Z * rest)])
    }

    #[inline]
    pub fn scale(&self, linear: Vec3, moment: Vec3) -> Six {
        let ([moving, x, y, z], wide) =
            (self.0.map(|v| v.to_array().map(f64::from)), |v: Vec3| v.to_array().map(f64::from));
        let ([a, b, c], [p, q, r]) = (wide(linear), wide(moment));
        [moving[0] * a, moving[1] * b, moving[2] * c, x[0] * p + x[1] * q + x[2] * r, y[1] * q + y[2] * r, z[2] * r]
    }

    /// The speed at which the body would have the energy of this change.
    pub fn speed(&self, scaled: &Six) -> f64 {
        dot(scaled, scaled).sqrt() * f64::from(self.0[0].max_element())
    }

    pub fn unscale(&self, scaled: &Six) -> [Vec3; 2] {
        let ([moving, x, y, z], [a, b, c, p, q, r]) = (self.0, scaled.map(|value| value as f32));
        [moving.scale(Vec3::new(a, b, c)), x * p + y * q + z * r]
    }
}
