//! Two hundred cars that drive in circles over hills, and into each other.

use super::{Clock, Trial};
use crate::speed::STEPS;
use crate::speed::scenes::{centred, hash, hills, terrain_height};
use anyhow::Result;
use bench_protocol::Scene;
use plummet::d3::*;

const COUNT: usize = 200;

pub const TRIAL: Trial = Trial {
    name: "200 cars",
    quality: "% of wheels on the ground",
    ours,
    peers: &[],
    scene: || Ok(Scene::default()),
    judge: |_, _| 0.0,
};

fn ours(clock: &mut Clock) -> Result<f64> {
    let (mut world, land) = (clock.world()?, hills());
    world.add_body(Body::fixed(Shape::mesh(land.points, land.faces)?).friction(1.0))?;
    let front = [0.8, -0.8].map(|x| Wheel::at([x, -0.1, 1.3]).steered());
    let rear = [0.8, -0.8].map(|x| Wheel::at([x, -0.1, -1.3]).driven());
    for i in 0..COUNT {
        let (x, z) = (centred(i % 17, 17, 4.5), centred(i / 17, 12, 6.5));
        let chassis = Body::dynamic(Shape::cuboid(1.7, 0.7, 3.8)).at([x, terrain_height(x, z) + 1.5, z]);
        let car = world.add_vehicle(Vehicle::new(chassis).wheels(front).wheels(rear))?;
        let mut car = world.vehicle_mut(car)?;
        car.set_throttle(0.5).and(car.set_steering(0.8 + 0.2 * hash(i, 0)))?;
    }
    let mut grounded = 0;
    for _ in 0..STEPS {
        clock.step(&mut world, |_| Ok(()))?;
        grounded += world.vehicles().flat_map(|car| car.wheels()).filter(|wheel| wheel.contact().is_some()).count();
    }
    Ok(100.0 * grounded as f64 / (4 * COUNT * STEPS) as f64)
}
