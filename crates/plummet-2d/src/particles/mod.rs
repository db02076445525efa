//! Particles. To the pipeline each is a circle that neither turns nor rubs, and a pinned one is kinematic.

mod spring;
mod views;

pub(crate) use spring::edges as spring_edges;
pub use spring::{Spring, SpringMut, SpringRef};
pub use views::{ParticleMut, ParticleRef};

use crate::names::*;

plummet_core::handles! {
    /// Names a particle of one world.
    ParticleHandle,
    /// Names a spring of one world.
    SpringHandle,
}

/// The radius of the circle that stands for a particle without one, in metres.
const SPECK: f32 = 1e-4;

/// A point with a mass, to be [added](World::add_particle). Its numbers are checked then.
///
/// With a radius it is a disc that pushes bodies and is pushed by them, without friction. Discs pass through each other
/// until you [say otherwise](World::set_particles_collide). Without one, only the bounds and the ground stop it.
///
/// ```
/// # use plummet_2d::*;
/// let mut world = World::pixels();
/// let nail = world.add_particle(Particle::new([300.0, 100.0]).pinned())?;
/// let bob = world.add_particle(Particle::new([500.0, 100.0]).radius(12.0).mass(2.0))?;
/// world.add_spring(Spring::new(nail, bob))?;
/// world.advance(0.1)?;
/// assert!((world.particle(bob)?.position().distance([300.0, 100.0]) - 200.0).abs() < 0.1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Particle {
    body: Body,
    radius: f32,
    group: Option<Arc<str>>,
}

impl Particle {
    /// At rest, of 1 kg and with no radius.
    pub fn new(position: impl Into<Point>) -> Self {
        let body = Body::new(BodyKind::Dynamic).at(position).mass(1.0).locks(Locks::NO_TURNING);
        Self { body, radius: 0.0, group: None }
    }

    /// Makes it a disc.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// In kg.
    pub fn mass(self, mass: f32) -> Self {
        Self { body: self.body.mass(mass), ..self }
    }

    /// The velocity that it starts with, unless it is pinned.
    pub fn linear_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { body: self.body.linear_velocity(velocity), ..self }
    }

    /// Nothing moves it but you.
    pub fn pinned(mut self) -> Self {
        self.body.def.kind = BodyKind::Kinematic;
        self
    }

    /// Its collision group, which is made if it is new.
    pub fn group(self, group: impl AsRef<str>) -> Self {
        Self { group: Some(group.as_ref().into()), ..self }
    }

    /// A name to [find](World::find_particle) it by.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        Self { body: self.body.name(name), ..self }
    }

    /// A number for your own use.
    pub fn user_data(self, data: u64) -> Self {
        Self { body: self.body.user_data(data), ..self }
    }
}

/// What the pipeline takes a particle of this radius for.
fn stand_in(radius: f32, units: Units) -> Result<(Role, Shape)> {
    let role = if check::not_negative("the radius", radius)? > 0.0 { Role::Disc } else { Role::Speck };
    Ok((role, Shape::circle(radius.max(units.outward(SPECK))).measured_in(units)))
}

fn find(state: &State, ParticleHandle(id): ParticleHandle) -> Result<u32> {
    let found = state.infos.find(id).filter(|&index| state.bodies[index].role.is_particle());
    found.ok_or_else(|| Error::new(ErrorKind::StaleHandle, format!("particle {id:?} has been removed")))
}

impl World {
    /// Adds a particle, or names the number that is wrong with it.
    pub fn add_particle(&mut self, Particle { mut body, radius, group }: Particle) -> Result<ParticleHandle> {
        let state = &mut self.rigid.state;
        let (role, shape) = stand_in(radius, state.settings.units).map_err(|error| error.about("a particle"))?;
        let mut collider = Collider::new(shape).friction(0.0);
        collider.0.group = group;
        if body.def.kind == BodyKind::Kinematic {
            body = body.linear_velocity(Vec2::ZERO);
        }
        let index = body.collider(collider).role(role).add_to(state).map_err(|error| error.about("a particle"))?;
        Ok(ParticleHandle(state.infos.id(index)))
    }

    /// Removes a particle with its springs.
    pub fn remove_particle(&mut self, particle: ParticleHandle) -> Result<()> {
        let state = &mut self.rigid.state;
        state.remove_body(find(state, particle)?);
        Ok(())
    }

    /// A view of a particle.
    pub fn particle(&self, particle: ParticleHandle) -> Result<ParticleRef<'_>> {
        let state = &self.rigid.state;
        Ok(ParticleRef(BodyRef { index: find(state, particle)?, state }))
    }

    /// The means to change a particle.
    pub fn particle_mut(&mut self, particle: ParticleHandle) -> Result<ParticleMut<'_>> {
        let state = &mut self.rigid.state;
        Ok(ParticleMut { index: find(state, particle)?, state })
    }

    /// Every particle, oldest first.
    pub fn particles(&self) -> impl Iterator<Item = ParticleRef<'_>> {
        let state = &self.rigid.state;
        let indices = state.infos.indices().filter(|&index| state.bodies[index].role.is_particle());
        indices.map(move |index| ParticleRef(BodyRef { state, index }))
    }

    /// The oldest particle of this name.
    pub fn find_particle(&self, name: &str) -> Option<ParticleHandle> {
        self.particles().find(|particle| particle.name() == Some(name)).map(|particle| particle.handle())
    }

    /// Whether discs push each other apart.
    pub fn particles_collide(&self) -> bool {
        self.rigid.state.settings.particles_collide
    }

    /// Off by default, as a cloth or a chain wants it. Two that share a spring never collide.
    pub fn set_particles_collide(&mut self, collide: bool) {
        self.rigid.state.set_particles_collide(collide);
    }
}
