//! Figures made of rigid limbs.

mod anatomy;
pub(crate) mod archive;
mod build;
mod capsule;
mod control;
mod freedom;
mod view;

pub(crate) use build::Built;
pub use control::RagdollMut;
pub use view::{Limb, RagdollHandle, RagdollRef};

use crate::{Figure, Posture};
use anatomy::Member;
use freedom::Tuning;
use plummet_core::{Point, Quat, Result, Vec3};
use std::sync::Arc;

/// A figure as a capsule for each limb, on joints with limits, to be [added](crate::World::add_ragdoll). Its numbers and
/// names are checked then. Clones share the fitted capsules, so make one and clone it for a crowd.
///
/// ```
/// # use plummet_3d::*;
/// let link = |name, parent| Bone::new(name, parent).at([0.4, 0.0, 0.0]);
/// let worm = Figure::new(Skeleton::new([Bone::root("tail"), link("head", 0), link("nose", 1)])?);
///
/// let mut world = World::new();
/// let ragdoll = world.add_ragdoll(Ragdoll::new(&worm).at([0.0, 3.0, 0.0]).mass(5.0))?;
/// world.step(0.5)?;
/// assert!(world.ragdoll(ragdoll)?.posture().pose_of("nose")?.position.y < 2.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Ragdoll {
    figure: Figure,
    members: Result<Arc<[Member]>>,
    posture: Posture,
    /// A posture that it had, and how many seconds earlier.
    earlier: Option<(Posture, f32)>,
    /// In place of the posture's own.
    position: Option<Point>,
    rotation: Option<Quat>,
    velocity: Vec3,
    mass: f32,
    swing: f32,
    twist: [f32; 2],
    tunings: Vec<(String, Tuning)>,
    /// The clips that the limits make room for.
    clips: Vec<String>,
    /// The frequency and damping ratio of its drive.
    spring: [f32; 2],
    friction: f32,
    joint_damping: f32,
    group: Option<Arc<str>>,
    name: Option<Arc<str>>,
}

impl Ragdoll {
    /// Fits a capsule to the skin that each bone pulls hardest on. A bone with no skin rides on the limb above it, as
    /// do fingers and other branches of under 0.1% of the volume.
    ///
    /// A figure with no skin at all gets a capsule from each bone to its children.
    pub fn new(figure: &Figure) -> Self {
        Self {
            figure: figure.clone(),
            members: anatomy::members(figure, None).map(Arc::from),
            posture: figure.rest(),
            earlier: None,
            position: None,
            rotation: None,
            velocity: Vec3::ZERO,
            mass: 70.0,
            swing: 50_f32.to_radians(),
            twist: [-0.3, 0.3],
            tunings: Vec::new(),
            clips: Vec::new(),
            spring: [40.0, 1.0],
            friction: 0.5,
            joint_damping: 30.0,
            group: None,
            name: None,
        }
    }

    /// Makes limbs of these bones and of the root alone. Each other bone rides on the nearest limb above it, whose
    /// capsule takes in its skin.
    pub fn limbs(self, bones: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let named: Result<Vec<_>> = bones.into_iter().map(|bone| self.figure.skeleton().find(bone.as_ref())).collect();
        Self { members: named.and_then(|named| anatomy::members(&self.figure, Some(&named))).map(Arc::from), ..self }
    }

    /// Where the figure's origin is, in place of the posture's own.
    pub fn at(self, position: impl Into<Point>) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    /// How the figure is turned about its origin, in place of the posture's own rotation.
    pub fn rotated(self, rotation: impl Into<Quat>) -> Self {
        Self { rotation: Some(rotation.into()), ..self }
    }

    /// Starts it in this posture, and not at rest. Its limits are still measured from the rest.
    pub fn posed(self, posture: &Posture) -> Self {
        Self { posture: posture.clone(), ..self }
    }

    /// Starts each limb with the velocity that has brought it from this posture, so many seconds earlier.
    pub fn moving_from(self, earlier: &Posture, seconds: f32) -> Self {
        Self { earlier: Some((earlier.clone(), seconds)), ..self }
    }

    /// Added to the velocity of every limb, in m/s.
    pub fn linear_velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Of the whole, which the limbs share by volume; 70 kg by default.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// How far each limb may swing from its rest in any direction, in radians; 50° by default.
    pub fn swing(self, half_angle: f32) -> Self {
        Self { swing: half_angle, ..self }
    }

    /// How far each limb may twist about its length, in radians; ±0.3 by default.
    pub fn twist(self, low: f32, high: f32) -> Self {
        Self { twist: [low, high], ..self }
    }

    /// The [swing](Ragdoll::swing) of one limb.
    pub fn swing_of(self, limb: impl Into<String>, half_angle: f32) -> Self {
        self.tuned(limb, Tuning::Swing(half_angle))
    }

    /// The [twist](Ragdoll::twist) of one limb.
    pub fn twist_of(self, limb: impl Into<String>, low: f32, high: f32) -> Self {
        self.tuned(limb, Tuning::Twist([low, high]))
    }

    /// Puts one limb on a hinge, as for a knee. The axis is in the frame of the figure at rest.
    pub fn hinge(self, limb: impl Into<String>, axis: impl Into<Vec3>, low: f32, high: f32) -> Self {
        self.tuned(limb, Tuning::Hinge(axis.into(), [low, high]))
    }

    fn tuned(mut self, limb: impl Into<String>, tuning: Tuning) -> Self {
        self.tunings.push((limb.into(), tuning));
        self
    }

    /// Widens the limits wherever this clip of the figure goes beyond them.
    pub fn room_for(mut self, clip: impl Into<String>) -> Self {
        self.clips.push(clip.into());
        self
    }

    /// The spring with which it is [driven](RagdollMut::drive); by default 40 Hz, and 1 for critical damping.
    pub fn drive_frequency(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: [hertz, damping_ratio], ..self }
    }

    /// Of its capsules; 0.5 by default.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The rate at which each joint's turning dies down while it is limp, per second; 30 by default.
    pub fn joint_damping(self, rate: f32) -> Self {
        Self { joint_damping: rate, ..self }
    }

    /// The collision group of its limbs, which is made if it is new.
    pub fn group(self, group: impl AsRef<str>) -> Self {
        Self { group: Some(group.as_ref().into()), ..self }
    }

    /// A name to [find](crate::World::find_ragdoll) it by.
    pub fn name(self, name: impl AsRef<str>) -> Self {
        Self { name: Some(name.as_ref().into()), ..self }
    }
}
