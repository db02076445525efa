//! The 3D scenes. Each adds its things to a world, with about `count` loose bodies where it has any.

use crate::DT;
use plummet::d3::*;
use plummet_core::random::Random;

/// What builds a scene.
pub type Scene = fn(&mut World, usize) -> Result<()>;

/// Each with its name.
pub const SCENES: [(&str, Scene); 10] = [
    ("shapes", shapes),
    ("terrain", terrain),
    ("decomposition", decomposition),
    ("fracture", fracture),
    ("joints", joints),
    ("machines", machines),
    ("water", water),
    ("actors", actors),
    ("cloth", cloth),
    ("yard", yard),
];

/// A world with a ground.
pub fn stage() -> Result<World> {
    let mut world = World::new();
    world.set_ground(0.0).map(|_| world)
}

/// A little of every scene, in mid-collision, with orders that wait for the next step.
pub fn everything() -> Result<World> {
    let mut world = stage()?;
    let parts: [Scene; 7] = [shapes, terrain, joints, machines, water, actors, cloth];
    parts.into_iter().try_for_each(|build| build(&mut world, 1))?;
    world.set_drag(0.1)?;
    world.ignore_collisions("ghosts", "default")?;
    let lift = world.add_body(Body::kinematic(cube(1.0)).at([0.0, 0.5, -9.0]).name("lift").user_data(7))?;
    let ghost = world.add_body(Body::dynamic(cube(0.3)).group("ghosts").name("ghost").locks(Locks::UPRIGHT))?;
    let sleeper = world.add_body(Body::dynamic(cube(0.4)).at([-30.0, 0.2, 0.0]).name("sleeper"))?;
    let gone = world.add_body(Body::dynamic(cube(0.4)).disabled())?;
    world.set_bodies_ignored(lift, sleeper, true)?;
    (0..40).try_for_each(|_| world.step(DT))?;
    world.remove_body(gone)?;
    world.grab(ghost, world.body(ghost)?.position())?;
    world.body_mut(lift)?.move_to(Pose::from([0.0, 0.6, -9.0]))?;
    world.body_mut(ghost)?.apply_force([5.0, 0.0, 0.0])?;
    Ok(world)
}

fn cube(side: f32) -> Shape {
    Shape::cuboid(side, side, side)
}

fn rock(random: &mut Random, points: usize) -> Result<Shape> {
    Shape::convex_hull((0..points).map(|_| random.direction() * random.range(0.25, 0.4)))
}

fn scatter(
    world: &mut World,
    count: usize,
    centre: [f32; 3],
    mut shape: impl FnMut(&mut Random, usize) -> Result<Shape>,
) -> Result<()> {
    let random = &mut Random::new(count as u64);
    for i in 0..count {
        let place = Vec3::from(centre) + Vec3::new((i % 3) as f32 - 1.0, (i / 9) as f32, (i / 3 % 3) as f32 - 1.0);
        let body =
            Body::dynamic(shape(random, i)?).at(place).rotated(random.rotation()).linear_velocity(random.vector(2.0));
        world.add_body(body.restitution([0.0, 0.5][i % 2]))?;
    }
    Ok(())
}

fn shapes(world: &mut World, count: usize) -> Result<()> {
    let dumbbell = [-0.2, 0.2].map(|x| Part::new(Shape::sphere(0.15)).at([x, 0.0, 0.0]).density(3000.0));
    let all = [
        cube(0.5),
        Shape::rounded_cuboid(0.6, 0.3, 0.4, 0.05),
        Shape::capsule(0.15, 0.4),
        Shape::tapered_capsule(0.2, 0.1, 0.4),
        Shape::cylinder(0.25, 0.4),
        Shape::tapered_cylinder(0.3, 0.1, 0.4),
        Shape::cone(0.3, 0.5),
        Shape::compound(dumbbell),
        rock(&mut Random::new(1), 8)?.scaled([1.2, 0.6, -1.0]),
    ];
    scatter(world, count.max(all.len()), [0.0, 0.6, 0.0], |_, i| Ok(all[i % all.len()].clone()))?;
    world
        .add_body(Body::fixed(Collider::new(Shape::cuboid(4.0, 0.4, 4.0)).sensor().name("gate")).at([0.0, 0.3, 0.0]))?;
    world
        .add_body(Body::dynamic(Shape::sphere(0.05)).at([-60.0, 0.3, 0.0]).linear_velocity([200.0, 2.0, 0.0]))
        .map(drop)
}

