use crate::*;

/// In the plane z = 0, of triangles with sides of 1 m.
fn wall_of_triangles() -> Body {
    let vertices = (0..31 * 9).map(|i| [(i % 31) as f32 - 5.0, (i / 31) as f32, 0.0]);
    let corners = (0..30 * 8).map(|cell| cell / 30 * 31 + cell % 30);
    Body::fixed(Shape::mesh(vertices, corners.flat_map(|i| [[i, i + 1, i + 31], [i + 1, i + 32, i + 31]])).unwrap())
}

#[test]
fn it_slides_evenly_along_a_wall_of_triangles_and_falls_freely_beside_it() {
    let mut walk = Walk::new(grounded(), person([0.0, 0.0, 0.32]));
    walk.world.add(wall_of_triangles());
    let frames = walk.go(Vec3::new(1.0, 0.0, -1.0).normalize() * 4.0, 3.0);
    near(walk.feet().x, 8.485, 0.01);
    assert!(frames.iter().all(|frame| frame.moved.x > 0.99 * 8.485 / 180.0));
    walk.edit().teleport([3.3, 3.0, 0.32]).unwrap();
    let frames = walk.go([0.0, 0.0, -4.0], 1.0);
    let falling = frames.iter().take_while(|frame| frame.state == GroundState::Unsupported).count();
    near(falling as f32 * DT, 0.78, 0.02);
    near(frames[falling].feet.y, 0.0, 1e-3);
    always_grounded(&frames[falling..]);
}

#[test]
fn stairs_take_no_longer_than_level_ground() {
    for (speed, degrees) in [(0.5f32, 0.0f32), (4.0, 0.0), (0.5, 20.0), (4.0, 20.0)] {
        let (across, along) = degrees.to_radians().sin_cos();
        let mut walk = Walk::new(stairs(), person([-0.5, 0.0, 0.68]));
        for (way, height, end) in [(1.0, 1.8, 3.5), (-1.0, 0.0, -0.5)] {
            let frames = walk.go(Vec3::new(way * along, 0.0, across) * speed, 4.0 / (speed * along));
            near(walk.feet().y, height, 0.003);
            near(walk.feet().x, end, 0.1);
            assert!(frames.iter().all(|frame| frame.moved.x.hypot(frame.moved.z) < 1.01 * speed * DT));
            always_grounded(&frames);
        }
    }
}

