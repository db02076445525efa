//! Triangle meshes, with each triangle's normal and neighbours worked out beforehand.

use crate::geometry::double::Double3;
use crate::geometry::{Triangle, check_points, invalid_shape};
use plummet_core::math::{Aabb, Real};
use plummet_core::tree::Tree;
use plummet_core::{Result, Vec3};

/// Vertices count as one if they round to the same multiple of this part of the largest coordinate.
const WELD: f32 = 4.0 * f32::EPSILON;
/// No more of the triangles on one edge are compared, so that a heap of copies takes linear time.
const MAX_ON_AN_EDGE: usize = 16;

#[derive(Debug)]
pub struct Mesh {
    /// As given.
    pub vertices: Vec<Vec3>,
    /// As given.
    pub indices: Vec<[u32; 3]>,
    pub(super) triangles: Vec<Triangle>,
    /// Of the triangles that have an area.
    pub(super) tree: Tree,
    pub(super) bounds: Aabb,
}

/// One triangle's use of an edge. Vertices are named as welded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    /// The lower first.
    ends: [u32; 2],
    triangle: u32,
    /// The corner that the edge leaves.
    corner: u8,
    backwards: bool,
    opposite: u32,
}

impl Mesh {
    pub fn new(vertices: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Result<Self> {
        Self::check(&vertices, &indices)?;
        let lone_triangle = |(index, corners): (u32, &[u32; 3])| {
            let corners = corners.map(|vertex| vertices[vertex as usize]);
            Triangle { corners, normal: normal_of(corners), neighbours: [Vec3::ZERO; 3], index }
        };
        let mut triangles: Vec<Triangle> = (0..).zip(&indices).map(lone_triangle).collect();
        let with_area = || triangles.iter().filter(|triangle| triangle.normal != Vec3::ZERO);
        let tree = Tree::from_leaves(with_area().map(|triangle| (triangle.index, Aabb::of_points(triangle.corners))));
        if tree.is_empty() {
            return Err(invalid_shape("no triangle of the mesh has any area"));
        }
        let bounds = Aabb::of_points(with_area().flat_map(|triangle| triangle.corners));
        let welded = weld(&vertices, bounds);
        let sides_of = |triangle: &Triangle| {
            sides(triangle.index, indices[triangle.index as usize].map(|vertex| welded[vertex as usize]))
        };
        let mut sides: Vec<Side> = with_area().flat_map(sides_of).collect();
        sides.sort_unstable();
        for edge in sides.chunk_by(|a, b| a.ends == b.ends) {
            for side in edge {
                let normal = neighbour_normal(&triangles, side, edge);
                triangles[side.triangle as usize].neighbours[usize::from(side.corner)] = normal;
            }
        }
        Ok(Self { vertices, indices, triangles, tree, bounds })
    }

    /// Refuses an empty mesh, bad vertices and indices that name none.
    pub fn check(vertices: &[Vec3], indices: &[[u32; 3]]) -> Result<()> {
        if indices.is_empty() {
            return Err(invalid_shape("a mesh needs at least one triangle"));
        }
        for (triangle, corners) in indices.iter().enumerate() {
            if let Some(vertex) = corners.iter().find(|&&vertex| vertex as usize >= vertices.len()) {
                let count = vertices.len();
                return Err(invalid_shape(format!("mesh triangle {triangle} names vertex {vertex}, of only {count}")));
            }
        }
        check_points(vertices, "mesh vertex")
    }
}

/// Zero for a triangle that is no wider than the rounding of its corners.
fn normal_of(corners: [Vec3; 3]) -> Vec3 {
    let [a, b, c] = corners.map(Double3::from);
    let area_vector = (b - a).cross(c - a);
    let longest = [b - a, c - b, a - c].map(Double3::length).into_iter().fold(0.0, f64::max);
    let rounding =
        0.5 * f32::EPSILON * corners.map(|corner| corner.abs().max_element()).into_iter().fold(0.0, f32::max);
    if area_vector.length() > longest * f64::from(rounding) { area_vector.normalize().rounded() } else { Vec3::ZERO }
}

/// For each vertex, the first that is at the same place.
fn weld(vertices: &[Vec3], bounds: Aabb) -> Vec<u32> {
    let step = WELD * bounds.min.abs().max(bounds.max.abs()).max_element();
    let cell = |vertex: &Vec3| (*vertex / step).to_array().map(|x| libm::roundf(x) as i32);
    let mut cells: Vec<([i32; 3], u32)> = vertices.iter().map(cell).zip(0..).collect();
    cells.sort_unstable();
    let mut welded = vec![0; vertices.len()];
    for together in cells.chunk_by(|a, b| a.0 == b.0) {
        together.iter().for_each(|&(_, vertex)| welded[vertex as usize] = together[0].1);
    }
    welded
}

fn sides(triangle: u32, vertices: [u32; 3]) -> impl Iterator<Item = Side> {
    (0..3).filter_map(move |corner: u8| {
        let [from, to, opposite] = [0, 1, 2].map(|step| vertices[usize::from(corner + step) % 3]);
        (from != to).then(|| Side {
            ends: [from.min(to), from.max(to)],
            triangle,
            corner,
            backwards: from > to,
            opposite,
        })
    })
}

/// The normal of the triangle that continues the front of `side`'s across an edge; zero if there is none.
///
/// Where several meet, that is the first that a turn about the edge from the front comes to. A copy of the triangle
/// itself, as double-sided meshes have, continues nothing.
fn neighbour_normal(triangles: &[Triangle], side: &Side, edge: &[Side]) -> Vec3 {
    let own = &triangles[side.triangle as usize];
    let along = (own.corners[usize::from(side.corner + 1) % 3] - own.corners[usize::from(side.corner)]).normalize();
    let matched_normal = |other: &Side| {
        let normal = triangles[other.triangle as usize].normal;
        if other.backwards == side.backwards { -normal } else { normal }
    };
    let convexity = |normal: &Vec3| f32::angle_of(own.normal.dot(*normal), own.normal.cross(*normal).dot(along));
    let others = edge.iter().take(MAX_ON_AN_EDGE).filter(|other| other.opposite != side.opposite);
    others.map(matched_normal).min_by(|a, b| convexity(a).total_cmp(&convexity(b))).unwrap_or(Vec3::ZERO)
}
