//! Shapes in a snapshot, in the world's own unit.

use super::{Form, Part, Shape, ShapeKind, bake};
use crate::outline::Outline;
use crate::{Result, Transform, Vec2};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The order of the variants and of their fields is the file format. The numbers are those of the constructors.
#[derive(Serialize, Deserialize)]
pub enum Record {
    Circle(f32),
    Rectangle(Vec2, f32),
    Capsule([Vec2; 2], f32),
    Polygon(Vec<Vec2>, f32),
    /// Each island's border, and then its holes.
    Outline(Vec<Vec<Vec<Vec2>>>),
    /// With whether it is closed.
    Chain(Vec<Vec2>, bool),
    Plane,
    /// Each part's shape, place and density.
    Compound(Vec<(u32, Transform, Option<f32>)>),
    Scaled(u32, Vec2),
}

impl Shape {
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.shared).addr()
    }
}

impl Record {
    pub fn of(shape: &Shape, member: &mut dyn FnMut(&Shape) -> u32) -> Self {
        match shape.kind() {
            ShapeKind::Circle { radius } => Self::Circle(radius),
            ShapeKind::Rectangle { size, radius } => Self::Rectangle(size, radius),
            ShapeKind::Capsule { from, to, radius } => Self::Capsule([from, to], radius),
            ShapeKind::Polygon { vertices, radius } => Self::Polygon(vertices.into(), radius),
            ShapeKind::Outline { outline } => Self::Outline(outline.to_islands()),
            ShapeKind::Chain { points, closed } => Self::Chain(points.into(), closed),
            ShapeKind::Plane => Self::Plane,
            ShapeKind::Compound { parts } => {
                Self::Compound(parts.iter().map(|part| (member(&part.shape), part.transform, part.density)).collect())
            }
            ShapeKind::Scaled { shape, scale } => Self::Scaled(member(shape), scale),
        }
    }

    pub fn build(self, member: &mut dyn FnMut(u32) -> Result<Shape>) -> Result<Shape> {
        Ok(match self {
            Self::Circle(radius) => Shape::circle(radius),
            Self::Rectangle(size, radius) => Shape::rounded_rectangle(size.x, size.y, radius),
            Self::Capsule([from, to], radius) => Shape::capsule_between(from, to, radius),
            Self::Polygon(corners, radius) => {
                Shape::polygon(corners.iter().copied())?;
                Shape::new(Form::Polygon { corners, radius: bake::rounding(radius)? }, 0)
            }
            Self::Outline(islands) => Shape::outline(&Outline::from_islands(islands)?),
            Self::Chain(points, true) => Shape::closed_chain(points)?,
            Self::Chain(points, false) => Shape::chain(points)?,
            Self::Plane => Shape::plane(),
            Self::Compound(parts) => {
                let part = |(shape, transform, density)| Ok(Part { shape: member(shape)?, transform, density });
                Shape::compound(parts.into_iter().map(part).collect::<Result<Vec<_>>>()?)
            }
            Self::Scaled(shape, scale) => member(shape)?.scaled(scale),
        })
    }
}
