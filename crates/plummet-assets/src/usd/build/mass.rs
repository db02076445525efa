//! Masses. Wherever densities can say it they do, so that a body's mass follows later edits to its colliders.

use plummet_3d::{Body, Quat, Shape, Vec3};
use plummet_core::math::Sym3;
use plummet_core::rigid::Weighable;

use super::{rotation, transform, vector};
use crate::usd::model::{Collider, Mass};

/// The least moment of inertia as a share of the largest. Files give a rod none about its own axis.
const THINNEST: f32 = 1e-5;

/// What one collider adds to its body, in the body's frame.
pub(super) struct Weight {
    /// What gives the collider's shape its mass.
    pub density: f32,
    mass: f32,
    centre: Vec3,
    /// About `centre`.
    inertia: Sym3,
    /// Whether the shape and the density say all of this.
    follows_shape: bool,
}

impl Weight {
    pub fn of(collider: &Collider, shape: &Shape) -> Self {
        let (stated, place) = (collider.mass, transform(collider.frame));
        let (volume, centre, inertia) = shape.unit_mass().unwrap_or_default();
        let mass = stated.mass.or(collider.volume.map(|volume| volume * collider.density)).map(|mass| mass as f32);
        let density = mass.filter(|_| volume > 0.0).map_or(collider.density as f32, |mass| mass / volume);
        let inertia = stated
            .inertia
            .map_or(inertia.scaled(density), |(moments, axes)| Sym3::from_principal(vector(moments), rotation(axes)));
        Self {
            density,
            mass: mass.unwrap_or(density * volume),
            centre: place * stated.centre.map_or(centre, vector),
            inertia: inertia.rotated(place.rotation),
            follows_shape: stated.centre.is_none() && stated.inertia.is_none() && (volume > 0.0 || mass.is_none()),
        }
    }
}

/// Sets what the body states, and what its colliders state beyond their densities.
pub(super) fn apply(mut body: Body, stated: &Mass, weights: &[Weight]) -> Body {
    let total: f32 = weights.iter().map(|weight| weight.mass).sum();
    if total > 0.0 && weights.iter().any(|weight| !weight.follows_shape) {
        let centre = weights.iter().fold(Vec3::ZERO, |sum, weight| sum + weight.centre * (weight.mass / total));
        let about_centre = |weight: &Weight| weight.inertia + Sym3::point_mass(weight.centre - centre, weight.mass);
        let inertia = weights.iter().map(about_centre).fold(Sym3::default(), |sum, inertia| sum + inertia);
        let (moments, axes) = inertia.scaled(stated.mass.map_or(1.0, |mass| mass as f32 / total)).principal();
        body = with_inertia(body.mass(total).center_of_mass(centre), moments, axes);
    }
    if let Some(mass) = stated.mass {
        body = body.mass(mass as f32);
    }
    if let Some(centre) = stated.centre {
        body = body.center_of_mass(vector(centre));
    }
    match stated.inertia {
        Some((moments, axes)) => with_inertia(body, vector(moments), rotation(axes)),
        None => body,
    }
}

fn with_inertia(body: Body, moments: Vec3, axes: Quat) -> Body {
    let least = THINNEST * moments.max_element();
    if least > 0.0 { body.inertia(moments.max(Vec3::splat(least)), axes) } else { body }
}
