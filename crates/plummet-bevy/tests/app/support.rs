pub use bevy_app::prelude::*;
pub use bevy_ecs::prelude::*;
pub use bevy_math::prelude::*;
pub use bevy_transform::prelude::*;
pub use plummet_bevy::d3::*;
pub use plummet_core::random::Random;
pub use std::f32::consts::{FRAC_PI_2, PI};

use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use std::cell::RefCell;
use std::time::Duration;

pub const DT: f32 = 1.0 / 60.0;

/// An app with physics at 60 Hz, whose clock has started. Its systems run on the test's thread.
pub fn app_with<M>(plugin: impl bevy_app::Plugins<M>) -> App {
    log::set_logger(&Recorder).ok();
    log::set_max_level(log::LevelFilter::Warn);
    let mut app = App::new();
    app.add_plugins((TimePlugin, TransformPlugin)).add_plugins(plugin);
    app.insert_resource(Time::<Fixed>::from_hz(60.0)).frame(0.0);
    app
}

pub fn space() -> App {
    let mut app = app_with(PhysicsPlugin::default());
    app.physics_mut().set_gravity(Vec3::ZERO).unwrap();
    app
}

pub fn grounded() -> App {
    let mut app = app_with(PhysicsPlugin::default());
    app.physics_mut().set_ground(0.0).unwrap();
    app
}

pub fn ball(radius: f32) -> Collider {
    Shape::sphere(radius).into()
}

pub fn cuboid(x: f32, y: f32, z: f32) -> Collider {
    Shape::cuboid(x, y, z).into()
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// A dynamic cube of 1 m.
pub fn block(x: f32, y: f32, z: f32) -> impl Bundle {
    (RigidBody::Dynamic, cuboid(1.0, 1.0, 1.0), at(x, y, z))
}

#[track_caller]
pub fn near(value: f32, right: f32, tolerance: f32) {
    assert!((value - right).abs() <= tolerance, "{value} is not within {tolerance} of {right}");
}

#[track_caller]
pub fn close(value: impl Into<Vec3>, right: impl Into<Vec3>, tolerance: f32) {
    let (value, right) = (value.into(), right.into());
    assert!(value.distance(right) <= tolerance, "{value} is not within {tolerance} of {right}");
}

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Recorder;

impl log::Log for Recorder {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOG.with_borrow_mut(|lines| lines.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// What has been logged since the last call.
pub fn warnings() -> Vec<String> {
    LOG.take()
}

#[track_caller]
pub fn warned_once(entity: Entity, words: &str) {
    let lines = warnings();
    assert!(
        lines.len() == 1 && lines[0].contains(&format!("entity {entity}")) && lines[0].contains(words),
        "{lines:?}"
    );
}

#[derive(Resource)]
struct Heard<M>(Vec<M>);

pub trait Shortcuts: Sized {
    fn app(&self) -> &App;
    fn app_mut(&mut self) -> &mut App;

    fn frame(&mut self, seconds: f64) {
        self.app_mut().insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds))).update();
    }

    /// In frames of one step each.
    fn steps(&mut self, count: usize) {
        (0..count).for_each(|_| self.frame(1.0 / 60.0));
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app_mut().world_mut().spawn(bundle).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app_mut().world_mut().entity_mut(entity)
    }

    fn read<C: Component + Clone>(&self, entity: Entity) -> C {
        self.app().world().get::<C>(entity).unwrap().clone()
    }

    fn edit<C: Component<Mutability = bevy_ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.app_mut().world_mut().get_mut(entity).unwrap()
    }

    /// Where it is drawn, in the world.
    fn drawn(&self, entity: Entity) -> Vec3 {
        self.read::<GlobalTransform>(entity).translation()
    }

    fn physics(&self) -> &Physics {
        self.app().world().resource()
    }

    fn physics_mut(&mut self) -> Mut<'_, Physics> {
        self.app_mut().world_mut().resource_mut()
    }

    fn body(&self, entity: Entity) -> engine::BodyRef<'_> {
        self.physics().body(self.physics().body_of(entity).unwrap()).unwrap()
    }

    /// Where the engine has it.
    fn place(&self, entity: Entity) -> Vec3 {
        self.body(entity).position().to_vec3().into()
    }

    fn listen<M: Message + Clone>(&mut self) {
        let hear =
            |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
        self.app_mut().insert_resource(Heard::<M>(Vec::new())).add_systems(Update, hear);
    }

    fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.app_mut().world_mut().resource_mut::<Heard<M>>().0)
    }
}

impl Shortcuts for App {
    fn app(&self) -> &App {
        self
    }

    fn app_mut(&mut self) -> &mut App {
        self
    }
}
