//! Scenery and figures from glTF files that the tests write, and from public samples.

mod models;

use base64::Engine;
use plummet_3d::{Body, Shape, TriangleMesh, World};
use plummet_assets::gltf::Scenery;
use plummet_core::random::Random;
use serde_json::{Value, json};
use std::path::Path;

/// The corners of a level square 2 m across in strip order, then six indices and one more, then one corner raised.
fn buffer() -> Vec<u8> {
    let corners = [[-1.0_f32, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0]];
    let mut bytes: Vec<u8> = corners.into_iter().flatten().flat_map(f32::to_le_bytes).collect();
    bytes.extend([0, 1, 2, 1, 3, 2, 3, 0]);
    bytes.extend([1.0_f32, 2.0, 1.0].into_iter().flat_map(f32::to_le_bytes));
    bytes
}

fn document() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"translation": [0, 1, 0], "scale": [2, 2, 2], "children": [1, 2]},
            {"name": "deck", "mesh": 0, "translation": [5, 1, 0], "scale": [-1, 1, 1]},
            {"mesh": 0, "matrix": [0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1]},
            {"name": "in no scene", "mesh": 0},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]}}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 68}],
        "buffers": [{"byteLength": 68}],
    })
}

fn glb(document: &Value) -> Vec<u8> {
    let chunk = |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let text = document.to_string();
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let chunks = [chunk(b"JSON", text.as_bytes()), chunk(b"BIN\0", &buffer())].concat();
    [b"glTF", &2_u32.to_le_bytes()[..], &(chunks.len() as u32 + 12).to_le_bytes(), &chunks].concat()
}

fn edited(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut document = document();
    edit(&mut document);
    glb(&document)
}

fn world_of(scenery: &Scenery) -> World {
    let mut world = World::new();
    scenery.add_to(&mut world).unwrap();
    world
}

/// In millimetres.
fn height(world: &World, x: f64, z: f64) -> Option<i64> {
    world.ray([x, 9.0, z], [x, -9.0, z]).unwrap().first().map(|hit| (hit.point.y * 1000.0).round() as i64)
}

#[track_caller]
fn assert_is_the_document(scenery: Scenery) {
    let world = world_of(&scenery);
    assert_eq!(world.bodies().map(|body| body.name().unwrap()).collect::<Vec<_>>(), ["deck", "node 2"]);
    let heights = [[11.9, 1.9], [8.1, -1.9], [12.1, 0.0], [0.9, 0.9], [1.1, 0.0]].map(|[x, z]| height(&world, x, z));
    assert_eq!(heights, [Some(3000), Some(3000), None, Some(1000), None]);
    assert_eq!((scenery.colors(), scenery.triangle_count()), (&[[1.0, 0.5, 0.0]; 2][..], 4));
    for collider in world.colliders() {
        let TriangleMesh { vertices, triangles, .. } = collider.shape().triangles().unwrap();
        let corners = triangles.iter().map(|triangle| triangle.map(|corner| vertices[corner as usize]));
        assert!(corners.map(|[a, b, c]| (b - a).cross(c - a).y).all(|up| up > 0.0), "a triangle faces down");
    }
}

#[test]
fn meshes_stand_where_their_nodes_put_them_in_every_container() {
    assert_is_the_document(Scenery::from_bytes(&glb(&document())).unwrap());

    let mut text = document();
    let data = base64::engine::general_purpose::STANDARD.encode(buffer());
    text["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{data}").into();
    assert_is_the_document(Scenery::from_bytes(format!("\u{FEFF}{text:#}\r\n").as_bytes()).unwrap());

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    text["buffers"][0]["uri"] = "my%20deck.bin".into();
    std::fs::write(folder.join("my deck.bin"), buffer()).unwrap();
    std::fs::write(folder.join("deck.gltf"), text.to_string()).unwrap();
    assert_is_the_document(Scenery::open(folder.join("deck.gltf")).unwrap());

    let strip = json!({"attributes": {"POSITION": 0}, "mode": 5, "material": 0});
    assert_is_the_document(Scenery::from_bytes(&edited(|file| file["meshes"][0]["primitives"][0] = strip)).unwrap());
}

#[test]
fn a_ball_rests_on_the_scenery() {
    let mut world = world_of(&Scenery::from_bytes(&glb(&document())).unwrap());
    let ball = world.add_body(Body::dynamic(Shape::sphere(0.25)).at([10.0, 5.0, 0.0])).unwrap();
    (0..120).for_each(|_| world.step(1.0 / 60.0).unwrap());
    assert!((world.body(ball).unwrap().position().y - 3.25).abs() < 0.002);
}

