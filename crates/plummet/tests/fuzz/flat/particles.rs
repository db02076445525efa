//! Calls on particles, and on the springs between them.

use super::*;

pub fn particle_of(world: &World, v: &Values) -> Result<ParticleHandle> {
    v.handle(world.particles().map(|particle| particle.handle()))
}

fn radius(v: &Values) -> f32 {
    if v.one_in(3) { 0.0 } else { v.length(0.3) }
}

fn particle(v: &Values) -> Particle {
    with_some!(
        v,
        Particle::new(v.point()).radius(radius(v)),
        mass(v.size(3.0)),
        linear_velocity(v.vector(4.0)),
        pinned(),
        group(v.group()),
        name(v.name()),
        user_data(v.bits())
    )
}

pub fn on_particle(world: &mut World, v: &Values) -> Result<()> {
    match v.index(16) {
        0..5 if world.particles().count() < 10 => v.keep(world.add_particle(particle(v))?),
        0..6 => world.remove_particle(particle_of(world, v)?)?,
        6 => world.set_particles_collide(v.flag()),
        7 | 8 => read_particle(world, v)?,
        _ => change_particle(world.particle_mut(particle_of(world, v)?)?, v)?,
    }
    Ok(())
}

fn change_particle(mut particle: ParticleMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        particle.place(v.point())?,
        particle.move_to(v.point())?,
        particle.push(v.vector(4.0))?,
        particle.set_linear_velocity(v.vector(4.0))?,
        particle.apply_force(v.vector(30.0))?,
        particle.apply_impulse(v.vector(3.0))?,
        particle.set_pinned(v.flag())?,
        particle.set_mass(v.size(3.0))?,
        particle.set_radius(radius(v))?,
        particle.set_group(v.group())?,
        particle.set_user_data(v.bits()),
    );
    Ok(())
}

fn read_particle(world: &World, v: &Values) -> Result<()> {
    let particle = world.particle(particle_of(world, v)?)?;
    read!(v, particle, handle, position, interpolated_position, position_between_steps(v.share()), linear_velocity);
    read!(v, particle, radius, mass, is_pinned, is_asleep, group, name, user_data);
    read!(v, world, particles_collide, find_particle(v.name()));
    Ok(())
}

fn spring(world: &World, v: &Values) -> Result<Spring> {
    let spring = Spring::new(particle_of(world, v)?, particle_of(world, v)?);
    Ok(with_some!(v, spring, rest_length(v.length(2.0)), stiffness(v.share()), name(v.name()), user_data(v.bits())))
}

pub fn on_spring(world: &mut World, v: &Values) -> Result<()> {
    if world.springs().count() < 10 && v.flag() {
        return world.add_spring(spring(world, v)?).map(|spring| v.keep(spring));
    }
    let spring = v.handle(world.springs().map(|spring| spring.handle()))?;
    one_of!(
        v,
        world.remove_spring(spring)?,
        world.spring_mut(spring)?.set_rest_length(v.length(2.0))?,
        world.spring_mut(spring)?.set_stiffness(v.share())?,
        read!(v, world.spring(spring)?, handle, particles, length, rest_length, stiffness, strain, name, user_data),
    );
    read!(v, world, find_spring(v.name()));
    Ok(())
}
