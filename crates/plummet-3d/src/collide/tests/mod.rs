mod convex;
mod impacts;
mod resting;
mod surfaces;

use super::{Hint, Scratch, contacts};
use crate::Shape;
use crate::geometry::{Convex, Core, Geometry, Surface};
use parry3d::shape::SharedShape;
use plummet_core::random::Random;
use plummet_core::rigid::{Gap, Patch, PatchPoint};
use plummet_core::{Quat, Transform, Vec3};
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

fn geometry(shape: &Shape) -> Geometry {
    shape.pieces().unwrap()[0].geometry.clone()
}

fn solid(shape: &Shape) -> Convex {
    let Geometry::Convex(convex) = geometry(shape) else { panic!("{shape:?} is not convex") };
    convex
}

fn cloud(count: usize) -> Vec<Vec3> {
    let mut random = Random::new(7);
    (0..count).map(|_| random.direction().scale(Vec3::new(0.7, 0.5, 0.6)) + Vec3::new(0.1, 0.05, 0.0)).collect()
}

/// Upright, 1 m wide and 0.5 m tall.
fn prism(sides: usize) -> Shape {
    let rim = (0..sides).map(|i| libm::sincosf(TAU * i as f32 / sides as f32));
    Shape::convex_hull(rim.flat_map(|(sin, cos)| [-0.25, 0.25].map(|y| [0.5 * cos, y, 0.5 * sin]))).unwrap()
}

/// The kinds that Parry has too.
fn twins() -> Vec<(Shape, SharedShape)> {
    let points: Vec<_> = cloud(14).iter().map(|point| point.to_array().into()).collect();
    vec![
        (Shape::sphere(0.5), SharedShape::ball(0.5)),
        (Shape::capsule(0.3, 0.8), SharedShape::capsule_y(0.4, 0.3)),
        (Shape::cuboid(1.0, 0.6, 1.4), SharedShape::cuboid(0.5, 0.3, 0.7)),
        (Shape::rounded_cuboid(1.0, 0.6, 1.4, 0.1), SharedShape::round_cuboid(0.4, 0.2, 0.6, 0.1)),
        (Shape::cylinder(0.5, 1.2), SharedShape::cylinder(0.6, 0.5)),
        (Shape::cone(0.6, 1.3), SharedShape::cone(0.65, 0.6)),
        (Shape::convex_hull(cloud(14)).unwrap(), SharedShape::convex_hull(&points).unwrap()),
    ]
}

/// One of every kind, each about a metre across.
fn shapes() -> Vec<Shape> {
    let square = [[-0.5, 0.0, -0.5], [0.5, 0.0, -0.5], [0.5, 0.0, 0.5], [-0.5, 0.0, 0.5]];
    let others = [
        Shape::tapered_capsule(0.5, 0.2, 0.9),
        Shape::tapered_cylinder(0.2, 0.6, 1.0),
        Shape::sphere(0.5).scaled([1.4, 0.7, 1.0]),
        Shape::cylinder(0.5, 1.0).scaled([1.4, 0.7, 1.0]),
        Shape::rounded_hull(cloud(9), 0.1).unwrap(),
        Shape::convex_hull(cloud(150)).unwrap(),
        Shape::convex_hull(square).unwrap(),
        prism(16),
    ];
    twins().into_iter().map(|twin| twin.0).chain(others).collect()
}

fn parry_pose(Transform { translation, rotation }: Transform) -> parry3d::math::Pose {
    let rotation = parry3d::math::Rotation::from_array(rotation.to_array());
    parry3d::math::Pose::from_parts(translation.to_array().into(), rotation)
}

/// Any rotation half of the time, and otherwise quarter turns, exact or slightly off: the ties that stacks are made of.
fn awkward_rotation(random: &mut Random) -> Quat {
    let mut quarter = |axis: Vec3| Quat::from_axis_angle(axis, FRAC_PI_2 * random.index(4) as f32);
    let square = quarter(Vec3::X) * quarter(Vec3::Y) * quarter(Vec3::Z);
    match random.index(6) {
        0 => square,
        1 => Quat::from_rotation_vector(random.vector(1e-3)) * square,
        2 => Quat::from_rotation_vector(random.vector(0.03)) * square,
        _ => random.rotation(),
    }
}

