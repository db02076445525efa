//! Contacts with a chain. A segment's end may push only in directions that its neighbour leaves free, so that a shape slides
//! over the joins as over one line.

use super::patch::{self, Spot, Touch};
use super::{Frame, between};
use crate::geometry::{Chain, Convex};
use plummet_core::math::Real;

/// Normals with a larger cosine than this are the same.
const SAME_NORMAL: f32 = 0.999_995;
/// The sine of the bend up to which a join counts as straight.
const STRAIGHT: f32 = 0.01;
/// In metres. A point that is deeper than both ends of a patch by more than this replaces one of them.
const DENT: f32 = 1e-4;

/// Replaces `found` by the touches within `margin`, deepest first. Gives a bound on the distance.
pub fn touches(chain: &Chain, b: Convex, frame: Frame, margin: f32, found: &mut Vec<Touch>) -> f32 {
    let ((low, high), mut distance) = (frame.bounds(b, margin), margin + 1e-6);
    found.clear();
    chain.near(low, high, |segment| {
        let (apart, touch) = on_segment(chain, segment, b, frame, margin);
        let touch = touch.filter(|touch| touch.spots.0.1 <= margin).map(|touch| Touch { segment, ..touch });
        distance = touch.map_or(apart.greater(0.0), |touch| touch.spots.0.1.lesser(apart)).lesser(distance);
        found.extend(touch);
    });
    found.sort_unstable_by(|a, b| a.spots.0.1.total_cmp(&b.spots.0.1).then(a.segment.cmp(&b.segment)));
    let mut kept = 0;
    for i in 0..found.len() {
        match (0..kept).find(|&earlier| found[earlier].normal.dot(found[i].normal) > SAME_NORMAL) {
            Some(earlier) => found[earlier] = merged(&found[earlier], &found[i], margin),
            None => (found[kept], kept) = (found[i], kept + 1),
        }
    }
    found.truncate(kept);
    distance
}

fn on_segment(chain: &Chain, index: u32, b: Convex, frame: Frame, margin: f32) -> (f32, Option<Touch>) {
    let corners = chain.segment(index);
    let (segment, ends) = (Convex::sharp(&corners), corners.map(|corner| corner.at));
    let axis = between(segment, b, frame, margin);
    if axis.distance > margin {
        return (axis.distance, None);
    }
    let own = || Some(patch::of_solids(segment, b, frame, &axis, margin));
    let end = usize::from(axis.normal.dot(ends[1] - ends[0]) > 0.0);
    let beyond = chain.beyond(index, end).filter(|_| axis.on_b || axis.tip.is_some());
    let Some(onward) = beyond.map(|next| (next - ends[end]).normalize()) else { return (axis.distance, own()) };
    let side = corners[usize::from(corners[0].normal.dot(frame.origin - ends[0]) < 0.0)].normal;
    let touch = match onward.dot(side) < -STRAIGHT {
        true if onward.dot(axis.normal) <= STRAIGHT => own(),
        // Past a ridge, the neighbour has the contact.
        true => None,
        false => patch::over_segment(ends, side, b, frame, margin),
    };
    (axis.distance, touch)
}

/// The outermost points of two touches, of which the first is the deeper.
fn merged(first: &Touch, second: &Touch, margin: f32) -> Touch {
    let (deepest, along) = (first.spots.0, |spot: &Spot| first.normal.cross(spot.0));
    let (mut low, mut high) = (deepest, deepest);
    for spot in [first.spots.1, Some(second.spots.0), second.spots.1].into_iter().flatten() {
        low = if along(&spot) < along(&low) { spot } else { low };
        high = if along(&spot) > along(&high) { spot } else { high };
    }
    let further = if along(&deepest) - along(&low) > along(&high) - along(&deepest) { low } else { high };
    let spots = if deepest.1 < low.1.lesser(high.1) - DENT { [deepest, further] } else { [low, high] };
    Touch { segment: first.segment, ..Touch::new(first.normal, spots, margin) }
}
