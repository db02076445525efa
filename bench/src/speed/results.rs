//! The best run of each engine on each scene, kept between calls.

use super::quality::{Figure, Figures};
use crate::contestant::{Contestant, target_dir};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;

const FILE: &str = "results.json";

#[derive(Clone, Deserialize, Serialize)]
pub struct Outcome {
    pub step_ms: f64,
    /// For all the scene's rays.
    pub rays_ms: f64,
    pub rays_missed: usize,
    pub mean_height: f64,
    pub figures: Figures,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Results {
    outcomes: BTreeMap<String, Outcome>,
    /// The mean height with 32 substeps.
    references: BTreeMap<String, f64>,
}

fn key(engine: Contestant, scene: &str, detail: impl ToString) -> String {
    format!("{}/{scene}/{}", engine.name(), detail.to_string())
}

impl Results {
    /// Empty if none were saved.
    pub fn load() -> Result<Self> {
        let path = target_dir()?.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        serde_json::from_slice(&fs::read(&path)?).with_context(|| format!("{} is damaged; delete it", path.display()))
    }

    pub fn save(&self) -> Result<()> {
        Ok(fs::write(target_dir()?.join(FILE), serde_json::to_vec_pretty(self)?)?)
    }

    pub fn forget(&mut self, engine: Contestant, scene: &str, threads: &[usize]) {
        for threads in threads {
            self.outcomes.remove(&key(engine, scene, threads));
        }
        self.references.remove(&key(engine, scene, "reference"));
    }

    /// Keeps the best times so far.
    pub fn record(&mut self, engine: Contestant, scene: &str, threads: usize, new: Outcome) {
        let best = self.outcomes.entry(key(engine, scene, threads)).or_insert_with(|| new.clone());
        (best.step_ms, best.rays_ms) = (best.step_ms.min(new.step_ms), best.rays_ms.min(new.rays_ms));
    }

    pub fn reference(&self, engine: Contestant, scene: &str) -> Option<f64> {
        self.references.get(&key(engine, scene, "reference")).copied()
    }

    pub fn record_reference(&mut self, engine: Contestant, scene: &str, mean_height: f64) {
        self.references.insert(key(engine, scene, "reference"), mean_height);
    }

    /// With [`Figure::Height`] if there is a reference.
    pub fn get(&self, engine: Contestant, scene: &str, threads: usize) -> Option<Outcome> {
        let mut outcome = self.outcomes.get(&key(engine, scene, threads))?.clone();
        if let Some(reference) = self.reference(engine, scene) {
            outcome.figures.insert(Figure::Height, 1e3 * (outcome.mean_height - reference).abs());
        }
        Some(outcome)
    }

    pub fn fastest_peer(&self, scene: &str, threads: usize) -> Option<(Contestant, Outcome)> {
        let outcomes = Contestant::peers_for(super::scenes::is_flat(scene))
            .into_iter()
            .filter_map(|peer| Some((peer, self.get(peer, scene, threads)?)));
        outcomes.min_by(|a, b| a.1.step_ms.total_cmp(&b.1.step_ms))
    }
}
