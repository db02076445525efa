//! One iteration of each solver. Each reads the pose and writes the trial, with the target measured from the base.

use super::IkChain;
use super::pose::{turn_between, wrapped};
use plummet_core::Vec2;
use plummet_core::math::Real;
use std::f32::consts::PI;

impl IkChain {
    /// FABRIK's backward pass: with the tip on the target, each segment points back at where its start was. This leaves
    /// the trial's first offset away from the base.
    pub(super) fn trail(&mut self, target: Vec2) {
        let (last, limit) = (self.lengths.len() - 1, self.bend_limit());
        let (old, new) = (&self.pose.offsets, &mut self.trial);
        let mut heading = (old[last + 1] - old[last]).angle();
        new.offsets[last + 1] = target;
        for i in (0..=last).rev() {
            let mut turn = turn_between(Vec2::from_angle(heading), new.offsets[i + 1] - old[i]);
            if i < last {
                turn = turn.within(-limit, limit);
                new.bends[i + 1] = -turn;
            }
            heading = wrapped(heading + turn);
            new.offsets[i] = new.offsets[i + 1] - Vec2::from_angle(heading) * self.lengths[i];
        }
        new.bends[0] = heading;
    }

    /// The backward pass, and then its mirror image from the base.
    pub(super) fn try_fabrik(&mut self, target: Vec2) {
        self.trail(target);
        let (limit, new) = (self.bend_limit(), &mut self.trial);
        let (mut heading, mut direction) = (0.0, Vec2::X);
        new.offsets[0] = Vec2::ZERO;
        for (i, &length) in self.lengths.iter().enumerate() {
            let turn = turn_between(direction, new.offsets[i + 1] - new.offsets[i]);
            new.bends[i] = if i == 0 { turn } else { turn.within(-limit, limit) };
            heading = wrapped(heading + new.bends[i]);
            direction = Vec2::from_angle(heading);
            new.offsets[i + 1] = new.offsets[i] + direction * length;
        }
    }

    /// From the tip to the base, each joint swings all that is beyond it to aim the tip at the target.
    pub(super) fn try_ccd(&mut self, target: Vec2) {
        let (most, mut tip) = (self.max_turn.unwrap_or(PI), self.pose.tip());
        for i in (0..self.lengths.len()).rev() {
            let (joint, old) = (self.pose.offsets[i], self.pose.bends[i]);
            let wanted = old + turn_between(tip - joint, target - joint).within(-most, most);
            let bend = self.max_bend.filter(|_| i > 0).map_or(wrapped(wanted), |limit| wanted.within(-limit, limit));
            tip = joint + (tip - joint).rotated(bend - old);
            self.trial.bends[i] = bend;
        }
        self.trial.lay_out(&self.lengths);
    }
}