#[test]
fn sparse_values_and_morph_weights_move_vertices() {
    let indices = json!({"bufferView": 0, "byteOffset": 54, "componentType": 5121});
    let sparse = json!({"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 56}});
    let world = world_of(&Scenery::from_bytes(&edited(|file| file["accessors"][0]["sparse"] = sparse)).unwrap());
    assert_eq!(height(&world, 0.5, 0.5), Some(2000));

    let doubled = edited(|file| {
        file["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 0}]);
        file["meshes"][0]["weights"] = json!([1]);
    });
    assert_eq!(height(&world_of(&Scenery::from_bytes(&doubled).unwrap()), 1.9, 1.9), Some(1000));
}

#[test]
fn what_has_no_area_is_left_out_with_a_warning() {
    let hidden = Scenery::from_bytes(&edited(|file| file["nodes"][1]["scale"] = json!([0, 0, 0]))).unwrap();
    assert_eq!((hidden.bodies().len(), &hidden.warnings()[0].to_string()[..5]), (1, "deck:"));
    let lines = Scenery::from_bytes(&edited(|file| file["meshes"][0]["primitives"][0]["mode"] = 1.into())).unwrap();
    assert_eq!((lines.bodies().len(), lines.warnings().len()), (0, 3));
}

#[test]
fn faults_are_named() {
    for (cause, bytes) in [
        ("empty", Vec::new()),
        ("not a glTF", b"Dear reader".into()),
        ("cut short", glb(&document())[..90].into()),
        ("glTF 1.0", edited(|file| file["asset"]["version"] = "1.0".into())),
        ("compressed", edited(|file| file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]))),
        ("deck: there is no mesh 7", edited(|file| file["nodes"][1]["mesh"] = 7.into())),
        ("loop", edited(|file| file["nodes"][1]["children"] = json!([0]))),
        ("no length", edited(|file| file["nodes"][0]["rotation"] = json!([0, 0, 0, 0]))),
        ("position", edited(|file| file["nodes"][0]["translation"] = json!([1e30, 0, 0]))),
        ("do not fit", edited(|file| file["accessors"][0]["count"] = u32::MAX.into())),
        ("vertex 3 of 3", edited(|file| file["accessors"][0]["count"] = 3.into())),
        ("past the end", edited(|file| file["bufferViews"][0]["byteOffset"] = 4.into())),
        ("separate file", edited(|file| file["buffers"][0]["uri"] = "deck.bin".into())),
    ] {
        let message = Scenery::from_bytes(&bytes).expect_err(cause).to_string();
        assert!(message.contains(cause), "\"{message}\" does not name {cause}");
    }
    assert!(Scenery::open("gone.glb").unwrap_err().to_string().starts_with("gone.glb: there is no such file"));
}

#[test]
fn damaged_files_give_an_error_or_a_sound_world() {
    let (whole, mut random, mut refused) = (glb(&document()), Random::new(1), 0);
    for round in 0..4000 {
        let mut bytes = whole.clone();
        let digits: Vec<usize> = (0..bytes.len()).filter(|&i| round % 2 == 0 || bytes[i].is_ascii_digit()).collect();
        let byte = if round % 2 == 0 { random.bits() as u8 } else { b'0' + random.index(10) as u8 };
        bytes[digits[random.index(digits.len())]] = byte;
        match Scenery::from_bytes(&bytes) {
            Ok(scenery) => world_of(&scenery).validate(),
            Err(_) => refused += 1,
        }
    }
    assert!((1000..4000).contains(&refused));
}

#[test]
#[ignore = "needs PLUMMET_TEST_DATA"]
fn public_samples_stand_upright_on_the_floor() {
    let folder = Path::new(&std::env::var_os("PLUMMET_TEST_DATA").unwrap()).join("gltf");
    for (name, triangles, tall) in
        [("CesiumMan.glb", 4672, 1.5), ("Fox.glb", 576, 79.0), ("RiggedFigure.glb", 256, 1.45)]
    {
        let scenery = Scenery::open(folder.join(name)).unwrap();
        let (mut low, mut high) = (f64::MAX, f64::MIN);
        for collider in world_of(&scenery).colliders() {
            for vertex in collider.shape().triangles().unwrap().vertices {
                let height = collider.pose().to_world(vertex).y;
                (low, high) = (low.min(height), high.max(height));
            }
        }
        assert_eq!(scenery.triangle_count(), triangles, "{name}");
        assert!(low.abs() < 0.02 * tall && (high - tall).abs() < 0.02 * tall, "{name} is from {low} to {high}");
    }
}
