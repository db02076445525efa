//! Overlaps and sweeps of a shape.

use super::{Hit, Query, RayQuery, Sight};
use crate::math::{Point, Pose, Quat, Real, Transform, Vec3};
use crate::rigid::tolerance::TOUCH_GAP;
use crate::rigid::{Extras, Meeting, Rigid, Slide, Space, State};
use crate::{Result, check};
use std::sync::{Mutex, PoisonError};

/// Buffers for queries to borrow: as many as have ever run at once.
#[derive(Default)]
pub struct Buffers<S: Space>(Mutex<Vec<Box<S::Scratch>>>);

impl<S: Space> Buffers<S> {
    pub(in crate::rigid) fn lend(&self, work: impl FnOnce(&mut S::Scratch)) {
        let spare = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = spare().pop();
        let mut scratch = taken.unwrap_or_default();
        work(&mut scratch);
        spare().push(scratch);
    }
}

/// A shape that is all convex solids, and how it is turned.
#[derive(Clone)]
pub struct Probe<S: Space> {
    shape: S::Shape,
    rotation: Quat,
}

impl<S: Space> Probe<S> {
    pub fn new(shape: S::Shape) -> Result<Self> {
        if S::pieces(&shape)?.any(|piece| !S::extent(&piece.geometry, Vec3::ZERO).convex) {
            let advice = "use a convex hull or a convex decomposition, or in 2D an outline";
            return Err(check::unsupported(format!(
                "a query's shape cannot be a mesh, heightfield, chain or plane; {advice}"
            )));
        }
        Ok(Self { shape, rotation: Quat::IDENTITY })
    }

    pub fn rotate(&mut self, rotation: Quat) -> Result<()> {
        self.rotation = check::rotation("the query's rotation", rotation)?;
        Ok(())
    }

    /// Each solid with its pose, when the shape is at `origin`.
    pub(in crate::rigid) fn pieces(&self, origin: Point) -> impl Iterator<Item = (S::Geometry, Pose)> {
        let pose = Pose::new(origin, self.rotation);
        S::pieces(&self.shape)
            .expect("the shape has been checked")
            .map(move |piece| (piece.geometry, pose * piece.transform))
    }
}

/// One convex piece of a probe, for the extras to meet.
pub struct ShapeQuery<'a, S: Space> {
    pub piece: &'a (S::Geometry, Pose),
    /// Where the probe starts.
    pub origin: Point,
    /// In world axes, but for its `start`, which means nothing; `None` for an overlap.
    pub slide: Option<Slide>,
    pub scratch: &'a mut S::Scratch,
}

/// A part of the world, and a piece of a probe in its frame.
struct Trial<'a, S: Space> {
    state: &'a State<S>,
    part: u32,
    pose: Pose,
    geometries: [&'a S::Geometry; 2],
    piece: Transform,
}

impl<'a, S: Space> Trial<'a, S> {
    fn new(state: &'a State<S>, sight: &Sight, index: u32, (geometry, at): &'a (S::Geometry, Pose)) -> Option<Self> {
        let part = &state.parts[index];
        sight.sees(state, part).then(|| {
            let pose = state.bodies[part.body].centred() * part.centred(&state.bodies[part.body]);
            Self { state, part: index, pose, geometries: [&part.geometry, geometry], piece: at.relative_to(pose) }
        })
    }

    /// The hit of a piece that has been moved `distance` to where it is, for a query that starts at `origin`.
    fn hit(&self, meeting: Meeting, distance: f32, origin: Point, scratch: &mut S::Scratch) -> Hit {
        let part = &self.state.parts[self.part];
        Hit {
            distance,
            depth: meeting.depth.greater(0.0),
            offset: self.pose.to_world(self.point(meeting.normal, scratch)) - origin,
            normal: self.pose.rotation * meeting.normal,
            triangle: meeting.triangle,
            body: part.body,
            collider: part.collider,
            part: self.part,
        }
    }

