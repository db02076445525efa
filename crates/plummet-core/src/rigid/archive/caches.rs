//! What the solver remembers from step to step. With it a restored world repeats every bit; without it, one starts as a
//! world does that has just been built.
//!
//! Unlike the other sections, this one follows the engine's own types. Only a release of the same revision reads it.

use super::bodies::Activity;
use super::check_frame;
use crate::math::Aabb;
use crate::rigid::broad::BroadCache;
use crate::rigid::events::EventsCache;
use crate::rigid::pairs::PairsCache;
use crate::rigid::sleep::AwakeJoint;
use crate::rigid::tolerance::BOX_PADDING;
use crate::rigid::{Breakage, Space, State};
use crate::snapshot::{Reader, Tag, Writer, ensure};
use crate::store::{NONE, Table};
use crate::{Pose, Result, Vec3};
use serde::{Deserialize, Serialize};

/// Raise it when anything here changes its form or its meaning, or when a shape is cut into other pieces.
const REVISION: u32 = 1;
const REVISION_TAG: Tag = *b"CREV";
const CACHES: Tag = *b"CACH";

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Caches<S: Space> {
    /// Oldest first.
    bodies: Vec<BodyCache>,
    /// Each with its collider.
    parts: Table<u32>,
    broad: BroadCache,
    awake_bodies: Vec<u32>,
    leeways: Vec<f32>,
    awake_joints: Vec<AwakeJoint>,
    newcomers: Vec<u32>,
    pairs: PairsCache<S::Hint>,
    events: EventsCache,
    broken: Vec<Breakage>,
}

#[derive(Serialize, Deserialize)]
struct BodyCache {
    /// Unless it is the present pose.
    previous: Option<Pose>,
    entry: [Vec3; 2],
    radii: [f32; 2],
    rested: f32,
    tension: f32,
    reported_asleep: bool,
}

pub fn read<S: Space>(sections: &mut Reader, wanted: bool) -> Result<Option<Caches<S>>> {
    if sections.optional(REVISION_TAG)? == Some(REVISION) && wanted {
        return sections.required(CACHES).map(Some);
    }
    sections.skip(CACHES);
    Ok(None)
}

impl<S: Space> State<S> {
    pub(super) fn write_caches(&self, sections: &mut Writer) {
        let bodies = self.infos.indices().map(|index| &self.bodies[index]).map(|body| BodyCache {
            previous: Some(body.previous).filter(|&previous| differs(previous, body.centred())),
            entry: body.entry,
            radii: [body.inner_radius, body.turning_reach],
            rested: body.rested,
            tension: body.tension,
            reported_asleep: body.reported_asleep,
        });
        let caches = Caches::<S> {
            bodies: bodies.collect(),
            parts: self.parts.table(|_, part| part.collider),
            broad: self.broad_cache(),
            awake_bodies: self.awake.bodies.clone(),
            leeways: self.awake.leeways.clone(),
            awake_joints: self.awake.joints.clone(),
            newcomers: self.awake.newcomers.clone(),
            pairs: self.pairs_cache(),
            events: self.events_cache(),
            broken: self.broken.clone(),
        };
        sections.write(REVISION_TAG, &REVISION);
        sections.write(CACHES, &caches);
    }

    /// Gives the colliders their parts, and puts the bodies into the simulation.
    pub(super) fn bring_to_life(&mut self, activity: Activity, caches: Option<Caches<S>>) -> Result<()> {
        match &caches {
            Some(caches) => self.restore_parts(&caches.parts)?,
            None => {
                self.colliders.indices().collect::<Vec<_>>().into_iter().for_each(|collider| self.add_parts(collider))
            }
        }
        self.infos.indices().collect::<Vec<_>>().into_iter().for_each(|body| self.weigh_in_place(body));
        activity.iter().for_each(|&(body, _)| self.bodies[body].enabled = true);
        self.awake.changed = true;
        match caches {
            Some(caches) => self.restore_caches(&activity, caches),
            None => {
                self.start_afresh(&activity);
                Ok(())
            }
        }
    }

