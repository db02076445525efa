//! Cutting a concave mesh into convex hulls, by Parry's V-HACD (Mamou).

use crate::geometry::{Hull, Mesh, invalid_shape};
use parry3d::math::Vector;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};
use plummet_core::math::Aabb;
use plummet_core::{Result, Vec3};

/// How many voxels the mesh's longest side is cut into.
const RESOLUTION: u32 = 40;
/// A piece is cut further while its hull is larger than it by this part of the whole mesh's hull.
const CONCAVITY: f32 = 0.01;
/// Parry cuts to one level more than this asks for, which gives at most twice as many hulls.
const HALF_THE_MOST_HULLS: u32 = 32;
/// A mesh that fills all but this part of its hull is convex.
const UNFILLED: f32 = 1e-3;
/// A piece keeps no more vertices than this, since contacts cost more with each.
const MAX_VERTICES: usize = 48;
/// Nor does it keep those that add less than this part of the mesh's length.
const DETAIL: f32 = 1e-3;

pub fn into_hulls(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Vec<Hull>> {
    Mesh::check(vertices, triangles)?;
    let corners: Vec<[Vec3; 3]> = triangles.iter().map(|triangle| triangle.map(|i| vertices[i as usize])).collect();
    let whole = Hull::from_points(corners.as_flattened())?;
    if fills(&corners, &whole) {
        return Ok(vec![whole]);
    }
    let bounds = Aabb::of_points(whole.vertices.iter().copied());
    let detail = DETAIL * bounds.size().max_element();
    // A piece that holds only a line or a point of the surface has no hull, and its neighbours hold the same.
    let hulls = cut(&corners, bounds)?.into_iter().filter_map(|points| Hull::from_points(&points).ok());
    let hulls: Vec<Hull> = hulls.map(|hull| simplified(hull, detail)).collect();
    Ok(if hulls.len() > 1 { hulls } else { vec![whole] })
}

/// Whether the triangles enclose the hull's volume, or cover a flat hull's area.
fn fills(triangles: &[[Vec3; 3]], hull: &Hull) -> bool {
    let measure = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| corner - hull.centre);
        f64::from(if hull.is_flat() { (b - a).cross(c - a).dot(hull.faces[0].normal) } else { a.dot(b.cross(c)) })
    };
    let faces = if hull.is_flat() { &hull.faces[..1] } else { &hull.faces[..] };
    let fans = faces.iter().flat_map(|face| hull.fan(face));
    let of_hull: f64 = fans.map(|triangle| measure(triangle.map(|corner| hull.vertices[usize::from(corner)]))).sum();
    let of_mesh: f64 = triangles.iter().copied().map(measure).sum();
    (of_mesh.abs() - of_hull).abs() <= f64::from(UNFILLED) * of_hull
}

/// The points of the surface that lie in each nearly convex piece.
fn cut(triangles: &[[Vec3; 3]], bounds: Aabb) -> Result<Vec<Vec<Vec3>>> {
    // With voxels of size 1 their corners are exact, which Parry's hulls of them need in order not to fail.
    let (length, steps) = (bounds.size().max_element(), (RESOLUTION - 1) as f32);
    let to_voxels = |&point: &Vec3| Vector::from_array(((point - bounds.min) / length * steps).to_array());
    let from_voxels = |point: Vector| bounds.min + Vec3::from(point.to_array()) / steps * length;
    let points: Vec<Vector> = triangles.as_flattened().iter().map(to_voxels).collect();
    let indices: Vec<[u32; 3]> = (0..triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let parameters = VHACDParameters {
        resolution: RESOLUTION,
        concavity: CONCAVITY,
        max_convex_hulls: HALF_THE_MOST_HULLS,
        ..VHACDParameters::default()
    };
    let decompose =
        || VHACD::decompose(&parameters, &points, &indices, true).compute_primitive_intersections(&points, &indices);
    // Parry unwraps its own errors.
    let pieces =
        std::panic::catch_unwind(decompose).map_err(|_| invalid_shape("the mesh cannot be cut into convex pieces"))?;
    Ok(pieces.into_iter().map(|piece| piece.into_iter().map(from_voxels).collect()).collect())
}

/// The hull of the vertices that matter most: its extremes, and then whichever sticks out furthest.
fn simplified(hull: Hull, detail: f32) -> Hull {
    if hull.vertices.len() <= MAX_VERTICES {
        return hull;
    }
    let mut kept: Vec<Vec3> = Hull::cuboid(Vec3::ONE).vertices.iter().map(|&diagonal| hull.support(diagonal)).collect();
    while let Ok(rough) = Hull::from_points(&kept) {
        let beyond = rough.faces.iter().map(|face| (face, hull.support(face.normal)));
        let heights = beyond.map(|(face, vertex)| (face.normal.dot(vertex) - face.offset, vertex));
        match heights.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((height, vertex)) if height > detail && kept.len() < MAX_VERTICES => kept.push(vertex),
            _ if rough.is_flat() => break,
            _ => return rough,
        }
    }
    hull
}
