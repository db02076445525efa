//! Applies the rules of the UsdPhysics schema to a stage.

mod audit;
mod bodies;
mod collections;
mod colliders;
mod filters;
mod hinges;
mod joints;
mod materials;
mod mesh;
mod scenery;
mod shapes;
mod transform;

use std::collections::HashMap;

use glam::{DAffine3, DMat3, DVec3};
use plummet_core::{Error, ErrorKind, Result};

use super::Warning;
use super::model::{Model, Units};
use super::stage::{Purpose, Stage};

/// In m/s².
const EARTH_GRAVITY: f64 = 9.81;

pub(super) fn read(stage: &Stage) -> Result<(Model, Vec<Warning>)> {
    let mut reader = Reader {
        stage,
        model: Model { units: units(stage)?, ..Model::default() },
        warnings: stage.warnings.clone(),
        transforms: Vec::new(),
        body_of: vec![None; stage.prims.len()],
        collider_prims: Vec::new(),
        geometry_indices: HashMap::new(),
    };
    reader.transforms = transform::of_every_prim(stage, reader.model.units.to_world());
    reader.read_gravity()?;
    match stage.purpose {
        Purpose::Physics => reader.read_physics()?,
        Purpose::Scenery => reader.read_scenery()?,
    }
    Ok((reader.model, reader.warnings))
}

/// Prims are named by their index in the stage throughout.
struct Reader<'a> {
    stage: &'a Stage,
    model: Model,
    warnings: Vec<Warning>,
    /// From each prim's space to the world's. A flaw matters only if physics uses the prim.
    transforms: Vec<Result<DAffine3>>,
    /// The body that each prim belongs to.
    body_of: Vec<Option<usize>>,
    /// The prim of each collider, in rising order.
    collider_prims: Vec<usize>,
    geometry_indices: HashMap<Vec<u8>, usize>,
}

impl Reader<'_> {
    fn warn(&mut self, prim: usize, message: impl Into<String>) {
        self.warnings.push(Warning::new(&self.stage.prims[prim].path, message));
    }

    fn read_physics(&mut self) -> Result<()> {
        for prim in 0..self.stage.prims.len() {
            self.read_body(prim)?;
            self.read_collider(prim)?;
        }
        self.read_joints()?;
        self.read_filters()?;
        self.audit();
        Ok(())
    }

    fn read_gravity(&mut self) -> Result<()> {
        let (stage, units) = (self.stage, self.model.units);
        self.model.gravity = DVec3::new(0.0, -EARTH_GRAVITY, 0.0);
        let mut first = None;
        for (index, scene) in stage.prims.iter().enumerate().filter(|(_, prim)| prim.type_name == "PhysicsScene") {
            let direction = DVec3::from(scene.finite("physics:gravityDirection")?.unwrap_or_default());
            let direction = (units.upright() * direction).try_normalize().unwrap_or(DVec3::new(0.0, -1.0, 0.0));
            let magnitude = scene.bound("physics:gravityMagnitude")?.filter(|magnitude| *magnitude >= 0.0);
            let gravity = direction * magnitude.map_or(EARTH_GRAVITY, |magnitude| magnitude * units.metres);
            match first {
                None => (first, self.model.gravity) = (Some(&scene.path), gravity),
                Some(path) => self.warn(index, format!("a second PhysicsScene is ignored: all bodies run in {path}")),
            }
            if scene.authors("gravity") {
                self.warn(index, "`gravity` is no attribute of a PhysicsScene and is ignored");
            }
        }
        Ok(())
    }
}

fn units(stage: &Stage) -> Result<Units> {
    let refuse = |cause| Err(Error::new(ErrorKind::InvalidValue, cause));
    let unit = |name, value: f64| match value {
        _ if value > 0.0 && value.is_finite() => Ok(value),
        _ => refuse(format!("{name} is {value}, and must be a number greater than zero")),
    };
    let up_axis = stage.up_axis.as_deref().unwrap_or("Y");
    if !matches!(up_axis, "Y" | "y" | "Z" | "z") {
        refuse(format!("upAxis is \"{up_axis}\", and must be Y or Z"))?;
    }
    Ok(Units {
        metres: unit("metersPerUnit", stage.metres_per_unit.unwrap_or(0.01))?,
        kilograms: unit("kilogramsPerUnit", stage.kilograms_per_unit.unwrap_or(1.0))?,
        z_up: up_axis.eq_ignore_ascii_case("Z"),
    })
}

impl Units {
    /// Turns the stage's axes so that Y is up.
    fn upright(self) -> DMat3 {
        if self.z_up { DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y) } else { DMat3::IDENTITY }
    }

    fn to_world(self) -> DAffine3 {
        DAffine3::from_mat3(self.upright() * self.metres)
    }

    /// The stage's unit of density, in kg/m³.
    fn density(self) -> f64 {
        self.kilograms / (self.metres * self.metres * self.metres)
    }

    /// The stage's unit of inertia and, per second squared, of torque, in kg·m².
    fn moment(self) -> f64 {
        self.kilograms * self.metres * self.metres
    }
}
