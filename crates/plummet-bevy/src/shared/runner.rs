//! Running the plugin's many small systems on the calling thread. Handing each to Bevy's executor would cost more than it
//! does itself, and so would `run_system_cached`, which moves a component between archetypes for every call.

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use rustc_hash::FxHashMap;
use std::any::TypeId;

/// Each system that has run, by the type of its function, unless it is running now.
#[derive(Resource, Default)]
struct Systems(FxHashMap<TypeId, BoxedSystem>);

pub(in super::super) fn run<M, F: IntoSystem<(), (), M> + 'static>(world: &mut World, function: F) {
    let known = world.get_resource_or_init::<Systems>().0.remove(&TypeId::of::<F>());
    let mut system = known.unwrap_or_else(|| {
        let mut system = Box::new(IntoSystem::into_system(function));
        system.initialize(world);
        system
    });
    system.run((), world).expect("the plugins have added its resources");
    world.resource_mut::<Systems>().0.insert(TypeId::of::<F>(), system);
}
