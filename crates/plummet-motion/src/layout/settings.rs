//! A layout's settings. None of them reheats it.

use super::ForceLayout;
use super::graph::MAX_WEIGHT;
use crate::check::{self, MIN_LENGTH};
use plummet_core::lanes::Simd;
use plummet_core::workers::Workers;
use plummet_core::{Result, Vec2};

pub(super) fn check_bounds(bounds: [impl Into<Vec2>; 2]) -> Result<[Vec2; 2]> {
    let [low, high] = bounds.map(|corner| check::vector("a corner of the bounds", corner.into()));
    let (low, high) = (low?, high?);
    if (high - low).min_element() < MIN_LENGTH {
        return Err(check::invalid(format!(
            "the bounds from {:?} to {:?} have no area",
            low.to_array(),
            high.to_array()
        )));
    }
    Ok([low, high])
}

impl ForceLayout {
    /// The least and the greatest corner of the box that holds the nodes.
    pub fn bounds(&self) -> [Vec2; 2] {
        self.bounds
    }

    /// Changes the box, and brings in any nodes outside it.
    pub fn set_bounds(&mut self, bounds: [impl Into<Vec2>; 2]) -> Result<()> {
        let [low, high] = check_bounds(bounds)?;
        self.bounds = [low, high];
        self.positions.iter_mut().for_each(|position| *position = position.max(low).min(high));
        Ok(())
    }

    /// The length that a lone edge of weight 1 comes to. The whole drawing grows with it.
    pub fn ideal_distance(&self) -> f32 {
        self.ideal_distance
    }

    /// At first, the square root of the area for each node. Adding nodes does not change it.
    pub fn set_ideal_distance(&mut self, distance: f32) -> Result<()> {
        self.ideal_distance = check::length("the ideal distance", distance)?;
        Ok(())
    }

    /// The weight of an unseen edge from each node to the middle of the bounds.
    pub fn gravity(&self) -> f32 {
        self.gravity
    }

    /// 0 by default. About 0.01 keeps the pieces of a split graph from drifting off to the walls.
    pub fn set_gravity(&mut self, gravity: f32) -> Result<()> {
        self.gravity = check::within("gravity", gravity, 0.0, MAX_WEIGHT)?;
        Ok(())
    }

    /// The temperature at full heat.
    pub fn start_temperature(&self) -> f32 {
        self.start_temperature
    }

    /// At first, a tenth of the longer side of the bounds.
    pub fn set_start_temperature(&mut self, temperature: f32) -> Result<()> {
        self.start_temperature = check::length("the start temperature", temperature)?;
        Ok(())
    }

    /// How many steps take the temperature from full heat to zero.
    pub fn cooling_steps(&self) -> u32 {
        self.cooling_steps
    }

    /// From 1 to a million; 250 by default. The present temperature stays, to within a step.
    pub fn set_cooling_steps(&mut self, steps: u32) -> Result<()> {
        let steps = check::repeats("the count of cooling steps", steps, 1_000_000)?;
        self.steps_left = (u64::from(self.steps_left) * u64::from(steps)).div_ceil(self.cooling_steps.into()) as u32;
        self.cooling_steps = steps;
        Ok(())
    }

    /// A clump of nodes may repel as one if its side is under this share of its distance.
    pub fn theta(&self) -> f32 {
        self.field.theta()
    }

    /// From 0, which sums every pair, to 2. The default is 0.7. Up to 128 nodes, every pair is summed anyway.
    pub fn set_theta(&mut self, theta: f32) -> Result<()> {
        self.field.set_theta(theta)
    }

    /// The most threads that a step uses. Small graphs use fewer.
    pub fn threads(&self) -> usize {
        self.field.workers.count()
    }

    /// Up to 64. Zero, the default, uses the caller's `rayon` pool, or one thread for each core. Results do not
    /// depend on it.
    pub fn set_threads(&mut self, threads: usize) -> Result<()> {
        self.field.workers = Workers::new(threads)?;
        Ok(())
    }

    /// The vector instructions in use.
    pub fn simd(&self) -> Simd {
        self.field.simd
    }

    /// The fastest by default. Results do not depend on it.
    pub fn set_simd(&mut self, simd: Simd) {
        self.field.simd = simd;
    }
}
