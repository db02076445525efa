use crate::{CUBE, Folder};

const KINDS: [&str; 5] = ["png", "gif", "mp4", "glb", "usda"];

fn outputs(stem: &str) -> String {
    KINDS.map(|kind| format!("--out {stem}.{kind}")).join(" ")
}

#[test]
fn two_exports_of_one_scene_are_the_same_bytes_on_any_number_of_threads() {
    let folder = Folder::new();
    for (stem, threads) in [("a", 1), ("b", 3)] {
        folder.succeed(&format!(
            "run tumble --seconds 1.2 --fps 5 --size 128x72 --debug --threads {threads} {}",
            outputs(stem)
        ));
    }
    for (kind, magic) in KINDS.into_iter().zip([&b"\x89PNG"[..], b"GIF89a", b"\0\0\0", b"glTF", b"#usda"]) {
        let first = folder.read(&format!("a.{kind}"));
        assert!(first.starts_with(magic) && first.len() > 2000, "{kind}");
        assert!(first == folder.read(&format!("b.{kind}")), "{kind}");
    }
    assert_eq!(folder.files(), 10);
}

#[test]
fn a_run_of_no_steps_and_a_scene_of_nothing_still_export() {
    let folder = Folder::new();
    folder.write("cube.usda", CUBE).write("void.usda", "#usda 1.0\ndef Xform \"World\" {}\n");
    folder.succeed(&format!("run cube.usda --steps 0 --size 32x32 {}", outputs("a")));
    folder.succeed(&format!("run void.usda --steps 3 --size 32x32 {}", outputs("b")));
    assert_eq!(folder.files(), 12);
    assert!(folder.read("a.png") != folder.read("b.png"), "the fitted camera missed the cube");
}

#[test]
fn a_run_that_fails_halfway_leaves_existing_files_as_they_were() {
    let folder = Folder::new();
    let take = crate::takes::with_events(&folder, r#"[[6, {"param": {"name": "rows", "value": "-1"}}]]"#);
    KINDS.iter().for_each(|kind| _ = folder.write(&format!("old.{kind}"), "precious"));
    let line = format!("run stack --replay bad.take --size 32x32 --trace new.jsonl {}", outputs("old"));
    folder.write("bad.take", take).refuse(&line, 1, &["step 6", "rows"]);
    assert!(KINDS.iter().all(|kind| folder.read(&format!("old.{kind}")) == b"precious"));
    assert_eq!(folder.files(), KINDS.len() + 2);
}
