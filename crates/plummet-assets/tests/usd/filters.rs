//! Collision groups and filtered pairs, measured by which balls push each other.

use plummet_3d::World;
use plummet_assets::usd::Import;

use crate::support::*;

const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// Which two of four bodies, each with a ball below it, pass through each other. A group to import into changes nothing.
fn passing_with(rules: &str, insides: &[(&str, &str)]) -> String {
    let bodies = NAMES.map(|name| {
        let inside = insides.iter().find(|(owner, _)| *owner == name).map_or("", |(_, inside)| inside);
        format!("def Xform \"{name}\" (references = </template>) {{ {inside} }}\n")
    });
    let scene = scene(&format!(
        r#"{NO_GRAVITY}
        class Xform "template" (apiSchemas = [RIGID, "PhysicsFilteredPairsAPI"]) {{
            def Sphere "ball" (apiSchemas = [COLLIDER, "PhysicsFilteredPairsAPI"]) {{}}
        }}
        {}{rules}"#,
        bodies.concat()
    ));
    let [own, grouped] = [Import::new(), Import::new().group("props")].map(|import| {
        let mut world = World::new();
        scene.add_to(&mut world, import.with_gravity()).unwrap();
        let pairs = (0..4).flat_map(|first| (first + 1..4).map(move |second| [NAMES[first], NAMES[second]]));
        pairs.filter(|&pair| passes(world.clone(), pair)).map(|pair| pair.concat()).collect::<Vec<_>>().join(" ")
    });
    assert_eq!(own, grouped);
    own
}

fn passing(groups: &str) -> String {
    passing_with(groups, &[])
}

fn passes(mut world: World, pair: [&str; 2]) -> bool {
    for (index, name) in NAMES.into_iter().enumerate() {
        let x = pair.iter().position(|&own| own == name).map_or(10.0 + 10.0 * index as f32, |side| 1.5 * side as f32);
        world.body_mut(world.find_body(&format!("/{name}")).unwrap()).unwrap().set_position([x, 0.0, 0.0]).unwrap();
    }
    run(&mut world, 0.1);
    body(&world, &format!("/{}", pair[0])).position().x == 0.0
}

fn group(name: &str, members: &str, filtered: &str, more: &str) -> String {
    format!(
        r#"def PhysicsCollisionGroup "{name}" {{
            rel collection:colliders:includes = [{members}]
            rel physics:filteredGroups = [{filtered}]
            {more}
        }}
        "#
    )
}

#[test]
fn a_filtered_group_works_both_ways_and_may_be_the_group_itself() {
    assert_eq!(passing(&(group("g", "</a>", "", "") + &group("h", "</b>, </c/ball>", "</g>", ""))), "ab ac");
    assert_eq!(passing(&group("g", "</a>, </b>, </d>", "</g>", "rel collection:colliders:excludes = </b/ball>")), "ad");
}

#[test]
fn a_collider_in_two_groups_keeps_the_rules_of_both() {
    assert_eq!(passing(&(group("g", "</a>, </b>", "</g>", "") + &group("h", "</b>, </c>", "</h>", ""))), "ab bc");
}

#[test]
fn an_inverted_group_collides_with_only_those_listed() {
    let inverted = group("g", "</a>", "</h>", "bool physics:invertFilteredGroups = true");
    assert_eq!(passing(&(inverted + &group("h", "</b>", "", "") + &group("i", "</c>", "", ""))), "ac ad");
}

#[test]
fn groups_with_one_merge_name_are_one() {
    let merge = "string physics:mergeGroup = \"crew\"";
    let groups = [group("g", "</a>", "</i>", merge), group("h", "</b>", "", merge), group("i", "</d>", "", "")];
    assert_eq!(passing(&groups.concat()), "ad bd");
}

#[test]
fn filtered_pairs_sit_on_bodies_and_on_colliders() {
    let on_body = ("a", "rel physics:filteredPairs = </c/ball>");
    let on_collider = ("d", "over \"ball\" { rel physics:filteredPairs = [</b>, </c>] }");
    assert_eq!(passing_with("", &[on_body, on_collider]), "ac bd cd");
}
