use plummet::d3::{BodyKind, BodyRef, Point, Quat, ShapeKind};
use plummet_sketch::{Key, Player};

pub fn start(name: &str) -> Player {
    Player::new(&plummet_gallery::scene(name).unwrap()).unwrap()
}

/// With parameters, as `--param` spells them.
pub fn start_with(name: &str, params: &[(&str, &str)]) -> Player {
    let mut player = start(name);
    params.iter().for_each(|(name, value)| player.set_param(name, value).unwrap());
    player
}

/// With a key down that means nothing, so that it does not show itself off.
pub fn attended(name: &str) -> Player {
    let mut player = start(name);
    player.set_key(Key::Q, true).unwrap();
    player
}

/// A reading after each of so many steps.
pub fn watch<T>(player: &mut Player, steps: u32, read: impl Fn(&Player) -> T) -> Vec<T> {
    let step = |_| {
        run(player, 1);
        read(player)
    };
    (0..steps).map(step).collect()
}

/// The least and the most.
pub fn span(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    values.into_iter().fold([f32::INFINITY, f32::NEG_INFINITY], |[least, most], it| [least.min(it), most.max(it)])
}

pub fn hold(player: &mut Player, keys: &[Key], steps: u32) {
    keys.iter().for_each(|&key| player.set_key(key, true).unwrap());
    run(player, steps);
    keys.iter().for_each(|&key| player.set_key(key, false).unwrap());
}

pub fn run(player: &mut Player, steps: u32) {
    (0..steps).for_each(|_| player.step().unwrap());
}

pub fn tap(player: &mut Player, key: Key) {
    player.set_key(key, true).and_then(|()| player.set_key(key, false)).unwrap();
}

pub fn moving(player: &Player) -> impl Iterator<Item = BodyRef<'_>> {
    player.stage().world.bodies().filter(|body| body.kind() == BodyKind::Dynamic)
}

pub fn places(player: &Player) -> Vec<Point> {
    moving(player).map(|body| body.position()).collect()
}

pub fn place_of(player: &Player, name: &str) -> Point {
    moving(player).find(|body| body.name() == Some(name)).unwrap().position()
}

fn count_moved(from: &[Point], player: &Player, distance: f32) -> usize {
    from.iter().zip(places(player)).filter(|&(then, now)| then.distance(now) > distance).count()
}

#[test]
fn crates_rest_on_the_floor_or_on_one_another_and_sleep_unturned() {
    let mut player = start("crates");
    run(&mut player, 600);
    let span = |body: BodyRef| match body.colliders().next().unwrap().shape().kind() {
        ShapeKind::Cuboid { size, .. } => [-0.5, 0.5].map(|half| body.position().y + half * f64::from(size.y)),
        other => panic!("a crate is {other:?}"),
    };
    assert_eq!(moving(&player).count(), 8);
    for body in moving(&player) {
        let mut supports = moving(&player).map(|other| span(other)[1]).chain([0.0]);
        assert!(supports.any(|top| (span(body)[0] - top).abs() < 0.01), "{:?} is in the air", body.name());
        assert!(body.is_asleep() && body.rotation() == Quat::IDENTITY, "{:?}", body.name());
    }
}

#[test]
fn restoring_puts_each_crate_back() {
    let mut player = start("crates");
    let (dropped_from, saved) =
        (places(&player), moving(&player).map(|body| (body.handle(), body.save())).collect::<Vec<_>>());
    run(&mut player, 600);
    assert_eq!(count_moved(&dropped_from, &player, 0.5), 8);
    for (id, saved) in &saved {
        player.stage_mut().world.body_mut(*id).unwrap().restore(*saved).unwrap();
    }
    assert_eq!(count_moved(&dropped_from, &player, 1e-6), 0);
    assert!(moving(&player).all(|body| !body.is_asleep() && body.linear_velocity().length() == 0.0));
}

#[test]
fn the_keys_shove_the_crates_awake_and_rewind_them() {
    let mut player = start("crates");
    run(&mut player, 1);
    let after_one_step = places(&player);
    run(&mut player, 599);
    tap(&mut player, Key::Space);
    run(&mut player, 1);
    assert!(moving(&player).all(|body| body.linear_velocity().y > 1.0));
    tap(&mut player, Key::R);
    run(&mut player, 1);
    assert_eq!(count_moved(&after_one_step, &player, 1e-6), 0);
}

#[test]
fn the_pyramid_stands_until_a_ball_hits_it() {
    let (mut watched, mut alone) = (start("stack"), start("stack"));
    let built = places(&alone);
    tap(&mut watched, Key::Q);
    run(&mut watched, 300);
    run(&mut alone, 300);
    assert_eq!(count_moved(&built, &watched, 0.02), 0);
    assert!(count_moved(&built, &alone, 1.0) > built.len() / 3);
}

#[test]
fn every_shape_lands_and_none_falls_through() {
    let mut player = start("tumble");
    run(&mut player, 600);
    assert_eq!(moving(&player).count(), 70);
    for place in places(&player) {
        assert!((0.05..2.5).contains(&place.y), "{place:?}");
    }
}

