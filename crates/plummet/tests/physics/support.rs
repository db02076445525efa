#[path = "either.rs"]
mod either;
#[path = "judging.rs"]
mod judging;

pub use either::*;
pub use judging::*;
use plummet::d3::*;

pub fn space() -> World {
    let mut world = open_air();
    world.set_gravity(Vec3::ZERO).unwrap();
    world
}

/// A static box with its top at y = 0, and no sleeping.
pub fn floored() -> World {
    let mut world = open_air();
    add(&mut world, Body::fixed(Shape::cuboid(200.0, 2.0, 200.0)).at([0.0, -1.0, 0.0]));
    world
}

#[track_caller]
pub fn add(world: &mut World, body: Body) -> BodyHandle {
    world.add_body(body).unwrap()
}

pub fn cube(side: f32) -> Shape {
    Shape::cuboid(side, side, side)
}

/// A level square of `cells` by `cells` pairs of triangles.
pub fn flat_mesh(cells: u32, spacing: f32) -> Shape {
    let (side, half) = (cells + 1, 0.5 * cells as f32);
    let points = (0..side * side).map(|i| Vec3::new((i % side) as f32 - half, 0.0, (i / side) as f32 - half) * spacing);
    let corners = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    Shape::mesh(points, corners.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]])).unwrap()
}

/// Steps for so many seconds, and looks at the world after each step.
pub fn watch(world: &mut World, seconds: f32, mut look: impl FnMut(&World)) {
    for _ in 0..(seconds / DT).round() as u32 {
        world.step(DT).unwrap();
        look(world);
    }
    world.validate();
}

/// The world's hash after each step.
#[allow(dead_code)]
pub fn hashes(world: &mut World, seconds: f32) -> Vec<u64> {
    let mut hashes = Vec::new();
    watch(world, seconds, |world| hashes.push(world.hash()));
    hashes
}

pub fn at(world: &World, body: BodyHandle) -> Vec3 {
    world.body(body).unwrap().position().to_vec3()
}

pub fn velocity(world: &World, body: BodyHandle) -> Vec3 {
    world.body(body).unwrap().linear_velocity()
}

/// The sum of the distances between each joint's two anchors.
pub fn gaps(world: &World) -> f32 {
    world.joints().map(|joint| joint.frames()).map(|[a, b]| a.position.distance(b.position)).sum()
}

pub fn yaw(angle: f32) -> Quat {
    Quat::from_axis_angle(Vec3::Y, angle)
}

impl Family {
    pub fn heading(&mut self) -> Quat {
        if self.member == 0 { Quat::IDENTITY } else { yaw(self.random.range(-3.2, 3.2)) }
    }

    pub fn attitude(&mut self) -> Quat {
        if self.member == 0 { Quat::IDENTITY } else { self.random.rotation() }
    }
}
