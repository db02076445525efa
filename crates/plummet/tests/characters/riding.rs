use crate::*;
use std::f32::consts::{FRAC_PI_2, PI};

fn on_platform(feet: [f32; 3]) -> (Walk, BodyHandle) {
    let mut walk = Walk::new(World::new(), person(feet));
    let platform = walk.world.add(Body::kinematic(Shape::cuboid(4.0, 0.2, 4.0)).at([0.0, -0.1, 0.0]));
    walk.step();
    (walk, platform)
}

#[test]
fn it_keeps_its_place_on_a_platform_that_swings() {
    for way in [Vec3::Y, Vec3::X] {
        let (mut walk, platform) = on_platform([0.0; 3]);
        for step in 1..=1200 {
            let wanted = way * 2.0 * (FRAC_PI_2 * step as f32 * DT).sin() - Vec3::Y * 0.1;
            let velocity = (wanted - walk.world.at(platform)) / DT;
            walk.world.edit(platform).set_linear_velocity(velocity).unwrap();
            always_grounded(&[walk.step()]);
            close(walk.feet() - walk.world.at(platform), [0.0, 0.1, 0.0], 0.002);
            let ground = walk.get().ground().unwrap();
            close(ground.velocity, velocity, 1e-4);
            assert_eq!(ground.object, platform.into());
        }
        walk.world.edit(platform).set_linear_velocity(Vec3::ZERO).unwrap();
        let start = walk.feet();
        always_grounded(&walk.go(Vec3::Z, 1.0));
        close(walk.feet() - start, Vec3::Z, 0.002);
    }
}

#[test]
fn a_turntable_takes_it_round_and_turns_it() {
    let (mut walk, platform) = on_platform([1.5, 0.0, 0.0]);
    walk.world.edit(platform).set_angular_velocity([0.0, FRAC_PI_2, 0.0]).unwrap();
    always_grounded(&walk.wait(9.0));
    close(walk.feet(), [0.0, 0.0, -1.5], 0.002);
    near(walk.get().heading(), FRAC_PI_2, 0.002);
    walk.edit().turn(FRAC_PI_2).unwrap();
    near(walk.get().heading(), PI, 0.002);
}

#[test]
fn a_jump_from_a_lift_adds_the_lifts_speed() {
    let (mut walk, platform) = on_platform([0.0; 3]);
    walk.world.edit(platform).set_linear_velocity([0.0, 3.0, 0.0]).unwrap();
    walk.wait(0.5);
    walk.edit().jump();
    let frames = walk.wait(2.0);
    near(frames[0].moved.y / DT, 7.0 - 0.5 * 9.81 * DT, 0.01);
    near(frames.iter().filter(|frame| frame.state != GroundState::OnGround).count() as f32 * DT, 8.0 / 9.81, 2.0 * DT);
}

#[test]
fn a_belt_carries_it() {
    let mut walk = Walk::new(World::new(), person(Vec3::ZERO));
    walk.world.add(Body::fixed(Collider::new(Shape::plane()).surface_velocity([0.0, 0.0, 1.5])));
    walk.go(Vec3::X, 2.0);
    close(walk.feet(), [2.0, 0.0, 3.0], 0.002);
}

#[test]
fn a_moving_wall_shoves_it_but_not_into_scenery() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO));
    let press = walk.world.add(Body::kinematic(Shape::cuboid(1.0, 3.0, 9.0)).at([-2.0, 1.5, 0.0]));
    walk.world.add(slab([3.0, 0.0, -9.0], [3.05, 9.0, 9.0]));
    walk.world.edit(press).set_linear_velocity([2.0, 0.0, 0.0]).unwrap();
    walk.wait(1.5);
    close(walk.feet(), [1.82, 0.0, 0.0], 0.005);
    assert!(walk.wait(1.5).iter().all(|frame| frame.feet.x < 2.701));
}

#[test]
fn it_falls_when_its_floor_is_taken_away() {
    let (mut walk, platform) = on_platform([0.0; 3]);
    walk.wait(2.0);
    walk.world.remove_body(platform).unwrap();
    walk.wait(0.5);
    near(walk.feet().y, -0.5 * 9.81 * 0.25, 0.002);
}

#[test]
fn a_jump_on_a_moving_deck_lands_where_it_began() {
    let (mut walk, platform) = on_platform([0.0; 3]);
    walk.world.edit(platform).set_linear_velocity([15.0, 0.0, 0.0]).unwrap();
    walk.wait(0.5);
    walk.edit().jump();
    assert_eq!(walk.wait(1.5)[20].state, GroundState::InAir);
    close(walk.feet() - walk.world.at(platform), [0.0, 0.1, 0.0], 0.01);
}
