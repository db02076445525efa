use crate::support::*;
use bevy_asset::{Assets, Handle};
use bevy_mesh::{Mesh, Mesh3d, MeshBuilder, Meshable, PrimitiveTopology};

fn meshes(app: &mut App) -> Mut<'_, Assets<Mesh>> {
    app.world_mut().get_resource_or_init()
}

#[test]
fn colliders_come_from_meshes_once_those_have_loaded() {
    let mut app = app_with(PhysicsPlugin::default());
    let floor: Handle<Mesh> = meshes(&mut app).reserve_handle();
    let terrain = app.spawn(MeshCollider::new(floor.clone(), MeshFit::Triangles));
    app.steps(3);
    assert_eq!(app.physics().body_of(terrain), None);
    meshes(&mut app).insert(&floor, Plane3d::new(Vec3::Y, Vec2::splat(9.0)).into()).unwrap();
    let brick = meshes(&mut app).add(Cuboid::new(1.0, 0.5, 2.0));
    let fits = [(MeshFit::Hull, 0.0), (MeshFit::Pieces, 3.0)];
    let bricks =
        fits.map(|(fit, x)| app.spawn((RigidBody::Dynamic, MeshCollider::new(brick.clone(), fit), at(x, 1.0, 0.0))));
    app.steps(90);
    for brick in bricks {
        near(app.drawn(brick).y, 0.25, 0.02);
        near(app.body(brick).mass(), 1000.0, 100.0);
    }
}

#[test]
fn an_entity_that_is_spawned_disabled_gets_its_collider() {
    use bevy_ecs::entity_disabling::Disabled;
    let mut app = grounded();
    let brick = MeshCollider::new(meshes(&mut app).add(Cuboid::new(1.0, 0.5, 2.0)), MeshFit::Hull);
    let pooled = app.spawn((RigidBody::Dynamic, brick, at(0.0, 1.0, 0.0), Disabled));
    app.steps(3);
    app.entity(pooled).remove::<Disabled>();
    app.steps(90);
    near(app.drawn(pooled).y, 0.25, 0.02);
}

#[test]
fn a_mesh_that_makes_no_shape_is_logged() {
    let mut app = space();
    let lines = Mesh::new(PrimitiveTopology::LineList, Default::default());
    let lines =
        meshes(&mut app).add(lines.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![Vec3::ZERO, Vec3::X]));
    let entity = app.spawn(MeshCollider::new(lines, MeshFit::Hull));
    app.steps(5);
    warned_once(entity, "no triangles");
}

#[test]
fn a_mesh_follows_its_sheet() {
    let mut app = grounded();
    let mesh = Plane3d::new(Vec3::Y, Vec2::ONE).mesh().subdivisions(6).build();
    let (sheet, handle) = (SoftBody::new(&soft_mesh(&mesh).unwrap()), meshes(&mut app).add(mesh));
    app.spawn((Soft(sheet), Mesh3d(handle.clone()), at(3.0, 1.0, 0.0)));
    app.steps(120);
    let meshes = meshes(&mut app);
    let vertices = meshes.get(&handle).unwrap().attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    assert!(vertices.len() == 64 && vertices.iter().all(|[x, y, _]| x.abs() < 1.01 && (y + 0.99).abs() < 0.005));
}
