//! Picking things up in the 2D world.

use crate::Stage;
use plummet::d2::{BodyKind, GrabHandle, ParticleHandle, Point, Result, Shape, SoftBodyHandle};

/// How far from a thing the pointer may be, in the canvas's units.
const REACH: f32 = 20.0;
/// How fast a particle closes on the pointer, per second.
const EAGERNESS: f32 = 25.0;

#[derive(Clone, Copy)]
pub(crate) enum Hold {
    Body(GrabHandle),
    Particle(ParticleHandle),
    Soft(SoftBodyHandle, usize),
}

impl Stage {
    pub(crate) fn pick_2d(&mut self, place: Point) -> Result<Option<Hold>> {
        let (world, reach) = (&mut self.world_2d, REACH / self.window_2d.scale.x);
        if let Some(body) = world.soft_bodies().find(|body| body.outline().contains(place.to_vec2())) {
            return Ok(Some(Hold::Soft(body.handle(), body.nearest_vertex(place))));
        }
        let loose = world.particles().filter(|particle| !particle.is_pinned());
        let gaps = loose
            .map(|particle| (particle.position().distance(place) - particle.radius(), Some(particle.handle()), None));
        let near = world.overlap(&Shape::circle(reach), place)?.all().into_iter().filter_map(|found| {
            let body = found
                .object
                .body()
                .filter(|&body| world.body(body).is_ok_and(|body| body.kind() == BodyKind::Dynamic))?;
            Some((reach - found.depth, None, Some(body)))
        });
        Ok(match gaps.chain(near).filter(|found| found.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, _, Some(body))) => Some(Hold::Body(world.grab(body, place)?)),
            found => found.and_then(|found| found.1).map(Hold::Particle),
        })
    }

    /// The hold ends if the sketch has removed what it held.
    pub(crate) fn pull_2d(&mut self, target: Point) {
        let world = &mut self.world_2d;
        let target = world
            .bounds()
            .map_or(target, |[low, high]| Point::new(target.x.clamp(low.x, high.x), target.y.clamp(low.y, high.y)));
        let mut pull = |hold: Hold| match hold {
            Hold::Body(grab) => world.grab_mut(grab)?.move_to(target),
            Hold::Soft(body, point) => world.soft_body_mut(body)?.move_to(point, target),
            Hold::Particle(particle) => {
                let offset = target - world.particle(particle)?.position();
                world.particle_mut(particle)?.set_linear_velocity(offset * EAGERNESS.min(self.hz as f32))
            }
        };
        self.hold.take_if(|hold| pull(*hold).is_err());
    }

    pub(crate) fn let_go_2d(&mut self) {
        // What has gone already needs no releasing.
        _ = match self.hold.take() {
            Some(Hold::Body(grab)) => self.world_2d.release(grab),
            Some(Hold::Soft(body, point)) => self.world_2d.soft_body_mut(body).and_then(|mut body| body.unpin(point)),
            Some(Hold::Particle(_)) | None => Ok(()),
        };
    }
}
