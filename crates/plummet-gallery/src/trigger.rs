//! A hoop that scores and a tray that counts, both by sensors, with a flash for each hard knock.

use libm::{cosf, sinf};
use plummet_sketch::prelude::*;
use std::collections::VecDeque;
use std::f32::consts::TAU;

const HOOP: Vec3 = Vec3::new(0.0, 2.6, 0.0);
const RIM: f32 = 0.62;
const TRAY: f32 = 2.6;
/// How long a knock shows, in seconds.
const FLASH: f32 = 0.35;

pub struct Trigger {
    goal: BodyHandle,
    tray: BodyHandle,
    rim: BodyHandle,
    balls: VecDeque<BodyHandle>,
    /// Each with the time at which it came.
    knocks: Vec<(Contact, f32)>,
    score: usize,
    scatter: Param<f32>,
}

impl Sketch for Trigger {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A hoop that scores and a tray that counts");
        stage.help("Space", "throws a ball");
        stage.camera = Camera::fixed([2.6, 4.6, 8.4], [-0.6, 1.7, 0.0]);
        stage.world.set_ground(0.0)?;
        let around = |i: i32| Vec3::new(cosf(TAU * i as f32 / 28.0), 0.0, sinf(TAU * i as f32 / 28.0));
        let beads = Shape::compound((0..28).map(|i| Part::new(Shape::sphere(0.075)).at(around(i) * RIM)));
        let rim = stage.add(Body::fixed(beads).at(HOOP), 0xE4572E)?;
        stage.add(Body::fixed(Shape::cuboid(0.08, 1.4, 2.0)).at(HOOP + Vec3::new(RIM + 0.15, 0.55, 0.0)), 0xF2EFE8)?;
        stage.add(Body::fixed(Shape::cuboid(0.7, 0.12, 0.12)).at([1.15, 2.9, 0.0]), 0x59616C)?;
        stage.add(Body::fixed(Shape::cylinder(0.07, 3.0)).at([1.5, 1.5, 0.0]), 0x59616C)?;
        for side in (0..4).map(|i| around(7 * i)) {
            let size = Vec3::new(TRAY, 0.5, TRAY) - side.abs() * (TRAY - 0.08);
            stage.add(
                Body::fixed(Shape::cuboid(size.x, size.y, size.z)).at(side * (0.5 * TRAY) + Vec3::Y * 0.25),
                0xC9B79C,
            )?;
        }
        let mut sensor =
            |shape: Shape, place: Vec3| stage.world.add_body(Body::fixed(Collider::new(shape).sensor()).at(place));
        let goal = sensor(Shape::cylinder(0.3, 0.05), HOOP - Vec3::Y * 0.3)?;
        let tray = sensor(Shape::cuboid(TRAY - 0.1, 0.4, TRAY - 0.1), Vec3::Y * 0.2)?;
        let scatter = stage.number("scatter", 0.25, 0.0..=1.5);
        Ok(Self { goal, tray, rim, balls: VecDeque::new(), knocks: Vec::new(), score: 0, scatter })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let now = stage.time();
        self.score += stage.world.visits().arrivals().filter(|visit| visit.sensor == self.goal).count();
        self.knocks.retain(|&(_, then)| now - then < FLASH);
        self.knocks
            .extend(stage.world.contacts().began().filter(|contact| contact.speed > 1.4).map(|contact| (contact, now)));

        if stage.pressed(Key::Space) || (stage.is_unattended() && stage.every(0.45)) {
            let (start, flight) = (Vec3::new(-4.5, 1.0, stage.random.range(-1.5, 1.5)), 1.25);
            let aim = (HOOP - start) / flight - stage.world.gravity() * (0.5 * flight);
            let ball = Body::dynamic(Shape::sphere(0.22)).at(start).mass(0.6).restitution(0.35).damping(0.0, 1.5);
            let ball = ball.linear_velocity(aim + stage.random.vector(self.scatter.get()));
            self.balls.push_back(stage.add(ball, Look::new(0xF08A24).roughness(0.5))?);
        }
        let surplus = self.balls.len().saturating_sub(30);
        self.balls.drain(..surplus).try_for_each(|ball| stage.world.remove_body(ball))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let world = &canvas.stage().world;
        let (crossing, held) = (!world.body(self.goal)?.visitors().is_empty(), world.body(self.tray)?.visitors().len());
        canvas.world().fill(Color::hex(0x39424E).mix(0x2EC27E, (held as f32 / 12.0).min(1.0))).inside(
            self.tray,
            |canvas| {
                canvas.translate([0.0, -0.195, 0.0]).cuboid(TRAY, 0.02, TRAY);
            },
        );
        if crossing {
            canvas.fill(0xFFE66D).inside(self.rim, |canvas| _ = canvas.torus(RIM, 0.09));
        }
        for &(knock, then) in &self.knocks {
            let age = ((canvas.time() - then) / FLASH).clamp(0.0, 1.0);
            canvas.fill(Color::hex(0xFFF3B0).opacity(0.8 * (1.0 - age))).group(|canvas| {
                canvas.translate(knock.point.to_vec3()).sphere(0.03 * knock.speed.min(10.0) * (0.6 + age));
            });
        }
        canvas.pen().fill(0x1D2530).text(format!("{} scored, {held} in the tray", self.score), [28.0, 505.0], 30.0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ball_that_drops_through_the_hoop_scores_once() {
        let mut scene = crate::watched::Watched::<Trigger>::new();
        scene.player.set_param("scatter", "0").unwrap();
        assert_eq!(scene.after(90).score, 0, "the first is still in the air");
        let mut through = std::collections::HashSet::new();
        for _ in 0..360 {
            scene.after(1);
            let balls = scene.player.stage().world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
            let under_the_rim = balls.filter(|ball| ball.position().distance(HOOP - Vec3::Y * 0.3) < 0.45);
            through.extend(under_the_rim.map(|ball| ball.handle()));
        }
        let score = scene.after(0).score;
        assert!(score >= 10 && score.abs_diff(through.len()) <= 1, "{score} for {}", through.len());
    }
}
