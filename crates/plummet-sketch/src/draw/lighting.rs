//! Lighting presets: a sun, a sky and a backdrop.

use super::color::{Color, unit};
use plummet_core::Vec3;

/// How a 3D scene is lit, and what its metals reflect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lighting {
    /// A warm sun in a blue sky.
    #[default]
    Daylight,
    /// White lamps in a dark room.
    Studio,
    /// A low, orange sun and long shadows.
    Sunset,
    /// Even light and very soft shadows.
    Overcast,
}

/// A preset in numbers. Colours are linear, and scaled so that 1 lights a white surface to white.
#[derive(Clone, Debug)]
pub(crate) struct Sky {
    pub to_sun: Vec3,
    pub sun: Vec3,
    /// The tangent of the sun's angular radius, which sets how soft shadows are.
    pub sun_size: f32,
    pub floor: Color,
    zenith: Vec3,
    horizon: Vec3,
    below: Vec3,
    /// What the camera sees at the horizon and above it.
    backdrop: [Vec3; 2],
}

/// Bright patches of the sky, which give metals something to show: each one's direction and the cosine of its radius.
const PATCHES: [(Vec3, f32); 3] =
    [(Vec3::new(-0.64, 0.6, 0.48), 0.93), (Vec3::new(0.8, 0.48, -0.36), 0.96), (Vec3::new(0.48, 0.36, 0.8), 0.98)];

impl Lighting {
    pub(crate) fn sky(self) -> Sky {
        let light = |code: u32, strength: f32| Color::hex(code).linear() * strength;
        let (to_sun, sun, sun_size, zenith, horizon, floor, backdrop) = match self {
            Self::Daylight => {
                let (zenith, horizon) = (light(0xA9C8F5, 0.56), light(0xF0F0F2, 0.6));
                ([-0.62, 0.66, 0.42], light(0xFFEFD8, 1.25), 0.04, zenith, horizon, 0xCFCAC2, [0xE3E8EE, 0x8FB8E6])
            }
            Self::Studio => {
                let (zenith, horizon) = (light(0xDCE6FF, 0.46), light(0xB8C4DC, 0.4));
                ([-0.5, 0.72, 0.48], light(0xFFF6EA, 1.3), 0.07, zenith, horizon, 0x4A5262, [0x1B202B, 0x0D1016])
            }
            Self::Sunset => {
                let (zenith, horizon) = (light(0x93A4E6, 0.56), light(0xFFCDB0, 0.6));
                ([-0.8, 0.36, 0.48], light(0xFFC890, 1.9), 0.03, zenith, horizon, 0xC4B6AC, [0xF6CDAA, 0x8A8CC4])
            }
            Self::Overcast => {
                let (zenith, horizon) = (light(0xF2F6FF, 0.85), light(0xF0F0F0, 0.7));
                ([-0.35, 0.88, 0.32], light(0xFFFAF2, 0.4), 0.3, zenith, horizon, 0xCDCED0, [0xE6E8EB, 0xC5CCD6])
            }
        };
        let (to_sun, floor) = (Vec3::from(to_sun).normalize(), Color::hex(floor));
        let below = floor.linear().scale(sun * to_sun.y + zenith) * 0.7;
        Sky { to_sun, sun, sun_size, floor, zenith, horizon, below, backdrop: backdrop.map(|code| light(code, 1.0)) }
    }
}

impl Sky {
    /// The light from a direction, without the sun's, as a surface of this roughness blurs it.
    pub fn radiance(&self, direction: Vec3, roughness: f32) -> Vec3 {
        let blur = 0.02 + roughness * roughness;
        let patch = |&(centre, edge): &(Vec3, f32)| {
            smoothstep((direction.dot(centre) - edge) / blur + 0.5) * (1.0 - edge) / (1.0 - edge + blur)
        };
        let glow = 5.0 * PATCHES.iter().map(patch).sum::<f32>();
        let above = self.horizon.lerp(self.zenith, unit(direction.y).sqrt()) + self.horizon * glow;
        self.below.lerp(above, smoothstep(0.25 * direction.y / blur + 0.5))
    }

    /// The light, without the sun's, that falls on an open surface with this normal.
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        let above = self.horizon.lerp(self.zenith, 0.7 + 0.15 * normal.y);
        self.below.lerp(above, 0.6 + 0.4 * normal.y)
    }

    /// What the camera sees where there is nothing.
    pub fn backdrop(&self, direction: Vec3) -> Vec3 {
        let height = unit(1.6 * direction.y);
        self.backdrop[0].lerp(self.backdrop[1], height * (2.0 - height))
    }
}

/// Rises from 0 to 1 as its argument does, with no kink at either end.
#[inline]
pub(crate) fn smoothstep(t: f32) -> f32 {
    let t = unit(t);
    t * t * (3.0 - 2.0 * t)
}
