//! Springs between particles. Each is an unlisted distance joint.

use super::{ParticleHandle, SpringHandle, find};
use crate::names::*;

/// The frequency of a spring of stiffness 0.5, in Hz, and the damping ratio of all.
const HERTZ: f32 = 10.0;
const DAMPING_RATIO: f32 = 0.1;

/// A link between two particles, to be [added](World::add_spring). Its numbers are checked then.
#[derive(Clone, Debug)]
#[must_use]
pub struct Spring {
    ends: [ParticleHandle; 2],
    rest_length: Option<f32>,
    stiffness: f32,
    name: Option<Arc<str>>,
    user_data: u64,
}

impl Spring {
    /// A rigid stick, as long as the particles are apart when it is added.
    pub fn new(first: ParticleHandle, second: ParticleHandle) -> Self {
        Self { ends: [first, second], rest_length: None, stiffness: 1.0, name: None, user_data: 0 }
    }

    /// The length at which it neither pulls nor pushes.
    pub fn rest_length(self, length: f32) -> Self {
        Self { rest_length: Some(length), ..self }
    }

    /// From 0, which holds nothing, to 1, which is rigid. Between them its two particles ring at `10 √(s / (1 − s))` Hz,
    /// with a damping ratio of 0.1, whatever their masses and the step.
    pub fn stiffness(self, stiffness: f32) -> Self {
        Self { stiffness, ..self }
    }

    /// A name to [find](World::find_spring) it by.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        Self { name: Some(name.as_ref().into()), ..self }
    }

    /// A number for your own use.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }
}

impl JointData {
    /// The length is in metres.
    fn tuned(mut self, length: f32, stiffness: f32) -> Result<Self> {
        check::within("a spring's rest length", length, 0.0, check::MAX_OFFSET)?;
        let mut rules = JointKind::Distance.rules();
        if check::within("a spring's stiffness", stiffness, 0.0, 1.0)? == 1.0 {
            rules.axes[0] = AxisRule::between(length, length);
        } else if stiffness > 0.0 {
            let hertz = HERTZ * (stiffness / (1.0 - stiffness)).sqrt().min(1e3);
            rules.axes[0].drive = motor::checked(Motor::position(length).frequency(hertz, DAMPING_RATIO))?;
        }
        self.set_rules(rules);
        self.spring = Some([length, stiffness]);
        Ok(self)
    }
}

fn find_spring(state: &State, SpringHandle(id): SpringHandle) -> Result<u32> {
    let found = state.joints.find(id).filter(|&index| state.joints[index].data.spring.is_some());
    found.ok_or_else(|| Error::new(ErrorKind::StaleHandle, format!("spring {id:?} has been removed")))
}

fn springs(state: &State) -> impl Iterator<Item = SpringRef<'_>> {
    let indices = state.joints.indices().filter(|&index| state.joints[index].data.spring.is_some());
    indices.map(move |index| SpringRef { state, index })
}

/// Gives each spring's ends, and whether it sleeps.
pub(crate) fn edges(state: &State, add: &mut dyn FnMut([math::Point; 2], bool)) {
    for ends in springs(state).map(|spring| spring.joint().bodies) {
        add(ends.map(|end| state.bodies[end].centre), ends.iter().all(|&end| state.is_asleep(end)));
    }
}

impl World {
    /// Adds a spring, or names what is wrong with it.
    pub fn add_spring(&mut self, spring: Spring) -> Result<SpringHandle> {
        let state = &mut self.rigid.state;
        let particles = [find(state, spring.ends[0])?, find(state, spring.ends[1])?];
        if particles[0] == particles[1] {
            return Err(check::unsupported("a spring needs two different particles"));
        }
        let kind = JointKind::Distance;
        let data = JointData::new(kind, [math::Transform::IDENTITY; 2], math::Point::ORIGIN, kind.rules());
        let apart = data.positions(ends(state, particles))[0];
        let data = data.tuned(spring.rest_length.map_or(apart, |length| state.inward(length)), spring.stiffness)?;
        let mut joint = rigid::Joint::new(particles, data);
        (joint.listed, joint.name, joint.user_data) = (false, spring.name, spring.user_data);
        let index = state.add_joint(joint)?;
        state.wake_joint(index);
        Ok(SpringHandle(state.joints.id(index)))
    }

