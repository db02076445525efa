use crate::{CANVAS, grid};
use plummet_motion::{Edge, ForceLayout, Vec2};

fn layout(count: usize, edges: impl IntoIterator<Item = (usize, usize)>, ideal_distance: f32) -> ForceLayout {
    let mut layout = ForceLayout::new(count, edges, CANVAS).unwrap();
    layout.set_ideal_distance(ideal_distance).unwrap();
    layout
}

fn distance(layout: &ForceLayout, a: usize, b: usize) -> f32 {
    layout.positions()[a].distance(layout.positions()[b])
}

fn crossings(layout: &ForceLayout) -> usize {
    let (at, edges) = (layout.positions(), layout.edges());
    let side = |edge: &Edge, node: usize| (at[edge.b] - at[edge.a]).cross(at[node] - at[edge.a]);
    let parts = |edge, other: &Edge| side(edge, other.a) * side(edge, other.b) < 0.0;
    (0..edges.len())
        .map(|i| edges[..i].iter().filter(|edge| parts(edge, &edges[i]) && parts(&edges[i], edge)).count())
        .sum()
}

#[test]
fn a_lone_edge_comes_to_the_ideal_distance_over_the_cube_root_of_its_weight() {
    for (weight, length) in [(1.0, 100.0), (8.0, 50.0), (0.125, 200.0)] {
        let (mut changed, mut made) = (layout(2, [(0, 1)], 100.0), layout(2, [], 100.0));
        changed.set_weight(0, weight).unwrap();
        assert_eq!(made.connect_weighted(0, 1, weight), Ok(0));
        for mut pair in [changed, made] {
            pair.settle();
            assert!((distance(&pair, 0, 1) - length).abs() < 0.1, "{} for {length}", distance(&pair, 0, 1));
        }
    }
}

/// Each of the `n - 1` others pushes a node outwards by `k² / 2R`, and its two edges pull it in by `s³ / kR` together.
#[test]
fn a_ring_opens_into_the_polygon_in_which_the_forces_balance() {
    for seed in 1..=5 {
        let mut ring = layout(24, (0..24).map(|i| (i, (i + 1) % 24)), 30.0);
        ring.scatter(seed);
        ring.settle();
        let side = 30.0 * 11.5f32.cbrt();
        assert!((0..24).all(|i| (distance(&ring, i, (i + 1) % 24) / side - 1.0).abs() < 0.01), "seed {seed}");
        assert_eq!(crossings(&ring), 0);
    }
}

#[test]
fn a_lattice_untangles_with_lumped_repulsion_as_it_does_with_the_exact_sum() {
    let mut lumped = layout(400, grid(20), 10.0);
    let tangled = crossings(&lumped);
    lumped.settle();
    assert!(crossings(&lumped) < tangled / 100, "{} of {tangled}", crossings(&lumped));
    let mut exact = lumped.clone();
    exact.set_theta(0.0).unwrap();
    let [lumped, exact] = [lumped, exact].map(|mut layout| {
        layout.reheat(0.3).unwrap();
        layout.settle();
        layout.edges().iter().map(|edge| distance(&layout, edge.a, edge.b)).sum::<f32>()
    });
    assert!(lumped != exact && (lumped / exact - 1.0).abs() < 0.005);
}

#[test]
fn the_temperature_falls_in_a_line_and_caps_each_move_until_the_layout_freezes() {
    let mut layout = ForceLayout::new(100, grid(10), [[0.0, 0.0], [1000.0, 250.0]]).unwrap();
    assert_eq!(layout.ideal_distance(), 50.0);
    for step in 0..250 {
        let (before, cap) = (layout.positions().to_vec(), layout.temperature());
        assert!((cap - 0.4 * (250 - step) as f32).abs() < 1e-3 && !layout.is_settled());
        layout.step();
        for (now, then) in layout.positions().iter().zip(before) {
            assert!(
                now.distance(then) <= cap + 1e-3 && (0.0..=1000.0).contains(&now.x) && (0.0..=250.0).contains(&now.y)
            );
        }
    }
    let frozen = layout.hash();
    layout.step();
    assert!(layout.is_settled() && layout.hash() == frozen);
    layout.reheat(0.5).unwrap();
    layout.reheat(0.1).unwrap();
    layout.set_cooling_steps(10).unwrap();
    assert_eq!(layout.temperature(), 50.0);
    (0..5).for_each(|_| layout.step());
    assert!(layout.is_settled());
}

/// The two are too far apart to meet, so each goes as far in every step as the temperature lets it, once under way.
#[test]
fn the_start_temperature_sets_how_far_a_node_can_travel() {
    for start in [0.5, 2.0] {
        let mut pair = layout(2, [(0, 1)], 10.0);
        pair.set_position(0, [0.0, 500.0]).and(pair.set_position(1, [1000.0, 500.0])).unwrap();
        pair.set_start_temperature(start).unwrap();
        assert_eq!(pair.temperature(), start);
        pair.settle();
        let share = pair.positions()[0].x / (start * 251.0 / 2.0);
        assert!((0.9..=1.0).contains(&share), "{share} of the sum of the temperatures from {start}");
    }
}

#[test]
fn a_pinned_node_stays_in_the_hand_and_draws_its_neighbour_after_it() {
    let mut pair = layout(2, [(0, 1)], 40.0);
    pair.settle();
    let held = pair.nearest_node(pair.positions()[1] + Vec2::ONE).unwrap().unwrap();
    pair.set_pinned(held, true).unwrap();
    pair.set_position(held, [100.0, 120.0]).unwrap();
    pair.reheat(1.0).unwrap();
    pair.settle();
    assert!(held == 1 && pair.positions()[1] == Vec2::new(100.0, 120.0) && (distance(&pair, 0, 1) - 40.0).abs() < 0.1);
}

#[test]
fn a_graph_grows_and_shrinks() {
    let mut graph = layout(0, [], 50.0);
    assert_eq!(graph.nearest_node([0.0, 0.0]), Ok(None));
    for node in 0..4 {
        assert_eq!(graph.add_node([500.0, 500.0]), Ok(node));
        (0..node).for_each(|other| assert!(graph.connect(other, node).is_ok()));
        graph.step();
    }
    graph.remove_node(1).unwrap();
    graph.reheat(1.0).unwrap();
    graph.settle();
    assert!([(0, 1), (1, 2), (2, 0)].iter().all(|&(a, b)| (distance(&graph, a, b) - 50.0).abs() < 0.1));
    assert_eq!((graph.disconnect(2, 0), graph.edges().len()), (Ok(1), 2));
}

/// The push `k² / 2r` meets the pull `gravity × r² / k`.
#[test]
fn gravity_holds_loose_nodes_near_the_middle() {
    let mut loose = layout(2, [], 30.0);
    loose.set_gravity(0.01).unwrap();
    loose.settle();
    assert!(loose.positions().iter().all(|node| (node.distance([500.0, 500.0]) - 30.0 * 50f32.cbrt()).abs() < 0.5));
}

#[test]
fn a_layout_that_is_kept_warm_does_not_shake() {
    let mut warm = layout(100, grid(10), 30.0);
    warm.settle();
    let mut last = Vec::new();
    for _ in 0..100 {
        last = warm.positions().to_vec();
        warm.reheat(0.1).unwrap();
        warm.step();
    }
    assert!(warm.positions().iter().zip(last).all(|(now, then)| now.distance(then) < 0.15 * warm.temperature()));
}