    fn restore_parts(&mut self, table: &Table<u32>) -> Result<()> {
        self.parts = table.vacant()?;
        (0..table.slots()).for_each(|slot| self.broad.boxes.put(slot, Aabb::EMPTY));
        let mut owners = Vec::new();
        for run in table.live.chunk_by(|a, b| a.1 == b.1) {
            let collider = self.colliders.known("collider", run[0].1)?;
            ensure(S::pieces(&self.colliders[collider].def.shape)?.count() == run.len(), "a shape has other pieces")?;
            self.add_parts(collider);
            owners.push(collider);
        }
        let mut colliders: Vec<u32> = self.colliders.indices().collect();
        [&mut owners, &mut colliders].into_iter().for_each(|list| list.sort_unstable());
        ensure(owners == colliders, "its parts do not match its colliders")
    }

    fn start_afresh(&mut self, activity: &Activity) {
        for &(body, awake) in activity {
            match awake {
                true => self.seat_unboxed_body(body),
                false => self.awake.newcomers.extend(self.bodies[body].is_dynamic().then_some(body)),
            }
            self.for_parts_of(body, Self::add_box);
        }
        self.awake.newcomers.sort_unstable();
        self.joints.indices().collect::<Vec<_>>().into_iter().for_each(|joint| self.seat_joint(joint));
    }

    fn restore_caches(&mut self, activity: &Activity, caches: Caches<S>) -> Result<()> {
        let mut awake: Vec<u32> = activity.iter().filter(|entry| entry.1).map(|entry| entry.0).collect();
        let mut seated = caches.awake_bodies.clone();
        [&mut awake, &mut seated].into_iter().for_each(|list| list.sort_unstable());
        ensure(awake == seated, "its lists of awake bodies differ")?;
        caches.awake_bodies.into_iter().for_each(|body| self.seat_unboxed_body(body));
        let fit = caches.leeways.len() == awake.len() && caches.leeways.iter().all(|&leeway| leeway <= BOX_PADDING);
        ensure(fit, "its bodies' leeways are out of range")?;
        self.awake.leeways = caches.leeways;
        for awake in caches.awake_joints {
            let (joint, count) = (self.joints.known("joint", awake.joint)?, self.awake.joints.len());
            let is_free = self.joints[joint].seat == NONE;
            self.seat_joint(joint);
            ensure(is_free && self.awake.joints.len() > count, "a joint is awake that cannot be")?;
            self.awake.joints[count].colour = awake.colour;
        }
        ensure(caches.newcomers.is_sorted(), "a list is out of order")?;
        (self.awake.newcomers, self.broken) = (caches.newcomers, caches.broken);
        self.restore_body_caches(caches.bodies)?;
        self.restore_broad(caches.broad)?;
        self.restore_pairs(caches.pairs)?;
        self.restore_events(caches.events)
    }

    fn restore_body_caches(&mut self, caches: Vec<BodyCache>) -> Result<()> {
        ensure(caches.len() == self.infos.count(), "its lists of bodies differ")?;
        for (index, cache) in self.infos.indices().zip(caches) {
            let body = &mut self.bodies[index];
            body.previous = cache.previous.unwrap_or(body.previous);
            check_frame("a body's last position", body.previous.position.to_array(), body.previous.rotation)?;
            (body.entry, [body.inner_radius, body.turning_reach]) = (cache.entry, cache.radii);
            (body.rested, body.tension, body.reported_asleep) = (cache.rested, cache.tension, cache.reported_asleep);
        }
        Ok(())
    }
}

/// In any bit, so also in the sign of a zero.
fn differs(a: Pose, b: Pose) -> bool {
    let bits = |pose: Pose| (pose.position.to_array().map(f64::to_bits), pose.rotation.to_array().map(f32::to_bits));
    bits(a) != bits(b)
}
