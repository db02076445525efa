//! Two galaxies on a grazing orbit, which draw tails out of each other, or a cold cluster that collapses.

use plummet::motion::{Cluster, Disk, NBody, PointMass, Vec2};
use plummet_sketch::prelude::*;

const MIDDLE: Vec2 = Vec2::new(480.0, 270.0);
const TINTS: [Color; 2] = [Color::hex(0xFFB066), Color::hex(0x7DB8FF)];
/// Simulated seconds to each real one.
const PACE: f32 = 2.0;
const CLUSTER_MASS: f32 = 400_000.0;

pub struct Galaxies {
    /// Each galaxy's core and then its stars, and last the pointer, which has mass while the button is down.
    sky: NBody,
    start: NBody,
    has_cores: bool,
    theta: Param<f32>,
}

impl Sketch for Galaxies {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Two galaxies on a grazing orbit, or a cluster that collapses");
        stage.help("Hold the mouse", "pull with a third mass");
        stage.help("Space", "start again");
        stage.background = Some(Color::hex(0x05060D));
        let has_cores = stage.choice("start", &["disks", "cluster"]).get() == "disks";
        let (stars, spin) = (stage.integer("stars", 5000, 100..=60_000).get(), stage.switch("same_spin", true).get());
        let each = stars as usize / 2;
        let mut sky = if has_cores { disks(stage, each, spin)? } else { cluster(stage, 2 * each)? };
        sky.add_body(PointMass::new(MIDDLE, 0.0))?;
        Ok(Self { start: sky.clone(), sky, has_cores, theta: stage.number("theta", 0.7, 0.0..=1.5) })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::Space) || (stage.is_unattended() && stage.every(15.0)) {
            self.sky = self.start.clone();
        }
        let (sky, mouse) = (&mut self.sky, stage.mouse());
        if sky.threads() != stage.world.threads() {
            sky.set_threads(stage.world.threads())?;
        }
        sky.set_simd(stage.world.simd());
        sky.set_theta(self.theta.get())?;
        if mouse.held || mouse.released {
            let mass = if mouse.held { 400_000.0 } else { 0.0 };
            sky.set_body(sky.bodies().len() - 1, PointMass::new(mouse.position, mass))?;
        }
        sky.advance(PACE * stage.dt()).map(drop)
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let (pen, bodies) = (canvas.pen(), self.sky.bodies());
        let (each, pointer) = (bodies.len() / 2, bodies[bodies.len() - 1]);
        let opacity = (50.0 / (each as f32).sqrt()).clamp(0.3, 0.8);
        for (galaxy, tint) in bodies.chunks_exact(each).zip(TINTS) {
            for (i, star) in galaxy.iter().enumerate() {
                let heat = (star.velocity.length() - 70.0) / 160.0;
                let size = if i % 16 == 0 { 2.2 } else { 1.3 };
                pen.fill(tint.mix(Color::WHITE, heat).opacity(opacity)).rect(star.position, [size; 2], 0.0);
            }
            for ring in (0..12).filter(|_| self.has_cores) {
                let color = tint.mix(Color::WHITE, ring as f32 / 11.0).opacity(0.03 + 0.003 * (ring * ring) as f32);
                pen.fill(color)
                    .circle(galaxy[0].position, 44.0 / (1.0 + 0.2 * ring as f32 + 0.04 * (ring * ring) as f32));
            }
        }
        if pointer.mass > 0.0 {
            pen.fill(Color::BLACK).stroke(0xC9A7FF, 2.0).circle(pointer.position, 9.0);
        }
        Ok(())
    }

    fn state_hash(&self) -> u64 {
        self.sky.hash()
    }
}

fn disks(stage: &mut Stage, stars_each: usize, same_spin: bool) -> Result<NBody> {
    let mut sky = NBody::new();
    for (side, spin) in [(-1.0, 1.0), (1.0, if same_spin { 1.0 } else { -1.0 })] {
        let disk = Disk::new(stars_each, MIDDLE + Vec2::new(165.0, -105.0) * side, 105.0).spin(spin);
        let disk = disk.drift(Vec2::new(0.0, 29.5) * side).jitter(0.03).seed(stage.random.index(1 << 30) as u64);
        sky.add_bodies(NBody::disk(disk)?.bodies())?;
    }
    Ok(sky)
}

fn cluster(stage: &mut Stage, stars: usize) -> Result<NBody> {
    let cloud = Cluster::new(stars, MIDDLE, 250.0).mass(CLUSTER_MASS / stars as f32);
    NBody::cluster(cloud.seed(stage.random.index(1 << 30) as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cluster_starts_at_rest_and_falls_in_on_itself() {
        let mut scene = crate::watched::Watched::<Galaxies>::new();
        scene.player.set_param("start", "cluster").and(scene.player.set_param("stars", "1001")).unwrap();
        let near = |scene: &Galaxies| scene.sky.positions().filter(|star| star.distance(MIDDLE) < 100.0).count();
        assert!(scene.after(0).sky.bodies().iter().all(|star| star.velocity == Vec2::ZERO));
        assert!((120..200).contains(&near(&scene.after(0))), "an even disk has 16% of its stars there");
        assert!(near(&scene.after(210)) > 500);
    }
}
