//! What surfaces are made of.

use crate::{Result, check};
use std::sync::Arc;

/// How the values of two touching materials become one. If they name different rules, the later one here is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// The square root of the product.
    GeometricMean,
    /// Half the sum.
    Average,
    /// The smaller.
    Min,
    /// The product.
    Multiply,
    /// The larger.
    Max,
}

impl Combine {
    fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::GeometricMean => (a * b).sqrt(),
            Self::Average => 0.5 * (a + b),
            Self::Min => {
                if a < b {
                    a
                } else {
                    b
                }
            }
            Self::Multiply => a * b,
            Self::Max => {
                if a < b {
                    b
                } else {
                    a
                }
            }
        }
    }
}

/// How a surface grips and bounces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Friction while the surfaces are at rest on each other. It counts as no less than the dynamic friction.
    pub static_friction: f32,
    /// Friction while they slide.
    pub dynamic_friction: f32,
    /// The share of an impact's speed that is returned, from 0 to 1; `None` for the world's.
    pub restitution: Option<f32>,
    /// A rolling body slows as if this share of its load pulled back at its centre. A pair takes the larger.
    pub rolling_resistance: f32,
    /// `None` yields to the other material's rule, and else takes the geometric mean.
    pub friction_rule: Option<Combine>,
    /// `None` yields to the other material's rule, and else takes the larger.
    pub restitution_rule: Option<Combine>,
}

impl Default for Material {
    fn default() -> Self {
        Self::new()
    }
}

impl Material {
    /// Friction 0.5, the world's restitution and no rolling resistance.
    pub const fn new() -> Self {
        Self {
            static_friction: 0.5,
            dynamic_friction: 0.5,
            restitution: None,
            rolling_resistance: 0.0,
            friction_rule: None,
            restitution_rule: None,
        }
    }

    /// Sets both frictions.
    #[must_use]
    pub const fn friction(self, friction: f32) -> Self {
        self.frictions(friction, friction)
    }

    /// Sets the friction at rest and the friction while sliding.
    #[must_use]
    pub const fn frictions(self, static_friction: f32, dynamic_friction: f32) -> Self {
        Self { static_friction, dynamic_friction, ..self }
    }

    /// Sets the restitution.
    #[must_use]
    pub const fn restitution(self, restitution: f32) -> Self {
        Self { restitution: Some(restitution), ..self }
    }

    /// Sets the rolling resistance.
    #[must_use]
    pub const fn rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self { rolling_resistance, ..self }
    }

    /// Sets the rules for friction and for restitution.
    #[must_use]
    pub const fn combine(self, friction: Combine, restitution: Combine) -> Self {
        Self { friction_rule: Some(friction), restitution_rule: Some(restitution), ..self }
    }

    pub(super) fn validate(&self) -> Result<()> {
        check::within("static friction", self.static_friction, 0.0, 1e6)?;
        check::within("dynamic friction", self.dynamic_friction, 0.0, 1e6)?;
        check::within("restitution", self.restitution.unwrap_or(0.0), 0.0, 1.0)?;
        check::within("rolling resistance", self.rolling_resistance, 0.0, 1e6).map(drop)
    }
}

/// The static friction, dynamic friction, restitution and rolling resistance of a pair.
pub fn mix_materials(first: &Material, second: &Material, default_restitution: f32) -> [f32; 4] {
    let friction = first.friction_rule.max(second.friction_rule).unwrap_or(Combine::GeometricMean);
    let bounce = first.restitution_rule.max(second.restitution_rule).unwrap_or(Combine::Max);
    let sliding = friction.apply(first.dynamic_friction, second.dynamic_friction);
    let [own, others] = [first, second].map(|material| material.restitution.unwrap_or(default_restitution));
    [
        Combine::Max.apply(friction.apply(first.static_friction, second.static_friction), sliding),
        sliding,
        bounce.apply(own, others),
        Combine::Max.apply(first.rolling_resistance, second.rolling_resistance),
    ]
}

/// A material for each triangle of a surface.
#[derive(Clone, Debug)]
pub struct TriangleMaterials {
    pub palette: Arc<[Material]>,
    /// For each triangle, its place in the palette.
    pub choices: Arc<[u16]>,
}

impl TriangleMaterials {
    pub(super) fn validate(&self, triangles: usize) -> Result<()> {
        self.palette.iter().try_for_each(Material::validate)?;
        let (choices, palette) = (self.choices.len(), self.palette.len());
        if choices != triangles {
            return Err(check::invalid(format!("{choices} materials are given for a shape of {triangles} triangles")));
        }
        match self.choices.iter().find(|&&choice| usize::from(choice) >= palette) {
            Some(choice) => Err(check::invalid(format!("a triangle has material {choice} of a palette of {palette}"))),
            None => Ok(()),
        }
    }
}
