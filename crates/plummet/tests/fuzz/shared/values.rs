//! Random arguments that both dimensions have.

use super::*;
use crate::dice::Dice;
use crate::handles::Handles;
use std::any::Any;

pub struct Values<'a> {
    dice: Dice,
    /// How many of the world's lengths make a metre.
    pub unit: f32,
    /// This world's handles, and how many there were when the call was first made.
    own: (&'a Handles, usize),
    foreign: &'a Handles,
}

impl std::ops::Deref for Values<'_> {
    type Target = Dice;

    fn deref(&self) -> &Dice {
        &self.dice
    }
}

impl<'a> Values<'a> {
    pub fn new(dice: Dice, unit: f32, own: (&'a Handles, usize), foreign: &'a Handles) -> Self {
        Self { dice, unit, own, foreign }
    }

    /// Keeps a handle for later calls, by which time it may be stale.
    pub fn keep<H: Any + PartialEq>(&self, handle: H) {
        self.own.0.keep(handle);
    }

    /// Those that earlier calls have kept, oldest first.
    pub fn kept<H: Any + Copy>(&self) -> Vec<H> {
        self.own.0.among_first(self.own.1)
    }

    /// Usually one of the live ones, or else one that may be stale, or another world's. With none, the call ends.
    pub fn handle<H: Any + Copy + PartialEq>(&self, live: impl IntoIterator<Item = H>) -> Result<H> {
        let handle = match self.index(12) {
            0 => self.pick(self.kept()),
            1 => self.pick(self.foreign.among_first(usize::MAX)),
            _ => self.pick(live).inspect(|&handle| self.keep(handle)),
        };
        handle.ok_or_else(|| Error::new(ErrorKind::Unsupported, "there is no handle to call with"))
    }

    pub fn body_of(&self, world: &World) -> Result<BodyHandle> {
        self.handle(world.bodies().map(|body| body.handle()).chain(world.ground()).chain(unlisted_bodies(world, self)))
    }

    /// Usually a little under so many metres, or anything else that has one length in it.
    pub fn length(&self, usual: f32) -> f32 {
        self.size(usual * self.unit)
    }

    pub fn vector(&self, usual: f32) -> Vector {
        self.components::<DIMENSIONS>(usual * self.unit).into()
    }

    pub fn vectors(&self, count: usize, usual: f32) -> Vec<Vector> {
        let scale = self.spoil(1.0);
        let mut all = self.list(self.about(count), || {
            Vector::from([0.0; DIMENSIONS].map(|_| self.between(-usual, usual) * self.unit * scale))
        });
        if let Some(&first) = all.first() {
            let place = self.index(all.len());
            all[place] = if self.one_in(8) { first } else { self.vector(usual) };
        }
        all
    }

    /// Now and then the very same one, so that things coincide.
    pub fn point(&self) -> Point {
        let middle = Point::ORIGIN + Vector::Y * (1.5 * self.unit);
        if self.one_in(16) { middle } else { middle + self.vector(2.0) }
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.point(), self.rotation())
    }

    pub fn transform(&self) -> Transform {
        Transform::new(self.vector(0.5), self.rotation())
    }

    pub fn kind(&self) -> BodyKind {
        if self.one_in(3) { self.of([BodyKind::Static, BodyKind::Kinematic]) } else { BodyKind::Dynamic }
    }

    pub fn shape(&self) -> Result<Shape> {
        Ok(match self.index(10) {
            0 => self.shape()?.scaled(self.components::<DIMENSIONS>(1.5)),
            1 => self.plain_shape()?.scaled(Vector::splat(self.size(1.5))),
            2 => Shape::compound(self.list(self.about(2), || self.part()).into_iter().collect::<Result<Vec<_>>>()?),
            _ => self.plain_shape()?,
        })
    }

    fn part(&self) -> Result<Part> {
        let part = Part::new(self.shape()?).at(self.vector(0.4));
        Ok(with_some!(self, part, rotated(self.rotation()), density(self.size(DENSITY))))
    }

    pub fn fracture(&self) -> Fracture {
        let fracture = Fracture::new(self.count(1 + self.index(4))).seed(self.bits());
        with_some!(self, fracture, around(self.point()), burst(self.length(3.0)))
    }
}
