//! Replacing a body by its pieces.

use super::{Fracture, Shard, centre_of, solid};
use crate::space::Space3;
use crate::world::State;
use crate::{BodyHandle, BodyKind, Shape, World};
use plummet_core::check::{self, MAX_SPEED};
use plummet_core::rigid::{BodyDef, ColliderDef, Part};
use plummet_core::{Pose, Result, Vec3};

/// The largest density that a collider takes, in kg/m³.
const MAX_DENSITY: f64 = 1e12;

type Plan = (BodyDef, Vec<ColliderDef<Shape>>);

impl World {
    /// Replaces a body by dynamic pieces that share its mass and go on with its motion, and gives their handles. They
    /// keep its materials, groups, settings and user data. Its joints and sensors go with it. A count of 1 leaves the
    /// body as it is.
    ///
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// let pane = world.add_body(Body::fixed(Shape::cuboid(2.0, 1.5, 0.02)))?;
    /// let shards = world.shatter(pane, Fracture::new(30).around([0.4, 0.2, 0.0]).burst(1.5))?;
    /// assert!(shards.len() == 30 && world.body(pane).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body has no solid collider or has a surface, or the count is out of range.
    pub fn shatter(&mut self, body: BodyHandle, fracture: Fracture) -> Result<Vec<BodyHandle>> {
        let state = &mut self.rigid.state;
        let index = state.find_body(body.0)?;
        let Some(plans) = plan(state, index, &fracture).map_err(|error| state.blame(index, error))? else {
            return Ok(vec![body]);
        };
        let plane = self.body(body)?.plane();
        self.remove_body(body)?;
        let add = |(def, colliders): Plan| {
            let state = &mut self.rigid.state;
            let piece = state.add_body(def, colliders).map(|piece| BodyHandle(state.infos.id(piece)))?;
            plane.map_or(Ok(()), |normal| self.body_mut(piece)?.set_plane(normal)).map(|()| piece)
        };
        plans.into_iter().map(add).collect()
    }
}

/// The pieces as bodies that a world is sure to take; `None` if the body is to stay whole.
fn plan(state: &State, index: u32, fracture: &Fracture) -> Result<Option<Vec<Plan>>> {
    fracture.check()?;
    let parts = state.parts_of(index).map(|part| &state.parts[part]);
    let parts: Vec<&Part<Space3>> = parts.filter(|part| !state.colliders[part.collider].def.sensor).collect();
    if parts.is_empty() {
        return Err(check::unsupported("it has no solid collider to break"));
    }
    let solids = parts.iter().map(|part| solid(&part.geometry, part.transform)).collect::<Result<Vec<_>>>()?;
    if fracture.count == 1 {
        return Ok(None);
    }
    let (weight, pose) = (state.weight(index), state.bodies[index].pose());
    let impact = fracture.impact.map(|impact| pose.to_local(impact));
    let pieces = fracture.cut(&solids, impact)?;
    let densities = densities(&parts, &pieces, weight.mass);
    let kicks = kicks(&pieces, &densities, impact.unwrap_or(weight.centre), fracture.burst);

    let piece = |(number, (shards, kick)): (usize, (&Vec<Shard>, Vec3))| {
        let origin = centre_of(shards);
        let mut def = inherit(state, index, number);
        def.start.pose = check::pose(Pose::new(pose.to_world(origin), pose.rotation))?;
        let (lever, body) =
            (pose.to_world(weigh(shards, &densities).1) - state.bodies[index].centre, &state.bodies[index]);
        let velocity = body.velocity_at(lever) + pose.rotation * kick;
        def.start.linear_velocity = velocity.max(Vec3::splat(-MAX_SPEED)).min(Vec3::splat(MAX_SPEED));
        let collider = |shard: &Shard| collider(state, parts[shard.source], shard, origin, densities[shard.source]);
        Ok((def, shards.iter().map(collider).collect::<Result<_>>()?))
    };
    pieces.iter().zip(kicks).enumerate().map(piece).collect::<Result<_>>().map(Some)
}

/// Each part's density, scaled so that the pieces have the body's mass even if that was set by hand.
fn densities(parts: &[&Part<Space3>], pieces: &[Vec<Shard>], mass: f32) -> Vec<f32> {
    let weightless = pieces.iter().flatten().all(|shard| parts[shard.source].density == 0.0);
    let own = |part: &Part<Space3>| if weightless { 1.0 } else { f64::from(part.density) };
    let natural: f64 = pieces.iter().flatten().map(|shard| f64::from(shard.volume) * own(parts[shard.source])).sum();
    // Rounding alone is no reason to change a density.
    let scale = Some(f64::from(mass) / natural).filter(|scale| (scale - 1.0).abs() > 1e-4).unwrap_or(1.0);
    parts.iter().map(|part| (own(part) * scale).min(MAX_DENSITY) as f32).collect()
}

/// A piece's mass and centre of mass.
fn weigh(shards: &[Shard], densities: &[f32]) -> (f32, Vec3) {
    let mass_of = |shard: &Shard| shard.volume * densities[shard.source];
    match shards.iter().map(mass_of).sum::<f32>() {
        0.0 => (0.0, centre_of(shards)),
        mass => (mass, shards.iter().fold(Vec3::ZERO, |sum, shard| sum + shard.centre * (mass_of(shard) / mass))),
    }
}

/// Each piece's speed away from a point, less the drift that this would give them all.
fn kicks(pieces: &[Vec<Shard>], densities: &[f32], from: Vec3, speed: f32) -> Vec<Vec3> {
    let weights = pieces.iter().map(|shards| weigh(shards, densities));
    let thrown: Vec<_> =
        weights.map(|(mass, at)| (mass, (at - from).try_normalize().unwrap_or_default() * speed)).collect();
    let total = thrown.iter().map(|(mass, _)| mass).sum::<f32>().max(f32::MIN_POSITIVE);
    let drift = thrown.iter().fold(Vec3::ZERO, |sum, &(mass, kick)| sum + kick * (mass / total));
    thrown.into_iter().map(|(_, kick)| kick - drift).collect()
}

fn inherit(state: &State, index: u32, number: usize) -> BodyDef {
    let (body, info) = (&state.bodies[index], &state.infos[index]);
    let mut def = BodyDef {
        damping: body.damping,
        gravity_scale: body.gravity_scale,
        buoyancy_scale: body.buoyancy_scale,
        locks: body.locks,
        keep_awake: body.keep_awake,
        checks_path: body.checks_path,
        enabled: body.enabled,
        name: info.name.as_ref().map(|name| format!("{name}/{number}").into()),
        user_data: info.user_data,
        ..BodyDef::new(BodyKind::Dynamic)
    };
    def.start.angular_velocity = body.angular_velocity.max(Vec3::splat(-MAX_SPEED)).min(Vec3::splat(MAX_SPEED));
    def
}

/// A shard, made of what its source was. Its axes are the body's.
fn collider(
    state: &State,
    source: &Part<Space3>,
    shard: &Shard,
    origin: Vec3,
    density: f32,
) -> Result<ColliderDef<Shape>> {
    let collider = &state.colliders[source.collider];
    let turn = collider.def.transform.rotation;
    Ok(ColliderDef {
        shape: shard.shape.clone(),
        transform: check::transform((shard.centre - origin).into())?,
        density,
        surface_velocity: check::vector("surface velocity", turn * collider.def.surface_velocity, MAX_SPEED)?,
        one_way: collider.def.one_way.map(|side| turn * side),
        group: Some(state.filter.name(collider.group).into()),
        ..collider.def.clone()
    })
}
