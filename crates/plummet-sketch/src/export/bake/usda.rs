//! Writes an animation as a USD stage in text, with time samples.

use super::{Animation, Key, Node};
use crate::draw::{Look, MeshData};
use plummet_core::Vec3;
use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;

impl Animation {
    pub fn to_usda(&self) -> String {
        let mut writer = Writer { animation: self, children: self.children(), text: String::new(), depth: 0 };
        let rate = self.frames_per_second;
        writer.line("#usda 1.0\n(\n    defaultPrim = \"World\"\n    metersPerUnit = 1\n    upAxis = \"Y\"");
        writer.line(format_args!("    startTimeCode = 0\n    endTimeCode = {}", self.time_code(self.duration)));
        writer.line(format_args!("    framesPerSecond = {rate}\n    timeCodesPerSecond = {rate}\n)\n"));
        writer.block("def Xform \"World\"", |writer| {
            writer.block("class Scope \"Models\"", Writer::models);
            writer.block("def Scope \"Looks\"", Writer::materials);
            writer.nodes(&self.roots());
        });
        writer.text
    }

    /// Rounded, so that frames fall on whole numbers.
    fn time_code(&self, seconds: f64) -> f64 {
        (seconds * self.frames_per_second * 1e6).round() / 1e6
    }
}

