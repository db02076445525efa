//! Pendulums, motors and chains.

use super::lab::{Lab, Reading, ball, cube, reading, space, turned, weighing};
use crate::mechanics::{G, Inertia, gap, worst};
use crate::table::number;
use anyhow::Result;
use bench_protocol::{Body, DT, Joint, JointKind, Scene, Shape, Spring};
use glam::{DQuat, DVec3};
use std::f64::consts::{FRAC_PI_2, TAU};

const BOB_RADIUS: f64 = 0.1;
/// The complete elliptic integral K(sin 45°), for a release from level.
const ELLIPTIC_K: f64 = 1.854_074_677_301_372;
const LINKS: usize = 20;
const LINK_LENGTH: f32 = 0.5;
const LOAD_RADIUS: f32 = 0.5;

fn pivot(y: f32) -> Body {
    Body::fixed(Shape::Sphere(0.01), [0.0, y, 0.0])
}

/// A bob 1 m from its hinge, which would hang at y = 0.
fn pendulum() -> Scene {
    let hinge = Joint { kind: JointKind::Hinge(None), bodies: [1, 0], anchors: [[0.0; 3], [-1.0, 0.0, 0.0]] };
    Scene { joints: vec![hinge], ..Scene::of([ball(BOB_RADIUS as f32, [1.0, 1.0, 0.0], [0.0; 3]), pivot(1.0)]) }
}

pub fn period(lab: &Lab) -> Result<Reading> {
    let x: Vec<f64> = lab.film(&pendulum(), 5.0)?.of(0).map(|now| now.position.x).collect();
    let leftward = x.windows(2).enumerate().filter(|(_, x)| x[0] > 0.0 && x[1] <= 0.0);
    let passes: Vec<f64> = leftward.map(|(step, x)| (step as f64 + x[0] / (x[0] - x[1])) * f64::from(DT)).collect();
    let [first, second, ..] = passes[..] else { return reading(false, "does not swing".into()) };
    let right = 4.0 * ELLIPTIC_K * ((1.0 + 0.4 * BOB_RADIUS * BOB_RADIUS) / G).sqrt();
    let error = 1e2 * ((second - first) / right - 1.0).abs();
    reading(error < 1.0, format!("{}%", number(error)))
}

pub fn pendulum_energy(lab: &Lab) -> Result<Reading> {
    let scene = pendulum();
    let (film, inertia) = (lab.film(&scene, 60.0)?, Inertia::of(&scene.bodies[0]));
    let percent = |bob| 1e2 * inertia.energy(&bob) / (inertia.mass() * G);
    let (end, most) = (percent(film.end()[0]), worst(film.of(0).map(percent)));
    reading(end >= 99.0 && most <= 100.5, format!("{end:.2}%, at most {most:.2}%"))
}

/// The step response of a damped oscillator, from 0 to 1.
fn response(spring: Spring, time: f64) -> f64 {
    let (rate, ratio) = (TAU * f64::from(spring.hertz), f64::from(spring.damping_ratio));
    let (decay, swing) = (ratio * rate, rate * (1.0 - ratio * ratio).sqrt());
    1.0 - libm::exp(-decay * time) * (libm::cos(swing * time) + decay / swing * libm::sin(swing * time))
}

pub fn motor(lab: &Lab) -> Result<Reading> {
    let mut errors = Vec::new();
    for target in [0.3, -1.5, 2.8] {
        let spring = Spring { target, hertz: 1.0, damping_ratio: 0.3 };
        let hinge = Joint { kind: JointKind::Hinge(Some(spring)), bodies: [1, 0], anchors: [[0.0; 3]; 2] };
        let film = lab.film(&Scene { joints: vec![hinge], ..space([cube([0.0; 3]), pivot(0.0)]) }, 3.0)?;
        errors.extend(film.of(0).enumerate().map(|(step, now)| {
            let right = f64::from(target) * response(spring, step as f64 * f64::from(DT));
            (now.rotation * DVec3::X).angle_between(DQuat::from_rotation_z(right) * DVec3::X) / f64::from(target)
        }));
    }
    let error = 1e2 * worst(errors);
    reading(error < 3.0, format!("{}%", number(error)))
}

/// Links of 1 kg that lie along x from a pivot at `height`, with a ball of `load` kilograms as the last body.
pub fn chain_scene(load: f64, height: f32) -> Scene {
    let half = 0.5 * LINK_LENGTH;
    let link = Body::dynamic(Shape::Capsule { half_height: half - 0.05, radius: 0.05 }, [0.0; 3]);
    let mut scene = Scene::of([pivot(height)]);
    for i in 0..=LINKS {
        let (body, reach) = match i < LINKS {
            true => (weighing(1.0, link.clone()), half),
            false => (weighing(load, ball(LOAD_RADIUS, [0.0; 3], [0.0; 3])), LOAD_RADIUS),
        };
        let position = [i as f32 * LINK_LENGTH + reach, height, 0.0];
        scene.bodies.push(Body { position, ..turned(DQuat::from_rotation_z(-FRAC_PI_2), body) });
        let anchors = [[0.0, if i == 0 { 0.0 } else { half }, 0.0], [0.0, -reach, 0.0]];
        scene.joints.push(Joint { kind: JointKind::Ball, bodies: [i, i + 1], anchors });
    }
    scene
}

/// `allowed` is the stretch, in percent.
pub fn chain(lab: &Lab, load: f64, allowed: f64) -> Result<Reading> {
    let (scene, length) = (chain_scene(load, 0.0), LINKS as f64 * f64::from(LINK_LENGTH));
    let film = lab.film(&scene, 10.0)?;
    let gaps = film.0.iter().map(|frame| scene.joints.iter().map(|joint| gap(joint, frame)).sum());
    let stretch = 1e2 * worst(gaps) / length;
    let swings = film.of(LINKS + 1).any(|ball| ball.position.x < -0.95 * length);
    reading(stretch < allowed && swings, format!("{}%{}", number(stretch), if swings { "" } else { ", falls short" }))
}
