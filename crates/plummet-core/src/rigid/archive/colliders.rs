//! Colliders and their materials.

use super::shapes::{Assets, Library, Shelf, Source};
use super::{Archive, bounded, check_frame};
use crate::rigid::{Collider, ColliderDef, Combine, Material, State, TriangleMaterials};
use crate::snapshot::{code, decode, ensure};
use crate::store::Table;
use crate::{Result, Transform, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

const RULES: [Option<Combine>; 6] = [
    None,
    Some(Combine::GeometricMean),
    Some(Combine::Average),
    Some(Combine::Min),
    Some(Combine::Multiply),
    Some(Combine::Max),
];

#[derive(Serialize, Deserialize)]
pub struct ColliderRecord {
    body: u32,
    shape: Source,
    transform: Transform,
    density: f32,
    material: MaterialRecord,
    /// A palette, and each triangle's place in it.
    triangle_materials: Option<(Vec<MaterialRecord>, Arc<[u16]>)>,
    surface_velocity: Vec3,
    one_way: Option<Vec3>,
    sensor: bool,
    group: u16,
    name: Option<Arc<str>>,
    user_data: u64,
}

#[derive(Serialize, Deserialize)]
struct MaterialRecord {
    /// At rest and sliding.
    friction: [f32; 2],
    restitution: Option<f32>,
    rolling_resistance: f32,
    /// For friction and for restitution.
    rules: [u8; 2],
}

impl MaterialRecord {
    fn of(material: &Material) -> Self {
        Self {
            friction: [material.static_friction, material.dynamic_friction],
            restitution: material.restitution,
            rolling_resistance: material.rolling_resistance,
            rules: [material.friction_rule, material.restitution_rule].map(|rule| code(&RULES, rule)),
        }
    }

    fn build(&self) -> Result<Material> {
        let [friction_rule, restitution_rule] = self.rules.map(|rule| decode("rule for materials", &RULES, rule));
        Ok(Material {
            static_friction: self.friction[0],
            dynamic_friction: self.friction[1],
            restitution: self.restitution,
            rolling_resistance: self.rolling_resistance,
            friction_rule: friction_rule?,
            restitution_rule: restitution_rule?,
        })
    }
}

impl<S: Archive> State<S> {
    pub(super) fn describe_colliders(&self, library: &mut Library<S>) -> Table<ColliderRecord> {
        let painted =
            |it: &TriangleMaterials| (it.palette.iter().map(MaterialRecord::of).collect(), it.choices.clone());
        self.colliders.table(|_, Collider { body, group, def }| ColliderRecord {
            body: *body,
            shape: library.source(&def.shape, def.asset.as_deref()),
            transform: def.transform,
            density: def.density,
            material: MaterialRecord::of(&def.material),
            triangle_materials: def.triangle_materials.as_ref().map(painted),
            surface_velocity: def.surface_velocity,
            one_way: def.one_way,
            sensor: def.sensor,
            group: *group,
            name: def.name.clone(),
            user_data: def.user_data,
        })
    }

    /// Leaves them without parts. Gives the bodies that have to go for want of an asset.
    pub(super) fn restore_colliders(
        &mut self,
        table: Table<ColliderRecord>,
        shelf: &mut Shelf<S>,
        assets: &mut Assets<S>,
    ) -> Result<BTreeSet<u32>> {
        self.colliders = table.vacant()?;
        let mut lost = BTreeSet::new();
        for (_, record) in table.live {
            let (body, group) = (self.infos.known("body", record.body)?, record.group);
            let dynamic = self.bodies[body].is_dynamic();
            let (shape, asset) = match &record.shape {
                Source::Table(number) => (Some(shelf.take(*number)?), None),
                Source::Asset { name, fingerprint } => (assets.find(name, *fingerprint), Some(name.as_str().into())),
            };
            lost.extend(shape.is_none().then_some(body));
            let mut def = record.def(shape.unwrap_or_else(S::stand_in))?;
            (def.group, def.asset) = (Some(self.filter.saved_name(group)?).filter(|_| group != 0), asset);
            // A shape that has changed may no longer have the triangles that were painted.
            def.triangle_materials
                .take_if(|it| def.asset.is_some() && it.choices.len() != S::triangle_count(&def.shape));
            // On a copy, since the check also normalises, which may change the last bits.
            def.clone().validate::<S>(dynamic).map_err(|error| match &def.asset {
                Some(name) => {
                    crate::Error::new(crate::ErrorKind::InvalidFile, format!("the asset \"{name}\": {error}"))
                }
                None => error,
            })?;
            let index = self.colliders.insert(Collider { body, group, def });
            self.infos[body].colliders.push(index);
        }
        let is_whole = |body: u32| !self.bodies[body].role.is_particle() || self.infos[body].colliders.len() == 1;
        ensure(self.infos.indices().all(is_whole), "a particle has no shape")?;
        Ok(lost)
    }
}

impl ColliderRecord {
    fn def<Shape>(self, shape: Shape) -> Result<ColliderDef<Shape>> {
        check_frame("a collider's place", self.transform.translation.to_array(), self.transform.rotation)?;
        bounded("the error in a direction's length", self.one_way.map(|side| side.length() - 1.0), 1e-3)?;
        let painted = |(palette, choices): (Vec<MaterialRecord>, _)| -> Result<_> {
            Ok(TriangleMaterials {
                palette: palette.iter().map(MaterialRecord::build).collect::<Result<_>>()?,
                choices,
            })
        };
        Ok(ColliderDef {
            transform: self.transform,
            density: self.density,
            material: self.material.build()?,
            triangle_materials: self.triangle_materials.map(painted).transpose()?,
            surface_velocity: self.surface_velocity,
            one_way: self.one_way,
            sensor: self.sensor,
            name: self.name,
            user_data: self.user_data,
            ..ColliderDef::new(shape)
        })
    }
}
