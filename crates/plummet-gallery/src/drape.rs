//! A cloth that falls over a still life, balls full of air, and a curtain in the wind.

use crate::fabric;
use plummet_sketch::prelude::*;
use std::f32::consts::FRAC_PI_2;

/// In seconds.
const ROUND: f32 = 6.0;
const RAIL: Vec3 = Vec3::new(0.0, 2.9, -2.6);

pub struct Drape {
    mesh: SoftMesh,
    cloth: SoftBodyHandle,
    curtain: SoftBodyHandle,
    balls: Vec<SoftBodyHandle>,
    patterns: [Texture; 2],
    bend: Param<f32>,
    pressure: Param<f32>,
    wind: Param<f32>,
}

impl Sketch for Drape {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A cloth falls over a still life, beside balls full of air and a curtain in the wind");
        stage.help("Space", "drops the cloth again");
        stage.camera = Camera::fixed([2.2, 2.7, 5.6], [0.0, 1.05, -0.3]);
        build_still_life(stage)?;
        let cells = stage.integer("cells", 36, 4..=120).get() as u32;
        let mesh = SoftMesh::plane(2.6, 2.6, [cells; 2])?;
        let (skin, mut balls) = (SoftMesh::icosphere(0.34, 2)?, Vec::new());
        for place in [[-2.0, 1.6, 0.9], [2.2, 2.3, 0.0]] {
            balls.push(stage.world.add_soft_body(SoftBody::new(&skin).at(place))?);
        }
        Ok(Self {
            cloth: drop_cloth(stage, &mesh)?,
            curtain: hang_curtain(stage)?,
            patterns: [fabric::gingham(0xC22E2A, 10)?, fabric::stripes(0x2F6690, 7)?],
            bend: stage.number("bend", 0.0, 0.0..=1.0),
            pressure: stage.number("pressure", 6.0, 0.0..=30.0),
            wind: stage.number("wind", 1.4, 0.0..=10.0),
            mesh,
            balls,
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::Space) || (stage.is_unattended() && stage.every(ROUND)) {
            stage.world.remove_soft_body(self.cloth)?;
            self.cloth = drop_cloth(stage, &self.mesh)?;
        }
        let gust = self.wind.get() * (1.0 + 0.6 * libm::sinf(2.1 * stage.time()));
        stage.world.soft_body_mut(self.curtain)?.set_wind(Vec3::new(0.8, 0.0, -0.6) * gust)?;
        stage.world.soft_body_mut(self.cloth)?.set_bend(self.bend.get())?;
        for &ball in &self.balls {
            stage.world.soft_body_mut(ball)?.set_pressure(self.pressure.get())?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.bodies().fill(Look::new(Color::WHITE).roughness(0.9));
        canvas.textured_soft_body(self.cloth, &self.patterns[0]).textured_soft_body(self.curtain, &self.patterns[1]);
        for (&ball, color) in self.balls.iter().zip([0x1F8A8A, 0xE9B44C]) {
            canvas.fill(Look::new(color).roughness(0.35)).soft_body(ball);
        }
        let [left, right] = [-1.9, 1.9].map(|x| RAIL + Vec3::X * x);
        canvas.fill(0x4A3B2F).line(left, right, 0.035);
        [left, right].into_iter().for_each(|top| _ = canvas.line(top, Vec3 { y: 0.0, ..top }, 0.035));
        Ok(())
    }
}

fn build_still_life(stage: &mut Stage) -> Result<()> {
    stage.world.set_ground(0.0)?;
    stage.add(Body::fixed(Shape::cylinder(0.22, 0.7)).at([0.0, 0.35, 0.0]), 0xB9B2A4)?;
    stage.add(
        Body::fixed(Shape::sphere(0.45)).at([0.0, 1.1, 0.0]).friction(1.0),
        Look::metal(0xD9A441).roughness(0.3),
    )?;
    let turned = Quat::from_axis_angle(Vec3::Y, 0.5);
    stage.add(Body::fixed(Shape::cuboid(0.55, 0.7, 0.55)).at([0.85, 0.35, 0.5]).rotated(turned), 0xC98A4B).map(drop)
}

fn drop_cloth(stage: &mut Stage, mesh: &SoftMesh) -> Result<SoftBodyHandle> {
    let turn = Quat::from_axis_angle(Vec3::Y, stage.random.range(0.2, 1.2)) * Quat::from_axis_angle(Vec3::X, 0.12);
    stage
        .world
        .add_soft_body(SoftBody::new(mesh).at([0.0, 2.5, 0.0]).rotated(turn).mass(2.0).wind(Vec3::ZERO).name("cloth"))
}

/// It hangs from seven rings, which are drawn together so that it falls in pleats.
fn hang_curtain(stage: &mut Stage) -> Result<SoftBodyHandle> {
    let flat = SoftMesh::plane(3.0, 2.4, [30, 14])?;
    let pleat = |&at: &Vec3| at + Vec3::Y * (0.09 * libm::cosf(at.x * 4.0 * std::f32::consts::PI));
    let mesh = SoftMesh::new(flat.positions().iter().map(pleat), flat.triangles().iter().copied())?;
    let upright =
        SoftBody::new(&mesh.with_uvs(flat.uvs().iter().copied())?).rotated(Quat::from_axis_angle(Vec3::X, FRAC_PI_2));
    let curtain = upright.at(RAIL - Vec3::new(0.0, 1.23, 0.09)).pinned(|at| at.z < -1.19 && at.y > 0.089);
    stage.world.add_soft_body(curtain.mass(2.0).name("curtain"))
}
