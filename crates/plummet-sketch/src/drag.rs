//! Picking bodies up with the mouse.

use crate::Stage;
use plummet::d3::{BodyHandle, BodyKind, GrabHandle};
use plummet_core::{Result, Vec3};

/// How far the pointer reaches, as a multiple of the distance from the eye to what it looks at.
const REACH: f32 = 100.0;

#[derive(Clone, Copy)]
pub(crate) struct Drag {
    grab: GrabHandle,
    body: BodyHandle,
    /// In front of the eye.
    depth: f32,
}

impl Stage {
    /// Lets the mouse pick up a dynamic body, slide it across the view, and throw it. In 2D it also picks up
    /// particles and soft bodies. Call this in every update.
    pub fn drag_bodies(&mut self) -> Result<()> {
        let mouse = self.mouse();
        if mouse.pressed || !mouse.held {
            self.let_go();
        }
        if mouse.pressed && mouse.held {
            self.hold = self.pick_2d(self.window_2d.to_world(mouse.pressed_at))?;
            self.drag = if self.hold.is_none() { self.pick(mouse.pressed_at)? } else { None };
        }
        self.pull_2d(self.window_2d.to_world(mouse.position));
        // The sketch may have removed the body or rolled the world back, and so ended the grab.
        self.drag.take_if(|drag| self.world.grab_mut(drag.grab).is_err());
        if let Some(Drag { grab, depth, .. }) = self.drag {
            let (eye, direction) = self.mouse_ray()?;
            let target = eye + direction * (depth / direction.dot(self.forward()?));
            self.world.grab_mut(grab)?.move_to(target)?;
        }
        Ok(())
    }

    /// The 3D body that the mouse is holding.
    pub fn dragged(&self) -> Option<BodyHandle> {
        self.drag.map(|drag| drag.body)
    }

    /// Lets go of the body that the mouse is holding, if any.
    pub fn let_go(&mut self) {
        self.let_go_2d();
        if let Some(drag) = self.drag.take() {
            // A grab that has gone already needs no releasing.
            self.world.release(drag.grab).ok();
        }
    }

    fn pick(&mut self, place: [f32; 2]) -> Result<Option<Drag>> {
        let ((eye, direction), reach) = (self.ray_through(place)?, REACH * self.viewpoint(1.0)?.distance);
        let Some(hit) = self.world.ray(eye, eye + direction * reach)?.first() else { return Ok(None) };
        let Some(body) = hit.object.body() else { return Ok(None) };
        if self.world.body(body)?.kind() != BodyKind::Dynamic {
            return Ok(None);
        }
        let depth = (hit.point - eye).dot(self.forward()?);
        Ok(Some(Drag { grab: self.world.grab(body, hit.point)?, body, depth }))
    }

    fn forward(&self) -> Result<Vec3> {
        Ok(self.viewpoint(1.0)?.rotation * -Vec3::Z)
    }
}
