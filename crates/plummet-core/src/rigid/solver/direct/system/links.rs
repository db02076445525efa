//! The links of a cluster. Each has two lines, which follow those of the members: the first is its equation, and the
//! second only holds the rows of its third and fourth bodies.

use super::{Cluster, Equation, JOINT_WEIGHT, Leeway, Line, Six, System, add_scaled, dot, line};
use crate::rigid::solver::direct::clusters::LinkMember;
use crate::rigid::solver::links::Rows;
use crate::store::NONE;

impl Cluster {
    fn first_link_line(&self, lines: &[Line]) -> usize {
        lines.len() - 2 * self.links.len()
    }

    fn link_lines<'a>(&'a self, lines: &'a [Line]) -> impl Iterator<Item = (&'a LinkMember, &'a [Line])> {
        self.links.iter().zip(lines[self.first_link_line(lines)..].chunks(2))
    }

    fn link_lines_mut<'a>(&'a self, lines: &'a mut [Line]) -> impl Iterator<Item = (&'a LinkMember, &'a mut [Line])> {
        let first = self.first_link_line(lines);
        self.links.iter().zip(lines[first..].chunks_mut(2))
    }
}

/// The number and the row of each body that gives way.
fn rows<'a>(link: &LinkMember, lines: &'a [Line]) -> impl Iterator<Item = (usize, &'a Six)> + use<'a> {
    let all = link.ends.into_iter().zip(lines.iter().flat_map(|line| &line.rows));
    all.filter(|&(end, _)| end != NONE).map(|(end, row)| (end as usize, row))
}

impl System {
    /// Follows [`System::load`]. `state` gives the rows and the equation of one of the plan's links.
    pub fn load_links(&mut self, cluster: &Cluster, state: impl Fn(usize) -> (Rows, Equation<f32>)) {
        self.lines.truncate(self.spans.last().map_or(0, |span| span.end));
        for member in &cluster.links {
            let (rows, equation) = state(member.link);
            let row = |end: usize| {
                let root = self.roots.get(member.ends[end] as usize);
                root.map_or(Six::default(), |root| root.scale(rows[end][0], rows[end][1]))
            };
            let mut lines = [0, 2].map(|end| Line { rows: [row(end), row(end + 1)], weight: 1.0, ..Line::default() });
            lines[0].take(&equation, (JOINT_WEIGHT * cluster.mass).into());
            line::guess(&mut lines[..1], 0, 0.0);
            self.lines.extend(lines);
            self.is_factored = false;
        }
    }

    pub(super) fn factor_links(&mut self, cluster: &Cluster) {
        for (link, lines) in cluster.link_lines_mut(&mut self.lines) {
            let weight = if lines[0].free { lines[0].weight } else { 0.0 };
            lines[0].factored = weight;
            for (a, earlier) in rows(link, lines) {
                self.matrix.add_own(a, earlier, weight);
                for (b, later) in rows(link, lines).filter(|&(b, _)| b > a) {
                    self.matrix.add_shared(cluster.pattern.block(a, b), [earlier, later], weight);
                }
            }
        }
    }

    /// Finds what each link wants after a trial.
    pub(super) fn weigh_links(&mut self, cluster: &Cluster) {
        for (link, lines) in cluster.link_lines_mut(&mut self.lines) {
            let change: f64 = rows(link, lines).map(|(body, row)| dot(row, &self.changes[body])).sum();
            lines[0].wanted = lines[0].before - lines[0].weight * (lines[0].slack + change);
        }
    }

    /// Says whether another trial is needed.
    pub(super) fn review_links(&mut self, cluster: &Cluster, leeway: Leeway) -> bool {
        let links = cluster.link_lines_mut(&mut self.lines);
        links.fold(false, |again, (_, lines)| line::review(&mut lines[..1], 0, leeway) | again)
    }

    /// Each link's place in the plan, and the lasting change in its impulse.
    pub fn link_impulses<'a>(&'a self, cluster: &'a Cluster) -> impl Iterator<Item = (usize, f32)> {
        cluster.link_lines(&self.lines).filter_map(|(link, lines)| {
            Some((link.link, ((lines[0].impulse - lines[0].before) * self.lasting?) as f32))
        })
    }

    /// The part of the changes that is not to last, as a multiple of the part that is.
    pub fn fleeting(&self) -> f32 {
        self.lasting.filter(|&share| share > 1e-12).map_or(0.0, |share| (1.0 / share - 1.0) as f32)
    }
}

/// Adds to `bodies` what an `impulse` on each link does to them.
pub(super) fn sum_up(cluster: &Cluster, lines: &[Line], impulse: impl Fn(&Line) -> f64, bodies: &mut [Six]) {
    for (link, lines) in cluster.link_lines(lines) {
        rows(link, lines).for_each(|(body, row)| add_scaled(&mut bodies[body], row, impulse(&lines[0])));
    }
}
