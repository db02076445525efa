use plummet_3d::BodyKind;
use plummet_assets::usd::Scene;

const HALL: &str = r#"#usda 1.0
(
    metersPerUnit = 0.5
    upAxis = "Z"
)
def Xform "Hall" (apiSchemas = ["PhysicsRigidBodyAPI"]) {
    double3 xformOp:translate = (0, 0, 2)
    uniform token[] xformOpOrder = ["xformOp:translate"]
    def Mesh "Floor" {
        point3f[] points = [(-4, -4, 0), (4, -4, 0), (4, 4, 0), (-4, 4, 0)]
        int[] faceVertexCounts = [4]
        int[] faceVertexIndices = [0, 1, 2, 3]
    }
    def Cube "Plinth" {}
    def Mesh "Blank" {}
    def Xform "Hidden" {
        token visibility = "invisible"
        def Sphere "Ghost" {}
    }
    def Sphere "Gizmo" {
        uniform token purpose = "guide"
    }
}
"#;

#[test]
fn every_drawn_shape_becomes_static_scenery_in_its_place() {
    assert_eq!(Scene::from_usda(HALL).unwrap().collider_paths().len(), 0);
    let scene = Scene::scenery_from_usda(HALL).unwrap();
    assert_eq!(scene.body_paths().collect::<Vec<_>>(), ["/Hall/Floor", "/Hall/Plinth"]);
    assert_eq!(scene.warnings().iter().map(|warning| warning.prim()).collect::<Vec<_>>(), ["/Hall/Blank"]);

    let world = scene.to_world().unwrap();
    assert!(world.bodies().all(|body| body.kind() == BodyKind::Static));
    let height =
        |x: f64| world.ray([x, 9.0, 0.1], [x, -9.0, 0.1]).unwrap().first().map(|hit| (hit.point.y * 100.0).round());
    assert_eq!([0.0, 1.9, 2.1].map(height), [Some(150.0), Some(100.0), None]);
}
