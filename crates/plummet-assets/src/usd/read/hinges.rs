//! Joins hinges that are stacked on one pair of bodies.
//!
//! MuJoCo describes a hip as three hinges between the same two bodies, and means them in series. Taken as three
//! constraints, each would forbid what the others allow, and the hip would be rigid.

use std::collections::BTreeMap;

use glam::{DMat3, DQuat, DVec3};

use crate::usd::Warning;
use crate::usd::model::{Drive, Frame, Freedom, Joint, JointKind};

/// Axes whose cross product is shorter are one axis, as on a door with two hinges.
const PARALLEL: f64 = 0.02;
/// Axes whose dot product is larger, or anchors further apart in metres, are joined only roughly.
const ROUGH: f64 = 0.005;

/// A hinge as seen from the last joint of its stack.
struct Hinge {
    axis: DVec3,
    anchor: DVec3,
    freedom: Freedom,
}

pub(super) fn join_stacked(joints: Vec<Joint>, warnings: &mut Vec<Warning>) -> Vec<Joint> {
    let mut stacks = BTreeMap::<_, Vec<usize>>::new();
    for (index, joint) in joints.iter().enumerate() {
        let [first, second] = joint.bodies;
        stacks.entry((first.min(second), first.max(second))).or_default().push(index);
    }
    let mut kept: Vec<_> = joints.iter().cloned().map(Some).collect();
    for indices in stacks.into_values().filter(|indices| (2..=3).contains(&indices.len())) {
        let stack: Vec<_> = indices.iter().map(|&index| &joints[index]).collect();
        if let Some((joint, exact)) = join(&stack) {
            let others = joint.paths[1..].join(" and ");
            let roughly = if exact { "" } else { ", at right angles and through one point" };
            let message = format!("this hinge is taken to be in series with {others}: they become one joint{roughly}");
            warnings.push(Warning::new(&joint.paths[0], message));
            indices.iter().for_each(|&index| kept[index] = None);
            kept[indices[0]] = Some(joint);
        }
    }
    kept.into_iter().flatten().collect()
}

/// One joint that turns about all of a stack's axes, and whether those meet at right angles.
fn join(stack: &[&Joint]) -> Option<(Joint, bool)> {
    // A joint's twist axis is fixed in its second body, as only the last hinge's is. That makes two hinges exact.
    let (&last, earlier) = stack.split_last()?;
    let hinges: Vec<_> =
        [&last].into_iter().chain(earlier).map(|joint| seen_from(last, joint)).collect::<Option<_>>()?;
    let normal = DVec3::X.cross(hinges[1].axis);
    let z = normal.normalize_or_zero();
    if normal.length() < PARALLEL || hinges.get(2).is_some_and(|third| third.axis.dot(z).abs() < PARALLEL) {
        return None;
    }
    let axes = DMat3::from_cols(DVec3::X, z.cross(DVec3::X), z);
    // The point of the last hinge's axis that is nearest to the first's.
    let anchor = DVec3::X * (hinges[1].anchor.cross(hinges[1].axis).dot(normal) / normal.length_squared());
    let frame = Frame { position: anchor, rotation: DQuat::from_mat3(&axes) };
    let mut freedoms = [Freedom::LOCKED; 6];
    let mut exact = true;
    for (index, hinge) in hinges.iter().enumerate() {
        let along = hinge.axis.dot(axes.col(index));
        freedoms[3 + index] = if along < 0.0 { reversed(hinge.freedom) } else { hinge.freedom };
        let misfits = [axes.col(index), hinge.anchor - anchor].map(|offset| offset.cross(hinge.axis).length());
        exact &= misfits.iter().all(|&misfit| misfit < ROUGH);
    }
    let joint = Joint {
        paths: stack.iter().flat_map(|joint| joint.paths.clone()).collect(),
        bodies: last.bodies,
        frames: last.frames.map(|own| own * frame),
        kind: JointKind::SixAxis(Box::new(freedoms)),
        collide: stack.iter().all(|joint| joint.collide),
    };
    Some((joint, exact))
}

fn seen_from(last: &Joint, joint: &Joint) -> Option<Hinge> {
    let JointKind::Hinge(freedom) = joint.kind else { return None };
    let same_order = joint.bodies == last.bodies;
    let Frame { position, rotation } = last.frames[0].inverse() * joint.frames[usize::from(!same_order)];
    Some(Hinge {
        axis: rotation * DVec3::X,
        anchor: position,
        freedom: if same_order { freedom } else { reversed(freedom) },
    })
}

/// The same freedom, measured the other way round.
fn reversed(freedom: Freedom) -> Freedom {
    Freedom {
        locked: freedom.locked,
        low: freedom.high.map(|high| -high),
        high: freedom.low.map(|low| -low),
        drive: freedom.drive.map(|drive| Drive { position: -drive.position, velocity: -drive.velocity, ..drive }),
    }
}
