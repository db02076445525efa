//! Turns a few rays a pixel into a smooth picture.
//!
//! Each pixel of a 4x4 block looks at another part of the sun and the sky, so a blur four pixels wide, kept within
//! one surface, gathers the whole set (interleaved sampling, Keller and Heidrich). More rays go only where they show:
//! into the edges of shadows, and into pixels that differ from a neighbour. No pixel depends on the order of the work.

use super::scene::Surface;
use super::shade::{Light, Shader};
use crate::camera::Lens;
use crate::draw::color::{encode_srgb, unit};
use plummet_core::Vec3;
use rayon::prelude::*;
use std::sync::LazyLock;

/// Covers each column of a block once, however the pixel sits in it.
const BLOCK_BLUR: [(isize, f32); 5] = [(-2, 0.5), (-1, 1.0), (0, 1.0), (1, 1.0), (2, 0.5)];
/// Bayer's order, in which any part of a block holds a fair spread of the samples.
const BLOCK_ORDER: [[usize; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// The standard eight-sample pattern of graphics hardware, in sixteenths of a pixel from its centre.
const EDGE_SAMPLES: [[i8; 2]; 8] = [[1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7]];
/// A pixel is on an edge if one of its sRGB channels is this far from a neighbour's.
const EDGE_CONTRAST: u8 = 10;

static DISC_16: LazyLock<Vec<[f32; 2]>> = LazyLock::new(|| disc(16));
static DISC_32: LazyLock<Vec<[f32; 2]>> = LazyLock::new(|| disc(32));
static DISC_64: LazyLock<Vec<[f32; 2]>> = LazyLock::new(|| disc(64));

/// The passes' results, kept between frames for their memory alone.
#[derive(Default)]
pub(super) struct Buffers {
    surfaces: Vec<Option<Surface>>,
    scratch: Vec<Light>,
    lights: Vec<Light>,
    colors: Vec<[u8; 3]>,
}

impl Buffers {
    pub fn render(&mut self, shader: &Shader, lens: &Lens, size: [usize; 2]) -> Vec<[u8; 3]> {
        let rays = Rays { shader, lens, size };
        rays.fill(&mut self.surfaces, |x, y| shader.surface(rays.through(x, y, [0.0; 2])));
        let pass = Pass { rays, surfaces: &self.surfaces };
        rays.fill(&mut self.lights, |x, y| pass.sample_light(x, y));
        rays.fill(&mut self.scratch, |x, y| pass.blur(&self.lights, x, y, [1, 0]));
        rays.fill(&mut self.lights, |x, y| pass.refine_shadow(pass.blur(&self.scratch, x, y, [0, 1]), x, y));
        rays.fill(&mut self.scratch, |x, y| pass.smooth_shadow(&self.lights, x, y));
        rays.fill(&mut self.colors, |x, y| pass.shade(&self.scratch, x, y));
        let mut pixels = Vec::new();
        rays.fill(&mut pixels, |x, y| pass.smooth_edge(&self.colors, &self.scratch, x, y));
        pixels
    }
}

#[derive(Clone, Copy)]
struct Rays<'a> {
    shader: &'a Shader<'a>,
    lens: &'a Lens,
    size: [usize; 2],
}

impl Rays<'_> {
    fn fill<T: Clone + Default + Send>(&self, buffer: &mut Vec<T>, pixel: impl Fn(usize, usize) -> T + Sync) {
        buffer.resize(self.size[0] * self.size[1], T::default());
        buffer.par_chunks_mut(self.size[0]).enumerate().for_each(|(y, row)| {
            row.iter_mut().enumerate().for_each(|(x, value)| *value = pixel(x, y));
        });
    }

    #[inline]
    fn through(&self, x: usize, y: usize, [right, down]: [f32; 2]) -> Vec3 {
        self.lens.direction([x as i32 as f32 + 0.5 + right, y as i32 as f32 + 0.5 + down])
    }

    #[inline]
    fn index(&self, x: usize, y: usize) -> usize {
        y * self.size[0] + x
    }

    #[inline]
    fn neighbour(&self, x: usize, y: usize, [right, down]: [isize; 2]) -> Option<usize> {
        let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        (x < self.size[0] && y < self.size[1]).then(|| self.index(x, y))
    }
}

struct Pass<'a> {
    rays: Rays<'a>,
    surfaces: &'a [Option<Surface>],
}

