//! Meshes that are made on demand, and kept for as long as frames use them.

use super::Mesh;
use plummet::d3::Shape;
use std::collections::HashMap;

/// What a mesh was made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    /// A name for the form, and the bits of its numbers.
    Numbers(&'static str, [u32; 4]),
    /// The address of a shape's own data.
    Data(usize),
}

impl Recipe {
    pub fn numbers<const N: usize>(form: &'static str, numbers: [f32; N]) -> Self {
        Self::Numbers(form, std::array::from_fn(|i| numbers.get(i).map_or(0, |number| number.to_bits())))
    }

    /// Leaves out the last few bits, in which one proportion differs when it is worked out at different sizes.
    pub fn proportion(form: &'static str, ratio: f32) -> Self {
        Self::Numbers(form, [(ratio.to_bits() + 0x80) >> 8, 0, 0, 0])
    }
}

struct Entry {
    mesh: Mesh,
    /// Keeps the address in its recipe from being reused.
    _shape: Option<Shape>,
    idle_frames: u32,
}

#[derive(Default)]
pub(crate) struct Shelf(HashMap<Recipe, Entry>);

impl Shelf {
    /// How many frames a mesh waits to be used again.
    const PATIENCE: u32 = 30;

    pub(super) fn get(&mut self, recipe: Recipe) -> Option<Mesh> {
        let entry = self.0.get_mut(&recipe)?;
        entry.idle_frames = 0;
        Some(entry.mesh.clone())
    }

    pub(super) fn put(&mut self, recipe: Recipe, shape: Option<&Shape>, mesh: Mesh) -> Mesh {
        self.0.insert(recipe, Entry { mesh: mesh.clone(), _shape: shape.cloned(), idle_frames: 0 });
        mesh
    }

    pub(super) fn end_frame(&mut self) {
        self.0.retain(|_, entry| {
            entry.idle_frames += 1;
            entry.idle_frames <= Self::PATIENCE
        });
    }
}
