use crate::behaviour::{run, start};
use plummet::d2::{BodyKind, Point, ShapeKind, World};
use plummet_sketch::Player;

type Place = fn(&World) -> Point;

fn world(player: &Player) -> &World {
    &player.stage().world_2d
}

fn shards(player: &Player) -> usize {
    let shapes = world(player).bodies().flat_map(|body| body.colliders()).map(|collider| collider.shape().kind());
    shapes.filter(|kind| matches!(kind, ShapeKind::Polygon { .. })).count()
}

#[test]
fn the_wreckers_first_swing_shatters_bricks() {
    let mut player = start("wrecker");
    run(&mut player, 30);
    assert_eq!(shards(&player), 0);
    run(&mut player, 45);
    assert!(shards(&player) >= 12, "{} shards", shards(&player));
}

#[test]
fn the_disc_breaks_at_the_top_of_its_arc() {
    let mut player = start("break");
    while world(&player).bodies().count() == 1 {
        assert!(world(&player).bodies().all(|disc| disc.linear_velocity().y < 40.0));
        run(&mut player, 1);
    }
    assert_eq!(shards(&player), 11);
}

#[test]
fn nothing_leaves_the_scenes_that_have_walls() {
    for scene in ["pile", "tumble-2d", "pyramid-2d", "forces-2d", "wrecker", "blobs", "letters"] {
        let mut player = start(scene);
        run(&mut player, 400);
        let (world, [low, high]) = (world(&player), world(&player).bounds().unwrap());
        let bodies = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic).map(|body| body.center_of_mass());
        let others =
            world.particles().map(|disc| disc.position()).chain(world.soft_bodies().flat_map(|body| body.positions()));
        for Point { x, y } in bodies.chain(others) {
            assert!(
                (low.x - 1.0..high.x + 1.0).contains(&x) && (low.y..high.y + 1.0).contains(&y),
                "{scene}: {x}, {y}"
            );
        }
    }
}

#[test]
fn the_mouse_drags_bodies_particles_and_soft_bodies() {
    let places: [(&str, Place); 3] = [
        ("tumble-2d", |world| world.bodies().next().unwrap().position()),
        ("pile", |world| world.particles().next().unwrap().position()),
        ("letters", |world| world.soft_bodies().last().unwrap().center_of_mass()),
    ];
    for (scene, place) in places {
        let mut player = start(scene);
        run(&mut player, 120);
        player.set_mouse(place(world(&player)).into(), true).unwrap();
        run(&mut player, 1);
        player.set_mouse([480.0, 60.0], true).unwrap();
        run(&mut player, 120);
        assert!(place(world(&player)).distance([480.0, 60.0]) < 90.0, "{scene}: {:?}", place(world(&player)));
        player.set_mouse([480.0, 60.0], false).unwrap();
        run(&mut player, 60);
        assert!(place(world(&player)).y > 180.0, "{scene}");
    }
}
