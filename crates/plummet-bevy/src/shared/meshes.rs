//! Colliders from meshes.

use super::engine::{Result, Shape};
use super::{Collider, OrLog, misuse, space};
use bevy_asset::{AssetId, Assets, Handle};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_mesh::{Mesh, PrimitiveTopology};
use bevy_transform::prelude::Transform;
use std::collections::HashMap;

/// Gives its entity a [`Collider`] once the mesh has loaded, and again whenever this changes. Removing this leaves that.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct MeshCollider {
    /// A list or a strip of triangles.
    pub mesh: Handle<Mesh>,
    /// What shape is made of it.
    pub fit: MeshFit,
}

impl MeshCollider {
    /// The mesh need not have loaded yet.
    pub fn new(mesh: Handle<Mesh>, fit: MeshFit) -> Self {
        Self { mesh, fit }
    }
}

/// What shape is made of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MeshFit {
    /// Its convex hull.
    Hull,
    /// Convex pieces, for a concave body that moves.
    Pieces,
    /// Its very triangles, which in 3D cannot be dynamic.
    Triangles,
}

pub(in super::super) fn read_mesh(mesh: &Mesh) -> Result<(Vec<[f32; 3]>, Vec<[u32; 3]>)> {
    let vertices = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(misuse)?.as_float3();
    let vertices = vertices.ok_or_else(|| misuse("the mesh's positions are not three floats each"))?;
    let corners: Vec<u32> = match mesh.try_indices_option().map_err(misuse)? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= vertices.len()) {
        return Err(misuse(format!("the mesh names vertex {corner}, and has only {}", vertices.len())));
    }
    let strip = |(i, three): (usize, &[u32])| [three[i % 2], three[1 - i % 2], three[2]];
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => Ok((vertices.into(), corners.as_chunks().0.into())),
        PrimitiveTopology::TriangleStrip => Ok((vertices.into(), corners.windows(3).enumerate().map(strip).collect())),
        other => Err(misuse(format!("the mesh is a {other:?}, and has no triangles"))),
    }
}

pub fn fit_colliders(
    mut commands: Commands,
    meshes: Res<Assets<Mesh>>,
    changed: Query<Entity, (Changed<MeshCollider>, Allow<Disabled>)>,
    all: Query<&MeshCollider, Allow<Disabled>>,
    mut waiting: Local<Vec<Entity>>,
) {
    let mut shapes: HashMap<(AssetId<Mesh>, MeshFit), Result<Shape>> = HashMap::new();
    waiting.retain(|&entity| !changed.contains(entity));
    waiting.extend(&changed);
    waiting.retain(|&entity| {
        let Ok(MeshCollider { mesh: handle, fit }) = all.get(entity) else { return false };
        let Some(mesh) = meshes.get(handle) else { return true };
        let make = || read_mesh(mesh).and_then(|(vertices, triangles)| space::shape_of(*fit, vertices, triangles));
        if let Some(shape) = shapes.entry((handle.id(), *fit)).or_insert_with(make).clone().or_log(entity) {
            commands.entity(entity).try_insert(Collider(shape));
        }
        false
    });
}
