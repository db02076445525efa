use crate::support::*;
use std::path::PathBuf;

fn history(world: &mut World, steps: usize) -> Vec<(u64, String)> {
    (0..steps).map(|_| world.step(DT).map(|()| (world.hash(), format!("{:?}", world.contacts()))).unwrap()).collect()
}

fn restored(snapshot: &Snapshot) -> World {
    let mut world = World::new();
    world.restore(snapshot).unwrap();
    world
}

#[test]
fn a_large_pile_goes_on_bit_for_bit_from_mid_collision() {
    let (mut world, solids, mut random) = (grounded(), solids(), Random::new(1));
    for i in 0..1500 {
        let place = Vec3::new((i % 12) as f32, 0.8 + (i / 144) as f32, (i / 12 % 12) as f32) * 0.9;
        world.add_body(Body::dynamic(&solids[i % solids.len()]).at(place).rotated(random.rotation())).unwrap();
    }
    history(&mut world, 40);
    assert!(world.counts().pairs > 5000);
    let mut copy = restored(&world.snapshot());
    assert!(history(&mut world, 35) == history(&mut copy, 35));
    copy.validate();
}

#[test]
fn shapes_are_held_once_however_many_bodies_have_them() {
    let mut random = Random::new(2);
    let points: Vec<Vec3> = (0..500).map(|_| random.direction()).collect();
    let [one, many] = [1, 30].map(|count| {
        let mut world = World::new();
        for i in 0..count {
            world
                .add_body(Body::fixed(Shape::convex_hull(points.clone()).unwrap()).at([3.0 * i as f32, 0.0, 0.0]))
                .unwrap();
        }
        world.snapshot().as_bytes().len()
    });
    assert!(one > 10_000 && many < one + 2000, "{one} and {many} bytes");
}

fn island(seed: u64) -> Shape {
    let height = |i: u64| 0.01 + 0.01 * (0.05 * (i % 129 + 9 * seed) as f32 + 0.031 * (i / 129) as f32).sin();
    Shape::heightfield(129, 129, (0..129 * 129).map(height), [0.5, 0.5]).unwrap()
}

/// Of 5,041 vertices.
fn roof() -> Shape {
    let vertices =
        (0..71 * 71).map(|i| [0.1 * (i % 71) as f32, 1.0 + 0.001 * (i * i % 7) as f32, 0.1 * (i / 71) as f32]);
    let corners = (0..70 * 70).map(|cell| cell / 70 * 71 + cell % 70);
    Shape::mesh(vertices, corners.flat_map(|i| [[i, i + 71, i + 1], [i + 1, i + 71, i + 72]])).unwrap()
}

fn yard() -> World {
    let mut world = World::new();
    for (name, shape) in [("island", island(1)), ("roof", roof())] {
        world.add_body(Body::fixed(Collider::new(shape).asset(name)).name(name)).unwrap();
    }
    for i in 0..20 {
        let place = [-8.2 + 1.5 * (i % 10) as f32, 1.4, 1.0 + 2.0 * (i / 10) as f32];
        world.add_body(Body::dynamic(Shape::cuboid(0.6, 0.6, 0.6)).at(place)).unwrap();
    }
    history(&mut world, 240);
    assert_eq!(world.counts().awake_bodies, 0);
    world
}

#[test]
fn named_scenery_is_left_out_and_handed_back() {
    let (mut world, mut copy) = (yard(), World::new());
    let snapshot = world.snapshot();
    assert!(snapshot.as_bytes().len() < 8000, "{snapshot:?}");
    assert_eq!((snapshot.assets().collect::<Vec<_>>(), snapshot.count("bodies")), (vec!["island", "roof"], 22));
    assert!(copy.restore(&snapshot).unwrap_err().to_string().contains("roof"));
    let warnings = copy.restore_with(&snapshot, |name| Some(if name == "roof" { roof() } else { island(1) })).unwrap();
    assert_eq!((warnings, copy.counts().awake_bodies), (vec![], 0));
    [&mut world, &mut copy].into_iter().for_each(|world| world.set_gravity([3.0, -5.0, 0.0]).unwrap());
    assert!(history(&mut world, 30) == history(&mut copy, 30));
}

