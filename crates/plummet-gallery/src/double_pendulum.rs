//! Double pendulums that start a hair apart, and soon have nothing in common.

use plummet::motion::{DoublePendulum, IkChain, Vec2};
use plummet_sketch::prelude::*;
use std::collections::VecDeque;

const PIVOT: Vec2 = Vec2::new(480.0, 262.0);
const LENGTHS: [f32; 2] = [130.0, 120.0];
/// A trail is drawn in pieces of this many points, each fainter than the last.
const PIECE: usize = 12;
const PIECES: usize = 24;

pub struct Pendulums {
    /// Each with the places where its lower weight has been, newest first.
    swings: Vec<(DoublePendulum, VecDeque<Vec2>)>,
    start_energy: f64,
    count: usize,
    spread: f32,
}

impl Pendulums {
    fn release(&mut self, [upper, lower]: [f32; 2]) -> Result<()> {
        self.swings.clear();
        for i in 0..self.count {
            let mut pendulum = DoublePendulum::new(LENGTHS, [upper, lower + self.spread * i as f32])?;
            pendulum.set_gravity(500.0)?;
            self.swings.push((pendulum, VecDeque::new()));
        }
        self.start_energy = self.swings[0].0.energy();
        Ok(())
    }

    /// The angles that put the lower weight at the pointer.
    fn held_at(&self, pointer: Vec2) -> Result<[f32; 2]> {
        let first = &self.swings[0].0;
        let mut arms = IkChain::through([Vec2::ZERO, first.bob1(), first.bob2()])?;
        arms.reach(pointer - PIVOT)?;
        Ok([0, 1].map(|i| arms.joints()[i + 1] - arms.joints()[i]).map(|arm| libm::atan2f(arm.x, arm.y)))
    }
}

impl Sketch for Pendulums {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Double pendulums that start a hair apart");
        stage.help("Hold the mouse", "lift them, and let go");
        stage.background = Some(Color::hex(0x11131C));
        let count = stage.integer("count", 5, 1..=40).get() as usize;
        let spread = stage.number("spread", 0.002, 0.0..=0.05).get();
        let mut scene = Self { swings: Vec::new(), start_energy: 0.0, count, spread };
        scene.release([2.1, 2.5]).map(|()| scene)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.mouse().held {
            return self.release(self.held_at(stage.mouse().position.into())?);
        }
        if stage.is_unattended() && stage.every(25.0) {
            self.release([stage.random.range(2.0, 4.3), stage.random.range(2.0, 4.3)])?;
        }
        // Several points to a step keep the trails smooth.
        for (pendulum, trail) in &mut self.swings {
            for _ in 0..3 {
                pendulum.step(stage.dt() / 3.0)?;
                trail.push_front(pendulum.bob2());
            }
            trail.truncate(PIECE * PIECES + 1);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let pen = canvas.pen();
        let drift = (self.swings[0].0.energy() - self.start_energy).abs() / self.start_energy.abs().max(1.0);
        pen.fill(0x8A93AB).text(format!("energy drift {:.6}%", 100.0 * drift), [24.0, 516.0], 18.0);
        pen.translate(PIVOT).fill(0x171A26).circle(Vec2::ZERO, LENGTHS[0] + LENGTHS[1]).cap(Cap::Butt);
        for (i, (_, trail)) in self.swings.iter().enumerate().rev() {
            for piece in 0..PIECES {
                let fresh = 1.0 - piece as f32 / PIECES as f32;
                pen.stroke(Color::palette(i).opacity(fresh), 1.0 + 2.5 * fresh);
                pen.polyline(trail.iter().skip(piece * PIECE).take(PIECE + 1).copied());
            }
        }
        for (i, (pendulum, _)) in self.swings.iter().enumerate().rev() {
            let arms = Color::palette(i).mix(Color::WHITE, 0.6).opacity(0.8);
            pen.cap(Cap::Round).stroke(arms, 3.0).polyline([Vec2::ZERO, pendulum.bob1(), pendulum.bob2()]);
            pen.fill(Color::palette(i)).circle(pendulum.bob1(), 6.0).circle(pendulum.bob2(), 10.0);
        }
        pen.fill(0x11131C).stroke(Color::WHITE, 3.0).circle(Vec2::ZERO, 6.0);
        Ok(())
    }

    fn state_hash(&self) -> u64 {
        self.swings.iter().fold(0, |hash, (pendulum, _)| hash.rotate_left(7) ^ pendulum.hash())
    }
}
