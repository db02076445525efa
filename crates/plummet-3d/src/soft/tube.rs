//! A rope's segments, and a tube round them.

use super::form::carried;
use super::{SoftBodyRef, SoftMesh};
use plummet_core::{Point, Pose, Quat, Result, Vec3, check};
use std::f32::consts::TAU;

/// The part of a rope between two of its points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// At its middle, with y along the rope, and x and z turning as the rope is twisted.
    pub pose: Pose,
    /// In metres.
    pub length: f32,
}

impl<'a> SoftBodyRef<'a> {
    /// A rope's segments, in order. A sheet has none.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = Segment> + use<'a> {
        self.segments_between_steps(1.0)
    }

    /// The same before the last step at 0, and after it at 1.
    pub fn segments_between_steps(&self, blend: f32) -> impl ExactSizeIterator<Item = Segment> + use<'a> {
        let origin = self.soft.whole.origin;
        self.soft.rods.iter().zip(self.soft.spots.windows(2)).map(move |(rod, ends)| {
            let [from, to] = [0, 1].map(|end| ends[end].between_steps(blend));
            Segment {
                pose: Pose::new(origin + from.lerp(to, 0.5), carried(rod.frame, to - from)),
                length: (to - from).length(),
            }
        })
    }

    /// A closed tube of its radius round a rope, with from 3 to 64 sides, and the point that its vertices are measured
    /// from. Its texture coordinates go round and along it. `blend` is as for [`SoftBodyRef::segments_between_steps`].
    pub fn tube(&self, sides: u32, blend: f32) -> Result<(Point, SoftMesh)> {
        check::within("the number of sides", sides as f32, 3.0, 64.0)?;
        let frames: Vec<Quat> = self.segments_between_steps(blend).map(|segment| segment.pose.rotation).collect();
        let last = frames.len().checked_sub(1).ok_or_else(|| check::unsupported("only a rope has a tube"))?;
        let ring = |point: usize, radius: f32| {
            (point, frames[point.saturating_sub(1)].slerp(frames[point.min(last)], 0.5), radius)
        };
        // A ring of no size closes each end.
        let rings = [ring(0, 0.0)]
            .into_iter()
            .chain((0..=last + 1).map(|point| ring(point, self.radius())))
            .chain([ring(last + 1, 0.0)]);
        let (mut vertices, mut uvs) = (Vec::new(), Vec::new());
        for (point, frame, radius) in rings {
            for side in 0..=sides {
                let outward =
                    frame * Quat::from_axis_angle(Vec3::Y, TAU * (side % sides) as f32 / sides as f32) * Vec3::X;
                vertices.push(self.soft.spots[point].between_steps(blend) + outward * radius);
                uvs.push([side as f32 / sides as f32, point as f32 / (last + 1) as f32]);
            }
        }
        let corners = (0..vertices.len() as u32 - sides - 1).filter(|corner| corner % (sides + 1) < sides);
        let triangles = corners.flat_map(|a| [[a, a + 1, a + sides + 2], [a, a + sides + 2, a + sides + 1]]);
        Ok((self.soft.whole.origin, SoftMesh::new(vertices, triangles)?.with_uvs(uvs)?))
    }
}
