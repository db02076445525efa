//! From the tree of nodes to bodies.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3};
use plummet_3d::{Body, BodyKind, Point, Quat, Shape};
use plummet_core::Result;

use super::container::File;
use super::primitive::Deformation;
use super::schema::{Node, Primitive, Root};
use super::{Scenery, Warning, invalid, item};

/// A matrix this close to a rotation is one. Files round to about seven digits.
const RIGID: f64 = 1e-5;
/// What a collider counts for in the scene's limit on numbers.
const COLLIDER_COST: usize = 200;

/// Each primitive's shape and triangle count, if it has a surface.
type Shapes = Vec<Option<(Shape, usize)>>;

struct Reader<'a> {
    file: &'a File<'a>,
    /// From each node's space to the scene's.
    places: Vec<DAffine3>,
    /// By mesh, for the nodes that only move and turn it.
    shared: BTreeMap<usize, Shapes>,
    scenery: Scenery,
}

pub fn read(file: &File) -> Result<Scenery> {
    let root = &file.root;
    let tops = tops(root)?;
    let scenery = Scenery { warnings: audit(root).into_iter().map(Warning).collect(), ..Scenery::default() };
    let mut reader = Reader { file, places: places(root, &tops)?, shared: BTreeMap::new(), scenery };
    for index in descend(root, shown(root, &tops)?)? {
        let name = name_of(root, index);
        reader.add(&root.nodes[index], reader.places[index], &name).map_err(|error| error.about(name))?;
    }
    if reader.scenery.bodies.is_empty() {
        reader.scenery.warnings.push(Warning("the scene has no triangles".into()));
    }
    Ok(reader.scenery)
}

/// The top nodes of the scene that is read.
pub fn shown<'a>(root: &'a Root, tops: &'a [usize]) -> Result<&'a [usize]> {
    match root.scene {
        None if root.scenes.is_empty() => Ok(tops),
        chosen => Ok(&item(&root.scenes, "scene", chosen.unwrap_or(0))?.nodes),
    }
}

/// These nodes and all below them, once each and depth first.
pub fn descend(root: &Root, from: &[usize]) -> Result<Vec<usize>> {
    let (mut waiting, mut seen) = (from.iter().rev().copied().collect::<Vec<_>>(), vec![false; root.nodes.len()]);
    let mut order = Vec::new();
    while let Some(index) = waiting.pop() {
        let node = item(&root.nodes, "node", index)?;
        if !std::mem::replace(&mut seen[index], true) {
            order.push(index);
            waiting.extend(node.children.iter().rev());
        }
    }
    Ok(order)
}

pub fn name_of(root: &Root, node: usize) -> String {
    root.nodes[node].name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("node {node}"))
}

fn audit(root: &Root) -> Vec<String> {
    let uses = |name: &str| root.extensions_used.iter().any(|used| used == name);
    let findings = [
        (root.scenes.len() > 1, "only one of the file's scenes is read"),
        (!root.animations.is_empty(), "animations are ignored: everything stays in its rest pose"),
        (uses("EXT_mesh_gpu_instancing"), "EXT_mesh_gpu_instancing is ignored: each node gives one copy"),
        (uses("KHR_physics_rigid_bodies"), "KHR_physics_rigid_bodies is ignored: every mesh is static"),
    ];
    findings.into_iter().filter(|(found, _)| *found).map(|(_, warning)| warning.into()).collect()
}

/// The nodes that are nobody's children.
pub fn tops(root: &Root) -> Result<Vec<usize>> {
    let mut is_child = vec![false; root.nodes.len()];
    for &child in root.nodes.iter().flat_map(|node| &node.children) {
        if *item(&is_child, "node", child)? {
            return Err(invalid(format!("node {child} is a child twice")));
        }
        is_child[child] = true;
    }
    Ok((0..is_child.len()).filter(|&node| !is_child[node]).collect())
}

pub fn places(root: &Root, tops: &[usize]) -> Result<Vec<DAffine3>> {
    let mut places = vec![None; root.nodes.len()];
    let mut waiting: Vec<_> = tops.iter().map(|&top| (top, DAffine3::IDENTITY)).collect();
    while let Some((index, above)) = waiting.pop() {
        let place = *places[index].insert(above * own_place(&root.nodes[index]));
        waiting.extend(root.nodes[index].children.iter().map(|&child| (child, place)));
    }
    let found = |(index, place): (usize, Option<_>)| place.ok_or_else(|| invalid(format!("node {index} is in a loop")));
    places.into_iter().enumerate().map(found).collect()
}

