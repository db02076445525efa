//! The lawn and all that stands on it.

use crate::player::Player;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use plummet_bevy::d3::*;

/// Is despawned when the game starts again.
#[derive(Component)]
pub struct Piece;

#[derive(Component)]
pub struct Lawn;

/// Has yet to touch the lawn.
#[derive(Component)]
pub struct Crate;

#[derive(Component)]
pub struct Ferry;

const STONE: Color = Color::srgb(0.85, 0.82, 0.76);
const WOOD: Color = Color::srgb(0.9, 0.55, 0.2);
const IRON: Color = Color::srgb(0.2, 0.25, 0.35);

#[derive(SystemParam)]
pub struct Builder<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Builder<'_, '_> {
    fn look(&mut self, mesh: impl Into<Mesh>, color: Color) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        let material = StandardMaterial { base_color: color, cull_mode: None, double_sided: true, ..default() };
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(self.materials.add(material)))
    }

    fn block(&mut self, [x, y, z]: [f32; 3], at: [f32; 3], color: Color) -> EntityCommands<'_> {
        let look = self.look(Cuboid::new(x, y, z), color);
        self.commands.spawn((Piece, look, Collider(Shape::cuboid(x, y, z)), Transform::from_translation(at.into())))
    }

    pub fn ball(&mut self, radius: f32, at: Vec3) -> EntityCommands<'_> {
        let look = self.look(Sphere::new(radius), IRON);
        self.commands.spawn((
            Piece,
            look,
            RigidBody::Dynamic,
            Collider(Shape::sphere(radius)),
            Transform::from_translation(at),
        ))
    }

    fn pyramid(&mut self, x: f32, z: f32, height: f32) {
        self.block([2.2, height, 0.8], [x, height / 2.0, z], STONE);
        for (row, place) in (0..3_u8).flat_map(|row| (row..3).map(move |place| (f32::from(row), f32::from(place)))) {
            let at = [x + 0.66 * (place - 1.0 - row / 2.0), height + 0.3 + 0.6 * row, z];
            self.block([0.6; 3], at, WOOD).insert((Crate, RigidBody::Dynamic, Mass(3.0)));
        }
    }

    fn stairs_and_ferry(&mut self) {
        for step in [1.0, 2.0, 3.0, 4.0] {
            self.block([2.0, 0.35 * step, 0.8], [-5.0, 0.175 * step, 2.0 - 0.8 * step], STONE);
        }
        self.block([2.0, 0.2, 2.0], ferry_at(0.0).into(), Color::srgb(0.3, 0.5, 0.9))
            .insert((Ferry, RigidBody::Kinematic));
    }

    fn turnstile(&mut self, at: Vec3) {
        let bar = self.block([3.0, 0.2, 0.2], at.into(), IRON).insert(RigidBody::Dynamic).id();
        let hinge = PhysicsJoint::new(None, bar, Joint::revolute(at, Vec3::Y));
        self.commands.entity(bar).insert((hinge, JointMotor(Motor::speed(1.0).strength(500.0))));
    }

    fn flag(&mut self, x: f32, z: f32) -> Result {
        self.block([0.08, 3.6, 0.08], [x, 1.8, z], IRON);
        let mesh = Plane3d::new(Vec3::Z, Vec2::new(0.8, 0.5)).mesh().subdivisions(10).build();
        let cloth = SoftBody::new(&soft_mesh(&mesh)?).pinned(|at| at.x < -0.79).mass(0.2).wind([6.0, 0.0, 1.0]);
        let look = self.look(mesh, Color::srgb(0.85, 0.15, 0.2));
        self.commands.spawn((Piece, look, Soft(cloth), Transform::from_xyz(x + 0.87, 3.0, z)));
        Ok(())
    }

    fn player(&mut self) {
        let body =
            (self.look(Capsule3d::new(0.3, 1.0), Color::srgb(0.95, 0.85, 0.2)), Transform::from_xyz(0.0, 0.8, 0.0));
        let visor = (self.look(Cuboid::new(0.4, 0.12, 0.2), IRON), Transform::from_xyz(0.0, 1.3, -0.25));
        let character = CharacterController(Character::new(0.3, 1.6).jump_speed(5.0));
        self.commands.spawn((
            Piece,
            Player,
            character,
            Transform::from_xyz(0.0, 0.0, 3.0),
            Visibility::default(),
            children![body, visor],
        ));
    }
}

pub fn build(mut builder: Builder) -> Result {
    builder.block([60.0, 1.0, 60.0], [0.0, -0.5, 0.0], Color::srgb(0.4, 0.62, 0.35)).insert(Lawn);
    for (x, z, height) in [(0.0, -1.0, 0.8), (-3.0, -6.5, 2.2), (3.0, -6.5, 2.2)] {
        builder.pyramid(x, z, height);
    }
    builder.stairs_and_ferry();
    builder.turnstile(Vec3::new(4.5, 0.5, 1.0));
    builder.player();
    builder.flag(6.0, -5.0)
}

fn ferry_at(seconds: f32) -> Vec3 {
    Vec3::new(-1.0 - 4.0 * (0.5 * seconds).cos(), 1.3, -2.7)
}

pub fn move_ferry(time: Res<Time>, mut ferry: Single<(&mut Transform, Ref<Ferry>)>, mut seconds: Local<f32>) {
    *seconds = if ferry.1.is_added() { 0.0 } else { *seconds + time.delta_secs() };
    ferry.0.translation = ferry_at(*seconds);
}
