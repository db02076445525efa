//! The description of a soft body.

use super::SoftMesh;
use super::cape::{Cape, Carry, Leashes, Skin};
use super::feel::Feel;
use super::form::Form;
use super::state::{Hold, Rod, Soft, Spot, Whole};
use crate::world::State;
use crate::{BodyHandle, BodyKind, Material, Posture, Shape};
use plummet_core::check::{self, MAX_SPEED};
use plummet_core::rigid::{BodyDef, ColliderDef, Role};
use plummet_core::{Point, Pose, Quat, Result, Vec3};
use std::sync::Arc;

plummet_core::handles! {
    /// Names a cloth, a pressure body or a rope of one world.
    SoftBodyHandle,
}

/// A cloth, a pressure body or a rope, to be [added](crate::World::add_soft_body). Its numbers are checked then.
///
/// Rules such as [`SoftBody::pinned`] are asked about each vertex in the mesh's own coordinates.
///
/// ```
/// # use plummet_3d::*;
/// let mut world = World::new();
/// let sheet = SoftMesh::plane(2.0, 2.0, [10, 10])?;
/// let curtain = world.add_soft_body(SoftBody::new(&sheet).at([0.0, 3.0, 0.0]).pinned(|at| at.z < -0.99))?;
/// world.step(0.5)?;
/// assert!(world.soft_body(curtain)?.center_of_mass().y < 2.5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SoftBody {
    mesh: Result<SoftMesh>,
    is_rope: bool,
    pose: Pose,
    velocity: Vec3,
    feel: Feel,
    friction: f32,
    /// By vertex, in the order that they were given. A pin has no body.
    holds: Vec<(usize, Option<BodyHandle>)>,
    carriers: Option<(Posture, Vec<Option<String>>)>,
    sways: Vec<f32>,
    leashes: Leashes,
    group: Option<Arc<str>>,
    pub(super) name: Option<Arc<str>>,
    asset: Option<Arc<str>>,
    user_data: u64,
}

impl SoftBody {
    /// A sheet or a closed skin. Vertices in one place are welded.
    pub fn new(mesh: &SoftMesh) -> Self {
        let feel = Feel {
            mass: 1.0,
            stiffness: 1.0,
            bend: 0.0,
            damping: 0.1,
            radius: 0.01,
            pressure: 0.0,
            density: None,
            max_stretch: None,
            self_collision: false,
            wind: None,
        };
        Self {
            mesh: Ok(mesh.clone()),
            is_rope: false,
            pose: Pose::IDENTITY,
            velocity: Vec3::ZERO,
            feel,
            friction: 0.5,
            holds: Vec::new(),
            carriers: None,
            sways: Vec::new(),
            leashes: Leashes::default(),
            group: None,
            name: None,
            asset: None,
            user_data: 0,
        }
    }

    /// A rope through these points, which are its vertices. One that repeats the last is welded to it.
    pub fn rope(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        let empty = SoftMesh::new([Vec3::ZERO; 0], []).expect("nothing is wrong with nothing");
        Self { mesh: SoftMesh::new(points, []), is_rope: true, ..Self::new(&empty) }.radius(0.05)
    }

    /// Where the mesh's origin is.
    pub fn at(self, position: impl Into<Point>) -> Self {
        Self { pose: Pose::new(position, self.pose.rotation), ..self }
    }

    /// How the mesh is turned about its origin.
    pub fn rotated(self, rotation: impl Into<Quat>) -> Self {
        Self { pose: Pose::new(self.pose.position, rotation), ..self }
    }

    /// Of every point, in m/s.
    pub fn linear_velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Of the whole, which its points share evenly; 1 kg by default.
    pub fn mass(self, mass: f32) -> Self {
        Self { feel: Feel { mass, ..self.feel }, ..self }
    }

    /// How it resists stretching, from 0.001 to the default of 1, at which it hardly stretches.
    pub fn stiffness(self, stiffness: f32) -> Self {
        Self { feel: Feel { stiffness, ..self.feel }, ..self }
    }

    /// How it resists folding and twisting, from the default of 0 to 1. At 0.5 it droops by about a quarter of its length.
    pub fn bend(self, bend: f32) -> Self {
        Self { feel: Feel { bend, ..self.feel }, ..self }
    }

    /// The rate at which its motion dies down, per second; 0.1 by default.
    pub fn damping(self, damping: f32) -> Self {
        Self { feel: Feel { damping, ..self.feel }, ..self }
    }

