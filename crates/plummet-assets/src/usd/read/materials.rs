//! Finds the physics material that is bound to a collider.

use plummet_core::Result;

use super::Reader;
use super::collections::Collection;
use crate::usd::model::Surface;
use crate::usd::stage::Prim;

#[derive(Clone, Copy)]
pub(super) struct Material {
    pub surface: Surface,
    /// In kg/m³.
    pub density: Option<f64>,
}

struct Binding<'a> {
    holder: usize,
    material: &'a str,
    overrides: bool,
}

/// USD's own parser passes over a material's density that is typed `double`, so the number has never been tried.
/// Pixar's example has one that would make a beach ball of 654 tonnes.
pub(super) fn has_unread_density(prim: &Prim) -> bool {
    prim.has("PhysicsMaterialAPI") && prim.is_double("physics:density")
}

impl<'a> Reader<'a> {
    pub(super) fn material(&mut self, collider: usize) -> Result<Option<Material>> {
        let stage = self.stage;
        let for_physics = self.binding(collider, ":physics")?;
        let meant_for_physics = for_physics.is_some();
        let binding = if meant_for_physics { for_physics } else { self.binding(collider, "")? };
        let Some(Binding { holder, material: path, .. }) = binding else { return Ok(None) };
        let material = stage.find(path).map(|prim| &stage.prims[prim]).filter(|prim| prim.has("PhysicsMaterialAPI"));
        let Some(material) = material else {
            if meant_for_physics {
                self.warn(collider, format!("{path} is missing or is no physics material: the default is used"));
            }
            return Ok(None);
        };
        if !stage.prims[holder].has("MaterialBindingAPI") {
            self.warn(collider, format!("{path} is bound without MaterialBindingAPI, and is used all the same"));
        }
        let surface = Surface {
            static_friction: material.amount("physics:staticFriction", 0.0)?,
            dynamic_friction: material.amount("physics:dynamicFriction", 0.0)?,
            restitution: material.amount("physics:restitution", 0.0)?,
        };
        if surface.restitution > 1.0 {
            self.warn(collider, format!("the restitution of {path} is above 1, and is taken as 1"));
        }
        let density = material.amount("physics:density", 0.0)? * self.model.units.density();
        Ok(Some(Material {
            surface: Surface { restitution: surface.restitution.min(1.0), ..surface },
            density: (density > 0.0 && !has_unread_density(material)).then_some(density),
        }))
    }

    /// The nearest binding at or above a prim, unless a higher one overrides its descendants.
    fn binding(&self, prim: usize, purpose: &str) -> Result<Option<Binding<'a>>> {
        let mut winner: Option<Binding> = None;
        for holder in self.stage.lineage(prim) {
            let binding = self.binding_on(holder, prim, purpose)?;
            winner = binding.filter(|binding| binding.overrides || winner.is_none()).or(winner);
        }
        Ok(winner)
    }

    /// On one prim, a binding to a collection beats a direct one.
    fn binding_on(&self, holder: usize, prim: usize, purpose: &str) -> Result<Option<Binding<'a>>> {
        let stage = self.stage;
        let on = &stage.prims[holder];
        let binding =
            |name: &str, material: &'a String| Binding { holder, material, overrides: on.overrides_descendants(name) };
        let prefix = format!("material:binding:collection{purpose}:");
        for name in on.property_names().filter(|name| name.strip_prefix(&prefix).is_some_and(|end| !end.contains(':')))
        {
            if let [collection, material] = on.targets(name)
                && Collection::at(stage, collection)?.contains(stage, prim)
            {
                return Ok(Some(binding(name, material)));
            }
        }
        let name = format!("material:binding{purpose}");
        Ok(on.targets(&name).first().map(|material| binding(&name, material)))
    }
}
