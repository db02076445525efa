//! Puts meshes and textures on the graphics card.

use crate::draw::color::encode_srgb;
use crate::draw::{Geometry, MeshData, solids};
use crate::{Color, Texture};
use kiss3d::context::Context;
use kiss3d::glamx::{Vec2, Vec3 as GpuVec3};
use kiss3d::resource::{GpuMesh3d, Texture as GpuTexture};
use kiss3d::scene::SceneNode3d;
use plummet_core::Vec3;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// In tiles, each way.
const FLOOR_REACH: f32 = 2000.0;

pub(super) fn convert(vector: Vec3) -> GpuVec3 {
    vector.to_array().into()
}

/// A node for some geometry, stretched along its own axes.
pub(super) fn node(geometry: &Geometry, stretch: Vec3) -> SceneNode3d {
    if let Geometry::Floor = geometry {
        return floor();
    }
    let mesh = &*geometry.mesh().0;
    let (vertices, uvs, corners, texture) = match (&mesh.colors, &mesh.texture) {
        (Some(_), _) => {
            let sources = mesh.triangles.as_flattened().iter().map(|&vertex| vertex as usize);
            let vertices: Vec<_> = sources.zip(mesh.normals.as_flattened().iter().copied()).collect();
            let (uvs, texture) = tint_atlas(mesh);
            (vertices, Some(uvs), (0..3 * mesh.triangles.len() as u32).collect(), Some(texture))
        }
        (None, texture) => {
            let (vertices, corners) = mesh.split_at_creases();
            let uvs = texture.as_ref().map(|(_, uvs)| vertices.iter().map(|&(vertex, _)| uvs[vertex].into()).collect());
            (vertices, uvs, corners, texture.as_ref().map(|(texture, _)| upload(texture.size, &texture.rgba, true)))
        }
    };
    let shrink = Vec3::from(stretch.to_array().map(f32::recip));
    let mut positions: Vec<_> =
        vertices.iter().map(|&(vertex, _)| convert(mesh.positions[vertex].scale(stretch))).collect();
    let mut normals: Vec<_> = vertices.iter().map(|(_, normal)| convert(normal.scale(shrink).normalize())).collect();
    let winding = if stretch.x < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    let mut faces: Vec<[u32; 3]> = corners.chunks_exact(3).map(|face| winding.map(|i| face[i])).collect();
    let mut uvs: Option<Vec<Vec2>> = uvs;
    // The backs are triangles of their own, so that they are lit by their own normals.
    if mesh.two_sided {
        let count = positions.len();
        faces.extend(faces.clone().into_iter().map(|[a, b, c]| [a, c, b].map(|corner| corner + count as u32)));
        normals.extend(normals.clone().into_iter().map(|normal| -normal));
        positions.extend_from_within(..);
        uvs.iter_mut().for_each(|uvs| uvs.extend_from_within(..));
    }
    assemble(GpuMesh3d::new(positions, faces, Some(normals), uvs, false), texture)
}

fn assemble(mesh: GpuMesh3d, texture: Option<Arc<GpuTexture>>) -> SceneNode3d {
    let mut node = SceneNode3d::mesh(Rc::new(RefCell::new(mesh)), GpuVec3::ONE);
    texture.into_iter().for_each(|texture| drop(node.set_texture(texture)));
    node
}

fn floor() -> SceneNode3d {
    let square = solids::square(FLOOR_REACH).0;
    let check = |x: u32, y: u32| if (x < 64) == (y < 64) { Color::WHITE } else { Color::hex(0xF5F5F5) };
    let checks = Texture::from_fn(128, 128, check).expect("the size is allowed");
    let positions = square.positions.iter().copied().map(convert).collect();
    let uvs = square.positions.iter().map(|corner| Vec2::new(corner.x, corner.z) * 0.5).collect();
    let mesh = GpuMesh3d::new(positions, square.triangles.clone(), None, Some(uvs), false);
    assemble(mesh, Some(upload(checks.size, &checks.rgba, true))).set_casts_shadows(false)
}

/// `kiss3d` has no vertex colours, so each triangle's tint is painted on a square patch of one texture. Returns each
/// corner's place on it.
fn tint_atlas(mesh: &MeshData) -> (Vec<Vec2>, Arc<GpuTexture>) {
    let columns = (mesh.triangles.len() - 1).isqrt() + 1;
    let patch = if mesh.texture.is_some() { (1024 / columns).clamp(2, 256) } else { 2 };
    let side = columns * patch;
    let texel = |i: usize| {
        let (x, y) = (i % side, i / side);
        let triangle = (y / patch * columns + x / patch).min(mesh.triangles.len() - 1);
        let [u, v] = [x, y].map(|along| (along % patch) as f32 / (patch - 1) as f32);
        let [red, green, blue] = mesh.tint(triangle, [1.0 - u - v, u, v]).to_array().map(encode_srgb);
        Color::rgb(red, green, blue).to_bytes()
    };
    let corners = |triangle: usize| {
        let origin = Vec2::new((triangle % columns * patch) as f32, (triangle / columns * patch) as f32) + 0.5;
        [Vec2::ZERO, Vec2::X, Vec2::Y].map(|corner| (origin + corner * (patch - 1) as f32) / side as f32)
    };
    let rgba: Vec<u8> = (0..side * side).flat_map(texel).collect();
    ((0..mesh.triangles.len()).flat_map(corners).collect(), upload([side as u32; 2], &rgba, false))
}

fn upload([width, height]: [u32; 2], rgba: &[u8], mipmaps: bool) -> Arc<GpuTexture> {
    let (format, wrap) = (wgpu::TextureFormat::Rgba8UnormSrgb, wgpu::AddressMode::Repeat);
    // Mesa's software renderer can spend minutes on anisotropic samples of a floor near its horizon.
    let in_software = Context::get().adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    let anisotropy = if in_software { 1 } else { 4 };
    GpuTexture::new(width, height, rgba, format, wrap, wgpu::FilterMode::Linear, mipmaps, anisotropy)
}
