//! When two moving shapes first run into each other.
//!
//! The search finds the axis that best parts the shapes, follows it for as long as it does ([`Path::follow`]), and
//! starts again from there. No time is ever skipped, so nothing is too thin or too fast to be hit.

use super::axis::Axis;
use super::path::Path;
use super::solid::{Placed, Solid};
use super::triangle::Facet;
use super::{Hint, Scratch, Work, surface};
use crate::geometry::{Convex, Geometry, Surface};
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::{Goal, Sweep};

/// Shapes that need more axes than this have been grinding against each other all along, and count as having met.
const MAX_AXES: usize = 64;

/// A limit that has every search for an axis go on to the best.
const NO_LIMIT: f32 = 1e30;

/// The first time from 0 to 1 at which the shapes overlap by about `depth` more than they do at the start. For
/// shapes too thin to overlap that much, a smaller depth is used.
pub fn impact(
    a: &Geometry,
    sweep_a: &Sweep,
    b: &Convex,
    sweep_b: &Sweep,
    depth: f32,
    scratch: &mut Scratch,
) -> Option<f32> {
    let (path, search) = (Path::new(sweep_a, b, sweep_b), &mut scratch.work.search);
    match a {
        Geometry::Convex(a) => {
            let mut hint = Hint::default();
            let mut axis_to = |b: &Placed| match search.between(a, b, NO_LIMIT, &mut hint) {
                // A bound on the cores' distance would make rounded corners square.
                Axis { point: None, .. } if a.rounding + b.rounding() > 0.0 => {
                    search.general(a, b, NO_LIMIT, &mut hint)
                }
                axis => axis,
            };
            let first = axis_to(&path.at(0.0));
            let goal = Goal::new(first.distance, depth, a.inner_radius() + b.inner_radius());
            approach(goal, &path, first, 1.0, axis_to).map(|(time, _)| time)
        }
        Geometry::Plane => {
            let axis_to = |b: &Placed| Axis::bound(Vec3::Y, b.support(-Vec3::Y).y - b.rounding());
            let first = axis_to(&path.at(0.0));
            approach(Goal::new(first.distance, depth, f32::MAX), &path, first, 1.0, axis_to).map(|(time, _)| time)
        }
        Geometry::Surface(surface) => on_surface(surface, &path, depth, scratch),
    }
}

/// The time before `until` at which it is reached, and the normal then. `axis` is the one at the start.
fn approach(
    goal: Goal,
    path: &Path,
    mut axis: Axis,
    until: f32,
    mut axis_to: impl FnMut(&Placed) -> Axis,
) -> Option<(f32, Vec3)> {
    let mut time = 0.0;
    for _ in 0..MAX_AXES {
        time = path.follow(&axis, time, goal.distance, 0.5 * goal.slack).filter(|&time| time <= until)?;
        axis = axis_to(&path.at(time));
        if axis.distance <= goal.distance + goal.slack {
            break;
        }
    }
    Some((time, axis.normal))
}

fn on_surface(surface: &Surface, path: &Path, depth: f32, Scratch { work, swept }: &mut Scratch) -> Option<f32> {
    let (start, end) = (path.at(0.0), path.at(1.0));
    let thickness = start.convex.inner_radius();
    swept.clear();
    let (corridor, travel) = path.corridor();
    if travel.length_squared() < corridor.size().length_squared() {
        surface.near(corridor.swept(travel), |index| swept.add(surface, index));
    } else {
        surface.along(corridor.centre(), travel, corridor.size() * 0.5, |index| swept.add(surface, index));
    }
    let clear = Goal::new(f32::MAX, depth, thickness);
    // What counts is the overlap with the whole surface: a shape that has sunk into one triangle slides on as deep
    // into the next. It is measured only once some triangle is hit without it.
    let (mut overlap, mut earliest) = (None, None);
    swept.sift([&start, &end], Vec3::ZERO, clear.distance + clear.slack + path.sag(), false, |index, guess| {
        let (facet, until) = (Facet::new(surface.triangle(index), Vec3::ZERO), earliest.unwrap_or(1.0));
        let mut hint = Hint::along(guess);
        let first = work.search.over_triangle(&facet, &start, NO_LIMIT, &mut hint);
        let mut search = |overlap: Option<f32>, work: &mut Work| {
            let distance = overlap.filter(|&overlap| overlap < 0.0).unwrap_or(f32::MAX).lesser(first.distance);
            let axis_to = |b: &Placed| work.search.over_triangle(&facet, b, NO_LIMIT, &mut hint);
            approach(Goal::new(distance, depth, thickness), path, first, until, axis_to)
        };
        let mut hit = search(overlap, work);
        if hit.is_some() && overlap.is_none() {
            overlap = Some(surface::contacts(surface, &start, 0.0, work).0.distance);
            if overlap < Some(first.distance.lesser(0.0)) {
                hit = search(overlap, work);
            }
        }
        // From under a heightfield, the way out is up.
        let hit = hit.filter(|(_, normal)| !surface.is_heightfield() || normal.dot(facet.0.normal) > -0.5);
        earliest = hit.map(|(time, _)| time).or(earliest);
    });
    earliest
}
