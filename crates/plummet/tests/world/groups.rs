use crate::support::*;

#[test]
fn three_hundred_groups_follow_their_rules() {
    let (mut world, mut random) = (World::new(), Random::new(5));
    let mut fallers = Vec::new();
    for number in 0..300 {
        let (x, own, other) = (2.0 * number as f64, format!("g{number}"), format!("g{}", (number + 7) % 300));
        world.add(Body::fixed(cube(1.0)).at([x, 0.0, 0.0]).group(&own));
        let ignored = random.index(2) == 0;
        if ignored {
            let [a, b] = if number % 2 == 0 { [&own, &other] } else { [&other, &own] };
            world.ignore_collisions(a, b).unwrap();
        }
        fallers.push((world.add(block(0.5, [x, 0.75, 0.0]).group(&other)), ignored));
    }
    world.run(0.5);
    assert!(fallers.iter().all(|&(body, ignored)| (world.at(body).y < 0.0) == ignored));
    assert_eq!(world.groups().count(), 301);
    assert_eq!(world.ignored_groups().count(), fallers.iter().filter(|(_, ignored)| *ignored).count());
}

#[test]
fn the_limit_on_groups_is_an_error_that_changes_nothing() {
    let mut world = World::new();
    (2..4096).for_each(|number| world.ignore_collisions("default", &number.to_string()).unwrap());
    refused(world.ignore_collisions("a", "b"), ErrorKind::LimitExceeded, &["4096"]);
    world.ignore_collisions("a", "a").unwrap();
    refused(world.add_body(block(1.0, [0.0; 3]).group("b")), ErrorKind::LimitExceeded, &["4096"]);
    assert_eq!((world.groups().count(), world.counts().bodies), (4096, 0));
    world.remove_group("7").unwrap();
    world.add(block(1.0, [0.0; 3]).group("b"));
    assert!(world.groups_collide("b", "default"));
}

#[test]
fn groups_are_renamed_and_removed_live() {
    let mut world = space();
    world.ignore_collisions("crowd", "crowd").unwrap();
    world.allow_collisions("nobody", "crowd").unwrap();
    let [a, b] = [0.0, 0.8].map(|x| world.add(block(1.0, [x, 0.0, 0.0]).group("crowd")));
    world.rename_group("crowd", "mob").unwrap();
    world.collider_mut(world.first_collider(a)).unwrap().set_density(1.0).unwrap();
    world.settle();
    assert_eq!(world.groups().collect::<Vec<_>>(), ["default", "mob"]);
    assert_eq!(world.ignored_groups().collect::<Vec<_>>(), [["mob", "mob"]]);
    assert_eq!((world.collider(world.first_collider(a)).unwrap().group(), world.at(a).x), ("mob", 0.0));

    refused(world.rename_group("crowd", "x"), ErrorKind::InvalidValue, &["no group", "crowd"]);
    refused(world.rename_group("mob", "default"), ErrorKind::InvalidValue, &["already"]);
    refused(world.rename_group("default", "x"), ErrorKind::Unsupported, &["default"]);
    refused(world.remove_group("default"), ErrorKind::Unsupported, &["default"]);
    refused(world.ignore_collisions("", "mob"), ErrorKind::InvalidValue, &["empty"]);

    world.remove_group("mob").unwrap();
    world.run(1.0);
    assert!(world.at(b).x - world.at(a).x > 0.99 && world.ignored_groups().count() == 0);
    assert_eq!(world.collider(world.first_collider(b)).unwrap().group(), "default");
}

#[test]
fn an_ignored_pair_passes_and_others_do_not() {
    let mut world = grounded();
    let shelf = world.add(Body::fixed(Shape::cuboid(9.0, 0.2, 2.0)).at([0.0, 1.9, 0.0]));
    let bodies = [-2.0, 0.0, 2.0].map(|x| world.add(block(0.5, [x, 2.25, 0.0])));
    let colliders = [shelf, bodies[1]].map(|body| world.first_collider(body));
    world.set_bodies_ignored(bodies[0], shelf, true).unwrap();
    world.set_colliders_ignored(colliders[0], colliders[1], true).unwrap();
    world.set_bodies_ignored(shelf, bodies[2], true).unwrap();
    world.set_bodies_ignored(bodies[2], shelf, false).unwrap();
    world.settle();
    bodies.iter().zip([0.25, 0.25, 2.25]).for_each(|(&body, rest)| near(world.at(body).y, rest, 0.01));
    assert_eq!(world.ignored_bodies().collect::<Vec<_>>(), [[shelf, bodies[0]]]);
    assert_eq!(world.ignored_colliders().collect::<Vec<_>>(), [colliders]);

    // The bodies that take their places do not inherit the pairs.
    bodies[..2].iter().for_each(|&body| world.remove_body(body).unwrap());
    let heirs = [-2.0, 0.0].map(|x| world.add(block(0.5, [x, 2.25, 0.0])));
    world.settle();
    heirs.iter().for_each(|&body| near(world.at(body).y, 2.25, 0.01));
    assert_eq!(world.ignored_bodies().count() + world.ignored_colliders().count(), 0);
}

#[test]
fn a_sleeping_body_of_two_parts_drops_through_a_shelf_when_it_changes_group() {
    let mut world = grounded();
    world.ignore_collisions("shelf", "ghost").unwrap();
    world.add(Body::fixed(Shape::cuboid(4.0, 0.2, 2.0)).at([0.0, 1.9, 0.0]).group("shelf"));
    let body = world.add(block(0.5, [0.0, 2.25, 0.0]).collider(Collider::new(cube(0.5)).at([1.0, 0.0, 0.0])));
    let groups = |world: &World| world.get(body).colliders().map(|it| it.group().to_owned()).collect::<Vec<_>>();
    world.settle();

    let before = world.snapshot();
    refused(world.edit(body).set_group(""), ErrorKind::InvalidValue, &["empty"]);
    assert_eq!(world.snapshot(), before);

    world.edit(body).set_group("ghost").unwrap();
    assert!(!world.get(body).is_asleep() && groups(&world) == ["ghost"; 2]);
    world.settle();
    close(world.at(body), [0.0, 0.25, 0.0], 0.01);

    world.edit(body).teleport(placed([0.0, 2.25, 0.0])).unwrap();
    world.edit(body).set_group("crates").unwrap();
    world.settle();
    near(world.at(body).y, 2.25, 0.01);
}
