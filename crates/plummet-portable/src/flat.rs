//! The 2D scenes. Each adds its things to a world, with about `count` loose ones.

use crate::DT;
use plummet::d2::*;
use plummet_core::random::Random;

/// What builds a scene.
pub type Scene = fn(&mut World, usize) -> Result<()>;

/// Each with its name.
pub const SCENES: [(&str, Scene); 6] = [
    ("shapes-2d", shapes),
    ("letters", letters),
    ("joints-2d", joints),
    ("particles", particles),
    ("soft", soft),
    ("walkers", walkers),
];

/// A pixel world with walls.
pub fn stage() -> Result<World> {
    let mut world = World::pixels();
    world.set_bounds([0.0, -900.0], [960.0, 540.0]).map(|_| world)
}

/// A little of every scene, in mid-collision.
pub fn everything() -> Result<World> {
    let mut world = stage()?;
    let parts: [Scene; 5] = [shapes, joints, particles, soft, walkers];
    parts.into_iter().try_for_each(|build| build(&mut world, 4))?;
    (0..40).try_for_each(|_| world.step(DT))?;
    Ok(world)
}

fn lumpy(random: &mut Random, corners: u8, radius: f32) -> Vec<Vec2> {
    let way = |i: u8| Vec2::from_angle(std::f32::consts::TAU * f32::from(i) / f32::from(corners));
    (0..corners).map(|i| way(i) * radius * random.range(0.6, 1.0)).collect()
}

fn shapes(world: &mut World, count: usize) -> Result<()> {
    let random = &mut Random::new(1);
    let all = [
        Shape::circle(20.0),
        Shape::rounded_rectangle(50.0, 30.0, 4.0),
        Shape::polygon(lumpy(random, 9, 28.0))?.scaled([1.0, -0.7]),
        Shape::outline(&Outline::from_contours([lumpy(random, 6, 30.0), lumpy(random, 3, 9.0)])?),
        Shape::compound([0.0, 1.2].map(|angle| Part::new(Shape::capsule(6.0, 40.0)).rotated(angle))),
    ];
    world.add_body(Body::fixed(Shape::chain([[0.0, 440.0], [150.0, 520.0], [400.0, 500.0]])?).name("slope"))?;
    world.add_body(Body::fixed(Collider::new(Shape::rectangle(400.0, 40.0)).sensor()).at([200.0, 470.0]))?;
    for i in 0..count.max(all.len()) {
        let place = [40.0 + 64.0 * (i % 6) as f32, 380.0 - 64.0 * (i / 6) as f32];
        world.add_body(Body::dynamic(&all[i % all.len()]).at(place).angular_velocity(random.range(-3.0, 3.0)))?;
    }
    Ok(())
}

fn letters(world: &mut World, count: usize) -> Result<()> {
    for letter in Text::new("Bag", 260.0).at([480.0, 420.0]).outlines()? {
        let body = world.add_body(Body::dynamic(Shape::outline(&letter)))?;
        world.shatter(body, Fracture::new(count / 5).around(letter.centroid()).burst(80.0))?;
    }
    Ok(())
}

fn joints(world: &mut World, _: usize) -> Result<()> {
    let (mut last, mut hinges) = (None, Vec::new());
    for i in 0..6 {
        let anchor = Vec2::new(420.0 + 50.0 * i as f32, 40.0);
        let joints = [
            Joint::revolute(anchor).name("door"),
            Joint::revolute(anchor).limits(-2.0, 2.0).motor(Motor::speed(1.0).strength(300.0)),
            Joint::prismatic(anchor, [1.0, 0.2]).limits(-5.0, 10.0),
            Joint::weld(),
            Joint::cable(anchor, anchor + Vec2::X * 10.0).length(20.0),
            Joint::three_axis(anchor, 0.3).free(Axis::Turn).limits_on(Axis::MoveY, -4.0, 4.0),
        ];
        let body = world.add_body(Body::dynamic(Shape::rectangle(40.0, 10.0)).at(anchor + Vec2::X * 25.0))?;
        hinges.push(world.connect(last.replace(body), body, joints[i].clone())?);
    }
    world.link(hinges[0], hinges[1], Link::gear(10, 30)).map(drop)
}

fn particles(world: &mut World, count: usize) -> Result<()> {
    let mut random = Random::new(2);
    world.set_particles_collide(true);
    let mut last = world.add_particle(Particle::new([800.0, 380.0]).pinned().name("nail"))?;
    for i in 0..count {
        let place = [820.0 + 30.0 * (i % 5) as f32, 400.0 - 30.0 * (i / 5) as f32];
        let next =
            world.add_particle(Particle::new(place).radius(random.range(4.0, 15.0)).mass(random.range(0.5, 2.0)))?;
        if i % 5 < 2 {
            world.add_spring(Spring::new(last, next).stiffness([1.0, 0.3][i % 2]))?;
        }
        last = next;
    }
    Ok(())
}

fn soft(world: &mut World, count: usize) -> Result<()> {
    let random = &mut Random::new(3);
    for i in 0..count / 4 {
        let outline = Outline::from_contours([lumpy(random, 8, 60.0), lumpy(random, 4, 18.0)])?;
        let body =
            SoftBody::new(&outline).at([560.0 + 130.0 * (i % 2) as f32, 460.0 - 130.0 * (i / 2) as f32]).spacing(20.0);
        let body = world.add_soft_body(body.shape_memory(0.2).self_collision(i % 2 == 0).name("jelly"))?;
        if i == 0 {
            let place = world.soft_body(body)?.center_of_mass() + Vec2::X * 50.0;
            world.soft_body_mut(body)?.move_to(0, place)?;
        }
    }
    world.add_body(Body::dynamic(Shape::circle(15.0)).at([565.0, 380.0])).map(drop)
}

fn walkers(world: &mut World, count: usize) -> Result<()> {
    world.add_body(Body::fixed(Shape::chain([[700.0, 540.0], [800.0, 500.0], [800.0, 480.0], [960.0, 480.0]])?))?;
    world.add_body(Body::dynamic(Shape::rectangle(50.0, 50.0)).mass(2.0).at([850.0, 450.0]))?;
    for i in 0..count.div_ceil(8) {
        let walker =
            world.add_character(Character::new(12.0, 50.0).at([720.0 - 40.0 * i as f32, 520.0]).name("walker"))?;
        world.character_mut(walker)?.walk([150.0 + 20.0 * i as f32, 0.0])?;
    }
    Ok(())
}
