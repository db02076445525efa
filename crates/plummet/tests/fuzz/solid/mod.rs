//! The 3D world: what the shared calls ask of a dimension, and the calls that only it has.

mod figures;
mod ragdolls;
mod rigid;
#[path = "../shared/mod.rs"]
mod shared;
mod soft;
mod tensegrities;
mod vehicles;
mod water;

use crate::dice::Dice;
use plummet::d3::*;
use rigid::*;
use shared::Values;

type Vector = Vec3;

const DIMENSIONS: usize = 3;
/// In kg/m³.
const DENSITY: f32 = 1000.0;

fn first_world(_: &Dice) -> World {
    let mut world = World::new();
    world.set_ground(0.0).unwrap();
    world
}

fn unit_of(_: &World) -> f32 {
    1.0
}

fn sheet() -> SoftMesh {
    SoftMesh::plane(1.0, 1.0, [2, 2]).unwrap()
}

fn asset(name: &str, _: f32) -> Option<Shape> {
    let corners = [[-1.0, 0.0, -0.5], [-0.5, 0.3, 1.0], [1.0, 0.0, 0.5], [0.5, 0.4, -1.0]];
    match name {
        "rock" => Shape::convex_hull(corners).ok(),
        "ramp" => Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]).ok(),
        "sheet" => sheet().shape().ok(),
        _ => None,
    }
}

fn snapshot_of_the_other_dimension() -> Snapshot {
    plummet::d2::World::new().snapshot()
}

/// Those that are not bodies to the pipeline.
fn loose_points(world: &World) -> impl Iterator<Item = Point> {
    let wheels = world.vehicles().flat_map(|vehicle| vehicle.wheels()).map(|wheel| wheel.pose().position);
    world.soft_bodies().flat_map(|soft| soft.positions()).chain(wheels)
}

fn unlisted_bodies(world: &World, _: &Values) -> impl Iterator<Item = BodyHandle> {
    let limbs = world.ragdolls().flat_map(|ragdoll| ragdoll.limbs()).map(|limb| limb.body);
    limbs.chain(world.vehicles().map(|vehicle| vehicle.chassis().handle()))
}

fn own_object(world: &World, v: &Values) -> Result<Object> {
    let object = Object::from(v.handle(world.soft_bodies().map(|soft| soft.handle()))?);
    read!(v, object, soft_body);
    Ok(object)
}

fn own_call(world: &mut World, v: &Values) -> Result<()> {
    match v.index(33) {
        0..12 => soft::call(world, v),
        12..19 => vehicles::call(world, v),
        19..25 => ragdolls::call(world, v),
        25 | 26 => figures::call(v),
        27 | 28 => tensegrities::call(world, v),
        _ => water::call(world, v),
    }
}