fn terrain(world: &mut World, count: usize) -> Result<()> {
    let mut random = Random::new(2);
    let field = Shape::heightfield(5, 6, (0..30).map(|_| random.range(0.1, 0.5)), [1.0, 1.2])?;
    world.add_body(Body::fixed(field).at([9.0, 0.0, 0.0]).name("island"))?;
    let ramp =
        Shape::mesh([[-2.0, 1.2, -2.0], [-2.0, 1.2, 2.0], [0.0, 0.4, -2.0], [0.0, 0.4, 2.0]], [[0, 1, 2], [2, 1, 3]])?;
    let palette = [
        Material::new().frictions(0.8, 0.4),
        Material::new().rolling_resistance(0.1).combine(Combine::Min, Combine::Average),
    ];
    let ramp =
        Collider::new(ramp).triangle_materials(&palette, &[0, 1]).surface_velocity([0.5, 0.0, 0.0]).one_way(Vec3::Y);
    world.add_body(Body::fixed(ramp).at([9.0, 0.0, 0.0]))?;
    scatter(world, count, [9.0, 1.8, 0.0], |random, i| rock(random, 6 + 3 * i))
}

fn decomposition(world: &mut World, count: usize) -> Result<()> {
    let bar = |size: [f32; 3], place: [f32; 3]| Part::new(Shape::cuboid(size[0], size[1], size[2])).at(place);
    let bars = [
        bar([0.8, 0.2, 0.3], [0.0; 3]),
        bar([0.2, 0.5, 0.3], [0.3, 0.35, 0.0]),
        Part::new(Shape::sphere(0.2)).at([-0.3, 0.2, 0.0]),
    ];
    let TriangleMesh { vertices, triangles, .. } = Shape::compound(bars).triangles()?;
    let hook = Shape::convex_decomposition(vertices, triangles)?;
    scatter(world, count / 4, [0.0, 1.0, 0.0], |_, _| Ok(hook.clone()))
}

fn fracture(world: &mut World, count: usize) -> Result<()> {
    let shapes = [cube(1.0), Shape::sphere(0.6), Shape::cylinder(0.4, 1.0), rock(&mut Random::new(3), 30)?];
    for (x, shape) in [-2.0, -0.7, 0.7, 2.0].into_iter().zip(shapes) {
        let body = world.add_body(Body::dynamic(shape).at([x, 1.5, 0.0]).angular_velocity([1.0, 2.0, 3.0]))?;
        world.shatter(body, Fracture::new(count / 3).around([x, 1.9, 0.1]).burst(1.0).seed(5))?;
    }
    Ok(())
}

fn joints(world: &mut World, _: usize) -> Result<()> {
    let (axis, mut last) = (Vec3::new(0.0, 0.6, 0.8), None);
    for i in 0..7 {
        let (anchor, end) = (Vec3::new(i as f32, 6.0, 9.0), Vec3::new(i as f32 + 0.3, 6.0, 9.0));
        let joints = [
            Joint::revolute(anchor, axis).limits(-0.4, 4.0).motor(Motor::speed(-1.0).strength(50.0)).name("door"),
            Joint::ball(anchor),
            Joint::swing_twist(anchor, Vec3::X).elliptical_cone(0.3, 0.6).soft_limits(5.0, 0.5),
            Joint::prismatic(anchor, axis).limits(-0.2, 0.2).friction(3.0),
            Joint::weld().breaks_at(4e4, f32::INFINITY),
            Joint::distance(anchor, end).stiffness(0.5),
            Joint::allowing([Axis::MoveY, Axis::TurnZ], anchor).travel(-0.1, 0.1),
        ];
        let body = world.add_body(
            Body::dynamic(Shape::cuboid(0.6, 0.1, 0.2)).at(anchor + Vec3::X * 0.5).mass([1.0, 60.0][i / 6]),
        )?;
        world.connect(last.replace(body), body, joints[i].clone())?;
    }
    Ok(())
}

