//! Skinned models.

use base64::Engine;
use plummet_3d::{Ragdoll, Vec3, World};
use plummet_assets::gltf::Model;
use plummet_core::random::Random;
use serde_json::{Value, json};
use std::f32::consts::FRAC_1_SQRT_2;

/// A triangle 2 high whose tip is on the second of two joints, which are 1 apart. A clip bends that by a quarter turn.
/// All hangs in a node that doubles it.
fn document() -> Value {
    let unbind = |y: f32| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -y, 0.0, 1.0];
    let floats: [&[f32]; 5] = [
        &[-0.2, 0.0, 0.0, 0.2, 0.0, 0.0, 0.0, 2.0, 0.0],
        &[[1.0, 0.0, 0.0, 0.0]; 3].concat(),
        &[unbind(0.0), unbind(1.0)].concat(),
        &[0.0, 1.5],
        &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2],
    ];
    let joints = [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0];
    let bytes: Vec<u8> = floats.concat().into_iter().flat_map(f32::to_le_bytes).chain(joints).collect();
    let accessor = |offset, count, kind| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": kind});
    let data = base64::engine::general_purpose::STANDARD.encode(&bytes);
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"scale": [2, 2, 2], "children": [1, 3]},
            {"name": "upper", "children": [2]},
            {"name": "lower", "translation": [0, 1, 0]},
            {"mesh": 0, "skin": 0},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 5}}]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": 2}],
        "animations": [{
            "name": "bend",
            "channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}],
            "samplers": [{"input": 3, "output": 4}],
        }],
        "accessors": [
            accessor(0, 3, "VEC3"), accessor(36, 3, "VEC4"), accessor(84, 2, "MAT4"),
            accessor(212, 2, "SCALAR"), accessor(220, 2, "VEC4"),
            {"bufferView": 0, "byteOffset": 252, "componentType": 5121, "count": 3, "type": "VEC4"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"byteLength": bytes.len(), "uri": format!("data:application/octet-stream;base64,{data}")}],
    })
}

fn edited(edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut document = document();
    edit(&mut document);
    document.to_string().into()
}

#[test]
fn the_skin_bends_as_the_clip_says_under_a_scale_or_a_mirror() {
    for side in [1.0, -1.0] {
        let model = Model::from_bytes(&edited(|file| file["nodes"][0]["scale"][0] = (2.0 * side).into())).unwrap();
        let figure = model.figure();
        assert_eq!((figure.clip("bend").unwrap().duration(), model.warnings()), (1.5, &[][..]));
        for (time, tip) in [(0.0, [0.0, 4.0, 0.0]), (1.5, [-2.0 * side, 2.0, 0.0])] {
            let vertices = figure.deform(&figure.sample("bend", time).unwrap()).unwrap().concat();
            assert!(
                (vertices[2] - Vec3::from(tip)).length() + (vertices[1].x - 0.4 * side).abs() < 1e-5,
                "{vertices:?}"
            );
        }
    }
}

#[test]
fn faults_are_named() {
    for (cause, bytes) in [
        ("no skin", edited(|file| file["nodes"][3] = json!({"mesh": 0}))),
        ("no node 9", edited(|file| file["skins"][0]["joints"][1] = 9.into())),
        ("no joint 1", edited(|file| file["skins"][0]["joints"] = json!([1]))),
        (
            "\"WOBBLE\" is no interpolation",
            edited(|file| file["animations"][0]["samplers"][0]["interpolation"] = "WOBBLE".into()),
        ),
        ("1 times and 2 values", edited(|file| file["accessors"][3]["count"] = 1.into())),
    ] {
        let message = Model::from_bytes(&bytes).expect_err(cause).to_string();
        assert!(message.contains(cause), "\"{message}\" does not name {cause}");
    }
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("arm.gltf");
    std::fs::write(&path, edited(|file| file["buffers"][0]["uri"] = "lost.bin".into())).unwrap();
    let message = Model::open(&path).unwrap_err().to_string();
    assert!(message.contains("arm.gltf") && message.contains("lost.bin"), "{message}");
}

#[test]
fn damaged_models_give_an_error_or_a_figure_that_can_fall() {
    let (whole, mut random, mut refused) = (edited(|_| {}), Random::new(1), 0);
    let places: Vec<usize> = (0..whole.len()).filter(|&i| whole[i].is_ascii_digit() || whole[i] == b'A').collect();
    for _ in 0..1500 {
        let (mut bytes, mut world) = (whole.clone(), World::new());
        bytes[places[random.index(places.len())]] = b'0' + random.index(10) as u8;
        let added = Model::from_bytes(&bytes)
            .and_then(|model| world.add_ragdoll(Ragdoll::new(model.figure()).room_for("bend")));
        refused += usize::from(added.is_err());
        world.step(0.02).unwrap();
    }
    assert!((100..1400).contains(&refused), "{refused}");
}
