//! Reading and changing a particle.

use super::{ParticleHandle, stand_in};
use crate::ShapeKind;
use crate::names::*;

/// A view of a particle.
#[derive(Clone, Copy)]
pub struct ParticleRef<'a>(pub(super) BodyRef<'a>);

plummet_core::debug_view!(ParticleRef, handle, |view| view.handle());

impl<'a> ParticleRef<'a> {
    /// Its handle.
    pub fn handle(&self) -> ParticleHandle {
        ParticleHandle(self.0.handle().0)
    }

    /// Where it is.
    pub fn position(&self) -> Point {
        self.0.state.outward(self.0.data().centre)
    }

    /// The place to draw it: between the last two steps, by the time that `advance` has left over.
    pub fn interpolated_position(&self) -> Point {
        self.0.interpolated_pose().position
    }

    /// The same for a clock of your own: its place before the last step at 0, and after it at 1.
    pub fn position_between_steps(&self, blend: f32) -> Point {
        self.0.pose_between_steps(blend).position
    }

    /// How fast it moves.
    pub fn linear_velocity(&self) -> Vec2 {
        self.0.linear_velocity()
    }

    /// Zero unless it is a disc.
    pub fn radius(&self) -> f32 {
        match self.0.colliders().next().map(|collider| collider.shape().kind()) {
            Some(ShapeKind::Circle { radius }) if self.0.data().role == Role::Disc => radius,
            _ => 0.0,
        }
    }

    /// In kg.
    pub fn mass(&self) -> f32 {
        self.0.mass()
    }

    /// Whether nothing moves it but you.
    pub fn is_pinned(&self) -> bool {
        !self.0.data().is_dynamic()
    }

    /// Whether steps leave it out until something wakes it.
    pub fn is_asleep(&self) -> bool {
        self.0.is_asleep()
    }

    /// Its collision group.
    pub fn group(&self) -> &'a str {
        let state = self.0.state;
        state.filter.name(state.colliders[state.infos[self.0.index].colliders[0]].group)
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.0.name()
    }

    /// The number that you gave it; zero by default.
    pub fn user_data(&self) -> u64 {
        self.0.user_data()
    }
}

/// The means to change a particle. A change wakes it. A pinned one takes no notice of velocities, pushes and forces.
pub struct ParticleMut<'a> {
    pub(super) state: &'a mut State,
    pub(super) index: u32,
}

plummet_core::debug_view!(ParticleMut, handle, |view| ParticleHandle(view.state.infos.id(view.index)));

impl ParticleMut<'_> {
    /// Puts it somewhere at once, at rest.
    pub fn place(&mut self, position: impl Into<Point>) -> Result<()> {
        let pose = math::Pose::from(self.state.inward(position.into()));
        self.edit(|state, index| state.set_pose(index, pose).and_then(|()| stop(state, index)))
    }

    /// Sends a pinned particle to a place over the next `step` or `advance`, pulling and pushing whatever it meets.
    pub fn move_to(&mut self, position: impl Into<Point>) -> Result<()> {
        let pose = math::Pose::from(self.state.inward(position.into()));
        self.edit(|state, index| match state.bodies[index].is_dynamic() {
            true => Err(check::unsupported("only a pinned particle can be sent to a place")),
            false => state.set_target(index, pose),
        })
    }

    /// Throws it: adds to its velocity, whatever its mass.
    pub fn push(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        self.give_velocity(self.state.bodies[self.index].linear_velocity + self.state.inward(velocity.into()))
    }

    /// Replaces its velocity.
    pub fn set_linear_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<()> {
        self.give_velocity(self.state.inward(velocity.into()))
    }

    /// In newtons, through every step of the next `step` or `advance`.
    pub fn apply_force(&mut self, force: impl Into<Vec2>) -> Result<()> {
        self.edit(|state, index| state.apply_force(index, state.inward(force.into()), Vec3::ZERO))
    }

    /// Changes its momentum at once, in N s.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) -> Result<()> {
        self.edit(|state, index| state.apply_impulse(index, state.inward(impulse.into()), Vec3::ZERO))
    }

    /// Holds it where it is, or lets it go. One that was being [sent](ParticleMut::move_to) keeps that velocity.
    pub fn set_pinned(&mut self, pinned: bool) -> Result<()> {
        self.edit(|state, index| match (state.bodies[index].is_dynamic(), pinned) {
            (true, true) => stop(state, index).and_then(|()| state.set_kind(index, BodyKind::Kinematic)),
            (false, false) => state.set_kind(index, BodyKind::Dynamic),
            _ => Ok(()),
        })
    }

    /// In kg.
    pub fn set_mass(&mut self, mass: f32) -> Result<()> {
        self.edit(|state, index| state.set_mass(index, MassDef { mass: Some(mass), ..MassDef::default() }))
    }

    /// Its mass stays as it is.
    pub fn set_radius(&mut self, radius: f32) -> Result<()> {
        self.edit(|state, index| {
            let (role, shape) = stand_in(radius, state.settings.units)?;
            state.edit_collider(state.infos[index].colliders[0], true, |collider| collider.shape = shape)?;
            state.set_role(index, role);
            Ok(())
        })
    }

    /// Moves it to a collision group, which is made if it is new.
    pub fn set_group(&mut self, group: impl AsRef<str>) -> Result<()> {
        self.edit(|state, index| {
            state.edit_collider(state.infos[index].colliders[0], false, |it| it.group = Some(group.as_ref().into()))
        })
    }

    /// Gives it a name.
    pub fn set_name(&mut self, name: impl AsRef<str>) {
        self.state.infos[self.index].name = Some(name.as_ref().into());
    }

    /// Gives it a number for your own use.
    pub fn set_user_data(&mut self, data: u64) {
        self.state.infos[self.index].user_data = data;
    }

    fn give_velocity(&mut self, velocity: Vec3) -> Result<()> {
        self.edit(|state, index| match state.bodies[index].is_dynamic() {
            true => state.set_velocities(index, velocity, Vec3::ZERO),
            false => check::vector("the velocity", velocity, check::MAX_SPEED).map(drop),
        })
    }

    /// Makes a change whose error names the particle.
    fn edit(&mut self, change: impl FnOnce(&mut State, u32) -> Result<()>) -> Result<()> {
        let id = self.state.infos.id(self.index);
        change(self.state, self.index).map_err(|error| error.about(format_args!("particle {id:?}")))
    }
}

fn stop(state: &mut State, index: u32) -> Result<()> {
    state.set_velocities(index, Vec3::ZERO, Vec3::ZERO)
}
