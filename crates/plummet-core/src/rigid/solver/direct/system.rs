//! The solution of one cluster's equations within their bounds.
//!
//! Each equation that is not at a bound is a very stiff damper of weight `W` on its slack `s`, so the bodies' changes
//! in velocity solve `(M + JᵀWJ) Δv = -JᵀWs`. That matrix has the sparsity of the bodies' graph, and is positive
//! definite however redundant the equations are. Velocities are scaled by the root of `M`, which also takes care of
//! locked axes. Which equations are at their bounds is found by trial (a primal-dual active set method).

use super::clusters::{Cluster, Member};
use super::factor::Matrix;
use super::{Equation, Equations, Six, add_scaled, dot};
use crate::math::{Sym3, Vec3};
use crate::store::NONE;
use std::ops::Range;

/// The weights, as multiples of the cluster's mass. A contact's is lower because its points are redundant, and share
/// out their rounding errors times the weight.
const CONTACT_WEIGHT: f64 = 64.0;
const JOINT_WEIGHT: f64 = 1024.0;
/// Speeds under this, in m/s, are not worth another trial.
const NEGLIGIBLE: f64 = 2e-5;
/// The factor is kept while no direction has changed by more than this.
const SAME_DIRECTION: f32 = 1e-4;
/// Equations may leave their bounds in the first trials. After those they can only reach them, so trials cannot cycle.
const OPEN_TRIALS: usize = 4;
const TRIALS: usize = 12;
/// Sliding friction within this share of its bound is left as it is.
const FRICTION_SLACK: f64 = 0.02;
/// How many of a manifold's equations are friction.
const FRICTIONS: usize = 3;

/// The root of a body's inverse mass matrix: a diagonal for moving, and a lower triangle for turning, by columns.
#[derive(Clone, Copy)]
struct Root([Vec3; 4]);

impl Root {
    fn new((inverse_mass, inverse_inertia): (Vec3, Sym3)) -> Self {
        let Sym3 { xx, yy, zz, xy, xz, yz } = inverse_inertia;
        let column = |pivot: f32, whole: f32, entries: Vec3| {
            if pivot > 1e-7 * whole { entries / pivot.sqrt() } else { Vec3::ZERO }
        };
        let x = column(xx, 0.0, Vec3::new(xx, xy, xz));
        let y = column(yy - x.y * x.y, yy, Vec3::new(0.0, yy - x.y * x.y, yz - x.y * x.z));
        let rest = zz - x.z * x.z - y.z * y.z;
        Self([inverse_mass.to_array().map(f32::sqrt).into(), x, y, column(rest, zz, Vec3::Z * rest)])
    }

    #[inline]
    fn scale(&self, linear: Vec3, moment: Vec3) -> Six {
        let ([moving, x, y, z], wide) =
            (self.0.map(|v| v.to_array().map(f64::from)), |v: Vec3| v.to_array().map(f64::from));
        let ([a, b, c], [p, q, r]) = (wide(linear), wide(moment));
        [moving[0] * a, moving[1] * b, moving[2] * c, x[0] * p + x[1] * q + x[2] * r, y[1] * q + y[2] * r, z[2] * r]
    }

    fn unscale(&self, scaled: &Six) -> [Vec3; 2] {
        let ([moving, x, y, z], [a, b, c, p, q, r]) = (self.0, scaled.map(|value| value as f32));
        [moving.scale(Vec3::new(a, b, c)), x * p + y * q + z * r]
    }
}

/// An equation that is in use.
#[derive(Clone, Copy, Default)]
struct Line {
    /// Scaled, for each body.
    rows: [Six; 2],
    /// What the rows were made from, and which of its constraint's equations it is.
    source: ([Vec3; 3], usize),
    weight: f64,
    slack: f64,
    before: f64,
    bounds: [f64; 2],
    grip: f64,
    /// What it is in this trial, and would be if it were free.
    impulse: f64,
    wanted: f64,
    free: bool,
    /// Its weight in the factor: zero if it was not free.
    factored: f64,
}

impl Line {
    #[inline]
    fn fits(&self, equation: &Equation<f32>, index: usize) -> bool {
        let ([linear, a, b], [c, d]) = (self.source.0, equation.moments);
        let change = (linear - equation.linear).abs().max((a - c).abs()).max((b - d).abs());
        self.source.1 == index && change.max_element() < SAME_DIRECTION
    }

    #[inline]
    fn take(&mut self, equation: &Equation<f32>, stiffest: f64) {
        let compliance = f64::from(equation.compliance);
        self.weight = if compliance > 0.0 { stiffest / (1.0 + compliance * stiffest) } else { stiffest };
        (self.before, self.impulse) = (equation.impulse.into(), equation.impulse.into());
        self.slack = f64::from(equation.slack) + f64::from(equation.gives) * self.before / stiffest;
        (self.bounds, self.grip) = ([equation.low.into(), equation.high.into()], equation.grip.into());
        self.wanted = self.before - self.weight * self.slack;
        self.free = self.bounds[0] < self.before && self.before < self.bounds[1];
    }

    /// Moves it to or from its bounds. Says whether that calls for another trial.
    #[inline]
    fn review(&mut self, open: bool) -> bool {
        let ([low, high], margin) = (self.bounds, NEGLIGIBLE * self.weight);
        let pulled_in = if self.impulse <= low { self.wanted > low + margin } else { self.wanted < high - margin };
        let free = if self.free { (low..=high).contains(&self.wanted) } else { open && pulled_in };
        if self.free {
            self.impulse = self.wanted.clamp(low, high);
        }
        std::mem::replace(&mut self.free, free) != free
    }
}

