//! Queries against brute force on finely cut outlines.

use crate::support::*;

fn placed(shape: &Shape, pose: Pose) -> Outline {
    Outline::of(shape).unwrap().mapped(|point| pose.to_world(point).to_vec2()).unwrap()
}

fn edges(outline: &Outline) -> impl Iterator<Item = (Vec2, Vec2)> {
    outline.contours().flat_map(|contour| contour.iter().copied().zip(contour.iter().copied().cycle().skip(1)))
}

/// Negative inside.
fn distance(outline: &Outline, point: Vec2) -> f32 {
    let foot = |(a, b): (Vec2, Vec2)| a.lerp(b, ((point - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0));
    let nearest = edges(outline).map(|edge| foot(edge).distance(point)).fold(f32::MAX, f32::min);
    if outline.contains(point) { -nearest } else { nearest }
}

/// Of convex outlines: how far they are apart, or how deep they overlap as a negative number.
fn separation(a: &Outline, b: &Outline) -> f32 {
    let beyond = |a, b: &Outline| {
        let gap = |(from, to): (Vec2, Vec2)| {
            edges(b).map(|(point, _)| (point - from).cross((to - from).normalize())).fold(f32::MAX, f32::min)
        };
        edges(a).map(gap).fold(f32::MIN, f32::max)
    };
    let apart = |a, b| edges(b).map(|(point, _)| distance(a, point)).fold(f32::MAX, f32::min);
    Some(beyond(a, b).max(beyond(b, a))).filter(|&gap| gap < 0.0).unwrap_or_else(|| apart(a, b).min(apart(b, a)))
}

fn any_pose(random: &mut Random, half: f32) -> Pose {
    Pose::new(vector(random, half), random.range(-PI, PI))
}

/// Circles are cut into 64 pieces.
const SLACK: f32 = 3e-3;

#[test]
fn overlaps_agree_with_brute_force() {
    let (random, mut overlapping) = (&mut Random::new(1), 0);
    for trial in 0..400 {
        let [(a, first), (b, second)] = [(); 2].map(|()| (any_shape(random, 1.0), any_pose(random, 1.2)));
        let mut world = World::new();
        add(&mut world, Body::fixed(&a).pose(first));
        let right = separation(&placed(&a, first), &placed(&b, second));
        let found = world.overlap(&b, second.position).unwrap().rotated(second.rotation).unwrap().all();
        near(found.first().map_or(0.0, |found| found.depth), (-right).max(0.0), SLACK, format_args!("trial {trial}"));
        overlapping += found.len();
    }
    assert!((100..350).contains(&overlapping));
}

#[test]
fn a_sweep_stops_where_the_shapes_first_touch() {
    let (random, mut hits) = (&mut Random::new(2), 0);
    for trial in 0..150 {
        let (a, b, pose, angle) =
            (any_shape(random, 1.0), any_shape(random, 0.6), any_pose(random, 1.5), random.range(-PI, PI));
        let (mut world, from) = (World::new(), Vec2::from_angle(random.range(0.0, TAU)) * 5.0);
        add(&mut world, Body::fixed(&a).pose(pose));
        let (fixed, way) = (placed(&a, pose), -from.normalize());
        let gap = |along: f32| separation(&fixed, &placed(&b, Pose::new(from + way * along, angle)));
        let hit = world.sweep(&b, from, -from).unwrap().rotated(angle).unwrap().first();
        let end = hit.map_or(10.0, |hit| hit.distance);
        (0..=12).for_each(|i| under(-gap(end * i as f32 / 12.0), SLACK, format_args!("trial {trial}, on the way")));
        if let Some(hit) = hit {
            near(gap(hit.distance), 0.0, SLACK, format_args!("trial {trial}, gap"));
            near(distance(&fixed, hit.point.to_vec2()), 0.0, SLACK, format_args!("trial {trial}, point"));
            hits += 1;
        }
    }
    assert!((50..150).contains(&hits));
}

#[test]
fn rays_hit_the_edges_of_shapes_with_dents_and_holes() {
    let star = regular(14, 1.0).enumerate().map(|(i, point)| point * [1.0, 0.5][i % 2]).collect::<Vec<_>>();
    let star = Shape::outline(&Outline::from_contours([star, regular(5, 0.3).collect()]).unwrap());
    let (random, mut hits) = (&mut Random::new(3), 0);
    for trial in 0..600 {
        let (shape, pose) = (if trial % 2 == 0 { star.clone() } else { any_shape(random, 1.0) }, any_pose(random, 0.5));
        let (mut world, outline, from, to) =
            (World::new(), placed(&shape, pose), vector(random, 2.0), vector(random, 2.0));
        add(&mut world, Body::fixed(&shape).pose(pose));
        if distance(&outline, from) > SLACK {
            let hit = world.ray(from, to).unwrap().first();
            let end = hit.map_or(to, |hit| hit.point.to_vec2());
            (0..=40).for_each(|i| {
                under(-distance(&outline, from.lerp(end, i as f32 / 40.0)), SLACK, format_args!("trial {trial}"))
            });
            if let Some(hit) = hit {
                near(distance(&outline, end), 0.0, SLACK, format_args!("trial {trial}, point"));
                assert!(hit.normal.dot(to - from) <= 0.0);
                hits += 1;
            }
        }
    }
    assert!(hits > 100);
}

#[test]
fn masses_and_moments_are_the_textbook_ones() {
    let corners = |half: f32| [[-half, -half], [half, -half], [half, half], [-half, half]];
    let frame = Shape::outline(&Outline::from_contours([corners(100.0), corners(50.0)]).unwrap());
    let capsule = (2.0 + 0.25 * PI, 2.0 * 5.0 / 12.0 + 0.25 * PI * (0.125 + 1.0 + 4.0 / (3.0 * PI)));
    let cases = [
        (Shape::circle(50.0), (0.25 * PI, PI / 32.0)),
        (Shape::rectangle(100.0, 200.0), (2.0, 2.0 * 5.0 / 12.0)),
        (Shape::capsule_between([0.0, 0.0], [120.0, 160.0], 50.0), capsule),
        (frame, (3.0, (16.0 - 1.0) / 6.0)),
    ];
    for (shape, (mass, moment)) in cases {
        let mut world = World::pixels();
        let body = add(&mut world, Body::dynamic(&shape));
        near(world.body(body).unwrap().mass(), mass, 1e-4, format_args!("{shape:?}"));
        near(world.body(body).unwrap().inertia(), 1e4 * moment, 1.0, format_args!("{shape:?}"));
    }
}
