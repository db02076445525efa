//! Helpers that read the same for the world of either dimension.

use super::*;

/// Gravity, no floor and no sleeping.
pub fn open_air() -> World {
    let mut world = World::new();
    world.set_sleeping(false);
    world
}

pub fn run(world: &mut World, seconds: f32) {
    watch(world, seconds, |_| {});
}

pub fn dynamic(world: &World) -> impl Iterator<Item = BodyRef<'_>> {
    world.bodies().filter(|body| body.kind() == BodyKind::Dynamic)
}

/// Kinetic and potential, with the potential zero at y = 0.
pub fn energy(world: &World) -> f64 {
    let height = |body: &BodyRef| body.center_of_mass().y * f64::from(-world.gravity().y * body.mass());
    dynamic(world).map(|body| f64::from(body.kinetic_energy()) + height(&body)).sum()
}
