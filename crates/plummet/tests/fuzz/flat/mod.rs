//! The 2D world: what the shared calls ask of a dimension, and the calls that only it has.

mod outlines;
mod particles;
mod rigid;
#[path = "../shared/mod.rs"]
mod shared;
mod soft;

use crate::dice::Dice;
use plummet::d2::*;
use rigid::*;
use shared::Values;

type Vector = Vec2;

const DIMENSIONS: usize = 2;
/// In kg/m².
const DENSITY: f32 = 2.0;

fn first_world(dice: &Dice) -> World {
    let mut world = match dice.index(8) {
        0..4 => World::new(),
        4..7 => World::pixels(),
        _ => World::with_length_unit(dice.of([1e-3, 0.3, 64.0, 1e6])).unwrap(),
    };
    let unit = world.length_unit();
    if world.gravity().y > 0.0 {
        world.set_bounds([-4.0 * unit, -unit], [4.0 * unit, 3.5 * unit]).unwrap();
    } else {
        world.set_ground(0.0).unwrap();
    }
    world
}

fn unit_of(world: &World) -> f32 {
    world.length_unit()
}

fn asset(name: &str, unit: f32) -> Option<Shape> {
    let corners = [[-1.0, 0.0], [0.0, -0.3], [1.0, 0.4]].map(|corner| Vec2::from(corner) * unit);
    match name {
        "rock" => Shape::polygon(corners).ok(),
        "ramp" => Shape::chain(corners).ok(),
        _ => None,
    }
}

fn snapshot_of_the_other_dimension() -> Snapshot {
    plummet::d3::World::new().snapshot()
}

/// Those that are not bodies to the pipeline.
fn loose_points(world: &World) -> impl Iterator<Item = Point> {
    world.soft_bodies().flat_map(|soft| soft.positions())
}

/// A wall, if one is in the way of a random ray.
fn unlisted_bodies(world: &World, v: &Values) -> Option<BodyHandle> {
    let from = v.point();
    world.ray(from, from + v.vector(9.0)).ok()?.all().last()?.object.body()
}

fn own_object(world: &World, v: &Values) -> Result<Object> {
    let object = Object::from(particles::particle_of(world, v)?);
    read!(v, object, particle);
    Ok(object)
}

fn own_call(world: &mut World, v: &Values) -> Result<()> {
    match v.index(32) {
        0..12 => particles::on_particle(world, v),
        12..19 => particles::on_spring(world, v),
        19..28 => soft::call(world, v),
        28..31 => outlines::call(v),
        _ => on_bounds(world, v),
    }
}

fn on_bounds(world: &mut World, v: &Values) -> Result<()> {
    let reach = Vec2::splat(3.0 * v.unit);
    one_of!(
        v,
        world.set_bounds(v.point() - reach, v.point() + reach)?.into_iter().for_each(|wall| v.keep(wall)),
        world.set_bounds(v.point(), v.point()).map(drop)?,
        world.remove_bounds(),
        read!(v, world, bounds, length_unit),
        read!(v, World::with_length_unit(v.size(100.0))?, gravity),
    );
    Ok(())
}
