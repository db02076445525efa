//! The scenes of cloth and ropes.

use crate::behaviour::{moving, run, span, start, start_with, watch};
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
    let terrain = world.body(world.find_body("terrain").unwrap()).unwrap().colliders().next().unwrap().shape().clone();
    let banner = world.soft_bodies().next().unwrap().mesh().shape().unwrap();
    let asset = |name: &str| Some(if name == "terrain" { terrain.clone() } else { banner.clone() });
    assert!(copy.restore_with(&world.snapshot(), asset).unwrap().is_empty());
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

fn soft<'a>(player: &'a Player, name: &str) -> SoftBodyRef<'a> {
    player.stage().world.soft_bodies().find(|soft| soft.name() == Some(name)).unwrap()
}

#[test]
fn the_cloth_stays_draped_on_the_sphere_and_the_balls_are_round_only_with_air() {
    for (pressure, heights) in [("6", 0.5..0.8), ("0", 0.0..0.3)] {
        let mut player = start_with("drape", &[("pressure", pressure), ("cells", "20")]);
        run(&mut player, 240);
        let cloth = soft(&player, "cloth");
        let [nearest, _] = span(cloth.positions().map(|at| at.distance([0.0, 1.1, 0.0])));
        let [hem, top] = span(cloth.positions().map(|at| at.y as f32));
        assert!(nearest > 0.445 && (1.53..1.6).contains(&top) && (0.0..0.6).contains(&hem), "{nearest}, {hem}, {top}");
        for ball in player.stage().world.soft_bodies().take(2) {
            let [low, high] = span(ball.positions().map(|at| at.y as f32));
            assert!(low > 0.0 && heights.contains(&(high - low)), "at {pressure}: {low} to {high}");
        }
    }
}

#[test]
fn the_rigging_keeps_its_lengths_and_the_wind_moves_it() {
    let (mut calm, mut windy) = (start_with("rigging", &[("wind", "0")]), start_with("rigging", &[("wind", "12")]));
    let lengths = |player: &Player| {
        ["rope", "chain", "vine"].map(|name| soft(player, name).segments().map(|it| it.length).sum::<f32>())
    };
    let made = lengths(&windy);
    for now in watch(&mut windy, 100, lengths) {
        assert!(now.iter().zip(made).all(|(now, made)| (now / made - 1.0).abs() < 0.01), "{now:?} for {made:?}");
    }
    run(&mut calm, 100);
    // The rope is held taut by its 100 kg.
    for (name, least) in [("rope", 0.002), ("chain", 0.1), ("vine", 0.3)] {
        let blown = soft(&windy, name).center_of_mass() - soft(&calm, name).center_of_mass();
        assert!(blown.x > least, "{name}: {blown:?}");
    }
}

#[test]
fn the_net_catches_the_balls() {
    let mut player = start("hanging-net");
    run(&mut player, 380);
    let net = soft(&player, "net");
    assert_eq!(moving(&player).count(), 4);
    for ball in moving(&player) {
        let knot = net.position(net.nearest_vertex(ball.position())).unwrap();
        assert!(ball.position().y > 0.8 && knot.distance(ball.position()) < 0.35, "{:?}", ball.position());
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
