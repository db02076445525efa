//! Bodies at rest on each other.

use super::lab::{Lab, Reading, cube, reading, weighing};
use crate::mechanics::worst;
use crate::speed::scenes::floor;
use crate::table::number;
use anyhow::Result;
use bench_protocol::{Body, Scene, Shape, Triangles};
use glam::Vec3Swizzles;
use std::f32::consts::TAU;

/// Four planks of 2 m, the top one first, that reach `share` of the furthest overhang that statics allows.
fn overhang(share: f32) -> Scene {
    let mut bodies = vec![Body::fixed(Shape::Box([3.0, 1.0, 3.0]), [-3.0, -1.0, 0.0])];
    let mut tip = 0.0;
    for level in 0..4 {
        // The nth plank from the top can reach 1/n of its half length past its support.
        tip += share / (4 - level) as f32;
        bodies.insert(0, Body::dynamic(Shape::Box([1.0, 0.05, 0.25]), [tip - 1.0, 0.05 + 0.1 * level as f32, 0.0]));
    }
    Scene::of(bodies)
}

pub fn planks(lab: &Lab) -> Result<Reading> {
    let stands = |share| anyhow::Ok(lab.film(&overhang(share), 10.0)?.shift(0).length() < 0.1);
    let (inside, past) = (stands(0.95)?, stands(1.05)?);
    reading(inside && !past, [inside, past].map(|stands| if stands { "stand" } else { "topple" }).join(", "))
}

fn prism(sides: u8) -> Shape {
    let angles = (0..sides).map(|side| TAU * f32::from(side) / f32::from(sides));
    let points = angles.flat_map(|angle| [-0.25, 0.25].map(|y| [0.5 * libm::cosf(angle), y, 0.5 * libm::sinf(angle)]));
    Shape::Hull(Triangles { points: points.collect(), faces: Vec::new() })
}

pub fn prisms(lab: &Lab) -> Result<Reading> {
    let (mut stand, mut sleep) = (true, true);
    for (sides, sleeping) in [(16, false), (32, false), (16, true), (32, true)] {
        let stack = (0..5).map(|level| Body::dynamic(prism(sides), [0.0, 0.25 + 0.5 * level as f32, 0.0]));
        let film = lab.film(&Scene { sleeping, ..Scene::of(stack.chain([floor(20.0)])) }, 20.0)?;
        stand &= film.shift(4).length() < 0.1;
        sleep &= !sleeping || film.end()[..5].iter().all(|prism| prism.asleep);
    }
    let text = match (stand, sleep) {
        (true, true) => "stand, sleep",
        (true, false) => "stand, stay awake",
        (false, _) => "collapse",
    };
    reading(stand && sleep, text.into())
}

pub fn far_stack(lab: &Lab) -> Result<Reading> {
    let top_shift = |x: f32| {
        let stack = (0..5).map(|level| cube([x + 0.125 * (level % 2) as f32, 0.55 + 1.05 * level as f32, 0.0]));
        let ground = Body { position: [x, -1.0, 0.0], ..floor(20.0) };
        anyhow::Ok(lab.film(&Scene::of(stack.chain([ground])), 10.0)?.shift(4))
    };
    let difference = 1e3 * top_shift(1e5)?.distance(top_shift(0.0)?);
    reading(difference < 1.0, format!("{} mm", number(difference)))
}

/// A cube of `mass` that starts `drop` above one of 1 kg.
pub fn heavy_scene(mass: f64, drop: f32) -> Scene {
    Scene::of([weighing(mass, cube([0.0, 1.5 + drop, 0.0])), weighing(1.0, cube([0.0, 0.5, 0.0])), floor(50.0)])
}

pub fn heavy(lab: &Lab, drop: f32) -> Result<Reading> {
    let film = lab.film(&heavy_scene(1000.0, drop), 10.0)?;
    let sunk = 1e3 * worst(film.of(0).map(|now| 1.5 - now.position.y.min(1.5)));
    let aside = 1e3 * worst([0, 1].map(|body| film.shift(body).xz().length()));
    reading(sunk < 10.0 && aside < 10.0, format!("{} mm, {} mm aside", number(sunk), number(aside)))
}

/// Thirty cubes in columns `height` high, offset by 1 cm in turn.
pub fn column_scene(height: usize) -> Scene {
    let place = |i: usize| [0.01 * (i % 2) as f32, 0.5 + (i % height) as f32, 2.0 * (i / height) as f32];
    Scene::of((0..30).map(|i| cube(place(i))).chain([floor(100.0)]))
}

pub fn column(lab: &Lab) -> Result<Reading> {
    let low = -1e3 * lab.film(&column_scene(30), 60.0)?.shift(29).y;
    reading(low.abs() < 50.0, if low < 1e3 { format!("{} mm", number(low)) } else { "falls".into() })
}