    /// How far it keeps from what it touches: by default 0.01 m for a sheet, and 0.05 m for a rope.
    pub fn radius(self, radius: f32) -> Self {
        Self { feel: Feel { radius, ..self.feel }, ..self }
    }

    /// Of the air in a closed mesh, as a multiple of what just bears its own weight; 0 by default.
    pub fn pressure(self, pressure: f32) -> Self {
        Self { feel: Feel { pressure, ..self.feel }, ..self }
    }

    /// What it floats by, in kg/m³. By default a closed mesh has its mass over its volume, and all else 1,000.
    pub fn density(self, density: f32) -> Self {
        Self { feel: Feel { density: Some(density), ..self.feel }, ..self }
    }

    /// Keeps each point within this multiple, of 1 or more, of its distance along the mesh to the nearest pin.
    pub fn max_stretch(self, multiple: f32) -> Self {
        Self { feel: Feel { max_stretch: Some(multiple), ..self.feel }, ..self }
    }

    /// Keeps it from passing through itself; off by default.
    pub fn self_collision(self, self_collision: bool) -> Self {
        Self { feel: Feel { self_collision, ..self.feel }, ..self }
    }

    /// Puts it in air of this velocity, which presses on its faces. By default there is no air.
    pub fn wind(self, velocity: impl Into<Vec3>) -> Self {
        Self { feel: Feel { wind: Some(velocity.into()), ..self.feel }, ..self }
    }

    /// 0.5 by default.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Holds the chosen vertices where they start, or to their bones if they are [carried](SoftBody::carried_by).
    pub fn pinned(self, is_chosen: impl FnMut(Vec3) -> bool) -> Self {
        self.held(None, is_chosen)
    }

    /// Ties the chosen vertices to a rigid body, where they start. It then passes through that body.
    pub fn tied_to(self, body: BodyHandle, is_chosen: impl FnMut(Vec3) -> bool) -> Self {
        self.held(Some(body), is_chosen)
    }

    fn held(mut self, body: Option<BodyHandle>, is_chosen: impl FnMut(Vec3) -> bool) -> Self {
        let chosen = self.ask(is_chosen).into_iter().enumerate().filter(|vertex| vertex.1);
        self.holds.extend(chosen.map(|(vertex, _)| (vertex, body)));
        self
    }