fn machines(world: &mut World, _: usize) -> Result<()> {
    let mut block = |place: [f32; 3], joint: Option<Joint>| -> Result<_> {
        let body = world.add_body(Body::dynamic(cube(0.3)).at(place))?;
        Ok((body, joint.map(|joint| world.connect(None, body, joint)).transpose()?))
    };
    let hinge = |x: f32| Joint::revolute([x, 2.0, -5.0], Vec3::Z);
    let small = block([0.0, 2.0, -5.0], Some(hinge(0.0).motor(Motor::position(9.0).strength(2.0))))?.1;
    let big = block([1.0, 2.0, -5.0], Some(hinge(1.0)))?.1;
    let track = Path::through([[3.0, 3.0, -5.0], [5.0, 2.0, -4.0], [6.0, 2.5, -7.0], [4.0, 2.0, -8.0]]).looping();
    block([3.0, 3.0, -5.0], Some(Joint::path(track.alignment(Alignment::Rolls))))?;
    let (left, right) = (block([-3.0, 2.0, -5.0], None)?.0, block([-2.0, 2.0, -5.0], None)?.0);
    small.zip(big).map(|(small, big)| world.link(small, big, Link::gear(20, 34))).transpose()?;
    let rope = Pulley::new([-3.0, 2.0, -5.0], [-3.2, 5.0, -5.0], [-2.0, 5.0, -5.0], [-2.0, 2.0, -5.0]).ratio(2.0);
    world.connect(left, right, Joint::pulley(rope))?;
    world.add_body(Body::dynamic(cube(0.3)).at([-6.0, 2.0, -5.0]).plane([1.0, 1.0, 0.0]))?;
    world.add_tensegrity(Tensegrity::prism(3, 0.5, 1.0).at([-9.0, 0.3, -5.0]).name("prism")).map(drop)
}

fn water(world: &mut World, count: usize) -> Result<()> {
    world.set_water(Water::new(-2.0).density(1025.0))?;
    let sea = Water::new(1.5).flow([0.3, 0.0, 0.1]).waves(Waves::new(0.2, 4.0).heading(0.7));
    world.add_pool(Pool::new(sea, [0.0, 20.0], [12.0, 12.0], 1.5).name("pond"))?;
    let floats = [cube(0.5), Shape::sphere(0.3), Shape::capsule(0.2, 0.4), Shape::cone(0.3, 0.5)];
    scatter(world, count, [0.0, 1.6, 20.0], |_, i| Ok(floats[i % 4].clone()))
}

fn actors(world: &mut World, count: usize) -> Result<()> {
    let mut random = Random::new(4);
    let field = Shape::heightfield(5, 5, (0..25).map(|_| random.range(0.0, 0.3)), [4.0, 4.0])?;
    world.add_body(Body::fixed(field).at([-20.0, 0.0, 20.0]))?;
    for i in 0..count.div_ceil(8) {
        let walker = Character::new(0.3, 1.8).at([-26.0, 0.3, 14.0 + i as f32]).name("walker");
        let walker = world.add_character(walker)?;
        world.character_mut(walker)?.walk([2.0, 0.0, 1.0 - 0.5 * i as f32])?;
        world.add_body(Body::dynamic(cube(0.6)).mass(3.0).at([-25.0, 0.6, 14.5 + i as f32]))?;
    }
    vehicles(world)?;
    let link = |name, parent| Bone::new(name, parent).at([0.4, 0.1, 0.0]);
    let bones = [Bone::root("tail"), link("back", 0), link("head", 1), link("nose", 2)];
    let curl = Track::rotation("back", [(0.0, Quat::IDENTITY), (1.0, Quat::from_axis_angle(Vec3::Z, 0.7))]);
    let worm = Figure::new(Skeleton::new(bones)?).with_clip(Clip::new("curl", [curl])?)?;
    let ragdoll = world.add_ragdoll(Ragdoll::new(&worm).at([-20.0, 1.0, 14.0]).mass(9.0).name("worm"))?;
    world.ragdoll_mut(ragdoll)?.drive(&worm.sample("curl", 0.8)?, 12.0)
}

