//! What keeps a poor outcome from doing harm. If trials do not converge, the outcome is the mix of the last trial, the
//! old impulses and no impulses that leaves the least energy, so it is never worse than doing nothing.

use super::{Cluster, System, add_scaled, dot, sum_up};

impl System {
    /// Falls back towards the old impulses and towards none, as far as that lowers the energy.
    pub(super) fn hedge(&mut self, cluster: &Cluster) {
        sum_up(cluster, &self.spans, &self.lines, |line| -line.before, &mut self.undone);
        let (mut slopes, mut curves) = ([0.0; 2], [0.0; 3]);
        for line in &self.lines {
            let (a, b) = (line.impulse - line.before, -line.before);
            slopes = [slopes[0] + a * line.slack, slopes[1] + b * line.slack];
            curves =
                [curves[0] + a * a / line.weight, curves[1] + a * b / line.weight, curves[2] + b * b / line.weight];
        }
        for (a, b) in self.changes.iter().zip(&self.undone) {
            curves = [curves[0] + dot(a, a), curves[1] + dot(a, b), curves[2] + dot(b, b)];
        }
        let [tried, undone] = least_in_triangle(slopes, curves);
        self.lines
            .iter_mut()
            .for_each(|line| line.impulse = line.impulse * tried + line.before * (1.0 - tried - undone));
        for (change, undoing) in self.changes.iter_mut().zip(&self.undone) {
            *change = change.map(|change| change * tried);
            add_scaled(change, undoing, undone);
        }
    }

    /// Scales the outcome back if rebounds have made it add energy. In a wedge, a slow parting takes a fast escape.
    pub(super) fn curb_rebounds(&mut self) {
        let rebounds = self.lines.iter().filter(|line| line.rebound > 0.0 && line.answer() > 0.0);
        // What the points would get if their bodies were free.
        let allowed: f64 = rebounds.map(|line| 0.5 * line.rebound * line.rebound / line.answer()).sum();
        if allowed == 0.0 {
            return;
        }
        let slope: f64 = self.lines.iter().map(|line| (line.impulse - line.before) * (line.slack + line.rebound)).sum();
        let curve: f64 = self.changes.iter().map(|change| dot(change, change)).sum();
        self.scale_back(((slope * slope + 2.0 * curve * allowed).sqrt() - slope) / curve);
    }

    /// Scales the outcome back until it changes no body's speed by more than `limit`, in m/s. The least energy alone would
    /// fire off a light body to slow a heavy one a little.
    pub(super) fn curb_speeds(&mut self, limit: f64) {
        let speeds = self.roots.iter().zip(&self.changes).map(|(root, change)| root.speed(change));
        self.scale_back(limit / speeds.fold(0.0, f64::max));
    }

    fn scale_back(&mut self, share: f64) {
        if share < 1.0 {
            self.lines.iter_mut().for_each(|line| line.impulse = line.before + (line.impulse - line.before) * share);
            self.changes.as_flattened_mut().iter_mut().for_each(|change| *change *= share);
        }
    }

    /// Solves for the unbounded lines alone, so that joints hold whatever the contacts are doing.
    pub(super) fn close_joints(&mut self, cluster: &Cluster) {
        self.lines
            .iter_mut()
            .for_each(|line| line.free = line.grip == 0.0 && line.bounds == [f32::MIN, f32::MAX].map(f64::from));
        for (member, span) in cluster.members.iter().zip(&self.spans) {
            self.lines[span.clone()].iter_mut().take(member.frictions()).for_each(|line| line.free = false);
        }
        if self.lines.iter().any(|line| line.free) {
            self.try_once(cluster);
            self.lines.iter_mut().filter(|line| line.free).for_each(|line| line.impulse = line.wanted);
        }
    }
}

/// Where `p·a + q·b + (aa·a² + 2·ab·a·b + bb·b²) / 2` is least, for `a` and `b` not negative and at most 1 together.
fn least_in_triangle([p, q]: [f64; 2], [aa, ab, bb]: [f64; 3]) -> [f64; 2] {
    let along = |slope: f64, curve: f64| if curve > 0.0 { (-slope / curve).clamp(0.0, 1.0) } else { 0.0 };
    let (across, determinant) = (along(p - q + ab - bb, aa - 2.0 * ab + bb), aa * bb - ab * ab);
    let inside = [(q * ab - p * bb) / determinant, (p * ab - q * aa) / determinant];
    let inside = if inside[0] >= 0.0 && inside[1] >= 0.0 && inside[0] + inside[1] <= 1.0 { inside } else { [0.0; 2] };
    let value = |[a, b]: [f64; 2]| p * a + q * b + 0.5 * (aa * a * a + bb * b * b) + ab * a * b;
    let edges = [[along(p, aa), 0.0], [0.0, along(q, bb)], [across, 1.0 - across]];
    edges.into_iter().fold(inside, |best, point| if value(point) < value(best) { point } else { best })
}
