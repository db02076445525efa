//! Mesh colliders: polygons to triangles, and the approximation that the file asks for.

use glam::{DVec2, DVec3};
use plummet_core::Result;

use super::Reader;
use super::shapes::Form;
use super::transform::Placement;
use crate::usd::model::{Fit, Frame, Geometry};
use crate::usd::stage::Prim;

/// Cutting ears costs the cube of the corner count at worst, so larger faces are cut as a fan.
const MAX_EAR_CORNERS: usize = 512;
/// The box round a flat mesh is this thick, as a share of its length.
const THINNEST_BOX: f64 = 1e-3;
/// A closed mesh that fills less than this share of the cube round it is a sheet with two sides.
const FLAT: f64 = 1e-7;

impl Reader<'_> {
    pub(super) fn mesh(&mut self, index: usize, holder: usize, placement: &Placement) -> Result<Form> {
        let (prim, holder) = (&self.stage.prims[index], &self.stage.prims[holder]);
        let points = points(prim, placement)?;
        let mut triangles = triangles(prim, &points)?;
        if (prim.token("orientation")? == Some("leftHanded")) != (placement.stretch.determinant() < 0.0) {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let volume = enclosed_volume(&points, &triangles);
        let approximation =
            if holder.has("PhysicsMeshCollisionAPI") { holder.token("physics:approximation")? } else { None };
        let fit = match approximation.unwrap_or("none") {
            "none" | "meshSimplification" => Fit::Exact,
            "convexHull" => Fit::Hull,
            "convexDecomposition" => Fit::Decomposition,
            "boundingCube" => return Ok(Form { volume, ..bounding_box(&points) }),
            "boundingSphere" => return Ok(Form { volume, ..bounding_sphere(&points) }),
            other => {
                self.warn(index, format!("the approximation \"{other}\" is unknown, and is taken as \"none\""));
                Fit::Exact
            }
        };
        if triangles.is_empty() && fit != Fit::Hull {
            return Err(prim.fault("the mesh", "has no faces"));
        }
        let points = points.iter().map(|point| point.as_vec3().to_array()).collect();
        Ok(Form { volume, ..Form::new(Geometry::Mesh { points, triangles, fit }) })
    }
}

fn points(prim: &Prim, placement: &Placement) -> Result<Vec<DVec3>> {
    let coordinates = prim.numbers("points")?.unwrap_or_default().as_chunks().0;
    let points: Vec<_> = coordinates.iter().map(|&point| placement.stretch * DVec3::from(point)).collect();
    match points.len() {
        0 => Err(prim.fault("the mesh", "has no points")),
        _ if points.iter().any(|point| !point.is_finite()) => Err(prim.fault("points", "has an infinite coordinate")),
        _ => Ok(points),
    }
}

fn bounds(points: &[DVec3]) -> (DVec3, DVec3) {
    points.iter().fold((points[0], points[0]), |(low, high), &point| (low.min(point), high.max(point)))
}

fn bounding_box(points: &[DVec3]) -> Form {
    let (low, high) = bounds(points);
    let size = high - low;
    let geometry = Geometry::Cuboid { size: size.max(DVec3::splat(THINNEST_BOX * size.max_element())) };
    Form { offset: Frame { position: low.midpoint(high), ..Frame::IDENTITY }, ..Form::new(geometry) }
}

fn bounding_sphere(points: &[DVec3]) -> Form {
    let offset = bounding_box(points).offset;
    let radius = points.iter().map(|point| point.distance(offset.position)).fold(0.0, f64::max);
    Form { offset, ..Form::new(Geometry::Sphere { radius }) }
}

/// `None` if the mesh is flat, or open: some edge is not walked equally often in both directions.
fn enclosed_volume(points: &[DVec3], triangles: &[[u32; 3]]) -> Option<f64> {
    // Exporters repeat a point for each face that has it. Adding zero makes -0 and 0 one place.
    let place = |corner: u32| (points[corner as usize] + 0.0).as_vec3().to_array().map(f32::to_bits);
    let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).map(|edge| edge.map(place));
    let (mut forwards, mut backwards): (Vec<_>, Vec<_>) = edges.map(|[from, to]| ([from, to], [to, from])).unzip();
    forwards.sort_unstable();
    backwards.sort_unstable();
    let (low, high) = bounds(points);
    let corners = triangles.iter().map(|triangle| triangle.map(|corner| points[corner as usize] - low));
    let volume = corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>().abs() / 6.0;
    let length = (high - low).max_element();
    (forwards == backwards && volume > FLAT * length * length * length).then_some(volume)
}

fn triangles(prim: &Prim, points: &[DVec3]) -> Result<Vec<[u32; 3]>> {
    let list = |name| prim.numbers(name).map(Option::unwrap_or_default);
    let (counts, indices) = (list("faceVertexCounts")?, list("faceVertexIndices")?);
    if let Some(index) = indices.iter().find(|&&index| index < 0.0 || index >= points.len() as f64) {
        return Err(prim.fault("faceVertexIndices", format_args!("names point {index} of {}", points.len())));
    }
    if counts.iter().any(|&count| count < 0.0) || counts.iter().sum::<f64>() != indices.len() as f64 {
        return Err(prim.fault("faceVertexCounts", format_args!("does not add up to {} indices", indices.len())));
    }
    let mut holes: Vec<_> = list("holeIndices")?.iter().map(|&face| face as usize).collect();
    holes.sort_unstable();
    let mut indices = indices.iter().map(|&index| index as u32);
    let mut triangles = Vec::new();
    for (face, &count) in counts.iter().enumerate() {
        let corners = indices.by_ref().take(count as usize).collect();
        if holes.binary_search(&face).is_err() {
            triangulate(corners, points, &mut triangles);
        }
    }
    Ok(triangles)
}

/// Cuts off one ear after another, which suits concave faces too.
fn triangulate(mut corners: Vec<u32>, points: &[DVec3], triangles: &mut Vec<[u32; 3]>) {
    if (4..=MAX_EAR_CORNERS).contains(&corners.len()) {
        let point = |corner: u32| points[corner as usize];
        let origin = point(corners[0]);
        let area = |edge: &[u32]| (point(edge[0]) - origin).cross(point(edge[1]) - origin);
        let normal = corners.windows(2).map(area).sum::<DVec3>().try_normalize().unwrap_or(DVec3::Z);
        let (u, v) = normal.any_orthonormal_pair();
        let flat = |corner| DVec2::new(point(corner).dot(u), point(corner).dot(v));
        while let Some((tip, ear)) = find_ear(&corners, flat).filter(|_| corners.len() > 3) {
            triangles.push(ear);
            corners.remove(tip);
        }
    }
    triangles.extend(corners.windows(2).skip(1).map(|edge| [corners[0], edge[0], edge[1]]));
}

/// A corner that bends left, and whose triangle holds no other corner.
fn find_ear(corners: &[u32], flat: impl Fn(u32) -> DVec2) -> Option<(usize, [u32; 3])> {
    let count = corners.len();
    (0..count).find_map(|first| {
        let ear = [0, 1, 2].map(|offset| corners[(first + offset) % count]);
        let [a, b, c] = ear.map(&flat);
        let covers = |p: DVec2| {
            ![a, b, c].contains(&p)
                && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).perp_dot(p - from) >= 0.0)
        };
        let is_ear = (b - a).perp_dot(c - b) > 0.0 && !corners.iter().any(|&corner| covers(flat(corner)));
        is_ear.then_some(((first + 1) % count, ear))
    })
}
