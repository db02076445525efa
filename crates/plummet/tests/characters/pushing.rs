use crate::*;

/// How far a crate has gone after it has been walked into for two seconds.
fn shove(mass: f32, strength: f32) -> f32 {
    let mut walk = Walk::new(grounded(), person([-1.0, 0.0, 0.0]).push_strength(strength));
    let cargo = walk.world.add(Body::dynamic(cube(0.8)).mass(mass).friction(0.5).at([0.0, 0.4, 0.0]));
    walk.wait(1.0);
    walk.go([2.0, 0.0, 0.0], 2.0);
    near(walk.world.at(cargo).x - walk.feet().x, 0.72, 0.05);
    near(walk.world.at(cargo).y, 0.4, 0.01);
    walk.world.at(cargo).x
}

#[test]
fn it_moves_a_crate_only_with_more_strength_than_friction() {
    assert!(shove(4.0, 100.0) > 3.3);
    assert!(shove(43.0, 400.0) > 2.5);
    near(shove(43.0, 100.0), 0.0, 0.002);
    near(shove(0.5, 0.0), 0.0, 0.002);
}

#[test]
fn on_ice_a_crate_gains_the_push_over_its_mass() {
    let mut walk = Walk::new(World::new(), person([-0.82, 0.0, 0.0]));
    walk.world.add(slab([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]).friction(0.0));
    let cargo = walk.world.add(Body::dynamic(cube(1.0)).mass(200.0).friction(0.0).at([0.0, 0.5, 0.0]));
    walk.go([3.0, 0.0, 0.0], 2.0);
    near(walk.world.velocity(cargo).x, 1.0, 0.05);
}

#[test]
fn its_weight_sinks_a_raft_by_the_water_that_weighs_as_much() {
    let depth = |mass: f32| {
        let mut walk = Walk::new(World::new(), person([0.0, 0.3, 0.0]).mass(mass));
        walk.world.set_water(Water::new(0.0)).unwrap();
        let raft = walk.world.add(Body::dynamic(Shape::cuboid(2.0, 0.4, 2.0)).density(400.0));
        always_grounded(&walk.wait(20.0)[120..]);
        walk.world.at(raft).y
    };
    near(depth(0.0) - depth(80.0), 0.02, 0.002);
}

#[test]
fn a_crate_that_it_stands_on_stays_put_and_sleeps() {
    for mass in [1.0, 50.0] {
        let mut walk = Walk::new(grounded(), person([0.1, 0.8, 0.0]));
        let cargo = walk.world.add(Body::dynamic(cube(0.6)).mass(mass).at([0.0, 0.3, 0.0]));
        walk.wait(8.0);
        close(walk.feet(), [0.1, 0.6, 0.0], 0.01);
        close(walk.world.at(cargo), [0.0, 0.3, 0.0], 0.01);
        assert_eq!(walk.world.counts().awake_bodies, 0);
    }
}

#[test]
fn a_ball_bounces_off_it_and_leaves_it_standing() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO));
    let ball = Body::dynamic(Shape::sphere(0.2)).at([-3.0, 1.0, 0.0]).gravity_scale(0.0).restitution(1.0);
    let ball = walk.world.add(ball.linear_velocity([30.0, 0.0, 0.0]));
    walk.wait(0.5);
    assert!(walk.world.velocity(ball).x < -10.0);
    close(walk.feet(), Vec3::ZERO, 0.002);
}

#[test]
fn characters_block_each_other() {
    let mut walk = Walk::new(grounded(), person([-2.0, 0.0, 0.0]));
    let other = walk.world.add_character(person([2.0, 0.0, 0.0])).unwrap();
    walk.world.character_mut(other).unwrap().walk([-5.0, 0.0, 0.0]).unwrap();
    for _ in 0..120 {
        walk.go([5.0, 0.0, 0.0], DT);
        assert!(walk.world.character(other).unwrap().position().x - walk.get().position().x > 0.6);
    }
    near(walk.feet().x, -0.31, 0.1);
    assert_eq!(walk.get().actual_velocity(), Vec3::ZERO);
}

#[test]
fn a_light_thing_overhead_is_lifted_by_a_jump() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO));
    let hat = walk.world.add(Body::dynamic(cube(0.2)).mass(0.01).at([0.0, 1.9, 0.0]));
    walk.wait(0.1);
    walk.edit().jump();
    walk.wait(0.4);
    near(walk.feet().y, 0.815, 0.005);
    assert!(walk.world.at(hat).y > 2.65);
}

#[test]
fn a_very_light_box_is_not_pressed_into_the_floor() {
    let mut walk = Walk::new(grounded(), person([0.0, 0.3, 0.0]));
    let cargo = walk.world.add(Body::dynamic(cube(0.3)).mass(0.05).at([0.0, 0.15, 0.0]));
    walk.wait(20.0);
    near(walk.world.at(cargo).y, 0.15, 0.003);
}
