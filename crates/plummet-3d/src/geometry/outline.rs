//! Any geometry as triangles.

use super::{Convex, Core, Geometry, Hull, Surface};
use plummet_core::Vec3;
use std::f32::consts::{FRAC_PI_2, TAU};

/// Half the side, in metres, of the square that stands for a plane.
const PLANE_REACH: f32 = 1000.0;

/// Vertices, and triples of their indices that run anticlockwise from outside.
pub type Triangles = (Vec<Vec3>, Vec<[u32; 3]>);

impl Geometry {
    /// Its boundary, with `sides` straight pieces to a full circle. Every vertex lies on the true boundary.
    pub fn triangles(&self, sides: usize) -> Triangles {
        match self {
            Self::Convex(convex) => convex.triangles(sides),
            Self::Plane => {
                let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
                (corners.map(|(x, z)| Vec3::new(x, 0.0, z) * PLANE_REACH).into(), vec![[0, 1, 2], [0, 2, 3]])
            }
            Self::Surface(surface) => match &**surface {
                Surface::Mesh(mesh) => (mesh.vertices.clone(), mesh.indices.clone()),
                Surface::Heightfield(field) => field.to_triangles(),
            },
        }
    }
}

impl Convex {
    pub fn triangles(&self, sides: usize) -> Triangles {
        let rounding = self.rounding;
        match self.core {
            Core::Point => turned(&arc(0.0, rounding, [-FRAC_PI_2, FRAC_PI_2], sides), sides),
            Core::Segment { half_length } => capsule(half_length, rounding, rounding, sides),
            Core::Cuboid { half } => rounded(&Hull::cuboid(half), rounding, sides),
            Core::Hull(ref hull) => rounded(hull, rounding, sides),
            Core::Frustum { half_height: half, bottom, top } => {
                let mut profile = vec![(0.0, -half), (bottom, -half), (top, half), (0.0, half)];
                profile.dedup();
                turned(&profile, sides)
            }
            Core::TwoSpheres { half_length, bottom, top } => {
                capsule(half_length, bottom + rounding, top + rounding, sides)
            }
            Core::Stretched(ref stretched) => {
                let (vertices, triangles) = stretched.base.triangles(sides);
                (vertices.into_iter().map(|vertex| vertex.scale(stretched.scale)).collect(), triangles)
            }
        }
    }
}

fn capsule(half_length: f32, bottom: f32, top: f32, sides: usize) -> Triangles {
    let tangent = libm::asinf(0.5 * (bottom - top) / half_length);
    let ends =
        [arc(-half_length, bottom, [-FRAC_PI_2, tangent], sides), arc(half_length, top, [tangent, FRAC_PI_2], sides)];
    turned(&ends.concat(), sides)
}

/// Evenly spaced angles from one to another, both included.
fn angles([from, to]: [f32; 2], sides: usize) -> impl Iterator<Item = f32> {
    let steps = (libm::roundf((to - from) / TAU * sides as f32) as usize).max(1);
    (0..=steps).map(move |step| from + (to - from) * (step as f32 / steps as f32))
}

/// The radii and heights of a sphere's rings between two latitudes.
fn arc(centre: f32, radius: f32, latitudes: [f32; 2], sides: usize) -> Vec<(f32, f32)> {
    angles(latitudes, sides)
        .map(libm::sincosf)
        .map(|(sine, cosine)| (radius * cosine, centre + radius * sine))
        .collect()
}

/// The surface of revolution of radii and heights, of which the first and the last are on the axis.
fn turned(profile: &[(f32, f32)], sides: usize) -> Triangles {
    let rings = &profile[1..profile.len() - 1];
    let mut vertices = vec![Vec3::Y * profile[0].1, Vec3::Y * profile[profile.len() - 1].1];
    for &(radius, height) in rings {
        let round = angles([0.0, TAU], sides).take(sides).map(libm::sincosf);
        vertices.extend(round.map(|(sine, cosine)| Vec3::new(radius * sine, height, radius * cosine)));
    }
    let at = |ring: usize, side: usize| (2 + ring * sides + side % sides) as u32;
    let (mut triangles, last) = (Vec::new(), rings.len() - 1);
    for (side, next) in (0..sides).zip(1..) {
        triangles.extend([[0, at(0, next), at(0, side)], [1, at(last, side), at(last, next)]]);
        for (low, high) in (0..last).zip(1..) {
            triangles.push([at(low, side), at(low, next), at(high, next)]);
            triangles.push([at(low, side), at(high, next), at(high, side)]);
        }
    }
    (vertices, triangles)
}

fn rounded(hull: &Hull, rounding: f32, sides: usize) -> Triangles {
    // A hull too fine to be given still more vertices has its own moved outwards.
    let skin = (rounding > 0.0).then(|| Hull::from_points(&skin_points(hull, rounding, sides)).ok()).flatten();
    let (hull, margin) = skin.as_ref().map_or((hull, rounding), |skin| (skin, 0.0));
    let vertices = hull.vertices.iter().map(|&vertex| vertex + (vertex - hull.centre).normalize() * margin);
    let triangles = hull.faces.iter().flat_map(|face| hull.fan(face)).map(|triangle| triangle.map(u32::from));
    (vertices.collect(), triangles.collect())
}

/// Points on a rounded hull: arcs round both ends of each edge, and a sphere's worth shared among the vertices.
fn skin_points(hull: &Hull, rounding: f32, sides: usize) -> Vec<Vec3> {
    let (directions, _) = Convex { core: Core::Point, rounding: 1.0 }.triangles(sides);
    let mut points: Vec<Vec3> =
        directions.into_iter().map(|outwards| hull.support(outwards) + outwards * rounding).collect();
    for edge in &hull.edges {
        let (normal, beyond, angle) = hull.bend(edge);
        for (sine, cosine) in angles([0.0, angle as f32], sides).map(libm::sincosf) {
            let outwards = normal.rounded() * cosine + beyond.rounded() * sine;
            points.extend(edge.vertices.map(|vertex| hull.vertices[usize::from(vertex)] + outwards * rounding));
        }
    }
    points
}
