//! Water in a snapshot.

use super::{Pool, Water, Waters, Waves};
use plummet_core::snapshot::{Reader, Tag, Writer};
use plummet_core::store::Table;
use plummet_core::{Result, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const WATER: Tag = *b"WATR";

#[derive(Serialize, Deserialize)]
struct WaterRecord {
    level: f64,
    density: f32,
    /// Linear and angular.
    drag: [f32; 2],
    flow: Vec3,
    /// Amplitude, wavelength, speed and heading.
    waves: Option<[f32; 4]>,
}

#[derive(Serialize, Deserialize)]
struct PoolRecord {
    water: WaterRecord,
    centre: [f64; 2],
    size: [f32; 2],
    floor: f64,
    name: Option<Arc<str>>,
}

impl From<Water> for WaterRecord {
    fn from(Water { level, density, linear_drag, angular_drag, flow, waves }: Water) -> Self {
        let waves =
            waves.map(|Waves { amplitude, wavelength, speed, heading }| [amplitude, wavelength, speed, heading]);
        Self { level, density, drag: [linear_drag, angular_drag], flow, waves }
    }
}

impl From<WaterRecord> for Water {
    fn from(WaterRecord { level, density, drag: [linear_drag, angular_drag], flow, waves }: WaterRecord) -> Self {
        let waves =
            waves.map(|[amplitude, wavelength, speed, heading]| Waves { amplitude, wavelength, speed, heading });
        Self { level, density, linear_drag, angular_drag, flow, waves }
    }
}

pub fn write(waters: &Waters, sections: &mut Writer) {
    let pools = waters.pools.table(|_, pool| {
        let Pool { water, centre, size, floor, name } = pool.clone();
        PoolRecord { water: water.into(), centre, size, floor, name }
    });
    sections.write(WATER, &(waters.ocean.map(WaterRecord::from), pools));
}

pub fn read(sections: &mut Reader) -> Result<Waters> {
    let (ocean, pools): (Option<WaterRecord>, Table<PoolRecord>) = sections.required(WATER)?;
    let pool = |PoolRecord { water, centre, size, floor, name }| {
        Pool { water: water.into(), centre, size, floor, name }.checked()
    };
    Ok(Waters { ocean: ocean.map(|ocean| Water::from(ocean).checked()).transpose()?, pools: pools.build(pool)? })
}