#[test]
fn an_unknown_asset_costs_its_body_and_a_changed_one_is_noticed() {
    let mut world = yard();
    let (snapshot, handles) = (world.snapshot(), world.bodies().map(|body| body.handle()).collect::<Vec<_>>());
    let warnings = world.restore_with(&snapshot, |name| (name == "island").then(|| island(2))).unwrap();
    assert_eq!(warnings, [AssetWarning::Changed("island".into()), AssetWarning::Missing("roof".into())]);
    assert_eq!(handles.iter().map(|&body| world.body(body).is_err()).collect::<Vec<_>>()[..3], [false, true, false]);
    history(&mut world, 120);
    world.validate();
    assert!(
        world.bodies().skip(1).all(|body| (0.3..0.33).contains(&body.position().y)),
        "the crates are on the island"
    );
}

#[test]
fn the_first_difference_names_the_body_and_the_field() {
    let mut world = grounded();
    let bodies = ["a", "b", "c"].map(|name| world.add_body(Body::dynamic(Shape::sphere(0.1)).name(name)).unwrap());
    let mut other = world.clone();
    assert_eq!(world.first_difference(&other), None);
    other.remove_body(bodies[2]).unwrap();
    assert_eq!(other.first_difference(&world).unwrap().to_string(), "body \"c\": exists is [0.0] here and [1.0] there");
    other.edit(bodies[1]).set_angular_velocity([0.0, 0.5, 0.0]).unwrap();
    let difference = world.first_difference(&other).unwrap();
    assert_eq!((difference.object, difference.field), (Some(bodies[1].into()), "angular_velocity"));
    assert_eq!(difference.values, [[0.0; 3], [0.0, 0.5, 0.0]]);
}

fn scratch_folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn a_file_that_cannot_be_read_or_written_is_named() {
    let folder = scratch_folder("errors");
    assert!(World::load(folder.join("absent.plummet")).unwrap_err().to_string().contains("absent.plummet"));
    assert_eq!(grounded().save(folder.join("no/such.plummet")).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(grounded().save(&folder).unwrap_err().kind(), ErrorKind::Io);
    std::fs::remove_dir(folder).expect("nothing is left behind");
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let folder = scratch_folder("oversized");
    let path = folder.join("huge.plummet");
    grounded().save(&path).unwrap();
    std::fs::File::options().write(true).open(&path).and_then(|file| file.set_len(3 << 30)).unwrap();
    refused(World::load(&path), ErrorKind::LimitExceeded, &["huge.plummet", "2 GiB"]);
    std::fs::remove_dir_all(folder).unwrap();
}

/// The test starts itself again as the program that saves.
#[test]
fn killing_a_program_while_it_saves_leaves_a_whole_file() {
    const PATH: &str = "PLUMMET_SAVE_FOR_EVER";
    let mut world = World::new();
    world.add_body(Body::fixed(island(1))).unwrap();
    let snapshot = world.snapshot();
    if let Ok(path) = std::env::var(PATH) {
        (0..100_000).for_each(|_| snapshot.save(&path).unwrap());
        return;
    }
    let folder = scratch_folder("killed");
    let path = folder.join("world.plummet");
    for delay in 0..12 {
        grounded().save(&path).unwrap();
        let mut saver = std::process::Command::new(std::env::current_exe().unwrap());
        let mut saver =
            saver.arg("killing_a_program").env(PATH, &path).stdout(std::process::Stdio::null()).spawn().unwrap();
        while Snapshot::load(&path).unwrap() != snapshot {
            assert!(saver.try_wait().unwrap().is_none());
        }
        std::thread::sleep(std::time::Duration::from_micros(170 * delay));
        saver.kill().and_then(|()| saver.wait()).unwrap();
        assert_eq!(World::load(&path).unwrap().hash(), world.hash());
    }
    std::fs::remove_dir_all(folder).unwrap();
}
