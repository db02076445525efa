//! Random calls. Each is a function of the world and its seed, and changes nothing if it is refused.

use super::actors;
use super::values::Values;
use crate::support::*;

pub fn any(world: &mut World, v: &mut Values) -> Result<()> {
    match v.random.index(128) {
        0..22 => world.step(if v.one_in(8) { v.size(0.03) } else { DT }),
        22..24 => world.advance_with(v.size(0.08), |world| any(world, v).or(Ok(()))).map(drop),
        24..30 => world.advance(v.size(0.08)).map(drop),
        30..40 if world.counts().bodies < 16 => world.add_body(v.body()).map(drop),
        30..68 => on_body(world, v),
        68..78 => on_collider(world, v),
        78..90 => on_joint(world, v),
        90..96 => on_groups(world, v),
        96..104 => actors::on_character(world, v),
        104..110 => actors::on_vehicle(world, v),
        110..114 => actors::on_ragdoll(world, v),
        114..124 => super::soft::on_soft_body(world, v),
        _ => on_world(world, v),
    }
}

fn body(world: &World, v: &mut Values) -> Option<BodyHandle> {
    let limbs = world.ragdolls().flat_map(|ragdoll| ragdoll.limbs()).map(|limb| limb.body);
    v.pick(world.bodies().map(|body| body.handle()).chain(world.ground()).chain(limbs))
}

fn collider(world: &World, v: &mut Values) -> Option<ColliderHandle> {
    v.pick(world.colliders().map(|collider| collider.handle()))
}

fn on_body(world: &mut World, v: &mut Values) -> Result<()> {
    let Some((handle, other)) = body(world, v).zip(body(world, v)) else { return Ok(()) };
    let saved = world.get(other).save();
    let mut body = world.edit(handle);
    match v.random.index(26) {
        0 => world.remove_body(handle)?,
        1 => drop(world.add_collider(handle, v.collider())?),
        2 => body.teleport(v.pose())?,
        3..6 => body.move_to(v.pose())?,
        6 => body.set_linear_velocity(v.vector(4.0))?,
        7 => body.set_angular_velocity(v.vector(4.0))?,
        8 => body.apply_force_at(v.vector(1000.0), v.point())?,
        9 => body.apply_torque(v.vector(100.0))?,
        10 => body.apply_impulse_at(v.vector(100.0), v.point())?,
        11 => body.set_kind(v.kind())?,
        12 => body.set_mass(v.size(100.0))?,
        13 => body.set_center_of_mass(v.vector(0.3))?,
        14 => body.set_inertia([v.size(10.0), v.size(10.0), v.size(10.0)], v.rotation())?,
        15 => body.set_damping(v.size(1.0), v.size(1.0))?,
        16 => body.set_gravity_scale(v.size(2.0))?,
        17 => body.set_locks(v.locks()),
        18 | 19 => body.set_enabled(!v.one_in(3)),
        20 => body.set_keep_awake(v.one_in(3)),
        21 => body.sleep(),
        22 => body.wake(),
        23 => body.set_plane(v.one_in(2).then(|| v.vector(1.0)))?,
        24 => drop(world.shatter(handle, Fracture::new(3).seed(v.random.bits()))?),
        _ => body.restore(saved)?,
    }
    Ok(())
}

fn on_collider(world: &mut World, v: &mut Values) -> Result<()> {
    let Some(handle) = collider(world, v) else { return Ok(()) };
    let mut collider = world.collider_mut(handle)?;
    match v.random.index(9) {
        0 => world.remove_collider(handle),
        1 => collider.set_shape(v.shape()),
        2 => collider.set_transform(v.transform()),
        3 => collider.set_density(v.size(1000.0)),
        4 => collider.set_sensor(v.one_in(3)),
        5 => collider.set_material(v.material()),
        6 => collider.set_surface_velocity(v.vector(1.0)),
        7 => collider.set_one_way(v.one_in(2).then(|| v.vector(1.0))),
        _ => collider.set_group(v.group()),
    }
}

fn on_joint(world: &mut World, v: &mut Values) -> Result<()> {
    let Some(handle) = v.pick(world.joints().map(|joint| joint.handle())).filter(|_| !v.one_in(3)) else {
        let (first, second) = (body(world, v).filter(|_| !v.one_in(4)), body(world, v));
        return match second.filter(|_| v.one_in(8)) {
            Some(body) => world.grab(body, v.point()).map(drop),
            None => world.connect(first, second, v.joint()).map(drop),
        };
    };
    let other = v.pick(world.joints().map(|joint| joint.handle())).unwrap_or(handle);
    let mut joint = world.joint_mut(handle)?;
    match v.random.index(10) {
        0 => world.remove_joint(handle)?,
        1 => joint.drive(v.motor())?,
        2 => joint.drive_on(v.of(Axis::ALL), v.motor())?,
        3 => joint.stop()?,
        4 => joint.set_limits_on(v.of(Axis::ALL), -v.size(1.0), v.size(1.0))?,
        5 => joint.set_cone(v.size(2.0), v.size(2.0))?,
        6 => joint.set_breaking_load(v.size(3000.0), f32::INFINITY)?,
        7 | 8 => drop(world.link(handle, other, v.of([Link::gear(2, 3), Link::rack_and_pinion(1.0)]))?),
        _ => joint.set_collides(v.one_in(2)),
    }
    Ok(())
}

fn on_groups(world: &mut World, v: &mut Values) -> Result<()> {
    let (bodies, colliders) = (body(world, v).zip(body(world, v)), collider(world, v).zip(collider(world, v)));
    match v.random.index(7) {
        0 => world.ignore_collisions(v.group(), v.group()),
        1 | 2 => world.allow_collisions(v.group(), v.group()),
        3 => world.rename_group(v.group(), v.group()),
        4 => world.remove_group(v.group()),
        5 => bodies.map_or(Ok(()), |(a, b)| world.set_bodies_ignored(a, b, v.one_in(2))),
        _ => colliders.map_or(Ok(()), |(a, b)| world.set_colliders_ignored(a, b, v.one_in(2))),
    }
}

fn on_world(world: &mut World, v: &mut Values) -> Result<()> {
    match v.random.index(10) {
        0 => world.set_gravity(Vec3::new(0.0, -v.size(15.0), 0.0))?,
        1 => world.set_drag(v.size(0.5))?,
        2 => world.set_restitution(v.size(0.5))?,
        3 => world.set_substeps(v.of([None, None, Some(1), Some(9)]))?,
        4 => world.set_sleeping(!v.one_in(3)),
        5 => world.set_fixed_step(v.size(0.03))?,
        6 => drop(world.set_ground(v.vector(0.5).y.into())?),
        7 if v.one_in(8) => world.clear(),
        8 => world.set_water(v.one_in(2).then(|| Water::new(0.5).waves(Waves::new(v.size(0.3), 4.0))))?,
        _ => {
            let (shape, from, to) = (v.shape(), v.point(), v.point());
            let sweep = world.sweep(&shape, from, to)?.with_sensors();
            assert_eq!(sweep.first().map(|hit| hit.distance), sweep.all().first().map(|hit| hit.distance));
            assert!(sweep.all().iter().all(|hit| hit.normal.is_finite() && hit.point.is_finite()));
            assert!(world.overlap(&shape, to)?.all().iter().all(|hit| hit.normal.is_finite() && hit.point.is_finite()));
            let ray = world.ray(from, to)?;
            assert_eq!(ray.first(), ray.all().first().copied());
            assert!(ray.all().iter().all(|hit| hit.normal.is_finite() && hit.point.is_finite()));
        }
    }
    Ok(())
}
