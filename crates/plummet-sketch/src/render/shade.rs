//! The light that reaches a surface, and the colour that it then shows.

use super::scene::{Scene, Surface};
use super::tree::Ray;
use crate::draw::DrawList;
use crate::draw::color::unit;
use crate::draw::lighting::{Sky, smoothstep};
use plummet_core::Vec3;
use plummet_core::math::Real;
use std::ops::{Add, Mul};

/// How far a surface feels its neighbours' shade, as a share of the distance from the eye to what it looks at.
const SHADE_REACH: f32 = 0.16;
/// Rougher surfaces than this reflect only the sky.
const ROUGHEST_MIRROR: f32 = 0.45;
/// The most translucent surfaces seen through one another.
const MOST_LAYERS: usize = 12;

/// How much of the open sun and sky reaches a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Light {
    pub sun: f32,
    /// Tinted by what it bounced off.
    pub sky: Vec3,
}

impl Add for Light {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { sun: self.sun + other.sun, sky: self.sky + other.sky }
    }
}

impl Mul<f32> for Light {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self { sun: self.sun * factor, sky: self.sky * factor }
    }
}

pub(super) struct Shader<'a> {
    pub opaque: Scene<'a>,
    translucent: Scene<'a>,
    sky: Sky,
    /// Across the sun's disc, to its rim.
    sun_axes: [Vec3; 2],
    background: Option<Vec3>,
    shadows: bool,
    /// From the eye to what it looks at, which stands for the size of the scene.
    focus: f32,
    pixel_angle: f32,
}

impl<'a> Shader<'a> {
    pub fn new(list: &'a DrawList, pixel_angle: f32) -> Self {
        let scene = |opaque: bool| {
            let solids = list.solids.iter().filter(|solid| (solid.look.color.alpha() == 1.0) == opaque);
            Scene::new(solids, list.viewpoint.eye)
        };
        let sky = list.lighting.sky();
        let across = sky.to_sun.perpendicular() * sky.sun_size;
        Self {
            opaque: scene(true),
            translucent: scene(false),
            sun_axes: [across, sky.to_sun.cross(across)],
            sky,
            background: list.background.map(|color| color.linear()),
            shadows: list.shadows,
            focus: list.viewpoint.distance,
            pixel_angle,
        }
    }

    /// The opaque surface that the eye sees in a direction.
    pub fn surface(&self, direction: Vec3) -> Option<Surface> {
        let ray = Ray { origin: Vec3::ZERO, direction };
        self.opaque.first(&ray, f32::MAX).map(|hit| self.opaque.surface(&ray, hit, self.pixel_angle))
    }

    /// A point just clear of a surface that the eye sees, for further rays to start from.
    pub fn above(&self, direction: Vec3, surface: &Surface) -> Vec3 {
        (direction + surface.normal * 3e-4) * surface.distance
    }

    /// Whether a place on the sun's disc can be seen from `origin`, from 0 to 1.
    pub fn sunlight(&self, origin: Vec3, normal: Vec3, [x, y]: [f32; 2]) -> f32 {
        if !self.shadows {
            return 1.0;
        }
        let ray = Ray { origin, direction: self.sky.to_sun + self.sun_axes[0] * x + self.sun_axes[1] * y };
        if normal.dot(self.sky.to_sun) <= 0.0 || self.opaque.blocker(&ray).is_some() {
            return 0.0;
        }
        self.translucent.blocker(&ray).map_or(1.0, |glass| 1.0 - glass.look.color.alpha())
    }

    /// How much of the sky's light arrives from the direction that is above a place on the unit disc. A near
    /// neighbour stops most of it, and passes on some in its own colour.
    pub fn skylight(&self, origin: Vec3, normal: Vec3, [x, y]: [f32; 2]) -> Vec3 {
        let tangent = normal.perpendicular();
        let direction = tangent * x + normal.cross(tangent) * y + normal * (1.0 - x * x - y * y).sqrt();
        let reach = SHADE_REACH * self.focus;
        let hit = if self.shadows { self.opaque.first(&Ray { origin, direction }, reach) } else { None };
        hit.map_or(Vec3::ONE, |hit| {
            let remoteness = hit.distance / reach;
            let bounce = self.opaque.objects[hit.object].color * (0.22 + 1.1 * remoteness.lesser(0.4));
            bounce.lerp(Vec3::ONE, remoteness * remoteness)
        })
    }

    /// A rough stand-in for [`Light`], from a single ray.
    pub fn quick_light(&self, origin: Vec3, normal: Vec3) -> Light {
        Light { sun: self.sunlight(origin, normal, [0.0; 2]), sky: Vec3::splat(0.85) }
    }

    /// The linear colour on the screen in a direction, given the opaque surface there.
    pub fn color(&self, direction: Vec3, seen: Option<(&Surface, Light)>) -> Vec3 {
        let backdrop = || self.background.unwrap_or_else(|| self.sky.backdrop(direction));
        let Some((surface, light)) = seen else { return self.veil(direction, f32::MAX, backdrop()) };
        let mirror_from = Some(self.above(direction, surface));
        let mut color = tone_map(self.radiance(&self.opaque, direction, surface, light, mirror_from));
        if self.opaque.is_floor(surface.object) {
            let haze = (0.5 * (surface.distance / self.focus - 1.1)).greater(0.0);
            color = backdrop().lerp(color, 1.0 / (1.0 + haze * haze));
        }
        self.veil(direction, surface.distance, color)
    }

