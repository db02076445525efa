//! Into how many beats a soft body cuts a substep.
//!
//! A sweep of the edges is as stiff as the square of the pace, so the pace rises with the strain. That alone would pump
//! energy into whatever is stretched. So each rise gives the edges the slack that keeps their tension as it was, and the
//! slack is then taken in slowly.

use super::feel::EARTH;
use super::form::Form;
use super::state::Soft;
use super::weave::Strain;
use plummet_core::math::Real;
use plummet_core::rigid::solver::retention;

/// The strain that the pace keeps a body's edges to: their root mean square, and the worst.
const ALLOWED_STRAIN: [f32; 2] = [0.01, 0.1];
/// The most beats to a substep, and the most beats times points for which that is still allowed.
pub const MAX_PACE: u8 = 24;
const MAX_WORK: usize = 80_000;
/// In seconds.
const USUAL_SUBSTEP: f32 = 1.0 / 240.0;
/// A sweep pulls a point of a round skin in by about this many times the strain times edge² over the radius.
const SKIN_HOLD: f32 = 1.5;
/// It falls only after so many seconds, or it would rise anew in each bounce of a load.
const PATIENCE: f32 = 1.5;
/// The rate at which slack is taken in, per second, and the share of an edge's length at which it is gone.
const TAKING_IN: f32 = 5.0;
const LEAST_SLACK: f32 = 1e-4;
/// An edge that is stretched by this share of its new length will whip through whatever is in its way. Collision would
/// keep the tangle, so a body passes through itself for the next so many seconds.
const TANGLING_STRAIN: f32 = 0.7;
const UNTANGLING_TIME: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Pace {
    /// In the last step, which a neighbour may have raised, and what it asks for the next.
    pub last: u8,
    pub next: u8,
    /// For how many seconds a lower one would have done.
    pub spare: f32,
    /// For how many more seconds it passes through itself.
    pub untangling: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { last: 1, next: 1, spare: 0.0, untangling: 0.0 }
    }
}

impl Pace {
    /// Asks for the pace that would keep a body to its allowed strain, after a step of `dt` seconds.
    pub fn after(self, strain: Strain, form: &Form, dt: f32) -> Self {
        let mean = (strain.squares / form.edges.len() as f32).sqrt();
        let excess = (mean / ALLOWED_STRAIN[0]).greater(strain.worst / ALLOWED_STRAIN[1]);
        let (last, wanted) = (self.last, f32::from(self.last) * excess.lesser(16.0).sqrt());
        let spare = (self.spare + dt).only(wanted < 0.6 * f32::from(last - 1));
        let next = if excess > 1.0 { libm::ceilf(wanted) as u8 } else { last - u8::from(spare > PATIENCE) };
        let untangling =
            if strain.worst > TANGLING_STRAIN { UNTANGLING_TIME } else { (self.untangling - dt).greater(0.0) };
        Self { last, spare, untangling, next: next.clamp(1, highest_pace(form)) }
    }
}

fn highest_pace(form: &Form) -> u8 {
    (MAX_WORK / form.rest.len()).clamp(4, MAX_PACE.into()) as u8
}

impl Soft {
    pub fn wanted_pace(&self) -> u8 {
        // A load that jerks a rope taut does it within one step, before the pace could rise.
        let least = if self.whole.form.is_rope() && self.tied_to().next().is_none() { 1 } else { 2 };
        self.whole.pace.next.max(least).max(self.pace_for_pressure())
    }

    /// About the pace at which a skin holds its air. It starts there, or it would swell in its first step and jump.
    fn pace_for_pressure(&self) -> u8 {
        let (form, pull) = (&self.whole.form, 4.0 * self.whole.feel.pressure * EARTH);
        let Some(volume) = form.volume else { return 1 };
        let radius = 3.0 * volume.abs() / form.area;
        let pace = USUAL_SUBSTEP * (pull * radius / (SKIN_HOLD * ALLOWED_STRAIN[0])).sqrt() / form.mean_edge;
        (pace as u8).min(highest_pace(form))
    }

    /// Gets ready for a step of `dt` seconds in substeps of `h`, at this pace.
    pub fn take_pace(&mut self, pace: u8, dt: f32, h: f32) {
        let (kept, edges) = (retention(TAKING_IN * dt), &self.whole.form.edges);
        self.slack.iter_mut().for_each(|slack| *slack *= kept);
        if self.slack.iter().zip(edges).all(|(&slack, edge)| slack < LEAST_SLACK * edge.length) {
            self.slack.clear();
        }
        let [last, now] = [std::mem::replace(&mut self.whole.pace.last, pace), pace].map(f32::from);
        if now > last {
            self.pay_out(1.0 - (last * last) / (now * now), h / last);
        }
    }

    /// Turns into slack this share of the stretch that beats of `h` seconds have left, beyond what its stiffness allows.
    fn pay_out(&mut self, share: f32, h: f32) {
        let (form, feel) = (&self.whole.form, &self.whole.feel);
        let lightness = 2.0 * self.spots.len() as f32 / feel.mass;
        let share = if form.is_rope() { share } else { share * lightness / (lightness + feel.give(form, h).stretch) };
        self.slack.resize(form.edges.len(), 0.0);
        for (i, (slack, edge)) in self.slack.iter_mut().zip(&form.edges).enumerate() {
            let [from, to] = edge.ends.map(|end| self.spots[end as usize].at);
            let allowed = edge.length * (1.0 + self.rods.get(i).map_or(0.0, |rod| rod.tension / feel.strength()));
            *slack += share * ((to - from).length() - allowed - *slack).greater(0.0);
        }
    }
}
