//! Five hundred characters who walk to and fro over hills, each on a bearing of its own, and at times into each other.

use super::{Clock, Trial};
use crate::contestant::Contestant::{Rapier, RapierSimd8};
use crate::speed::STEPS;
use crate::speed::scenes::{centred, hash, hills, terrain_height};
use anyhow::Result;
use bench_protocol::{self as neutral, DT, LEG, Scene, Trace};
use plummet::d3::*;

const COUNT: usize = 500;
/// In m/s.
const SPEED: f32 = 3.0;

pub const TRIAL: Trial = Trial {
    name: "500 characters",
    quality: "% of the wanted distance",
    ours,
    peers: &[Rapier, RapierSimd8],
    scene,
    judge,
};

/// The feet and the velocity of each.
fn walkers() -> impl Iterator<Item = (Vec3, Vec3)> {
    (0..COUNT).map(|i| {
        let (x, z) = (centred(i % 23, 23, 3.8), centred(i / 23, 23, 3.8));
        (Vec3::new(x, terrain_height(x, z) + 0.1, z), Vec3::new(hash(i, 0), 0.0, hash(i, 1)).normalize() * SPEED)
    })
}

fn ours(clock: &mut Clock) -> Result<f64> {
    let (mut world, land, mut frames) = (clock.world()?, hills(), Vec::new());
    world.add_body(Body::fixed(Shape::mesh(land.points, land.faces)?))?;
    let add = |(feet, walk)| Ok((world.add_character(Character::new(0.3, 1.8).at(feet))?, walk));
    let crowd = walkers().map(add).collect::<Result<Vec<_>>>()?;
    let places = |world: &World| world.characters().map(|it| it.position().to_array()).collect::<Vec<_>>();
    for step in 0..STEPS {
        frames.extend((step % 10 == 0).then(|| places(&world)));
        let way = [1.0, -1.0][step / LEG % 2];
        clock.step(&mut world, |world| {
            crowd.iter().try_for_each(|&(who, walk)| world.character_mut(who)?.walk(walk * way))
        })?;
    }
    frames.push(places(&world));
    Ok(progress(&frames))
}

fn scene() -> Result<Scene> {
    let walker = |(feet, walk): (Vec3, Vec3)| {
        let capsule = neutral::Shape::Capsule { half_height: 0.59, radius: 0.3 };
        neutral::Body { walk: Some(walk.into()), ..neutral::Body::dynamic(capsule, (feet + Vec3::Y * 0.91).into()) }
    };
    Ok(Scene::of(walkers().map(walker).chain([neutral::Body::fixed(neutral::Shape::Mesh(hills()), [0.0; 3])])))
}

fn judge(_: &Scene, trace: &Trace) -> f64 {
    progress(&trace.frames.iter().map(|frame| frame.iter().map(|it| it.position).collect()).collect::<Vec<_>>())
}

/// The level distance that they have covered, in hundredths of what they were asked to.
fn progress(frames: &[Vec<[f64; 3]>]) -> f64 {
    let moves = frames.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
    let covered: f64 = moves.map(|(from, to)| (to[0] - from[0]).hypot(to[2] - from[2])).sum();
    100.0 * covered / f64::from(SPEED * DT * (COUNT * STEPS) as f32)
}
