//! References, sublayers, variants, instances and inherits.

use plummet_assets::usd::Scene;

use crate::support::*;

fn part() -> String {
    stage_with("defaultPrim = \"part\"", r#"def Xform "part" { def Cube "box" (apiSchemas = [RIGID, COLLIDER]) {} }"#)
}

#[test]
fn references_payloads_instances_and_sublayers_are_followed() {
    let folder = Folder::new("arcs");
    let root = stage_with(
        "subLayers = [@pièces/More Parts.USDA@]",
        r#"def "a" (references = @./pièces/part.usd@) {}
        def "b" (payload = @pièces/part.usd@) {}
        def "c" (
            instanceable = true
            references = @pièces/part.usd@
        ) {}"#,
    );
    let (more, part) = (stage(r#"def "d" (references = @../pièces/part.usd@) {}"#), usdc(&part()));
    let entries =
        [("root.usda", root.as_bytes()), ("pièces/More Parts.USDA", more.as_bytes()), ("pièces/part.usd", &part)];
    let loose = entries.map(|(name, bytes)| folder.write(name, bytes));
    for path in [&loose[0], &folder.write("elsewhere/all.usdz", usdz(&entries))] {
        let scene = Scene::open(path).unwrap();
        let mut bodies: Vec<_> = scene.body_paths().collect();
        bodies.sort_unstable();
        assert_eq!(bodies, ["/a/box", "/b/box", "/c/box", "/d/box"]);
    }
}

#[test]
fn a_reference_may_lead_into_a_package_or_use_backslashes() {
    let folder = Folder::new("into-package");
    folder.write("parts/kit.usdz", usdz(&[("part.usda", part().as_bytes())]));
    let root = stage(
        r#"def "a" (references = @parts\kit.usdz@) {}
        def "b" (references = @parts/kit.usdz[part.usda]@) {}"#,
    );
    assert!(Scene::open(folder.write("root.usda", root)).unwrap().body_paths().eq(["/a/box", "/b/box"]));
}

#[test]
fn only_active_defined_prims_of_the_chosen_variant_count() {
    let scene = scene(
        r#"def Cube "off" (
            active = false
            apiSchemas = [COLLIDER]
        ) {}
        class "kind" { def Cube "box" (apiSchemas = [COLLIDER]) {} }
        over "loose" { def Cube "box" (apiSchemas = [COLLIDER]) {} }
        def "pick" (
            variants = { string shape = "round" }
            prepend variantSets = "shape"
        ) {
            variantSet "shape" = {
                "round" { def Sphere "ball" (apiSchemas = [COLLIDER]) {} }
                "other" { def "gone" (references = @absent.usda@) {} }
            }
        }"#,
    );
    assert!(scene.collider_paths().eq(["/pick/ball"]));
}

#[test]
fn a_reference_that_leads_nowhere_names_both_files() {
    let folder = Folder::new("nowhere");
    folder.write("part.usda", part());
    folder.write("cut.usda", &part()[..60]);
    folder.write("empty.usda", "");
    folder.write("loop.usda", stage(r#"def "x" (references = @root.usda@</a>) {}"#));
    let cases = [
        (stage(r#"def "a" (references = @gone.usda@) {}"#), ["gone.usda", "missing"]),
        (stage(r#"def "a" (payload = @gone.usdc@) {}"#), ["gone.usdc", "/a"]),
        (stage_with("subLayers = [@gone.usda@]", ""), ["gone.usda", "missing"]),
        (stage(r#"def "a" (references = @part.usda@</other>) {}"#), ["part.usda", "/other"]),
        (stage(r#"over "a" (references = @part.usda@</part/other>) {}"#), ["part.usda", "/part/other"]),
        (stage(r#"def "a" (references = </other>) {}"#), ["/other", "missing"]),
        (stage(r#"def "a" (references = @cut.usda@) {}"#), ["cut.usda", "cut off"]),
        (stage_with("subLayers = [@empty.usda@]", ""), ["empty.usda", "is empty"]),
        (stage(r#"def "a" (references = @loop.usda@</x>) {}"#), ["cycle", "/a"]),
        (stage(r#"def "a" { def "b" (references = </a>) {} }"#), ["cycle", "/a/b"]),
        (stage_with("subLayers = [@root.usda@]", ""), ["cycle", "sublayer"]),
    ];
    for (text, [first, second]) in cases {
        assert_mentions(Scene::open(folder.write("root.usda", text)).unwrap_err(), &["root.usda", first, second]);
    }
}

const ORIGINAL: &str = r#"def Xform "a" { def Xform "r" { def Cube "c" (apiSchemas = [RIGID, COLLIDER]) {} } }"#;

#[test]
fn a_prim_and_its_child_may_both_inherit() {
    let folder = Folder::new("inherits");
    for arc in ["inherits", "prepend inherits", "specializes"] {
        let text = stage(&format!("{ORIGINAL}\ndef Xform \"b\" ({arc} = </a>) {{ over \"r\" ({arc} = </a/r>) {{}} }}"));
        for bytes in [usdc(&text), text.into_bytes()] {
            assert!(Scene::open(folder.write("clones.usd", bytes)).unwrap().body_paths().eq(["/a/r/c", "/b/r/c"]));
        }
    }
}

#[test]
fn inherits_that_go_in_a_circle_ask_for_a_flattened_stage() {
    let folder = Folder::new("circles");
    folder.write("weaker.usda", stage(&format!("{ORIGINAL}\ndef \"b\" (inherits = </a>) {{}}")));
    let circles = [
        stage(r#"def "w" { def "a" (inherits = </w/b>) { def "c" {} } def "b" (inherits = </w/a>) {} }"#),
        stage(r#"def "w" { def "a" (inherits = </w/a/b>) { def "b" { def "c" {} } } }"#),
        stage(&format!("{ORIGINAL}\ndef \"b\" (references = </a>) {{ over \"r\" (inherits = </a/r>) {{}} }}")),
        stage_with("subLayers = [@weaker.usda@]", r#"over "b" { over "r" (inherits = </a/r>) {} }"#),
    ];
    for text in circles {
        assert_mentions(Scene::open(folder.write("root.usda", text)).unwrap_err(), &["root.usda", "flatten"]);
    }
}
