//! The large shapes that the yard's snapshots hold by name alone, and the file that a snapshot is kept in.

use super::site;
use plummet_sketch::prelude::*;

/// In the working folder.
pub const FILE: &str = "yard.plummet";
const SAMPLES: usize = 65;
/// Between samples, in metres.
const SPACING: f32 = 0.5;
/// Of the plain round the terrain, in metres.
const PLAIN: f32 = -0.05;

pub struct Assets {
    terrain: Shape,
    banner: Shape,
}

impl Assets {
    pub fn new() -> Result<Self> {
        let noise = plummet_sketch::Random::new(2);
        // A level floor inside a ring of hillocks.
        let height = |i: usize| {
            let [x, z] = [i % SAMPLES, i / SAMPLES].map(|index| (index as f32 - 0.5 * (SAMPLES - 1) as f32) * SPACING);
            let across = ((libm::hypotf(x, z) - 8.0) / 7.5).clamp(0.0, 1.0);
            let bank = 16.0 * (across * (1.0 - across)) * (across * (1.0 - across));
            bank * (1.3 + noise.noise([0.25 * x, 0.5, 0.25 * z])) + 2.0 * PLAIN * across
        };
        let terrain = Shape::heightfield(SAMPLES, SAMPLES, (0..SAMPLES * SAMPLES).map(height), [SPACING; 2])?;
        Ok(Self { terrain, banner: site::banner_mesh()?.shape()? })
    }

    /// Builds the yard anew.
    pub fn build(&self, world: &mut World) -> Result<()> {
        world.set_ground(f64::from(PLAIN))?;
        world.add_body(Body::fixed(Collider::new(self.terrain.clone()).asset("terrain")).name("terrain"))?;
        site::build(world, site::banner()?.asset("banner"))
    }

    pub fn restore(&self, world: &mut World, snapshot: &Snapshot) -> Result<Vec<AssetWarning>> {
        world.restore_with(snapshot, |name| match name {
            "terrain" => Some(self.terrain.clone()),
            "banner" => Some(self.banner.clone()),
            _ => None,
        })
    }
}
