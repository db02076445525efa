//! Crates from cork to nearly waterlogged, on a swell, which a current carries past a stone anchor.

use plummet_sketch::prelude::*;

const DEPTH: f64 = 2.2;
/// What has drifted this far downstream comes back as far upstream, in metres.
const REACH: f64 = 9.0;

pub struct Flotsam {
    swell: Param<f32>,
    current: Param<f32>,
    density: Param<f32>,
}

impl Sketch for Flotsam {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Crates that float by their density, on a swell and a current");
        stage.camera = Camera::fixed([1.0, 4.4, 9.5], [0.0, -0.3, 0.0]);
        let bed = stage.world.set_ground(-DEPTH)?;
        stage.paint(bed, Look::new(0xCDBB94).roughness(0.9));
        stage.add(Body::dynamic(anchor()).density(2600.0).at([1.5, -1.0, 1.6]), 0x4A4E55)?;
        for i in 0..5 {
            let heaviness = i as f32 / 4.0;
            let body = Body::dynamic(Shape::cuboid(1.0, 0.7, 1.0)).density(150.0 + 750.0 * heaviness);
            let body = body.at([1.6 * i as f32 - 4.0, 1.0, 0.0]).name(format!("crate {i}"));
            stage.add(body, Color::hex(0xF0CF8E).mix(0x8A4B26, heaviness))?;
        }
        let shapes =
            [Shape::sphere(0.35), Shape::cylinder(0.3, 0.9), Shape::cuboid(2.0, 0.1, 0.4), Shape::capsule(0.18, 1.4)];
        for i in 0..10 {
            let place = [1.7 * i as f32 - 8.0, stage.random.range(1.0, 2.0), [-2.4, 2.6, -4.2][i % 3]];
            let body = Body::dynamic(&shapes[i % shapes.len()]).density(stage.random.range(120.0, 550.0));
            let body = body.at(place).rotated(stage.random.rotation());
            stage.add(body, Color::palette(i))?;
        }
        let sketch = Self {
            swell: stage.number("swell", 0.25, 0.0..=0.8),
            current: stage.number("current", 0.35, -2.0..=2.0),
            density: stage.number("density", 1000.0, 500.0..=2000.0),
        };
        // Reading the parameters here would make each change a restart, so the first update brings them in.
        stage.world.set_water(Water::new(0.0))?;
        Ok(sketch)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let water = Water::new(0.0).density(self.density.get()).flow([self.current.get(), 0.0, 0.0]);
        stage.world.set_water(water.waves(Waves::new(self.swell.get(), 6.0)))?;
        let strays = stage.world.bodies().filter(|body| body.position().x.abs() > REACH);
        for (body, place) in strays.map(|body| (body.handle(), body.position())).collect::<Vec<_>>() {
            stage.world.body_mut(body)?.set_position([-0.99 * REACH.copysign(place.x), place.y, place.z])?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let WaterMesh { vertices, triangles, .. } = canvas.stage().world.water_mesh([0.0, -14.0], [48.0; 2], 128)?;
        let surface = Mesh::new(vertices.into_iter().map(Point::to_vec3), triangles)?.two_sided();
        canvas.world().fill(Look::new(Color::hex(0x2C7C96).opacity(0.72)).roughness(0.25)).mesh(&surface);
        Ok(())
    }
}

fn anchor() -> Shape {
    let across = Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2);
    Shape::compound([
        Part::new(Shape::tapered_cylinder(0.55, 0.35, 0.5)),
        Part::new(Shape::cylinder(0.07, 0.6)).at([0.0, 0.55, 0.0]),
        Part::new(Shape::capsule(0.06, 0.5)).at([0.0, 0.85, 0.0]).rotated(across),
    ])
}
