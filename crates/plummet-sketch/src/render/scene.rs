//! A frame's solids, arranged for casting rays. The eye is the origin.

use super::tree::{Ray, Tree};
use crate::draw::color::unit;
use crate::draw::lighting::smoothstep;
use crate::draw::{Affine, Geometry, Look, MeshData, Solid};
use plummet_core::math::Real;
use plummet_core::{Point, Vec3};

/// The width of the rounding that shading gives a hard edge, as a share of the solid's thinnest side.
const BEVEL: f32 = 0.045;

pub(super) struct Object<'a> {
    pub geometry: &'a Geometry,
    pub look: Look,
    /// Linear.
    pub color: Vec3,
    to_local: Affine,
    lengths: Vec3,
}

pub(super) struct Scene<'a> {
    /// Those in the tree, and then the floors.
    pub objects: Vec<Object<'a>>,
    first_floor: usize,
    tree: Tree,
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub distance: f32,
    pub object: usize,
    triangle: usize,
}

/// What a ray found, ready to be lit.
#[derive(Clone, Copy, Default)]
pub(super) struct Surface {
    pub object: u32,
    pub distance: f32,
    pub normal: Vec3,
    /// Linear.
    pub color: Vec3,
}

impl<'a> Scene<'a> {
    pub fn new(solids: impl Iterator<Item = &'a Solid>, eye: Point) -> Self {
        let (floors, bounded): (Vec<_>, Vec<_>) = solids.partition(|solid| matches!(solid.geometry, Geometry::Floor));
        let tree = Tree::new(bounded.iter().map(|solid| solid.seen_from(eye).bounds(solid.geometry.mesh().0.bounds)));
        let object = |solid: &&'a Solid| {
            let placed = solid.seen_from(eye);
            let (geometry, look) = (&solid.geometry, solid.look);
            Object { geometry, look, color: look.color.linear(), to_local: placed.inverse(), lengths: placed.lengths() }
        };
        Self { objects: bounded.iter().chain(&floors).map(object).collect(), first_floor: bounded.len(), tree }
    }

    pub fn is_floor(&self, object: u32) -> bool {
        object as usize >= self.first_floor
    }

    /// The nearest surface that faces the ray.
    pub fn first(&self, ray: &Ray, mut reach: f32) -> Option<Hit> {
        let mut nearest = None;
        let mut visit = |object: usize, reach: &mut f32| {
            if let Some((distance, triangle)) = self.objects[object].meet(ray, *reach, false) {
                (*reach, nearest) = (distance, Some(Hit { distance, object, triangle }));
            }
        };
        (self.first_floor..self.objects.len()).for_each(|floor| visit(floor, &mut reach));
        self.tree.cast(ray, reach, visit);
        nearest
    }

    /// Something that shades the ray's origin. Floors shade nothing, or a wall would black out a whole scene.
    pub fn blocker(&self, ray: &Ray) -> Option<&Object<'a>> {
        let mut found = None;
        self.tree.cast(ray, f32::MAX, |object, reach| {
            if self.objects[object].meet(ray, *reach, true).is_some() {
                (*reach, found) = (-1.0, Some(&self.objects[object]));
            }
        });
        found
    }

    /// `pixel_angle` is how fast the ray's footprint widens, in radians.
    pub fn surface(&self, ray: &Ray, hit: Hit, pixel_angle: f32) -> Surface {
        let object = &self.objects[hit.object];
        let local = object.localize(ray);
        let point = local.at(hit.distance);
        let (normal, tint) = match object.geometry {
            Geometry::Cube => (cube_normal(point, object.lengths), Vec3::ONE),
            Geometry::Sphere => (point, Vec3::ONE),
            Geometry::Cylinder => (cylinder_normal(point, object.lengths), Vec3::ONE),
            Geometry::Floor => (Vec3::Y, Vec3::splat(tiles(point, local.direction, hit.distance * pixel_angle))),
            Geometry::Mesh(mesh) => mesh_surface(&mesh.0, hit.triangle, &local),
        };
        let normal = object.to_local.transposed(normal).normalize();
        Surface { object: hit.object as u32, distance: hit.distance, normal, color: object.color.scale(tint) }
    }
}

impl Object<'_> {
    /// Distances along the ray keep their meaning, as its direction is not brought back to length 1.
    #[inline]
    fn localize(&self, ray: &Ray) -> Ray {
        Ray { origin: self.to_local.point(ray.origin), direction: self.to_local.vector(ray.direction) }
    }

    /// The distance and the triangle. With `any`, the first triangle found will do, from either side.
    #[inline]
    fn meet(&self, ray: &Ray, reach: f32, any: bool) -> Option<(f32, usize)> {
        let ray = self.localize(ray);
        let [entry, exit] = match self.geometry {
            Geometry::Cube => {
                let slopes = ray.slopes();
                let (middle, half) = (-ray.origin.scale(slopes), slopes.abs() * 0.5);
                [(middle - half).max_element(), (middle + half).min_element()]
            }
            Geometry::Sphere => within_unit_distance(ray.origin, ray.direction)?,
            Geometry::Cylinder => {
                let level = Vec3::new(1.0, 0.0, 1.0);
                let [entry, exit] = within_unit_distance(ray.origin.scale(level), ray.direction.scale(level))?;
                let slope = ray.slopes().y;
                let (middle, half) = (-ray.origin.y * slope, slope.abs() * 0.5);
                [entry.greater(middle - half), exit.lesser(middle + half)]
            }
            Geometry::Floor if ray.direction.y < 0.0 => [-ray.origin.y / ray.direction.y; 2],
            Geometry::Floor => return None,
            Geometry::Mesh(mesh) => return meet_mesh(&mesh.0, &ray, reach, any),
        };
        (0.0 < entry && entry <= exit && entry < reach).then_some((entry, 0))
    }
}

