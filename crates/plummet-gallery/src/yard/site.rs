//! What is in the yard. It needs the engine alone, so that the checks of other platforms can run it too.

use crate::mannequin;
use plummet::d3::*;
use std::f32::consts::FRAC_PI_2;

/// Between the tops of the banner's posts.
pub const BANNER: Vec3 = Vec3::new(0.0, 3.4, -5.6);
const HALF_WIDTH: f32 = 2.0;

/// Adds all of it but the ground, with the truck under way and this [`banner`] between its posts.
pub fn build(world: &mut World, banner: SoftBody) -> Result<()> {
    let walker = world.add_character(Character::new(0.28, 1.75).at([-6.5, 0.0, 2.5]).name("walker"))?;
    world.character_mut(walker)?.walk([0.0, 0.0, -1.5])?;
    let fallen = mannequin::ragdoll(&mannequin::figure()?).at([0.3, 1.9, -0.6]);
    world.add_ragdoll(fallen.linear_velocity([0.3, 0.0, 0.9]).name("fallen"))?;
    for (row, place) in (0..3_u8).flat_map(|row| (row..3).map(move |place| (f32::from(row), f32::from(place)))) {
        let block = Body::dynamic(Shape::cuboid(0.6, 0.6, 0.6)).mass(8.0).name("crate");
        world.add_body(block.at([0.66 * (place - 0.5 * row - 1.0), 0.3 + 0.6 * row, -0.8]))?;
    }
    add_truck(world).and(add_posts(world))?;
    world.add_soft_body(banner).map(drop)
}

pub fn banner_mesh() -> Result<SoftMesh> {
    SoftMesh::plane(2.0 * HALF_WIDTH, 1.5, [20, 8])
}

pub fn banner() -> Result<SoftBody> {
    let cloth = SoftBody::new(&banner_mesh()?);
    let upright = cloth.rotated(Quat::from_axis_angle(Vec3::X, FRAC_PI_2)).at(BANNER - Vec3::Y * 0.75);
    let banner = upright.pinned(|at| at.z < -0.74 && at.x.abs() > HALF_WIDTH - 0.01);
    Ok(banner.wind([1.5, 0.0, 1.5]).mass(2.0).name("banner"))
}

/// Throws every loose body upwards and outwards.
pub fn wreck(world: &mut World) -> Result<()> {
    let limbs = world.ragdolls().flat_map(|ragdoll| ragdoll.limbs()).map(|limb| limb.body);
    let crates = world.bodies().filter(|body| body.name() == Some("crate")).map(|body| body.handle());
    for body in crates.chain(limbs).collect::<Vec<_>>() {
        let outward = world.body(body)?.position() - Point::new(0.0, -0.8, -0.3);
        world.body_mut(body)?.set_linear_velocity(outward.normalize() * 8.0)?;
    }
    Ok(())
}

fn add_truck(world: &mut World) -> Result<()> {
    let bed = Part::new(Shape::rounded_cuboid(1.4, 0.45, 3.0, 0.08));
    let cab = Part::new(Shape::rounded_cuboid(1.3, 0.7, 1.1, 0.14)).at([0.0, 0.5, 0.5]);
    let chassis = Body::dynamic(Shape::compound([bed, cab])).mass(1100.0).at([-3.8, 0.9, -1.4]).name("truck");
    let front = [0.75, -0.75].map(|x| Wheel::at([x, -0.05, 1.0]).size(0.36, 0.28).steered());
    let rear = [0.75, -0.75].map(|x| Wheel::at([x, -0.05, -1.0]).size(0.36, 0.28).driven().hand_braked());
    let truck = world.add_vehicle(Vehicle::new(chassis).wheels(front).wheels(rear))?;
    let mut truck = world.vehicle_mut(truck)?;
    truck.set_throttle(0.4).and(truck.set_steering(-0.8))
}

fn add_posts(world: &mut World) -> Result<()> {
    for side in [-1.0, 1.0] {
        let post = Body::fixed(Shape::cylinder(0.06, BANNER.y + 0.1)).name("post");
        world.add_body(post.at([side * (HALF_WIDTH + 0.07), 0.5 * BANNER.y + 0.05, BANNER.z]))?;
    }
    Ok(())
}
