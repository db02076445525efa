//! Whether a form can stand as drawn.

use super::Tensegrity;
use crate::geometry::Double3;
use plummet_core::{Result, check};

/// A node is within this many metres of its form's origin.
const MAX_REACH: f32 = 1e5;
/// A strut or cable of under this many metres has no length.
const SHORTEST: f32 = 1e-6;
const MAX_SWEEPS: usize = 5000;
/// The fit is done when no pull changes by more than this share of a strut's push.
const SETTLED: f64 = 1e-9;

impl Tensegrity {
    /// How far it is from balance: near zero for the ready-made forms. Every strut is given the same push, and the
    /// cables the pulls that offset them best. This is the largest force left on a node, over the mean pull; it is
    /// infinite if no cable pulls.
    ///
    /// # Errors
    /// If a node is not finite, a strut or cable names no node, or there is no strut.
    pub fn imbalance(&self) -> Result<f32> {
        let [struts, cables] = self.members()?;
        let mut forces = vec![Double3::default(); self.nodes.len()];
        let heading = |ends: [usize; 2]| Double3::from(self.span(ends)).normalize();
        let pull = |forces: &mut [Double3], [from, to]: [usize; 2], force: Double3| {
            (forces[from], forces[to]) = (forces[from] + force, forces[to] - force);
        };
        struts.iter().for_each(|&strut| pull(&mut forces, strut, heading(strut) * -1.0));

        // Least squares in which no pull may be negative, one cable at a time.
        let mut pulls: Vec<(Double3, f64)> = cables.iter().map(|&cable| (heading(cable), 0.0)).collect();
        for _ in 0..MAX_SWEEPS {
            let mut largest: f64 = 0.0;
            for (&[from, to], (along, tension)) in cables.iter().zip(&mut pulls) {
                let change = (0.5 * along.dot(forces[to] - forces[from])).max(-*tension);
                pull(&mut forces, [from, to], *along * change);
                (*tension, largest) = (*tension + change, largest.max(change.abs()));
            }
            if largest < SETTLED {
                break;
            }
        }
        let total: f64 = pulls.iter().map(|(_, tension)| tension).sum();
        let worst = forces.iter().map(|force| force.length()).fold(0.0, f64::max);
        Ok(if total > 0.0 { (worst * pulls.len() as f64 / total) as f32 } else { f32::INFINITY })
    }

    /// The struts that have a length, and the cables that have one and a strut at each end.
    pub(super) fn members(&self) -> Result<[Vec<[usize; 2]>; 2]> {
        self.soundness.clone()?;
        for (index, &node) in self.nodes.iter().enumerate() {
            check::vector("its place", node, MAX_REACH).map_err(|error| error.about(format_args!("node {index}")))?;
        }
        let [struts, mut cables] = [self.measurable("strut", &self.struts)?, self.measurable("cable", &self.cables)?];
        if struts.is_empty() {
            return Err(check::invalid("a tensegrity needs a strut that has a length"));
        }
        let mut is_held = vec![false; self.nodes.len()];
        struts.iter().flatten().for_each(|&node| is_held[node] = true);
        cables.retain(|ends| ends.iter().all(|&node| is_held[node]));
        Ok([struts, cables])
    }

    fn measurable(&self, noun: &str, members: &[[usize; 2]]) -> Result<Vec<[usize; 2]>> {
        let count = self.nodes.len();
        if let Some(index) = members.iter().position(|ends| ends.iter().any(|&node| node >= count)) {
            return Err(check::invalid(format!(
                "{noun} {index} joins nodes {:?}, but there are {count}",
                members[index]
            )));
        }
        Ok(members.iter().copied().filter(|&ends| self.span(ends).length() >= SHORTEST).collect())
    }
}
