//! A figure that walks up stairs to a lookout, rides a turntable, shoves crates out of its way, and climbs a hill.

use crate::cast::Actor;
use crate::island::Island;
use plummet_sketch::prelude::*;

/// In m/s.
const PACE: f32 = 1.9;
const DECK: f32 = 1.44;
/// Where it goes by itself, in x and z.
const ROUND: [[f32; 2]; 8] =
    [[-3.2, 0.0], [2.2, 0.0], [2.2, 5.6], [-1.0, 3.8], [-4.6, 3.6], [-5.0, 0.6], [-6.0, -7.0], [-3.4, -6.0]];
/// The island's middle at sea level, which puts the park's terrace at a height of zero.
const ISLAND: Vec3 = Vec3::new(-1.0, -0.9, -10.5);

pub struct Stroll {
    actor: Actor,
    land: Mesh,
    walker: CharacterHandle,
    lookout: BodyHandle,
    /// Its place in the round, how far it has walked in metres, and its eased speed over the ground.
    leg: usize,
    distance: f32,
    speed: f32,
    step_height: Param<f32>,
    push: Param<f32>,
}

impl Sketch for Stroll {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A character on stairs, a ramp, a turntable and the hills of an island");
        stage.help("W A S D", "walk");
        stage.help("Space", "jumps");
        let walker = stage.world.add_character(Character::new(0.28, 1.75).at([-4.5, 0.0, 0.0]).name("walker"))?;
        stage.camera = Camera::follow(walker, [0.0, 3.2, 9.0]);
        let land = raise_island(stage)?;
        build_park(stage)?;
        let lookout =
            stage.world.add_body(Body::fixed(Collider::new(Shape::sphere(1.0)).sensor()).at([2.2, DECK, 0.0]))?;
        stage.paint(lookout, Color::hex(0xFFFFFF).opacity(0.0));
        let (step_height, push) =
            (stage.number("step_height", 0.4, 0.0..=1.0), stage.number("push", 100.0, 0.0..=1000.0));
        Ok(Self {
            actor: Actor::chosen(stage)?,
            land,
            walker,
            lookout,
            leg: 0,
            distance: 0.0,
            speed: 0.0,
            step_height,
            push,
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let walker = stage.world.character(self.walker)?;
        let own = walker.actual_velocity() - walker.ground().map_or(Vec3::ZERO, |ground| ground.velocity);
        let (feet, facing, speed) = (walker.position().to_vec3(), walker.pose().rotation, libm::hypotf(own.x, own.z));
        (self.distance, self.speed) = (self.distance + speed * stage.dt(), self.speed + 0.2 * (speed - self.speed));
        let [right, ahead] = stage.move_axis();
        let way = if stage.is_unattended() { self.next_on_round(feet) } else { Vec3::new(right, 0.0, -ahead) };
        let (aside, jump) = (facing.inverse() * way, stage.held(Key::Space));
        let mut walker = stage.world.character_mut(self.walker)?;
        if jump {
            walker.jump();
        }
        if way != Vec3::ZERO {
            walker.turn(0.2 * libm::atan2f(aside.x, aside.z))?;
        }
        walker.walk(way * PACE).and(walker.set_step_height(self.step_height.get()))?;
        walker.set_push_strength(self.push.get())?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let world = &canvas.stage().world;
        let feet = world.character(self.walker)?.pose_between_steps(canvas.blend());
        let is_lit = world.body(self.lookout)?.visitors().contains(&self.walker.into());
        canvas.group(|canvas| {
            canvas.translate(ISLAND).fill(Look::new(0xFFFFFF).roughness(0.9)).mesh(&self.land);
            canvas.fill(Look::new(0x2C7C96).roughness(0.3)).floor();
        });
        canvas
            .bodies()
            .fill(Color::palette(0))
            .figure(&self.actor.figure, &self.actor.walking(self.distance, self.speed, feet)?);
        canvas.fill(0x3B4048).line([3.0, DECK, -0.8], [3.0, DECK + 1.9, -0.8], 0.035);
        canvas.fill(if is_lit { 0xFFD23F } else { 0x6B7484 }).translate([3.0, DECK + 2.0, -0.8]).sphere(0.17);
        Ok(())
    }
}

impl Stroll {
    fn next_on_round(&mut self, feet: Vec3) -> Vec3 {
        let [x, z] = ROUND[self.leg];
        let way = Vec3::new(x - feet.x, 0.0, z - feet.z);
        self.leg = (self.leg + usize::from(way.length() < 0.2)) % ROUND.len();
        way.normalize()
    }
}

/// Adds it unseen, with a shallow sea bed round it, and gives its mesh.
fn raise_island(stage: &mut Stage) -> Result<Mesh> {
    let (shape, mesh) = Island::grow(1).terraced([0.0, 26.0], 11.5, -ISLAND.y).land(0.5)?;
    stage.add(Body::fixed(shape).at(ISLAND).name("island"), Color::NONE)?;
    stage.world.set_ground(f64::from(ISLAND.y) - 0.3)?;
    Ok(mesh)
}

fn build_park(stage: &mut Stage) -> Result<()> {
    for stair in (1..=8_u8).map(f32::from) {
        let height = DECK * stair / 8.0;
        stage.add(Body::fixed(Shape::cuboid(0.4, height, 1.6)).at([0.4 * stair - 2.2, 0.5 * height, 0.0]), 0xB9B2A4)?;
    }
    stage.add(Body::fixed(Shape::cuboid(2.0, DECK, 2.0)).at([2.2, 0.5 * DECK, 0.0]), 0xA39B90)?;
    let wedge = [1.4, 3.0].into_iter().flat_map(|x| [[x, DECK, 1.0], [x, 0.0, 1.0], [x, 0.0, 5.0]]);
    stage.add(Body::fixed(Shape::convex_hull(wedge)?), 0x8A6A4A)?;
    let disc =
        Shape::compound([Part::new(Shape::cylinder(1.3, 0.2)), Part::new(Shape::sphere(0.12)).at([1.1, 0.1, 0.0])]);
    stage.add(Body::kinematic(disc).at([-1.0, 0.1, 3.8]).angular_velocity([0.0, 0.7, 0.0]), 0x3E8E86)?;
    for (x, y, z) in [(-3.4, 0.3, 3.35), (-3.5, 0.3, 4.0), (-3.45, 0.9, 3.7), (-5.2, 0.3, 2.0)] {
        stage.add(Body::dynamic(Shape::cuboid(0.6, 0.6, 0.6)).mass(4.0).at([x, y, z]), 0xC98A4B)?;
    }
    Ok(())
}
