//! Reading and changing a soft body.

use super::SoftBodyHandle;
use super::builder::wake_neighbours;
use super::form::area;
use super::state::{Feel, Soft, SoftPoint};
use crate::Outline;
use crate::names::*;

/// A view of a soft body.
#[derive(Clone, Copy)]
pub struct SoftBodyRef<'a> {
    pub(super) state: &'a State,
    pub(super) index: u32,
}

impl<'a> SoftBodyRef<'a> {
    fn soft(&self) -> &'a Soft {
        &self.state.extras.softs.all[self.index]
    }

    fn in_world(&self, offset: Vec2) -> Point {
        self.state.outward((self.soft().whole.origin + offset).lifted())
    }

    fn square_units(&self, area: f32) -> f32 {
        self.state.outward(self.state.outward::<f32>(area))
    }

    /// Its handle.
    pub fn handle(&self) -> SoftBodyHandle {
        SoftBodyHandle(self.state.extras.softs.all.id(self.index))
    }

    /// Its shape in the world. The contours run through its [points](SoftBodyRef::points), in their order.
    pub fn outline(&self) -> Outline {
        self.outline_between_steps(1.0)
    }

    /// The shape to draw: between the last two steps, by the time that `advance` has left over.
    pub fn interpolated_outline(&self) -> Outline {
        self.outline_between_steps(self.state.clock.blend)
    }

    /// The same for a clock of your own: its shape before the last step at 0, and after it at 1.
    pub fn outline_between_steps(&self, blend: f32) -> Outline {
        let (soft, lag) = (self.soft(), if blend.is_nan() { 0.0 } else { 1.0 - blend.clamp(0.0, 1.0) });
        let place =
            |point: &SoftPoint| self.in_world(point.position + (point.previous - point.position) * lag).to_vec2();
        let rings = soft.whole.form.rings.iter();
        Outline::of_rings(
            rings.map(|ring| (soft.points[ring.points.clone()].iter().map(place).collect(), ring.area < 0.0)),
        )
    }

    /// Where its points are. They keep their order, so a point's place in it is its number.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> + use<'a> {
        let view = *self;
        self.soft().points.iter().map(move |point| view.in_world(point.position))
    }

    /// The number of the point that is nearest to a place.
    pub fn nearest_point(&self, place: impl Into<Point>) -> usize {
        let place = place.into();
        let distances = self.points().map(|point| point.distance(place)).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(point, _)| point)
    }

    /// The mean of its points, which share its mass equally.
    pub fn center_of_mass(&self) -> Point {
        self.in_world(self.soft().mean(|point| point.position))
    }

    /// The velocity of its centre of mass.
    pub fn linear_velocity(&self) -> Vec2 {
        self.state.outward(self.soft().mean(|point| point.velocity).lifted())
    }

    /// Its area now, without the holes.
    pub fn area(&self) -> f32 {
        let Soft { whole, points } = self.soft();
        let positions: Vec<Vec2> = points.iter().map(|point| point.position).collect();
        self.square_units(whole.form.rings.iter().map(|ring| area(&positions[ring.points.clone()])).sum())
    }

    /// The area that pressure holds it at.
    pub fn rest_area(&self) -> f32 {
        self.square_units(self.soft().whole.form.area * self.soft().whole.feel.inflation)
    }

    /// See [`SoftBody::mass`](super::SoftBody::mass).
    pub fn mass(&self) -> f32 {
        self.soft().whole.feel.mass
    }

    /// See [`SoftBody::stiffness`](super::SoftBody::stiffness).
    pub fn stiffness(&self) -> f32 {
        self.soft().whole.feel.stiffness
    }

    /// See [`SoftBody::bend`](super::SoftBody::bend).
    pub fn bend(&self) -> f32 {
        self.soft().whole.feel.bend
    }

    /// See [`SoftBody::pressure`](super::SoftBody::pressure).
    pub fn pressure(&self) -> f32 {
        self.soft().whole.feel.pressure
    }

    /// See [`SoftBody::shape_memory`](super::SoftBody::shape_memory).
    pub fn shape_memory(&self) -> f32 {
        self.soft().whole.feel.shape_memory
    }

    /// See [`SoftBody::friction`](super::SoftBody::friction).
    pub fn friction(&self) -> f32 {
        self.soft().whole.feel.friction
    }

    /// Whether steps leave it out until something near it changes.
    pub fn is_asleep(&self) -> bool {
        self.soft().whole.sleep.is_some()
    }

    /// Its collision group.
    pub fn group(&self) -> &'a str {
        self.state.filter.name(self.soft().whole.group)
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.soft().whole.name.as_deref()
    }

    /// The number that you gave it; zero by default.
    pub fn user_data(&self) -> u64 {
        self.soft().whole.user_data
    }
}

/// The means to change a soft body. A change wakes it.
pub struct SoftBodyMut<'a> {
    pub(super) state: &'a mut State,
    pub(super) index: u32,
}

impl SoftBodyMut<'_> {
    /// Moves it at once, as it is, so that its centre of mass is here. Its pins go with it.
    pub fn set_position(&mut self, position: impl Into<Point>) -> Result<()> {
        let position = self.blame(check::point("the position", self.state.inward(position.into())))?;
        wake_neighbours(self.state, self.index);
        let soft = self.woken();
        soft.whole.origin = position.flat() - soft.mean(|point| point.position);
        soft.points.iter_mut().for_each(|point| point.previous = point.position);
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

    /// Sends one of its [points](SoftBodyRef::points) to a place over the next step, and holds it there. Pin it anew
    /// in each frame to drag the body.
    pub fn pin(&mut self, point: usize, place: impl Into<Point>) -> Result<()> {
        let offset = self.state.inward(place.into()) - self.soft().whole.origin.lifted();
        let offset = self.blame(check::vector("the pin's offset from the body", offset, check::MAX_OFFSET))?;
        self.set_pin(point, Some(offset.flat()))
    }

    /// Lets a point go, with the velocity that it has.
    pub fn unpin(&mut self, point: usize) -> Result<()> {
        self.set_pin(point, None)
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

    /// See [`SoftBody::pressure`](super::SoftBody::pressure).
    pub fn set_pressure(&mut self, pressure: f32) -> Result<()> {
        self.set_feel(Feel { pressure, ..self.soft().whole.feel })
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
    pub fn set_group(&mut self, group: &str) -> Result<()> {
        self.blame(self.state.filter.admit([group].into_iter()))?;
        wake_neighbours(self.state, self.index);
        self.woken().whole.group = self.state.group_number(group);
        Ok(())
    }

    /// Gives it a number for your own use.
    pub fn set_user_data(&mut self, data: u64) {
        self.state.extras.softs.all[self.index].whole.user_data = data;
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

    fn set_pin(&mut self, point: usize, pin: Option<Vec2>) -> Result<()> {
        let count = self.soft().points.len();
        let missing = || check::invalid(format!("there is no point {point} among its {count}"));
        if self.blame(self.soft().points.get(point).ok_or_else(missing))?.pin != pin {
            self.woken().points[point].pin = pin;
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