    /// Removes a spring, and wakes its particles.
    pub fn remove_spring(&mut self, spring: SpringHandle) -> Result<()> {
        let state = &mut self.rigid.state;
        state.remove_joint(find_spring(state, spring)?);
        Ok(())
    }

    /// A view of a spring.
    pub fn spring(&self, spring: SpringHandle) -> Result<SpringRef<'_>> {
        let state = &self.rigid.state;
        Ok(SpringRef { index: find_spring(state, spring)?, state })
    }

    /// The means to change a spring.
    pub fn spring_mut(&mut self, spring: SpringHandle) -> Result<SpringMut<'_>> {
        let state = &mut self.rigid.state;
        Ok(SpringMut { index: find_spring(state, spring)?, state })
    }

    /// Every spring, oldest first.
    pub fn springs(&self) -> impl Iterator<Item = SpringRef<'_>> {
        springs(&self.rigid.state)
    }

    /// The oldest spring of this name.
    pub fn find_spring(&self, name: &str) -> Option<SpringHandle> {
        self.springs().find(|spring| spring.name() == Some(name)).map(|spring| spring.handle())
    }
}

/// A view of a spring.
#[derive(Clone, Copy)]
pub struct SpringRef<'a> {
    state: &'a State,
    index: u32,
}

plummet_core::debug_view!(SpringRef, handle, |view| view.handle());

impl<'a> SpringRef<'a> {
    fn joint(&self) -> &'a rigid::Joint<Dimension> {
        &self.state.joints[self.index]
    }

    fn tuning(&self) -> [f32; 2] {
        self.joint().data.spring.unwrap_or_default()
    }

    /// Its handle.
    pub fn handle(&self) -> SpringHandle {
        SpringHandle(self.state.joints.id(self.index))
    }

    /// Its two particles.
    pub fn particles(&self) -> [ParticleHandle; 2] {
        self.joint().bodies.map(|end| ParticleHandle(self.state.infos.id(end)))
    }

    /// How far they are apart.
    pub fn length(&self) -> f32 {
        self.state.outward(self.joint().data.positions(ends(self.state, self.joint().bodies))[0])
    }

    /// The length at which it neither pulls nor pushes.
    pub fn rest_length(&self) -> f32 {
        self.state.outward(self.tuning()[0])
    }

    /// From 0 to 1.
    pub fn stiffness(&self) -> f32 {
        self.tuning()[1]
    }

    /// How much longer than its rest length it is, as a share of that: negative if it is squeezed, and zero if it has no
    /// rest length.
    pub fn strain(&self) -> f32 {
        (self.length() - self.rest_length()) * self.rest_length().inverse_or_zero()
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.joint().name.as_deref()
    }

    /// The number that you gave it; zero by default.
    pub fn user_data(&self) -> u64 {
        self.joint().user_data
    }
}

/// The means to change a spring. A change wakes its particles.
pub struct SpringMut<'a> {
    state: &'a mut State,
    index: u32,
}

plummet_core::debug_view!(SpringMut, handle, |view| SpringHandle(view.state.joints.id(view.index)));

impl SpringMut<'_> {
    /// See [`Spring::rest_length`].
    pub fn set_rest_length(&mut self, length: f32) -> Result<()> {
        self.tune(self.state.inward(length), self.tuning()[1])
    }

    /// See [`Spring::stiffness`].
    pub fn set_stiffness(&mut self, stiffness: f32) -> Result<()> {
        self.tune(self.tuning()[0], stiffness)
    }

    /// Gives it a name.
    pub fn set_name(&mut self, name: impl AsRef<str>) {
        self.state.joints[self.index].name = Some(name.as_ref().into());
    }

    /// Gives it a number for your own use.
    pub fn set_user_data(&mut self, data: u64) {
        self.state.joints[self.index].user_data = data;
    }

    fn tuning(&self) -> [f32; 2] {
        SpringRef { state: self.state, index: self.index }.tuning()
    }

    fn tune(&mut self, length: f32, stiffness: f32) -> Result<()> {
        let data = self.state.joints[self.index].data.clone().tuned(length, stiffness)?;
        self.state.edit_joint(self.index, data, [length, stiffness] != self.tuning());
        Ok(())
    }
}
