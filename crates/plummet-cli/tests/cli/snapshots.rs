use crate::{CUBE, Folder};

#[test]
fn a_run_that_goes_on_from_a_snapshot_ends_as_an_unbroken_one() {
    let folder = Folder::new();
    folder.write("cube.usda", CUBE);
    for scene in ["cube.usda --ground 0", "tumble-2d", "letters"] {
        let saved = folder.json(&format!("run {scene} --steps 62 --out half.plummet"));
        let (loaded, inspected) = (folder.json("run half.plummet --steps 0"), folder.json("inspect half.plummet"));
        assert!(loaded["hash"] == saved["hash"] && inspected["hash"] == saved["hash"], "{scene}");
        assert!(loaded["bodies"] == saved["bodies"] && inspected["bodies"] == saved["bodies"], "{scene}");
        let resumed = folder.json("run half.plummet --steps 40 --size 32x32 --out end.png");
        assert_eq!(resumed["hash"], folder.json(&format!("run {scene} --steps 102"))["hash"], "{scene}");
        assert_eq!(resumed["steps"], 40);
    }
    assert!(folder.succeed("inspect half.plummet")[0].contains("soft_bodies   10"));
}

#[test]
fn a_damaged_snapshot_and_a_baked_2d_scene_are_refused() {
    let folder = Folder::new();
    folder.succeed("run crates --steps 1 --out whole.plummet");
    folder.write("cut.plummet", &folder.read("whole.plummet")[..200]).write("text.plummet", CUBE);
    folder.refuse("run cut.plummet --steps 1", 1, &["cut.plummet", "damaged"]);
    folder.refuse("inspect text.plummet", 1, &["text.plummet", "not a Plummet snapshot"]);
    folder.refuse("run whole.plummet --steps 1 --out whole.plummet", 1, &["the run reads it"]);
    folder.refuse("run pile --steps 1 --out pile.glb", 1, &["pile.glb", "2D"]);
    assert_eq!(folder.files(), 3);
}

#[test]
fn the_heap_comes_back_after_its_wreck_and_at_the_next_start() {
    let folder = Folder::new();
    folder.succeed("run heap --seconds 24 --trace heap.jsonl");
    let trace = String::from_utf8(folder.read("heap.jsonl")).unwrap();
    let mut hashes: Vec<&str> = trace.lines().map(|line| &line.split_once("\"hash\":").unwrap().1[..17]).collect();
    let changes = hashes.len();
    hashes.dedup();
    assert!(hashes.len() < changes && (0..hashes.len()).any(|i| hashes[..i].contains(&hashes[i])), "it is as it was");

    folder.write("save.take", key_take("heap", "S")).json("run heap --replay save.take");
    assert_eq!(folder.json("run heap --steps 0")["hash"], folder.json("inspect heap.plummet")["hash"]);
}

#[test]
fn the_yard_comes_back_with_its_assets_at_the_next_start_and_on_r() {
    let folder = Folder::new();
    let built = folder.json("run yard --steps 0");
    folder.json("run yard --steps 60");
    assert_eq!(folder.files(), 0, "only the key writes the file");
    folder.write("save.take", key_take("yard", "K")).json("run yard --replay save.take");
    let (kept, resumed) = (folder.json("inspect yard.plummet"), folder.json("run yard --steps 0"));
    let assets = kept["assets"].to_string();
    assert!(assets.contains("terrain") && assets.contains("banner"), "{assets}");
    assert!(resumed["hash"] != built["hash"] && resumed["warnings"][0].is_null(), "{}", resumed["warnings"]);
    assert_eq!(resumed["hash"], kept["hash"]);

    let restored = folder.write("back.take", key_take("yard", "R")).json("run yard --replay back.take");
    let just_started = folder.write("now.take", key_take("yard", "Q").replace("[[100", "[[0"));
    assert_eq!(restored["hash"], just_started.json("run yard --replay now.take --steps 1")["hash"]);
}

#[test]
fn the_yard_warns_of_a_file_that_is_not_its_own_and_starts_anew() {
    let folder = Folder::new();
    let built = folder.json("run yard --steps 0");
    folder.succeed("run crates --steps 1 --out other.plummet");
    for (contents, cause) in [(folder.read("other.plummet"), "another scene"), (CUBE.into(), "not a Plummet snapshot")]
    {
        let started = folder.write("yard.plummet", contents).json("run yard --steps 0");
        let warning = started["warnings"][0].as_str().unwrap();
        assert!(warning.contains("yard.plummet") && warning.contains(cause), "{warning}");
        assert_eq!(started["hash"], built["hash"]);
    }
}

/// A take that presses a key before the last of its 101 steps.
fn key_take(scene: &str, key: &str) -> String {
    let settings = r#"{"hz": 60, "substeps": null, "no_sleep": false, "ground": null, "seed": 0, "params": []}"#;
    let events = format!(r#"[[100, {{"key_down": "{key}"}}]]"#);
    format!(
        r#"{{"format": "plummet-take", "version": 1, "scene": "{scene}", "steps": 101, "hash": "", "settings": {settings}, "events": {events}}}"#
    )
}
