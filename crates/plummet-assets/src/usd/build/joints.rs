//! Joints, with their limits and motors.

use glam::DVec3;
use plummet_3d::{Axis, Joint, JointKind, Motor};

use super::{point, transform};
use crate::usd::model::{self, Drive, Freedom, JointKind as Kind};

pub(super) fn joint(source: &model::Joint) -> Joint {
    let (mut frames, mut origin) = (source.frames, DVec3::ZERO);
    if let Some(world) = source.bodies.iter().position(Option::is_none) {
        origin = std::mem::take(&mut frames[world].position);
    }
    let [first, second] = frames.map(transform);
    let new = |kind| {
        let joint = Joint::from_frames(kind, first, second).world_origin(point(origin));
        joint.name(&source.paths[0]).collides(source.collide)
    };
    match source.kind {
        Kind::Weld => new(JointKind::Weld),
        Kind::Hinge(freedom) => allow(new(JointKind::Revolute), Axis::TurnX, freedom),
        Kind::Slider(freedom) => allow(new(JointKind::Prismatic), Axis::MoveX, freedom),
        Kind::Ball([about_y, about_z]) => new(JointKind::Ball).elliptical_cone(at_most(about_y), at_most(about_z)),
        Kind::Distance { min, max, drive } => {
            allow(new(JointKind::Distance), Axis::MoveX, Freedom { locked: false, low: min, high: max, drive })
        }
        Kind::SixAxis(ref freedoms) => {
            let axes = Axis::ALL.into_iter().zip(**freedoms);
            axes.fold(new(JointKind::SixAxis), |joint, (axis, freedom)| allow(joint, axis, freedom))
        }
    }
}

fn at_most(bound: Option<f64>) -> f32 {
    bound.map_or(f32::INFINITY, |bound| bound as f32)
}

fn allow(joint: Joint, axis: Axis, freedom: Freedom) -> Joint {
    if freedom.locked {
        return joint.limits_on(axis, 0.0, 0.0);
    }
    let joint = joint.limits_on(axis, freedom.low.map_or(f32::NEG_INFINITY, |low| low as f32), at_most(freedom.high));
    match freedom.drive {
        Some(drive) => joint.motor_on(axis, motor(drive)),
        None => joint,
    }
}

fn motor(drive: Drive) -> Motor {
    let gains = if drive.per_mass { Motor::gains_per_mass } else { Motor::gains };
    let motor = Motor::position(drive.position as f32).at_speed(drive.velocity as f32);
    gains(motor, drive.stiffness as f32, drive.damping as f32).strength(at_most(drive.max_force))
}
