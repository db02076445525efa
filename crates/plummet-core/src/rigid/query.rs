//! Ray casts.

use super::{Collider, Space, State};
use crate::math::{Point, Vec3};

/// A segment, and how to treat what it starts in.
#[derive(Clone, Copy)]
pub struct RayQuery {
    pub from: Point,
    /// Of length 1.
    pub direction: Vec3,
    pub length: f32,
    pub solid: bool,
}

/// Where a ray meets a part.
#[derive(Clone, Copy)]
pub struct Hit {
    pub distance: f32,
    pub normal: Vec3,
    pub triangle: Option<u32>,
    pub collider: u32,
    part: u32,
}

impl Hit {
    /// Nearest first. Ties break by index, so that the trees' layout never shows.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.distance.total_cmp(&other.distance).then((self.collider, self.part).cmp(&(other.collider, other.part)))
    }
}

impl<S: Space> State<S> {
    /// Gives `report` the hits on `wanted` colliders, in no order. It returns the length of ray that still matters.
    #[inline]
    pub fn cast_ray(
        &self,
        ray: &RayQuery,
        wanted: impl Fn(u32, &Collider<S>) -> bool,
        mut report: impl FnMut(Hit) -> f32,
    ) {
        let origin = ray.from.to_vec3();
        // The trees are `f32`, so the ray is thickened by what rounding has moved it.
        let thickness = (ray.from - Point::from(origin)).abs();
        let mut length = ray.length;
        for tree in self.broad.trees.iter().rev() {
            tree.cast(origin, ray.direction, length, thickness, |index, _| {
                let part = &self.parts[index];
                let body = &self.bodies[part.body];
                let pose = body.centred() * part.centred(body);
                let direction = pose.rotation.inverse() * ray.direction;
                let hit = S::cast_ray(&part.geometry, pose.to_local(ray.from), direction, length, ray.solid);
                if let Some((distance, normal, triangle)) = hit
                    && wanted(part.collider, &self.colliders[part.collider])
                {
                    let (normal, collider) = (pose.rotation * normal, part.collider);
                    length = report(Hit { distance, normal, triangle, collider, part: index }).min(length);
                }
                length
            });
            if length < 0.0 {
                return;
            }
        }
    }
}
