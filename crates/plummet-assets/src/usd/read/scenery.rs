//! A stage's geometry alone, as static bodies.

use plummet_core::Result;

use super::Reader;
use crate::usd::model::{Fit, Geometry};

impl Reader<'_> {
    pub(super) fn read_scenery(&mut self) -> Result<()> {
        for index in 0..self.stage.prims.len() {
            if self.stage.prims[index].type_name == "PointInstancer" {
                self.warn(index, "a PointInstancer's copies are left out");
            }
            if !self.is_shape(index) || !self.is_drawn(index)? {
                continue;
            }
            let prim = &self.stage.prims[index];
            if prim.type_name == "Mesh" && prim.numbers("faceVertexCounts")?.is_none_or(<[f64]>::is_empty) {
                self.warn(index, "the mesh has no faces, and is left out");
                continue;
            }
            self.add_collider(index, index)?;
        }
        for geometry in &mut self.model.geometries {
            match geometry {
                Geometry::Mesh { fit, triangles, .. } if !triangles.is_empty() => *fit = Fit::Exact,
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether a final render shows the prim where it stands.
    fn is_drawn(&self, index: usize) -> Result<bool> {
        for prim in self.stage.lineage(index).map(|above| &self.stage.prims[above]) {
            if prim.token("visibility")? == Some("invisible")
                || matches!(prim.token("purpose")?, Some("guide" | "proxy"))
                || prim.type_name == "PointInstancer"
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
