//! A fine cloth that falls over a sphere and boxes, and a thousand ropes that swing.

use super::STEPS;
use super::scenes::{centred, hash};
use super::trial::{Clock, Trial};
use crate::contestant::Contestant::{Rapier, RapierSimd8};
use anyhow::Result;
use bench_protocol::{self as neutral, Cloth, Scene, V3};
use plummet::d3::*;

pub const TRIALS: [Trial; 2] = [
    Trial {
        name: "Cloth of 100 × 100",
        quality: "% most stretch of a thread",
        ours: cloth,
        peers: &[Rapier, RapierSimd8],
        scene,
        judge: |_, trace| trace.cloths.iter().map(|points| thread_stretch(points)).fold(0.0, f64::max),
    },
    Trial {
        name: "1,000 ropes of 32",
        quality: "% most stretch of a rope",
        ours: ropes,
        peers: &[],
        scene: || Ok(Scene::default()),
        judge: |_, _| 0.0,
    },
];

const CLOTH: Cloth = Cloth { centre: [0.0, 1.7, 0.0], side: 4.0, points: 100, mass: 4.0, radius: 0.02 };
const SPHERE: (V3, f32) = ([0.0, 0.7, 0.0], 0.7);
/// Each by its centre and its half extents. The first is the floor.
const BOXES: [(V3, V3); 4] = [
    ([0.0, -0.5, 0.0], [10.0, 0.5, 10.0]),
    ([1.3, 0.4, 0.9], [0.3, 0.4, 0.3]),
    ([-1.2, 0.3, 1.0], [0.4, 0.3, 0.25]),
    ([0.2, 0.5, -1.4], [0.5, 0.5, 0.2]),
];
/// In metres.
const ROPE_LENGTH: f32 = 2.0;

fn scene() -> Result<Scene> {
    let boxes = BOXES.map(|(centre, half)| neutral::Body::fixed(neutral::Shape::Box(half), centre));
    let sphere = neutral::Body::fixed(neutral::Shape::Sphere(SPHERE.1), SPHERE.0);
    Ok(Scene { cloth: Some(CLOTH), ..Scene::of(boxes.into_iter().chain([sphere])) })
}

fn cloth(clock: &mut Clock) -> Result<f64> {
    let mut world = clock.world()?;
    for (centre, [x, y, z]) in BOXES {
        world.add_body(Body::fixed(Shape::cuboid(2.0 * x, 2.0 * y, 2.0 * z)).at(centre))?;
    }
    world.add_body(Body::fixed(Shape::sphere(SPHERE.1)).at(SPHERE.0))?;
    let mesh = SoftMesh::plane(CLOTH.side, CLOTH.side, [CLOTH.points as u32 - 1; 2])?;
    let cloth = world.add_soft_body(SoftBody::new(&mesh).at(CLOTH.centre).mass(CLOTH.mass).radius(CLOTH.radius))?;
    let mut most = 0f64;
    for step in 1..=STEPS {
        clock.step(&mut world, |_| Ok(()))?;
        if step % 10 == 0 {
            let points: Vec<V3> = world.soft_body(cloth)?.positions().map(|at| at.to_vec3().into()).collect();
            most = most.max(thread_stretch(&points));
        }
    }
    Ok(most)
}

/// Of the row or column whose edges have gained the most, in hundredths of its length. A squeezed edge gains nothing.
fn thread_stretch(points: &[V3]) -> f64 {
    let (count, edge) = (CLOTH.points, CLOTH.side / (CLOTH.points - 1) as f32);
    let thread = |first: usize, stride: usize| {
        let place = |i: usize| Vec3::from(points[first + i * stride]);
        (1..count).map(|i| ((place(i) - place(i - 1)).length() - edge).max(0.0)).sum::<f32>()
    };
    let most = (0..count).flat_map(|i| [thread(i * count, 1), thread(i, count)]).fold(0.0, f32::max);
    f64::from(100.0 * most / CLOTH.side)
}

/// Each is let go level from its pin, and its end drags over the ground.
fn ropes(clock: &mut Clock) -> Result<f64> {
    let mut world = clock.world()?;
    world.set_ground(0.0)?;
    for i in 0..1000 {
        let way = Vec3::new(hash(i, 0), 0.0, hash(i, 1)).normalize() * (ROPE_LENGTH / 31.0);
        let rope = SoftBody::rope((0..32_u8).map(|point| way * f32::from(point))).radius(0.02);
        let top = [centred(i % 40, 40, 4.5), 1.8, centred(i / 40, 25, 4.5)];
        world.add_soft_body(rope.at(top).pinned(|at| at == Vec3::ZERO))?;
    }
    let mut longest = 0f32;
    for _ in 0..STEPS {
        clock.step(&mut world, |_| Ok(()))?;
        let lengths = world.soft_bodies().map(|rope| rope.segments().map(|segment| segment.length).sum());
        longest = lengths.fold(longest, f32::max);
    }
    Ok(f64::from(100.0 * (longest / ROPE_LENGTH - 1.0)))
}
