//! A raft of cloth that carries crates on a swell, under a sounding line and through a gate.

use crate::fabric;
use plummet_sketch::prelude::*;

const DEPTH: f64 = 2.0;
/// The tide turns once the raft is this far from the gate, in metres.
const REACH: f64 = 3.0;
const SOUNDER: [f64; 3] = [0.0, 2.4, 1.0];

pub struct Raft {
    raft: SoftBodyHandle,
    gate: BodyHandle,
    stripes: Texture,
    tide: f32,
    swell: Param<f32>,
    current: Param<f32>,
    density: Param<f32>,
}

impl Sketch for Raft {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A cloth raft with cargo drifts under a sounding line, and lights a gate");
        stage.camera = Camera::fixed([-3.2, 3.4, 6.8], [-0.4, 0.4, 0.0]);
        let bed = stage.world.set_ground(-DEPTH)?;
        stage.paint(bed, Look::new(0xCDBB94).roughness(0.9));
        let post = |z| Part::new(Shape::cylinder(0.09, 4.5)).at([0.0, 0.25, z]);
        let lintel = Part::new(Shape::cuboid(0.14, 0.14, 5.2)).at([0.0, 2.5, 0.0]);
        stage.add(Body::fixed(Shape::compound([post(-2.4), post(2.4), lintel])), 0x8A6A4A)?;
        let gate = stage.add(Body::fixed(Collider::new(Shape::cuboid(0.1, 2.0, 4.6)).sensor()), Color::NONE)?;
        let deck = SoftBody::new(&SoftMesh::plane(2.6, 2.4, [13, 12])?).at([-2.5, 0.1, 0.0]);
        let raft = stage.world.add_soft_body(deck.mass(60.0).bend(0.3).radius(0.04).friction(1.0).name("raft"))?;
        for (x, z, side) in [(-2.9, -0.3, 0.5), (-2.2, 0.35, 0.4), (-2.15, -0.45, 0.3)] {
            let cargo = Body::dynamic(Shape::cuboid(side, side, side)).density(90.0).friction(1.0);
            stage.add(cargo.at([x, 0.15 + 0.5 * side, z]), 0xC98A4B)?;
        }
        stage.world.set_water(Water::new(0.0))?;
        Ok(Self {
            raft,
            gate,
            stripes: fabric::stripes(0xE0622F, 6)?,
            tide: 1.0,
            swell: stage.number("swell", 0.14, 0.0..=0.5),
            current: stage.number("current", 0.5, 0.0..=2.0),
            density: stage.number("density", 250.0, 50.0..=2000.0),
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let place = stage.world.soft_body(self.raft)?.center_of_mass();
        if place.x.abs() > REACH {
            self.tide = -place.x.signum() as f32;
        }
        let flow = [self.tide * self.current.get(), 0.0, -0.2 * place.z as f32];
        stage.world.set_water(Water::new(0.0).flow(flow).waves(Waves::new(self.swell.get(), 5.0)))?;
        stage.world.soft_body_mut(self.raft)?.set_density(self.density.get())?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let (world, bottom) = (&canvas.stage().world, Point::new(SOUNDER[0], -DEPTH, SOUNDER[2]));
        canvas.bodies().fill(Look::new(Color::WHITE).roughness(0.8)).textured_soft_body(self.raft, &self.stripes);
        let sounding = world.ray(SOUNDER, bottom)?.first().map_or(bottom, |hit| hit.point);
        canvas.fill(0x2B2F36).line(SOUNDER, sounding, 0.012).at(sounding + Vec3::Y * 0.07).sphere(0.07);
        let is_lit = world.body(self.gate)?.visitors().contains(&self.raft.into());
        canvas.fill(if is_lit { 0xFFD23F } else { 0x6B7484 }).at([0.0, 2.72, 0.0]).sphere(0.17);
        let WaterMesh { vertices, triangles, .. } = world.water_mesh([8.0, -12.0], [44.0; 2], 128)?;
        let surface = Mesh::new(vertices.into_iter().map(Point::to_vec3), triangles)?.two_sided();
        canvas.at(Point::ORIGIN).fill(Look::new(Color::hex(0x2C7C96).opacity(0.72)).roughness(0.25)).mesh(&surface);
        Ok(())
    }
}
