//! Adding, finding and removing bodies.

use super::{Body, BodyHandle, BodyMut, BodyRef, World, plane};
use crate::Shape;
use plummet_core::{Point, Result};

impl World {
    /// Adds a body, or names the number or shape that is wrong with it.
    pub fn add_body(&mut self, body: Body) -> Result<BodyHandle> {
        let state = &mut self.rigid.state;
        let normal = plane::checked(body.plane)?;
        let index = state.add_body(body.def, body.colliders.into_iter().map(|collider| collider.0).collect())?;
        normal.map_or(Ok(()), |normal| plane::hold(state, index, normal))?;
        Ok(BodyHandle(state.infos.id(index)))
    }

    /// Removes a body with its colliders and joints, and wakes whatever it held up.
    pub fn remove_body(&mut self, body: BodyHandle) -> Result<()> {
        let state = &mut self.rigid.state;
        state.remove_body(state.find_body(body.0)?);
        Ok(())
    }

    /// A view of a body.
    pub fn body(&self, body: BodyHandle) -> Result<BodyRef<'_>> {
        let state = &self.rigid.state;
        Ok(BodyRef { index: state.find_body(body.0)?, state })
    }

    /// The means to change a body.
    pub fn body_mut(&mut self, body: BodyHandle) -> Result<BodyMut<'_>> {
        let state = &mut self.rigid.state;
        Ok(BodyMut { index: state.find_body(body.0)?, state })
    }

    /// Every body but the ground, oldest first.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let state = &self.rigid.state;
        state.infos.indices().filter(|&index| Some(index) != state.ground).map(move |index| BodyRef { state, index })
    }

    /// The oldest body of this name.
    pub fn find_body(&self, name: &str) -> Option<BodyHandle> {
        self.bodies().find(|body| body.name() == Some(name)).map(|body| body.handle())
    }

    /// Puts an endless level floor at this height, or moves the one there is. It is a static body that listings
    /// leave out; remove it like any other.
    pub fn set_ground(&mut self, height: f64) -> Result<BodyHandle> {
        let position = Point::new(0.0, height, 0.0);
        if let Some(ground) = self.ground() {
            self.body_mut(ground)?.set_position(position)?;
            return Ok(ground);
        }
        let ground = self.add_body(Body::fixed(Shape::plane()).at(position).name("ground"))?;
        self.rigid.state.ground = Some(ground.0.index);
        Ok(ground)
    }

    /// The ground, if there is one.
    pub fn ground(&self) -> Option<BodyHandle> {
        self.rigid.state.ground.map(|index| BodyHandle(self.rigid.state.infos.id(index)))
    }
}
