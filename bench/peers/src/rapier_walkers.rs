//! Rapier's character controller, on kinematic bodies as its guide has it.

use bench_protocol::{DT, GRAVITY, LEG, MAX_SLOPE, SKIN, STEP_HEIGHT, STICK_TO_FLOOR, V3};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;

#[derive(Default)]
pub struct Walkers {
    /// Each with the velocity of its walk and the speed of its fall.
    all: Vec<(RigidBodyHandle, Vector, f32)>,
    steps: usize,
}

fn controller() -> KinematicCharacterController {
    let (max_height, min_width) = (CharacterLength::Absolute(STEP_HEIGHT), CharacterLength::Absolute(0.1));
    KinematicCharacterController {
        offset: CharacterLength::Absolute(SKIN),
        autostep: Some(CharacterAutostep { max_height, min_width, include_dynamic_bodies: true }),
        max_slope_climb_angle: MAX_SLOPE,
        min_slope_slide_angle: MAX_SLOPE,
        snap_to_ground: Some(CharacterLength::Absolute(STICK_TO_FLOOR)),
        ..KinematicCharacterController::default()
    }
}

impl Walkers {
    pub fn add(&mut self, body: RigidBodyHandle, walk: Option<V3>) {
        self.all.extend(walk.map(|walk| (body, walk.into(), 0.0)));
    }

    pub fn walk(&mut self, world: &mut PhysicsWorld) {
        let (controller, way) = (controller(), [1.0, -1.0][self.steps / LEG % 2]);
        self.steps += 1;
        for (handle, walk, fall) in &mut self.all {
            *fall += GRAVITY * DT;
            let body = &world.bodies[*handle];
            let queries = world.query_pipeline_with_filter(QueryFilter::default().exclude_rigid_body(*handle));
            let (shape, travel) =
                (world.colliders[body.colliders()[0]].shape(), (*walk * way - Vector::Y * *fall) * DT);
            let moved = controller.move_shape(DT, &queries, shape, body.position(), travel, |_| {});
            *fall = if moved.grounded { 0.0 } else { *fall };
            let next = body.translation() + moved.translation;
            world.bodies[*handle].set_next_kinematic_translation(next);
        }
    }
}
