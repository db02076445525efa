//! State that a space keeps beside the pipeline's, such as water.

use super::events::Stay;
use super::query::{Hit, RayQuery, ShapeQuery, Sight};
use super::solver::{Guests, Host, Substep, Visit};
use super::{Digest, Space, State};
use crate::lanes::Simd;
use crate::math::Point;
use crate::store::Id;
use crate::store::Mirror;
use crate::workers::Team;

/// What a space adds to a world's state, and so to its checkpoints, and where that enters a step.
pub trait Extras<S: Space>: Default + Mirror + Send + Sync {
    /// Adds whatever of it moves to the world's hash.
    fn digest(_state: &State<S>, _digest: &mut impl Digest) {}

    /// Gives the lines that show it, each with whether it sleeps.
    fn edges(_state: &State<S>, _add: &mut dyn FnMut([Point; 2], bool)) {}

    /// Wakes whatever of it sleeps.
    fn wake_all(&mut self) {}

    /// Runs before a body is removed.
    fn forget_body(_state: &mut State<S>, _body: u32) {}

    /// Runs once a group is removed. Its members join group 0.
    fn forget_group(_state: &mut State<S>, _group: u16) {}

    /// Runs when a body is woken, or so edited that it may no longer hold up what rests on it without a contact.
    fn note_disturbed(&mut self, _body: u32) {}

    /// Lists this step's [`Guests`], once the boxes are up to date. It wakes their hosts. Whenever contacts then wake
    /// more bodies, it runs again to add the guests of those, with the number of awake bodies that it has `seen`.
    fn invite(_state: &mut State<S>, _guests: &mut Guests, _seen: Option<usize>, _dt: f32, _team: &Team) {}

    /// Takes one guest through part of a substep. Others may be visited at the same time.
    fn visit(&self, _guest: usize, _visit: Visit, _hosts: &mut [Host], _step: &Substep, _on: (&Team, Simd)) {}

    /// Whether a guest keeps its hosts awake, after the solve.
    fn is_restless(&self, _guest: usize) -> bool {
        false
    }

    /// Runs when a call opens, whose targets are due in so many steps.
    fn begin_call(&mut self, _covered: f32) {}

    /// Runs when a call ends.
    fn end_call(&mut self) {}

    /// Logs its own contacts and visits, after those of the bodies.
    fn report(_state: &mut State<S>) {}

    /// Adds whatever of it touches a body.
    fn touching(&self, _body: Id, _others: &mut Vec<Id>) {}

    /// Whatever of it is in a sensor.
    fn stays(&self) -> &[Stay] {
        &[]
    }

    /// Goes on with the [search](super::query::Query::search) of a ray, as far as `max`.
    #[inline]
    fn meet_ray(_state: &State<S>, _ray: &RayQuery, _max: f32, _sight: &Sight, _report: impl FnMut(Hit) -> f32) {}

    /// The same for one convex piece of a shape.
    fn meet_shape(_state: &State<S>, _query: ShapeQuery<S>, _sight: &Sight, _report: impl FnMut(Hit) -> f32) {}

    /// Runs once the step has put bodies to sleep.
    fn after_sleep(_state: &mut State<S>) {}

    /// Runs once the step knows which bodies are awake. It may change their forces and masses, but wake none.
    fn before_solve(_state: &mut State<S>, _dt: f32) {}

    /// Takes back what [`Extras::before_solve`] has changed.
    fn after_solve(_state: &mut State<S>) {}

    /// Whether it has held up the body in this seat, which may then sleep although it touches nothing.
    fn holds_up(&self, _seat: usize) -> bool {
        false
    }
}
