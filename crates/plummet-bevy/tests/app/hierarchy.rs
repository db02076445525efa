use crate::support::*;
use bevy_ecs::system::RunSystemOnce;

fn turned_about_y(angle: f32) -> Quat {
    Quat::from_rotation_y(angle)
}

#[test]
fn a_parents_transform_is_applied_once() {
    let mut app = grounded();
    let parent = app.spawn(at(10.0, 0.0, 0.0).with_rotation(turned_about_y(FRAC_PI_2)).with_scale(Vec3::splat(2.0)));
    let sphere = app.spawn((RigidBody::Dynamic, ball(0.25), at(1.0, 2.0, 0.0), ChildOf(parent)));
    let sibling = app.spawn((RigidBody::Static, ball(0.25), at(5.0, 1.0, 0.0), ChildOf(parent)));
    app.steps(1);
    close(app.body(sphere).pose_between_steps(0.0).position.to_vec3(), [10.0, 4.0, -2.0], 1e-5);
    app.steps(299);
    close(app.drawn(sphere), [10.0, 0.5, -2.0], 0.01);
    close(app.read::<Transform>(sphere).translation, [1.0, 0.25, 0.0], 0.01);
    assert_eq!(app.read::<Transform>(sphere).scale, Vec3::ONE);
    close(app.place(sibling), [10.0, 2.0, -10.0], 1e-5);
    assert_eq!(app.read::<Transform>(sibling), at(5.0, 1.0, 0.0));
}

#[test]
fn a_collider_is_where_its_mesh_would_be_drawn_under_any_scales() {
    let mut random = Random::new(3);
    let mut frame = |_| {
        let mut vector = |low, high| Vec3::from([(); 3].map(|()| random.range(low, high)));
        let scale = vector(0.5, 2.0) * vector(-1.0, 1.0).signum();
        Transform { translation: vector(-2.0, 2.0), rotation: Quat::from_scaled_axis(vector(-2.0, 2.0)), scale }
    };
    for _ in 0..40 {
        let (mut app, [outer, middle, inner]) = (space(), [0; 3].map(&mut frame));
        let body = app.spawn((RigidBody::Static, outer));
        let link = app.spawn((middle, ChildOf(body)));
        let part = app.spawn((cuboid(1.0, 2.0, 3.0), inner, ChildOf(link)));
        app.steps(1);
        for signs in (0..8).map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }))) {
            for (share, count) in [(0.97, 1), (1.03, 0)] {
                let point = app.read::<GlobalTransform>(part).transform_point(signs * Vec3::new(0.5, 1.0, 1.5) * share);
                let ask = move |query: SpatialQuery| query.point(point, QueryFilter::default()).unwrap();
                let hits = app.world_mut().run_system_once(ask).unwrap();
                assert_eq!(hits.len(), count);
                assert!(hits.iter().all(|hit| (hit.entity, hit.collider_entity) == (Some(body), Some(part))));
            }
        }
    }
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn a_body_under_a_mirror_is_drawn_where_it_is_and_keeps_its_scale() {
    let mut app = grounded();
    let parent = app.spawn(at(1.0, 0.0, 0.0).with_rotation(turned_about_y(0.7)).with_scale(Vec3::new(-2.0, 2.0, 2.0)));
    let scale = Vec3::new(0.5, 0.25, -1.0);
    let start = at(1.0, 1.0, 0.0).with_scale(scale).with_rotation(Quat::from_rotation_z(0.3));
    let slab = app.spawn((RigidBody::Dynamic, cuboid(1.0, 1.0, 1.0), start, ChildOf(parent)));
    app.steps(240);
    close(app.drawn(slab), app.place(slab), 1e-4);
    near(app.drawn(slab).y, 0.25, 0.002);
    close(app.read::<GlobalTransform>(slab).up(), Vec3::Y, 0.002);
    near(app.body(slab).mass(), 1000.0, 0.1);
    assert_eq!(app.read::<Transform>(slab).scale, scale);
}

#[test]
fn child_colliders_join_and_leave_their_body() {
    let mut app = space();
    let body = app.spawn((RigidBody::Dynamic, Density(2.0)));
    let [left, right] = [-1.0, 3.0].map(|x| app.spawn((cuboid(1.0, 1.0, 1.0), at(x, 0.0, 0.0), ChildOf(body))));
    app.steps(1);
    near(app.body(body).mass(), 4.0, 1e-5);
    close(app.body(body).center_of_mass().to_vec3(), Vec3::X, 1e-5);

    app.edit::<Transform>(left).scale = Vec3::new(3.0, 1.0, 1.0);
    app.steps(1);
    close(app.body(body).center_of_mass().to_vec3(), Vec3::ZERO, 1e-5);

    app.entity(right).remove::<ChildOf>();
    app.steps(1);
    near(app.body(body).mass(), 6.0, 1e-5);
    assert_eq!(app.body(right).kind(), engine::BodyKind::Static);
}

#[test]
fn moving_a_parent_moves_its_bodies_and_reparenting_keeps_the_local_transform() {
    let mut app = space();
    let [first, second] = [0.0, 50.0].map(|x| app.spawn(at(x, 0.0, 0.0)));
    let (body, wall) = (app.spawn((block(0.0, 1.0, 0.0), ChildOf(first))), app.spawn((ball(1.0), at(5.0, 0.0, 0.0))));
    app.entity(wall).insert(ChildOf(first));
    app.steps(60);
    app.edit::<Transform>(first).translation.z = 7.0;
    app.steps(1);
    close(app.place(body), [0.0, 1.0, 7.0], 1e-6);
    close(app.place(wall), [5.0, 0.0, 7.0], 1e-6);
    app.entity(body).insert(ChildOf(second));
    app.steps(1);
    close(app.place(body), [50.0, 1.0, 0.0], 1e-6);
    close(app.drawn(body), [50.0, 1.0, 0.0], 1e-6);
}

#[test]
fn a_dynamic_body_under_another_goes_its_own_way_and_a_kinematic_one_is_carried() {
    let mut app = space();
    let parent = app.spawn((block(0.0, 0.0, 0.0), Velocity { linear: Vec3::X, angular: Vec3::Y * PI }));
    let free = app.spawn((block(0.0, 5.0, 2.0), ChildOf(parent)));
    let carried = app.spawn((RigidBody::Kinematic, ball(0.1), at(0.0, -5.0, 0.0), ChildOf(parent)));
    (0..144).for_each(|_| app.frame(1.0 / 144.0));
    close(app.place(free), [0.0, 5.0, 2.0], 1e-5);
    close(app.drawn(free), [0.0, 5.0, 2.0], 1e-4);
    close(app.place(carried), app.place(parent) - 5.0 * Vec3::Y, 1.01 * DT);
    assert_eq!(app.read::<Transform>(carried), at(0.0, -5.0, 0.0));
}
