//! Rays and points.

use super::{Hit, Query, Sight};
use crate::lanes::prefetch_start;
use crate::math::{Aabb, Point, Quat, Vec3};
use crate::rigid::{Extras, Rigid, Space, State};
use crate::{Result, check};

/// A segment, and how to treat what it starts in.
#[derive(Clone, Copy)]
pub struct RayQuery {
    pub from: Point,
    /// Of length 1.
    pub direction: Vec3,
    pub length: f32,
    pub solid: bool,
}

impl RayQuery {
    /// `ends` names the two points in an error.
    #[inline]
    pub fn new(from: Point, to: Point, ends: [&str; 2]) -> Result<Self> {
        let travel = check::point(ends[1], to)? - check::point(ends[0], from)?;
        Ok(Self { from, direction: travel.try_normalize().unwrap_or(Vec3::Y), length: travel.length(), solid: true })
    }

    /// A distance as a share of the length; zero if there is no length.
    pub fn fraction(&self, distance: f32) -> f32 {
        if self.length > 0.0 { distance / self.length } else { 0.0 }
    }

    #[inline]
    fn hit<S: Space>(&self, state: &State<S>, sight: &Sight, index: u32, length: f32) -> Option<Hit> {
        let part = &state.parts[index];
        let body = &state.bodies[part.body];
        let frame = part.centred(body);
        let mut line =
            [body.centred().to_local(self.from) - frame.translation, body.rotation.inverse() * self.direction];
        // Most parts are not turned on their bodies.
        if frame.rotation != Quat::IDENTITY {
            line = line.map(|vector| frame.rotation.inverse() * vector);
        }
        let (distance, normal, triangle) = S::cast_ray(&part.geometry, line[0], line[1], length, self.solid)?;
        sight.sees(state, part).then(|| Hit {
            distance,
            depth: 0.0,
            offset: self.direction * distance,
            normal: body.rotation * frame.rotation * normal,
            triangle,
            body: part.body,
            collider: part.collider,
            part: index,
        })
    }
}

impl<S: Space> Query<S> for RayQuery {
    #[inline]
    fn search(&self, Rigid { state, .. }: &Rigid<S>, sight: &Sight, mut report: impl FnMut(Hit) -> f32) {
        let origin = self.from.to_vec3();
        // The trees are `f32`, so the ray is thickened by what rounding has moved it.
        let thickness = (self.from - Point::from(origin)).abs();
        let mut length = self.length;
        let announce = |part: u32| {
            state.parts.prefetch(part);
            prefetch_start(&state.bodies[state.parts[part].body], 128);
        };
        for tree in state.broad.trees.iter().rev() {
            tree.cast_announced((origin, self.direction), length, thickness, announce, |index, _| {
                if let Some(hit) = self.hit(state, sight, index, length) {
                    length = report(hit).min(length);
                }
                length
            });
        }
        S::Extras::meet_ray(state, self, length, sight, report);
    }
}

/// The solids that hold a point.
#[derive(Clone, Copy)]
pub struct PointQuery(pub Point);

impl<S: Space> Query<S> for PointQuery {
    fn search(&self, Rigid { state, .. }: &Rigid<S>, sight: &Sight, mut report: impl FnMut(Hit) -> f32) {
        // A ray from a boundary hits only if it heads in.
        let rays = [-Vec3::Y, Vec3::Y].map(|direction| RayQuery { from: self.0, direction, length: 0.0, solid: true });
        let mut wanted = true;
        for tree in &state.broad.trees {
            tree.overlapping(Aabb::around(Vec3::ZERO, Vec3::ZERO).placed(self.0), |index| {
                if wanted && let Some(hit) = rays.iter().find_map(|ray| ray.hit(state, sight, index, 0.0)) {
                    wanted = report(Hit { normal: Vec3::ZERO, ..hit }) >= 0.0;
                }
            });
        }
        if wanted {
            S::Extras::meet_ray(state, &rays[0], 0.0, sight, |hit| report(Hit { normal: Vec3::ZERO, ..hit }).min(0.0));
        }
    }
}
