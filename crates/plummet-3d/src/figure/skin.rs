//! Triangles that bones carry.

use super::Skeleton;
use plummet_core::check::{self, MAX_OFFSET};
use plummet_core::{Error, ErrorKind, Result, Transform, Vec3};

/// A triangle mesh of one colour, whose every vertex follows a weighted mean of bones.
#[derive(Clone, Debug)]
pub struct Skin {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    influences: Vec<Influence>,
    /// Where each vertex's influences start, and then where the last ones end.
    starts: Vec<usize>,
    /// Whether the influences have their offsets yet.
    is_bound: bool,
    color: Option<[f32; 3]>,
}

#[derive(Clone, Copy, Debug)]
struct Influence {
    bone: usize,
    weight: f32,
    /// The vertex in that bone's frame.
    offset: Vec3,
}

impl Skin {
    /// A skin as it lies on the skeleton at rest, with its triangles anticlockwise from outside. Each vertex has any
    /// number of bones, by index and with a weight. The weights need not sum to 1.
    pub fn new(
        positions: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
        weights: impl IntoIterator<Item = impl IntoIterator<Item = (usize, f32)>>,
    ) -> Result<Self> {
        let positions = positions.into_iter().map(|position| check::vector("a vertex", position.into(), MAX_OFFSET));
        let (positions, triangles) = (positions.collect::<Result<Vec<_>>>()?, Vec::from_iter(triangles));
        let (count, last) = (positions.len(), triangles.as_flattened().iter().max());
        let last = *last.ok_or_else(|| flawed("the skin has no triangles"))?;
        if last as usize >= count {
            return Err(flawed(format!("a triangle names vertex {last}, but the skin has {count}")));
        }
        let mut skin =
            Self { positions, triangles, influences: Vec::new(), starts: vec![0], is_bound: false, color: None };
        for (vertex, bones) in weights.into_iter().take(count + 1).enumerate() {
            skin.weigh_next(bones).map_err(|error| error.about(format_args!("vertex {vertex}")))?;
        }
        if skin.starts.len() != count + 1 {
            return Err(flawed(format!("the skin has {count} vertices, and needs as many sets of weights")));
        }
        Ok(skin)
    }

    fn weigh_next(&mut self, bones: impl IntoIterator<Item = (usize, f32)>) -> Result<()> {
        let start = self.influences.len();
        for (bone, weight) in bones {
            if check::not_negative("a weight", weight)? > 0.0 {
                self.influences.push(Influence { bone, weight, offset: Vec3::ZERO });
            }
        }
        let own = &mut self.influences[start..];
        let sum: f32 = own.iter().map(|influence| influence.weight).sum();
        own.iter_mut().for_each(|influence| influence.weight /= sum);
        self.starts.push(self.influences.len());
        if sum > 0.0 { Ok(()) } else { Err(flawed("no bone has any weight")) }
    }

    /// For a skin that was modelled in another pose than the rest: each bone's inverse bind matrix, which takes the
    /// vertices to that bone's frame. The numbers go column by column.
    pub fn bound_by(mut self, inverse_binds: &[[f32; 16]]) -> Result<Self> {
        self.set_offsets(|bone, Vec3 { x, y, z }| {
            let matrix = inverse_binds.get(bone)?;
            let column = |i: usize| Vec3::new(matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]);
            Some(column(0) * x + column(1) * y + column(2) * z + column(3))
        })?;
        Ok(self)
    }

    /// Gives it a linear red, green and blue to be drawn in.
    #[must_use]
    pub fn colored(self, color: [f32; 3]) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Its colour, if it has one.
    pub fn color(&self) -> Option<[f32; 3]> {
        self.color
    }

    /// As indices into its [vertices](super::Figure::deform).
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The bones of each vertex, with weights that sum to 1.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = (usize, f32)>> {
        (0..self.positions.len()).map(|vertex| self.weights_of(vertex))
    }

    pub(crate) fn weights_of(&self, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
        self.influences_of(vertex).iter().map(|influence| (influence.bone, influence.weight))
    }

    fn influences_of(&self, vertex: usize) -> &[Influence] {
        &self.influences[self.starts[vertex]..self.starts[vertex + 1]]
    }

    pub(super) fn bind(&mut self, skeleton: &Skeleton) -> Result<()> {
        let frames = skeleton.rest_frames();
        if let Some(Influence { bone, .. }) = self.influences.iter().find(|influence| influence.bone >= frames.len()) {
            return Err(flawed(format!("the skin names bone {bone}, but the skeleton has {}", frames.len())));
        }
        if self.is_bound { Ok(()) } else { self.set_offsets(|bone, vertex| Some(frames[bone].inverse() * vertex)) }
    }

    fn set_offsets(&mut self, in_bone: impl Fn(usize, Vec3) -> Option<Vec3>) -> Result<()> {
        for (ends, &position) in self.starts.windows(2).zip(&self.positions) {
            for Influence { bone, offset, .. } in &mut self.influences[ends[0]..ends[1]] {
                let found =
                    in_bone(*bone, position).ok_or_else(|| flawed(format!("bone {bone} has no bind matrix")))?;
                *offset = check::vector("a vertex in its bone's frame", found, MAX_OFFSET)?;
            }
        }
        self.is_bound = true;
        Ok(())
    }

    /// Linear blend skinning, with the bones at these frames.
    pub(crate) fn deform(&self, frames: &[Transform]) -> Vec<Vec3> {
        let add = |sum, influence: &Influence| sum + frames[influence.bone] * influence.offset * influence.weight;
        (0..self.positions.len()).map(|vertex| self.influences_of(vertex).iter().fold(Vec3::ZERO, add)).collect()
    }

    pub(super) fn scaled(&self, factor: f32) -> Result<Self> {
        let mut skin = self.clone();
        for Influence { offset, .. } in &mut skin.influences {
            *offset = check::vector("a scaled vertex", *offset * factor, MAX_OFFSET)?;
        }
        Ok(skin)
    }
}

fn flawed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidShape, message)
}