#[test]
fn a_ledge_over_the_step_height_is_a_wall() {
    for speed in [0.5, 4.0, 12.0] {
        let mut walk = Walk::new(grounded(), person([-1.0, 0.0, 0.0]));
        walk.world.add(slab([0.0, 0.0, -5.0], [5.0, 0.4, 5.0]));
        assert!(walk.go([speed, 0.0, 0.0], 3.0).iter().all(|frame| frame.feet.y < 0.002));
        near(walk.feet().x, -0.32, 0.002);
        assert_eq!(walk.get().actual_velocity(), Vec3::ZERO);
        close(walk.get().wanted_velocity(), [speed, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn step_height_zero_makes_stairs_a_wall() {
    let mut walk = Walk::new(stairs(), person([-1.0, 0.0, 0.0]).step_height(0.0));
    assert!(walk.go([3.0, 0.0, 0.0], 2.0).iter().all(|frame| frame.feet.y < 0.002 && frame.feet.x < -0.25));
    walk.edit().set_step_height(0.2).unwrap();
    walk.go([3.0, 0.0, 0.0], 2.0);
    near(walk.feet().y, 1.8, 0.003);
}

#[test]
fn it_stands_still_on_a_slope() {
    let mut walk = Walk::new(World::new(), person([0.0, 0.06, 0.0]));
    walk.world.add(ramp(30.0));
    walk.wait(0.2);
    let start = walk.feet();
    always_grounded(&walk.wait(10.0));
    close(walk.feet(), start, 1e-5);
    close(walk.get().ground().unwrap().normal, [-0.5, 0.75f32.sqrt(), 0.0], 1e-4);
}

#[test]
fn it_rests_at_the_foot_of_a_steep_slope_and_slides_down_one() {
    let mut walk = Walk::new(grounded(), person([-2.0, 0.0, 0.0]));
    walk.world.add(ramp(60.0));
    let frames = walk.go([4.0, 0.0, 0.0], 5.0);
    always_grounded(&frames);
    assert!(frames[30..].iter().all(|frame| frame.moved.length() < 1e-5 && frame.feet.y < 0.002));
    walk.edit().teleport([2.0, 4.0, 0.0]).unwrap();
    let frames = walk.go([1.0, 0.0, 0.0], 3.0);
    assert!(frames.iter().any(|frame| frame.state == GroundState::Steep));
    near(walk.feet().y, 0.0, 0.002);
    walk.edit().set_max_slope(65f32.to_radians()).unwrap();
    walk.go([1.0, 0.0, 0.0], 2.0);
    near(walk.feet().y, 2.0 * 3f32.sqrt(), 0.05);
}

#[test]
fn it_runs_level_over_one_large_box() {
    let mut walk = Walk::new(World::new(), person([-40.0, 0.0, 3.0]));
    walk.world.add(slab([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]));
    let frames = walk.go([9.0, 0.0, 0.0], 5.0);
    always_grounded(&frames);
    assert!(frames.iter().all(|frame| frame.feet.y.abs() < 5e-4));
    near(walk.feet().x, 5.0, 0.001);
}

#[test]
fn it_sticks_to_a_falling_floor_unless_told_not_to() {
    for (stick, grounded) in [(0.5, true), (0.0, false)] {
        let mut walk = Walk::new(World::new(), person([3.0, 0.0, 0.0]).stick_to_floor(stick));
        walk.world.add(slab([0.0, -1.0, -5.0], [9.0, 0.0, 5.0]));
        walk.world.add(slab([-9.0, -1.0, -5.0], [0.0, -0.45, 5.0]));
        let frames = walk.go([-6.0, 0.0, 0.0], 1.5);
        assert_eq!(frames.iter().all(|frame| frame.state == GroundState::OnGround), grounded);
        near(walk.feet().y, -0.45, 0.002);
    }
}

#[test]
fn a_jump_is_a_parabola_and_needs_the_ground() {
    for gravity in [9.81, 1.62] {
        let mut walk = Walk::new(grounded(), person(Vec3::ZERO).gravity([0.0, -gravity, 0.0]));
        let frames: Vec<Frame> = (0..400).map(|_| (walk.edit().jump(), walk.step()).1).collect();
        let flight = frames.iter().take_while(|frame| frame.state == GroundState::InAir).count();
        near(flight as f32 * DT, 8.0 / gravity, DT);
        near(frames.iter().fold(0.0, |top, frame| frame.feet.y.max(top)), 8.0 / gravity, 0.002);
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO));
    walk.world.add(slab([-2.0, 2.0, -2.0], [2.0, 3.0, 2.0]));
    walk.edit().jump();
    let frames = walk.wait(1.0);
    near(frames.iter().fold(0.0, |top, frame| frame.feet.y.max(top)), 0.18, 0.002);
    always_grounded(&frames[17..]);
}

#[test]
fn it_crouches_through_a_tunnel_and_stands_up_beyond() {
    let mut walk = Walk::new(grounded(), person([-1.0, 0.0, 0.0]));
    walk.world.add(slab([0.0, 1.2, -2.0], [3.0, 3.0, 2.0]));
    walk.go([2.0, 0.0, 0.0], 1.0);
    near(walk.feet().x, -0.32, 0.002);
    walk.edit().crouch(1.0).unwrap();
    walk.go([2.0, 0.0, 0.0], 1.0);
    walk.edit().stand();
    walk.go([2.0, 0.0, 0.0], 0.5);
    assert!(walk.get().is_crouching() && walk.get().height() == 1.0);
    walk.go([2.0, 0.0, 0.0], 0.5);
    assert!(!walk.get().is_crouching() && walk.get().height() == 1.8);
    close(walk.feet(), [3.68, 0.0, 0.0], 0.002);
}

#[test]
fn it_walks_on_a_wall_that_its_gravity_pulls_it_to() {
    let mut walk = Walk::new(grounded(), person(Vec3::ZERO));
    walk.world.add(slab([3.0, 0.0, -9.0], [4.0, 20.0, 9.0]));
    walk.edit().set_gravity([9.81, 0.0, 0.0]).unwrap();
    walk.wait(1.5);
    let start = walk.feet();
    always_grounded(&walk.go([0.0, 2.0, 0.0], 1.0));
    close(walk.feet(), [3.0, start.y + 2.0, 0.0], 0.002);
    close(walk.get().pose().rotation * Vec3::Y, -Vec3::X, 1e-6);
}

#[test]
fn no_speed_takes_it_through_a_thin_wall() {
    for speed in [20.0, 300.0] {
        let mut walk = Walk::new(grounded(), person([0.0, 0.0, 7.3]));
        walk.world.add(wall_of_triangles());
        walk.go([0.0, 0.0, -speed], 1.0);
        close(walk.feet(), [0.0, 0.0, 0.32], 0.002);
    }
}

#[test]
fn the_bare_move_takes_any_shape_up_stairs() {
    let world = stairs();
    for (shape, half) in [(cube(0.6), 0.3), (Shape::sphere(0.3), 0.3), (Shape::cylinder(0.3, 1.6), 0.8)] {
        let mut at = Point::from([-1.0, half + 0.02, 0.0]);
        for _ in 0..100 {
            let moved = world.move_and_slide(&shape, at, [0.05, -0.01, 0.03]).unwrap().finish();
            assert_eq!(moved.ground_state, GroundState::OnGround, "at {at:?}");
            at = moved.position;
        }
        close(at.to_vec3(), [4.0, 1.82 + half, 0.68], 0.03);
    }
}
