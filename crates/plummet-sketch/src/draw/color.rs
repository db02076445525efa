//! Colours, and how a surface takes light.

use plummet_core::Vec3;

/// An sRGB colour with an opacity. Arguments that take one also take a hex number such as `0xD2603F`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color([f32; 4]);

impl Color {
    /// Black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// White.
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// Nothing at all: as a fill or a stroke, it turns that off.
    pub const NONE: Self = Self([0.0; 4]);

    /// The colour `0xRRGGBB`.
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
    }

    /// A colour from channels that run from 0 to 1.
    pub fn rgb(red: f32, green: f32, blue: f32) -> Self {
        Self([unit(red), unit(green), unit(blue), 1.0])
    }

    /// A colour from channels in proportion to light, as USD and glTF files give them.
    pub fn from_linear(red: f32, green: f32, blue: f32) -> Self {
        Self::rgb(encode_srgb(red), encode_srgb(green), encode_srgb(blue))
    }

    /// One of seven colours that go well together; the index wraps round.
    pub const fn palette(index: usize) -> Self {
        const CODES: [u32; 7] = [0xE4572E, 0xF3A712, 0x2FA39A, 0x2E6FB7, 0xF2E3C6, 0x8A5AA8, 0x7FB04B];
        Self::hex(CODES[index % CODES.len()])
    }

    /// This colour at `t` = 0, `other` at 1.
    #[must_use]
    pub fn mix(self, other: impl Into<Self>, t: f32) -> Self {
        let other = other.into();
        Self(std::array::from_fn(|i| self.0[i] + (other.0[i] - self.0[i]) * unit(t)))
    }

    /// The same colour, from clear at 0 to solid at 1.
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self([self.0[0], self.0[1], self.0[2], unit(opacity)])
    }

    /// Red, green, blue and opacity, each from 0 to 1.
    pub const fn to_array(self) -> [f32; 4] {
        self.0
    }

    pub(crate) fn alpha(self) -> f32 {
        self.0[3]
    }

    pub(crate) fn to_bytes(self) -> [u8; 4] {
        self.0.map(|channel| (channel * 255.0 + 0.5) as u8)
    }

    /// Red, green and blue in proportion to light.
    pub(crate) fn linear(self) -> Vec3 {
        Vec3::new(decode_srgb(self.0[0]), decode_srgb(self.0[1]), decode_srgb(self.0[2]))
    }
}

impl From<u32> for Color {
    fn from(code: u32) -> Self {
        Self::hex(code)
    }
}

/// The colour and finish of a 3D surface. Arguments that take one also take a [`Color`] or a hex number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub(crate) color: Color,
    pub(crate) roughness: f32,
    pub(crate) metalness: f32,
}

impl Look {
    /// A painted surface with a slight sheen.
    pub fn new(color: impl Into<Color>) -> Self {
        Self { color: color.into(), roughness: 0.55, metalness: 0.0 }
    }

    /// Polished metal, which mirrors the sky and its neighbours.
    pub fn metal(color: impl Into<Color>) -> Self {
        Self::new(color).roughness(0.2).metalness(1.0)
    }

    /// From a mirror at 0 to chalk at 1.
    #[must_use]
    pub fn roughness(self, roughness: f32) -> Self {
        Self { roughness: unit(roughness), ..self }
    }

    /// From paint at 0 to bare metal at 1.
    #[must_use]
    pub fn metalness(self, metalness: f32) -> Self {
        Self { metalness: unit(metalness), ..self }
    }

    /// Equal for equal looks, and fit to be a map's key.
    pub(crate) fn bits(self) -> [u32; 6] {
        let [red, green, blue, alpha] = self.color.0;
        [red, green, blue, alpha, self.roughness, self.metalness].map(f32::to_bits)
    }
}

impl<C: Into<Color>> From<C> for Look {
    fn from(color: C) -> Self {
        Self::new(color)
    }
}

/// The nearest value from 0 to 1; 0 for NaN.
#[inline]
pub(crate) fn unit(value: f32) -> f32 {
    if value > 0.0 { if value < 1.0 { value } else { 1.0 } } else { 0.0 }
}

pub(crate) fn decode_srgb(channel: f32) -> f32 {
    if channel <= 0.04045 { channel / 12.92 } else { libm::powf((channel + 0.055) / 1.055, 2.4) }
}

pub(crate) fn encode_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}
