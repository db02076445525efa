//! A heap that no code would build twice alike: it settles, is kept, is wrecked, and comes back stone for stone.

use plummet_sketch::prelude::*;

/// In the working folder.
const FILE: &str = "heap.plummet";

pub struct Heap {
    settled: Option<Snapshot>,
    /// When it was last whole, in seconds.
    since: f32,
}

impl Sketch for Heap {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A heap that is kept in a snapshot, wrecked and restored");
        stage.help("Space", "wrecks it");
        stage.help("R", "restores it");
        stage.help("S", "saves it as heap.plummet, where the next start finds it");
        stage.camera = Camera::orbit([0.0, 3.0, 7.5], [0.0, 0.6, 0.0], 0.1);
        let mut settled = None;
        if std::path::Path::new(FILE).exists() {
            match Snapshot::load(FILE).and_then(|found| stage.world.restore(&found).map(|()| found)) {
                Ok(found) => settled = Some(found),
                Err(error) => stage.warn(error),
            }
        }
        if settled.is_none() {
            pour(stage)?;
        }
        Ok(Self { settled, since: 0.0 })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::S) || (self.settled.is_none() && stage.world.counts().awake_bodies == 0) {
            stage.let_go();
            (self.settled, self.since) = (Some(stage.world.snapshot()), stage.time());
        }
        let cue = |delay: f32| self.settled.is_some() && stage.is_unattended() && stage.at(self.since + delay);
        let (wrecks, restores) = (stage.pressed(Key::Space) || cue(1.0), stage.pressed(Key::R) || cue(3.5));
        if wrecks {
            let ball = Body::dynamic(Shape::sphere(0.5)).density(7800.0).at([-6.0, 1.0, stage.random.range(-0.4, 0.4)]);
            stage.world.add_body(ball.linear_velocity([14.0, 1.5, 0.0]))?;
        }
        if let Some(settled) = &self.settled {
            if stage.pressed(Key::S) {
                settled.save(FILE).unwrap_or_else(|error| stage.warn(error));
            }
            if restores {
                stage.let_go();
                stage.world.restore(settled)?;
                self.since = stage.time();
            }
        }
        stage.drag_bodies()
    }
}

fn pour(stage: &mut Stage) -> Result<()> {
    stage.world.set_ground(0.0)?;
    stage.world.set_drag(0.8)?;
    for i in 0..60 {
        let corners: Vec<Vec3> = (0..14).map(|_| stage.random.direction().scale([0.5, 0.2, 0.42].into())).collect();
        let place = Vec3::new(stage.random.range(-0.6, 0.6), 0.3 + 0.4 * i as f32, stage.random.range(-0.6, 0.6));
        stage.world.add_body(Body::dynamic(Shape::convex_hull(corners)?).at(place).friction(1.0))?;
    }
    Ok(())
}
