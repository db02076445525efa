//! The solution of one cluster's equations within their bounds.
//!
//! Each equation that is not at a bound is a very stiff damper of weight `W` on its slack `s`, so the bodies' changes
//! in velocity solve `(M + JᵀWJ) Δv = -JᵀWs`. That matrix has the sparsity of the bodies' graph, and is positive
//! definite however redundant the equations are. Velocities are scaled by the root of `M`, which also takes care of
//! locked axes. Which equations are at their bounds is found by trial (a primal-dual active set method).

mod fallback;
mod links;

use super::clusters::{Cluster, Member};
use super::factor::Matrix;
use super::line::{self, FRICTIONS, Leeway, Line, NEGLIGIBLE};
use super::root::Root;
use super::{Equation, Equations, Six, add_scaled, dot};
use crate::math::{Sym3, Vec3};
use crate::store::NONE;
use std::ops::Range;

/// The weights, as multiples of the mass that a constraint bears. A contact's is lower because its points are
/// redundant, and share out their rounding errors times the weight. In a heap it is lower still, for the stiffer the
/// contacts, the more trials it takes to find which of them touch.
const JOINT_WEIGHT: f32 = 1024.0;
const STACK_WEIGHT: f32 = 256.0;
const USUAL: Care = Care { heap_weight: 4.0, trials: 7, open_trials: 3, slight_share: 0.2 };
/// A landing ragdoll meets one limit after another, and each takes a trial to find.
const LIMBER: Care = Care { heap_weight: 64.0, trials: 24, open_trials: 16, slight_share: 0.01 };
/// An error of under this many m/s is left to relaxation.
const SLIGHT_SPEED: f64 = 1e-3;
/// After an upset of more m/s than this, what contacts leave to relaxation would show in the joints.
const ROUGH_SPEED: f64 = 0.25;
/// Trials that have not converged may change a body's speed by this many times the largest error at the start.
const OVERSHOOT: f64 = 4.0;
/// In one pass a lasting impulse may grow by this share, and by what gives the cluster this acceleration in m/s².
const GROWTH: f64 = 0.5;
const SURGE: f64 = 10.0;

/// How closely a cluster is solved.
struct Care {
    heap_weight: f32,
    trials: usize,
    /// Lines may leave their bounds in the first few trials only.
    open_trials: usize,
    /// An error is left to relaxation if it is under this share of the largest at the start.
    slight_share: f64,
}

impl Cluster {
    fn care(&self) -> &'static Care {
        if self.limber { &LIMBER } else { &USUAL }
    }
}

/// One cluster's working data. It holds nothing that the next step needs.
#[derive(Default)]
pub struct System {
    roots: Vec<Root>,
    lines: Vec<Line>,
    /// Each member's lines.
    spans: Vec<Range<usize>>,
    matrix: Matrix,
    is_factored: bool,
    /// Scaled, for each body.
    changes: Vec<Six>,
    /// The same if every impulse were taken back.
    undone: Vec<Six>,
    /// The share of the change in the impulses that later substeps are to repeat; `None` if there is no change.
    lasting: Option<f64>,
}

impl System {
    /// Forgets the last step.
    pub fn reset(&mut self) {
        self.spans.clear();
    }

