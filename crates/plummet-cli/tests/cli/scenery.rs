use crate::Folder;

#[test]
fn an_exported_run_comes_back_as_static_scenery() {
    let folder = Folder::new();
    folder.write("cube.usda", crate::CUBE).succeed("run cube.usda --steps 0 --out cube.glb");
    let summary = folder.json("run cube.glb --steps 5 --size 32x32 --out cube.png");
    assert_eq!(summary["bodies"][0]["kind"], "static");
    crate::reports::assert_near(&summary["bodies"][0]["position"], [1.0, 5.0, -2.0], 1e-5);
    assert_eq!(folder.json("inspect cube.glb")["triangles"], 12);
    assert!(folder.succeed("inspect cube.glb")[0].contains("1 static"));

    folder.refuse("run gone.gltf", 1, &["gone.gltf", "no such file"]);
    folder.write("cut.glb", &folder.read("cube.glb")[..100]).refuse("inspect cut.glb", 1, &["cut.glb", "cut short"]);
}
