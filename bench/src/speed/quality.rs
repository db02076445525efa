//! Figures that show the work was really done, computed the same way for every engine.

use super::overlap;
use super::scenes::{Check, terrain_height};
use crate::mechanics::{G, Inertia, Motion, gap, vector, worst};
use bench_protocol::{Scene, Trace};
use glam::{DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Less is better for all of them.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub enum Figure {
    Lost,
    Sag,
    Drift,
    Overlap,
    Gap,
    Energy,
    Height,
}

impl Figure {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lost => "bodies lost",
            Self::Sag => "top sag (mm)",
            Self::Drift => "top drift (mm)",
            Self::Overlap => "deepest overlap (mm)",
            Self::Gap => "worst joint gap (mm)",
            Self::Energy => "energy error (%)",
            Self::Height => "mean height against 32 substeps (mm)",
        }
    }
}

pub type Figures = BTreeMap<Figure, f64>;

/// All but [`Figure::Height`], which takes a second run.
pub fn figures(scene: &Scene, check: &Check, trace: &Trace) -> Figures {
    let end = last_frame(trace);
    let shift = |body: usize| end[body].position - vector(scene.bodies[body].position);
    let lost = moving(scene).filter(|&body| !is_in_place(check, end[body].position, shift(body))).count();
    let mut figures = vec![(Figure::Lost, lost as f64), (Figure::Overlap, 1e3 * overlap::deepest(scene, &end))];
    match check {
        Check::Tops(tops) => figures.extend([
            (Figure::Sag, 1e3 * worst(tops.iter().map(|&top| shift(top).y))),
            (Figure::Drift, 1e3 * worst(tops.iter().map(|&top| shift(top).xz().length()))),
        ]),
        Check::Joints => figures
            .extend([(Figure::Gap, 1e3 * worst_gap(scene, trace)), (Figure::Energy, 1e2 * energy_error(scene, &end))]),
        Check::Bin(_) | Check::Terrain => {}
    }
    figures.into_iter().map(|(figure, value)| (figure, finite(value))).collect()
}

/// Of the dynamic bodies after the last step, in metres.
pub fn mean_height(scene: &Scene, trace: &Trace) -> f64 {
    let end = last_frame(trace);
    finite(moving(scene).map(|body| end[body].position.y).sum::<f64>() / moving(scene).count() as f64)
}

/// Results are saved as JSON, which holds no infinity or NaN.
fn finite(value: f64) -> f64 {
    if value.is_finite() { value } else { f32::MAX.into() }
}

fn last_frame(trace: &Trace) -> Vec<Motion> {
    Motion::of_all(trace.frames.last().expect("a trace holds its start"))
}

fn moving(scene: &Scene) -> impl Iterator<Item = usize> {
    (0..scene.bodies.len()).filter(|&body| scene.bodies[body].dynamic)
}

fn is_in_place(check: &Check, position: DVec3, shift: DVec3) -> bool {
    match *check {
        // A cube has left its stack once it is half its width to one side.
        Check::Tops(_) => shift.xz().length() <= 0.5 && position.y > 0.0,
        Check::Bin(half_width) => position.y > 0.0 && position.xz().abs().max_element() < half_width.into(),
        Check::Terrain => position.y > terrain_height(position.x as f32, position.z as f32).into(),
        Check::Joints => position.is_finite(),
    }
}

fn worst_gap(scene: &Scene, trace: &Trace) -> f64 {
    let frames = trace.frames.iter().map(|frame| Motion::of_all(frame));
    worst(frames.map(|motions| worst(scene.joints.iter().map(|joint| gap(joint, &motions)))))
}

/// The energy gained or lost by a net that starts at rest at y = 0 and is held along z = 0, as a share of what it
/// releases by hanging straight down.
fn energy_error(scene: &Scene, end: &[Motion]) -> f64 {
    let (mut energy, mut released) = (0.0, 0.0);
    for body in moving(scene) {
        let inertia = Inertia::of(&scene.bodies[body]);
        energy += inertia.energy(&end[body]);
        released += inertia.mass() * G * f64::from(scene.bodies[body].position[2]);
    }
    (energy / released).abs()
}
