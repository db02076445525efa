//! Picking bodies up with the mouse.

use crate::Stage;
use plummet::d3::{BodyHandle, BodyKind, GrabHandle, Object, SoftBodyHandle};
use plummet_core::{Point, Result, Vec3};

/// How far the pointer reaches, as a multiple of the distance from the eye to what it looks at.
const REACH: f32 = 100.0;

#[derive(Clone, Copy)]
pub(crate) struct Drag {
    held: Held,
    /// In front of the eye.
    depth: f32,
}

#[derive(Clone, Copy)]
enum Held {
    Body(BodyHandle, GrabHandle),
    Vertex(SoftBodyHandle, usize),
}

impl Stage {
    /// Lets the mouse pick up a dynamic or a soft body, slide it across the view, and throw it. In 2D it also picks up
    /// particles. Call this in every update.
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
        self.drag.take_if(|drag| match drag.held {
            Held::Body(_, grab) => self.world.grab_mut(grab).is_err(),
            Held::Vertex(soft, vertex) => self.world.soft_body(soft).and_then(|soft| soft.position(vertex)).is_err(),
        });
        let Some(Drag { held, depth }) = self.drag else { return Ok(()) };
        let (eye, direction) = self.mouse_ray()?;
        let target = eye + direction * (depth / direction.dot(self.forward()?));
        match held {
            Held::Body(_, grab) => self.world.grab_mut(grab)?.move_to(target),
            Held::Vertex(soft, vertex) => self.world.soft_body_mut(soft)?.grab(vertex, target),
        }
    }

    /// The rigid 3D body that the mouse is holding.
    pub fn dragged(&self) -> Option<BodyHandle> {
        self.drag.and_then(|drag| if let Held::Body(body, _) = drag.held { Some(body) } else { None })
    }

    /// Lets go of the body that the mouse is holding, if any.
    pub fn let_go(&mut self) {
        self.let_go_2d();
        // A grab that has gone already needs no releasing.
        match self.drag.take().map(|drag| drag.held) {
            Some(Held::Body(_, grab)) => _ = self.world.release(grab),
            Some(Held::Vertex(soft, _)) => _ = self.world.soft_body_mut(soft).map(|mut soft| soft.release()),
            None => {}
        }
    }

    fn pick(&mut self, place: [f32; 2]) -> Result<Option<Drag>> {
        let ((eye, direction), reach) = (self.ray_through(place)?, REACH * self.viewpoint(1.0)?.distance);
        let Some(hit) = self.world.ray(eye, eye + direction * reach)?.first() else { return Ok(None) };
        let depth = (hit.point - eye).dot(self.forward()?);
        Ok(self.take_hold(hit.object, hit.point)?.map(|held| Drag { held, depth }))
    }

    fn take_hold(&mut self, object: Object, point: Point) -> Result<Option<Held>> {
        Ok(match object {
            Object::SoftBody(soft) => Some(Held::Vertex(soft, self.world.soft_body(soft)?.nearest_vertex(point))),
            _ => match object.body() {
                Some(body) if self.world.body(body)?.kind() == BodyKind::Dynamic => {
                    Some(Held::Body(body, self.world.grab(body, point)?))
                }
                _ => None,
            },
        })
    }

    fn forward(&self) -> Result<Vec3> {
        Ok(self.viewpoint(1.0)?.rotation * -Vec3::Z)
    }
}
