//! Soft bodies in a snapshot. Each one's name, group, friction and mesh are there with its stand-in.

use super::cape::{Cape, Carry, Leashes, Skin};
use super::feel::Feel;
use super::form::Form;
use super::pace::{MAX_PACE, Pace};
use super::state::{Hold, Rod, Soft, Spot, Whole};
use super::{SoftMesh, Softs};
use crate::world::State;
use crate::{BodyKind, ShapeKind};
use plummet_core::rigid::Role;
use plummet_core::rigid::archive::{FAR, FINITE, ROLES, bounded, check_frame};
use plummet_core::rigid::events::{Side, Stay};
use plummet_core::snapshot::{Reader, Tag, Writer, code, damaged, decode, ensure};
use plummet_core::store::Id;
use plummet_core::{Point, Pose, Quat, Result, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const SOFT_BODIES: Tag = *b"CLTH";

/// A body, its collider and its role.
type SideRecord = (Id, Id, u8);

#[derive(Serialize, Deserialize)]
struct AllRecord {
    /// Oldest first.
    bodies: Vec<SoftRecord>,
    /// The pairs that touch, and each sensor with who is in it.
    bonds: Vec<[SideRecord; 2]>,
    stays: Vec<[SideRecord; 2]>,
    /// The force and the torque on each rigid body.
    loads: Vec<(Id, [Vec3; 2])>,
}

#[derive(Serialize, Deserialize)]
struct SoftRecord {
    stand_in: u32,
    /// As they were given, if it is a rope.
    rope: Option<Vec<Vec3>>,
    colors: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    feel: FeelRecord,
    origin: Point,
    /// For each point, in the order in which the vertices first name them: its place, its last place and its velocity.
    spots: Vec<[Vec3; 3]>,
    rods: Vec<(Quat, f32)>,
    /// Here and below, a point is named by its place in `spots`.
    holds: Vec<(u32, HoldRecord)>,
    /// Of the edges that have any, by their ends.
    slack: Vec<([u32; 2], f32)>,
    grab: Option<(u32, Point)>,
    cape: CapeRecord,
    force: Vec3,
    twists: [f32; 2],
    /// In the last step and for the next, and for how long a lower one would have done.
    pace: ([u8; 2], f32),
    /// For how many more seconds it passes through itself.
    untangling: f32,
    rested: f32,
    sleep: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct FeelRecord {
    /// Mass, stiffness, bend, damping, radius and pressure.
    numbers: [f32; 6],
    density: Option<f32>,
    max_stretch: Option<f32>,
    self_collision: bool,
    wind: Option<Vec3>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum HoldRecord {
    Pin(Point),
    Skin,
    Tie(Id, Vec3),
}

#[derive(Serialize, Deserialize)]
struct CapeRecord {
    /// Each with where it is and where it is going.
    bones: Vec<(String, [Pose; 2])>,
    /// The point, its bone, its place and the way outward in that bone's frame, and its sway.
    carries: Vec<(u32, u32, [Vec3; 2], f32)>,
    sway_scale: f32,
    back_stop: Option<f32>,
    follows_skin: bool,
}

/// The points in the order in which the vertices first name them, which does not depend on how the engine numbers them.
fn file_order(form: &Form, vertices: &[Vec3]) -> Vec<u32> {
    let mut is_listed = vec![false; form.rest.len()];
    let points = vertices.iter().enumerate().filter_map(|(vertex, &position)| form.point_at(vertex, position));
    points.filter(|&point| !std::mem::replace(&mut is_listed[point as usize], true)).collect()
}

pub fn write(softs: &Softs, sections: &mut Writer) {
    let sides = |sides: [Side; 2]| sides.map(|side| (side.body, side.collider, code(&ROLES, side.role)));
    let (bonds, stays) = (
        softs.bonds.iter().map(|&it| sides(it)).collect(),
        softs.stays.iter().map(|it| sides([it.sensor, it.visitor])).collect(),
    );
    sections.write(
        SOFT_BODIES,
        &AllRecord { bodies: softs.iter().map(SoftRecord::of).collect(), bonds, stays, loads: softs.loads.clone() },
    );
}

pub fn read(state: &mut State, sections: &mut Reader) -> Result<()> {
    let AllRecord { bodies, bonds, stays, loads } = sections.required(SOFT_BODIES)?;
    let is_matched = bodies.iter().map(|record| record.stand_in).eq(state.bodies_in(Role::Soft));
    ensure(is_matched, "its soft bodies do not match their stand-ins")?;
    let mut lost = Vec::new();
    for record in bodies {
        match record.build(state)? {
            Some(soft) => state.extras.softs.insert(soft),
            None => lost.push(record.stand_in),
        }
    }
    let side = |(body, collider, role): SideRecord| Ok(Side { body, collider, role: decode("role", &ROLES, role)? });
    let pairs =
        |all: Vec<[SideRecord; 2]>| all.into_iter().map(|[a, b]| Ok([side(a)?, side(b)?])).collect::<Result<Vec<_>>>();
    let softs = &mut state.extras.softs;
    (softs.bonds, softs.stays) =
        (pairs(bonds)?, pairs(stays)?.into_iter().map(|[sensor, visitor]| Stay { sensor, visitor }).collect());
    ensure(
        softs.bonds.is_sorted_by(|a, b| a.map(|it| it.body) < b.map(|it| it.body)) && softs.stays.is_sorted(),
        "a list is out of order",
    )?;
    bounded("a soft body's load", loads.iter().flat_map(|load| load.1).flat_map(Vec3::to_array), FINITE)?;
    softs.loads = loads;
    lost.into_iter().for_each(|body| state.remove_body(body));
    Ok(())
}

impl SoftRecord {
    fn of(Soft { whole, spots, rods, slack, holds, cape, .. }: &Soft) -> Self {
        let (order, mut place_of) = (file_order(&whole.form, whole.mesh.positions()), vec![0; spots.len()]);
        (0..).zip(&order).for_each(|(place, &point)| place_of[point as usize] = place);
        let Feel { mass, stiffness, bend, damping, radius, pressure, density, max_stretch, self_collision, wind } =
            whole.feel;
        let hold = |hold: Hold| match hold {
            Hold::Pin(place) => HoldRecord::Pin(place),
            Hold::Skin => HoldRecord::Skin,
            Hold::Tie(body, place) => HoldRecord::Tie(body, place),
        };
        Self {
            stand_in: whole.side.body.index,
            rope: whole.form.is_rope().then(|| whole.mesh.positions().into()),
            colors: whole.mesh.colors().into(),
            uvs: whole.mesh.uvs().into(),
            feel: FeelRecord {
                numbers: [mass, stiffness, bend, damping, radius, pressure],
                density,
                max_stretch,
                self_collision,
                wind,
            },
            origin: whole.origin,
            spots: order
                .iter()
                .map(|&point| spots[point as usize])
                .map(|spot| [spot.at, spot.previous, spot.velocity])
                .collect(),
            rods: rods.iter().map(|rod| (rod.frame, rod.tension)).collect(),
            holds: holds.iter().map(|it| (place_of[it.0 as usize], hold(it.1))).collect(),
            slack: whole
                .form
                .edges
                .iter()
                .zip(slack)
                .filter(|it| *it.1 > 0.0)
                .map(|(edge, &slack)| (edge.ends.map(|end| place_of[end as usize]), slack))
                .collect(),
            grab: whole.grab.map(|(point, target)| (place_of[point as usize], target)),
            cape: CapeRecord::of(cape, &place_of),
            force: whole.force,
            twists: whole.twists,
            pace: ([whole.pace.last, whole.pace.next], whole.pace.spare),
            untangling: whole.pace.untangling,
            rested: whole.rested,
            sleep: whole.sleep,
        }
    }

    /// `None` if its asset is missing, or is no longer a mesh that fits.
    fn build(&self, state: &State) -> Result<Option<Soft>> {
        let (body, info) = (&state.bodies[self.stand_in], &state.infos[self.stand_in]);
        let is_plain = body.kind == BodyKind::Static
            && !body.enabled
            && info.joints.is_empty()
            && state.parts_of(self.stand_in).count() > 0;
        let (&[collider], true) = (&info.colliders[..], is_plain) else {
            return Err(damaged("a soft body's stand-in is faulty"));
        };
        let def = &state.colliders[collider].def;
        match self.mesh(def.shape.kind()) {
            Ok(made) => self
                .dress(state, Whole::new(state.side_of(body.first_part), made, self.feel.build()?, self.origin))
                .map(Some),
            Err(_) if def.asset.is_some() => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn mesh(&self, shape: ShapeKind) -> Result<(SoftMesh, Arc<Form>)> {
        let (mut mesh, form) = match (&self.rope, shape) {
            (Some(points), _) => (SoftMesh::new(points.iter().copied(), [])?, Form::rope(points)?),
            (None, ShapeKind::Mesh { vertices, triangles }) => {
                (SoftMesh::new(vertices.iter().copied(), triangles.iter().copied())?, Form::sheet(vertices, triangles)?)
            }
            _ => return Err(damaged("a soft body has no mesh")),
        };
        if !self.colors.is_empty() {
            mesh = mesh.with_colors(self.colors.iter().copied())?;
        }
        if !self.uvs.is_empty() {
            mesh = mesh.with_uvs(self.uvs.iter().copied())?;
        }
        ensure(
            self.spots.len() == form.rest.len() && self.rods.len() == form.frames.len(),
            "a soft body does not match its mesh",
        )?;
        Ok((mesh, Arc::new(form)))
    }

    fn check_motion(&self) -> Result<()> {
        let vectors = self.spots.as_flattened().iter().flat_map(|vector| vector.to_array());
        bounded(
            "a soft body's point",
            vectors.chain(self.twists).chain([self.rested, self.pace.1, self.untangling]),
            FAR,
        )?;
        bounded(
            "a soft body's place",
            [self.origin].into_iter().chain(self.grab.map(|it| it.1)).flat_map(Point::to_array),
            FAR,
        )?;
        bounded("a soft body's force", self.rods.iter().map(|rod| rod.1).chain(self.force.to_array()), FINITE)?;
        self.rods.iter().try_for_each(|rod| check_frame("a rope's frame", [0.0; 3], rod.0))?;
        bounded("a soft body's slack", self.slack.iter().map(|it| it.1), FAR)?;
        ensure(self.pace.0.iter().all(|pace| (1..=MAX_PACE).contains(pace)), "a soft body's pace is out of range")
    }

    fn dress(&self, state: &State, whole: Whole) -> Result<Soft> {
        self.check_motion()?;
        let order = file_order(&whole.form, whole.mesh.positions());
        let point = |place: u32| {
            order.get(place as usize).copied().ok_or_else(|| damaged("it names a point that a soft body lacks"))
        };
        let mut spots = vec![Spot { at: Vec3::ZERO, previous: Vec3::ZERO, velocity: Vec3::ZERO }; self.spots.len()];
        order
            .iter()
            .zip(&self.spots)
            .for_each(|(&point, &[at, previous, velocity])| spots[point as usize] = Spot { at, previous, velocity });
        let (grab, &Self { force, twists, pace: ([last, next], spare), untangling, rested, sleep, .. }) =
            (self.grab.map(|it| point(it.0).map(|point| (point, it.1))).transpose()?, self);
        let whole = Whole { grab, force, twists, pace: Pace { last, next, spare, untangling }, rested, sleep, ..whole };
        let rods = self.rods.iter().map(|&(frame, tension)| Rod { frame, tension }).collect();
        let mut soft = Soft { rods, cape: self.cape.build(point)?, ..Soft::new(whole, spots) };
        for &(place, hold) in &self.holds {
            soft.set_hold(point(place)?, Some(hold.build(state)?));
        }
        for &([from, to], slack) in &self.slack {
            let edge = soft.whole.form.edge_between([point(from)?, point(to)?]).filter(|_| slack > 0.0);
            soft.slack.resize(soft.whole.form.edges.len(), 0.0);
            soft.slack[edge.ok_or_else(|| damaged("a soft body's slack is faulty"))?] = slack;
        }
        Ok(soft)
    }
}

impl FeelRecord {
    fn build(&self) -> Result<Feel> {
        let Self {
            numbers: [mass, stiffness, bend, damping, radius, pressure],
            density,
            max_stretch,
            self_collision,
            wind,
        } = *self;
        let feel =
            Feel { mass, stiffness, bend, damping, radius, pressure, density, max_stretch, self_collision, wind };
        feel.check().map(|()| feel)
    }
}

impl HoldRecord {
    fn build(self, state: &State) -> Result<Hold> {
        match self {
            Self::Pin(place) => bounded("a pin", place.to_array(), FAR).map(|()| Hold::Pin(place)),
            Self::Skin => Ok(Hold::Skin),
            Self::Tie(body, place) => {
                state.find_body(body).and(bounded("a tie", place.to_array(), FAR)).map(|()| Hold::Tie(body, place))
            }
        }
    }
}

impl CapeRecord {
    fn of(cape: &Cape, place_of: &[u32]) -> Self {
        let Leashes { sway_scale, back_stop, follows_skin } = cape.leashes;
        let bones =
            cape.skin.iter().flat_map(|skin| skin.bones.iter().cloned()).zip(cape.poses.iter().copied()).collect();
        let carries = cape
            .carries()
            .iter()
            .map(|it| (place_of[it.point as usize], it.bone, [it.place, it.outward], it.sway))
            .collect();
        Self { bones, carries, sway_scale, back_stop, follows_skin }
    }

    fn build(&self, point: impl Fn(u32) -> Result<u32>) -> Result<Cape> {
        let leashes =
            Leashes { sway_scale: self.sway_scale, back_stop: self.back_stop, follows_skin: self.follows_skin };
        let (bones, poses): (Vec<_>, Vec<_>) = self.bones.iter().cloned().unzip();
        leashes.check()?;
        poses
            .as_flattened()
            .iter()
            .try_for_each(|pose| check_frame("a bone", pose.position.to_array(), pose.rotation))?;
        let carry = |&(place_of_point, bone, [place, outward], sway): &(u32, u32, [Vec3; 2], f32)| {
            ensure((bone as usize) < bones.len() && sway >= 0.0, "a carried point is faulty")?;
            bounded("a carried point", [place, outward].into_iter().flat_map(Vec3::to_array), FAR)?;
            Ok(Carry { point: point(place_of_point)?, bone, place, outward, sway })
        };
        let mut carries = self.carries.iter().map(carry).collect::<Result<Vec<_>>>()?;
        carries.sort_by_key(|carry| carry.point);
        Ok(Cape { skin: (!bones.is_empty()).then(|| Arc::new(Skin { bones, carries })), poses, leashes })
    }
}