    /// On the part: the middle of the deepest points of the patch that has this normal.
    fn point(&self, normal: Vec3, scratch: &mut S::Scratch) -> Vec3 {
        let [part, piece] = self.geometries;
        let patches = S::contacts(part, piece, self.piece, 2.0 * TOUCH_GAP, &mut S::Hint::default(), scratch).1;
        let likest = patches.iter().max_by(|a, b| a.normal.dot(normal).total_cmp(&b.normal.dot(normal)));
        let Some(patch) = likest.filter(|patch| patch.normal.dot(normal) > 0.9) else { return self.tip(-normal) };
        let points = patch.points[..patch.count].iter();
        let limit = points.clone().fold(f32::MAX, |least, point| least.lesser(point.separation)) + 0.1 * TOUCH_GAP;
        let (sum, count) =
            points.filter(|point| point.separation <= limit).fold((Vec3::ZERO, 0.0), |(sum, count), point| {
                (sum + (point.position - patch.normal * point.separation), count + 1.0)
            });
        sum * count.inverse_or_zero()
    }

    /// Where a line from the piece's middle leaves it.
    fn tip(&self, direction: Vec3) -> Vec3 {
        let (piece, along) = (self.geometries[1], self.piece.rotation.inverse() * direction);
        let middle = S::bounds(piece, Quat::IDENTITY).centre();
        self.piece * (middle + along * S::cast_ray(piece, middle, along, f32::MAX, false).map_or(0.0, |hit| hit.0))
    }
}

/// What a shape overlaps.
#[derive(Clone)]
pub struct OverlapQuery<S: Space> {
    pub probe: Probe<S>,
    pub at: Point,
}

impl<S: Space> Query<S> for OverlapQuery<S> {
    fn search(&self, world: &Rigid<S>, sight: &Sight, mut report: impl FnMut(Hit) -> f32) {
        let (state, mut wanted) = (&world.state, true);
        world.query_buffers.lend(|scratch| {
            for piece in self.probe.pieces(self.at) {
                let bounds = S::bounds(&piece.0, piece.1.rotation).placed(piece.1.position);
                for tree in &state.broad.trees {
                    tree.overlapping(bounds, |index| {
                        if wanted
                            && let Some(trial) = Trial::new(state, sight, index, &piece)
                            && let Some(meeting) = S::overlap(trial.geometries[0], &piece.0, trial.piece, 0.0, scratch)
                        {
                            wanted = report(trial.hit(meeting, 0.0, self.at, scratch)) >= 0.0;
                        }
                    });
                }
                if wanted {
                    let query = ShapeQuery { piece: &piece, origin: self.at, slide: None, scratch };
                    S::Extras::meet_shape(state, query, sight, &mut report);
                }
            }
        });
    }
}

/// What a shape runs into along a segment.
#[derive(Clone)]
pub struct SweepQuery<S: Space> {
    pub probe: Probe<S>,
    pub path: RayQuery,
    /// See [`Slide::escaping`].
    pub escaping: bool,
}

impl<S: Space> SweepQuery<S> {
    fn hit(&self, mut trial: Trial<S>, max: f32, scratch: &mut S::Scratch) -> Option<Hit> {
        let direction = trial.pose.rotation.inverse() * self.path.direction;
        let slide = Slide { start: trial.piece, direction, length: self.path.length, max, escaping: self.escaping };
        let (distance, meeting) = S::slide(trial.geometries[0], trial.geometries[1], &slide, scratch)?;
        trial.piece.translation += direction * distance;
        Some(trial.hit(meeting, distance, self.path.from, scratch))
    }
}

impl<S: Space> Query<S> for SweepQuery<S> {
    fn search(&self, world: &Rigid<S>, sight: &Sight, mut report: impl FnMut(Hit) -> f32) {
        let (state, mut max) = (&world.state, self.path.length);
        world.query_buffers.lend(|scratch| {
            for piece in self.probe.pieces(self.path.from) {
                let bounds = S::bounds(&piece.0, piece.1.rotation).placed(piece.1.position);
                for tree in state.broad.trees.iter().rev() {
                    tree.cast(bounds.centre(), self.path.direction, max, bounds.size() * 0.5, |index, _| {
                        let trial = Trial::new(state, sight, index, &piece);
                        if let Some(hit) = trial.and_then(|trial| self.hit(trial, max, scratch)) {
                            max = report(hit).min(max);
                        }
                        max
                    });
                }
                let (RayQuery { from, direction, length, .. }, escaping) = (self.path, self.escaping);
                let slide = Some(Slide { start: Transform::IDENTITY, direction, length, max, escaping });
                S::Extras::meet_shape(
                    state,
                    ShapeQuery { piece: &piece, origin: from, slide, scratch },
                    sight,
                    &mut report,
                );
            }
        });
    }
}
