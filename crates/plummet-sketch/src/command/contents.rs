//! What is in a sketch's worlds, as reports list it. Scripts depend on the names in the JSON.

use crate::Stage;
use plummet::d3::BodyKind;
use plummet::{d2, d3};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Contents<'a> {
    pub bodies: Vec<BodyState<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub particles: Vec<Blob<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub soft_bodies: Vec<Blob<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<Walker<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ragdolls: Vec<Limbs<'a>>,
}

#[derive(Serialize)]
pub(super) struct BodyState<'a> {
    name: &'a str,
    kind: &'static str,
    mass: f32,
    pub asleep: bool,
    #[serde(flatten)]
    motion: Motion,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Motion {
    Solid { position: [f64; 3], rotation: [f32; 4], linear_velocity: [f32; 3], angular_velocity: [f32; 3] },
    Flat { position: [f64; 2], rotation: f32, linear_velocity: [f32; 2], angular_velocity: f32 },
}

/// A particle, or a soft body of either world by its centre of mass.
#[derive(Serialize)]
pub(super) struct Blob<'a> {
    name: &'a str,
    mass: f32,
    asleep: bool,
    position: Vec<f64>,
    linear_velocity: Vec<f32>,
}

/// A character of either world, by its feet.
#[derive(Serialize)]
pub(super) struct Walker<'a> {
    name: &'a str,
    position: Vec<f64>,
    linear_velocity: Vec<f32>,
    on_ground: bool,
}

#[derive(Serialize)]
pub(super) struct Limbs<'a> {
    name: &'a str,
    limbs: Vec<BodyState<'a>>,
}

impl<'a> Contents<'a> {
    pub fn of(stage: &'a Stage) -> Self {
        let flat = &stage.world_2d;
        let blob = |name: Option<&'a str>, mass, asleep, position: d2::Point, velocity: d2::Vec2| Blob {
            name: name.unwrap_or_default(),
            mass,
            asleep,
            position: position.to_array().into(),
            linear_velocity: velocity.to_array().into(),
        };
        let particle =
            |it: d2::ParticleRef<'a>| blob(it.name(), it.mass(), it.is_asleep(), it.position(), it.linear_velocity());
        let soft = |it: d2::SoftBodyRef<'a>| {
            blob(it.name(), it.mass(), it.is_asleep(), it.center_of_mass(), it.linear_velocity())
        };
        Self {
            bodies: stage.world.bodies().map(solid).chain(flat_bodies(flat)).collect(),
            particles: flat.particles().map(particle).collect(),
            soft_bodies: stage.world.soft_bodies().map(cloth).chain(flat.soft_bodies().map(soft)).collect(),
            characters: characters(stage).collect(),
            ragdolls: ragdolls(&stage.world).collect(),
        }
    }
}

impl<'a> BodyState<'a> {
    fn new(name: Option<&'a str>, kind: BodyKind, mass: f32, asleep: bool, motion: Motion) -> Self {
        let kind = match kind {
            BodyKind::Static => "static",
            BodyKind::Kinematic => "kinematic",
            BodyKind::Dynamic => "dynamic",
        };
        Self { name: name.unwrap_or_default(), kind, mass, asleep, motion }
    }
}

fn solid(body: d3::BodyRef<'_>) -> BodyState<'_> {
    let motion = Motion::Solid {
        position: body.position().to_array(),
        rotation: body.rotation().to_array(),
        linear_velocity: body.linear_velocity().to_array(),
        angular_velocity: body.angular_velocity().to_array(),
    };
    BodyState::new(body.name(), body.kind(), body.mass(), body.is_asleep(), motion)
}

fn cloth(soft: d3::SoftBodyRef<'_>) -> Blob<'_> {
    Blob {
        name: soft.name().unwrap_or_default(),
        mass: soft.mass(),
        asleep: soft.is_asleep(),
        position: soft.center_of_mass().to_array().into(),
        linear_velocity: soft.linear_velocity().to_array().into(),
    }
}

fn ragdolls(world: &d3::World) -> impl Iterator<Item = Limbs<'_>> {
    world.ragdolls().map(|ragdoll| Limbs {
        name: ragdoll.name().unwrap_or_default(),
        limbs: ragdoll.limbs().flat_map(|limb| world.body(limb.body)).map(solid).collect(),
    })
}

fn characters(stage: &Stage) -> impl Iterator<Item = Walker<'_>> {
    macro_rules! walkers {
        ($world:expr) => {
            $world.characters().map(|character| Walker {
                name: character.name().unwrap_or_default(),
                position: character.position().to_array().into(),
                linear_velocity: character.actual_velocity().to_array().into(),
                on_ground: character.is_on_ground(),
            })
        };
    }
    walkers!(stage.world).chain(walkers!(stage.world_2d))
}

fn flat_bodies(world: &d2::World) -> impl Iterator<Item = BodyState<'_>> {
    world.bodies().map(|body| {
        let motion = Motion::Flat {
            position: body.position().to_array(),
            rotation: body.rotation(),
            linear_velocity: body.linear_velocity().to_array(),
            angular_velocity: body.angular_velocity(),
        };
        BodyState::new(body.name(), body.kind(), body.mass(), body.is_asleep(), motion)
    })
}
