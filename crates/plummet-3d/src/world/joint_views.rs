//! What can be read and changed of a joint in 3D alone.

use crate::names::*;

/// Of the springs that aim a joint.
const AIMING_HERTZ: f32 = 4.0;

impl JointRef<'_> {
    /// Where its frame on each body is in the world. A path's first frame is on the curve, beside the second. A pulley's are
    /// at the first hook and on the first body.
    pub fn frames(&self) -> [Pose; 2] {
        [0, 1].map(|side| {
            let mut pose = self.data().pose(side, self.ends()[side]);
            if let Some(station) = self.data().station(self.ends()).filter(|_| side == 0) {
                pose = Pose::new(pose.to_world(station.point), pose.rotation * station.frame);
            }
            Pose::new(pose.position, pose.rotation * self.data().rolling().inverse())
        })
    }

    /// The half-angles of its cone, for swings about y and about z; infinite where there is none.
    pub fn cone(&self) -> (f32, f32) {
        self.data().rules().inverse_cone.map(|inverse| 1.0 / inverse).into()
    }

    /// The curve that it follows, for drawing.
    pub(crate) fn track(&self) -> Vec<Point> {
        self.path_points()
    }
}

impl JointMut<'_> {
    /// Swings a ball joint's main axis towards a direction of the world, as far as its cone allows, with critically damped
    /// springs of 4 Hz and at most `strength` N m each. The aim then turns with the first body.
    pub fn drive_toward(&mut self, direction: impl Into<Vec3>, strength: f32) -> Result<()> {
        let view = self.view();
        if view.kind() != JointKind::Ball || view.data().rolled != 0 {
            return Err(check::unsupported("only a Ball joint that can swing both ways can be aimed"));
        }
        let local = view.frames()[0].rotation.inverse() * check::direction("the direction", direction.into())?;
        let (swing, [over_y, over_z]) =
            (Quat::from_arc(Vec3::X, local).to_rotation_vector(), view.data().rules().inverse_cone);
        let swing = swing / swing.scale(Vec3::new(0.0, over_y, over_z)).length().max(1.0);
        let motor = |angle| Some(Motor::position(angle).frequency(AIMING_HERTZ, 1.0).strength(strength));
        self.edit_all([Edit::Motor(Some(Axis::TurnY), motor(swing.y)), Edit::Motor(Some(Axis::TurnZ), motor(swing.z))])
    }

    /// See [`Joint::elliptical_cone`].
    pub fn set_cone(&mut self, about_y: f32, about_z: f32) -> Result<()> {
        self.edit(Edit::Own(OwnEdit::Cone([about_y, about_z])))
    }
}
