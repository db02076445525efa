//! The capsule that lies closest to a patch of skin.

use crate::{Collider, Shape};
use plummet_core::math::{Real, Sym3};
use plummet_core::{Quat, Transform, Vec3};
use std::f32::consts::PI;

/// How often the radius and the ends are fitted to each other in turn.
const ROUNDS: usize = 8;
/// The least radius, as a share of the patch's length. A sliver of skin would otherwise give a needle.
const SLIMMEST: f32 = 0.04;

/// A point of a skin, and the area that it stands for.
#[derive(Clone, Copy)]
pub struct Sample {
    pub point: Vec3,
    pub area: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub centre: Vec3,
    pub axis: Vec3,
    /// Between the centres of its caps.
    pub length: f32,
    pub radius: f32,
}

impl Capsule {
    /// Lays the axis along the samples' widest spread, and gives it their length and their mean distance. `None` if
    /// they have no extent.
    pub fn fitted(samples: &[Sample]) -> Option<Self> {
        let area: f32 = samples.iter().map(|sample| sample.area).sum();
        let shares = || samples.iter().map(|sample| (sample.point, sample.area / area));
        let mean = shares().fold(Vec3::ZERO, |sum, (point, share)| sum + point * share);
        let inertia = shares().map(|(point, share)| Sym3::point_mass(point - mean, share)).reduce(|a, b| a + b)?;
        let axis = (inertia.principal().1 * Vec3::X).try_normalize()?;
        let heights = samples.iter().map(|sample| (sample.point - mean).dot(axis));
        let (low, high) = heights.fold((0.0, 0.0), |(low, high), height| (height.lesser(low), height.greater(high)));
        let span = Some(high - low).filter(|&span| span > 0.0)?;

        let mut capsule = Self { centre: mean + axis * (0.5 * (low + high)), axis, length: span, radius: 0.0 };
        for _ in 0..ROUNDS {
            let distance: f32 = shares().map(|(point, share)| capsule.distance_from_core(point) * share).sum();
            capsule.radius = distance.greater(SLIMMEST * span);
            capsule.length = (span - 2.0 * capsule.radius).greater(0.0);
        }
        Some(capsule)
    }

    fn distance_from_core(&self, point: Vec3) -> f32 {
        let (offset, half) = (point - self.centre, 0.5 * self.length);
        (offset - self.axis * offset.dot(self.axis).within(-half, half)).length()
    }

    pub fn volume(&self) -> f32 {
        PI * self.radius * self.radius * (self.length + 4.0 / 3.0 * self.radius)
    }

    /// Of inertia for each kilogram, when it stands along y.
    pub fn moments(&self) -> Vec3 {
        let (length, radius, square) = (self.length, self.radius, self.radius * self.radius);
        let barrel = length / (length + 4.0 / 3.0 * radius);
        let of_caps = 0.4 * square + length * (0.25 * length + 0.375 * radius);
        let across = barrel * (0.25 * square + length * length / 12.0) + (1.0 - barrel) * of_caps;
        Vec3::new(across, (0.4 + 0.1 * barrel) * square, across)
    }

    /// From standing along y.
    pub fn turn(&self) -> Quat {
        Quat::from_arc(Vec3::Y, self.axis)
    }

    pub fn moved(self, by: Transform) -> Self {
        Self { centre: by * self.centre, axis: by.rotation * self.axis, ..self }
    }

    pub fn collider(&self) -> Collider {
        Collider::new(Shape::capsule(self.radius, self.length)).at(self.centre).rotated(self.turn())
    }
}
