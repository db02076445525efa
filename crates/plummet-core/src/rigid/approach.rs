//! The rules by which a moving shape has hit another, whatever finds the axes between them.

use super::{Gap, Slide};
use crate::math::{Real, Vec3};

/// An overlap that is short of its goal by less than this share of the depth is deep enough.
const SLACK: f32 = 0.25;
/// The least slack, in metres: about the rounding error of a pose.
const LEAST_SLACK: f32 = 2e-5;
/// In metres. Shapes that are thinner still have a skin to match.
const SKIN: f32 = 1e-4;
const LEAST_SKIN: f32 = 4e-6;
/// How many metres past a hit it is checked.
const LOOK_AHEAD: f32 = 0.01;
/// Polyhedra need a few, and a graze between curved shapes about fifteen.
const MAX_AXES: usize = 48;

/// The distance at which two swept shapes have met.
#[derive(Clone, Copy)]
pub struct Goal {
    pub distance: f32,
    pub slack: f32,
}

impl Goal {
    /// For shapes that are `start` apart, and would overlap by at least `thickness` in passing through each other.
    pub fn new(start: f32, depth: f32, thickness: f32) -> Self {
        let overlap = start.lesser(0.0);
        let deeper_by = |depth: f32| Self { distance: overlap - depth, slack: (SLACK * depth).greater(LEAST_SLACK) };
        let within_reach = deeper_by(depth.lesser(0.5 * (thickness + overlap)).greater(0.0));
        if start > within_reach.distance + 2.0 * within_reach.slack {
            within_reach
        } else {
            deeper_by(depth.greater(4.0 * LEAST_SLACK))
        }
    }
}

/// A slide that starts `depth` inside a geometry, and is stopped by going a `skin` deeper. So what is only brushed, such
/// as the next tile of a floor, is not hit.
#[derive(Clone, Copy)]
pub struct Glide<'a> {
    pub slide: &'a Slide,
    pub depth: f32,
    pub skin: f32,
}

impl<'a> Glide<'a> {
    /// `thickness` is the sum of the two inner radii.
    pub fn new(slide: &'a Slide, depth: f32, thickness: f32) -> Self {
        Self { slide, depth, skin: (0.25 * thickness).within(LEAST_SKIN, SKIN) }
    }

    /// How far beside its path a shape may be touched.
    pub const MARGIN: f32 = 2.0 * SKIN;

    pub fn starts_inside(&self) -> bool {
        self.depth > self.skin
    }

    /// Follows the axis that best parts the two for as long as it does, and then the next. Gives the distance at which they
    /// first touched, and the normal. `axis_at` compares them so far along.
    pub fn follow(&self, max: f32, mut axis_at: impl FnMut(f32) -> Gap) -> Option<(f32, Vec3)> {
        let (Slide { direction, length, .. }, mut axis) = (*self.slide, axis_at(0.0));
        let level = axis.distance.lesser(-self.depth);
        let (mut gone, mut touch) = (0.0, (0.0, axis.normal));
        for _ in 0..MAX_AXES {
            let (gap, closing) = (axis.distance - level, -direction.dot(axis.normal));
            // The gap is convex along the way, so no axis puts the touch later than it is.
            if closing > 0.0 && gone + gap / closing >= touch.0 {
                touch = (gone + gap / closing, axis.normal);
            }
            if touch.0 > max {
                return None;
            }
            if gap <= -0.75 * self.skin {
                // A search may settle for an axis that is within a skin of the best. Further on, the best stands out.
                let ahead = axis_at(gone + LOOK_AHEAD);
                axis = Gap { distance: ahead.distance - LOOK_AHEAD * direction.dot(ahead.normal), ..ahead };
                if axis.distance - level <= -0.5 * self.skin {
                    break;
                }
                continue;
            }
            let next = gone + (gap + self.skin) / closing;
            if !(closing > 0.0 && next <= length + 2.0 * self.skin) {
                return None;
            }
            if std::mem::replace(&mut gone, next) == next {
                break;
            }
            axis = axis_at(gone);
        }
        Some(touch)
    }
}
