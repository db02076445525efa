//! A frame's viewpoint as a `kiss3d` camera.

use crate::camera::Fit;
use crate::draw::DrawList;
use kiss3d::camera::Camera3d;
use kiss3d::event::WindowEvent;
use kiss3d::glamx::glam::camera::rh::proj::opengl;
use kiss3d::glamx::{Mat4, Pose3, Quat, Vec3};
use kiss3d::window::Canvas;

/// Every scene is moved and scaled so that the eye looks at the origin from this far. Shadows, fog and depth then work
/// alike for a teaspoon and a town.
pub(super) const FOCUS: f32 = 10.0;
pub(super) const FARTHEST: f32 = 100.0 * FOCUS;
const NEAREST: f32 = 0.02 * FOCUS;

pub(super) struct Eye {
    pose: Pose3,
    projection: Mat4,
}

impl Eye {
    /// `size` is the window's, in pixels.
    pub fn new(list: &DrawList, size: [f32; 2]) -> Self {
        let rotation = Quat::from_array(list.viewpoint.rotation.to_array());
        let widening = size[1] / (list.size[1] * Fit::new(list.size, size).scale);
        let angle = 2.0 * libm::atanf(libm::tanf(0.5 * list.viewpoint.field_of_view) * widening);
        let projection = opengl::perspective(angle, size[0] / size[1], NEAREST, FARTHEST);
        Self { pose: Pose3::from_parts(rotation * Vec3::Z * FOCUS, rotation), projection }
    }
}

impl Camera3d for Eye {
    fn handle_event(&mut self, _: &Canvas, _: &WindowEvent) {}

    fn update(&mut self, _: &Canvas) {}

    fn eye(&self) -> Vec3 {
        self.pose.translation
    }

    fn view_transform(&self) -> Pose3 {
        self.pose.inverse()
    }

    fn transformation(&self) -> Mat4 {
        self.projection * self.view_transform().to_mat4()
    }

    fn inverse_transformation(&self) -> Mat4 {
        self.transformation().inverse()
    }

    fn clip_planes(&self) -> (f32, f32) {
        (NEAREST, FARTHEST)
    }

    fn view_transform_pair(&self, _: usize) -> (Pose3, Mat4) {
        (self.view_transform(), self.projection)
    }
}
