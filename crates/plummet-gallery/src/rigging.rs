//! A rope with a weight, a chain and a vine in one wind. All three are ropes, and are drawn from their segments.

use plummet_sketch::prelude::*;
use std::f32::consts::FRAC_PI_2;

const BEAM: f32 = 3.2;
/// Of the chain, in metres.
const LINK: f32 = 0.15;

pub struct Rigging {
    rope: SoftBodyHandle,
    chain: SoftBodyHandle,
    vine: SoftBodyHandle,
    strands: Texture,
    wind: Param<f32>,
    bend: Param<f32>,
}

impl Sketch for Rigging {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A rope that bears 100 kg, a chain whose links interlock, and a leafy vine");
        stage.help("Space", "twists the vine");
        stage.camera = Camera::fixed([1.0, 2.0, 6.0], [0.0, 1.7, 0.0]);
        stage.world.set_ground(0.0)?;
        let post = |x| Part::new(Shape::cuboid(0.16, BEAM + 0.1, 0.16)).at([x, 0.5 * BEAM + 0.05, 0.0]);
        let beam = Part::new(Shape::cuboid(6.2, 0.18, 0.2)).at([0.0, BEAM + 0.09, 0.0]);
        stage.add(Body::fixed(Shape::compound([post(-2.9), post(2.9), beam])).group("frame"), 0x8A6A4A)?;
        stage.world.ignore_collisions("frame", "lines")?;
        let strand = |round: u32, along: u32| Color::hex(if (round + along) % 8 < 6 { 0xD8B984 } else { 0x8C6C3F });
        Ok(Self {
            rope: hang_weight(stage)?,
            chain: hang_chain(stage)?,
            vine: hang_vine(stage)?,
            strands: Texture::from_fn(16, 256, strand)?,
            wind: stage.number("wind", 4.0, 0.0..=20.0),
            bend: stage.number("bend", 0.02, 0.0..=1.0),
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let wind = Vec3::new(libm::sinf(0.9 * stage.time()), 0.0, libm::sinf(1.3 * stage.time())) * self.wind.get();
        for line in [self.rope, self.chain, self.vine] {
            stage.world.soft_body_mut(line)?.set_wind(wind)?;
        }
        let twist = stage.dt() * if stage.held(Key::Space) { 4.0 } else { 0.0 };
        let mut vine = stage.world.soft_body_mut(self.vine)?;
        vine.set_bend(self.bend.get()).and(vine.twist(0, twist))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let (world, blend) = (&canvas.stage().world, canvas.blend());
        canvas.bodies().fill(Look::new(Color::WHITE).roughness(0.9)).textured_soft_body(self.rope, &self.strands);
        canvas.fill(0x5B6B32).soft_body(self.vine).fill(Look::metal(0x8D96A3).roughness(0.35));
        for (i, link) in world.soft_body(self.chain)?.segments_between_steps(blend).enumerate() {
            // Every other link is rolled a quarter turn about the chain.
            canvas.at(link.pose).rotate(Quat::from_axis_angle(Vec3::Y, FRAC_PI_2 * (i % 2) as f32));
            canvas
                .scale([1.0, 1.7, 1.0])
                .rotate(Quat::from_axis_angle(Vec3::X, FRAC_PI_2))
                .torus(0.37 * LINK, 0.1 * LINK);
        }
        for (i, stem) in world.soft_body(self.vine)?.segments_between_steps(blend).enumerate() {
            canvas.fill(Color::hex(0x3F7D3A).mix(0x9CC45A, (i % 5) as f32 / 5.0)).at(stem.pose);
            canvas.rotate(Quat::from_axis_angle(Vec3::Y, 2.4 * i as f32) * Quat::from_axis_angle(Vec3::Z, 0.7));
            canvas.translate([0.15, 0.0, 0.0]).scale([0.14, 0.008, 0.075]).sphere(1.0);
        }
        Ok(())
    }
}

/// Through so many points of a curve that goes from 0 to 1, with those at the beam's height pinned.
fn line(points: u8, curve: impl Fn(f32) -> Vec3) -> SoftBody {
    SoftBody::rope((0..points).map(|i| curve(f32::from(i) / f32::from(points - 1))))
        .pinned(|at| at.y >= BEAM)
        .group("lines")
}

fn hang_weight(stage: &mut Stage) -> Result<SoftBodyHandle> {
    let (top, way) = (Vec3::new(-1.8, BEAM, 0.0), Vec3::new(0.15, -0.85, 0.5).normalize());
    let weight = stage.add(Body::dynamic(Shape::sphere(0.28)).mass(100.0).at(top + way * 2.45), 0xD2603F)?;
    let rope = line(28, |share| top + way * (2.2 * share)).tied_to(weight, |at| (at - top).length() > 2.19);
    stage.world.add_soft_body(rope.radius(0.035).name("rope"))
}

/// It starts as a V.
fn hang_chain(stage: &mut Stage) -> Result<SoftBodyHandle> {
    let arm = Vec3::new(1.0, 1.85, 0.0).normalize() * (14.0 * LINK);
    let vee = |share: f32| {
        Vec3::new(0.1 + arm.x * (2.0 * share - 1.0), BEAM - arm.y * (1.0 - (2.0 * share - 1.0).abs()), 0.0)
    };
    stage.world.add_soft_body(line(29, vee).mass(6.0).radius(0.06).name("chain"))
}

fn hang_vine(stage: &mut Stage) -> Result<SoftBodyHandle> {
    let curl = |share: f32| {
        Vec3::new(2.0 + 0.12 * libm::sinf(11.0 * share), BEAM - 2.5 * share, 0.1 * libm::sinf(8.0 * share))
    };
    stage.world.add_soft_body(line(30, curl).mass(0.4).radius(0.02).name("vine"))
}
