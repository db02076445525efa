#[path = "../physics/either.rs"]
mod either;

pub use crate::judging::*;
pub use either::*;
pub use plummet::d2::*;
pub use std::f32::consts::{PI, TAU};

pub fn space() -> World {
    let mut world = open_air();
    world.set_gravity(Vec2::ZERO).unwrap();
    world
}

/// In pixels, with neither gravity nor drag.
pub fn weightless_pixels() -> World {
    let mut world = World::pixels();
    world.set_gravity(Vec2::ZERO).and(world.set_drag(0.0)).unwrap();
    world
}

/// A static box with its top at y = 0, and no sleeping.
pub fn floored() -> World {
    let mut world = open_air();
    add(&mut world, Body::fixed(Shape::rectangle(200.0, 2.0)).at([0.0, -1.0]));
    world
}

/// With friction 0.5, which the right answers assume.
#[track_caller]
pub fn add(world: &mut World, body: Body) -> BodyHandle {
    world.add_body(body.friction(0.5)).unwrap()
}

pub fn square(side: f32) -> Shape {
    Shape::rectangle(side, side)
}

pub fn regular(corners: u32, radius: f32) -> impl Iterator<Item = Vec2> {
    (0..corners).map(move |i| Vec2::from_angle(TAU * (i as f32 + 0.5) / corners as f32) * radius)
}

/// A level chain, centred on the origin.
pub fn level_chain(segments: i32, length: f32) -> Shape {
    Shape::chain((0..=segments).map(|i| [(i - segments / 2) as f32 * length, 0.0])).unwrap()
}

pub fn vector(random: &mut Random, half: f32) -> Vec2 {
    Vec2::new(random.range(-half, half), random.range(-half, half))
}

/// A convex shape that reaches no further than `reach` from its origin.
pub fn any_shape(random: &mut Random, reach: f32) -> Shape {
    match random.index(5) {
        0 => Shape::circle(reach * random.range(0.5, 1.0)),
        1 => Shape::rectangle(1.4 * reach, reach * random.range(0.3, 1.4)),
        2 => Shape::capsule(0.35 * reach, 1.2 * reach),
        3 => Shape::rounded_rectangle(1.4 * reach, reach, 0.2 * reach),
        _ => Shape::polygon(regular(3 + random.index(30) as u32, reach)).unwrap(),
    }
}

/// Steps for so many seconds, and looks at the world after each step.
pub fn watch(world: &mut World, seconds: f32, mut look: impl FnMut(&World)) {
    for _ in 0..(seconds / DT).round() as u32 {
        world.step(DT).unwrap();
        look(world);
    }
    world.validate();
    assert_eq!(world.overflows(), 0);
}

pub fn at(world: &World, body: BodyHandle) -> Vec2 {
    world.body(body).unwrap().position().to_vec2()
}

pub fn velocity(world: &World, body: BodyHandle) -> Vec2 {
    world.body(body).unwrap().linear_velocity()
}

impl Family {
    pub fn angle(&mut self) -> f32 {
        if self.member == 0 { 0.0 } else { self.random.range(-PI, PI) }
    }
}