    /// Lays the translucent surfaces that are nearer than `reach` over a colour.
    fn veil(&self, direction: Vec3, reach: f32, behind: Vec3) -> Vec3 {
        if self.translucent.objects.is_empty() {
            return behind;
        }
        let (mut sum, mut clear, mut start) = (Vec3::ZERO, 1.0, 0.0);
        for _ in 0..MOST_LAYERS {
            let ray = Ray { origin: direction * start, direction };
            let Some(hit) = self.translucent.first(&ray, reach - start) else { break };
            let mut surface = self.translucent.surface(&ray, hit, self.pixel_angle);
            surface.distance += start;
            let light = self.quick_light(self.above(direction, &surface), surface.normal);
            let alpha = self.translucent.objects[hit.object].look.color.alpha();
            // Glass shows more of itself at a glancing angle.
            let cover = alpha + (1.0 - alpha) * alpha.sqrt() * fifth_power(1.0 - unit(-direction.dot(surface.normal)));
            sum += tone_map(self.radiance(&self.translucent, direction, &surface, light, None)) * (cover * clear);
            clear *= 1.0 - cover;
            start = surface.distance * 1.0001;
        }
        sum + behind * clear
    }

    /// The light that leaves a surface against `direction`. It mirrors its neighbours if `mirror_from` is given.
    fn radiance(
        &self,
        scene: &Scene,
        direction: Vec3,
        surface: &Surface,
        light: Light,
        mirror_from: Option<Vec3>,
    ) -> Vec3 {
        let (look, normal) = (scene.objects[surface.object as usize].look, surface.normal);
        let facing = (-direction.dot(normal)).greater(0.02);
        let sun = self.sky.sun * (light.sun * unit(normal.dot(self.sky.to_sun)));
        let diffuse = surface.color.scale(sun + self.sky.irradiance(normal).scale(light.sky)) * (1.0 - look.metalness);

        let mirrored = Ray { origin: mirror_from.unwrap_or_default(), direction: direction + normal * (2.0 * facing) };
        let mut surroundings = self.sky.radiance(mirrored.direction, look.roughness).scale(light.sky);
        if mirror_from.is_some() && look.roughness < ROUGHEST_MIRROR {
            surroundings = self.mirror(&mirrored, look.roughness, surroundings);
        }
        let head_on = Vec3::splat(0.04).lerp(surface.color, look.metalness);
        let glancing = Vec3::splat(1.0 - look.roughness).max(head_on);
        let reflectance = head_on.lerp(glancing, fifth_power(1.0 - facing) * (1.0 - look.roughness));
        let glint = highlight(normal, (self.sky.to_sun - direction).normalize(), self.sky.to_sun, look.roughness);
        diffuse + surroundings.scale(reflectance) + sun.scale(head_on) * glint
    }

    /// What a mirrored ray sees. In place of blurring, far things fade into `sky` as the surface gets rougher.
    fn mirror(&self, ray: &Ray, roughness: f32, sky: Vec3) -> Vec3 {
        let Some(hit) = self.opaque.first(ray, self.focus) else { return sky };
        let seen = self.opaque.surface(ray, hit, 20.0 * self.pixel_angle);
        let light = self.quick_light(ray.at(hit.distance) + seen.normal * (3e-4 * self.focus), seen.normal);
        let sharpness = smoothstep(1.5 * (1.0 - roughness / ROUGHEST_MIRROR)) * (1.0 - hit.distance / self.focus);
        sky.lerp(self.radiance(&self.opaque, ray.direction, &seen, light, None) * 0.85, sharpness)
    }
}

/// The GGX highlight times π, with the visibility term of Kelemen and Szirmay-Kalos.
fn highlight(normal: Vec3, halfway: Vec3, to_light: Vec3, roughness: f32) -> f32 {
    // The sun has a size, so no highlight is a point.
    let width = roughness * roughness + 0.02;
    let (square, aligned, turn) = (width * width, unit(normal.dot(halfway)), halfway.dot(to_light).greater(0.3));
    let falloff = aligned * aligned * (square - 1.0) + 1.0;
    square / (4.0 * falloff * falloff * turn * turn)
}

fn fifth_power(value: f32) -> f32 {
    value * value * value * value * value
}

/// The Khronos PBR Neutral curve, which keeps colours as they were chosen and rolls off only highlights.
fn tone_map(light: Vec3) -> Vec3 {
    const KNEE: f32 = 0.76;
    let least = light.min_element();
    let color = light - Vec3::splat(if least < 0.08 { least - 6.25 * least * least } else { 0.04 });
    let peak = color.max_element();
    if peak < KNEE {
        return color;
    }
    let new_peak = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    (color * (new_peak / peak)).lerp(Vec3::splat(new_peak), 1.0 - 1.0 / (0.15 * (peak - new_peak) + 1.0))
}