    /// Takes up the members' equations. `response` gives the inverse mass and inertia in a slot.
    pub fn load<'a>(
        &mut self,
        cluster: &Cluster,
        equations: impl Fn(&Member) -> &'a Equations,
        response: impl Fn(u32) -> (Vec3, Sym3),
        h: f32,
    ) {
        let same = |(member, span): (&Member, &Range<usize>)| {
            let mut lines = self.lines[span.clone()].iter();
            in_use(member, equations(member))
                .all(|(i, equation)| lines.next().is_some_and(|line| line.fits(equation, i)))
                && lines.next().is_none()
        };
        if self.spans.is_empty() || !cluster.members.iter().zip(&self.spans).all(same) {
            self.roots.clear();
            self.roots.extend(cluster.bodies.iter().map(|&slot| Root::new(response(slot))));
            self.aim(cluster, &equations);
        }
        for (member, span) in cluster.members.iter().zip(&self.spans) {
            let stiffest = member.weight(cluster, equations(member), h).into();
            let (lines, equations) = (&mut self.lines[span.clone()], equations(member));
            lines.iter_mut().for_each(|line| line.take(&equations.all[line.source.1], stiffest));
        }
    }

    fn aim<'a>(&mut self, cluster: &Cluster, equations: impl Fn(&Member) -> &'a Equations) {
        self.is_factored = false;
        self.lines.clear();
        self.spans.clear();
        for member in &cluster.members {
            let (start, [a, b]) = (self.lines.len(), member.ends.map(|end| self.roots.get(end as usize)));
            self.lines.extend(in_use(member, equations(member)).map(|(index, &Equation { linear, moments, .. })| {
                let rows =
                    [a.map(|root| root.scale(-linear, -moments[0])), b.map(|root| root.scale(linear, moments[1]))];
                let source = ([linear, moments[0], moments[1]], index);
                Line { rows: rows.map(Option::unwrap_or_default), source, ..Line::default() }
            }));
            self.spans.push(start..self.lines.len());
        }
    }

    /// Finds the impulses, for a substep of `h` seconds.
    pub fn solve(&mut self, cluster: &Cluster, h: f32) {
        self.lasting = None;
        let mut upset = 0.0;
        for (member, span) in cluster.members.iter().zip(&self.spans) {
            let errors = self.lines[span.clone()].iter().skip(member.frictions());
            upset = errors.map(|line| if line.free { line.slack.abs() } else { line.pull() }).fold(upset, f64::max);
        }
        for (member, span) in cluster.members.iter().zip(&self.spans) {
            line::guess(
                &mut self.lines[span.clone()],
                member.frictions(),
                if cluster.slender { 0.5 * upset } else { 0.0 },
            );
        }
        if self.lines.iter().all(|line| !line.free || line.slack.abs() < NEGLIGIBLE) {
            return;
        }
        let care = cluster.care();
        let speed = (care.slight_share * upset).max(SLIGHT_SPEED);
        let trials = (0..care.trials).position(|trial| {
            self.try_once(cluster);
            !self.review(cluster, Leeway { speed, open: trial < care.open_trials })
        });
        sum_up(cluster, &self.spans, &self.lines, |line| line.impulse - line.before, &mut self.changes);
        let converged = trials.is_some_and(|trial| trial < care.open_trials);
        if !converged {
            self.hedge(cluster);
            self.curb_speeds(OVERSHOOT * upset);
        }
        self.curb_rebounds();
        if !converged || (upset > ROUGH_SPEED && cluster.members.last().is_some_and(|member| !member.is_joint)) {
            self.close_joints(cluster);
        }
        if self.changes.as_flattened().iter().all(|change| change.is_finite()) {
            self.lasting = Some(self.lasting_share(cluster, h));
        }
    }

    /// An impact solved in one go is far too large to repeat as the next substep's first guess, so impulses may only
    /// grow by steps. Contacts that contradict each other would build up forces without end, and may not grow at all.
    /// That is not done beside joints, which are prestressed by design and go unstable on stale forces.
    fn lasting_share(&self, cluster: &Cluster, h: f32) -> f64 {
        let surge = SURGE * f64::from(cluster.mass * h);
        let is_loose = !cluster.members.iter().any(|member| member.is_joint);
        self.lines.iter().fold(1.0, |share, line| {
            let (growth, allowed) = (line.impulse.abs() - line.before.abs(), GROWTH * line.before.abs() + surge);
            let allowed = if is_loose && line.impulse.abs() > line.credible { 0.0 } else { allowed };
            if growth * share > allowed { allowed / growth } else { share }
        })
    }

    /// Finds what each line would want if the free ones took what they want, and the others kept what they have.
    fn try_once(&mut self, cluster: &Cluster) {
        self.factor(cluster);
        let asked = |line: &Line| if line.free { -line.weight * line.slack } else { line.impulse - line.before };
        sum_up(cluster, &self.spans, &self.lines, asked, &mut self.changes);
        self.matrix.solve(&cluster.pattern, &mut self.changes);
        self.weigh_links(cluster);
        for (member, span) in cluster.members.iter().zip(&self.spans) {
            let [a, b] = member.ends.map(|end| self.changes.get(end as usize).copied().unwrap_or_default());
            for line in &mut self.lines[span.clone()] {
                line.wanted =
                    line.before - line.weight * (line.slack + dot(&line.rows[0], &a) + dot(&line.rows[1], &b));
            }
        }
    }

    fn factor(&mut self, cluster: &Cluster) {
        let weight = |line: &Line| if line.free { line.weight } else { 0.0 };
        if self.is_factored && self.lines.iter().all(|line| line.factored == weight(line)) {
            return;
        }
        self.matrix.set_identity(&cluster.pattern);
        for (member, span) in cluster.members.iter().zip(&self.spans) {
            let first = usize::from(member.ends[1] < member.ends[0]);
            let [a, b] = [member.ends[first], member.ends[1 - first]];
            let block = (b != NONE).then(|| cluster.pattern.block(a as usize, b as usize));
            self.lines[span.clone()].iter_mut().for_each(|line| line.factored = weight(line));
            for line in self.lines[span.clone()].iter().filter(|line| line.free) {
                let rows = [&line.rows[first], &line.rows[1 - first]];
                self.matrix.add_own(a as usize, rows[0], line.weight);
                if let Some(block) = block {
                    self.matrix.add_own(b as usize, rows[1], line.weight);
                    self.matrix.add_shared(block, rows, line.weight);
                }
            }
        }
        self.factor_links(cluster);
        self.matrix.factor(&cluster.pattern);
        self.is_factored = true;
    }

    /// Says whether another trial is needed.
    fn review(&mut self, cluster: &Cluster, leeway: Leeway) -> bool {
        let again = self.review_links(cluster, leeway);
        let spans = cluster.members.iter().zip(&self.spans);
        spans.fold(again, |again, (member, span)| {
            line::review(&mut self.lines[span.clone()], member.frictions(), leeway) | again
        })
    }

    /// Each body's change in linear and angular velocity.
    pub fn changes(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let changes = self.lasting.map_or(&[][..], |_| &self.changes);
        self.roots.iter().zip(changes).map(|(root, change)| root.unscale(change))
    }

    /// The opposite of the part of those changes that is not to last.
    pub fn reversals(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let share = self.lasting.map_or(0.0, |lasting| lasting as f32 - 1.0);
        self.changes().take_while(move |_| share < 0.0).map(move |change| change.map(|change| change * share))
    }

    /// Replaces the impulses of one member's equations with their lasting changes.
    pub fn store(&self, member: usize, equations: &mut Equations) {
        equations.all[..equations.count].iter_mut().for_each(|equation| equation.impulse = 0.0);
        equations.passing = 0.0;
        if let Some(share) = self.lasting {
            for line in &self.lines[self.spans[member].clone()] {
                if line.source.1 >= FRICTIONS {
                    equations.passing += ((line.impulse - line.before) * (1.0 - share)) as f32;
                }
                equations.all[line.source.1].impulse = ((line.impulse - line.before) * share) as f32;
            }
        }
    }
}

