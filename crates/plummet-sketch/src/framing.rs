//! Finds where to stand to see a world.

use crate::Camera;
use plummet::d3::{BodyKind, BodyRef, Shape, ShapeKind, World};
use plummet_core::math::Aabb;
use plummet_core::{Point, Vec3};

/// How far round the bodies that can move the scenery is taken in, as a share of their own spread.
const SURROUNDINGS: f32 = 0.35;

impl Camera {
    /// Frames the bodies that can move and the scenery near them, or all the scenery if nothing can move.
    pub fn fitted(world: &World) -> Self {
        let is_static = |body: &BodyRef| body.kind() == BodyKind::Static;
        let soft_centre = world.soft_bodies().next().map(|soft| soft.center_of_mass());
        let origin =
            soft_centre.or(world.bodies().min_by_key(is_static).map(|body| body.position())).unwrap_or(Point::ORIGIN);
        let boxes = |fixed: bool| {
            world.bodies().filter(move |body| is_static(body) == fixed).flat_map(move |body| bounds(body, origin))
        };
        let soft = world.soft_bodies().map(|soft| Aabb::of_points(soft.positions().map(|vertex| vertex - origin)));
        let moving = boxes(false).chain(soft).reduce(Aabb::union);
        let near = moving.map_or(Aabb::EVERYTHING, |moving| moving.padded(SURROUNDINGS * moving.size().length()));
        let clip = |all: Aabb| Aabb { min: all.min.max(near.min), max: all.max.min(near.max) };
        // A floor that reaches beyond both sides adds nothing but empty view.
        let surrounds = |all: Aabb, axis: usize| all.min[axis] < near.min[axis] && near.max[axis] < all.max[axis];
        let scenery = boxes(true).filter(|&all| all.overlaps(near) && !(surrounds(all, 0) && surrounds(all, 2)));
        let frame = |all: Aabb| Self::framing(origin + all.centre(), 0.5 * all.size().length());
        scenery.map(clip).chain(moving).reduce(Aabb::union).map(frame).unwrap_or_default()
    }
}

/// A box for each collider that has an end, with `origin` as the origin.
fn bounds(body: BodyRef, origin: Point) -> Vec<Aabb> {
    let placed = body.colliders().filter_map(|collider| {
        let pose = body.pose() * collider.transform();
        let points = outline(collider.shape());
        (!points.is_empty()).then(|| Aabb::of_points(points.into_iter().map(|point| pose.to_world(point) - origin)))
    });
    placed.collect()
}

fn outline(shape: &Shape) -> Vec<Vec3> {
    match shape.kind() {
        ShapeKind::Plane => Vec::new(),
        ShapeKind::Scaled { shape, scale, .. } => outline(shape).into_iter().map(|point| point.scale(scale)).collect(),
        ShapeKind::Compound { parts, .. } => {
            parts.iter().flat_map(|part| outline(&part.shape).into_iter().map(|point| part.transform * point)).collect()
        }
        _ => shape.triangles().unwrap_or_default().vertices,
    }
}
