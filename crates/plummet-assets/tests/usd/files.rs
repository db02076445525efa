//! Files as people save them, and files that are broken.

use plummet_assets::usd::Scene;
use plummet_core::ErrorKind;

use crate::support::*;

fn sample() -> String {
    stage(
        r#"# Größe: one metre
        def Xform "Café" (
            customData = { dictionary notes = { string author = "Zoë" } }
        ) {
            def Cube "crate" (prepend apiSchemas = [RIGID, COLLIDER]) {
                double size = 0.5
                double3 xformOp:translate.timeSamples = { 0: (0, 1, 0) }
                uniform token[] xformOpOrder = ["xformOp:translate"]
            }
            def Mesh "floor" (prepend apiSchemas = [COLLIDER]) {
                point3f[] points = [(-5, 0, -5), (-5, 0, 5), (5, 0, 5), (5, 0, -5)]
                int[] faceVertexCounts = [4]
                int[] faceVertexIndices = [0, 1, 2, 3]
            }
            def "copy" (prepend references = </Café/crate>) {}
        }"#,
    )
}

const SAMPLE_BODIES: [&str; 3] = ["/Café/crate", "/Café/floor", "/Café/copy"];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_a_stage_reads_the_same() {
    let (folder, text) = (Folder::new("saved"), sample());
    let forms = [
        text.clone().into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{text}").into_bytes(),
        text.replace('\n', " \t\n").into_bytes(),
        format!("\n\n{text}\n\n").into_bytes(),
        text.replace("0.5", ".5").replace("(5, 0, 5)", "(5., 0, 5.)").replace("# Gr", "// Gr").into_bytes(),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        usdc(&text),
        usdz(&[("ROOT.USDA", text.as_bytes())]),
        usdz(&[("thumbnail.png", b"picture"), ("root.usdc", &usdc(&text))]),
    ];
    for name in ["plain.usda", "Mes scènes [2]/ÉTÉ 1.USDZ", "no extension"] {
        let expected = Scene::open(folder.write(name, &text)).unwrap();
        assert!(expected.body_paths().eq(SAMPLE_BODIES));
        for (index, form) in forms.iter().enumerate() {
            assert_eq!(Scene::open(folder.write(name, form)).as_ref(), Ok(&expected), "form {index} as {name}");
        }
    }
}

#[test]
fn latin_1_is_read_with_a_warning() {
    let folder = Folder::new("latin");
    let scene = Scene::open(folder.write("old.usda", sample().chars().map(|c| c as u8).collect::<Vec<_>>())).unwrap();
    assert!(scene.body_paths().eq(SAMPLE_BODIES));
    assert_warns(&scene, "/", "Latin-1");
}

#[test]
fn a_scene_passes_through_bytes() {
    let scene = Scene::from_usda(&sample()).unwrap();
    let bytes = scene.encode_for_transfer();
    assert_eq!(Scene::decode_from_transfer(&bytes), Ok(scene));
    assert!(Scene::decode_from_transfer(&bytes[..bytes.len() / 2]).is_err());
}

#[test]
fn what_is_no_stage_is_named_with_the_cause() {
    let folder = Folder::new("no-stage");
    let missing = Scene::open(folder.0.join("absent.usda")).unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::Io);
    assert_mentions(missing, &["absent.usda", "no such file"]);
    assert_mentions(Scene::open(&folder.0).unwrap_err(), &["no-stage", "folder"]);
    let cases: [(&str, &[u8], &str); 11] = [
        ("a.usda", b"", "empty"),
        ("a.usdc", b"", "empty"),
        ("a.usdz", b" \n", "empty"),
        ("b.usda", b"<html>Not found</html>", "not a USD file"),
        ("b.usdc", b"\0\x01\xFF\xFE", "not a USD file"),
        ("c.usd", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("c.usdz", &usdz(&[("readme.txt", b"hello")]), "no USD layer"),
        ("e.usda", b"#usda 1.0\ndef \"a}\" {}", "no name for a prim"),
        ("f.usda", b"#usda 1.0\ndef \"a\" (inherits = </b}>) {}", "no path"),
        ("g.usda", b"#usda 1.0\ndef \"a\" {\n\x1B[0m }", "line 2 or just after: a stray character"),
        ("d.usda", b"#usda 1.0\n\ndef Cube \"a\" {\n  double size = = 1\n}", "line 4"),
    ];
    for (name, contents, cause) in cases {
        assert_mentions(Scene::open(folder.write(name, contents)).unwrap_err(), &[name, cause]);
    }
}

#[test]
fn a_cut_off_file_is_refused_wherever_it_is_cut() {
    let (folder, text) = (Folder::new("cut"), sample());
    let inside_the_prim = text.find("def Xform").unwrap() + 1;
    let files = [
        ("cut.usda", text.trim_end().as_bytes().to_vec(), inside_the_prim),
        ("cut.usdc", usdc(&text), 0),
        ("cut.usdz", usdz(&[("root.usdc", &usdc(&text))]), 0),
    ];
    for (name, bytes, first) in files {
        for length in (first..bytes.len()).step_by(3) {
            let error =
                Scene::open(folder.write(name, &bytes[..length])).expect_err(&format!("{name} cut at {length}"));
            assert_mentions(error, &[name]);
        }
    }
}

