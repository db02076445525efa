//! Crates that cannot turn: they slide, stack and sleep, and each can be saved and put back.

use plummet_sketch::prelude::*;

/// When the scene, left alone, shoves the pile and rewinds it, in seconds from the start of the drop.
const SHOVE_AT: f32 = 3.5;
const REWIND_AT: f32 = 11.0;

pub struct Crates {
    saved: Vec<(BodyHandle, SavedBody)>,
    dropped_at: f32,
}

impl Sketch for Crates {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Crates that cannot turn, shoved and put back");
        stage.help("Space", "shoves the crates");
        stage.help("R", "rewinds to the start");
        stage.camera = Camera::fixed([6.0, 5.6, 10.0], [0.0, 2.0, 0.0]);
        stage.lighting = Lighting::Studio;
        stage.world.set_ground(0.0)?;
        let mut saved = Vec::new();
        for i in 0..stage.integer("count", 8, 1..=40).get() {
            let side = 0.6 + 0.16 * (i % 3) as f32;
            let place = [stage.random.range(-0.8, 0.8), 1.2 + 1.1 * i as f32, stage.random.range(-0.8, 0.8)];
            let body = Body::dynamic(Shape::cuboid(side, side, side)).at(place).mass(2.0).friction(0.7);
            let id = stage.world.add_body(body.locks(Locks::NO_TURNING).name(format!("crate {i}")))?;
            saved.push((id, stage.world.body(id)?.save()));
        }
        Ok(Self { saved, dropped_at: 0.0 })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let cue = |key, seconds| stage.pressed(key) || stage.is_unattended() && stage.at(self.dropped_at + seconds);
        let (shove, rewind) = (cue(Key::Space, SHOVE_AT), cue(Key::R, REWIND_AT));
        for (id, saved) in &self.saved {
            if shove {
                let impulse = [stage.random.range(-3.0, 3.0), 5.0, stage.random.range(-3.0, 3.0)];
                stage.world.body_mut(*id)?.apply_impulse(impulse)?;
            }
            if rewind {
                stage.world.body_mut(*id)?.restore(*saved)?;
                self.dropped_at = stage.time();
            }
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.ground();
        let mut asleep = 0;
        for (i, &(id, _)) in self.saved.iter().enumerate() {
            let sleeps = canvas.stage().world.body(id)?.is_asleep();
            canvas.fill(Color::palette(i).mix(0x56607A, if sleeps { 0.45 } else { 0.0 })).body(id);
            asleep += usize::from(sleeps);
        }
        canvas.pen().align(Align::Right).text(format!("{asleep} of {} asleep", self.saved.len()), [930.0, 510.0], 24.0);
        Ok(())
    }
}
