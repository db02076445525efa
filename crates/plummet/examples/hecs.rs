//! A lift carries crates, with the transforms kept in `hecs`. Run it with `cargo run -p plummet --example hecs`.

use plummet::d3::*;

const STEP: f32 = 1.0 / 60.0;

struct Transform {
    pose: Pose,
    scale: Vec3,
}

/// Where the game wants a kinematic body after the next step.
struct Goal(Pose);

#[derive(Default)]
struct Game {
    entities: hecs::World,
    physics: World,
    bridge: Bridge,
    /// The seconds that no step has covered yet.
    lag: f32,
}

impl Game {
    fn spawn_box(&mut self, kind: BodyKind, pose: Pose, scale: Vec3) -> Result<hecs::Entity> {
        let entity = self.entities.spawn((Transform { pose, scale },));
        let body = Body::new(kind).collider(Shape::cuboid(scale.x, scale.y, scale.z)).pose(pose);
        let body = self.physics.add_body(body.user_data(entity.to_bits().get()))?;
        self.entities.insert_one(entity, body).expect("it has just been spawned");
        Ok(entity)
    }

    fn step(&mut self) -> Result<()> {
        self.entities.query_mut::<&mut Goal>().into_iter().for_each(|goal| goal.0.position.y += f64::from(0.5 * STEP));
        let goals = self.entities.query_mut::<(&BodyHandle, &Goal)>().into_iter().map(|(&body, goal)| (body, goal.0));
        self.bridge.push_kinematics(&mut self.physics, goals)?;
        self.physics.step(STEP)?;
        self.bridge.pull_bodies(&self.physics);
        Ok(())
    }

    /// Says how many transforms it has written.
    fn frame(&mut self, seconds: f32) -> Result<usize> {
        self.lag += seconds;
        while self.lag >= STEP {
            self.step()?;
            self.lag -= STEP;
        }
        let mut transforms = self.entities.view_mut::<&mut Transform>();
        Ok(self.bridge.write_transforms(&self.physics, self.lag / STEP, |body, pose| {
            if let Some(transform) = hecs::Entity::from_bits(body.user_data()).and_then(|it| transforms.get_mut(it)) {
                transform.pose = pose;
            }
        }))
    }
}

/// Plays four seconds at 144 frames a second, and gives the height of the top of the crate on the lift.
fn play() -> Result<f64> {
    let (mut game, at) = (Game::default(), |x: f64, y: f64| Pose::new([x, y, 0.0], Quat::IDENTITY));
    game.physics.set_ground(0.0)?;
    let lift = game.spawn_box(BodyKind::Kinematic, at(0.0, 0.1), Vec3::new(2.0, 0.2, 2.0))?;
    game.entities.insert_one(lift, Goal(at(0.0, 0.1))).expect("it has just been spawned");
    let carried = game.spawn_box(BodyKind::Dynamic, at(0.0, 0.7), Vec3::ONE)?;
    game.spawn_box(BodyKind::Dynamic, at(5.0, 2.0), Vec3::ONE)?;
    for frame in 0..4 * 144 {
        let written = game.frame(1.0 / 144.0)?;
        if frame % 72 == 36 {
            println!("frame {frame}: {written} transforms written");
        }
    }
    let transform = game.entities.get::<&Transform>(carried).expect("it is still there");
    Ok(transform.pose.position.y + f64::from(transform.scale.y / 2.0))
}

fn main() -> Result<()> {
    println!("the crate's top is {:.2} m up", play()?);
    Ok(())
}

#[test]
fn the_lift_raises_the_crate_by_two_metres() {
    assert!((play().unwrap() - 3.2).abs() < 0.02);
}
