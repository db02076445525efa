//! Paths: smooth tracks for a body to travel along.

use super::{Edit, JointKind, JointMut, JointRef, Motor, State};
use crate::kernels::joint::{AxisRule, Curve, JointData, Rail, SAME_POINT};
use plummet_core::api::Units;
use plummet_core::rigid::{Body, Digest};
use plummet_core::{Point, Pose, Quat, Result, Vec3, check};
use std::sync::Arc;

/// How much of a body's turning a path takes over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alignment {
    /// None: it tumbles like a bead.
    #[default]
    Free,
    /// It turns with the path, but may roll about it.
    Rolls,
    /// It turns with the path. It stays level from side to side unless that is [banked](Path::banked_for), and goes
    /// upside down through a vertical loop.
    FollowsPath,
    /// It does not turn relative to the first body.
    Fixed,
}

/// A smooth curve through points of the world. See [`Joint::path`](super::Joint::path).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Path {
    points: Vec<Point>,
    looping: bool,
    alignment: Alignment,
    banked_for: f32,
}

impl Path {
    /// An open path, whose ends stop the body.
    pub fn through(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self { points, looping: false, alignment: Alignment::Free, banked_for: 0.0 }
    }

    /// A level path through the x and z of a flat outline.
    pub fn flat(outline: impl IntoIterator<Item = impl Into<[f32; 2]>>, height: f32) -> Self {
        Self::through(outline.into_iter().map(Into::into).map(|[x, z]| [x, height, z]))
    }

    /// It goes on from its last point to its first.
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// How the body turns on it; freely by default.
    pub fn alignment(self, alignment: Alignment) -> Self {
        Self { alignment, ..self }
    }

    /// Leans the body into each bend, by `atan(speed² / (9.81 × radius))`, with the speed in m/s. This needs
    /// [`Alignment::FollowsPath`]. Place the body as for a level track: if that is in a bend, it leans over once joined.
    pub fn banked_for(self, speed: f32) -> Self {
        Self { banked_for: speed, ..self }
    }

    /// The first point, and the level curve as seen from there.
    fn curve(&self) -> Result<(Point, Curve)> {
        let (origin, mut points) = (self.points.first().copied().unwrap_or(Point::ORIGIN), Vec::new());
        for &point in &self.points {
            let offset = check::point("a point of the path", point)? - origin;
            points.push(check::vector("a point's offset from the start of the path", offset, check::MAX_OFFSET)?);
        }
        points.dedup_by(|a, b| (*a - *b).length() < SAME_POINT);
        while self.looping && points.len() > 1 && points[points.len() - 1].length() < SAME_POINT {
            points.pop();
        }
        Ok((origin, Curve::checked(&points, self.looping, origin)?))
    }

    /// Joins the second body where the curve is nearest to its centre of mass.
    pub(crate) fn build(&self, bodies: [Option<&Body>; 2]) -> Result<JointData> {
        let (origin, curve) = self.curve()?;
        let rider = bodies[1].ok_or_else(|| check::unsupported("a path needs a second body to travel along it"))?;
        let station = curve.station(curve.nearest(rider.centre - origin), 0.0);
        // The station stays level: an anchor that leaned would take its lean off every bend.
        let curve = curve.banked(self.banked_for)?;
        if self.banked_for > 0.0 && self.alignment != Alignment::FollowsPath {
            return Err(check::unsupported("only a path whose alignment is FollowsPath can be banked"));
        }
        let follows = matches!(self.alignment, Alignment::Rolls | Alignment::FollowsPath);
        let anchor = Pose::new(origin + station.point, if follows { station.frame } else { Quat::IDENTITY });
        let base = Pose::from(origin).relative_to(bodies[0].map_or(Pose::from(origin), Body::pose));
        let frames = [check::transform(base)?, check::transform(anchor.relative_to(rider.pose()))?];

        let mut rules = JointKind::Path.rules();
        rules.tracking = 1.0 + f32::from(follows);
        match self.alignment {
            Alignment::Free => rules.axes[3..].fill(AxisRule::free()),
            Alignment::Rolls => rules.axes[3] = AxisRule::free(),
            Alignment::FollowsPath | Alignment::Fixed => {}
        }
        let mut data = JointData::new(JointKind::Path, frames, origin, rules);
        data.path = Some(Rail { curve: Arc::new(curve), place: [station.place, 0.0] });
        data.edit(Edit::Limits(None, f32::NEG_INFINITY, f32::INFINITY), Units::METRES)?;
        Ok(data)
    }
}

/// Level paths add nothing.
pub(crate) fn digest_banking(state: &State, digest: &mut impl Digest) {
    for index in state.joints.indices() {
        let joint = &state.joints[index];
        if let Some(path) = joint.data.path.as_ref().filter(|path| path.curve.banked_for > 0.0) {
            digest.object("joint", state.joints.id(index), joint.name.as_deref());
            digest.field("banked_for", [path.curve.banked_for]);
        }
    }
}

impl JointRef<'_> {
    /// Of a path, in metres.
    pub fn path_length(&self) -> Option<f32> {
        Some(self.data().path.as_ref()?.curve.length())
    }

    /// How far along a path its body is: 0 at the first point, and 1 at the last or once round a loop.
    pub fn progress(&self) -> Option<f32> {
        let (curve, station) = (&self.data().path.as_ref()?.curve, self.data().station(self.ends())?);
        Some((curve.station(station.place, 0.0).distance / curve.length()).clamp(0.0, 1.0))
    }

    /// Points along a path as it now lies, close enough together to draw it by. Other joints have none.
    pub fn path_points(&self) -> Vec<Point> {
        let base = self.data().pose(0, self.ends()[0]);
        self.data().path.iter().flat_map(|path| path.curve.outline()).map(|point: Vec3| base.to_world(point)).collect()
    }
}

impl JointMut<'_> {
    /// Drives a path's body to a [progress](JointRef::progress), the shorter way round a loop. This is
    /// [`Motor::position`] with at most `strength` newtons.
    pub fn drive_to_progress(&mut self, progress: f32, strength: f32) -> Result<()> {
        let view = self.view();
        let Some(Rail { curve, .. }) = &view.data().path else {
            return Err(check::unsupported(format!("a {:?} joint has no progress", view.kind())));
        };
        let target = check::within("the progress", progress, 0.0, 1.0)? * curve.length();
        let laps = if curve.looping { libm::roundf((view.position() - target) / curve.length()) } else { 0.0 };
        self.drive(Motor::position(target + laps * curve.length()).strength(strength))
    }
}
