//! Every scene, left alone, stays finite and near its stage, and does not grow. A binary of its own, because it replaces
//! the allocator.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `PLUMMET_SOAK_SECONDS` | How long each scene runs; 3 by default. Growth is judged from 120 |
//! | `PLUMMET_SOAK_SCENES` | Names with commas between; all by default |
//! | `PLUMMET_SOAK_PICTURES` | A folder for each scene's last frame |

use plummet_sketch::prelude::*;
use plummet_sketch::{Player, Program};
use std::alloc::{GlobalAlloc, Layout, System};
use std::env;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// A scene has the first quarter of a run to fill up, which takes some of them 20 s.
const LONG_ENOUGH: u32 = 120;
/// From the origin, in metres and in pixels. What is further has fallen or rolled away.
const REACH: f32 = 200.0;
const REACH_2D: f32 = 4000.0;
/// What is measured, and how far it may end above a quarter more than its early peak.
const GAUGES: [(&str, usize); 3] = [("bytes", 16_384), ("objects", 4), ("joints", 4)];

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);
/// The count is the whole process's, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's duties are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's duties are the same.
        unsafe { System.dealloc(address, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Where each moving thing is, as a share of its world's reach.
fn distances(stage: &Stage) -> impl Iterator<Item = f32> {
    let (world, flat) = (&stage.world, &stage.world_2d);
    let limbs = world.ragdolls().flat_map(|it| it.limbs()).flat_map(|limb| world.body(limb.body));
    let solid = (world.bodies().chain(limbs).map(|it| it.position()))
        .chain(world.characters().map(|it| it.position()))
        .chain(world.soft_bodies().map(|it| it.center_of_mass()));
    let flat = (flat.bodies().map(|it| it.position()))
        .chain(flat.particles().map(|it| it.position()))
        .chain(flat.characters().map(|it| it.position()))
        .chain(flat.soft_bodies().map(|it| it.center_of_mass()));
    solid.map(|at| at.to_vec3().length() / REACH).chain(flat.map(|at| at.to_vec2().length() / REACH_2D))
}

fn check_state(stage: &Stage) -> Result<(), String> {
    if let Some(share) = distances(stage).find(|share| !(0.0..1.0).contains(share)) {
        return Err(format!("at {} s, something is {share} times the reach away", stage.time()));
    }
    match stage.world.overflows() + stage.world_2d.overflows() {
        0 => Ok(()),
        count => Err(format!("{count} overflows by {} s", stage.time())),
    }
}

/// Gives the readings of the gauges: their peaks in the first quarter of the run, and their last.
fn soak(scene: &Program, seconds: u32) -> Result<(Player, [[usize; 3]; 2]), String> {
    let before = LIVE_BYTES.load(Relaxed);
    let mut player = Player::new(scene).map_err(|error| error.to_string())?;
    player.stage_mut().world.set_threads(1).and(player.stage_mut().world_2d.set_threads(1)).unwrap();
    let [mut peaks, mut last] = [[0; 3]; 2];
    for step in 0..60 * seconds {
        player.step().map_err(|error| error.to_string())?;
        let stage = player.stage();
        check_state(stage)?;
        let joints = stage.world.joints().count() + stage.world_2d.joints().count();
        last = [LIVE_BYTES.load(Relaxed).saturating_sub(before), distances(stage).count(), joints];
        if step < 15 * seconds {
            peaks = std::array::from_fn(|gauge| peaks[gauge].max(last[gauge]));
        }
    }
    Ok((player, [peaks, last]))
}

fn check_growth([peaks, last]: [[usize; 3]; 2]) -> Result<(), String> {
    let grown = |&gauge: &usize| last[gauge] > peaks[gauge] + peaks[gauge] / 4 + GAUGES[gauge].1;
    let complain = |gauge: usize| format!("{} grew from {} to {}", GAUGES[gauge].0, peaks[gauge], last[gauge]);
    (0..GAUGES.len()).find(grown).map(complain).map_or(Ok(()), Err)
}

/// A frame fails if anything in it is not finite, which covers what a scene simulates outside its worlds.
fn draw(player: &mut Player, name: &str) -> Result<(), String> {
    let folder = env::var_os("PLUMMET_SOAK_PICTURES").map(std::path::PathBuf::from);
    let png = player.png(if folder.is_some() { [480, 270] } else { [32, 18] }).map_err(|error| error.to_string())?;
    if let Some(folder) = folder {
        std::fs::create_dir_all(&folder)
            .and_then(|()| std::fs::write(folder.join(format!("{name}.png")), png))
            .unwrap();
    }
    Ok(())
}

fn judge(scene: &Program, seconds: u32) -> Result<(), String> {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut player, readings @ [peaks, last]) = soak(scene, seconds)?;
    println!("{} ran {seconds} s: bytes, objects and joints went from {peaks:?} to {last:?}", scene.name());
    draw(&mut player, scene.name())?;
    if seconds < LONG_ENOUGH { Ok(()) } else { check_growth(readings) }
}

#[test]
fn every_scene_stays_finite_and_does_not_grow() {
    let seconds =
        env::var("PLUMMET_SOAK_SECONDS").map_or(3, |it| it.parse().expect("PLUMMET_SOAK_SECONDS is no count"));
    let named = |name: &str| plummet_gallery::scene(name).unwrap_or_else(|| panic!("no scene is called \"{name}\""));
    let scenes = match env::var("PLUMMET_SOAK_SCENES") {
        Ok(names) => names.split(',').map(named).collect(),
        Err(_) => plummet_gallery::scenes(),
    };
    let fault = |scene: &Program| judge(scene, seconds).err().map(|fault| format!("{}: {fault}", scene.name()));
    let faults: Vec<String> = scenes.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A sketch with a flaw in its update.
struct Flawed(fn(&mut Stage, &mut Vec<f64>) -> Result<()>, Vec<f64>);

impl Sketch for Flawed {
    fn setup(_: &mut Stage) -> Result<Self> {
        Ok(Self(|_, _| Ok(()), Vec::new()))
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        self.0(stage, &mut self.1)
    }
}

#[test]
fn a_leak_and_an_endless_fall_are_caught() {
    let fault = |flaw| {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let flawed = Program::new("flawed", move |_| Ok(Flawed(flaw, Vec::new())));
        soak(&flawed, LONG_ENOUGH).and_then(|(_, readings)| check_growth(readings)).unwrap_err()
    };
    let hoards = fault(|stage, log| {
        log.extend([stage.world.time(); 4]);
        Ok(())
    });
    let drops = fault(|stage, _| match stage.at(1.0) {
        true => stage.world.add_body(Body::dynamic(Shape::sphere(0.5))).map(drop),
        false => Ok(()),
    });
    assert!(hoards.contains("bytes grew") && drops.contains("away"), "{hoards}; {drops}");
}
