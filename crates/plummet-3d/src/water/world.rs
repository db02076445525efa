//! The ocean of a world, and what can be asked about water.

use super::Water;
use super::soak::submerged_volume;
use crate::world::State;
use crate::{BodyHandle, World};
use plummet_core::{Point, Result, check};

/// The most cells along a side of a surface mesh.
const MAX_RESOLUTION: u32 = 2048;

/// The surface of the [ocean](World::water_mesh) or of a [pool](super::PoolRef::mesh).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WaterMesh {
    /// In the world, in rows along x.
    pub vertices: Vec<Point>,
    /// Triples of the vertices' indices, which run anticlockwise from above.
    pub triangles: Vec<[u32; 3]>,
}

impl World {
    /// The ocean, if there is one.
    pub fn water(&self) -> Option<Water> {
        self.rigid.state.extras.waters.ocean
    }

    /// Floods everything under the water's level, or drains it with `None`. A change wakes every body.
    pub fn set_water(&mut self, water: impl Into<Option<Water>>) -> Result<()> {
        let (state, water) = (&mut self.rigid.state, water.into().map(Water::checked).transpose()?);
        if std::mem::replace(&mut state.extras.waters.ocean, water) != water {
            state.wake_all();
        }
        Ok(())
    }

    /// The height of the surface of the pool or ocean that a point is in or above, after the last step.
    pub fn water_height(&self, at: impl Into<Point>) -> Option<f64> {
        let at = at.into();
        let water = self.rigid.state.extras.waters.at(at).filter(|_| at.is_finite())?;
        Some(water.height(at, self.time()))
    }

    /// How much of a body is under water, in m³.
    pub fn submerged_volume(&self, body: BodyHandle) -> Result<f32> {
        Ok(submerged_volume(&self.rigid.state, self.rigid.state.find_body(body.0)?))
    }

    /// The ocean's surface for drawing, at the moment of the [interpolated poses](crate::BodyRef::interpolated_pose).
    /// `center` and the full `size` are along x and z, and it has `resolution` cells to a side.
    ///
    /// # Errors
    /// If there is no ocean, or the resolution is not from 1 to 2,048.
    pub fn water_mesh(&self, center: [f64; 2], size: [f32; 2], resolution: u32) -> Result<WaterMesh> {
        let water = self.water().ok_or_else(|| check::unsupported("the world has no ocean to make a mesh of"))?;
        check::point("the mesh's centre", Point::new(center[0], 0.0, center[1]))?;
        size.into_iter().try_for_each(|side| check::within("the mesh's size", side, 1e-6, 1e9).map(drop))?;
        surface_mesh(&self.rigid.state, &water, center, size, resolution)
    }
}

pub(super) fn surface_mesh(
    state: &State,
    water: &Water,
    centre: [f64; 2],
    size: [f32; 2],
    cells: u32,
) -> Result<WaterMesh> {
    if !(1..=MAX_RESOLUTION).contains(&cells) {
        return Err(check::invalid(format!(
            "the mesh's resolution is {cells}, but must be from 1 to {MAX_RESOLUTION}"
        )));
    }
    let (clock, side) = (&state.clock, cells + 1);
    let time = clock.time - f64::from((1.0 - clock.blend) * clock.fixed_step);
    let along = |axis: usize, i: u32| centre[axis] + f64::from(size[axis]) * (f64::from(i) / f64::from(cells) - 0.5);
    let vertices = (0..side * side).map(|i| Point::new(along(0, i % side), 0.0, along(1, i / side)));
    let corners = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    Ok(WaterMesh {
        vertices: vertices.map(|at| Point::new(at.x, water.height(at, time), at.z)).collect(),
        triangles: corners.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]).collect(),
    })
}
