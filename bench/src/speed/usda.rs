//! Writes a timed scene as UsdPhysics text. Body `i` of the scene is the prim `/World/b{i}`.
//!
//! Those scenes start at rest, with one material and only ball joints, so nothing more is written.

use bench_protocol::{Body, GRAVITY, Scene, Shape, V3};
use std::io::{Result, Write};

fn tuple([x, y, z]: V3) -> String {
    format!("({x}, {y}, {z})")
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn along_y(half_height: f32, radius: f32) -> Vec<String> {
    vec![
        r#"uniform token axis = "Y""#.into(),
        format!("double height = {}", 2.0 * half_height),
        format!("double radius = {radius}"),
    ]
}

/// The prim type, the half size of its unscaled bounds, and its own attributes.
fn geometry(shape: &Shape) -> (&'static str, V3, Vec<String>) {
    match shape {
        &Shape::Sphere(radius) => ("Sphere", [radius; 3], vec![format!("double radius = {radius}")]),
        Shape::Box(_) => ("Cube", [0.5; 3], vec!["double size = 1".into()]),
        &Shape::Capsule { half_height, radius } => {
            ("Capsule", [radius, half_height + radius, radius], along_y(half_height, radius))
        }
        &Shape::Cylinder { half_height, radius } => {
            ("Cylinder", [radius, half_height, radius], along_y(half_height, radius))
        }
        Shape::Hull(mesh) | Shape::Mesh(mesh) => {
            let approximation = if matches!(shape, Shape::Hull(_)) { "convexHull" } else { "none" };
            let lines = vec![
                format!("point3f[] points = {}", list(mesh.points.iter().map(|&p| tuple(p)))),
                format!("int[] faceVertexCounts = {:?}", vec![3; mesh.faces.len()]),
                format!("int[] faceVertexIndices = {:?}", mesh.faces.as_flattened()),
                r#"uniform token subdivisionScheme = "none""#.into(),
                format!(r#"uniform token physics:approximation = "{approximation}""#),
            ];
            ("Mesh", [0, 1, 2].map(|k| mesh.points.iter().fold(0.0, |m, p| p[k].abs().max(m))), lines)
        }
    }
}

fn prim(out: &mut impl Write, kind: &str, name: &str, schemas: &[&str], lines: &[String]) -> Result<()> {
    write!(out, "\n    def {kind} \"{name}\"")?;
    if !schemas.is_empty() {
        write!(out, " (\n        prepend apiSchemas = {schemas:?}\n    )")?;
    }
    writeln!(out, "\n    {{\n        {}\n    }}", lines.join("\n        "))
}

fn body(out: &mut impl Write, index: usize, body: &Body) -> Result<()> {
    let (kind, half, mut lines) = geometry(&body.shape);
    let mut schemas = vec!["PhysicsCollisionAPI", "MaterialBindingAPI"];
    schemas.extend((kind == "Mesh").then_some("PhysicsMeshCollisionAPI"));
    schemas.extend(body.dynamic.then_some("PhysicsRigidBodyAPI"));
    let scale = if let Shape::Box(half) = body.shape { half.map(|h| 2.0 * h) } else { [1.0; 3] };
    let [x, y, z, w] = body.rotation;
    lines.extend([
        format!("float3[] extent = [{}, {}]", tuple(half.map(|h| -h)), tuple(half)),
        "rel material:binding:physics = </World/material>".into(),
        format!("double3 xformOp:translate = {}", tuple(body.position)),
        format!("quatf xformOp:orient = ({w}, {x}, {y}, {z})"),
        format!("float3 xformOp:scale = {}", tuple(scale)),
        r#"uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:orient", "xformOp:scale"]"#.into(),
    ]);
    prim(out, kind, &format!("b{index}"), &schemas, &lines)
}

pub fn write(scene: &Scene, out: &mut impl Write) -> Result<()> {
    writeln!(out, "#usda 1.0\n(\n    defaultPrim = \"World\"\n    upAxis = \"Y\"")?;
    writeln!(out, "    metersPerUnit = 1\n    kilogramsPerUnit = 1\n    timeCodesPerSecond = 60\n)")?;
    write!(out, "\ndef Xform \"World\"\n{{")?;
    let gravity = [
        "vector3f physics:gravityDirection = (0, -1, 0)".into(),
        format!("float physics:gravityMagnitude = {GRAVITY}"),
    ];
    prim(out, "PhysicsScene", "scene", &[], &gravity)?;
    let material = [
        format!("float physics:staticFriction = {}", Body::FRICTION),
        format!("float physics:dynamicFriction = {}", Body::FRICTION),
        "float physics:restitution = 0".into(),
        format!("float physics:density = {}", Body::DENSITY),
    ];
    prim(out, "Material", "material", &["PhysicsMaterialAPI"], &material)?;
    for (index, b) in scene.bodies.iter().enumerate() {
        body(out, index, b)?;
    }
    for (index, joint) in scene.joints.iter().enumerate() {
        let ends = [0, 1].map(|end| {
            [
                format!("rel physics:body{end} = </World/b{}>", joint.bodies[end]),
                format!("point3f physics:localPos{end} = {}", tuple(joint.anchors[end])),
            ]
        });
        prim(out, "PhysicsSphericalJoint", &format!("j{index}"), &[], ends.as_flattened())?;
    }
    writeln!(out, "}}")?;
    out.flush()
}
