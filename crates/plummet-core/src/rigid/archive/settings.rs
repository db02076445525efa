//! The world's settings, clock and collision groups.

use super::{FAR, bounded};
use crate::api::Units;
use crate::rigid::filter::Filter;
use crate::rigid::{Ignored, Space, State};
use crate::snapshot::ensure;
use crate::{Result, Vec3, check};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct SettingsRecord {
    units_per_metre: f32,
    gravity: Vec3,
    drag: f32,
    restitution: f32,
    substeps: Option<u32>,
    sleeping: bool,
    persisted_contacts: bool,
    particles_collide: bool,
    fixed_step: f32,
    max_steps: u32,
    time: f64,
    steps: u64,
    overflows: u64,
    blend: f32,
    owed: f64,
}

#[derive(Serialize, Deserialize)]
pub struct GroupsRecord {
    /// By number; `None` where one has been removed.
    names: Vec<Option<Arc<str>>>,
    /// Groups that pass through each other.
    rules: Vec<[u16; 2]>,
    ignored: IgnoredRecord,
}

#[derive(Default, Serialize, Deserialize)]
pub struct IgnoredRecord {
    bodies: Vec<[u32; 2]>,
    colliders: Vec<[u32; 2]>,
}

impl<S: Space> State<S> {
    pub(super) fn describe_settings(&self) -> SettingsRecord {
        let (settings, clock) = (&self.settings, &self.clock);
        SettingsRecord {
            units_per_metre: settings.units.per_metre,
            gravity: settings.gravity,
            drag: settings.drag,
            restitution: settings.restitution,
            substeps: settings.substeps,
            sleeping: settings.sleeping,
            persisted_contacts: settings.persisted_contacts,
            particles_collide: settings.particles_collide,
            fixed_step: clock.fixed_step,
            max_steps: clock.max_steps,
            time: clock.time,
            steps: clock.steps,
            overflows: clock.overflows,
            blend: clock.blend,
            owed: clock.owed,
        }
    }

    pub(super) fn restore_settings(&mut self, record: SettingsRecord) -> Result<()> {
        self.set_gravity(record.gravity)?;
        self.set_drag(record.drag)?;
        self.set_restitution(record.restitution)?;
        self.set_substeps(record.substeps)?;
        self.set_fixed_step(record.fixed_step)?;
        self.set_max_steps(record.max_steps)?;
        let (settings, clock) = (&mut self.settings, &mut self.clock);
        settings.units = Units::new(record.units_per_metre)?;
        ensure(S::FLAT || settings.units == Units::METRES, "a 3D world is not in metres")?;
        (settings.sleeping, settings.persisted_contacts) = (record.sleeping, record.persisted_contacts);
        settings.particles_collide = record.particles_collide;
        bounded(
            "the clock",
            [record.time, record.owed, record.steps as f64 * 1e-5, record.overflows as f64 * 1e-5],
            FAR,
        )?;
        (clock.time, clock.steps, clock.overflows, clock.owed) =
            (record.time, record.steps, record.overflows, record.owed);
        clock.blend = check::within("the time between steps", record.blend, 0.0, 1.0)?;
        Ok(())
    }

    pub(super) fn describe_groups(&self) -> GroupsRecord {
        let mut ignored = IgnoredRecord::default();
        for pair in self.filter.ignored() {
            match pair {
                Ignored::Bodies(ends) => ignored.bodies.push(ends),
                Ignored::Colliders(ends) => ignored.colliders.push(ends),
            }
        }
        let (names, rules) = self.filter.numbered();
        GroupsRecord { names, rules, ignored }
    }

    /// Gives what has to wait for the bodies and colliders.
    pub(super) fn restore_groups(&mut self, record: GroupsRecord) -> Result<IgnoredRecord> {
        *self.filter = Filter::of_numbered(record.names, record.rules)?;
        Ok(record.ignored)
    }

    pub(super) fn restore_ignored(&mut self, record: IgnoredRecord) -> Result<()> {
        for [a, b] in record.bodies {
            self.set_ignored(Ignored::Bodies([self.infos.known("body", a)?, self.infos.known("body", b)?]), true)?;
        }
        for ends in record.colliders {
            let [a, b] = ends.map(|end| self.colliders.known("collider", end));
            self.set_ignored(Ignored::Colliders([a?, b?]), true)?;
        }
        Ok(())
    }
}
