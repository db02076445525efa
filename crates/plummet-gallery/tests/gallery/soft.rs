//! The scenes of cloth and ropes.

use crate::behaviour::{run, start};
use plummet_sketch::prelude::*;
use plummet_sketch::{Player, Program};

#[test]
fn the_yard_goes_on_bit_for_bit_from_a_snapshot_taken_while_everything_moves() {
    let mut player = start("yard");
    run(&mut player, 222);
    let (mut world, mut copy) = (player.stage().world.clone(), World::new());
    assert!(world.soft_bodies().all(|soft| soft.velocities().any(|velocity| velocity.length() > 0.1)));
    assert!(world.characters().all(|walker| walker.actual_velocity().length() > 1.0));
    assert!(
        world.bodies().filter(|body| body.kind() == BodyKind::Dynamic).all(|it| it.linear_velocity().length() > 1.0)
    );
    copy.restore(&world.snapshot()).unwrap();
    for _ in 0..240 {
        world.step(1.0 / 60.0).and(copy.step(1.0 / 60.0)).unwrap();
        assert_eq!(world.hash(), copy.hash(), "{:?}", world.first_difference(&copy));
    }
}

#[test]
fn the_raft_takes_its_cargo_through_the_gate() {
    let mut player = start("raft");
    run(&mut player, 600);
    let world = &player.stage().world;
    let raft = world.soft_bodies().next().unwrap().center_of_mass();
    assert!(raft.x > 1.0, "{raft:?}");
    for cargo in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
        assert!(cargo.position().distance(raft) < 1.3 && cargo.position().y > -0.1, "{:?}", cargo.position());
    }
}

/// A level sheet with pressure, which it cannot use, under the camera.
struct Napkin;

impl Sketch for Napkin {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.world.set_ground(0.0)?;
        stage.camera = Camera::fixed([0.0, 2.0, 4.0], [0.0, 0.0, 0.0]);
        let sheet = SoftBody::new(&SoftMesh::plane(1.0, 1.0, [6; 2])?).at([0.0, 0.01, 0.0]).pressure(3.0);
        stage.add_soft_body(sheet, 0xFFFFFF).map(|_| Self)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        stage.drag_bodies()
    }
}

#[test]
fn pressure_in_an_open_sheet_is_warned_of_once() {
    let mut player = Player::new(&Program::new("napkin", Napkin::setup)).unwrap();
    run(&mut player, 10);
    assert!(
        matches!(player.stage().warnings(), [only] if only.contains("pressure")),
        "{:?}",
        player.stage().warnings()
    );
}

#[test]
fn the_mouse_lifts_a_sheet_and_lets_it_fall() {
    let mut player = Player::new(&Program::new("napkin", Napkin::setup)).unwrap();
    let height = |player: &Player| player.stage().world.soft_bodies().next().unwrap().center_of_mass().y;
    player.set_mouse([480.0, 270.0], true).unwrap();
    run(&mut player, 1);
    player.set_mouse([480.0, 20.0], true).unwrap();
    run(&mut player, 90);
    assert!(height(&player) > 0.8, "{}", height(&player));
    player.set_mouse([480.0, 20.0], false).unwrap();
    run(&mut player, 90);
    assert!(height(&player) < 0.1);
}
