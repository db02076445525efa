//! Bodies with their colliders.

use plummet_3d::{Body, BodyKind, Collider, Combine, Material, Shape};

use super::mass::{self, Weight};
use super::{point, rotation, vector};
use crate::usd::Import;
use crate::usd::model::{self, Model, Motion, Surface};

pub(super) fn body(model: &Model, shapes: &[Shape], import: &Import, source: &model::Body) -> Body {
    let kind = match source.motion {
        Motion::Static => BodyKind::Static,
        Motion::Kinematic => BodyKind::Kinematic,
        Motion::Dynamic => BodyKind::Dynamic,
    };
    let mut body = Body::new(kind)
        .name(&source.path)
        .at(point(source.frame.position))
        .rotated(rotation(source.frame.rotation))
        .linear_velocity(vector(source.linear_velocity))
        .angular_velocity(vector(source.angular_velocity));
    let mut weights = Vec::new();
    for part in source.colliders.iter().map(|&collider| &model.colliders[collider]) {
        let shape = &shapes[part.geometry];
        let weight = Weight::of(part, shape);
        let made = collider(part, shape).density(weight.density);
        body = body.collider(match import.group.as_ref().or(part.group.map(|group| &model.filters.groups[group])) {
            Some(group) => made.group(group),
            None => made,
        });
        weights.push(weight);
    }
    let body = mass::apply(body, &source.mass, &weights);
    if source.asleep { body.asleep() } else { body }
}

fn collider(source: &model::Collider, shape: &Shape) -> Collider {
    Collider::new(shape.clone())
        .name(&source.path)
        .at(vector(source.frame.position))
        .rotated(rotation(source.frame.rotation))
        .material(source.surface.map_or(Material::new(), material))
}

fn material(surface: Surface) -> Material {
    Material::new()
        .frictions(surface.static_friction as f32, surface.dynamic_friction as f32)
        .restitution(surface.restitution as f32)
        .combine(Combine::Average, Combine::Average)
}
