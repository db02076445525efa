//! Cloth, pressure bodies and ropes against closed forms and conservation laws.

mod bad_input;
mod capes;
mod cloth;
mod fluids;
mod living;
#[allow(dead_code)]
#[path = "../../../plummet-gallery/src/mannequin.rs"]
mod mannequin;
mod ropes;
#[allow(dead_code)]
#[path = "../physics/support.rs"]
mod support;

use plummet::d3::*;
use std::f32::consts::FRAC_PI_2;
use support::*;

/// Two metres square.
fn sheet(cells: u32) -> SoftBody {
    SoftBody::new(&SoftMesh::plane(2.0, 2.0, [cells; 2]).unwrap())
}

/// A sheet that hangs from y = 0 in the plane z = 0.
fn curtain(cells: u32) -> SoftBody {
    sheet(cells).rotated(Quat::from_axis_angle(Vec3::X, FRAC_PI_2)).at([0.0, -1.0, 0.0]).pinned(|at| at.z < -0.999)
}

/// A level sheet that is pinned all round.
fn trampoline(cells: u32) -> SoftBody {
    sheet(cells).pinned(|at| at.abs().max_element() > 0.999)
}

/// From the origin to `end`.
fn line(points: u16, end: impl Into<Vec3>) -> SoftBody {
    let end = end.into();
    SoftBody::rope((0..points).map(|i| end * (f32::from(i) / f32::from(points - 1))))
}

#[track_caller]
fn put(world: &mut World, soft: SoftBody) -> SoftBodyHandle {
    world.add_soft_body(soft).unwrap()
}

/// Asserts that they are finite, since `min` and `max` pass over a NaN.
fn finite(vectors: impl Iterator<Item = Vec3>) -> impl Iterator<Item = Vec3> {
    vectors.inspect(|vector| assert!(vector.is_finite(), "{vector:?} is not finite"))
}

fn places(world: &World, soft: SoftBodyHandle) -> Vec<Vec3> {
    finite(world.soft_body(soft).unwrap().positions().map(Point::to_vec3)).collect()
}

/// The least and the greatest y.
fn heights(world: &World, soft: SoftBodyHandle) -> [f32; 2] {
    places(world, soft).iter().fold([f32::MAX, f32::MIN], |[low, high], at| [low.min(at.y), high.max(at.y)])
}

fn top_speed(world: &World, soft: SoftBodyHandle) -> f32 {
    finite(world.soft_body(soft).unwrap().velocities()).map(Vec3::length).fold(0.0, f32::max)
}

fn length(world: &World, rope: SoftBodyHandle) -> f32 {
    world.soft_body(rope).unwrap().segments().map(|segment| segment.length).sum()
}

fn grounded() -> World {
    let mut world = World::new();
    world.set_ground(0.0).unwrap();
    world
}

/// Runs until everything sleeps, and says how many seconds that took.
#[track_caller]
fn settle(world: &mut World, within: f32) -> f32 {
    let start = world.time();
    while world.counts().awake_bodies > 0 || world.soft_bodies().any(|soft| !soft.is_asleep()) {
        run(world, 0.25);
        let speeds: Vec<f32> = world.soft_bodies().map(|soft| top_speed(world, soft.handle())).collect();
        assert!(world.time() - start < within.into(), "it is still awake, at {speeds:?} m/s");
    }
    (world.time() - start) as f32
}