impl Pass<'_> {
    /// A pixel's surface, and the point that its further rays start from.
    #[inline]
    fn start(&self, x: usize, y: usize) -> Option<(&Surface, Vec3)> {
        let surface = self.surfaces[self.rays.index(x, y)].as_ref()?;
        Some((surface, self.rays.shader.above(self.rays.through(x, y, [0.0; 2]), surface)))
    }

    /// A neighbouring pixel, if it shows the same smooth piece of surface, and so is lit alike.
    #[inline]
    fn alike(&self, surface: &Surface, x: usize, y: usize, offset: [isize; 2]) -> Option<usize> {
        self.rays.neighbour(x, y, offset).filter(|&index| {
            self.surfaces[index].as_ref().is_some_and(|other| {
                other.object == surface.object
                    && other.normal.dot(surface.normal) > 0.8
                    && (other.distance - surface.distance).abs() < 0.05 * surface.distance
            })
        })
    }

    fn sample_light(&self, x: usize, y: usize) -> Light {
        let Some((surface, origin)) = self.start(x, y) else { return Light::default() };
        let (shader, turn) = (self.rays.shader, BLOCK_ORDER[y % 4][x % 4]);
        // A floor is wide and flat, so its blur always finds whole blocks and it needs fewer rays.
        let places: &[[f32; 2]] = if shader.opaque.is_floor(surface.object) { &DISC_32 } else { &DISC_64 };
        let own = places[turn..].iter().step_by(16);
        let sky = own.fold(Vec3::ZERO, |sum, &place| sum + shader.skylight(origin, surface.normal, place));
        Light { sun: shader.sunlight(origin, surface.normal, DISC_16[turn]), sky: sky * (16.0 / places.len() as f32) }
    }

    #[inline]
    fn blur(&self, lights: &[Light], x: usize, y: usize, [right, down]: [isize; 2]) -> Light {
        self.average(lights, x, y, BLOCK_BLUR.map(|(step, weight)| ([step * right, step * down], weight)))
    }

    #[inline]
    fn average<const N: usize>(&self, lights: &[Light], x: usize, y: usize, taps: [([isize; 2], f32); N]) -> Light {
        let Some(surface) = &self.surfaces[self.rays.index(x, y)] else { return Light::default() };
        let (mut sum, mut total) = (Light::default(), 0.0);
        for (offset, weight) in taps {
            if let Some(index) = self.alike(surface, x, y, offset) {
                (sum, total) = (sum + lights[index] * weight, total + weight);
            }
        }
        if total > 0.0 { sum * (1.0 / total) } else { lights[self.rays.index(x, y)] }
    }

    /// Where the block disagreed about the sun, the blur would smear a crisp shadow, so the pixel asks again.
    fn refine_shadow(&self, light: Light, x: usize, y: usize) -> Light {
        let Some((surface, origin)) = is_partial(light.sun).then(|| self.start(x, y)).flatten() else { return light };
        let own = DISC_32[x % 2 + 2 * (y % 2)..].iter().step_by(4);
        let sun: f32 = own.map(|&place| self.rays.shader.sunlight(origin, surface.normal, place)).sum();
        Light { sun: sun / 8.0, ..light }
    }

    /// Gathers the four sets of eight rays that [`Pass::refine_shadow`] spreads over each 2x2 block.
    fn smooth_shadow(&self, lights: &[Light], x: usize, y: usize) -> Light {
        let own = lights[self.rays.index(x, y)];
        let differs = |offset| self.rays.neighbour(x, y, offset).is_some_and(|index| lights[index].sun != own.sun);
        if !is_partial(own.sun) && ![[1, 0], [0, 1], [1, 1]].into_iter().any(differs) {
            return own;
        }
        let tent = NEARBY.map(|[right, down]| ([right, down], (4 >> (right.abs() + down.abs())) as f32));
        self.average(lights, x, y, tent)
    }

    fn shade(&self, lights: &[Light], x: usize, y: usize) -> [u8; 3] {
        let index = self.rays.index(x, y);
        let seen = self.surfaces[index].as_ref().map(|surface| (surface, lights[index]));
        encode(self.rays.shader.color(self.rays.through(x, y, [0.0; 2]), seen))
    }

    /// Samples an edge again. Each sample borrows the light of the nearest pixel that shows its surface.
    fn smooth_edge(&self, colors: &[[u8; 3]], lights: &[Light], x: usize, y: usize) -> [u8; 3] {
        let (shader, own) = (self.rays.shader, colors[self.rays.index(x, y)]);
        let contrasts =
            |index: usize| (0..3).any(|channel| own[channel].abs_diff(colors[index][channel]) > EDGE_CONTRAST);
        if !NEARBY[1..5].iter().any(|&offset| self.rays.neighbour(x, y, offset).is_some_and(contrasts)) {
            return own;
        }
        let sample = |offset: [i8; 2]| {
            let direction = self.rays.through(x, y, offset.map(|part| f32::from(part) / 16.0));
            let surface = shader.surface(direction);
            let light = |surface: &Surface| match NEARBY.iter().find_map(|&offset| self.alike(surface, x, y, offset)) {
                Some(index) => lights[index],
                None => shader.quick_light(shader.above(direction, surface), surface.normal),
            };
            shader.color(direction, surface.as_ref().map(|surface| (surface, light(surface))))
        };
        encode(EDGE_SAMPLES.into_iter().map(sample).fold(Vec3::ZERO, |sum, color| sum + color) / 8.0)
    }
}

/// A pixel and its neighbours, nearest first.
const NEARBY: [[isize; 2]; 9] = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

fn is_partial(sun: f32) -> bool {
    0.001 < sun && sun < 0.999
}

/// Points spread evenly over the unit disc, on Vogel's spiral.
fn disc(count: usize) -> Vec<[f32; 2]> {
    const GOLDEN_ANGLE: f32 = 2.399_963_2;
    let place = |i: usize| {
        let (radius, (sin, cos)) = (((i as f32 + 0.5) / count as f32).sqrt(), libm::sincosf(i as f32 * GOLDEN_ANGLE));
        [radius * cos, radius * sin]
    };
    (0..count).map(place).collect()
}

/// From linear light to sRGB bytes.
#[inline]
fn encode(color: Vec3) -> [u8; 3] {
    const STEPS: usize = 8191;
    static BYTES: LazyLock<[u8; STEPS + 1]> =
        LazyLock::new(|| std::array::from_fn(|i| (255.0 * encode_srgb(i as f32 / STEPS as f32) + 0.5) as u8));
    color.to_array().map(|channel| BYTES[(unit(channel) * STEPS as f32 + 0.5) as u16 as usize])
}