#[test]
fn the_chain_keeps_its_length_and_the_ball_breaks_the_wall() {
    let mut player = start("chain");
    let (built, hook) = (places(&player), Point::new(0.0, 5.0, 0.0));
    let length = place_of(&player, "ball").distance(hook);
    for step in 0..300 {
        run(&mut player, 1);
        let now = place_of(&player, "ball").distance(hook);
        assert!(now < 1.02 * length, "{now} m for {length} m at step {step}");
    }
    assert!(count_moved(&built, &player, 0.5) > 17 + 10);
}

#[test]
fn the_yard_loads_whole_and_its_machines_work() {
    let mut player = start("imported");
    let (mut highest, crate_at) = (0.0f64, place_of(&player, "/Yard/Crate5"));
    for _ in 0..300 {
        run(&mut player, 1);
        highest = highest.max(place_of(&player, "/Yard/Ball").y);
    }
    let arm = moving(&player).find(|body| body.name() == Some("/Yard/Arm")).unwrap();
    assert!((arm.angular_velocity().y.to_degrees() - 60.0).abs() < 6.0, "{:?}", arm.angular_velocity());
    assert!(place_of(&player, "/Yard/Crate5").distance(crate_at) > 0.3, "the arm swept nothing");
    assert!(highest > 2.0, "the seesaw threw the ball to {highest} m");
    assert!(place_of(&player, "/Yard/Crate4").y < 1.0, "the barrel left the pile standing");
    run(&mut player, 900);
    assert!(places(&player).iter().all(|place| place.x.abs() < 7.0 && place.z.abs() < 5.5), "the kerb let one out");
}

#[test]
fn the_windmill_keeps_its_speed_until_it_is_cut_and_friction_stops_it() {
    let spin =
        |player: &Player| moving(player).find(|body| body.name() == Some("blades")).unwrap().angular_velocity().z;
    let mut player = start("windmill");
    run(&mut player, 300);
    assert!((spin(&player) - 2.5).abs() < 0.2, "{}", spin(&player));
    tap(&mut player, Key::Space);
    run(&mut player, 420);
    assert!(spin(&player).abs() < 0.3, "{}", spin(&player));
}

#[test]
fn the_gears_of_the_machines_stay_in_mesh() {
    for name in ["contraption", "workshop"] {
        let (mut player, mut furthest) = (start(name), 0.0f32);
        for _ in 0..60 {
            run(&mut player, 10);
            let world = &player.stage().world;
            for link in world.links() {
                let [first, second] = link.joints().map(|joint| world.joint(joint).unwrap().position());
                assert!((second - first * link.ratio()).abs() < 0.005, "{name}: {first}, {second}");
                furthest = furthest.max(first.abs());
            }
        }
        assert!(furthest > 7.0, "{name} has stalled at {furthest}");
    }
}

#[test]
fn the_hanging_rods_stay_hooked() {
    let mut player = start("hanging-rods");
    assert_eq!(moving(&player).count(), 150);
    for _ in 0..60 {
        run(&mut player, 10);
        for [a, b] in player.stage().world.joints().map(|joint| joint.frames()) {
            assert!(a.position.distance(b.position) < 0.01);
        }
    }
}

#[test]
fn a_thrown_solid_breaks_at_the_top_of_its_arc() {
    let mut player = start("burst");
    run(&mut player, 35);
    assert_eq!(moving(&player).count(), 1);
    run(&mut player, 20);
    assert_eq!(moving(&player).count(), 24);
    assert!(places(&player).iter().all(|place| place.y > 1.5));
}

#[test]
fn the_three_tensegrities_stand() {
    let mut player = start("tensegrity");
    run(&mut player, 240);
    let world = &player.stage().world;
    let tops = world.tensegrities().map(|form| form.nodes().iter().flatten().fold(0.0, |top, node| node.y.max(top)));
    assert_eq!(tops.zip([1.25, 1.4, 2.75]).filter(|(top, least)| top > least).count(), 3);
}

#[test]
fn heavier_crates_float_lower_and_drift_with_the_current() {
    let mut player = start("flotsam");
    let (first, mut heights) = (place_of(&player, "crate 4"), [0.0; 5]);
    run(&mut player, 180);
    for _ in 0..240 {
        run(&mut player, 1);
        (0..5).for_each(|i| heights[i] += place_of(&player, &format!("crate {i}")).y);
    }
    assert!(heights.is_sorted_by(|a, b| a > b), "{heights:?}");
    assert!(place_of(&player, "crate 4").x > first.x + 1.0);
}

#[test]
fn rocks_slide_down_the_island() {
    let mut player = start("rockslide");
    run(&mut player, 480);
    let oldest = &places(&player)[..40];
    assert!(oldest.iter().all(|place| place.y > -0.3));
    assert!(oldest.iter().filter(|place| place.y < 1.0).count() > 15);
}
