//! Random arguments.

use crate::support::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Range {
    /// Sizes of about one, and now and then a number that is not finite.
    Everyday,
    /// Also sizes up to and past the limits.
    Extreme,
}

pub struct Values<'a> {
    pub random: Random,
    range: Range,
    shapes: &'a [Shape],
}

impl<'a> Values<'a> {
    pub fn shapes() -> Vec<Shape> {
        solids().into_iter().chain(terrains()).chain([Shape::plane()]).collect()
    }

    pub fn new(seed: u64, range: Range, shapes: &'a [Shape]) -> Self {
        Self { random: Random::new(seed), range, shapes }
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.random.index(count) == 0
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items: Vec<T> = items.into_iter().collect();
        let place = self.random.index(items.len());
        items.into_iter().nth(place)
    }

    pub fn of<T, const N: usize>(&mut self, items: [T; N]) -> T {
        self.pick(items).unwrap()
    }

    fn factor(&mut self) -> f32 {
        if self.one_in(150) {
            self.of([f32::NAN, f32::INFINITY, -1.0, 0.0])
        } else if self.range == Range::Extreme && self.one_in(8) {
            self.of([0.0, 1e-38, 1e-17, 1e-11, 1e-5, 1e-3, 1e2, 2e3, 2e5, 2e8, 1e11, 1e14, 1e17])
        } else {
            1.0
        }
    }

    /// Usually a little under `usual`.
    pub fn size(&mut self, usual: f32) -> f32 {
        self.random.range(0.2, 1.0) * usual * self.factor()
    }

    pub fn vector(&mut self, usual: f32) -> Vec3 {
        self.random.vector(usual) * self.factor()
    }

    pub fn point(&mut self) -> Point {
        Point::new(0.0, 1.5, 0.0) + self.vector(2.0)
    }

    pub fn rotation(&mut self) -> Quat {
        if self.one_in(2) { Quat::IDENTITY } else { self.random.rotation() }
    }

    pub fn pose(&mut self) -> Pose {
        Pose::new(self.point(), self.rotation())
    }

    pub fn transform(&mut self) -> Transform {
        Transform::new(self.vector(0.5), self.rotation())
    }

    pub fn group(&mut self) -> &'static str {
        self.of(["default", "a", "b", "c"])
    }

    pub fn kind(&mut self) -> BodyKind {
        if self.one_in(3) { self.of([BodyKind::Static, BodyKind::Kinematic]) } else { BodyKind::Dynamic }
    }

    pub fn locks(&mut self) -> Locks {
        self.of([Locks::NONE, Locks::PLANE, Locks::UPRIGHT, Locks::NO_MOVING, Locks::NO_TURNING, Locks::TURN_Y])
    }

    pub fn shape(&mut self) -> Shape {
        let (shape, scale) = (self.pick(self.shapes).unwrap(), self.factor());
        shape.scaled(if self.one_in(2) { Vec3::splat(scale) } else { Vec3::new(1.0, scale, 1.0) })
    }

    pub fn material(&mut self) -> Material {
        let material = Material::new().frictions(self.size(1.0), self.size(1.0));
        let rolling = material.rolling_resistance(self.size(0.1));
        self.of([material, material.restitution(1.0), material.restitution(0.4), rolling])
    }

    pub fn collider(&mut self) -> Collider {
        let collider = Collider::new(self.shape()).density(self.size(1000.0)).material(self.material());
        match self.random.index(12) {
            0 => collider.sensor(),
            1 => collider.one_way(self.vector(1.0)),
            2 => collider.surface_velocity(self.vector(1.0)),
            3..6 => collider.group(self.group()),
            6..8 => collider.at(self.vector(0.5)).rotated(self.rotation()),
            _ => collider,
        }
    }

    pub fn body(&mut self) -> Body {
        let body =
            (0..self.of([0, 1, 1, 1, 1, 2])).fold(Body::new(self.kind()), |body, _| body.collider(self.collider()));
        match self.random.index(8) {
            0 | 1 => body.asleep(),
            2 => body.disabled(),
            3 => body.linear_velocity(self.vector(4.0)).angular_velocity(self.vector(4.0)),
            4 => body.locks(self.locks()),
            _ => body,
        }
        .pose(self.pose())
    }

    pub fn motor(&mut self) -> Motor {
        match self.random.index(4) {
            0 => Motor::speed(self.vector(3.0).x),
            1 => Motor::speed(self.vector(3.0).x).strength(self.size(100.0)),
            2 => Motor::position(self.vector(1.0).x).frequency(self.size(5.0), self.size(1.0)),
            _ => Motor::position(self.vector(1.0).x).gains(self.size(1000.0), self.size(100.0)),
        }
    }

    pub fn joint(&mut self) -> Joint {
        let (anchor, axis, low, high) = (self.point(), self.vector(1.0), -self.size(1.0), self.size(4.0));
        let joint = match self.random.index(7) {
            0 => Joint::weld(),
            1 => Joint::revolute(anchor, axis),
            2 => Joint::prismatic(anchor, axis),
            3 => Joint::swing_twist(anchor, axis).cone(self.size(3.0)),
            4 => Joint::distance(anchor, self.point()),
            5 => Joint::six_axis(anchor, self.rotation()).limits_on(self.of(Axis::ALL), low, high),
            _ => Joint::from_frames(JointKind::Ball, self.transform(), self.transform()),
        };
        match self.random.index(6) {
            0 => joint.limits(low, high),
            1 => joint.motor(self.motor()),
            2 => joint.collides(true),
            _ => joint,
        }
    }
}
