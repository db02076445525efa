//! Lets a test read what a scene keeps outside its world.

use plummet_sketch::prelude::*;
use plummet_sketch::{Player, Program};
use std::cell::{Ref, RefCell};
use std::rc::Rc;

pub struct Watched<S> {
    pub player: Player,
    scene: Rc<RefCell<Option<S>>>,
}

struct Shared<S>(Rc<RefCell<Option<S>>>);

impl<S: Sketch> Sketch for Shared<S> {
    fn setup(stage: &mut Stage) -> Result<Self> {
        Ok(Self(Rc::new(RefCell::new(Some(S::setup(stage)?)))))
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        self.0.borrow_mut().as_mut().unwrap().update(stage)
    }
}

impl<S: Sketch> Watched<S> {
    pub fn new() -> Self {
        let scene = Rc::new(RefCell::new(None));
        let slot = scene.clone();
        let setup = move |stage: &mut Stage| {
            slot.swap(&Shared::<S>::setup(stage)?.0);
            Ok(Shared(slot.clone()))
        };
        Self { player: Player::new(&Program::new("watched", setup)).unwrap(), scene }
    }

    /// The scene after so many more steps.
    pub fn after(&mut self, steps: u32) -> Ref<'_, S> {
        (0..steps).for_each(|_| self.player.step().unwrap());
        Ref::map(self.scene.borrow(), |scene| scene.as_ref().unwrap())
    }
}