fn collide(a: &Geometry, b: &Convex, pose: Transform, margin: f32) -> (Gap, Vec<Patch>) {
    let mut scratch = Scratch::default();
    let (gap, patches) = contacts(a, b, pose, margin, &mut Hint::default(), &mut scratch);
    (gap, patches.to_vec())
}

fn points(patch: &Patch) -> &[PatchPoint] {
    &patch.points[..patch.count]
}

fn deepest(patches: &[Patch]) -> f32 {
    patches.iter().flat_map(points).map(|point| point.separation).fold(f32::MAX, f32::min)
}

/// The height of the shape's lowest point along `normal`.
fn lowest(b: &Convex, pose: Transform, normal: Vec3) -> f32 {
    (pose * b.outer_support(pose.rotation.inverse() * -normal)).dot(normal)
}

/// The pose over (`x`, `z`) whose lowest point is at `height`.
fn hovering(b: &Convex, rotation: Quat, [x, z]: [f32; 2], height: f32) -> Transform {
    Transform::new([x, height - lowest(b, Transform::new(Vec3::ZERO, rotation), Vec3::Y), z], rotation)
}

/// How far `point` is outside a geometry; negative inside.
fn distance_to(a: &Geometry, point: Vec3) -> f32 {
    collide(a, &Convex { core: Core::Point, rounding: 0.0 }, point.into(), 1.0).0.distance
}

/// A square of `cells` cells a side, centred on the origin, as a heightfield and as a mesh.
fn terrain(cells: usize, spacing: f32, height: impl Fn(f32, f32) -> f32) -> [Geometry; 2] {
    let (side, at) = (cells + 1, |i: usize| (i as f32 - 0.5 * cells as f32) * spacing);
    let heights = (0..side * side).map(|i| height(at(i % side), at(i / side))).collect();
    let field = Surface::heightfield(side, side, heights, [spacing; 2]).unwrap();
    let Surface::Heightfield(grid) = &field else { unreachable!() };
    let (vertices, triangles) = grid.to_triangles();
    [Geometry::Surface(Arc::new(field)), mesh(&vertices, &triangles)]
}

fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Geometry {
    Geometry::Surface(Arc::new(Surface::mesh(vertices, triangles).unwrap()))
}

/// Every kind of ground that is level at y = 0 within 3 m of the origin.
fn floors() -> Vec<Geometry> {
    let surfaces = [(8, 1.0), (32, 0.25), (1, 100.0)].map(|(cells, spacing)| terrain(cells, spacing, |_, _| 0.0));
    surfaces.into_iter().flatten().chain([Geometry::Plane]).collect()
}

/// Raise this for a longer search for faults.
const ROUNDS: usize = 1;

type Fault = Result<(), (&'static str, f32)>;

fn within(what: &'static str, error: f32, tolerance: f32) -> Fault {
    if error.abs() <= tolerance { Ok(()) } else { Err((what, error)) }
}

/// Collects a search's faults, so that one run shows all their kinds.
#[derive(Default)]
struct Faults(Vec<(&'static str, f32, String)>);

impl Faults {
    fn note(&mut self, fault: Fault, case: impl FnOnce() -> String) {
        self.0.extend(fault.err().map(|(what, error)| (what, error, case())));
    }

    fn assert_none(mut self) {
        self.0.sort_by(|a, b| a.0.cmp(b.0).then(b.1.abs().total_cmp(&a.1.abs())));
        for kind in self.0.chunk_by(|a, b| a.0 == b.0) {
            println!("{} times {}; from the worst down:", kind.len(), kind[0].0);
            kind.iter().step_by(kind.len().div_ceil(6)).for_each(|(_, error, case)| println!("  {error}: {case}"));
        }
        assert!(self.0.is_empty());
    }
}