struct Writer<'a> {
    animation: &'a Animation,
    children: Vec<Vec<usize>>,
    text: String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: impl Display) {
        self.text += &format!("{:indent$}{line}\n", "", indent = 4 * self.depth);
    }

    fn block(&mut self, heading: impl Display, contents: impl FnOnce(&mut Self)) {
        self.line(format_args!("{heading} {{"));
        self.depth += 1;
        contents(self);
        self.depth -= 1;
        self.line("}");
    }

    fn models(&mut self) {
        for (index, model) in self.animation.models.iter().enumerate() {
            let mesh = &*model.0;
            let (vertices, corners) = mesh.split_at_creases();
            let normals = list(vertices.iter().map(|&(_, normal)| vector(normal)));
            self.block(format_args!("def Mesh \"Model{index}\""), |writer| {
                writer.line("uniform token subdivisionScheme = \"none\"");
                writer.line(format_args!("uniform bool doubleSided = {}", u8::from(mesh.two_sided)));
                writer.line(format_args!("float3[] extent = {}", list([mesh.bounds.min, mesh.bounds.max].map(vector))));
                writer.line(format_args!("point3f[] points = {}", list(mesh.positions.iter().copied().map(vector))));
                writer.line(format_args!("int[] faceVertexCounts = {}", list(mesh.triangles.iter().map(|_| 3))));
                writer.line(format_args!("int[] faceVertexIndices = {}", list(mesh.triangles.as_flattened())));
                writer.line(format_args!("normal3f[] primvars:normals = {normals} (interpolation = \"faceVarying\")"));
                writer.line(format_args!("int[] primvars:normals:indices = {}", list(&corners)));
            });
        }
    }

    fn materials(&mut self) {
        let Animation { nodes, models, looks, .. } = self.animation;
        let solids = nodes.iter().filter_map(|node| node.solid);
        for (look, tinted) in solids.map(|(model, look)| (look, is_tinted(&models[model].0))).collect::<BTreeSet<_>>() {
            let name = material_name(look, tinted);
            self.block(format_args!("def Material \"{name}\""), |writer| writer.material(&name, looks[look], tinted));
        }
    }

    fn material(&mut self, name: &str, look: Look, tinted: bool) {
        self.line(format_args!("token outputs:surface.connect = </World/Looks/{name}/Surface.outputs:surface>"));
        self.block("def Shader \"Surface\"", |writer| {
            writer.line("uniform token info:id = \"UsdPreviewSurface\"");
            writer.line(match tinted {
                true => format!("color3f inputs:diffuseColor.connect = </World/Looks/{name}/Tint.outputs:result>"),
                false => format!("color3f inputs:diffuseColor = {}", vector(look.color.linear())),
            });
            writer.line(format_args!("float inputs:opacity = {}", look.color.alpha()));
            writer.line(format_args!("float inputs:roughness = {}", look.roughness));
            writer.line(format_args!("float inputs:metallic = {}", look.metalness));
            writer.line("token outputs:surface");
        });
        if tinted {
            self.block("def Shader \"Tint\"", |writer| {
                writer.line("uniform token info:id = \"UsdPrimvarReader_float3\"");
                writer.line("string inputs:varname = \"displayColor\"");
                writer.line("float3 outputs:result");
            });
        }
    }

    fn nodes(&mut self, siblings: &[usize]) {
        let mut taken = HashSet::from(["Models", "Looks"].map(String::from));
        for &index in siblings {
            let node = &self.animation.nodes[index];
            let mut name = identifier(&node.name);
            while !taken.insert(name.clone()) {
                name = format!("{name}_{index}");
            }
            let heading = match node.solid {
                Some((model, _)) => {
                    let schemas = "prepend apiSchemas = [\"MaterialBindingAPI\"]";
                    format!("def Mesh \"{name}\" ({schemas}; prepend references = </World/Models/Model{model}>)")
                }
                None => format!("def Xform \"{name}\" (displayName = {})", quoted(&node.name)),
            };
            self.block(heading, |writer| {
                writer.placement(node);
                node.solid.into_iter().for_each(|(model, look)| writer.paint(model, look));
                writer.nodes(&writer.children[index].clone());
            });
        }
    }

    fn placement(&mut self, node: &Node) {
        self.attribute("double3 xformOp:translate", node, |key| tuple(key.placement.pose.position.to_array()));
        self.attribute("quatf xformOp:orient", node, |key| {
            let [x, y, z, w] = key.placement.pose.rotation.to_array();
            tuple([w, x, y, z])
        });
        self.attribute("float3 xformOp:scale", node, |key| vector(key.placement.scale));
        self.line("uniform token[] xformOpOrder = [\"xformOp:translate\", \"xformOp:orient\", \"xformOp:scale\"]");
        if node.varies(|key| key.visible) {
            self.attribute("token visibility", node, |key| quoted(if key.visible { "inherited" } else { "invisible" }));
        }
    }

    fn attribute(&mut self, declaration: &str, node: &Node, value: impl Fn(&Key) -> String) {
        self.line(format_args!("{declaration} = {}", value(&node.keys[0])));
        if node.varies(&value) {
            self.block(format_args!("{declaration}.timeSamples ="), |writer| {
                for key in &node.keys {
                    writer.line(format_args!("{}: {},", writer.animation.time_code(key.time), value(key)));
                }
            });
        }
    }

    /// A text file has no room for an image, so a texture is kept as its colours at the vertices.
    fn paint(&mut self, model: usize, look: usize) {
        let (mesh, color) = (&*self.animation.models[model].0, self.animation.looks[look].color.linear());
        let at = |vertex: usize| {
            let tint = mesh.colors.as_ref().map_or(Vec3::ONE, |colors| colors[vertex]);
            let texel = mesh.texture.as_ref().map_or(Vec3::ONE, |(texture, uvs)| texture.sample(uvs[vertex]));
            vector(color.scale(tint).scale(texel))
        };
        let colors = match is_tinted(mesh) {
            true => format!("{} (interpolation = \"vertex\")", list((0..mesh.positions.len()).map(at))),
            false => list([vector(color)]),
        };
        self.line(format_args!("color3f[] primvars:displayColor = {colors}"));
        self.line(format_args!("rel material:binding = </World/Looks/{}>", material_name(look, is_tinted(mesh))));
    }
}

fn is_tinted(mesh: &MeshData) -> bool {
    mesh.colors.is_some() || mesh.texture.is_some()
}

fn material_name(look: usize, tinted: bool) -> String {
    format!("{}{look}", if tinted { "Tinted" } else { "Look" })
}

/// The nearest name that a prim may have.
fn identifier(name: &str) -> String {
    let plain = name.trim_start_matches('/').replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if plain.starts_with(|letter: char| !letter.is_ascii_digit()) { plain } else { format!("_{plain}") }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " "))
}

fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", joined(items))
}

/// `Debug` gives tiny numbers an exponent, where `Display` would spell out every zero.
fn tuple(numbers: impl IntoIterator<Item = impl std::fmt::Debug>) -> String {
    format!("({})", joined(numbers.into_iter().map(|number| format!("{number:?}"))))
}

fn vector(vector: Vec3) -> String {
    tuple(vector.to_array())
}