pub fn own_place(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return affine(matrix);
    }
    let rotation = node.rotation.map_or(DQuat::IDENTITY, DQuat::from_array);
    // One of no length gives NaN, which is refused if a mesh is under it.
    let [x, y, z, w] = rotation.to_array().map(|part| part / rotation.length());
    let scale = node.scale.map_or(DVec3::ONE, DVec3::from_array);
    DAffine3::from_scale_rotation_translation(scale, DQuat::from_xyzw(x, y, z, w), node.translation.into())
}

pub fn affine(columns: &[f64; 16]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array(columns))
}

impl Reader<'_> {
    fn add(&mut self, node: &Node, place: DAffine3, name: &str) -> Result<()> {
        let Some(index) = node.mesh else { return Ok(()) };
        if !place.is_finite() {
            return Err(invalid("its transform is not finite, or has a rotation of no length"));
        }
        let primitives = &item(&self.file.root.meshes, "mesh", index)?.primitives;
        self.file.spend(COLLIDER_COST * primitives.len())?;
        let (shapes, rotation) = self.shapes(node, index, place)?;
        let position = Point::from(place.translation.to_array());
        let (mut body, before) = (Body::new(BodyKind::Static), self.scenery.colors.len());
        for (number, (primitive, shape)) in primitives.iter().zip(shapes).enumerate() {
            let Some((shape, triangles)) = shape else {
                self.scenery.warnings.push(Warning(format!("{name}: primitive {number} has no area, and is left out")));
                continue;
            };
            body = body.collider(shape);
            self.scenery.triangles += triangles;
            self.scenery.colors.push(colour(&self.file.root, primitive));
        }
        if self.scenery.colors.len() > before {
            self.scenery.bodies.push(body.at(position).rotated(rotation).name(name));
        }
        Ok(())
    }

    /// The shapes about the node's origin, and the rotation that has not been baked into them.
    fn shapes(&mut self, node: &Node, index: usize, place: DAffine3) -> Result<(Shapes, Quat)> {
        let (file, linear) = (self.file, place.matrix3);
        let mesh = &file.root.meshes[index];
        let is_rigid = (linear.transpose() * linear).abs_diff_eq(DMat3::IDENTITY, RIGID) && linear.determinant() > 0.0;
        let is_plain = is_rigid && node.skin.is_none() && node.weights.is_none();
        let deformation = Deformation {
            weights: node.weights.as_ref().unwrap_or(&mesh.weights),
            joints: node.skin.map(|skin| self.joints(skin, place.translation)).transpose()?,
            stretch: if is_plain { DAffine3::IDENTITY } else { DAffine3::from_mat3(linear) },
        };
        let make =
            || mesh.primitives.iter().map(|primitive| file.shape(primitive, &deformation)).collect::<Result<Shapes>>();
        if !is_plain {
            return Ok((make()?, Quat::IDENTITY));
        }
        let shapes = self.shared.get(&index).cloned().map_or_else(make, Ok)?;
        self.shared.insert(index, shapes.clone());
        Ok((shapes, DQuat::from_mat3(&linear).to_array().map(|part| part as f32).into()))
    }

    /// What each joint of a skin does to a vertex, measured from `origin`.
    fn joints(&self, skin: usize, origin: DVec3) -> Result<Vec<DAffine3>> {
        let skin = item(&self.file.root.skins, "skin", skin)?;
        self.file.spend(skin.joints.len())?;
        let unbind = skin.inverse_bind_matrices.map(|accessor| self.file.elements::<16>(accessor)).transpose()?;
        let joint = |(number, &node): (usize, &usize)| {
            let unbind = unbind.as_ref().map(|all| item(all, "inverse bind matrix", number)).transpose()?;
            let place = *item(&self.places, "node", node)? * unbind.map_or(DAffine3::IDENTITY, affine);
            Ok(DAffine3::from_translation(-origin) * place)
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }
}

/// A material that is missing or flawed is light grey.
pub fn colour(root: &Root, primitive: &Primitive) -> [f32; 3] {
    let material = primitive.material.and_then(|material| root.materials.get(material));
    let channel = |i: usize| material?["pbrMetallicRoughness"]["baseColorFactor"][i].as_f64();
    [0, 1, 2].map(|i| channel(i).map_or(0.6, |value| value.clamp(0.0, 1.0) as f32))
}
