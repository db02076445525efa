//! Bodies that are held to a plane of any tilt. The hold is an unlisted joint to the world.

use super::{BodyMut, BodyRef, JointKind, State};
use crate::kernels::joint::{AxisRule, JointData};
use plummet_core::store::NONE;
use plummet_core::{Quat, Result, Transform, Vec3, check, rigid};

impl BodyRef<'_> {
    /// The normal of the [plane](super::Body::plane) that it is held to.
    pub fn plane(&self) -> Option<Vec3> {
        normal(self.state, self.index)
    }
}

impl BodyMut<'_> {
    /// Holds it to the [plane](super::Body::plane) with this normal through where it is; `None` lets it go.
    pub fn set_plane(&mut self, normal: impl Into<Option<Vec3>>) -> Result<()> {
        let normal = checked(normal.into()).map_err(|error| self.state.blame(self.index, error))?;
        if let Some(joint) = joint(self.state, self.index) {
            self.state.remove_joint(joint);
        }
        normal.map_or(Ok(()), |normal| hold(self.state, self.index, normal))
    }
}

pub(super) fn checked(normal: Option<Vec3>) -> Result<Option<Vec3>> {
    normal.map(|normal| check::direction("the plane's normal", normal)).transpose()
}

fn joint(state: &State, body: u32) -> Option<u32> {
    state.joints.find(state.infos[body].plane?)
}

fn normal(state: &State, body: u32) -> Option<Vec3> {
    Some(state.joints[joint(state, body)?].data.frames[0].rotation * Vec3::X)
}

/// A joint whose x is the normal, through the body as it now is.
fn through(body: &rigid::Body, frame: Quat) -> JointData {
    let mut rules = JointKind::SixAxis.rules();
    rules.axes[1..4].fill(AxisRule::free());
    let frames =
        [Transform::new(Vec3::ZERO, frame), Transform::new(body.local_centre, body.rotation.inverse() * frame)];
    JointData::new(JointKind::SixAxis, frames, body.centre, rules)
}

/// Holds a body that is not held yet.
pub(super) fn hold(state: &mut State, body: u32, normal: Vec3) -> Result<()> {
    let mut joint = rigid::Joint::new([NONE, body], through(&state.bodies[body], Quat::from_arc(Vec3::X, normal)));
    joint.listed = false;
    let joint = state.add_joint(joint)?;
    state.infos[body].plane = Some(state.joints.id(joint));
    follow(state, body, false);
    Ok(())
}

/// After an edit: takes the plane along if the body has `moved`, and takes away the motion that it forbids.
pub(super) fn follow(state: &mut State, index: u32, moved: bool) {
    let Some((joint, normal)) = joint(state, index).zip(normal(state, index)) else { return };
    if moved {
        let data = through(&state.bodies[index], state.joints[joint].data.frames[0].rotation);
        state.edit_joint(joint, data, false);
    }
    let body = &mut state.bodies[index];
    if body.is_dynamic() {
        body.linear_velocity -= normal * normal.dot(body.linear_velocity);
        body.angular_velocity = normal * normal.dot(body.angular_velocity);
        body.constrain_velocity();
    }
}
