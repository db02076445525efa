//! Every kind of shape, poured over a mesh roof into a heightfield bowl.

use libm::{cosf, sinf};
use plummet_sketch::prelude::*;

pub struct Tumble {
    shapes: Vec<Shape>,
    count: Param<i32>,
    dropped: usize,
}

impl Sketch for Tumble {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Every kind of shape, poured into a bowl");
        stage.help("Space", "pours more while held");
        stage.camera = Camera::orbit([4.4, 6.2, 8.0], [0.0, 0.9, 0.0], 0.12);
        stage.world.set_ground(0.0)?;
        stage.add(Body::fixed(bowl()?), Look::new(0xB7C2CC).roughness(0.8))?;
        let corners = [[0.0, 1.5, 0.0], [0.8, 0.0, 0.0], [0.0, 0.0, -0.8], [-0.8, 0.0, 0.0], [0.0, 0.0, 0.8]];
        let spire = Shape::mesh(corners, [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]])?;
        stage.add(Body::fixed(spire), Look::metal(0xD9A441).roughness(0.3))?;
        Ok(Self { shapes: shapes(stage)?, count: stage.integer("count", 70, 1..=2000), dropped: 0 })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.every(0.05) && (self.dropped < self.count.get() as usize || stage.held(Key::Space)) {
            // A turning spout keeps each new body clear of the last few.
            let angle = 2.4 * self.dropped as f32;
            let body = Body::dynamic(self.shapes[self.dropped % self.shapes.len()].clone())
                .at([1.1 * cosf(angle), 6.0, 1.1 * sinf(angle)])
                .rotated(stage.random.rotation())
                .linear_velocity([0.0, -3.0, 0.0])
                .angular_velocity(stage.random.vector(3.0));
            stage.add(
                body.material(Material::new().rolling_resistance(0.03)),
                Look::new(Color::palette(self.dropped)).roughness(0.4),
            )?;
            self.dropped += 1;
        }
        stage.drag_bodies()
    }
}

/// A ring of hills, which dips below the ground outside it.
fn bowl() -> Result<Shape> {
    const SAMPLES: usize = 65;
    const SPACING: f32 = 0.16;
    let height = |i: usize| {
        let [x, z] = [i % SAMPLES, i / SAMPLES].map(|index| (index as f32 - 0.5 * (SAMPLES - 1) as f32) * SPACING);
        let from_crest = (x * x + z * z).sqrt() - 3.3;
        0.8 * libm::expf(-1.3 * from_crest * from_crest) - 0.05
    };
    Shape::heightfield(SAMPLES, SAMPLES, (0..SAMPLES * SAMPLES).map(height), [SPACING; 2])
}

fn shapes(stage: &mut Stage) -> Result<Vec<Shape>> {
    let cloud: Vec<Vec3> = (0..14).map(|_| stage.random.direction() * 0.42).collect();
    let tetrahedron = [[0.17, 0.17, 0.17], [0.17, -0.17, -0.17], [-0.17, 0.17, -0.17], [-0.17, -0.17, 0.17]];
    let weight = |y| Part::new(Shape::sphere(0.18)).at([0.0, y, 0.0]);
    Ok(vec![
        Shape::cuboid(0.5, 0.4, 0.6),
        Shape::sphere(0.28),
        Shape::capsule(0.17, 0.45),
        Shape::cylinder(0.27, 0.4),
        Shape::cone(0.3, 0.6),
        Shape::tapered_cylinder(0.3, 0.18, 0.45),
        Shape::tapered_capsule(0.24, 0.12, 0.4),
        Shape::rounded_cuboid(0.5, 0.5, 0.5, 0.1),
        Shape::convex_hull(cloud)?,
        Shape::rounded_hull(tetrahedron, 0.1)?,
        Shape::compound([weight(-0.28), Part::new(Shape::cylinder(0.06, 0.56)), weight(0.28)]),
        Shape::sphere(0.25).scaled([1.5, 0.7, 1.0]),
        chevron()?,
    ])
}

/// A concave prism, cut into convex pieces so that it can move.
fn chevron() -> Result<Shape> {
    let outline = [[0.0, 0.0], [0.3, -0.3], [0.45, -0.15], [0.0, 0.3], [-0.45, -0.15], [-0.3, -0.3]];
    let vertices = [0.12, -0.12].into_iter().flat_map(|z| outline.map(|[x, y]| [x, y, z]));
    let ends = (1..5).flat_map(|i| [[0, i, i + 1], [6, i + 7, i + 6]]);
    let sides = (0..6).map(|i| (i, (i + 1) % 6)).flat_map(|(a, b)| [[a, a + 6, b + 6], [a, b + 6, b]]);
    Shape::convex_decomposition(vertices, ends.chain(sides))
}
