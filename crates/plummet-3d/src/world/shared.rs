//! The API that 2D and 3D share, with this dimension's examples.

use crate::names::*;

plummet_core::bodies_api!();
plummet_core::body_api!();
plummet_core::body_mut_api!();
plummet_core::body_ref_api!();
plummet_core::breaking_api!();
plummet_core::bridge_api!();
plummet_core::character_mut_api!();
plummet_core::character_ref_api!();
plummet_core::collider_api!();
plummet_core::colliders_api!();
plummet_core::debug_api!();
plummet_core::grab_api!();
plummet_core::groups_api!();
plummet_core::handles_api!();
plummet_core::joint_mut_api!();
plummet_core::joint_rules_api!();
plummet_core::joints_api!();
plummet_core::pulley_api!();
plummet_core::settings_api!();
plummet_core::sleep_api!();
plummet_core::snapshot_api!();
plummet_core::stepping_api!();

plummet_core::checkpoint_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// # world.add_body(Body::dynamic(Shape::sphere(0.5)))?;
    /// let (saved, before) = (world.checkpoint(), world.hash());
    /// world.step(1.0 / 60.0)?;
    /// world.roll_back(&saved);
    /// assert_eq!(world.hash(), before);
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::contacts_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// let ground = world.set_ground(0.0)?;
    /// world.add_body(Body::dynamic(Shape::sphere(0.5)).at([0.0, 0.6, 0.0]).linear_velocity([0.0, -9.0, 0.0]))?;
    /// world.step(1.0 / 60.0)?;
    /// for contact in world.contacts().began().filter(|contact| contact.speed > 4.0) {
    ///     if let Some(Object::Body(vase)) = contact.other_than(ground) {
    ///         world.remove_body(vase)?;
    ///     }
    /// }
    /// assert_eq!(world.counts().bodies, 0);
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::sensors_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// let goal = world.add_body(Body::fixed(Collider::new(Shape::cuboid(0.1, 2.0, 7.0)).sensor()).at([1.0, 0.0, 0.0]))?;
    /// world.add_body(Body::dynamic(Shape::sphere(0.1)).linear_velocity([150.0, 0.0, 0.0]))?;
    /// world.step(1.0 / 60.0)?;
    /// assert_eq!(world.visits().arrivals().filter(|visit| visit.sensor == goal).count(), 1);
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::link_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// let mut wheel = |x: f32| {
    ///     let wheel = world.add_body(Body::dynamic(Shape::cylinder(0.4, 0.1)).at([x, 0.0, 0.0]))?;
    ///     world.connect(None, wheel, Joint::revolute([x, 0.0, 0.0], Vec3::Y))
    /// };
    /// let (small, big) = (wheel(0.0)?, wheel(1.0)?);
    /// world.link(small, big, Link::gear(20, 34))?;
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::joint_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// let door = world.add_body(Body::dynamic(Shape::cuboid(1.0, 2.0, 0.05)).at([0.5, 1.0, 0.0]))?;
    /// let hinge = world.connect(None, door, Joint::revolute([0.0, 1.0, 0.0], Vec3::Y).limits(0.0, 2.0))?;
    /// world.joint_mut(hinge)?.drive(Motor::position(1.5).strength(300.0))?;
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::ray_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// let crate_ = world.add_body(Body::fixed(Shape::cuboid(1.0, 1.0, 1.0)))?;
    /// let hit = world.ray([0.0, 5.0, 0.0], [0.0, -5.0, 0.0])?.first().expect("the crate is in the way");
    /// assert_eq!((hit.object, hit.distance), (crate_.into(), 4.5));
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::sweep_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// world.set_ground(0.0)?;
    /// let hit = world.sweep(&Shape::sphere(0.5), [0.0, 3.0, 0.0], [0.0, -1.0, 0.0])?.first().expect("there is a floor");
    /// assert!((hit.distance - 2.5).abs() < 1e-4);
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::overlap_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// world.add_body(Body::dynamic(Shape::sphere(0.5)).at([2.0, 0.0, 0.0]))?;
    /// for caught in world.overlap(&Shape::sphere(3.0), [0.0, 0.0, 0.0])?.all() {
    ///     let Some(body) = caught.object.body() else { continue };
    ///     world.body_mut(body)?.apply_impulse(caught.normal * -100.0)?;
    /// }
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::fracture_api! {
    /// ```
    /// # use plummet_3d::*;
    /// let pieces = Shape::cuboid(2.0, 1.0, 0.1).fractured(Fracture::new(12).around([0.8, 0.0, 0.0]).seed(4))?;
    /// assert_eq!(pieces.len(), 12);
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::character_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// world.set_ground(0.0)?;
    /// let walker = world.add_character(Character::new(0.3, 1.8).at([2.0, 0.0, 0.0]))?;
    /// world.character_mut(walker)?.walk([3.0, 0.0, 0.0])?;
    /// world.step(0.1)?;
    /// assert!(world.character(walker)?.position().distance([2.3, 0.0, 0.0]) < 1e-4);
    /// # Ok::<(), Error>(())
    /// ```
}

plummet_core::slide_api! {
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// world.set_ground(0.0)?;
    /// let moved = world.move_and_slide(&Shape::sphere(0.5), [0.0, 1.0, 0.0], [2.0, -1.0, 0.0])?.finish();
    /// assert!(moved.position.distance([2.0, 0.52, 0.0]) < 1e-4);
    /// assert_eq!(moved.ground_state, GroundState::OnGround);
    /// # Ok::<(), Error>(())
    /// ```
}
