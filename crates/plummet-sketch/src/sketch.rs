//! What a sketch is.

use crate::{Canvas, Stage};
use plummet_core::Result;
use std::rc::Rc;

/// A scene, what happens in it, and how it looks.
///
/// Only [`setup`](Sketch::setup) and [`update`](Sketch::update) can change anything, and they run on a fixed clock. A
/// run therefore goes the same way however often it is drawn.
pub trait Sketch: 'static {
    /// Builds the scene on an empty stage. A restart calls this again.
    fn setup(stage: &mut Stage) -> Result<Self>
    where
        Self: Sized;

    /// Runs before each step of the world. Unless replaced, it lets the mouse drag bodies.
    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        stage.drag_bodies()
    }

    /// Draws one frame. Unless replaced, it draws the whole world.
    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.world();
        Ok(())
    }

    /// A hash of whatever the sketch simulates outside the world, which is mixed into the run's.
    fn state_hash(&self) -> u64 {
        0
    }
}

type Setup = dyn Fn(&mut Stage) -> Result<Box<dyn Sketch>>;

/// A sketch of any type with its name, ready to be set up any number of times.
#[derive(Clone)]
pub struct Program {
    name: String,
    pub(crate) setup: Rc<Setup>,
}

impl Program {
    /// `setup` is the sketch's own, or a closure that brings data to it.
    pub fn new<S: Sketch>(name: impl Into<String>, setup: impl Fn(&mut Stage) -> Result<S> + 'static) -> Self {
        Self { name: name.into(), setup: Rc::new(move |stage| Ok(Box::new(setup(stage)?))) }
    }

    /// What messages, takes and the window call it.
    pub fn name(&self) -> &str {
        &self.name
    }
}
