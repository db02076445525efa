//! Three queries: a lamp's rays to each crate, a drone's sweep to what is below it, and the overlap of a blast.

use libm::{cosf, sinf};
use plummet_sketch::prelude::*;

const BLAST: f32 = 2.2;
const DRONE: f32 = 0.4;
/// A crate that the blasts have driven further out than this is dropped back under the drone's round, in metres.
const STRAYED: f32 = 5.4;

pub struct Sightlines {
    crates: Vec<BodyHandle>,
    lamp: Point,
    /// Where the rays have reached the crates.
    beams: Vec<Point>,
    drone: Point,
    /// Where the drone's sweep has stopped.
    landing: Point,
    /// Where and when the last blast was.
    blast: Option<(Point, f32)>,
    clearance: Param<f32>,
}

impl Sketch for Sightlines {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Rays from a lamp, a sweep under a drone and the overlap of a blast");
        stage.help("Space", "sets off a blast under the drone");
        stage.camera = Camera::fixed([0.0, 8.0, 10.5], [0.0, 0.2, 0.3]);
        stage.lighting = Lighting::Sunset;
        stage.world.set_ground(0.0)?;
        for i in 0..5 {
            stage.add(Body::fixed(Shape::cylinder(0.38, 2.2)).at(ring(1.9, 0.3 + 1.257 * i as f32, 1.1)), 0xB9B2A6)?;
        }
        let mut crates = Vec::new();
        for i in 0..14 {
            let (side, place) =
                (stage.random.range(0.5, 0.9), ring(stage.random.range(3.2, 4.2), 0.449 * i as f32, 0.5));
            let body = Body::dynamic(Shape::cuboid(side, side, side)).at(place).density(200.0);
            crates.push(stage.world.add_body(body.rotated(Quat::from_axis_angle(Vec3::Y, i as f32)))?);
        }
        let (lamp, drone) = (Point::new(0.0, 1.7, 0.0), ring(3.7, 0.0, 2.0));
        let clearance = stage.number("clearance", 1.3, 0.2..=3.0);
        Ok(Self { crates, lamp, beams: Vec::new(), drone, landing: drone, blast: None, clearance })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        self.lamp = ring(0.7, -0.6 * stage.time(), 1.7);
        self.beams.clear();
        for &target in &self.crates {
            let hit = stage.world.ray(self.lamp, stage.world.body(target)?.position())?.first();
            let seen = hit.filter(|hit| hit.object == target.into());
            self.beams.extend(seen.map(|hit| hit.point));
            stage.paint(target, if seen.is_some() { 0xF6C453 } else { 0x3B4252 });
        }

        let above = ring(3.7, 0.5 * stage.time(), 8.0);
        if let Some(hit) = stage.world.sweep(&Shape::sphere(DRONE), above, above - Vec3::Y * 9.0)?.first() {
            self.landing = above - Vec3::Y * (hit.distance + DRONE);
            let wanted = self.landing.y + f64::from(DRONE + self.clearance.get());
            self.drone = Point::new(above.x, self.drone.y + (wanted - self.drone.y) * 0.12, above.z);
        }
        if stage.pressed(Key::Space) || (stage.is_unattended() && stage.time() > 1.0 && stage.every(3.0)) {
            self.explode(stage)?;
        }
        if stage.is_unattended() && stage.every(1.0) {
            self.fetch_a_stray(&mut stage.world)?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.world().fill(0xFFE9A8).group(|canvas| _ = canvas.translate(self.lamp.to_vec3()).sphere(0.2));
        self.beams.iter().for_each(|&end| _ = canvas.line(self.lamp, end, 0.018));
        canvas.fill(0x2EC4B6).group(|canvas| _ = canvas.translate(self.drone.to_vec3()).torus(DRONE, 0.06).sphere(0.2));
        canvas.line(self.drone, self.landing, 0.01);
        canvas.group(|canvas| _ = canvas.translate(self.landing.to_vec3()).cylinder(DRONE, 0.03));
        if let Some((center, then)) = self.blast.filter(|&(_, then)| canvas.time() - then < 1.0) {
            let fading = Color::hex(0xFF5A36).opacity((1.0 + then - canvas.time()).min(1.0));
            canvas.fill(fading).translate(center.to_vec3()).torus(BLAST, 0.05);
        }
        Ok(())
    }
}

impl Sightlines {
    fn fetch_a_stray(&self, world: &mut World) -> Result<()> {
        for &body in &self.crates {
            let place = world.body(body)?.position().to_vec3();
            if libm::hypotf(place.x, place.z) > STRAYED {
                return world.body_mut(body)?.set_position(ring(3.6, libm::atan2f(place.z, place.x), 2.0));
            }
        }
        Ok(())
    }

    fn explode(&mut self, stage: &mut Stage) -> Result<()> {
        let center = Point::new(self.drone.x, 0.1, self.drone.z);
        self.blast = Some((center, stage.time()));
        for caught in stage.world.overlap(&Shape::sphere(BLAST), center)?.all() {
            let Some(body) = caught.object.body() else { continue };
            let (away, mass) = (stage.world.body(body)?.position() - center, stage.world.body(body)?.mass());
            let strength = mass * (1.5 + 2.5 * (1.0 - away.length() / BLAST).max(0.0));
            stage.world.body_mut(body)?.apply_impulse((away.normalize() * 0.4 + Vec3::Y * 1.3) * strength)?;
        }
        Ok(())
    }
}

fn ring(radius: f32, angle: f32, height: f32) -> Point {
    Vec3::new(radius * cosf(angle), height, radius * sinf(angle)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lamp_lights_the_crates_that_no_pillar_hides() {
        let mut scene = crate::watched::Watched::<Sightlines>::new();
        for _ in 0..5 {
            let (lamp, lit) = {
                let scene = scene.after(30);
                (scene.lamp, scene.beams.len())
            };
            let world = &scene.player.stage().world;
            let of_kind = |kind| world.bodies().filter(move |body| body.kind() == kind);
            let from_lamp = |body: BodyRef| Vec3 { y: 0.0, ..body.position() - lamp };
            let is_clear = |way: &Vec3| {
                let hides = |pillar: Vec3| pillar.dot(*way) > 0.0 && pillar.cross(way.normalize()).length() < 0.38;
                !of_kind(BodyKind::Static).map(from_lamp).any(hides)
            };
            assert_eq!(lit, of_kind(BodyKind::Dynamic).map(from_lamp).filter(is_clear).count());
            assert!((4..13).contains(&lit), "{lit} of 14 are lit");
        }
    }
}
