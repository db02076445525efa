//! Tests of whole sketches, which need the pictures and takes that are otherwise only written to files.

mod drawing;
mod looks;
mod objects;
mod playing;

use crate::prelude::*;
use crate::{Player, Program};

/// A sketch that is all default but for its drawing.
struct Drawn(fn(&mut Canvas));

impl Sketch for Drawn {
    fn setup(_: &mut Stage) -> Result<Self> {
        Ok(Self(|canvas| _ = canvas.world()))
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        self.0(canvas);
        Ok(())
    }
}

fn program(setup: impl Fn(&mut Stage) -> Result<()> + 'static) -> Program {
    Program::new("test", move |stage| setup(stage).and_then(|()| Drawn::setup(stage)))
}

fn run(player: &mut Player, steps: u32) {
    (0..steps).for_each(|_| player.step().unwrap());
}
