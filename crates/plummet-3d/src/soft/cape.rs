//! Points that the bones of a skeleton carry.

use super::state::Soft;
use crate::Posture;
use plummet_core::{Point, Pose, Result, Vec3, check};
use std::sync::Arc;

/// A point's place on the skin.
#[derive(Clone, Copy)]
pub struct Carry {
    pub point: u32,
    /// Among the cape's bones.
    pub bone: u32,
    /// In that bone's frame: the place, and the unit direction away from the figure.
    pub place: Vec3,
    pub outward: Vec3,
    /// How far it may get from there; it may be infinite.
    pub sway: f32,
}

#[derive(Default)]
pub struct Skin {
    pub bones: Vec<String>,
    /// In the order of their points.
    pub carries: Vec<Carry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leashes {
    pub sway_scale: f32,
    pub back_stop: Option<f32>,
    pub follows_skin: bool,
}

impl Default for Leashes {
    fn default() -> Self {
        Self { sway_scale: 1.0, back_stop: None, follows_skin: true }
    }
}

impl Leashes {
    pub fn check(&self) -> Result<()> {
        check::within("the scale of the sway", self.sway_scale, 0.0, 1e6)?;
        check::within("the back stop", self.back_stop.unwrap_or(0.0), 0.0, 1e6).map(drop)
    }
}

#[derive(Default)]
pub struct Cape {
    pub skin: Option<Arc<Skin>>,
    /// Of each bone: where it is, and where it is going.
    pub poses: Vec<[Pose; 2]>,
    pub leashes: Leashes,
}

impl Cape {
    /// Without allocating.
    pub fn copy(&mut self, source: &Self) {
        (self.skin, self.leashes) = (source.skin.clone(), source.leashes);
        self.poses.clone_from(&source.poses);
    }

    pub fn carries(&self) -> &[Carry] {
        self.skin.as_ref().map_or(&[], |skin| &skin.carries)
    }

    pub fn carry_of(&self, point: u32) -> Option<&Carry> {
        self.carries().binary_search_by_key(&point, |carry| carry.point).ok().map(|place| &self.carries()[place])
    }

    /// Where a bone is after this share of its way.
    pub fn pose(&self, bone: u32, share: f32) -> Pose {
        let [now, target] = self.poses[bone as usize];
        if share >= 1.0 || now == target { target } else { now.lerp(target, share) }
    }

    pub fn place(&self, carry: &Carry, share: f32) -> Point {
        self.pose(carry.bone, share).to_world(carry.place)
    }

    /// The poses of its bones in a posture.
    pub fn read<'a>(&'a self, posture: &'a Posture) -> Result<impl Iterator<Item = Result<Pose>> + 'a> {
        let skin = self.skin.as_ref().ok_or_else(|| check::unsupported("no skeleton carries it"))?;
        Ok(skin.bones.iter().map(|bone| check::pose(posture.pose_of(bone)?)))
    }
}

impl Soft {
    /// Puts the carried points on their skin with the bones at these poses. The rest go with the first bone.
    pub fn snap(&mut self, poses: &[Pose]) {
        let ([old, _], new) = (self.cape.poses[0], poses[0]);
        self.cape.poses.iter_mut().zip(poses).for_each(|(own, &pose)| *own = [pose; 2]);
        let turn = new.rotation * old.rotation.inverse();
        self.whole.origin = new.to_world(old.to_local(self.whole.origin));
        self.rods.iter_mut().for_each(|rod| rod.frame = (turn * rod.frame).normalize());
        for (point, spot) in (0..).zip(&mut self.spots) {
            let carried = self.cape.carry_of(point).map(|carry| self.cape.place(carry, 1.0) - self.whole.origin);
            spot.at = carried.unwrap_or(turn * spot.at);
            (spot.previous, spot.velocity) = (spot.at, Vec3::ZERO);
        }
        self.slack.clear();
        self.measure();
    }
}