fn vehicles(world: &mut World) -> Result<()> {
    let chassis = |x: f32, width: f32| Body::dynamic(Shape::cuboid(width, 0.5, 2.6)).at([x, 1.1, 20.0]);
    let wheel = |x: f32, z: f32| if z > 0.0 { Wheel::at([x, -0.1, z]).steered() } else { Wheel::at([x, -0.1, z]) };
    let four = [wheel(0.8, 1.0), wheel(-0.8, 1.0), wheel(0.8, -1.0), wheel(-0.8, -1.0)];
    let bike = Tuning::new().balances(true).probe(WheelProbe::Sphere);
    for vehicle in [
        Vehicle::new(chassis(-24.0, 1.5).name("car")).wheels(four),
        Vehicle::new(chassis(-20.0, 0.4)).wheels([wheel(0.0, 0.7).caster(0.5), wheel(0.0, -0.7)]).tuning(bike),
        Vehicle::new(chassis(-16.0, 1.5)).wheels(four).tracked().tuning(Tuning::new().probe(WheelProbe::Ray)),
    ] {
        let vehicle = world.add_vehicle(vehicle)?;
        let mut vehicle = world.vehicle_mut(vehicle)?;
        vehicle.set_throttle(1.0).and(vehicle.set_steering(0.4))?;
    }
    Ok(())
}

/// Sheets, a ball and ropes, with every way of holding them.
fn cloth(world: &mut World, count: usize) -> Result<()> {
    let (home, cells) = (Vec3::new(20.0, 1.0, -20.0), 3 + count as u32 / 5);
    let sheet = SoftMesh::plane(2.0, 2.0, [cells; 2])?;
    let sheet = SoftBody::new(&sheet.clone().with_colors(sheet.uvs().iter().map(|&[u, v]| [u, v, 0.5]))?);
    let load = world.add_body(Body::dynamic(cube(0.4)).mass(8.0).at(home + Vec3::Y * 0.4))?;
    world.add_soft_body(sheet.clone().at(home).pinned(|at| at.x.abs() > 0.9).max_stretch(1.1).name("hammock"))?;
    world.add_soft_body(
        SoftBody::new(&SoftMesh::icosphere(0.2, 0)?).pressure(4.0).at(home + Vec3::new(0.1, 0.5, 0.6)),
    )?;
    let rope = SoftBody::rope((0..8_u8).map(|i| [0.2 * f32::from(i), 0.0, 0.0])).at(home + Vec3::Y * 0.6).bend(0.2);
    let rope = world.add_soft_body(rope.tied_to(load, |at| at.x == 0.0).name("rope"))?;
    world.soft_body_mut(rope)?.grab(7, home + Vec3::new(1.0, 1.5, 0.0))?;
    let rider = Figure::new(Skeleton::new([Bone::root("back")])?).rest().at(home + Vec3::X * 4.0);
    let cape = sheet.at(home + Vec3::X * 4.0).carried_by(&rider, |_| Some("back")).pinned(|at| at.z < -0.9);
    world
        .add_soft_body(cape.sway(|at| at.z + 1.0).back_stop(0.8).wind([3.0, 0.0, 1.0]).bend(0.1).self_collision(true))
        .map(drop)
}

fn yard(world: &mut World, _: usize) -> Result<()> {
    crate::yard::build(world, crate::yard::banner()?).and_then(|()| crate::yard::wreck(world))
}
