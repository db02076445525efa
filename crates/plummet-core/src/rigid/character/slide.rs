//! The bare move of any shape, as a query.

use super::mover::{Mover, Scout};
use super::{Footing, Gait, Touches, level};
use crate::math::{Point, Real, Transform, Vec3};
use crate::rigid::query::{Probe, Sight};
use crate::rigid::{Part, Rigid, Role, Space};

#[derive(Clone)]
pub struct SlideQuery<S: Space> {
    pub probe: Probe<S>,
    pub from: Point,
    pub travel: Vec3,
    pub gait: Gait,
    /// Of length 1; `None` to slide along everything alike.
    pub up: Option<Vec3>,
}

#[derive(Default)]
pub struct SlideOutcome {
    pub position: Point,
    pub footing: Footing,
    pub touches: Touches,
}

impl<S: Space> SlideQuery<S> {
    pub fn run(&self, world: &Rigid<S>, sight: &Sight) -> SlideOutcome {
        let swell = |(solid, pose): (S::Geometry, crate::Pose)| {
            (S::swollen(&solid, self.gait.skin), Transform::new(pose.position.to_vec3(), pose.rotation))
        };
        let pieces: Vec<_> = self.probe.pieces(Point::ORIGIN).map(swell).collect();
        let (state, up) = (&world.state, self.up.unwrap_or(Vec3::Y));
        let sees = |part: &Part<S>| sight.sees(state, part) && state.bodies[part.body].role != Role::Speck;
        let (mut outcome, mut brushes, none) = (SlideOutcome::default(), Vec::new(), Touches::default());
        world.query_buffers.lend(|scratch| {
            let scout = Scout::new(state, &pieces, (self.from, up), &sees, scratch);
            let mut mover = Mover::new(scout, self.gait, &none, &mut brushes);
            mover.heading = level(self.travel, up).normalize();
            // With no time to give it a speed, it outruns every floor if it goes up at all.
            mover.rise = f32::MAX.only(self.up.is_none() || self.travel.dot(up) > 0.0);
            mover.settle();
            mover.touches = none;
            if self.up.is_some() {
                mover.travel(self.travel)
            } else {
                mover.glide(self.travel)
            }
            mover.settle();
            outcome = SlideOutcome { position: self.from + mover.at, footing: mover.footing, touches: mover.touches };
        });
        outcome
    }
}
