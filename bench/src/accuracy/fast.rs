//! Bodies that cross more than their own size in a step.

use super::lab::{Lab, Reading, ball, cube, space, tally, turned, weighing};
use crate::mechanics::{Motion, vector};
use anyhow::Result;
use bench_protocol::{Body, DT, Scene, Shape};
use glam::DQuat;

const SPEED: f32 = 500.0;
const BULLET_MASS: f64 = 0.1;
const PLATE: Shape = Shape::Box([0.005, 0.5, 0.5]);

/// A ball of radius 5 cm that flies along x, in `direction`, to reach the origin within its second step.
fn bullet(phase: f32, direction: f32) -> Body {
    let start = -direction * SPEED * DT * (1.0 + phase);
    weighing(BULLET_MASS, ball(0.05, [start, 0.0, 0.0], [direction * SPEED, 0.0, 0.0]))
}

/// Whether the first body stays on its side of the second, and how both end.
fn shoot(lab: &Lab, scene: &Scene) -> Result<(bool, [Motion; 2])> {
    let film = lab.film(scene, 0.25)?;
    Ok((film.0.iter().all(|frame| frame[0].position.x < frame[1].position.x), [film.end()[0], film.end()[1]]))
}

pub fn near_miss(lab: &Lab) -> Result<Reading> {
    tally(10, "disturbed", |phase| {
        // It clears the cube by 1 cm.
        let scene = space([bullet(phase, 1.0), cube([0.0, 0.56, 0.0])]);
        let (_, [ball, cube]) = shoot(lab, &scene)?;
        // An engine's speed limit is no fault here, so the ball is judged by its direction.
        let straight = ball.velocity.angle_between(vector(scene.bodies[0].velocity)) < 1e-5;
        Ok(!(straight && ball.position.x > 1.0 && cube.velocity.length() < 1e-3))
    })
}

pub fn wall(lab: &Lab) -> Result<Reading> {
    tally(10, "through", |phase| Ok(!shoot(lab, &space([bullet(phase, 1.0), Body::fixed(PLATE, [0.0; 3])]))?.0))
}

pub fn loose_plate(lab: &Lab) -> Result<Reading> {
    tally(10, "wrong", |phase| {
        let scene = space([bullet(phase, 1.0), weighing(1.0, Body::dynamic(PLATE, [0.0; 3]))]);
        let (stopped, [_, plate]) = shoot(lab, &scene)?;
        let together = f64::from(SPEED) * BULLET_MASS / (BULLET_MASS + 1.0);
        Ok(!(stopped && (plate.velocity.x / together - 1.0).abs() < 0.02))
    })
}

pub fn head_on(lab: &Lab) -> Result<Reading> {
    tally(10, "through", |phase| Ok(!shoot(lab, &space([bullet(phase, 1.0), bullet(phase, -1.0)]))?.0))
}

pub fn spinning_plank(lab: &Lab) -> Result<Reading> {
    let (spin, reach) = (40.0, 0.75);
    tally(20, "misses", |phase| {
        let angle = 0.4 + 2.0 * phase;
        let plank = Body { spin: [0.0, spin, 0.0], ..Body::dynamic(Shape::Box([1.0, 0.05, 0.01]), [0.0; 3]) };
        let post = Body::dynamic(Shape::Box([0.02, 0.25, 0.02]), [reach, 0.0, 0.0]);
        // The film ends before the plank's other end comes round.
        let film =
            lab.film(&space([plank, turned(DQuat::from_rotation_y(angle.into()), post)]), angle / spin + 2.0 * DT)?;
        let hit = film.end()[1].velocity.length() > f64::from(0.3 * spin * reach);
        Ok(!hit)
    })
}
