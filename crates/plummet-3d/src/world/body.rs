//! What bodies and colliders have in 3D alone.

use super::plane;
use crate::names::*;

/// A body to be [added](super::World::add_body). Its numbers are checked then.
///
/// ```
/// # use plummet_3d::*;
/// let hammer = Body::dynamic(Shape::capsule(0.02, 0.4))
///     .collider(Collider::new(Shape::cuboid(0.15, 0.05, 0.05)).at([0.0, 0.2, 0.0]).density(7800.0))
///     .at([0.0, 2.0, 0.0])
///     .angular_velocity([0.0, 0.0, 6.0])
///     .name("hammer");
/// World::new().add_body(hammer)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Body {
    pub(crate) def: BodyDef,
    pub(crate) colliders: Vec<Collider>,
    pub(crate) plane: Option<Vec3>,
}

impl Body {
    /// A body of this kind with no colliders yet.
    pub fn new(kind: BodyKind) -> Self {
        Self { def: BodyDef::new(kind), colliders: Vec::new(), plane: None }
    }

    /// It slides in the plane with this normal, and turns about the normal alone. A teleport takes the plane along.
    /// For a plane across a world axis, [locks](Body::locks) do the same exactly and at no cost.
    pub fn plane(self, normal: impl Into<Vec3>) -> Self {
        Self { plane: Some(normal.into()), ..self }
    }

    /// What the lift of water is multiplied by for this body.
    pub fn buoyancy_scale(mut self, scale: f32) -> Self {
        self.def.buoyancy_scale = scale;
        self
    }
}

impl World {
    /// Adds a body, or names the number or shape that is wrong with it.
    pub fn add_body(&mut self, body: Body) -> Result<BodyHandle> {
        let state = &mut self.rigid.state;
        let normal = plane::checked(body.plane)?;
        let index = body.add_to(state)?;
        normal.map_or(Ok(()), |normal| plane::hold(state, index, normal))?;
        Ok(BodyHandle(state.infos.id(index)))
    }

    /// The ground, at height zero.
    pub(crate) fn floor(&self) -> Body {
        Body::fixed(Shape::plane())
    }
}

impl Collider {
    /// The shape at its body's origin, as dense as water, with friction 0.5.
    pub fn new(shape: Shape) -> Self {
        Self(ColliderDef::new(shape))
    }
}

impl BodyRef<'_> {
    /// What the lift of water is multiplied by for it.
    pub fn buoyancy_scale(&self) -> f32 {
        self.data().buoyancy_scale
    }
}

impl BodyMut<'_> {
    /// What the lift of water is multiplied by for it.
    pub fn set_buoyancy_scale(&mut self, scale: f32) -> Result<()> {
        self.edit(|state, index| state.set_buoyancy_scale(index, scale))
    }

    /// Makes a change whose error names the body.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut State, u32) -> Result<()>) -> Result<()> {
        let before = (self.data().centred(), self.data().kind);
        change(self.state, self.index).map_err(|error| self.state.blame(self.index, error))?;
        plane::follow(self.state, self.index, before != (self.data().centred(), self.data().kind));
        Ok(())
    }
}
