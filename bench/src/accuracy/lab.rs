//! The interface that the accuracy scenes are written against, and their common parts.

use crate::contestant::Contestant;
use crate::mechanics::{Inertia, Motion};
use anyhow::Result;
use bench_protocol::{Body, DT, Job, Scene, Shape, Triangles, V3};
use glam::{DQuat, DVec3};
use std::{error, fmt};

/// Runs scenes on one engine.
pub struct Lab(pub Contestant);

/// Every body's motion at the start and after each step.
pub struct Film(pub Vec<Vec<Motion>>);

/// What was measured, and whether it is right.
pub struct Reading {
    pub right: bool,
    pub text: String,
}

/// The engine lacks a feature that the scene needs.
#[derive(Debug)]
pub struct Unsupported;

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the engine cannot load the scene")
    }
}

impl error::Error for Unsupported {}

pub fn job(scene: &Scene, seconds: f32) -> Job {
    Job { scene: scene.clone(), steps: (seconds / DT).round() as usize, frame_interval: 1, threads: 1, substeps: None }
}

impl Lab {
    pub fn film(&self, scene: &Scene, seconds: f32) -> Result<Film> {
        let trace = self.0.run(&job(scene, seconds))?.ok_or(Unsupported)?;
        Ok(Film(trace.frames.iter().map(|frame| Motion::of_all(frame)).collect()))
    }
}

impl Film {
    pub fn of(&self, body: usize) -> impl Iterator<Item = Motion> {
        self.0.iter().map(move |frame| frame[body])
    }

    pub fn end(&self) -> &[Motion] {
        &self.0[self.0.len() - 1]
    }

    /// From where a body started to where it ended.
    pub fn shift(&self, body: usize) -> DVec3 {
        self.end()[body].position - self.0[0][body].position
    }
}

pub fn reading(right: bool, text: String) -> Result<Reading> {
    Ok(Reading { right, text })
}

/// Counts the runs that go wrong. Each is given its own phase in (0, 1), to vary where within a step things meet.
pub fn tally(runs: u8, verb: &str, goes_wrong: impl Fn(f32) -> Result<bool>) -> Result<Reading> {
    let wrong = (0..runs).map(|run| goes_wrong((f32::from(run) + 0.5) / f32::from(runs)).map(u32::from));
    let wrong = wrong.sum::<Result<u32>>()?;
    reading(wrong == 0, format!("{verb} in {wrong} of {runs}"))
}

pub fn space(bodies: impl IntoIterator<Item = Body>) -> Scene {
    Scene { weightless: true, ..Scene::of(bodies) }
}

pub fn cube(position: V3) -> Body {
    Body::dynamic(Shape::Box([0.5; 3]), position)
}

pub fn ball(radius: f32, position: V3, velocity: V3) -> Body {
    Body { velocity, ..Body::dynamic(Shape::Sphere(radius), position) }
}

pub fn weighing(mass: f64, body: Body) -> Body {
    Body { density: body.density * (mass / Inertia::of(&body).mass()) as f32, ..body }
}

/// Turns a body about the world's origin.
pub fn turned(turn: DQuat, body: Body) -> Body {
    let turn = turn.as_quat();
    let (position, rotation) = (turn * glam::Vec3::from(body.position), turn * glam::Quat::from_array(body.rotation));
    Body { position: position.into(), rotation: rotation.to_array(), ..body }
}

/// A fixed square of 40 m at y = 0, two triangles to a square metre.
pub fn flat_mesh() -> Body {
    let points = (0..41 * 41).map(|i| [(i % 41 - 20) as f32, 0.0, (i / 41 - 20) as f32]).collect();
    let corners = (0..40 * 40).map(|cell: u32| cell / 40 * 41 + cell % 40);
    let faces = corners.flat_map(|i| [[i, i + 41, i + 1], [i + 1, i + 41, i + 42]]).collect();
    Body::fixed(Shape::Mesh(Triangles { points, faces }), [0.0; 3])
}
