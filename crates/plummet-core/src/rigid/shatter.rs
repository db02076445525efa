//! The bodies that replace a broken one. The cutting itself is each dimension's.

use super::{BodyDef, BodyKind, ColliderDef, Part, Space, State};
use crate::Result;
use crate::check::{self, MAX_SPEED};
use crate::math::{Point, Pose, Vec3};
use crate::random::Random;

const MAX_COUNT: usize = 10_000;
/// The largest density that a collider takes, in kg/m³.
const MAX_DENSITY: f64 = 1e12;
/// Seeds round an impact are chosen from this many times as many even ones, and some more.
const CANDIDATES: usize = 24;
const SPARE_CANDIDATES: usize = 512;
/// Crowding levels off within this share of the solid's reach from the impact.
const CORE: f64 = 0.1;

/// How to break something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breaking {
    pub count: usize,
    pub impact: Option<Point>,
    pub seed: u64,
    pub burst: f32,
}

impl Breaking {
    pub fn check(&self) -> Result<()> {
        if !(1..=MAX_COUNT).contains(&self.count) {
            let count = self.count;
            return Err(check::invalid(format!("the piece count is {count}, but must be from 1 to {MAX_COUNT}")));
        }
        check::point("the impact", self.impact.unwrap_or(Point::ORIGIN))?;
        check::within("the burst speed", self.burst, 0.0, MAX_SPEED).map(drop)
    }

    /// The points that cells grow from. `even` draws one from within the solid. With a `distance` from the impact, their
    /// density falls with the power of it that is the number of `dimensions`.
    pub fn seeds<P: Copy>(
        &self,
        dimensions: usize,
        mut even: impl FnMut(&mut Random) -> P,
        distance: Option<impl Fn(P) -> f64>,
    ) -> Vec<P> {
        let mut random = Random::new(self.seed);
        let Some(distance) = distance else { return (0..self.count).map(|_| even(&mut random)).collect() };
        let candidates: Vec<P> = (0..CANDIDATES * self.count + SPARE_CANDIDATES).map(|_| even(&mut random)).collect();
        let distances = candidates.iter().map(|&point| distance(point));
        let (nearest, furthest) = distances.fold((f64::MAX, 0.0_f64), |(low, high), far| (low.min(far), high.max(far)));
        // The least keys are a weighted sample without replacement (Efraimidis and Spirakis).
        let keyed = candidates.into_iter().map(|point| {
            let far = distance(point) - nearest + CORE * (furthest - nearest);
            ((0..dimensions).fold(-libm::log(1.0 - random.share()), |key, _| key * far), point)
        });
        let mut keyed: Vec<_> = keyed.collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        keyed.into_iter().take(self.count).map(|(_, point)| point).collect()
    }
}

/// What one cell holds of one solid.
pub struct Shard<Shape> {
    /// About `centre`.
    pub shape: Shape,
    pub centre: Vec3,
    pub volume: f32,
    /// The solid that it comes from.
    pub source: usize,
}

/// The pieces, each as the shards that hang together in one cell.
pub type Pieces<Shape> = Vec<Vec<Shard<Shape>>>;
pub type Plan<Shape> = (BodyDef, Vec<ColliderDef<Shape>>);

/// The centre of the shards' volume.
pub fn centre_of<Shape>(shards: &[Shard<Shape>]) -> Vec3 {
    let volume: f32 = shards.iter().map(|shard| shard.volume).sum();
    shards.iter().fold(Vec3::ZERO, |sum, shard| sum + shard.centre * (shard.volume / volume))
}

