//! Rolling, sliding and seams.

use super::lab::{Lab, Reading, ball, flat_mesh, reading, tally, turned};
use crate::mechanics::{G, vector, worst};
use crate::speed::scenes::floor;
use crate::table::number;
use anyhow::Result;
use bench_protocol::{Body, Scene, Shape};
use glam::DQuat;
use std::f64::consts::FRAC_PI_2;

/// A path is straight while it strays less than this, in millimetres.
const STRAIGHT: f64 = 10.0;

pub fn rolling_sphere(lab: &Lab, slope: Body) -> Result<Reading> {
    roll(lab, slope, ball(0.5, [0.0; 3], [0.0; 3]), 5.0 / 7.0)
}

pub fn rolling_cylinder(lab: &Lab, slope: Body) -> Result<Reading> {
    let upright = Body::dynamic(Shape::Cylinder { half_height: 0.4, radius: 0.5 }, [0.0; 3]);
    roll(lab, slope, turned(DQuat::from_rotation_x(FRAC_PI_2), upright), 2.0 / 3.0)
}

/// `share` is the part of a frictionless body's acceleration that is left to one that rolls.
fn roll(lab: &Lab, slope: Body, roller: Body, share: f64) -> Result<Reading> {
    let angle = 20f64.to_radians();
    let bodies = [Body { position: [0.0, 0.5, 0.3], ..roller }, slope];
    let film = lab.film(&Scene::of(bodies.map(|body| turned(DQuat::from_rotation_z(-angle), body))), 2.0)?;
    let error = 1e2 * (film.end()[0].velocity.length() / (2.0 * share * G * libm::sin(angle)) - 1.0).abs();
    on_course(error, 2.0, 1e3 * film.shift(0).z.abs())
}

fn on_course(error: f64, allowed: f64, aside: f64) -> Result<Reading> {
    reading(error < allowed && aside < STRAIGHT, format!("{}%, {} mm aside", number(error), number(aside)))
}

pub fn slide(lab: &Lab) -> Result<Reading> {
    let (speed, mut errors, mut asides) = (5.0, Vec::new(), Vec::new());
    let right = speed * speed / (2.0 * f64::from(Body::FRICTION) * G);
    for degrees in [0.0, 20.0, 45.0, 90.0, 160.0, 250.0] {
        let heading = DQuat::from_rotation_y(f64::to_radians(degrees)) * glam::DVec3::X;
        let slab = Body::dynamic(Shape::Box([0.5, 0.1, 0.5]), [0.0, 0.1, 0.0]);
        let slab = Body { velocity: (speed * heading).as_vec3().into(), ..slab };
        let shift = lab.film(&Scene::of([slab, floor(20.0)]), 2.0)?.shift(0);
        errors.push(shift.dot(heading) / right - 1.0);
        asides.push(shift.cross(heading).y);
    }
    on_course(1e2 * worst(errors), 3.0, 1e3 * worst(asides))
}

pub fn box_on_mesh(lab: &Lab) -> Result<Reading> {
    glide(lab, &Shape::Box([0.25; 3]), &[flat_mesh()])
}

/// `shape` is half a metre high.
pub fn on_tiles(lab: &Lab, shape: &Shape) -> Result<Reading> {
    let tile = |i: i32| Body::fixed(Shape::Box([0.5; 3]), [(i / 3 - 12) as f32, -0.5, (i % 3 - 1) as f32]);
    glide(lab, shape, &(0..25 * 3).map(tile).collect::<Vec<_>>())
}

fn glide(lab: &Lab, shape: &Shape, ground: &[Body]) -> Result<Reading> {
    let film = |position, velocity| {
        let slider = Body { velocity, ..Body::dynamic(shape.clone(), position) };
        let bodies = [slider].into_iter().chain(ground.iter().cloned()).map(|body| Body { friction: 0.0, ..body });
        lab.film(&Scene::of(bodies), 2.0)
    };
    // Some engines hold a resting body a little above a mesh, which is no hop.
    let level = worst(film([0.0, 0.25, 0.0], [0.0; 3])?.of(0).map(|now| now.position.y));
    tally(10, "trips", |phase| {
        let velocity = [10.0, 0.0, 0.0];
        let film = film([phase - 11.0, 0.25, 0.6 * phase], velocity)?;
        let smooth = film.of(0).all(|now| now.position.y < level + 1e-3);
        Ok(!(smooth && film.end()[0].velocity.distance(vector(velocity)) < 0.1))
    })
}
