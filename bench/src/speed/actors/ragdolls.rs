//! Two hundred people of 16 limbs, who fall into a heap from a column three by three.

use super::{Clock, Trial};
use crate::contestant::Contestant::{Box3d, Rapier, RapierSimd8};
use crate::speed::STEPS;
use crate::speed::scenes::{centred, floor, hash};
use anyhow::{Context, Result, bail};
use bench_protocol::{self as neutral, Scene, Socket, Trace};
use plummet::d3::*;
use std::collections::BTreeMap;

#[allow(dead_code)]
#[path = "../../../../crates/plummet-gallery/src/mannequin.rs"]
mod mannequin;

const COUNT: usize = 200;
const FLOOR: f32 = 60.0;

pub const TRIAL: Trial = Trial {
    name: "200 ragdolls",
    quality: "mm widest gap in a joint",
    ours,
    peers: &[Box3d, Rapier, RapierSimd8],
    scene,
    judge,
};

fn populate(world: &mut World) -> Result<()> {
    world.add_body(Body::fixed(Shape::cuboid(2.0 * FLOOR, 2.0, 2.0 * FLOOR)).at([0.0, -1.0, 0.0]))?;
    let form = Ragdoll::new(&mannequin::figure()?);
    for i in 0..COUNT {
        let turn = Quat::from([0, 1, 2, 3].map(|channel| hash(i, channel))).normalize();
        let middle = Vec3::new(centred(i % 3, 3, 1.9), 1.5 + 1.9 * (i / 9) as f32, centred(i / 3 % 3, 3, 1.9));
        world.add_ragdoll(form.clone().rotated(turn).at(middle - turn * Vec3::Y * 0.9))?;
    }
    Ok(())
}

fn ours(clock: &mut Clock) -> Result<f64> {
    let (mut world, mut widest) = (clock.world()?, 0.0_f32);
    populate(&mut world)?;
    for step in 1..=STEPS {
        clock.step(&mut world, |_| Ok(()))?;
        let frames = world.joints().filter(|_| step % 10 == 0).map(|joint| joint.frames());
        widest = frames.fold(widest, |widest, [a, b]| a.position.distance(b.position).max(widest));
    }
    Ok(1e3 * f64::from(widest))
}

/// Each limb has its capsule's frame, and the mass and inertia that Plummet has given it.
fn scene() -> Result<Scene> {
    let (mut world, mut scene, mut known) = (World::new(), Scene::of([floor(FLOOR)]), BTreeMap::new());
    populate(&mut world)?;
    for (family, limb) in (0..).zip(world.ragdolls()).flat_map(|(i, it)| it.limbs().map(move |limb| (i, limb))) {
        let body = world.body(limb.body)?;
        let collider = body.colliders().next().context("a limb has no collider")?;
        let ShapeKind::Capsule { radius, length, .. } = collider.shape().kind() else { bail!("a limb is no capsule") };
        let (pose, (moments, axes)) = (body.pose() * collider.transform(), body.inertia());
        let along = |axis: Vec3| (axes.inverse() * (collider.transform().rotation * axis)).to_array().map(|it| it * it);
        let moments = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| moments.dot(along(axis).into()));
        let shape = neutral::Shape::Capsule { half_height: 0.5 * length, radius };
        let plain = neutral::Body::dynamic(shape, pose.position.to_vec3().into());
        let (rotation, weight) = (pose.rotation.into(), Some((body.mass(), moments)));
        known.insert(limb.body, (scene.bodies.len(), pose));
        scene.bodies.push(neutral::Body { rotation, weight, family: Some(family), ..plain });
    }
    for joint in world.joints() {
        let ends = joint.bodies().map(|body| known[&body.expect("a socket is between two limbs")]);
        let frames = [0, 1].map(|end| joint.frames()[end].relative_to(ends[end].1));
        let (swing, twist) = (joint.cone().0, joint.limits_on(Axis::TurnX).into());
        let kind = neutral::JointKind::Socket(Socket { frames: frames.map(|it| it.rotation.into()), swing, twist });
        let (bodies, anchors) = (ends.map(|end| end.0), frames.map(|frame| frame.translation.into()));
        scene.joints.push(neutral::Joint { kind, bodies, anchors });
    }
    Ok(scene)
}

fn judge(scene: &Scene, trace: &Trace) -> f64 {
    let gaps = trace.frames.iter().flat_map(|frame| {
        scene.joints.iter().map(|joint| {
            let [a, b] = [0, 1].map(|end| {
                let state = frame[joint.bodies[end]];
                Pose::new(state.position, state.rotation).to_world(joint.anchors[end])
            });
            a.distance(b)
        })
    });
    1e3 * f64::from(gaps.fold(0.0, f32::max))
}
