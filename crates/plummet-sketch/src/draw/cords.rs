//! Drawing rods, cables and ropes, and the tensegrities that they hold up.

use super::{Canvas, Color, Look};
use plummet::d3::{BodyHandle, JointKind, JointRef, TensegrityHandle};
use plummet_core::Point;

const CORD: Color = Color::hex(0x30343A);
/// A cord's radius, as a share of the camera's distance, so that it shows in a scene of any size.
const THICKNESS: f32 = 0.0013;

impl Canvas<'_> {
    /// Draws a tensegrity's struts in the current fill, and its cables as dark lines.
    pub fn tensegrity(&mut self, tensegrity: TensegrityHandle) -> &mut Self {
        let world = &self.stage.world;
        match world.tensegrity(tensegrity) {
            Ok(form) => {
                form.struts().for_each(|strut| _ = self.body(strut));
                form.cables().flat_map(|(cable, _)| world.joint(cable)).for_each(|cable| self.cord(cable));
                self
            }
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn cords(&mut self) {
        self.stage.world.joints().for_each(|joint| self.cord(joint));
    }

    /// Joints of other kinds, and those of disabled bodies, do not show.
    fn cord(&mut self, joint: JointRef) {
        let (through, ends) = match (joint.rope(), joint.kind()) {
            (Some([from, over, and, to]), _) => (Some([over, and]), [from, to]),
            (_, JointKind::Distance | JointKind::Cable) => (None, joint.frames().map(|frame| frame.position)),
            _ => return,
        };
        let [Some(from), Some(to)] = [0, 1].map(|end| self.carried(joint.bodies()[end], ends[end])) else { return };
        let radius = THICKNESS * self.list.viewpoint.distance;
        self.group(|canvas| {
            canvas.at(Point::ORIGIN).fill(Look::new(CORD).roughness(0.8));
            through.into_iter().flatten().chain([to]).fold(from, |last, next| {
                canvas.line(last, next, radius);
                next
            });
        });
    }

    /// Where a point of a body, or of the world, is in this frame.
    fn carried(&self, body: Option<BodyHandle>, point: Point) -> Option<Point> {
        let Some(body) = body else { return Some(point) };
        let body = self.stage.world.body(body).ok().filter(|body| body.is_enabled())?;
        Some(body.pose_between_steps(self.list.blend).to_world(body.to_local(point)))
    }
}
