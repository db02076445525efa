//! What Plummet's step costs on the hard scenes, against twins that are easy.

use super::joints::chain_scene;
use super::lab::{job, weighing};
use super::stacks::{column_scene, heavy_scene};
use crate::adapter::Plummet;
use crate::speed::{mean_milliseconds, scenes::floor};
use crate::table::{self, number};
use anyhow::Result;
use bench_protocol::{Body, Job, Scene, Shape};

const SECONDS: f32 = 4.0;

/// Adds 2,000 bricks of 1 kg in bond, eight high, with one face at x = `from`.
fn with_pile(mut scene: Scene, from: f32) -> Scene {
    scene.bodies.extend((0..2000).map(|i| {
        let (layer, column, row) = (i / 250, i % 10, i % 250 / 10 - 12);
        let bond = 0.25 * (layer % 2) as f32;
        let place = [from + 0.25 + 0.5 * column as f32 + bond, 0.125 + 0.25 * layer as f32, 0.5 * row as f32 + bond];
        weighing(1.0, Body::dynamic(Shape::Box([0.25, 0.125, 0.25]), place))
    }));
    scene
}

fn wrecking(load: f64) -> Scene {
    let mut scene = chain_scene(load, 11.5);
    scene.bodies.push(floor(50.0));
    with_pile(scene, -2.0)
}

fn step_us(scene: &Scene) -> Result<f64> {
    let job = Job { frame_interval: usize::MAX, ..job(scene, SECONDS) };
    Ok(1e3 * mean_milliseconds(&bench_protocol::run(&job, &mut Plummet::load(&job)?).step_times))
}

pub fn print(rounds: usize) -> Result<()> {
    let heavy = |mass| heavy_scene(mass, 0.0);
    let pairs = [
        ("Chain with 1,000 kg", [1000.0, 1.0].map(|load| chain_scene(load, 0.0))),
        ("Chain with 100 kg", [100.0, 1.0].map(|load| chain_scene(load, 0.0))),
        ("Heavy cube", [1000.0, 1.0].map(heavy)),
        ("Column of 30, against ten columns of 3", [30, 3].map(column_scene)),
        ("Heavy cube touching 2,000 bricks", [1000.0, 1.0].map(|mass| with_pile(heavy(mass), 0.5))),
        ("Chain with 1,000 kg swung into 2,000 bricks", [1000.0, 1.0].map(wrecking)),
    ];
    table::header(["Scene", "Step (µs)", "With equal masses (µs)", "Ratio"]);
    for (name, [hard, easy]) in pairs {
        let (mut hard_us, mut easy_us) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..rounds {
            (hard_us, easy_us) = (hard_us.min(step_us(&hard)?), easy_us.min(step_us(&easy)?));
        }
        let ratio = hard_us / easy_us;
        table::row([name.into(), number(hard_us), number(easy_us), format!("{ratio:.2}")]);
    }
    Ok(())
}
