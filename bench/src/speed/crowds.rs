//! Crowds of discs and of soft bodies, dropped into a bin in a pixel world with sleeping off. The bin widens with the
//! count, so the pile's depth stays the same.

use super::growth::{self, Scene, THREADS, mean_step};
use super::scenes::hash;
use anyhow::{Result, ensure};
use plummet::d2::{Outline, Particle, SoftBody, Vec2, World};
use std::f32::consts::TAU;

const STEPS: usize = 300;

pub fn print(rounds: usize) -> Result<()> {
    let scenes: [(&str, usize, Scene); 2] = [("Discs", 20_000, discs), ("Soft bodies", 100, soft_bodies)];
    growth::print(&scenes, rounds)
}

/// An empty bin, and places in it that are so many rows deep.
fn bin(count: usize, rows: usize, pitch: f32) -> Result<(World, impl Iterator<Item = Vec2>)> {
    let (mut world, columns) = (World::pixels(), count / rows);
    world.set_bounds([0.0, -1e5], [(columns as f32 + 0.5) * pitch, 0.0])?;
    world.set_threads(THREADS)?;
    world.set_sleeping(false);
    let place = move |i: usize| {
        let (column, row) = (i % columns, i / columns);
        Vec2::new(column as f32 + 0.5 + 0.5 * (row % 2) as f32, -0.5 - row as f32) * pitch
    };
    Ok((world, (0..count).map(place)))
}

fn time(mut world: World) -> Result<f64> {
    let step = mean_step(STEPS, || Ok(world.step(1.0 / 60.0)?))?;
    ensure!(world.overflows() == 0, "the scene has blown up");
    Ok(step)
}

/// Of radii from 4 to 12 pixels, 50 deep.
fn discs(count: usize) -> Result<f64> {
    let (mut world, places) = bin(count, 50, 24.0)?;
    world.set_particles_collide(true);
    for (i, place) in places.enumerate() {
        world.add_particle(Particle::new(place).radius(8.0 + 4.0 * hash(i, 0)))?;
    }
    time(world)
}

/// Discs of 60 points, 5 deep.
fn soft_bodies(count: usize) -> Result<f64> {
    let (mut world, places) = bin(count, 5, 160.0)?;
    let disc = Outline::new((0..60).map(|i| Vec2::from_angle(TAU * i as f32 / 60.0) * 76.4))?;
    for place in places {
        let body = world.add_soft_body(SoftBody::new(&disc).at(place))?;
        ensure!(world.soft_body(body)?.positions().len() == 60, "the default spacing should give 60 points");
    }
    time(world)
}
