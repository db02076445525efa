//! A frame's solids and lighting as a `kiss3d` scene. Solids that differ only in place, size and colour are one batch,
//! which is one instanced draw call in each pass.

use super::eye::{Eye, FARTHEST, FOCUS};
use super::models::{self, convert};
use crate::draw::{Affine, DrawList, Geometry, Solid};
use crate::{Color, Lighting, Mesh};
use kiss3d::color::Color as GpuColor;
use kiss3d::glamx::Mat3;
use kiss3d::light::{Fog, Light};
use kiss3d::scene::{InstanceData3d, SceneNode3d};
use kiss3d::window::Window;
use plummet_core::Vec3;
use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

/// What `kiss3d` cannot vary from one instance to the next.
#[derive(PartialEq, Eq, Hash)]
struct BatchKey {
    mesh: usize,
    stretch: [u32; 3],
    /// Roughness, metalness and opacity, in [`LEVELS`].
    finish: [u8; 3],
}

const LEVELS: f32 = 32.0;

struct Batch {
    node: SceneNode3d,
    instances: Vec<InstanceData3d>,
    /// Keeps its identity from being reused.
    _mesh: Mesh,
}

pub(super) struct Scenery {
    pub root: SceneNode3d,
    sun: SceneNode3d,
    /// Hides the sky that gives the light behind the one that is seen.
    dome: SceneNode3d,
    lit_as: Option<(Lighting, Option<Color>)>,
    batches: HashMap<BatchKey, Batch>,
}

impl Scenery {
    pub fn new() -> Self {
        let mut root = SceneNode3d::empty();
        let mut dome = root.add_sphere(0.9 * FARTHEST).enable_backface_culling(false).set_casts_shadows(false);
        dome.set_color(gpu_color(Vec3::ZERO)).set_metallic(1.0).set_roughness(1.0);
        Self { sun: root.add_group(), root, dome, lit_as: None, batches: HashMap::new() }
    }

    pub fn batches(&self) -> usize {
        self.batches.len()
    }

    pub fn show(&mut self, list: &DrawList, window: &mut Window) -> Eye {
        if self.lit_as.replace((list.lighting, list.background)) != self.lit_as {
            self.light(list, window);
        }
        window.set_shadows_enabled(list.shadows);
        let viewpoint = list.viewpoint;
        let origin = viewpoint.eye - viewpoint.rotation * Vec3::Z * viewpoint.distance;
        let resize = Affine::scaling(Vec3::splat(FOCUS / viewpoint.distance));
        list.solids.iter().for_each(|solid| self.add(solid, resize * solid.seen_from(origin)));
        self.batches.retain(|_, Batch { node, instances, .. }| {
            let used = !instances.is_empty();
            if used {
                node.set_instances(instances);
            } else {
                node.remove();
            }
            instances.clear();
            used
        });
        Eye::new(list, [window.width(), window.height()].map(|side| side.max(1) as f32))
    }

    fn add(&mut self, solid: &Solid, placed: Affine) {
        let (look, mesh, stretch) = (solid.look, solid.geometry.mesh(), stretch_of(&solid.geometry, &placed));
        let finish = [look.roughness, look.metalness, look.color.alpha()].map(|part| (part * LEVELS).round() as u8);
        let key = BatchKey { mesh: mesh.identity(), stretch: stretch.to_array().map(f32::to_bits), finish };
        let batch = self.batches.entry(key).or_insert_with(|| {
            let [roughness, metalness, opacity] = finish.map(|level| f32::from(level) / LEVELS);
            let mut node = models::node(&solid.geometry, stretch);
            node.set_color(GpuColor::new(1.0, 1.0, 1.0, opacity)).set_roughness(roughness).set_metallic(metalness);
            self.root.add_child(node.clone());
            Batch { node, instances: Vec::new(), _mesh: mesh.clone() }
        });
        let [x, y, z] = [0, 1, 2].map(|axis| convert(placed.axes[axis] / stretch[axis]));
        let (position, color) = (convert(placed.origin), gpu_color(look.color.linear()));
        batch.instances.push(InstanceData3d {
            position,
            deformation: Mat3::from_cols(x, y, z),
            color,
            ..Default::default()
        });
    }

    fn light(&mut self, list: &DrawList, window: &mut Window) {
        let sky = list.lighting.sky();
        let radiance = |column: u32, row: u32| {
            let (azimuth, polar) = (TAU * ((column as f32 + 0.5) / 256.0 - 0.5), PI * (row as f32 + 0.5) / 128.0);
            let ((z, x), (level, y)) = (libm::sincosf(azimuth), libm::sincosf(polar));
            image::Rgb(sky.radiance(Vec3::new(x * level, y, z * level), 0.1).to_array())
        };
        window.set_skybox_image(&image::Rgb32FImage::from_fn(256, 128, radiance).into());
        let sun = Light::directional(-convert(sky.to_sun)).with_color(gpu_color(sky.sun)).with_intensity(PI);
        self.sun.set_light(Some(sun));
        window.set_shadow_distance(4.0 * FOCUS);
        window.set_first_cascade_far_bound(0.9 * FOCUS);

        let seen = |direction| list.background.map_or_else(|| sky.backdrop(direction), Color::linear);
        let [horizon, above] = [Vec3::X, Vec3::Y].map(|direction| gpu_color(before_tone_map(seen(direction))));
        window.set_fog(Fog::linear(horizon, 1.3 * FOCUS, 7.0 * FOCUS).with_height_falloff(2.5 / FARTHEST));
        self.dome.set_emissive(above);
    }
}

/// The part of a transform that must be built into the mesh: `kiss3d` turns an instance's normals as it does its
/// points, which is right only for an even scale or along a normal, and it culls a mirrored one inside out.
fn stretch_of(geometry: &Geometry, placed: &Affine) -> Vec3 {
    let lengths = placed.lengths();
    let proportions = match geometry {
        Geometry::Floor => return Vec3::ONE,
        Geometry::Cube => Vec3::ONE,
        Geometry::Cylinder => Vec3::new(1.0, 1.0, lengths.z / lengths.x),
        Geometry::Sphere | Geometry::Mesh(_) => lengths / lengths.x,
    };
    // Four bits of each are enough for shading, and let near neighbours share a batch.
    let [x, y, z] = proportions.to_array().map(|part| f32::from_bits((part.to_bits() + (1 << 18)) >> 19 << 19));
    Vec3::new(x.copysign(placed.determinant()), y, z)
}

/// Undoes the darkening of the Khronos PBR Neutral curve, so that a backdrop shows as it was chosen.
fn before_tone_map(color: Vec3) -> Vec3 {
    let least = color.min_element();
    color + Vec3::splat(if least < 0.04 { 0.4 * least.sqrt() - least } else { 0.04 })
}

fn gpu_color(linear: Vec3) -> GpuColor {
    GpuColor::new(linear.x, linear.y, linear.z, 1.0)
}
