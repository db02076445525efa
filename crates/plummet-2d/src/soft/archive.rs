//! Soft bodies in a snapshot, in metres.

use super::Softs;
use super::form::Form;
use super::state::{Feel, Soft, SoftPoint, Whole};
use crate::names::*;
use plummet_core::math::Aabb;
use plummet_core::rigid::archive::{FAR, FINITE, bounded};
use plummet_core::snapshot::{Reader, Tag, Writer, ensure};
use plummet_core::store::Table;
use serde::{Deserialize, Serialize};

const SOFT_BODIES: Tag = *b"SOFT";

#[derive(Serialize, Deserialize)]
struct Record {
    /// The points that it was made with, ring by ring, from their mean.
    rest: Vec<Vec<Vec2>>,
    /// The rest are from here.
    origin: Point,
    points: Vec<PointRecord>,
    /// Mass, stiffness, bend, area stiffness, shape memory, friction, and the rest area over the first area.
    feel: [f32; 7],
    self_collision: bool,
    group: u16,
    name: Option<Arc<str>>,
    user_data: u64,
    rested: f32,
    /// While it sleeps: its box, and a digest of what is in that.
    sleep: Option<(Aabb, u64)>,
}

#[derive(Serialize, Deserialize)]
struct PointRecord {
    /// Now and before the last step.
    positions: [Vec2; 2],
    velocity: Vec2,
    tension: f32,
    pin: Option<Vec2>,
}

pub fn write(softs: &Softs, sections: &mut Writer) {
    sections.write(SOFT_BODIES, &(softs.all.table(|_, soft| Record::of(soft)), &softs.loads));
}

pub fn read(state: &State, sections: &mut Reader) -> Result<Softs> {
    let (table, loads): (Table<Record>, Vec<(u32, Vec3)>) = sections.required(SOFT_BODIES)?;
    bounded("a soft body's push", loads.iter().flat_map(|load| load.1.to_array()), FINITE)?;
    let all = table.build(|record| state.filter.saved_name(record.group).and_then(|_| record.build()))?;
    Ok(Softs { all, loads, ..Softs::default() })
}

impl Record {
    fn of(Soft { whole, points }: &Soft) -> Self {
        let Feel { mass, stiffness, bend, area_stiffness, shape_memory, friction, self_collision, inflation } =
            whole.feel;
        let point = |&SoftPoint { position, previous, velocity, tension, pin }| PointRecord {
            positions: [position, previous],
            velocity,
            tension,
            pin,
        };
        Self {
            rest: whole.form.rings.iter().map(|ring| whole.form.rest[ring.points.clone()].to_vec()).collect(),
            origin: whole.origin,
            points: points.iter().map(point).collect(),
            feel: [mass, stiffness, bend, area_stiffness, shape_memory, friction, inflation],
            self_collision,
            group: whole.group,
            name: whole.name.clone(),
            user_data: whole.user_data,
            rested: whole.rested,
            sleep: whole.sleep,
        }
    }

    fn build(self) -> Result<Soft> {
        let Self { origin, self_collision, group, name, user_data, rested, sleep, .. } = self;
        let [mass, stiffness, bend, area_stiffness, shape_memory, friction, inflation] = self.feel;
        let feel = Feel { mass, stiffness, bend, area_stiffness, shape_memory, friction, self_collision, inflation }
            .validated()?;
        let vectors =
            self.points.iter().flat_map(|point| point.positions.into_iter().chain(point.pin).chain([point.velocity]));
        bounded("a point of a soft body", vectors.chain(self.rest.concat()).flat_map(Vec2::to_array), FAR)?;
        bounded("a soft body's place or rest", [origin.x, origin.y, rested.into()], FAR)?;
        bounded(
            "a soft body's box",
            sleep.iter().flat_map(|(bounds, _)| [bounds.min, bounds.max]).flat_map(Vec3::to_array),
            FINITE,
        )?;
        ensure(
            self.points.len() == self.rest.iter().map(Vec::len).sum::<usize>(),
            "a soft body's lists of points differ",
        )?;
        let point = |PointRecord { positions: [position, previous], velocity, tension, pin }| SoftPoint {
            position,
            previous,
            velocity,
            tension,
            pin,
        };
        let form = Arc::new(Form::new(&self.rest)?);
        Ok(Soft {
            whole: Whole { form, feel, origin, group, name, user_data, rested, sleep },
            points: self.points.into_iter().map(point).collect(),
        })
    }
}
