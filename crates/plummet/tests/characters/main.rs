//! Characters, in both dimensions, against distances and times that are worked out on paper.

mod bad_input;
mod clutter;
mod flat;
mod living;
mod pushing;
mod riding;
#[allow(dead_code)]
#[path = "../world/support.rs"]
mod support;
mod walking;

use support::*;

/// Of radius 0.3 m and height 1.8 m, with steps of up to 0.3 m and slopes of up to 45°.
fn person(feet: impl Into<Point>) -> Character {
    Character::new(0.3, 1.8).step_height(0.3).max_slope(45f32.to_radians()).at(feet)
}

/// A world and the character that a test is about.
struct Walk {
    world: World,
    who: CharacterHandle,
}

/// What one step has done.
#[derive(Clone, Copy, Debug)]
struct Frame {
    feet: Vec3,
    moved: Vec3,
    state: GroundState,
}

impl Walk {
    fn new(mut world: World, character: Character) -> Self {
        Self { who: world.add_character(character).unwrap(), world }
    }

    fn get(&self) -> CharacterRef<'_> {
        self.world.character(self.who).unwrap()
    }

    fn edit(&mut self) -> CharacterMut<'_> {
        self.world.character_mut(self.who).unwrap()
    }

    fn feet(&self) -> Vec3 {
        self.get().position().to_vec3()
    }

    fn step(&mut self) -> Frame {
        let before = self.get().position();
        self.world.step(DT).unwrap();
        Frame { feet: self.feet(), moved: self.get().position() - before, state: self.get().ground_state() }
    }

    fn go(&mut self, velocity: impl Into<Vec3>, seconds: f32) -> Vec<Frame> {
        self.edit().walk(velocity).unwrap();
        let frames = (0..(seconds / DT).round() as u32).map(|_| self.step()).collect();
        self.world.validate();
        frames
    }

    fn wait(&mut self, seconds: f32) -> Vec<Frame> {
        self.go(Vec3::ZERO, seconds)
    }
}

#[track_caller]
fn always_grounded(frames: &[Frame]) {
    let aloft = frames.iter().position(|frame| frame.state != GroundState::OnGround);
    assert!(aloft.is_none(), "step {aloft:?}: {:?}", aloft.map(|step| frames[step]));
}

/// A static box between two corners.
fn slab(low: [f32; 3], high: [f32; 3]) -> Body {
    let (size, middle) = (Vec3::from(high) - Vec3::from(low), (Vec3::from(high) + Vec3::from(low)) * 0.5);
    Body::fixed(Shape::cuboid(size.x, size.y, size.z)).at(middle)
}

/// A slope through the origin that rises along x.
fn ramp(degrees: f32) -> Body {
    let turn = Quat::from_axis_angle(Vec3::Z, degrees.to_radians());
    Body::fixed(Shape::cuboid(60.0, 1.0, 20.0)).rotated(turn).at(turn * Vec3::Y * -0.5)
}

/// Ten steps of 0.18 m by 0.28 m from x = 0, a landing, and a wall at z = 1.
fn stairs() -> World {
    let mut world = grounded();
    for i in 0..10 {
        let end = if i == 9 { 30.0 } else { 0.28 * (i + 1) as f32 };
        world.add(slab([0.28 * i as f32, 0.0, -5.0], [end, 0.18 * (i + 1) as f32, 1.0]));
    }
    world.add(slab([-30.0, 0.0, 1.0], [30.0, 5.0, 2.0]));
    world
}
