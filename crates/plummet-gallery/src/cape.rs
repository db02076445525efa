//! A figure that walks in a circle, with a cape that its chest carries.

use crate::mannequin;
use plummet_sketch::prelude::*;

/// In metres, and in m/s.
const RADIUS: f32 = 1.4;
const PACE: f32 = 1.7;
const LENGTH: f32 = 1.1;
const COLLAR: f32 = 1.47;

pub struct Cape {
    figure: Figure,
    wearer: RagdollHandle,
    cape: SoftBodyHandle,
    is_limp: bool,
    follows_skin: bool,
    sway: Param<f32>,
}

impl Sketch for Cape {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A cape that a walking figure's skeleton carries");
        stage.help("Space", "lets the figure go limp, or stands it up");
        stage.help("F", "takes the cape's leashes off, or puts them on");
        stage.camera = Camera::fixed([0.0, 2.0, 4.6], [0.0, 0.8, 0.0]);
        stage.world.set_ground(0.0)?;
        let figure = mannequin::figure()?;
        let wearer = stage.world.add_ragdoll(mannequin::ragdoll(&figure).room_for(mannequin::WALK))?;
        let cape = stage.world.add_soft_body(tailor(&figure.rest())?)?;
        let sway = stage.number("sway", 1.0, 0.0..=2.0);
        let sketch = Self { figure, wearer, cape, is_limp: false, follows_skin: true, sway };
        sketch.set_stance(stage).map(|()| sketch)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let is_due = stage.every(10.0) || (!self.is_limp && stage.time() % 10.0 > 7.5);
        if stage.pressed(Key::Space) || (stage.is_unattended() && is_due) {
            self.is_limp ^= true;
            self.set_stance(stage)?;
        }
        self.follows_skin ^= stage.pressed(Key::F);
        let mut posture = stage.world.ragdoll(self.wearer)?.posture();
        if !self.is_limp {
            posture = self.walking(stage.time() + stage.dt())?;
            stage.world.ragdoll_mut(self.wearer)?.follow(&posture)?;
        }
        let mut cape = stage.world.soft_body_mut(self.cape)?;
        cape.set_follows_skin(self.follows_skin && !self.is_limp);
        cape.set_sway_scale(self.sway.get()).and(cape.follow(&posture))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas
            .ground()
            .ragdoll(self.wearer, &self.figure)
            .fill(Look::new(Color::WHITE).roughness(0.7))
            .soft_body(self.cape);
        Ok(())
    }
}

impl Cape {
    fn walking(&self, time: f32) -> Result<Posture> {
        let (turn, strides) = (Quat::from_axis_angle(Vec3::Y, time * PACE / RADIUS), time * PACE / mannequin::STRIDE);
        Ok(self.figure.cycle(mannequin::WALK, strides)?.at(turn * Vec3::X * -RADIUS).rotated(turn))
    }

    /// Lets every limb fall, or puts the figure and its cape back on their way.
    fn set_stance(&self, stage: &mut Stage) -> Result<()> {
        let limbs: Vec<_> = stage.world.ragdoll(self.wearer)?.limbs().map(|limb| limb.body).collect();
        let kind = if self.is_limp { BodyKind::Dynamic } else { BodyKind::Kinematic };
        if !self.is_limp {
            let posture = self.walking(stage.time())?;
            stage.world.ragdoll_mut(self.wearer)?.teleport(&posture)?;
            stage.world.soft_body_mut(self.cape)?.snap(&posture)?;
        }
        limbs.into_iter().try_for_each(|limb| stage.world.body_mut(limb)?.set_kind(kind))
    }
}

/// A part of a cone round the back, with a gold hem. The lower it is, the further it may sway.
fn tailor(posture: &Posture) -> Result<SoftBody> {
    let flat = SoftMesh::plane(1.0, 1.0, [16, 18])?;
    let cut = |&[across, down]: &[f32; 2]| {
        let (flare, angle) = (down.sqrt(), 2.5 * (across - 0.5));
        Vec3::new(
            (0.14 + 0.32 * flare) * libm::sinf(angle),
            COLLAR - LENGTH * down,
            -(0.11 + 0.22 * flare) * libm::cosf(angle),
        )
    };
    let dye = |&[_, down]: &[f32; 2]| if down > 0.93 { [0.85, 0.5, 0.06] } else { [0.02, 0.2, 0.24] };
    let mesh = SoftMesh::new(flat.uvs().iter().map(cut), flat.triangles().iter().copied())?;
    let cape = SoftBody::new(&mesh.with_colors(flat.uvs().iter().map(dye))?).carried_by(posture, |_| Some("chest"));
    let worn = cape.pinned(|at| at.y > COLLAR - 0.01).sway(|at| 0.7 * (COLLAR - at.y)).back_stop(0.1);
    Ok(worn.max_stretch(1.02).mass(0.5).wind(Vec3::ZERO).name("cape"))
}
