//! A binary of its own, because it replaces the allocator.

use plummet::d3::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

const DT: f32 = 1.0 / 60.0;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code)]
// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's duties are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        // SAFETY: the caller's duties are the same.
        unsafe { System.dealloc(address, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce() -> Result<()>) -> u64 {
    let before = ALLOCATIONS.get();
    work().unwrap();
    ALLOCATIONS.get() - before
}

/// A stack, a swinging chain, a bouncing ball, and shapes that a paddle stirs on a mesh and on a heightfield.
fn busy_world() -> Result<World> {
    let mut world = World::new();
    world.set_threads(1)?;
    world.set_sleeping(false);
    world.set_ground(-0.5)?;
    let mut last = None;
    for i in (0..8).map(f64::from) {
        world.add_body(Body::dynamic(Shape::cuboid(1.0, 1.0, 1.0)).at([0.0, i, 20.0]))?;
        let link = world.add_body(Body::dynamic(Shape::cuboid(0.9, 0.2, 0.2)).at([i + 0.5, 12.0, 30.0]))?;
        let joint = if i < 4.0 { Joint::ball([i, 12.0, 30.0]) } else { Joint::revolute([i, 12.0, 30.0], Vec3::Z) };
        world.connect(last.replace(link), link, joint)?;
    }
    world.add_body(Body::dynamic(Shape::sphere(0.2)).at([0.0, 2.0, 40.0]).restitution(1.0))?;

    world.add_body(Body::fixed(Collider::new(Shape::sphere(0.5)).sensor()).at([0.0, 1.0, 40.0]))?;
    world.set_persisted_contacts(true);

    let height = |i: i32| 0.15 * ((i % 11 - 5).pow(2) + (i / 11 - 5).pow(2)) as f32;
    let bowl = Shape::heightfield(11, 11, (0..121).map(height), [1.0, 1.0])?;
    let TriangleMesh { vertices, triangles, .. } = bowl.triangles()?;
    let hull = Shape::convex_hull(Shape::cone(0.4, 0.6).triangles()?.vertices)?;
    let shapes = [Shape::cuboid(0.5, 0.4, 0.6), Shape::capsule(0.2, 0.4), Shape::cylinder(0.3, 0.5), hull];
    for (floor, x) in [(bowl, -8.0), (Shape::mesh(vertices, triangles)?, 8.0)] {
        world.add_body(Body::fixed(floor).at([x, 0.0, 0.0]))?;
        let paddle = Body::kinematic(Shape::cuboid(3.0, 2.0, 0.2)).at([x, 0.5, 0.0]);
        world.add_body(paddle.angular_velocity([0.0, 1.5, 0.0]))?;
        for i in 0..12 {
            world.add_body(Body::dynamic(&shapes[i % 4]).at([x + 0.01 * i as f64, 1.0 + i as f64, 1.0]))?;
        }
    }
    Ok(world)
}

#[test]
fn a_steady_step_allocates_nothing() -> Result<()> {
    let mut world = busy_world()?;
    let lift = world.add_body(Body::kinematic(Shape::cuboid(1.0, 1.0, 1.0)).at([0.0, 0.0, 50.0]))?;
    let pushed = world.add_body(Body::dynamic(Shape::cuboid(0.5, 0.5, 0.5)).at([0.0, 0.75, 50.0]))?;
    let probe = Shape::sphere(0.3);
    let frame = |world: &mut World| {
        let height = 0.01 * world.steps() as f64;
        world.body_mut(lift)?.move_to(Pose::new([0.0, height, 50.0], Quat::IDENTITY))?;
        world.body_mut(pushed)?.apply_force(Vec3::X)?;
        world.advance(DT)?;
        assert!(world.contacts().iter().count() > 0);
        assert!(world.sweep(&probe, [8.0, 9.0, 0.0], [8.0, -9.0, 0.0])?.first().is_some());
        assert!(world.ray([8.0, 9.0, 0.0], [8.0, -9.0, 0.0])?.ignoring(pushed).first().is_some());
        Ok(())
    };
    assert!(allocations(|| (0..900).try_for_each(|_| frame(&mut world))) > 0);
    assert!(world.counts().contacts > 30);
    assert_eq!(allocations(|| (0..120).try_for_each(|_| frame(&mut world))), 0);
    Ok(())
}

#[test]
fn a_steady_frame_of_a_bridge_allocates_nothing() -> Result<()> {
    let (mut world, mut bridge) = (busy_world()?, Bridge::new());
    let [lift, gone] =
        [50.0, 60.0].map(|z| world.add_body(Body::kinematic(Shape::sphere(1.0)).at([0.0, 0.0, z])).unwrap());
    world.remove_body(gone)?;
    let mut frame = || {
        let pose = Pose::new([0.0, 0.01 * (1 + world.steps()) as f64, 50.0], Quat::IDENTITY);
        assert_eq!(bridge.push_kinematics(&mut world, [(lift, pose), (gone, pose)])?, 1);
        world.step(DT)?;
        assert!(bridge.pull_bodies(&world) > 30 && bridge.write_transforms(&world, 0.5, |_, _| ()) > 30);
        Ok(())
    };
    (0..900).try_for_each(|_| frame())?;
    assert_eq!(allocations(|| (0..120).try_for_each(|_| frame())), 0);
    Ok(())
}

fn assert_replays_without_allocating(mut world: World) -> Result<()> {
    let mut saved = Checkpoint::default();
    let mut replay = || {
        world.checkpoint_into(&mut saved);
        (0..8).try_for_each(|_| world.step(DT))?;
        world.roll_back(&saved);
        Ok(())
    };
    (0..3).try_for_each(|_| replay())?;
    assert_eq!(allocations(replay), 0);
    Ok(())
}

#[test]
fn a_steady_rollback_allocates_nothing() -> Result<()> {
    let mut world = busy_world()?;
    (0..300).try_for_each(|_| world.step(DT))?;
    assert_replays_without_allocating(world)
}

#[test]
fn a_steady_step_in_water_allocates_nothing() -> Result<()> {
    let mut world = World::new();
    world.set_threads(1)?;
    world.set_water(Water::new(0.0).waves(Waves::default()))?;
    world.add_pool(Pool::new(Water::new(0.2).waves(Waves::default()), [0.0; 2], [4.0; 2], 3.0))?;
    let shapes = [Shape::cuboid(0.5, 0.4, 0.6), Shape::cone(0.3, 0.5), Shape::rounded_cuboid(0.5, 0.4, 0.6, 0.1)];
    for (shape, x) in shapes.iter().zip([0.0, 10.0, 20.0]) {
        world.add_body(Body::dynamic(shape).density(400.0).at([x, 0.0, 0.0]))?;
    }
    let mut saved = Checkpoint::default();
    let mut replay = || {
        (0..60).try_for_each(|_| world.step(DT))?;
        world.checkpoint_into(&mut saved);
        world.roll_back(&saved);
        Ok(())
    };
    (0..30).try_for_each(|_| replay())?;
    assert_eq!(allocations(replay), 0);
    Ok(())
}

#[test]
fn characters_vehicles_and_ragdolls_step_without_allocating() -> Result<()> {
    let mut world = busy_world()?;
    let walker = world.add_character(Character::new(0.3, 1.8).at([-8.0, 3.0, -2.0]))?;
    let wheels = [[0.8, 1.3], [-0.8, 1.3], [0.8, -1.3], [-0.8, -1.3]].map(|[x, z]| Wheel::at([x, -0.1, z]));
    let chassis = Body::dynamic(Shape::cuboid(1.7, 0.7, 3.8)).at([90.0, 0.4, 0.0]);
    let car = world.add_vehicle(Vehicle::new(chassis).wheels(wheels))?;
    let link = |name, parent| Bone::new(name, parent).at([0.4, 0.0, 0.0]);
    let worm = Figure::new(Skeleton::new([Bone::root("tail"), link("head", 0), link("nose", 1)])?);
    let (ragdoll, target) = (world.add_ragdoll(Ragdoll::new(&worm).at([-60.0, 0.0, 0.0]))?, worm.rest());
    let mut frame = || {
        let way = if world.steps() % 120 < 60 { 1.0 } else { -1.0 };
        world.character_mut(walker)?.walk([way, 0.0, 0.0]).and(world.vehicle_mut(car)?.set_throttle(way))?;
        world.ragdoll_mut(ragdoll)?.drive(&target, 50.0).and(world.step(DT))
    };
    (0..900).try_for_each(|_| frame())?;
    assert_eq!(allocations(|| (0..120).try_for_each(|_| frame())), 0);
    Ok(())
}

#[test]
fn cloth_and_ropes_step_and_roll_back_without_allocating() -> Result<()> {
    let mut world = World::new();
    world.set_threads(1).and(world.set_ground(0.0))?;
    world.set_sleeping(false);
    let sheet = SoftBody::new(&SoftMesh::plane(2.0, 2.0, [8; 2])?).at([0.0, 1.0, 0.0]).self_collision(true);
    world.add_soft_body(sheet.pinned(|at| at.x.abs() > 0.9).wind([1.0, 0.0, 0.0]))?;
    let load = world.add_body(Body::dynamic(Shape::cuboid(0.4, 0.4, 0.4)).mass(5.0).at([0.0, 1.3, 0.0]))?;
    let rope = SoftBody::rope((0..12_u8).map(|i| [0.0, 1.5, 0.2 * f32::from(i)])).bend(0.1);
    world.add_soft_body(rope.tied_to(load, |at| at.z == 0.0))?;
    (0..120).try_for_each(|_| world.step(DT))?;
    assert_replays_without_allocating(world)
}

#[cfg(feature = "motion")]
#[test]
fn the_motion_systems_allocate_nothing_after_their_first_step() -> Result<()> {
    use plummet::motion::{Disk, DoublePendulum, ForceLayout, IkChain, NBody};
    let (mut pendulum, mut chain) = (DoublePendulum::default(), IkChain::new([0.0, 0.0], 12, 30.0)?);
    let mut galaxy = NBody::disk(Disk::new(2000, [0.0, 0.0], 200.0))?;
    let mut layout = ForceLayout::new(2000, (1..2000).map(|node| (node / 3, node)), [[0.0, 0.0], [900.0, 900.0]])?;
    galaxy.set_threads(1).and(layout.set_threads(1))?;
    let mut frame = || {
        layout.step();
        chain.reach(pendulum.bob2())?;
        pendulum.step(DT).and(galaxy.step(DT))
    };
    frame()?;
    assert_eq!(allocations(|| (0..200).try_for_each(|_| frame())), 0);
    Ok(())
}
