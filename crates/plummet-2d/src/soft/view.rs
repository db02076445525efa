//! Reading a soft body.

use super::SoftBodyHandle;
use super::form::area;
use super::state::{Soft, SoftPoint};
use crate::Outline;
use crate::names::*;

/// A view of a soft body.
#[derive(Clone, Copy)]
pub struct SoftBodyRef<'a> {
    pub(super) state: &'a State,
    pub(super) index: u32,
}

plummet_core::debug_view!(SoftBodyRef, handle, |view| view.handle());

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

    /// Its shape in the world. The contours run through its [vertices](SoftBodyRef::positions), in their order.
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

    /// Where each vertex is. They keep their order, so a vertex's place in it is its number.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Point> + use<'a> {
        let view = *self;
        self.soft().points.iter().map(move |point| view.in_world(point.position))
    }

    /// Of each vertex.
    pub fn velocities(&self) -> impl ExactSizeIterator<Item = Vec2> + use<'a> {
        let state = self.state;
        self.soft().points.iter().map(move |point| state.outward(point.velocity.lifted()))
    }

    /// The number of the vertex that is nearest to a place.
    pub fn nearest_vertex(&self, place: impl Into<Point>) -> usize {
        let place = place.into();
        let distances = self.positions().map(|point| point.distance(place)).enumerate();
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

    /// The area that it is held at.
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

    /// See [`SoftBody::area_stiffness`](super::SoftBody::area_stiffness).
    pub fn area_stiffness(&self) -> f32 {
        self.soft().whole.feel.area_stiffness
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
