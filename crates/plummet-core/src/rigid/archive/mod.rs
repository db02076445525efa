//! From a world's state to a snapshot and back.
//!
//! The records here are the file format: they follow no type of the engine, and change only with its version. Reading
//! builds a new state through the same code as the user's edits do, and takes no list or link on trust. Numbers that
//! the solver has left behind, such as forces, are taken as they are: it recovers from any, and a world that has overflowed
//! has to open too.

mod bodies;
mod caches;
mod colliders;
mod joints;
mod settings;
mod shapes;

pub use bodies::ROLES;
pub use joints::{AxisRecord, Mechanism};

use super::{Space, State};
use crate::api::Units;
use crate::snapshot::{self, AssetWarning, Head, Reader, Snapshot, Tag, Writer, damaged};
use crate::{Error, ErrorKind, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use shapes::{Assets, Library, Shelf};

const SETTINGS: Tag = *b"SETS";
const GROUPS: Tag = *b"GRPS";
const SHAPES: Tag = *b"SHAP";
const BODIES: Tag = *b"BODY";
const COLLIDERS: Tag = *b"COLL";
const JOINTS: Tag = *b"JOIN";
const LINKS: Tag = *b"LINK";
const CHARACTERS: Tag = *b"CHAR";

/// Gives the shape of a name, in a world's units.
pub type Resolver<'a, S> = &'a mut dyn FnMut(&str, Units) -> Option<<S as Space>::Shape>;

/// What a dimension brings to snapshots.
pub trait Archive: Space {
    /// One shape, which names its members by their numbers.
    type ShapeRecord: Serialize + DeserializeOwned;
    /// What its joints have beyond a [`Mechanism`].
    type JointExtra: Serialize + DeserializeOwned;

    /// The same for shapes that share their data.
    fn shape_address(shape: &Self::Shape) -> usize;
    fn describe_shape(shape: &Self::Shape, member: &mut dyn FnMut(&Self::Shape) -> u32) -> Self::ShapeRecord;
    fn build_shape(
        record: Self::ShapeRecord,
        member: &mut dyn FnMut(u32) -> Result<Self::Shape>,
        units: Units,
    ) -> Result<Self::Shape>;
    /// Any solid, to hold the place of one that is missing.
    fn stand_in() -> Self::Shape;

    fn describe_joint(joint: &Self::Joint) -> (Mechanism, Self::JointExtra);
    /// The mechanism's numbers have been checked.
    fn build_joint(mechanism: Mechanism, extra: Self::JointExtra) -> Result<Self::Joint>;

    /// Writes the sections of its extras, and gives the number of each kind of object in them.
    fn write_extras(state: &State<Self>, sections: &mut Writer) -> Vec<(&'static str, usize)>;
    /// All else is in place.
    fn read_extras(state: &mut State<Self>, sections: &mut Reader) -> Result<()>;
}

const fn dimensions<S: Space>() -> u8 {
    if S::FLAT { 2 } else { 3 }
}

impl<S: Archive> State<S> {
    pub fn snapshot(&self) -> Snapshot {
        let (mut sections, mut library) = (Writer::default(), Library::<S>::default());
        let colliders = self.describe_colliders(&mut library);
        sections.write(SETTINGS, &self.describe_settings());
        sections.write(GROUPS, &self.describe_groups());
        sections.write(SHAPES, &library.records);
        sections.write(BODIES, &self.describe_bodies());
        sections.write(COLLIDERS, &colliders);
        sections.write(JOINTS, &self.describe_joints());
        sections.write(LINKS, &self.describe_links());
        sections.write(CHARACTERS, &self.describe_characters());
        let counts = self.census().into_iter().chain(S::write_extras(self, &mut sections));
        let counts = counts.filter(|&(_, count)| count > 0).map(|(kind, count)| (kind.into(), count as u64)).collect();
        self.write_caches(&mut sections);
        let (time, hash, assets) = (self.clock.time, self.hash(), library.assets.into_iter().collect());
        snapshot::seal(Head { dimensions: dimensions::<S>(), time, hash, counts, assets }, sections)
    }

    fn census(&self) -> [(&'static str, usize); 5] {
        let listed = || self.bodies_in(super::Role::Body);
        [
            ("bodies", listed().count()),
            ("colliders", listed().map(|body| self.infos[body].colliders.len()).sum()),
            ("joints", self.joints.indices().filter(|&joint| self.joints[joint].listed).count()),
            ("links", self.links.indices().filter(|&link| !self.links[link].inner).count()),
            ("characters", self.characters.len()),
        ]
    }

    pub fn from_snapshot(snapshot: &Snapshot, resolver: Resolver<S>) -> Result<(Self, Vec<AssetWarning>)> {
        let (theirs, ours) = (snapshot.dimensions(), dimensions::<S>());
        if theirs != u32::from(ours) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("the snapshot is of a {theirs}D world, not a {ours}D one"),
            ));
        }
        // The checks that are shared with the user's edits know nothing of files.
        let in_file = |error: Error| if error.kind() == ErrorKind::InvalidFile { error } else { damaged(error) };
        Self::of_sections(snapshot::sections(snapshot)?, resolver).map_err(in_file)
    }

    fn of_sections(mut sections: Reader, resolver: Resolver<S>) -> Result<(Self, Vec<AssetWarning>)> {
        let mut state = Self::default();
        state.restore_settings(sections.required(SETTINGS)?)?;
        let ignored = state.restore_groups(sections.required(GROUPS)?)?;
        let mut shelf = Shelf::new(sections.required(SHAPES)?, state.settings.units, sections.length)?;
        let mut assets = Assets::new(resolver, state.settings.units);
        let activity = state.restore_bodies(sections.required(BODIES)?)?;
        let lost = state.restore_colliders(sections.required(COLLIDERS)?, &mut shelf, &mut assets)?;
        state.restore_ignored(ignored)?;
        state.restore_joints(sections.required(JOINTS)?)?;
        state.restore_links(sections.required(LINKS)?)?;
        state.restore_characters(sections.required(CHARACTERS)?, &activity)?;
        let caches = caches::read(&mut sections, assets.warnings.is_empty())?;
        state.bring_to_life(activity, caches)?;
        S::read_extras(&mut state, &mut sections)?;
        sections.finish()?;
        if !assets.warnings.is_empty() {
            for body in lost {
                // The extras may have given up on it already.
                state.infos.known("body", body).into_iter().for_each(|body| state.remove_body(body));
            }
            state.wake_all();
        }
        Ok((state, assets.warnings))
    }
}

/// Each number is at most `limit` in size.
pub fn bounded(what: &str, numbers: impl IntoIterator<Item = impl Into<f64>>, limit: f64) -> Result<()> {
    match numbers.into_iter().map(Into::into).find(|number: &f64| !(-limit..=limit).contains(number)) {
        Some(number) => Err(damaged(format_args!("{what} is {number:e}"))),
        None => Ok(()),
    }
}

/// Bounds for what a step may have carried beyond the range that the user can set: metres, and any finite number.
pub const FAR: f64 = 1e13;
pub const FINITE: f64 = f32::MAX as f64;

/// A frame whose rotation is of length 1 but for rounding.
pub fn check_frame(what: &str, position: [impl Into<f64>; 3], rotation: crate::Quat) -> Result<()> {
    bounded(what, position, FAR)?;
    bounded("the error in a rotation's length", [rotation.dot(rotation) - 1.0], 1e-3)
}
