use super::*;
use crate::lanes::{Kernel, Lanes, Simd};
use crate::math::Vec3;
use crate::random::Random;

/// On a grid of halves, so that boxes are often flat and rays often run along their faces.
fn grid_vector(random: &mut Random, half: f32) -> Vec3 {
    random.vector(half).to_array().map(|x| (2.0 * x).round() / 2.0).into()
}

fn any_box(random: &mut Random) -> Aabb {
    match random.index(200) {
        0 => Aabb::EVERYTHING,
        1 => Aabb { max: Vec3::new(Aabb::FAR, 0.0, Aabb::FAR), ..Aabb::EVERYTHING },
        _ => Aabb::around(grid_vector(random, 8.0), grid_vector(random, 1.5).abs()),
    }
}

/// When a ray enters a box that has been grown by `half`, if it does by `max`.
fn entry(bounds: Aabb, origin: Vec3, direction: Vec3, max: f32, half: Vec3) -> Option<f64> {
    let (mut entry, mut exit) = (0.0_f64, f64::from(max));
    for axis in 0..3 {
        let low = f64::from(bounds.min[axis]) - f64::from(half[axis]) - f64::from(origin[axis]);
        let high = f64::from(bounds.max[axis]) + f64::from(half[axis]) - f64::from(origin[axis]);
        let speed = f64::from(direction[axis]);
        if speed != 0.0 {
            entry = entry.max((low / speed).min(high / speed));
            exit = exit.min((low / speed).max(high / speed));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (entry <= exit).then_some(entry)
}

struct Collect<'a>(&'a Tree, Aabb);

impl Kernel for Collect<'_> {
    type Output = Vec<u32>;
    #[inline(always)]
    fn run<L: Lanes>(self) -> Vec<u32> {
        let mut found = Vec::new();
        self.0.overlapping_in::<L>(self.1, |id| found.push(id));
        found.sort_unstable();
        found
    }
}

fn compare_with_brute_force(tree: &Tree, boxes: &[Option<Aabb>], random: &mut Random) {
    let those = |test: &dyn Fn(Aabb) -> bool| -> Vec<u32> {
        (0..boxes.len() as u32).filter(|&id| boxes[id as usize].is_some_and(test)).collect()
    };
    assert_eq!(tree.len(), boxes.iter().flatten().count());
    let region = any_box(random);
    for level in Simd::available() {
        assert_eq!(level.run(Collect(tree, region)), those(&|bounds| bounds.overlaps(region)));
    }

    let (origin, direction) = (grid_vector(random, 9.0), grid_vector(random, 1.0));
    let half = [Vec3::ZERO, grid_vector(random, 1.0).abs()][random.index(2)];
    let max = [0.0, 6.0, 1e6][random.index(3)];
    let entry_of = |bounds: Aabb| entry(bounds, origin, direction, max, half);
    let mut found = Vec::new();
    tree.cast(origin, direction, max, half, |id, max| {
        found.push(id);
        max
    });
    found.sort_unstable();
    assert_eq!(found, those(&|bounds| entry_of(bounds).is_some()));

    let mut nearest = f64::INFINITY;
    tree.cast(origin, direction, max, half, |id, _| {
        nearest = nearest.min(boxes[id as usize].and_then(entry_of).unwrap());
        nearest as f32
    });
    assert_eq!(nearest, boxes.iter().flatten().filter_map(|&bounds| entry_of(bounds)).fold(f64::INFINITY, f64::min));
}

#[test]
fn searches_match_brute_force_through_any_edits() {
    let mut random = Random::new(5);
    let mut copy = Tree::default();
    for count in [1, 7, 9, 70, 900] {
        for maintained in [false, true] {
            let mut boxes: Vec<_> = (0..count).map(|id| (id % 3 == 1).then(|| any_box(&mut random))).collect();
            let mut tree = Tree::from_leaves((0..).zip(&boxes).filter_map(|(id, bounds)| Some((id, (*bounds)?))));
            for round in 0..400 {
                for _ in 0..count.min(20) {
                    let (id, bounds) = (random.index(count), any_box(&mut random));
                    let removing = random.index(10) < if round % 200 < 100 { 1 } else { 9 };
                    boxes[id] = (!removing).then_some(bounds);
                    match (removing, random.index(2)) {
                        (true, _) => tree.remove(id as u32),
                        (_, 0) => tree.insert(id as u32, bounds),
                        _ => tree.update(id as u32, bounds),
                    }
                    assert_eq!(tree.get(id as u32), boxes[id]);
                }
                if maintained {
                    tree.maintain();
                }
                copy.clone_from(&tree);
                std::mem::swap(&mut copy, &mut tree);
                compare_with_brute_force(&tree, &boxes, &mut random);
            }
        }
    }
}

#[test]
fn an_empty_tree_finds_nothing() {
    let mut tree = Tree::default();
    tree.maintain();
    compare_with_brute_force(&tree, &[], &mut Random::new(1));
    compare_with_brute_force(&Tree::from_leaves([]), &[], &mut Random::new(1));
}

#[test]
fn the_tree_stays_shallow_in_any_order() {
    let in_a_row = |id: u32| Aabb::around(Vec3::X * id as f32, Vec3::ONE);
    let in_one_place = |_| Aabb::around(Vec3::ZERO, Vec3::ONE);
    let ever_further = |id: u32| Aabb::around(Vec3::X * libm::powf(1.003, id as f32), Vec3::ONE);
    for place in [in_a_row, in_one_place, ever_further] {
        let mut tree = Tree::default();
        (0..10_000).for_each(|id| tree.insert(id, place(id)));
        assert!(tree.height <= 8, "{} levels by insertion", tree.height);
        tree.rebuild();
        assert!(tree.height <= 12, "{} levels as built", tree.height);
    }
}

#[test]
fn a_negative_answer_ends_a_cast_at_the_nearest_leaf() {
    let tree = Tree::from_leaves((0..500).map(|id| (id, Aabb::around(Vec3::X * id as f32, Vec3::splat(0.4)))));
    let mut found = Vec::new();
    tree.cast(Vec3::X * 600.0, -Vec3::X, f32::INFINITY, Vec3::ZERO, |id, _| {
        found.push(id);
        -1.0
    });
    assert_eq!(found, [499]);
}

#[test]
fn upkeep_restores_a_tree_whose_leaves_have_changed_places() {
    let mut random = Random::new(6);
    let mut anywhere = |id| (id, Aabb::around(random.vector(30.0), Vec3::ONE));
    let mut tree = Tree::from_leaves((0..2000).map(&mut anywhere));
    let fresh = tree.refit(0);
    (0..2000).map(&mut anywhere).for_each(|(id, bounds)| tree.update(id, bounds));
    assert!(tree.clone().refit(0) > 5.0 * fresh);
    tree.maintain();
    assert!(tree.refit(0) < 1.1 * fresh);
}
