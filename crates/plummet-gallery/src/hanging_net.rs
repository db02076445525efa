//! An uneven net of wires that hangs from a few threads, after Gego's Reticulárea. It catches balls, and is a sheet whose
//! edges alone are drawn.

use plummet_sketch::prelude::*;
use std::collections::{BTreeSet, VecDeque};

const CELLS: [u32; 2] = [18, 11];
/// Where each thread holds it, as a share of the width and the depth, and how high that is in metres.
const THREADS: [([f32; 2], f32); 9] = [
    ([0.0, 0.0], 3.0),
    ([0.35, 0.0], 3.3),
    ([0.7, 0.0], 2.9),
    ([1.0, 0.0], 3.2),
    ([0.0, 1.0], 2.1),
    ([0.3, 1.0], 1.8),
    ([0.65, 1.0], 2.2),
    ([1.0, 1.0], 2.0),
    ([0.5, 0.45], 2.9),
];
const MOST_BALLS: usize = 6;

pub struct HangingNet {
    net: SoftBodyHandle,
    wires: BTreeSet<[usize; 2]>,
    /// Each with its vertex and the place that it sways about.
    threads: Vec<(usize, Vec3)>,
    balls: VecDeque<BodyHandle>,
    sway: Param<f32>,
}

impl Sketch for HangingNet {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("An uneven net of wires on a few threads, which catches balls");
        stage.help("Space", "drops a ball");
        (stage.camera, stage.lighting) = (Camera::fixed([1.2, 2.6, 6.2], [0.0, 1.8, 0.0]), Lighting::Studio);
        stage.world.set_ground(0.0)?;
        let even = SoftMesh::plane(5.4, 3.2, CELLS)?;
        let knots: Vec<Vec3> = even.positions().iter().map(|&at| at + stage.random.vector(0.09)).collect();
        let mesh = SoftMesh::new(knots, even.triangles().iter().copied())?;
        let net = stage.world.add_soft_body(SoftBody::new(&mesh).at([0.0, 2.5, 0.0]).mass(3.0).name("net"))?;
        let sides = mesh.triangles().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let thread = |([across, deep], height): ([f32; 2], f32)| {
            let vertex =
                ((deep * CELLS[1] as f32) as u32 * (CELLS[0] + 1) + (across * CELLS[0] as f32) as u32) as usize;
            (vertex, Vec3 { y: height, ..mesh.positions()[vertex].scale(Vec3::new(0.82, 0.0, 0.68)) })
        };
        Ok(Self {
            net,
            wires: sides.map(|[a, b]| [a.min(b) as usize, a.max(b) as usize]).collect(),
            threads: THREADS.map(thread).into(),
            balls: VecDeque::new(),
            sway: stage.number("sway", 0.06, 0.0..=0.3),
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        for (i, &(vertex, home)) in self.threads.iter().enumerate() {
            let target = home + Vec3::Y * (self.sway.get() * libm::sinf(stage.time() + 1.7 * i as f32));
            let place = stage.world.soft_body(self.net)?.position(vertex)?;
            let eased = place.lerp(target.into(), 0.05);
            stage.world.soft_body_mut(self.net)?.move_to(vertex, eased)?;
        }
        if stage.pressed(Key::Space) || (stage.is_unattended() && stage.every(1.3)) {
            self.drop_ball(stage)?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let knots: Vec<Point> =
            canvas.stage().world.soft_body(self.net)?.positions_between_steps(canvas.blend()).collect();
        canvas.bodies().fill(Look::metal(0xC9CCD1).roughness(0.5));
        self.wires.iter().for_each(|&[from, to]| _ = canvas.line(knots[from], knots[to], 0.007));
        self.threads
            .iter()
            .for_each(|&(vertex, _)| _ = canvas.line(knots[vertex], knots[vertex] + Vec3::Y * 9.0, 0.004));
        knots.iter().for_each(|&knot| _ = canvas.at(knot).sphere(0.018));
        Ok(())
    }
}

impl HangingNet {
    fn drop_ball(&mut self, stage: &mut Stage) -> Result<()> {
        if self.balls.len() == MOST_BALLS {
            self.balls.pop_front().into_iter().try_for_each(|oldest| stage.world.remove_body(oldest))?;
        }
        let place = [stage.random.range(-1.7, 1.7), 3.9, stage.random.range(-0.7, 0.1)];
        let ball = Body::dynamic(Shape::sphere(stage.random.range(0.12, 0.2))).mass(1.0).at(place);
        let color = Color::palette(stage.random.index(8));
        self.balls.push_back(stage.add(ball, color)?);
        Ok(())
    }
}
