//! Images to wrap round meshes.

use super::color::{Color, decode_srgb};
use plummet_core::{Error, ErrorKind, Result, Vec3};
use std::sync::{Arc, LazyLock};

/// The most that graphics adapters are sure to take.
const LARGEST_SIDE: u32 = 8192;

/// An opaque image that repeats in both directions, with (0, 0) at its top left. Clones share the pixels.
#[derive(Clone, Debug)]
pub struct Texture {
    pub(crate) size: [u32; 2],
    pub(crate) rgba: Arc<[u8]>,
}

impl Texture {
    /// An image from the colour of each column and row.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Result<Self> {
        check_size(width, height)?;
        let rgba = (0..width * height).flat_map(|i| color(i % width, i / width).opacity(1.0).to_bytes()).collect();
        Ok(Self { size: [width, height], rgba })
    }

    /// An image from the contents of a PNG file.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause| Error::new(ErrorKind::InvalidFile, format!("not a readable PNG image: {cause}"));
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        check_size(width, height)?;
        let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let channels = reader.next_frame(&mut pixels).map_err(damaged)?.color_type.samples();
        Self::from_fn(width, height, |x, y| {
            let pixel = &pixels[(y * width + x) as usize * channels..];
            let [red, green, blue] = if channels < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
            Color::hex(u32::from_be_bytes([0, red, green, blue]))
        })
    }

    /// The linear colour at a place, blended from the four nearest pixels.
    pub(crate) fn sample(&self, uv: [f32; 2]) -> Vec3 {
        static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|i| decode_srgb(i as f32 / 255.0)));
        let [width, height] = self.size.map(i64::from);
        let [x, y] = [0, 1].map(|axis| (uv[axis] - uv[axis].floor()) * self.size[axis] as f32 - 0.5);
        let pixel = |right: i64, down: i64| {
            let (column, row) = (x.floor() as i64 + right, y.floor() as i64 + down);
            let start = 4 * (row.rem_euclid(height) * width + column.rem_euclid(width)) as usize;
            Vec3::from([0, 1, 2].map(|channel| LINEAR[usize::from(self.rgba[start + channel])]))
        };
        let row = |down| pixel(0, down).lerp(pixel(1, down), x - x.floor());
        row(0).lerp(row(1), y - y.floor())
    }
}

fn check_size(width: u32, height: u32) -> Result<()> {
    if [width, height].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
        return Ok(());
    }
    let message = format!("a texture's sides must be from 1 to {LARGEST_SIDE} pixels, not {width}x{height}");
    Err(Error::new(ErrorKind::InvalidValue, message))
}
