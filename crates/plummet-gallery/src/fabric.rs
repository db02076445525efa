//! Patterns for cloth.

use plummet_sketch::prelude::*;

const CREAM: u32 = 0xF4E9D4;

/// So many stripes of a colour on cream, side by side along the mesh's x.
pub fn stripes(color: u32, count: u32) -> Result<Texture> {
    Texture::from_fn(32 * count - 16, 1, |x, _| Color::hex(if x / 16 % 2 == 0 { color } else { CREAM }))
}

/// The same both ways, and darkest where the stripes cross.
pub fn gingham(color: u32, count: u32) -> Result<Texture> {
    let dye = |along: u32| if (along / 8).is_multiple_of(2) { 0.5 } else { 0.0 };
    Texture::from_fn(16 * count - 8, 16 * count - 8, |x, y| Color::hex(CREAM).mix(color, dye(x) + dye(y)))
}
