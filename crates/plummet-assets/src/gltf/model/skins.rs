//! From the mesh of one node to skins.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat4};
use plummet_3d::{Skin, Vec3};
use plummet_core::Result;

use super::rig::{Rig, narrow};
use crate::gltf::container::File;
use crate::gltf::primitive::{Deformation, Surface};
use crate::gltf::{item, nodes};

/// How a mesh hangs on the skeleton.
struct Binding {
    /// The bone of each of its joints.
    bones: Vec<usize>,
    /// For each bone of the skeleton, from the mesh's space to its frame.
    matrices: Vec<[f32; 16]>,
    is_mirrored: bool,
}

/// A skin for each primitive. A mesh that has no skin of its own moves rigidly with the bone above it.
pub fn read(file: &File, rig: &Rig, index: usize, warnings: &mut Vec<String>) -> Result<Vec<Skin>> {
    let (node, name) = (&file.root.nodes[index], nodes::name_of(&file.root, index));
    let (Some(mesh), Some(binding)) = (node.mesh, Binding::of(file, rig, index)?) else {
        warnings.push(format!("{name}: it is on no bone, and is left out"));
        return Ok(Vec::new());
    };
    let mesh = item(&file.root.meshes, "mesh", mesh)?;
    let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
    let (morph, mut skins) = (Deformation { weights, joints: None, stretch: DAffine3::IDENTITY }, Vec::new());
    for (number, primitive) in mesh.primitives.iter().enumerate() {
        file.spend(1)?;
        let Some(surface) = file.surface(primitive, &morph)? else {
            warnings.push(format!("{name}: primitive {number} has no area, and is left out"));
            continue;
        };
        let mut weights = vec![Vec::new(); surface.vertices.len()];
        if node.skin.is_some() {
            for (vertex, joint, weight) in file.influences(primitive, weights.len())? {
                weights[vertex].push((*item(&binding.bones, "joint", joint)?, weight as f32));
            }
            let loose = weights.iter().filter(|bones| bones.is_empty()).count();
            if loose > 0 {
                warnings.push(format!("{name}: {loose} vertices have no weight, and follow the skin's first joint"));
            }
        }
        let first = *item(&binding.bones, "joint", 0)?;
        weights.iter_mut().filter(|bones| bones.is_empty()).for_each(|bones| bones.push((first, 1.0)));
        let skin = welded(surface, weights, binding.is_mirrored)?.bound_by(&binding.matrices)?;
        skins.push(skin.colored(nodes::colour(&file.root, primitive)));
    }
    Ok(skins)
}

impl Binding {
    fn of(file: &File, rig: &Rig, node: usize) -> Result<Option<Self>> {
        let skin = file.root.nodes[node].skin.map(|skin| &file.root.skins[skin]);
        let joints = skin.map_or(std::slice::from_ref(&node), |skin| &skin.joints);
        file.spend(16 * (joints.len() + rig.frames.len()))?;
        let unbind =
            skin.and_then(|skin| skin.inverse_bind_matrices).map(|all| file.elements::<16>(all)).transpose()?;
        let mut binding = Self { bones: Vec::new(), matrices: vec![[0.0; 16]; rig.frames.len()], is_mirrored: false };
        for (number, &joint) in joints.iter().enumerate() {
            let Some(bone) = rig.carriers[joint] else { return Ok(None) };
            let unbind = unbind.as_ref().map(|all| item(all, "inverse bind matrix", number)).transpose()?;
            let matrix =
                rig.frames[bone].inverse() * rig.places[joint] * unbind.map_or(DAffine3::IDENTITY, nodes::affine);
            binding.matrices[bone] = DMat4::from(matrix).to_cols_array().map(|part| part as f32);
            binding.is_mirrored |= number == 0 && matrix.matrix3.determinant() < 0.0;
            binding.bones.push(bone);
        }
        Ok(Some(binding))
    }
}

/// Files repeat a vertex for each of its normals and texture coordinates, which would show as seams.
fn welded(surface: Surface, weights: Vec<Vec<(usize, f32)>>, is_mirrored: bool) -> Result<Skin> {
    let (mut positions, mut kept, mut known) = (Vec::<Vec3>::new(), Vec::new(), BTreeMap::new());
    let renumber = |(vertex, bones): (_, Vec<(usize, f32)>)| {
        let pulls: Vec<_> = bones.iter().map(|&(bone, weight)| (bone, weight.to_bits())).collect();
        *known.entry((narrow(vertex).to_array().map(f32::to_bits), pulls)).or_insert_with(|| {
            positions.push(narrow(vertex));
            kept.push(bones);
            positions.len() as u32 - 1
        })
    };
    let numbers: Vec<u32> = surface.vertices.into_iter().zip(weights).map(renumber).collect();
    let wound = surface.triangles.into_iter().map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
    Skin::new(positions, wound.map(|triangle| triangle.map(|corner| numbers[corner as usize])), kept)
}