/// The stretch of a line that is within 1 of the origin, measured from its nearest point to keep precision far away.
#[inline]
fn within_unit_distance(origin: Vec3, direction: Vec3) -> Option<[f32; 2]> {
    let inverse = 1.0 / direction.length_squared().greater(1e-30);
    let middle = -origin.dot(direction) * inverse;
    let room = 1.0 - (origin + direction * middle).length_squared();
    (room >= 0.0).then(|| (room * inverse).sqrt()).map(|half| [middle - half, middle + half])
}

fn meet_mesh(mesh: &MeshData, ray: &Ray, reach: f32, any: bool) -> Option<(f32, usize)> {
    let mut nearest = None;
    mesh.tree().cast(ray, reach, |triangle, reach| {
        let Crossing { distance, weights, from_front } = cross_triangle(mesh.corners(triangle), ray);
        let inside = weights.iter().all(|&weight| weight >= -1e-4);
        if inside && 0.0 < distance && distance < *reach && (from_front || any || mesh.two_sided) {
            (*reach, nearest) = (if any { -1.0 } else { distance }, Some((distance, triangle)));
        }
    });
    nearest
}

struct Crossing {
    distance: f32,
    weights: [f32; 3],
    from_front: bool,
}

/// Where a ray crosses a triangle's plane (Möller and Trumbore).
#[inline]
fn cross_triangle([a, b, c]: [Vec3; 3], ray: &Ray) -> Crossing {
    let (ab, ac, offset) = (b - a, c - a, ray.origin - a);
    let (p, q) = (ray.direction.cross(ac), offset.cross(ab));
    let scale = 1.0 / ab.dot(p);
    let (u, v) = (offset.dot(p) * scale, ray.direction.dot(q) * scale);
    Crossing { distance: ac.dot(q) * scale, weights: [1.0 - u - v, u, v], from_front: scale > 0.0 }
}

fn mesh_surface(mesh: &MeshData, triangle: usize, ray: &Ray) -> (Vec3, Vec3) {
    let Crossing { weights, from_front, .. } = cross_triangle(mesh.corners(triangle), ray);
    let [a, b, c] = mesh.normals[triangle];
    let normal = a * weights[0] + b * weights[1] + c * weights[2];
    (if from_front { normal } else { -normal }, mesh.tint(triangle, weights))
}

/// Leans towards the next face near an edge, which catches the light as real edges do and tells neighbours apart.
fn cube_normal(point: Vec3, lengths: Vec3) -> Vec3 {
    let bevel = bevel_width(lengths);
    let lean = |axis: usize| unit(1.0 - (0.5 - point[axis].abs()) * lengths[axis] / bevel).copysign(point[axis]);
    Vec3::from([0, 1, 2].map(lean)).scale(lengths)
}

fn cylinder_normal(point: Vec3, lengths: Vec3) -> Vec3 {
    let bevel = bevel_width(lengths);
    let outward = Vec3::new(point.x, 0.0, point.z);
    let side = unit(1.0 - (1.0 - outward.length()) * lengths.x / bevel);
    let cap = unit(1.0 - (0.5 - point.y.abs()) * lengths.y / bevel).copysign(point.y);
    outward * (side * lengths.x) + Vec3::Y * (cap * lengths.y)
}

/// Never so thin beside the solid's length that rounding errors show.
fn bevel_width(lengths: Vec3) -> f32 {
    (BEVEL * lengths.min_element()).greater(1e-4 * lengths.max_element())
}

/// The brightness of a floor's faint checks, which blend together once a pixel covers much of one.
fn tiles(point: Vec3, direction: Vec3, footprint: f32) -> f32 {
    let blur = footprint * direction.length_squared() / direction.y.abs().greater(1e-6);
    let wave = |along: f32| {
        let phase = 0.5 * along + 0.25;
        let sawtooth = phase - (phase as i32) as f32 + if phase < 0.0 { 1.0 } else { 0.0 };
        2.0 * smoothstep((0.5 - (2.0 * sawtooth - 1.0).abs()) / (1.5 * blur) + 0.5) - 1.0
    };
    1.0 + 0.045 * wave(point.x) * wave(point.z) * unit(1.0 - 2.0 * blur)
}
