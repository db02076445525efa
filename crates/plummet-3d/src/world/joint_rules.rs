//! The rules that only 3D joints have: cones, paths, and the choice of the axis that twists.

use crate::names::*;

/// The narrowest cone, in radians. Its inverse has to be finite.
const NARROWEST_CONE: f32 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum OwnEdit {
    Cone([f32; 2]),
}

impl OwnEdit {
    pub(crate) fn apply(self, data: &JointData, rules: &mut Rules<f32>) -> Result<()> {
        let Self::Cone(angles) = self;
        data.inverse_cone(angles).map(|inverse| rules.inverse_cone = inverse)
    }
}

impl JointKind {
    /// The kind that is made axis by axis.
    pub(crate) const GENERAL: Self = Self::SixAxis;

    /// The axes that can be limited and driven, the main one first.
    pub(crate) fn adjustable(self) -> &'static [Axis] {
        match self {
            Self::Weld => &[],
            Self::Revolute => &[Axis::TurnX],
            Self::Prismatic | Self::Distance | Self::Cable | Self::Path | Self::Pulley => &[Axis::MoveX],
            Self::Ball => &[Axis::TurnX, Axis::TurnY, Axis::TurnZ],
            Self::SixAxis => &Axis::ALL,
        }
    }

    pub(crate) fn needs_more_than_frames(self) -> bool {
        matches!(self, Self::Path | Self::Pulley)
    }
}

impl JointData {
    /// The place of one of the user's axes among the six.
    pub(crate) fn place_of(&self, axis: Axis) -> usize {
        axis as usize / 3 * 3 + (axis as usize + 3 - self.rolled) % 3
    }

    fn inverse_cone(&self, angles: [f32; 2]) -> Result<[f32; 2]> {
        if !self.kind.adjustable().contains(&Axis::TurnY) || self.rolled != 0 {
            return Err(check::unsupported("only a joint whose main axis can swing has a cone"));
        }
        let inverse = |angle| {
            check::within("the cone's half-angle", angle, 0.0, f32::INFINITY)
                .map(|angle| 1.0 / angle.max(NARROWEST_CONE))
        };
        Ok([inverse(angles[0])?, inverse(angles[1])?])
    }

    /// Makes a lone turning axis the twist, which alone can count whole turns.
    pub(crate) fn roll(&mut self) {
        let mut rules = *self.rules();
        self.rolled = match [3, 4, 5].map(|axis| rules.axes[axis] == AxisRule::locked()) {
            [true, false, true] if rules.inverse_cone == [0.0; 2] => 1,
            [true, true, false] if rules.inverse_cone == [0.0; 2] => 2,
            _ => return,
        };
        rules.axes.chunks_mut(3).for_each(|axes| axes.rotate_left(self.rolled));
        self.powered.chunks_mut(3).for_each(|axes| axes.rotate_left(self.rolled));
        self.friction.chunks_mut(3).for_each(|axes| axes.rotate_left(self.rolled));
        self.set_rules(rules);
        let roll = self.rolling();
        self.frames.iter_mut().for_each(|frame| frame.rotation = frame.rotation * roll);
    }

    /// From the user's frames to those here.
    pub(crate) fn rolling(&self) -> Quat {
        let third = Quat::from_xyzw(0.5, 0.5, 0.5, 0.5);
        [Quat::IDENTITY, third, third.inverse()][self.rolled]
    }

    /// Limits as far as an open path allows them.
    pub(crate) fn reachable(&self, bounds: [f32; 2]) -> [f32; 2] {
        match self.path.as_ref().filter(|path| !path.curve.looping) {
            Some(path) => bounds.map(|bound| bound.clamp(0.0, path.curve.length())),
            None => bounds,
        }
    }

    /// The square of the swing as a share of the cone.
    pub(crate) fn swing_share(&self, positions: &[f32; 6]) -> f32 {
        let swing = [0, 1].map(|axis| positions[4 + axis] * self.rules().inverse_cone[axis]);
        swing[0] * swing[0] + swing[1] * swing[1]
    }
}
