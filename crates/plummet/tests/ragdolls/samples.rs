//! Figures that others have made, from Khronos's glTF samples.

use crate::support::*;
use crate::trials::*;
use plummet::d3::*;
use plummet::gltf::Model;

fn open(name: &str) -> Result<Model> {
    let data = std::env::var("PLUMMET_TEST_DATA").expect("PLUMMET_TEST_DATA names the samples");
    Model::open(format!("{data}/gltf/{name}.glb"))
}

/// The fox is in centimetres.
fn figures() -> [(&'static str, Figure); 4] {
    [("CesiumMan", 1.0), ("RiggedFigure", 1.0), ("RiggedSimple", 1.0), ("Fox", 0.01)].map(|(name, scale)| {
        let model = open(name).unwrap();
        assert!(model.warnings().is_empty(), "{:?}", model.warnings());
        (name, model.figure().scaled(scale).unwrap())
    })
}

#[test]
#[ignore = "reads PLUMMET_TEST_DATA"]
fn each_sample_falls_three_metres_in_one_piece_and_sleeps() {
    for (name, figure) in figures() {
        let falls: Vec<_> = family(12).map(|mut it| fall(&figure, &Ragdoll::new(&figure), it.attitude())).collect();
        println!("{name}: {falls:.4?}");
        assert!(falls.iter().all(Fall::is_sound), "{name}");
    }
}

#[test]
#[ignore = "reads PLUMMET_TEST_DATA"]
fn each_sample_follows_its_clips_when_strong_and_sags_when_weak() {
    for (name, figure) in figures() {
        for clip in figure.clips().iter().map(Clip::name) {
            let ragdoll = Ragdoll::new(&figure).room_for(clip);
            let [strong, weak] = [f32::INFINITY, 0.2].map(|strength| puppet(&figure, &ragdoll, clip, strength));
            println!("{name}, {clip}: {strong:.1} and {weak:.1} degrees");
            assert!(strong < 5.0 && weak > 10.0, "{name}, {clip}");
        }
    }
}

#[test]
#[ignore = "reads PLUMMET_TEST_DATA"]
fn the_fox_has_its_clips_and_the_cake_is_no_figure() {
    let fox = open("Fox").unwrap().into_figure();
    assert_eq!(fox.clips().iter().map(Clip::name).collect::<Vec<_>>(), ["Survey", "Walk", "Run"]);
    near(fox.clip("Walk").unwrap().duration(), 17.0 / 24.0, 1e-3, "the walk's length");
    assert!(open("cakeBirthday").unwrap_err().to_string().contains("no skin"));
}