    /// Names the bone that carries each vertex, if one does. The posture is the one that it is put on in.
    pub fn carried_by<'a>(self, posture: &Posture, mut bone: impl FnMut(Vec3) -> Option<&'a str>) -> Self {
        Self { carriers: Some((posture.clone(), self.ask(|at| bone(at).map(String::from)))), ..self }
    }

    /// How far each carried vertex may get from its place on the skin, in metres. By default there is no limit.
    pub fn sway(self, distance: impl FnMut(Vec3) -> f32) -> Self {
        Self { sways: self.ask(distance), ..self }
    }

    /// How far a carried vertex may get behind its place on the skin, towards its bone. By default there is no limit.
    pub fn back_stop(self, distance: f32) -> Self {
        Self { leashes: Leashes { back_stop: Some(distance), ..self.leashes }, ..self }
    }

    /// Its collision group.
    pub fn group(self, group: impl AsRef<str>) -> Self {
        Self { group: Some(group.as_ref().into()), ..self }
    }

    /// A name to find it by.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        Self { name: Some(name.as_ref().into()), ..self }
    }

    /// Has snapshots hold this name in place of its mesh. A restore then asks for the mesh's [shape](SoftMesh::shape).
    pub fn asset(self, name: impl AsRef<str>) -> Self {
        Self { asset: Some(name.as_ref().into()), ..self }
    }

    /// A number of your own.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    fn ask<T>(&self, rule: impl FnMut(Vec3) -> T) -> Vec<T> {
        self.mesh.iter().flat_map(SoftMesh::positions).copied().map(rule).collect()
    }

    /// Whatever is wrong is found before the world changes.
    pub(super) fn build(&self, state: &mut State) -> Result<Soft> {
        let (mesh, pose) = (self.mesh.clone()?, check::pose(self.pose)?);
        let (shape, form) = match self.is_rope {
            true if self.asset.is_some() => {
                return Err(check::unsupported("a rope is always saved whole, and takes no asset name"));
            }
            true => (Shape::sphere(1.0), Arc::new(Form::rope(mesh.positions())?)),
            false => mesh.prepared()?,
        };
        self.feel.check().and(self.leashes.check())?;
        let velocity = check::vector("the velocity", self.velocity, MAX_SPEED)?;
        let cape = self.cape(&mesh, &form, pose)?;
        let holds = self.holds(state, (&mesh, &form), pose, &cape)?;
        let spots =
            form.rest.iter().map(|&rest| pose.rotation * rest).map(|at| Spot { at, previous: at, velocity }).collect();
        let rods =
            form.frames.iter().map(|&frame| Rod { frame: (pose.rotation * frame).normalize(), tension: 0.0 }).collect();
        let body = self.add_stand_in(state, shape)?;
        let whole = Whole::new(state.side_of(state.bodies[body].first_part), (mesh, form), self.feel, pose.position);
        let mut soft = Soft { rods, cape, ..Soft::new(whole, spots) };
        holds.into_iter().for_each(|(point, hold)| soft.set_hold(point, Some(hold)));
        Ok(soft)
    }

    fn add_stand_in(&self, state: &mut State, shape: Shape) -> Result<u32> {
        let (material, group, asset) =
            (Material::new().friction(self.friction), self.group.clone(), self.asset.clone());
        let def =
            BodyDef { role: Role::Soft, enabled: false, user_data: self.user_data, ..BodyDef::new(BodyKind::Static) };
        let body = state.add_body(def, vec![ColliderDef { material, group, asset, ..ColliderDef::new(shape) }])?;
        state.infos[body].name = self.name.clone();
        Ok(body)
    }

    fn holds(
        &self,
        state: &State,
        (mesh, form): (&SoftMesh, &Form),
        pose: Pose,
        cape: &Cape,
    ) -> Result<Vec<(u32, Hold)>> {
        let held = self
            .holds
            .iter()
            .filter_map(|&(vertex, body)| Some((form.point_at(vertex, mesh.positions()[vertex])?, body)));
        let hold = |(point, body): (u32, Option<BodyHandle>)| {
            let place = pose.position + pose.rotation * form.rest[point as usize];
            Ok((
                point,
                match body {
                    Some(body) => tie(state, body, place)?,
                    None if cape.carry_of(point).is_some() => Hold::Skin,
                    None => Hold::Pin(place),
                },
            ))
        };
        held.map(hold).collect()
    }

    fn cape(&self, mesh: &SoftMesh, form: &Form, pose: Pose) -> Result<Cape> {
        let (mut cape, mut skin, mut areas) =
            (Cape { leashes: self.leashes, ..Cape::default() }, Skin::default(), Vec::new());
        let Some((posture, bones)) = &self.carriers else { return Ok(cape) };
        form.spread(|point| form.rest[point as usize], &mut areas);
        for (vertex, (name, &position)) in bones.iter().zip(mesh.positions()).enumerate() {
            let Some((name, point)) = name.as_ref().zip(form.point_at(vertex, position)) else { continue };
            let bone = skin.bones.iter().position(|known| known == name).unwrap_or(skin.bones.len());
            if bone == skin.bones.len() {
                cape.poses.push([check::pose(posture.pose_of(name)?)?; 2]);
                skin.bones.push(name.clone());
            }
            let frame = pose.relative_to(cape.poses[bone][0]);
            let place =
                check::vector("a vertex in its bone's frame", frame * form.rest[point as usize], check::MAX_OFFSET)?;
            let normal = (frame.rotation * areas[point as usize]).try_normalize().unwrap_or(place.normalize());
            let sway = check::within(
                "the sway",
                self.sways.get(vertex).map_or(f32::INFINITY, |&it| it),
                f32::NEG_INFINITY,
                f32::INFINITY,
            )?;
            let outward = if normal.dot(place) < 0.0 { -normal } else { normal };
            skin.carries.push(Carry { point, bone: bone as u32, place, outward, sway: sway.max(0.0) });
        }
        skin.carries.sort_by_key(|carry| carry.point);
        skin.carries.dedup_by_key(|carry| carry.point);
        Ok(Cape { skin: (!skin.bones.is_empty()).then(|| Arc::new(skin)), ..cape })
    }
}

/// To a body, at a place in the world.
pub(super) fn tie(state: &State, body: BodyHandle, place: Point) -> Result<Hold> {
    let local = state.bodies[state.find_body(body.0)?].pose().to_local(place);
    Ok(Hold::Tie(body.0, check::vector("a tie in its body's frame", local, check::MAX_OFFSET)?))
}