/// Setting a byte high turns a count into one that no memory can hold, which would end the test's process.
#[test]
fn no_changed_byte_brings_the_process_down() {
    let (folder, text) = (Folder::new("damaged"), sample());
    for (name, bytes) in [("bad.usdc", usdc(&text)), ("bad.usda", text.into_bytes())] {
        let mut refused = 0;
        for (index, mask) in (0..bytes.len()).map(|index| (index, if index % 3 == 0 { 0x01 } else { 0xD0 })) {
            let mut changed = bytes.clone();
            changed[index] ^= mask;
            if let Err(error) = Scene::open(folder.write(name, changed)) {
                assert_mentions(error, &[name]);
                refused += 1;
            }
        }
        assert!(refused > bytes.len() / 4, "only {refused} changes to {name} were noticed");
    }
}

#[test]
fn a_package_whose_checksum_is_wrong_is_refused() {
    let folder = Folder::new("checksum");
    let mut bytes = usdz(&[("root.usda", sample().as_bytes())]);
    let digit = bytes.windows(3).position(|window| window == b"0.5").unwrap() + 2;
    bytes[digit] = b'6';
    assert_mentions(Scene::open(folder.write("bad.usdz", bytes)).unwrap_err(), &["bad.usdz", "damaged"]);
}

#[test]
fn endless_nesting_is_refused_and_deep_nesting_is_read() {
    let nested = |depth| {
        let (open, close) = ("def \"a\" {\n".repeat(depth), "}\n".repeat(depth));
        stage(&format!("{open} def Cube \"c\" (apiSchemas = [COLLIDER]) {{}} {close}"))
    };
    assert_eq!(Scene::from_usda(&nested(100_000)).unwrap_err().kind(), ErrorKind::LimitExceeded);
    assert_eq!(Scene::from_usda(&nested(150)).unwrap().collider_paths().len(), 1);
    let brackets_in_text = format!("def \"a\" (doc = \"\\\"{0}\") {{}} # {0}", "(".repeat(1000));
    assert_warns(&scene(&brackets_in_text), "/", "no rigid bodies");
}

#[test]
fn impossible_values_name_the_file_the_prim_and_the_attribute() {
    let folder = Folder::new("values");
    let scaled = |scale| format!("float3 xformOp:scale = {scale}\nuniform token[] xformOpOrder = [\"xformOp:scale\"]");
    let triangle = |last| {
        format!(
            "point3f[] points = [(0,0,0), (1,0,0), (0,1,0)]\nint[] faceVertexCounts = [3]\nint[] faceVertexIndices = [0, {last}]"
        )
    };
    let cases = [
        ("Cube", "double size = 0".to_owned(), ["size", "greater than zero"]),
        ("Cube", "double size = nan".into(), ["size", "NaN"]),
        ("Cube", "string size = \"big\"".into(), ["size", "numbers"]),
        ("Sphere", "double radius = -1".into(), ["radius", "greater than zero"]),
        ("Sphere", "double radius = inf".into(), ["radius", "infinite"]),
        ("Cylinder", "double height = 0".into(), ["height", "greater than zero"]),
        ("Capsule", "uniform token axis = \"W\"".into(), ["axis", "X, Y or Z"]),
        ("Cube", scaled("(1, 0, 1)"), ["scale", "zero"]),
        ("Cube", scaled("(1, nan, 1)"), ["xformOp:scale", "NaN"]),
        ("Cube", "float physics:mass = -2".into(), ["physics:mass", "negative"]),
        ("Cube", "vector3f physics:velocity = (nan, 0, 0)".into(), ["physics:velocity", "NaN"]),
        ("Mesh", String::new(), ["mesh", "no points"]),
        ("Mesh", triangle("1, 7"), ["faceVertexIndices", "7"]),
        ("Mesh", triangle("1"), ["faceVertexCounts", "add up"]),
    ];
    for (kind, attributes, [attribute, cause]) in cases {
        let text = stage(&format!("def {kind} \"thing\" (apiSchemas = [RIGID, COLLIDER, MASS]) {{\n{attributes}\n}}"));
        let error = Scene::open(folder.write("odd.usda", text)).unwrap_err();
        assert_mentions(error, &["odd.usda", "/thing", attribute, cause]);
    }
    for (metadata, name) in [("metersPerUnit = 0", "metersPerUnit"), ("upAxis = \"X\"", "upAxis")] {
        assert_mentions(Scene::from_usda(&stage_with(metadata, "")).unwrap_err(), &[name]);
    }
}

#[test]
fn a_flaw_in_what_is_only_drawn_does_no_harm() {
    let scene = scene(&format!(
        "def Cube \"ornament\" {{\ndouble size = 0\n{}}}\ndef Cube \"floor\" (apiSchemas = [COLLIDER]) {{}}",
        at(0.0, 1.0, 0.0).replace("(0,", "(nan,")
    ));
    assert!(scene.body_paths().eq(["/floor"]));
}
