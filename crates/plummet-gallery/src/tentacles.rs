//! Five tentacles that reach for a swimming lure.

use plummet::motion::{IkChain, IkSolver, Vec2};
use plummet_sketch::Pen;
use plummet_sketch::prelude::*;

const SEGMENTS: usize = 26;
const SKINS: [u32; 5] = [0xB8487A, 0xE0625A, 0xF08A4B, 0xD9506B, 0x9A55A8];
const DEEP: Color = Color::hex(0x06121F);
const GLOW: Color = Color::hex(0xBFFFE8);

struct Tentacle {
    chain: IkChain,
    /// Lags behind the lure.
    aim: Vec2,
    /// Rises to 1 while the tip is at the lure.
    blush: f32,
}

pub struct Tentacles {
    tentacles: Vec<Tentacle>,
    /// Dragged by its head, which is the chain's tip.
    lure: IkChain,
    solver: Param<&'static str>,
    max_bend: Param<f32>,
}

impl Sketch for Tentacles {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Five tentacles that reach for a swimming lure");
        stage.help("Hold the mouse", "lead the lure");
        stage.background = Some(DEEP);
        let tentacle = |i: usize| {
            let base = Vec2::new(200.0 + 140.0 * i as f32, 545.0);
            let chain = IkChain::new(base, SEGMENTS, stage.random.range(16.0, 18.0))?;
            Ok(Tentacle { aim: chain.tip(), chain, blush: 0.0 })
        };
        let tentacles = (0..SKINS.len()).map(tentacle).collect::<Result<_>>()?;
        let mut lure = IkChain::through((0..12).map(|i| [410.0 + 6.0 * i as f32, 190.0]))?;
        lure.set_max_bend(0.5)?;
        let (solver, max_bend) =
            (stage.choice("solver", &["fabrik", "ccd"]), stage.number("max_bend", 0.2, 0.05..=1.5));
        Ok(Self { tentacles, lure, solver, max_bend })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let (time, dt, mouse) = (stage.time(), stage.dt(), stage.mouse());
        let stroll = Vec2::new(480.0 + 350.0 * libm::sinf(0.5 * time), 210.0 + 110.0 * libm::sinf(1.1 * time));
        let wish = if mouse.held { mouse.position.into() } else { stroll };
        let head = self.lure.tip().lerp(wish, 1.0 - libm::expf(-7.0 * dt));
        self.lure.drag(head)?;
        for (i, Tentacle { chain, aim, blush }) in self.tentacles.iter_mut().enumerate() {
            chain.set_solver(if self.solver.get() == "ccd" { IkSolver::Ccd } else { IkSolver::Fabrik });
            chain.set_max_bend(self.max_bend.get())?;
            // Each feels about near the lure, and keeps some slack when that is far off.
            let phase = 1.9 * i as f32 + (1.3 + 0.2 * i as f32) * time;
            let offset = head + Vec2::from_angle(phase) * 34.0 - chain.base();
            let most = chain.total_length() * (0.88 + 0.07 * libm::sinf(phase));
            let wish = chain.base() + offset.normalize() * offset.length().min(most);
            *aim = aim.lerp(wish, 1.0 - libm::expf(-5.0 * dt));
            let touching = chain.reach(*aim)? && aim.distance(head) < 70.0;
            *blush += (f32::from(touching) - *blush) * (1.0 - libm::expf(-6.0 * dt));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let (time, head) = (canvas.time(), self.lure.tip());
        let pen = canvas.pen();
        for ring in 1..=6 {
            pen.fill(Color::hex(0x2FA3B8).opacity(0.05)).circle(head, 14.0 + 7.0 * (ring * ring) as f32);
        }
        for i in (0..40).map(|i| i as f32) {
            let height = (97.0 * i * i + (9.0 + i % 7.0 * 3.0) * time) % 560.0;
            let across = 24.0 * i + 9.0 * libm::sinf(time + i);
            pen.fill(GLOW.opacity(0.16)).circle([across, 550.0 - height], 1.0 + i % 3.0 * 0.7);
        }
        for (tentacle, skin) in self.tentacles.iter().zip(SKINS) {
            draw_tentacle(pen, tentacle, Color::hex(skin));
        }
        for i in (0..9).map(|i| i as f32) {
            pen.fill(0x0F2536).circle([120.0 * i - 35.0 * (i % 2.0) * (4.0 - i) / 8.0, 625.0 + 7.0 * (i % 3.0)], 115.0);
        }
        for (i, &joint) in self.lure.joints().iter().enumerate() {
            pen.fill(GLOW.opacity(0.25 + 0.07 * i as f32)).circle(joint, 1.5 + 0.65 * i as f32);
        }
        Ok(())
    }

    fn state_hash(&self) -> u64 {
        self.tentacles.iter().fold(self.lure.hash(), |hash, tentacle| hash.rotate_left(7) ^ tentacle.chain.hash())
    }
}

fn draw_tentacle(pen: &mut Pen, tentacle: &Tentacle, skin: Color) {
    let segments =
        || tentacle.chain.joints().windows(2).enumerate().map(|(i, ends)| (i as f32 / SEGMENTS as f32, ends));
    let width = |along: f32| 4.0 + 36.0 * (1.0 - along) * (1.0 - 0.4 * along);
    for (along, ends) in segments() {
        pen.stroke(DEEP, width(along) + 3.0).line(ends[0], ends[1]);
    }
    for (along, ends) in segments() {
        let color = skin.mix(DEEP, 0.5 - 0.8 * along).mix(0xFFF0C8, tentacle.blush * along * along * along);
        pen.stroke(color, width(along)).line(ends[0], ends[1]);
    }
    pen.stroke(Color::NONE, 0.0);
    for (along, ends) in segments() {
        let side = (ends[1] - ends[0]).normalize().perpendicular() * (0.22 * width(along));
        pen.fill(Color::hex(0xFFE3D0).opacity(0.3 + 0.5 * along)).circle(ends[0] + side, 0.14 * width(along));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_solver_reaches_the_lure_in_a_pose_of_its_own() {
        let elbows = [("fabrik", IkSolver::Fabrik), ("ccd", IkSolver::Ccd)].map(|(name, solver)| {
            let mut scene = crate::watched::Watched::<Tentacles>::new();
            scene.player.set_param("solver", name).and(scene.player.set_mouse([480.0, 280.0], true)).unwrap();
            let scene = scene.after(120);
            for Tentacle { chain, .. } in &scene.tentacles[1..4] {
                assert_eq!(chain.solver(), solver);
                assert!(chain.tip().distance([480.0, 280.0]) < 45.0, "{name}: {:?}", chain.tip());
            }
            scene.tentacles[2].chain.joints()[SEGMENTS / 3]
        });
        assert!(elbows[0].distance(elbows[1]) > 5.0, "{elbows:?}");
    }
}
