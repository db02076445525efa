//! A mountain grown from noise, and weathered by rain.

use plummet_sketch::Random;
use plummet_sketch::prelude::*;

const SAMPLES: usize = 97;
const PEAK: f32 = 4.2;
const RAINDROPS: usize = 14_000;
/// The most cells that a drop runs through.
const RUN: usize = 48;
/// The soil that a drop can carry, for each metre that it falls in a cell.
const CAPACITY: f32 = 0.7;
/// The share of the gap between its load and its capacity that a drop closes in each cell.
const EXCHANGE: f32 = 0.12;

/// Heights in metres, row after row. The shore is at zero.
pub struct Island(Vec<f32>);

impl Island {
    pub fn grow(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let height = |i: usize| {
            let [x, z] = [i % SAMPLES, i / SAMPLES].map(|index| 2.0 * index as f32 / (SAMPLES - 1) as f32 - 1.0);
            let octave = |scale: f32| random.noise([scale * x + 0.3, 0.5 * scale, scale * z + 0.7]) / scale;
            let hills: f32 = [1.7, 3.6, 7.3, 15.0].map(octave).iter().sum();
            let inland = (1.0 - (x * x + z * z).sqrt()).max(0.0);
            PEAK * inland * (0.5 + 0.5 * inland) * (1.15 + 1.1 * hills) - 0.3
        };
        let mut island = Self((0..SAMPLES * SAMPLES).map(height).collect());
        for _ in 0..RAINDROPS {
            island.rain([(); 2].map(|()| random.range(0.0, (SAMPLES - 1) as f32)));
        }
        island
    }

    /// Levels a round terrace at a height, with banks as wide again round it. The rest is in samples from the middle.
    pub fn terraced(mut self, [x, z]: [f32; 2], radius: f32, level: f32) -> Self {
        for (i, height) in self.0.iter_mut().enumerate() {
            let [across, along] = [i % SAMPLES, i / SAMPLES].map(|index| index as f32 - 0.5 * (SAMPLES - 1) as f32);
            let wild = (libm::hypotf(across - x, along - z) / radius - 1.0).clamp(0.0, 1.0);
            *height = level + (*height - level) * wild * wild * (3.0 - 2.0 * wild);
        }
        self
    }

    /// To collide with and to draw, with so many metres between samples.
    pub fn land(&self, spacing: f32) -> Result<(Shape, Mesh)> {
        let shape = Shape::heightfield(SAMPLES, SAMPLES, self.0.iter().copied(), [spacing; 2])?;
        let TriangleMesh { vertices, triangles, .. } = shape.triangles()?;
        let mesh = Mesh::new(vertices.clone(), triangles)?.with_colors(vertices.iter().map(|vertex| soil(vertex.y)))?;
        Ok((shape, mesh))
    }

    /// The samples round a place on the grid with their weights, unless that is off it.
    fn cell([x, z]: [f32; 2]) -> Option<[(usize, f32); 4]> {
        let span = 0.0..(SAMPLES - 1) as f32;
        let (first, u, v) = (z as usize % SAMPLES * SAMPLES + x as usize % SAMPLES, x.fract(), z.fract());
        let corners = [(0, (1.0 - u) * (1.0 - v)), (1, u * (1.0 - v)), (SAMPLES, (1.0 - u) * v), (SAMPLES + 1, u * v)];
        (span.contains(&x) && span.contains(&z)).then(|| corners.map(|(offset, weight)| (first + offset, weight)))
    }

    fn height(&self, cell: [(usize, f32); 4]) -> f32 {
        cell.iter().map(|&(sample, weight)| self.0[sample] * weight).sum()
    }

    /// One drop runs downhill. It takes up soil where it is steep, and lays it down where it is not.
    fn rain(&mut self, mut at: [f32; 2]) -> Option<()> {
        let (mut heading, mut soil) = (Vec3::ZERO, 0.0_f32);
        for _ in 0..RUN {
            let cell = Self::cell(at)?;
            let [a, b, c, d] = cell.map(|(sample, _)| self.0[sample]);
            let downhill = Vec3::new(a + c - b - d, 0.0, a + b - c - d).try_normalize()?;
            heading = heading.lerp(downhill, 0.7).try_normalize()?;
            at = [at[0] + heading.x, at[1] + heading.z];
            let fall = self.height(cell) - self.height(Self::cell(at)?);
            let taken = if fall > 0.0 { EXCHANGE * (CAPACITY * fall - soil) } else { fall.max(-soil) };
            cell.iter().for_each(|&(sample, weight)| self.0[sample] -= taken * weight);
            soil += taken;
        }
        Some(())
    }
}

/// Sand, grass and then bare rock, by the height in metres.
fn soil(height: f32) -> Color {
    let share = |from: f32, to: f32| ((height - from) / (to - from)).clamp(0.0, 1.0);
    Color::hex(0xDCCB9C).mix(0x6F9450, share(0.1, 0.4)).mix(0xA39B90, share(1.0, 2.2))
}