/// [`Line::review`] for one or two lines of friction that share a `limit`.
#[inline]
fn review_friction(lines: &mut [Line], limit: f64, open: bool) -> bool {
    let sum = |term: fn(&Line) -> f64| lines.iter().map(term).sum::<f64>();
    let (was_free, size) = (lines[0].free, sum(|line| line.impulse * line.impulse).sqrt());
    let (free, from_wanted) = if was_free {
        (limit > 0.0 && sum(|line| line.wanted * line.wanted) <= limit * limit, true)
    } else {
        // It stops sliding when it no longer opposes the slip.
        (open && limit > 0.0 && sum(|line| line.wanted * line.impulse) <= size * size, false)
    };
    let resized = !free && !was_free && (size - limit).abs() > FRICTION_SLACK * size && (open || size > 1.2 * limit);
    let size = if from_wanted { sum(|line| line.wanted * line.wanted).sqrt() } else { size };
    let scale = if (resized || (was_free && !free)) && size > 0.0 { limit / size } else { 1.0 };
    for line in lines {
        (line.free, line.impulse) = (free, if from_wanted { line.wanted } else { line.impulse } * scale);
    }
    resized || free != was_free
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
            let stiffest = f64::from(cluster.mass) * if member.is_joint { JOINT_WEIGHT } else { CONTACT_WEIGHT };
            let (lines, equations) = (&mut self.lines[span.clone()], equations(member));
            lines.iter_mut().for_each(|line| line.take(&equations.all[line.source.1], stiffest));
            start(member, lines);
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

    /// Says whether there is anything to apply. If the trials run out there is not, and relaxation does what it can.
    pub fn solve(&mut self, cluster: &Cluster) -> bool {
        let settled =
            |line: &Line| if line.free { line.slack.abs() < 0.1 * NEGLIGIBLE } else { line.impulse == line.before };
        if self.lines.iter().all(settled) {
            return false;
        }
        (0..TRIALS).any(|trial| {
            self.factor(cluster);
            self.find_changes(cluster);
            !self.review(cluster, trial < OPEN_TRIALS)
        }) && self.changes.as_flattened().iter().all(|change| change.is_finite())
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
        self.matrix.factor(&cluster.pattern);
        self.is_factored = true;
    }

    fn find_changes(&mut self, cluster: &Cluster) {
        self.changes.clear();
        self.changes.resize(cluster.bodies.len(), Six::default());
        for (member, span) in cluster.members.iter().zip(&self.spans) {
            let mut sums = [Six::default(); 2];
            for line in &self.lines[span.clone()] {
                let impulse = if line.free { -line.weight * line.slack } else { line.impulse - line.before };
                sums.iter_mut().zip(&line.rows).for_each(|(sum, row)| add_scaled(sum, row, impulse));
            }
            for (&end, sum) in member.ends.iter().zip(&sums).filter(|(end, _)| **end != NONE) {
                add_scaled(&mut self.changes[end as usize], sum, 1.0);
            }
        }
        self.matrix.solve(&cluster.pattern, &mut self.changes);
    }

    /// Says whether another trial is needed.
    fn review(&mut self, cluster: &Cluster, open: bool) -> bool {
        let mut again = false;
        for (member, span) in cluster.members.iter().zip(&self.spans) {
            let [a, b] = member.ends.map(|end| self.changes.get(end as usize).copied().unwrap_or_default());
            let lines = &mut self.lines[span.clone()];
            for line in lines.iter_mut() {
                line.wanted =
                    line.before - line.weight * (line.slack + dot(&line.rows[0], &a) + dot(&line.rows[1], &b));
            }
            let (frictions, others) = lines.split_at_mut(if member.is_joint { 0 } else { FRICTIONS });
            others.iter_mut().for_each(|line| again |= line.review(open));
            let load: f64 = others.iter().map(|line| line.impulse).sum();
            frictions.chunks_mut(2).for_each(|lines| again |= review_friction(lines, lines[0].grip * load, open));
        }
        again
    }

    /// Each body's change in linear and angular velocity.
    pub fn velocity_changes(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.roots.iter().zip(&self.changes).map(|(root, change)| root.unscale(change))
    }

    /// Replaces the impulses of one member's equations with their changes, which are zero unless `solved`.
    pub fn store(&self, member: usize, solved: bool, equations: &mut Equations) {
        equations.all[..equations.count].iter_mut().for_each(|equation| equation.impulse = 0.0);
        for line in self.lines[self.spans[member].clone()].iter().filter(|_| solved) {
            equations.all[line.source.1].impulse = (line.impulse - line.before) as f32;
        }
    }
}

/// The equations in use, with their indices. A manifold's friction always is.
#[inline]
fn in_use<'a>(member: &Member, equations: &'a Equations) -> impl Iterator<Item = (usize, &'a Equation<f32>)> + use<'a> {
    let always = if member.is_joint { 0 } else { FRICTIONS };
    equations.all[..equations.count]
        .iter()
        .enumerate()
        .filter(move |(i, equation)| *i < always || equation.low < equation.high)
}

/// The first guess: what is within its bounds is free, and so is what is being pulled off them.
#[inline]
fn start(member: &Member, lines: &mut [Line]) {
    let (frictions, others) = lines.split_at_mut(if member.is_joint { 0 } else { FRICTIONS });
    for line in others.iter_mut().filter(|line| !line.free) {
        line.impulse = line.before.clamp(line.bounds[0], line.bounds[1]);
        line.review(true);
    }
    let load: f64 = others.iter().map(|line| line.impulse).sum();
    for lines in frictions.chunks_mut(2) {
        let (size, limit) = (lines.iter().map(|line| line.before * line.before).sum::<f64>(), lines[0].grip * load);
        lines.iter_mut().for_each(|line| line.free = size < (1.0 - 2.0 * FRICTION_SLACK) * limit * limit);
    }
}