impl Member {
    /// The weight of its rigid lines, in kg. A contact's is a power of two, so that the factor seldom needs renewing.
    fn weight(&self, cluster: &Cluster, equations: &Equations, h: f32) -> f32 {
        match (self.is_joint, cluster.slender) {
            (true, _) => JOINT_WEIGHT * cluster.mass,
            (_, true) => STACK_WEIGHT * cluster.mass,
            _ => {
                let load: f32 = equations.all[FRICTIONS..equations.count].iter().map(|point| point.impulse).sum();
                let borne = (self.mass + load / (SURGE as f32 * h)).min(cluster.mass);
                cluster.care().heap_weight * f32::from_bits(borne.to_bits() & f32::INFINITY.to_bits())
            }
        }
    }
    fn frictions(&self) -> usize {
        if self.is_joint { 0 } else { FRICTIONS }
    }
}

/// Sets `bodies` to what an `impulse` on each line does to them.
#[inline]
fn sum_up(
    cluster: &Cluster,
    spans: &[Range<usize>],
    lines: &[Line],
    impulse: impl Fn(&Line) -> f64,
    bodies: &mut Vec<Six>,
) {
    bodies.clear();
    bodies.resize(cluster.bodies.len(), Six::default());
    links::sum_up(cluster, lines, &impulse, bodies);
    for (member, span) in cluster.members.iter().zip(spans) {
        let mut sums = [Six::default(); 2];
        for line in &lines[span.clone()] {
            let impulse = impulse(line);
            sums.iter_mut().zip(&line.rows).for_each(|(sum, row)| add_scaled(sum, row, impulse));
        }
        for (&end, sum) in member.ends.iter().zip(&sums).filter(|(end, _)| **end != NONE) {
            add_scaled(&mut bodies[end as usize], sum, 1.0);
        }
    }
}

/// The equations in use, with their indices. A manifold's friction always is.
#[inline]
fn in_use<'a>(member: &Member, equations: &'a Equations) -> impl Iterator<Item = (usize, &'a Equation<f32>)> + use<'a> {
    let always = member.frictions();
    equations.all[..equations.count]
        .iter()
        .enumerate()
        .filter(move |(i, equation)| *i < always || equation.low < equation.high)
}
