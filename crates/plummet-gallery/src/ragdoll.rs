//! A powered figure that walks on a hook, beside a limp one that falls down the stairs.

use crate::cast::Actor;
use plummet_sketch::prelude::*;

const HOOK: [f32; 3] = [-1.5, 0.08, 0.6];
const STAIRS: u8 = 6;

pub struct Puppets {
    actor: Actor,
    form: Ragdoll,
    puppet: RagdollHandle,
    faller: RagdollHandle,
    strength: Param<f32>,
    capsules: Param<bool>,
}

impl Sketch for Puppets {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A powered figure walks on a hook, and a limp one falls down the stairs");
        stage.help("Space", "lets the hips go, or hangs them up again");
        stage.camera = Camera::fixed([0.6, 2.1, 6.0], [0.0, 1.1, 0.0]);
        stage.world.set_ground(0.0)?;
        for stair in (1..=STAIRS).map(f32::from) {
            let block = Body::fixed(Shape::cuboid(1.6, 0.2 * stair, 0.3));
            stage.add(block.at([1.2, 0.1 * stair, 0.6 - 0.3 * stair]), 0xB9B2A4)?;
        }
        let actor = Actor::chosen(stage)?;
        let form = actor.ragdoll();
        let [puppet, faller] = ["puppet", "faller"].map(|name| stage.world.add_ragdoll(form.clone().name(name)));
        let (strength, capsules) = (stage.number("strength", 140.0, 0.0..=500.0), stage.switch("capsules", false));
        let mut sketch = Self { actor, form, puppet: puppet?, faller: faller?, strength, capsules };
        sketch.toggle_hook(stage)?;
        sketch.push_off(stage)?;
        Ok(sketch)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::Space) || (stage.is_unattended() && stage.every(6.0)) {
            self.toggle_hook(stage)?;
        }
        if stage.is_unattended() && stage.every(4.0) {
            self.push_off(stage)?;
        }
        let target = self.on_hook(stage.time() + stage.dt())?;
        let mut puppet = stage.world.ragdoll_mut(self.puppet)?;
        puppet.drive(&target, self.strength.get())?;
        puppet.follow(&target)?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.bodies();
        for (number, ragdoll) in [self.puppet, self.faller].into_iter().enumerate() {
            canvas.fill(Look::new(Color::palette(number)).roughness(0.7));
            if self.capsules.get() {
                canvas.limbs(ragdoll)
            } else {
                canvas.ragdoll(ragdoll, &self.actor.figure)
            };
        }
        Ok(())
    }
}

impl Puppets {
    fn on_hook(&self, time: f32) -> Result<Posture> {
        self.actor.posture(time, Pose::new(HOOK, Quat::from_axis_angle(Vec3::Y, 0.9)))
    }

    fn toggle_hook(&self, stage: &mut Stage) -> Result<()> {
        let Some(hips) = stage.world.ragdoll(self.puppet)?.limbs().next() else { return Ok(()) };
        if stage.world.body(hips.body)?.kind() == BodyKind::Kinematic {
            return stage.world.body_mut(hips.body)?.set_kind(BodyKind::Dynamic);
        }
        let posture = self.on_hook(stage.time())?;
        stage.world.ragdoll_mut(self.puppet)?.teleport(&posture)?;
        stage.world.body_mut(hips.body)?.set_kind(BodyKind::Kinematic)
    }

    /// Makes the limp one anew, in mid-stride at the top of the stairs and leaning over them.
    fn push_off(&mut self, stage: &mut Stage) -> Result<()> {
        let (time, lean) = (stage.random.range(0.1, 1.0), stage.random.range(0.2, 0.4));
        let top = [1.2, 0.2 * f32::from(STAIRS) + 0.1, 0.6 - 0.3 * f32::from(STAIRS)];
        let leaning = |ago: f32| {
            let tilt = Quat::from_axis_angle(Vec3::X, lean - 1.5 * ago);
            self.actor.posture(time - ago, Pose::new(top, tilt))
        };
        let form = self.form.clone().posed(&leaning(0.0)?).moving_from(&leaning(0.02)?, 0.02);
        stage.world.remove_ragdoll(self.faller)?;
        self.faller = stage.world.add_ragdoll(form.linear_velocity([0.0, 0.0, 0.6]).name("faller"))?;
        Ok(())
    }
}
