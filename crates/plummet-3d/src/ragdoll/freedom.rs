//! How far each limb may turn on its parent.

use super::Ragdoll;
use super::anatomy::Member;
use crate::figure::unknown;
use crate::{Joint, JointKind};
use plummet_core::math::Real;
use plummet_core::{Quat, Result, Transform, Vec3, check};
use std::f32::consts::PI;

/// A clip is looked at this often for how far it goes, in Hz, but no more than so many times.
const SURVEY_RATE: f32 = 60.0;
const MAX_SURVEYS: f32 = 4096.0;

/// What has been said of one limb.
#[derive(Clone, Copy, Debug)]
pub enum Tuning {
    Swing(f32),
    Twist([f32; 2]),
    Hinge(Vec3, [f32; 2]),
}

#[derive(Clone, Copy)]
pub struct Freedom {
    /// In the limb's frame.
    axis: Vec3,
    /// `None` for a hinge.
    swing: Option<f32>,
    twist: [f32; 2],
    /// The limb in its parent's frame.
    pub rest: Transform,
}

/// A joint's twist and the two parts of its swing, with the limb turned so in its parent's frame.
pub fn angles([on_parent, on_limb]: [Quat; 2], turn: Quat) -> Vec3 {
    crate::kernels::joint::angles([on_parent, turn * on_limb], 0.0).0
}

impl Freedom {
    fn frames(&self) -> [Transform; 2] {
        let own = Transform::new(Vec3::ZERO, Quat::from_arc(Vec3::X, self.axis));
        [self.rest * own, own]
    }

    pub fn joint(&self) -> Joint {
        let ([on_parent, on_limb], [low, high]) = (self.frames(), self.twist);
        match self.swing {
            Some(swing) => Joint::from_frames(JointKind::Ball, on_parent, on_limb).cone(swing).limits(low, high),
            None => Joint::from_frames(JointKind::Revolute, on_parent, on_limb).limits(low, high),
        }
    }

    /// `frame` is the limb's rotation at rest, in the figure.
    fn tune(&mut self, tuning: Tuning, frame: Quat) -> Result<()> {
        match tuning {
            Tuning::Swing(_) if self.swing.is_none() => return Err(check::unsupported("a hinge has no swing")),
            Tuning::Swing(swing) => self.swing = Some(checked_swing(swing)?),
            Tuning::Twist(twist) => self.twist = checked_twist(twist)?,
            Tuning::Hinge(axis, range) => {
                self.axis = frame.inverse() * check::direction("the hinge's axis", axis)?;
                (self.swing, self.twist) = (None, checked_twist(range)?);
            }
        }
        Ok(())
    }

    fn admit(&mut self, turn: Quat) {
        let Vec3 { x: twist, y, z } = angles(self.frames().map(|frame| frame.rotation), turn);
        self.twist = [self.twist[0].lesser(twist), self.twist[1].greater(twist)];
        self.swing = self.swing.map(|swing| swing.greater((y * y + z * z).sqrt()));
    }
}

fn checked_swing(swing: f32) -> Result<f32> {
    check::within("the swing", swing, 0.0, PI)
}

fn checked_twist([low, high]: [f32; 2]) -> Result<[f32; 2]> {
    Ok([check::within("the lower limit", low, -PI, PI)?, check::within("the upper limit", high, low, PI)?])
}

impl Ragdoll {
    /// One for each member. The first has no joint, so its own means nothing.
    pub(super) fn freedoms(&self, members: &[Member]) -> Result<Vec<Freedom>> {
        let (skeleton, rest) = (self.figure.skeleton(), self.figure.rest());
        let (swing, twist) = (Some(checked_swing(self.swing)?), checked_twist(self.twist)?);
        let above = |member: &Member| member.parent.map(|parent| members[parent].bone);
        let plain = |member: &Member| Freedom {
            rest: rest.relative(member.bone, above(member)),
            axis: member.axis,
            swing,
            twist,
        };
        let mut freedoms: Vec<Freedom> = members.iter().map(plain).collect();

        let names = || members.iter().map(|member| skeleton.bones()[member.bone].name.as_str());
        for (name, tuning) in &self.tunings {
            let tuned = match names().position(|known| known == name).ok_or_else(|| unknown("limb", name, names()))? {
                0 => Err(check::unsupported("it is the root, which has no joint")),
                limb => freedoms[limb].tune(*tuning, skeleton.rest_frames()[members[limb].bone].rotation),
            };
            tuned.map_err(|error| error.about(format_args!("limb \"{name}\"")))?;
        }
        for clip in &self.clips {
            let duration = self.figure.clip(clip)?.duration();
            let surveys = (duration * SURVEY_RATE).lesser(MAX_SURVEYS) as u16 + 1;
            for survey in 0..=surveys {
                let posture = self.figure.sample(clip, duration * f32::from(survey) / f32::from(surveys))?;
                for (freedom, member) in freedoms.iter_mut().zip(members) {
                    freedom.admit(posture.relative(member.bone, above(member)).rotation);
                }
            }
        }
        Ok(freedoms)
    }
}
