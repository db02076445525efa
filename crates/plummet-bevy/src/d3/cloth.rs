//! Soft bodies from Bevy's meshes, and back into them.

use super::engine::{Point, Result, SoftMesh};
use super::shared::{OrLog, misuse, read_mesh};
use super::{Physics, Soft, space};
use bevy_app::prelude::*;
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::*;

/// A mesh's vertices and triangles, for a [`SoftBody`](super::SoftBody).
pub fn soft_mesh(mesh: &Mesh) -> Result<SoftMesh> {
    read_mesh(mesh).and_then(|(vertices, triangles)| SoftMesh::new(vertices, triangles))
}

/// What has been written to an entity's mesh.
#[derive(Component, Default)]
struct Drawn {
    resting_at: Option<Point>,
    is_refused: bool,
}

pub fn build(app: &mut App) {
    app.register_required_components::<Soft, Drawn>();
    app.add_systems(PostUpdate, reshape.after(TransformSystems::Propagate).run_if(resource_exists::<Assets<Mesh>>));
}

/// Each entity's mesh takes its sheet's vertices, once more after that has fallen asleep.
fn reshape(
    physics: Res<Physics>,
    time: Res<Time<Fixed>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut softs: Query<(Entity, Ref<Mesh3d>, Ref<GlobalTransform>, &mut Drawn)>,
) {
    for (entity, handle, frame, mut drawn) in &mut softs {
        let Some(body) = physics.soft_body_of(entity).and_then(|body| physics.soft_body(body).ok()) else { continue };
        let resting_at = body.is_asleep().then(|| body.center_of_mass());
        let is_drawn =
            drawn.is_refused || (resting_at.is_some() && drawn.resting_at == resting_at && !frame.is_changed());
        if body.is_rope() || (is_drawn && !handle.is_changed()) {
            continue;
        }
        let Some(mut mesh) = meshes.get_mut(&handle.0) else { continue };
        let (inward, outward) = (frame.affine().inverse(), frame.affine().matrix3.transpose());
        let place = |point: Point| inward.transform_point3(space::lift(point));
        let places: Vec<Vec3> = body.positions_between_steps(time.overstep_fraction()).map(place).collect();
        let normals = body.normals().into_iter().map(|normal| (outward * Vec3::from(normal)).normalize_or(Vec3::Y));
        drawn.is_refused = fill(&mut mesh, places, normals.collect()).or_log(entity).is_none();
        drawn.resting_at = resting_at;
    }
}

fn fill(mesh: &mut Mesh, places: Vec<Vec3>, normals: Vec<Vec3>) -> Result<()> {
    let count = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(misuse)?.len();
    if count != places.len() {
        return Err(misuse(format!("its mesh has {count} vertices, and its soft body has {}", places.len())));
    }
    mesh.try_insert_attribute(Mesh::ATTRIBUTE_POSITION, places).map_err(misuse)?;
    mesh.try_insert_attribute(Mesh::ATTRIBUTE_NORMAL, normals).map_err(misuse)
}
