use crate::{CUBE, Folder};
use serde_json::{Value, json};

pub fn assert_near(found: &Value, wanted: [f64; 3], tolerance: f64) {
    assert!((0..3).all(|i| (found[i].as_f64().unwrap() - wanted[i]).abs() < tolerance), "{found} for {wanted:?}");
}

#[test]
fn a_file_runs_as_authored_and_is_reported_in_metres_with_y_up() {
    let folder = Folder::new();
    let summary = folder.write("cube.usda", CUBE).json("run cube.usda --seconds 2 --hz 50 --threads 3 --simd baseline");
    assert_eq!(
        json!(["steps", "time", "threads", "joints", "warnings"].map(|key| &summary[key])),
        json!([100, 2.0, 3, 0, []])
    );
    assert!(summary["step_ms"]["max"].as_f64() >= summary["step_ms"]["mean"].as_f64());
    let body = &summary["bodies"][0];
    assert_eq!(json!([body["name"], body["kind"], body["asleep"]]), json!(["/World/crate", "dynamic", false]));
    assert!((body["mass"].as_f64().unwrap() - 8.0).abs() < 1e-4);
    assert_near(&body["position"], [1.0, 5.0 - 0.5 * 9.81 * 4.0, -2.0], 1e-3);
    assert_near(&body["linear_velocity"], [0.0, -2.0 * 9.81, 0.0], 1e-3);
    assert_near(&folder.json("run cube.usda --steps 0")["bodies"][0]["position"], [1.0, 5.0, -2.0], 1e-6);
}

#[test]
fn a_body_sleeps_on_an_added_floor_unless_told_not_to() {
    let folder = Folder::new();
    let body =
        |flags: &str| folder.write("cube.usda", CUBE).json(&format!("run cube.usda {flags}"))["bodies"][0].take();
    let rested = body("--ground -1");
    assert_near(&rested["position"], [1.0, -0.9, -2.0], 0.01);
    assert_eq!([&rested["asleep"], &body("--ground -1 --no-sleep")["asleep"]], [true, false]);
}

#[test]
fn every_crate_sleeps_after_600_steps() {
    let summary = Folder::new().json("run crates --steps 600");
    let bodies = summary["bodies"].as_array().unwrap();
    assert_eq!(bodies.len(), 8);
    assert!(bodies.iter().all(|body| body["asleep"] == true && body["linear_velocity"] == json!([0.0, 0.0, 0.0])));
}

#[test]
fn the_hash_ignores_the_machine_and_follows_the_scene() {
    let hash =
        |flags: &str| Folder::new().json(&format!("run stack --steps 90 --param rows=24 {flags}"))["hash"].take();
    let plain = hash("--threads 1 --simd baseline");
    for flags in ["--threads 2", "--threads 7 --simd auto", "--out a.glb --fps 7"] {
        assert_eq!(hash(flags), plain, "{flags}");
    }
    for flags in ["--substeps 7", "--hz 61", "--param speed=20"] {
        assert_ne!(hash(flags), plain, "{flags}");
    }
}

#[test]
fn a_trace_has_a_line_for_each_step() {
    let folder = Folder::new();
    let summary = folder.json("run chain --steps 5 --trace trace.jsonl");
    let trace = String::from_utf8(folder.read("trace.jsonl")).unwrap();
    let lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["step"].as_u64().unwrap()).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    for key in ["time", "hash", "bodies"] {
        assert_eq!(lines[4][key], summary[key]);
    }
}

#[test]
#[cfg(unix)]
fn a_trace_to_standard_output_adds_to_the_file_that_that_leads_to() {
    let folder = Folder::new();
    let log = std::fs::File::options().append(true).open(folder.write("log", "earlier\n").0.join("log")).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_plummet"));
    command.args("run chain --steps 2 --json --trace /dev/stdout".split(' ')).stdout(log);
    assert!(command.status().unwrap().success());
    let log = String::from_utf8(folder.read("log")).unwrap();
    assert!(log.starts_with("earlier\n") && log.matches("\"hash\"").count() == 3, "{log}");
}

#[test]
fn with_no_length_and_no_window_a_run_lasts_five_seconds_and_says_why() {
    let [summary, notes] = Folder::new().succeed("run crates");
    assert!(summary.contains("300 steps") && notes.contains("no window"), "{summary}{notes}");
}

#[test]
fn the_list_has_each_scene_with_its_parameters_and_keys() {
    let [list, _] = Folder::new().succeed("list");
    for word in ["stack", "tumble", "chain", "crates", "imported", "--param rows=9", "from 2 to 100", "Space"] {
        assert!(list.contains(word), "no {word} in {list}");
    }
}

#[test]
fn inspecting_tells_what_a_file_holds_and_what_is_left_out() {
    let folder = Folder::new();
    let odd = "def Points \"dust\" (prepend apiSchemas = [\"PhysicsCollisionAPI\"]) {}\n";
    let report = folder.write("cube.usda", CUBE.to_owned() + odd).json("inspect cube.usda");
    assert_eq!(json!([report["up_axis"], report["colliders"], report["gravity"][1]]), json!(["Z", 1, -9.81]));
    assert_eq!(report["bodies"][0]["name"], "/World/crate");
    assert!(report["warnings"][0].as_str().unwrap().starts_with("/dust: "), "{report}");
    let [text, _] = folder.succeed("inspect cube.usda");
    assert!(text.contains("1 dynamic (8.000 kg)") && text.contains("/dust: "), "{text}");
    assert!(folder.succeed("run cube.usda --steps 0")[1].contains("warning: /dust: "));
    assert_eq!(folder.json("run imported --steps 0")["warnings"], json!([]));
}
