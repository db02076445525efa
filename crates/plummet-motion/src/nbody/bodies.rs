//! Reading and editing the bodies.

use super::NBody;
use crate::check::{self, MAX_POINTS};
use plummet_core::{Result, Vec2};

const MAX_MASS: f32 = 1e12;

/// One body of an [`NBody`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointMass {
    /// Where it is.
    pub position: Vec2,
    /// Per second.
    pub velocity: Vec2,
    /// Up to 10¹². A body with none is pulled, and pulls on nothing.
    pub mass: f32,
}

impl PointMass {
    /// A body at rest.
    pub fn new(position: impl Into<Vec2>, mass: f32) -> Self {
        Self { position: position.into(), velocity: Vec2::ZERO, mass }
    }

    /// The same body with this velocity.
    #[must_use]
    pub fn moving(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    fn checked(self, index: usize) -> Result<Self> {
        let outcome = check::vector("the position", self.position)
            .and(check::vector("the velocity", self.velocity))
            .and(check::within("the mass", self.mass, 0.0, MAX_MASS));
        outcome.map(|_| self).map_err(|error| error.about(format_args!("body {index}")))
    }
}

impl NBody {
    /// The bodies. A step keeps their order.
    pub fn bodies(&self) -> &[PointMass] {
        &self.bodies
    }

    /// Where each body is.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vec2> {
        self.bodies.iter().map(|body| body.position)
    }

    /// Adds a body after the others, and gives its index.
    pub fn add_body(&mut self, body: PointMass) -> Result<usize> {
        self.add_bodies(&[body]).map(|()| self.bodies.len() - 1)
    }

    /// Adds all of these, such as another system's, or none if one is refused.
    pub fn add_bodies(&mut self, bodies: &[PointMass]) -> Result<()> {
        check_all(bodies, self.bodies.len())?;
        self.bodies.extend_from_slice(bodies);
        self.accelerations.clear();
        Ok(())
    }

    /// Replaces a body.
    pub fn set_body(&mut self, index: usize, body: PointMass) -> Result<()> {
        let index = check::index("body", index, self.bodies.len())?;
        let old = std::mem::replace(&mut self.bodies[index], body.checked(index)?);
        self.note_change(old.position.x, body.position.x);
        self.note_change(old.position.y, body.position.y);
        self.note_change(old.mass, body.mass);
        Ok(())
    }

    /// Takes a body out. Those after it move down one place.
    pub fn remove_body(&mut self, index: usize) -> Result<PointMass> {
        let index = check::index("body", index, self.bodies.len())?;
        self.accelerations.clear();
        Ok(self.bodies.remove(index))
    }

    /// Lets `edit` change, reorder, add and remove bodies at will. If it leaves a bad one, none of its changes is kept.
    pub fn edit_bodies(&mut self, edit: impl FnOnce(&mut Vec<PointMass>)) -> Result<()> {
        let mut bodies = self.bodies.clone();
        edit(&mut bodies);
        check_all(&bodies, 0)?;
        self.bodies = bodies;
        self.accelerations.clear();
        Ok(())
    }
}

/// The bodies are to have the indices from `first` on.
fn check_all(bodies: &[PointMass], first: usize) -> Result<()> {
    check::count("bodies", first + bodies.len(), MAX_POINTS)?;
    bodies.iter().zip(first..).try_for_each(|(body, index)| body.checked(index).map(drop))
}
