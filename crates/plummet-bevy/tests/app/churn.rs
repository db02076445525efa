//! Seeded edits in any order, after which the engine has to hold just what the components ask for.

use crate::support::*;
use bevy_ecs::entity_disabling::Disabled;

fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&it| world.get::<ChildOf>(it).map(ChildOf::parent))
}

fn transform(random: &mut Random) -> Transform {
    let mut vector = |low, high| Vec3::from([(); 3].map(|()| random.range(low, high)));
    let scale = vector(0.7, 1.4) * vector(-0.2, 1.0).signum();
    Transform { translation: vector(-4.0, 4.0), rotation: Quat::from_scaled_axis(vector(-2.0, 2.0)), scale }
}

fn edit(app: &mut App, all: &mut Vec<Entity>, random: &mut Random) {
    all.retain(|&it| app.world().get_entity(it).is_ok());
    while all.len() < 25 {
        all.push(app.spawn(transform(random)));
    }
    let [one, other] = [(); 2].map(|()| all[random.index(all.len())]);
    let makes_ring = lineage(app.world(), other).any(|it| it == one);
    let mut entity = app.entity(one);
    _ = match random.index(24) {
        0 => return entity.despawn(),
        1..=3 => entity.insert([RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static][random.index(3)]),
        4..=6 => entity.insert(if random.index(2) == 0 { ball(0.5) } else { cuboid(1.0, 0.5, 0.7) }),
        7 | 8 if !makes_ring => entity.insert(ChildOf(other)),
        9 if one != other => entity.insert(PhysicsJoint::new(other, one, Joint::cable(Vec3::ZERO, 50.0 * Vec3::X))),
        10 => entity.insert(CharacterController(Character::new(0.3, 1.8))),
        11 => entity.insert(Soft(SoftBody::rope([Vec3::ZERO, Vec3::X]))),
        12 => entity.insert(transform(random)),
        13 => entity.insert((Sensor, Teleport, Mass(3.0))),
        14 => entity
            .insert(VehicleController::new([-1.0, 1.0].map(|z| Wheel::at([0.0, 0.0, z]))))
            .insert(RigidBody::Dynamic),
        15 => entity.remove::<(RigidBody, VehicleController)>(),
        16 => entity.remove::<Collider>(),
        17 => entity.remove::<ChildOf>(),
        18 => entity.remove::<(PhysicsJoint, Sensor, Mass)>(),
        19 => entity.remove::<(CharacterController, Soft, VehicleController)>(),
        20 => entity.despawn_children(),
        21 => entity.insert(Disabled),
        22 => entity.remove::<Disabled>(),
        _ => entity.clear(),
    };
}

fn check(app: &App, all: &[Entity]) {
    let (world, physics) = (app.world(), app.physics());
    fn has<C: Component>(world: &World, entity: Entity) -> bool {
        world.get::<C>(entity).is_some()
    }
    let owner = |entity| {
        let mut candidates = lineage(world, entity).take_while(|&it| !has::<CharacterController>(world, it));
        candidates.find(|&it| has::<RigidBody>(world, it)).unwrap_or(entity)
    };
    let live: Vec<Entity> = all.iter().copied().filter(|&it| !has::<Disabled>(world, it)).collect();
    let has_body = |it| {
        let is_meant = has::<RigidBody>(world, it) || (has::<Collider>(world, it) && owner(it) == it);
        is_meant && live.contains(&it) && !has::<CharacterController>(world, it)
    };
    for &entity in all {
        assert_eq!(physics.body_of(entity).is_some(), has_body(entity), "{:?}", warnings());
        let body = physics.collider_of(entity).map(|it| physics.collider(it).unwrap().body().handle());
        let is_meant = has::<Collider>(world, entity) && live.contains(&entity);
        assert_eq!(body, physics.body_of(owner(entity)).filter(|_| is_meant));
        assert!(world.get::<Transform>(entity).is_none_or(Transform::is_finite));
    }
    let count = |rule: &dyn Fn(Entity) -> bool| live.iter().filter(|&&it| rule(it)).count();
    let is_joined = |joint: &PhysicsJoint| joint.first.is_some_and(has_body) && has_body(joint.second);
    assert_eq!(physics.counts().bodies, count(&has_body));
    assert_eq!(physics.counts().joints, count(&|it| world.get(it).is_some_and(is_joined)));
    assert_eq!(physics.vehicles().count(), count(&|it| has::<VehicleController>(world, it) && has_body(it)));
    assert_eq!(physics.characters().count(), count(&|it| has::<CharacterController>(world, it)));
    assert_eq!(physics.soft_bodies().count(), count(&|it| has::<Soft>(world, it)));
}

#[test]
fn random_edits_never_panic_or_leak() {
    for seed in 0..std::env::var("PLUMMET_FUZZ_SEEDS").map_or(20, |seeds| seeds.parse().unwrap()) {
        let (mut app, mut all, mut random) = (app_with(PhysicsPlugin::default()), Vec::new(), Random::new(seed));
        let (empty, mut checkpoint) = (format!("{:?}", app.physics().counts()), app.physics().checkpoint());
        for _ in 0..150 {
            (0..random.index(8)).for_each(|_| edit(&mut app, &mut all, &mut random));
            match random.index(30) {
                0 => checkpoint = app.physics().checkpoint(),
                1 => RollBack(checkpoint.clone()).apply(app.world_mut()),
                _ => {}
            }
            let steps = app.physics().steps();
            app.frame(f64::from(random.range(0.0, 0.04)));
            if app.physics().steps() != steps {
                check(&app, &all);
            }
        }
        all.iter().for_each(|&it| _ = app.world_mut().try_despawn(it));
        app.steps(2);
        check(&app, &[]);
        assert_eq!(format!("{:?}", app.physics().counts()), empty);
        assert!(format!("{:?}", app.physics()).contains("links: 0"), "{:?}", app.physics());
    }
}
