//! From the tree of nodes, which may stretch and mirror, to a skeleton of rigid bones.

use std::collections::BTreeSet;

use glam::{DAffine3, DMat3, DQuat, DVec3};
use plummet_3d::{Bone, Quat, Skeleton, Vec3};
use plummet_core::Result;

use super::unique;
use crate::gltf::schema::{Animation, Root};
use crate::gltf::{invalid, item, nodes};

/// Scales that differ by less than this share are the same. Files round to about seven digits, and exporters worse.
pub const SAME_SCALE: f64 = 1e-3;

pub struct Rig {
    pub skeleton: Skeleton,
    /// From each node's space to the scene's, at rest.
    pub places: Vec<DAffine3>,
    pub parents: Vec<Option<usize>>,
    /// For each node, the bone that it is or else rides on.
    pub carriers: Vec<Option<usize>>,
    pub is_bone: Vec<bool>,
    /// Of each bone at rest, in the scene.
    pub frames: Vec<DAffine3>,
}

impl Rig {
    pub fn new(
        root: &Root,
        tops: &[usize],
        skins: &BTreeSet<usize>,
        animations: &[Animation],
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let (places, order) = (nodes::places(root, tops)?, nodes::descend(root, tops)?);
        let mut parents = vec![None; places.len()];
        for &node in &order {
            root.nodes[node].children.iter().for_each(|&child| parents[child] = Some(node));
        }
        let is_bone = choose_bones(root, &order, skins, animations)?;
        let mut under_bone = vec![false; places.len()];
        for &node in &order {
            under_bone[node] = parents[node].is_some_and(|parent| is_bone[parent] || under_bone[parent]);
        }

        let (mut bones, mut frames, mut carriers) = (Vec::new(), Vec::new(), vec![None; places.len()]);
        let (mut names, mut top) = (BTreeSet::new(), None);
        if order.iter().filter(|&&node| is_bone[node] && !under_bone[node]).count() > 1 {
            (bones, frames, top) = (vec![Bone::root("")], vec![DAffine3::IDENTITY], Some(0));
        }
        for node in order {
            carriers[node] = parents[node].and_then(|parent| carriers[parent]);
            if is_bone[node] {
                let (name, parent) = (unique(nodes::name_of(root, node), node, &mut names), carriers[node].or(top));
                if !places[node].is_finite() {
                    return Err(invalid(format!(
                        "{name}: its transform is not finite, or has a rotation of no length"
                    )));
                }
                if parents[node].is_some_and(|parent| is_uneven(places[parent].matrix3)) {
                    warnings
                        .push(format!("{name}: its parent is scaled unevenly, and it turns as if that were not so"));
                }
                let frame =
                    DAffine3::from_rotation_translation(turn_of(places[node].matrix3), places[node].translation);
                bones.push(bone(name, parent, parent.map_or(frame, |parent| frames[parent].inverse() * frame)));
                carriers[node] = Some(frames.len());
                frames.push(frame);
            }
        }
        top.into_iter().for_each(|top| bones[top].name = unique("root".into(), places.len(), &mut names));
        Ok(Self { skeleton: Skeleton::new(bones)?, places, parents, carriers, is_bone, frames })
    }
}

/// The joints of the skins, and the animated nodes that carry a joint or are meshes on one.
fn choose_bones(root: &Root, order: &[usize], skins: &BTreeSet<usize>, animations: &[Animation]) -> Result<Vec<bool>> {
    let [mut is_bone, mut moves, mut carries, mut rides] = [(); 4].map(|()| vec![false; order.len()]);
    for &skin in skins {
        for &joint in &item(&root.skins, "skin", skin)?.joints {
            item(&root.nodes, "node", joint)?;
            is_bone[joint] = true;
        }
    }
    let targets = animations.iter().flat_map(|animation| &animation.channels).map(|channel| &channel.target);
    for node in targets.filter(|target| target.path != "weights").filter_map(|target| target.node) {
        item(&root.nodes, "node", node)?;
        moves[node] = true;
    }
    for &node in order {
        root.nodes[node].children.iter().for_each(|&child| rides[child] = is_bone[node] || rides[node]);
    }
    for &index in order.iter().rev() {
        let node = &root.nodes[index];
        let is_prop = rides[index] && node.mesh.is_some() && node.skin.is_none();
        carries[index] = is_bone[index] || is_prop || node.children.iter().any(|&child| carries[child]);
        is_bone[index] |= carries[index] && moves[index];
    }
    Ok(is_bone)
}

fn bone(name: String, parent: Option<usize>, local: DAffine3) -> Bone {
    let mut bone = Bone::root(name).at(narrow(local.translation)).rotated(narrow_turn(turn_of(local.matrix3)));
    bone.parent = parent;
    bone
}

fn is_uneven(linear: DMat3) -> bool {
    let squares = linear.transpose() * linear;
    !squares.abs_diff_eq(DMat3::IDENTITY * squares.x_axis.x, 10.0 * SAME_SCALE * squares.x_axis.x)
}

/// The rotation in a matrix. A mirror is taken to be through the origin, since that alone commutes with every turn.
pub fn turn_of(linear: DMat3) -> DQuat {
    let linear = if linear.determinant() < 0.0 { -linear } else { linear };
    let axes = linear.x_axis.try_normalize().zip(linear.x_axis.cross(linear.y_axis).try_normalize());
    axes.map_or(DQuat::IDENTITY, |(x, z)| DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)))
}

pub fn narrow(vector: DVec3) -> Vec3 {
    vector.to_array().map(|part| part as f32).into()
}

pub fn narrow_turn(turn: DQuat) -> Quat {
    turn.to_array().map(|part| part as f32).into()
}
