//! Holding and changing a soft body.

use super::SoftBodyHandle;
use super::builder::wake_neighbours;
use super::state::{Feel, Soft, SoftPoint};
use crate::names::*;

/// The means to change a soft body. A change wakes it.
pub struct SoftBodyMut<'a> {
    pub(super) state: &'a mut State,
    pub(super) index: u32,
}

plummet_core::debug_view!(SoftBodyMut, handle, |view| SoftBodyHandle(view.state.extras.softs.all.id(view.index)));

impl SoftBodyMut<'_> {
    /// Moves it at once, as it is, so that its centre of mass is here. Its pins go with it.
    pub fn set_position(&mut self, position: impl Into<Point>) -> Result<()> {
        let position = self.blame(check::point("the position", self.state.inward(position.into())))?;
        self.put_origin(position.flat() - self.soft().mean(|point| point.position));
        Ok(())
    }

    /// Moves all of it at once, with its pins.
    pub fn translate(&mut self, offset: impl Into<Vec2>) -> Result<()> {
        let origin = self.soft().whole.origin.lifted() + self.state.inward(offset.into());
        self.put_origin(self.blame(check::point("its new position", origin))?.flat());
        Ok(())
    }

    /// Sets the velocity of its centre of mass. It goes on turning and wobbling.
    pub fn set_linear_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        self.speed_up(self.state.inward(velocity.into()).flat() - self.soft().mean(|point| point.velocity))
    }

    /// Changes its momentum at once, in N s, alike at every point.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<()> {
        self.speed_up(self.state.inward(impulse.into()).flat() / self.soft().whole.feel.mass)
    }

    /// Holds a [vertex](super::SoftBodyRef::positions) where it is.
    pub fn pin(&mut self, vertex: usize) -> Result<()> {
        self.set_pin(vertex, Some(self.point(vertex)?.position))
    }

    /// Pins a vertex, and carries it there over the next step. Call it in each frame to drag the body.
    pub fn move_to(&mut self, vertex: usize, target: impl Into<Point>) -> Result<()> {
        let offset = self.state.inward(target.into()) - self.soft().whole.origin.lifted();
        let offset = self.blame(check::vector("the pin's offset from the body", offset, check::MAX_OFFSET))?;
        self.set_pin(vertex, Some(offset.flat()))
    }

    /// Lets a vertex go, with the velocity that it has.
    pub fn unpin(&mut self, vertex: usize) -> Result<()> {
        self.set_pin(vertex, None)
    }

    /// Inflates or deflates it: from a thousandth of the area that it was made with to a thousand times that. Its outline
    /// and shape memory resist.
    pub fn set_rest_area(&mut self, area: f32) -> Result<()> {
        let whole = &self.soft().whole;
        self.set_feel(Feel { inflation: self.state.inward(self.state.inward(area)) / whole.form.area, ..whole.feel })
    }

    /// See [`SoftBody::mass`](super::SoftBody::mass).
    pub fn set_mass(&mut self, mass: f32) -> Result<()> {
        self.set_feel(Feel { mass, ..self.soft().whole.feel })
    }

    /// See [`SoftBody::stiffness`](super::SoftBody::stiffness).
    pub fn set_stiffness(&mut self, stiffness: f32) -> Result<()> {
        self.set_feel(Feel { stiffness, ..self.soft().whole.feel })
    }

    /// See [`SoftBody::bend`](super::SoftBody::bend).
    pub fn set_bend(&mut self, bend: f32) -> Result<()> {
        self.set_feel(Feel { bend, ..self.soft().whole.feel })
    }

    /// See [`SoftBody::area_stiffness`](super::SoftBody::area_stiffness).
    pub fn set_area_stiffness(&mut self, area_stiffness: f32) -> Result<()> {
        self.set_feel(Feel { area_stiffness, ..self.soft().whole.feel })
    }

    /// See [`SoftBody::shape_memory`](super::SoftBody::shape_memory).
    pub fn set_shape_memory(&mut self, shape_memory: f32) -> Result<()> {
        self.set_feel(Feel { shape_memory, ..self.soft().whole.feel })
    }

    /// See [`SoftBody::friction`](super::SoftBody::friction).
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        self.set_feel(Feel { friction, ..self.soft().whole.feel })
    }

    /// Moves it to a collision group, which is made if it is new.
    pub fn set_group(&mut self, group: impl AsRef<str>) -> Result<()> {
        let group = group.as_ref();
        self.blame(self.state.filter.admit([group].into_iter()))?;
        wake_neighbours(self.state, self.index);
        self.woken().whole.group = self.state.group_number(group);
        Ok(())
    }

    /// Gives it a name.
    pub fn set_name(&mut self, name: impl AsRef<str>) {
        self.state.extras.softs.all[self.index].whole.name = Some(name.as_ref().into());
    }

    /// Gives it a number for your own use.
    pub fn set_user_data(&mut self, data: u64) {
        self.state.extras.softs.all[self.index].whole.user_data = data;
    }

    /// Wakes it.
    pub fn wake(&mut self) {
        self.woken();
    }

    fn soft(&self) -> &Soft {
        &self.state.extras.softs.all[self.index]
    }

    fn woken(&mut self) -> &mut Soft {
        let soft = &mut self.state.extras.softs.all[self.index];
        soft.wake();
        soft
    }

    /// Makes an error name the body.
    fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| match &self.soft().whole.name {
            Some(name) => error.about(format_args!("soft body \"{name}\"")),
            None => error.about(format_args!("soft body {:?}", self.state.extras.softs.all.id(self.index))),
        })
    }

    fn set_feel(&mut self, feel: Feel) -> Result<()> {
        if self.blame(feel.validated())? != self.soft().whole.feel {
            let soft = self.woken();
            // The tensions bear its weight.
            let growth = feel.mass / std::mem::replace(&mut soft.whole.feel, feel).mass;
            soft.points.iter_mut().for_each(|point| point.tension *= growth);
        }
        Ok(())
    }

    fn put_origin(&mut self, origin: Point) {
        wake_neighbours(self.state, self.index);
        let soft = self.woken();
        soft.whole.origin = origin;
        soft.points.iter_mut().for_each(|point| point.previous = point.position);
    }

    fn point(&self, vertex: usize) -> Result<&SoftPoint> {
        let points = &self.soft().points;
        let missing = || check::invalid(format!("there is no vertex {vertex} among its {}", points.len()));
        self.blame(points.get(vertex).ok_or_else(missing))
    }

    fn set_pin(&mut self, vertex: usize, pin: Option<Vec2>) -> Result<()> {
        if self.point(vertex)?.pin != pin {
            self.woken().points[vertex].pin = pin;
        }
        Ok(())
    }

    fn speed_up(&mut self, change: Vec2) -> Result<()> {
        let velocity = self.soft().mean(|point| point.velocity) + change;
        self.blame(check::vector("the velocity", velocity.lifted(), check::MAX_SPEED))?;
        if change != Vec2::ZERO {
            self.woken().points.iter_mut().for_each(|point| point.velocity += change);
        }
        Ok(())
    }
}
