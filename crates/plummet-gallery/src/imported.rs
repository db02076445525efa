//! A world read from a USD file. The sketch adds no physics of its own.

use plummet::usd::Scene;
use plummet_sketch::prelude::*;

pub struct Yard;

impl Sketch for Yard {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A yard whose bodies, joints and motor all come from a USD file");
        stage.camera = Camera::orbit([2.0, 4.6, 11.5], [-0.3, 1.2, 0.0], 0.04);
        crate::viewer::add(stage, &Scene::from_usda(include_str!("yard.usda"))?)?;
        Ok(Self)
    }
}
