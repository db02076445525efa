use crate::Folder;
use serde_json::Value;

/// A take of 20 steps of `stack`, with these events put in.
pub fn with_events(folder: &Folder, events: &str) -> String {
    folder.succeed("run stack --steps 20 --record-take plain.take");
    String::from_utf8(folder.read("plain.take")).unwrap().replace("\"events\":[]", &format!("\"events\":{events}"))
}

#[test]
fn a_take_carries_its_length_and_settings() {
    let folder = Folder::new();
    let recorded =
        folder.json("run tumble --steps 70 --hz 50 --seed 4 --substeps 3 --param count=9 --record-take a.take");
    let replayed = folder.json("run tumble --replay a.take --threads 1");
    for key in ["steps", "time", "hash", "warnings"] {
        assert_eq!(replayed[key], recorded[key]);
    }
    let changed = folder.json("run tumble --replay a.take --seed 5");
    assert!(changed["warnings"][0].as_str().unwrap().contains(recorded["hash"].as_str().unwrap()));
}

#[test]
fn a_take_of_version_1_presses_keys_and_sets_parameters() {
    let take = r#"{"format": "plummet-take", "version": 1, "scene": "stack", "steps": 9, "hash": "",
        "settings": {"hz": 60, "substeps": null, "no_sleep": false, "ground": null, "seed": 0, "params": [["rows", "5"]]},
        "events": [[1, {"param": {"name": "rows", "value": "3"}}], [2, "restart"], [3, {"mouse_move": [480, 100]}],
            [3, "mouse_down"], [4, "mouse_up"], [4, {"view": {"yaw": 1, "pitch": 0, "zoom": 2, "pan": [0, 0, 0]}}],
            [5, {"key_down": "Space"}], [6, {"key_up": "Space"}]]}"#;
    let summary = Folder::new().write("a.take", take).json("run stack --replay a.take");
    let names: Vec<&Value> = summary["bodies"].as_array().unwrap().iter().map(|body| &body["name"]).collect();
    assert_eq!(names, ["", "", "", "", "", "", "ball"]);
}

#[test]
fn a_damaged_take_is_named_with_the_cause() {
    let folder = Folder::new();
    let sound = with_events(&folder, "[]");
    for (take, cause) in [
        (String::new(), "not a whole take"),
        (sound[..60].into(), "not a whole take"),
        (sound.replace("\"version\":1", "\"version\":2"), "version 2"),
        (sound.replace("\"hz\":60.0", "\"hz\":0"), "step rate"),
        (with_events(&folder, r#"[[5, "restart"], [4, "restart"]]"#), "out of order"),
        (with_events(&folder, r#"[[1, {"key_down": "Turbo"}]]"#), "Turbo"),
        (with_events(&folder, r#"[[1, {"mouse_move": [1e60, 0]}]]"#), "number"),
    ] {
        folder.write("bad.take", take).refuse("run stack --replay bad.take --json", 1, &["bad.take", cause]);
    }
    folder.refuse("run stack --replay missing.take", 1, &["missing.take"]);
}

#[test]
fn a_take_may_have_been_saved_by_an_editor_on_windows() {
    let folder = Folder::new();
    let edited = format!("\u{FEFF}{}", with_events(&folder, "\r\n[]").replace(',', ",\r\n"));
    let replayed = folder.write("É.TAKE", edited).json("run stack --replay É.TAKE");
    assert_eq!(replayed["hash"], folder.json("run stack --steps 20")["hash"]);
}

#[test]
fn an_oversized_take_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.0.join("huge.take")).and_then(|file| file.set_len(2 << 30)).unwrap();
    folder.refuse("run stack --replay huge.take", 1, &["huge.take", "1 GiB"]);
}

#[test]
fn a_replay_writes_what_the_recorded_run_did() {
    let folder = Folder::new();
    let outputs = |stem: &str| format!("--size 96x54 --fps 10 --out {stem}.png --out {stem}.gif");
    folder
        .write("throw.take", with_events(&folder, r#"[[2, {"mouse_move": [480, 270]}], [2, {"key_down": "Space"}]]"#));
    let recorded = folder.json(&format!("run stack --replay throw.take --record-take a.take {}", outputs("a")));
    let replayed = folder.json(&format!("run stack --replay a.take {}", outputs("b")));
    assert!(replayed["hash"] == recorded["hash"] && replayed["steps"] == 20 && replayed["warnings"][0].is_null());
    folder.succeed(&format!("run stack --replay plain.take {}", outputs("plain")));
    for kind in ["png", "gif"] {
        let [first, again, plain] = ["a", "b", "plain"].map(|stem| folder.read(&format!("{stem}.{kind}")));
        assert!(first == again && first != plain, "{kind}");
    }
}