/// The pieces of a body, as bodies that a world is sure to take. `cut` gets its solid parts and the impact in its frame, and
/// gives `None` if it is to stay whole.
pub fn plan<S: Space>(
    state: &State<S>,
    index: u32,
    fracture: &Breaking,
    cut: impl FnOnce(&[&Part<S>], Option<Vec3>) -> Result<Option<Pieces<S::Shape>>>,
) -> Result<Option<Vec<Plan<S::Shape>>>> {
    fracture.check()?;
    let parts = state.parts_of(index).map(|part| &state.parts[part]);
    let parts: Vec<&Part<S>> = parts.filter(|part| !state.colliders[part.collider].def.sensor).collect();
    if parts.is_empty() {
        return Err(check::unsupported("it has no solid collider to break"));
    }
    let (weight, pose) = (state.weight(index), state.bodies[index].pose());
    let impact = fracture.impact.map(|impact| pose.to_local(impact));
    let Some(pieces) = cut(&parts, impact)? else { return Ok(None) };
    let densities = densities(&parts, &pieces, weight.mass);
    let kicks = kicks(&pieces, &densities, impact.unwrap_or(weight.centre), fracture.burst);

    let piece = |(number, (shards, kick)): (usize, (&Vec<_>, Vec3))| {
        let origin = centre_of(shards);
        let mut def = inherit(state, index, number);
        def.start.pose = check::pose(Pose::new(pose.to_world(origin), pose.rotation))?;
        let (lever, body) =
            (pose.to_world(weigh(shards, &densities).1) - state.bodies[index].centre, &state.bodies[index]);
        let velocity = body.velocity_at(lever) + pose.rotation * kick;
        def.start.linear_velocity = velocity.max(Vec3::splat(-MAX_SPEED)).min(Vec3::splat(MAX_SPEED));
        let collider =
            |shard: &Shard<S::Shape>| collider(state, parts[shard.source], shard, origin, densities[shard.source]);
        Ok((def, shards.iter().map(collider).collect::<Result<_>>()?))
    };
    pieces.iter().zip(kicks).enumerate().map(piece).collect::<Result<_>>().map(Some)
}

/// Each part's density, scaled so that the pieces have the body's mass even if that was set by hand.
fn densities<S: Space>(parts: &[&Part<S>], pieces: &[Vec<Shard<S::Shape>>], mass: f32) -> Vec<f32> {
    let weightless = pieces.iter().flatten().all(|shard| parts[shard.source].density == 0.0);
    let own = |part: &Part<S>| if weightless { 1.0 } else { f64::from(part.density) };
    let natural: f64 = pieces.iter().flatten().map(|shard| f64::from(shard.volume) * own(parts[shard.source])).sum();
    // Rounding alone is no reason to change a density.
    let scale = Some(f64::from(mass) / natural).filter(|scale| (scale - 1.0).abs() > 1e-4).unwrap_or(1.0);
    parts.iter().map(|part| (own(part) * scale).min(MAX_DENSITY) as f32).collect()
}

/// A piece's mass and centre of mass.
fn weigh<Shape>(shards: &[Shard<Shape>], densities: &[f32]) -> (f32, Vec3) {
    let mass_of = |shard: &Shard<Shape>| shard.volume * densities[shard.source];
    match shards.iter().map(mass_of).sum::<f32>() {
        0.0 => (0.0, centre_of(shards)),
        mass => (mass, shards.iter().fold(Vec3::ZERO, |sum, shard| sum + shard.centre * (mass_of(shard) / mass))),
    }
}

/// Each piece's speed away from a point, less the drift that this would give them all.
fn kicks<Shape>(pieces: &[Vec<Shard<Shape>>], densities: &[f32], from: Vec3, speed: f32) -> Vec<Vec3> {
    let weights = pieces.iter().map(|shards| weigh(shards, densities));
    let thrown: Vec<_> =
        weights.map(|(mass, at)| (mass, (at - from).try_normalize().unwrap_or_default() * speed)).collect();
    let total = thrown.iter().map(|(mass, _)| mass).sum::<f32>().max(f32::MIN_POSITIVE);
    let drift = thrown.iter().fold(Vec3::ZERO, |sum, &(mass, kick)| sum + kick * (mass / total));
    thrown.into_iter().map(|(_, kick)| kick - drift).collect()
}

fn inherit<S: Space>(state: &State<S>, index: u32, number: usize) -> BodyDef {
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
fn collider<S: Space>(
    state: &State<S>,
    source: &Part<S>,
    shard: &Shard<S::Shape>,
    origin: Vec3,
    density: f32,
) -> Result<ColliderDef<S::Shape>> {
    let collider = &state.colliders[source.collider];
    let turn = collider.def.transform.rotation;
    Ok(ColliderDef {
        shape: shard.shape.clone(),
        transform: check::transform((shard.centre - origin).into())?,
        density,
        surface_velocity: check::vector("surface velocity", turn * collider.def.surface_velocity, MAX_SPEED)?,
        one_way: collider.def.one_way.map(|side| turn * side),
        group: Some(state.filter.name(collider.group).into()),
        asset: None,
        ..collider.def.clone()
    })
}
