//! Writes an animation as binary glTF 2.0.

use super::{Animation, Key, Node};
use crate::draw::{Look, MeshData, Texture};
use crate::export::{Encoded, encode_png};
use crate::render::Picture;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

impl Animation {
    pub fn to_glb(&self) -> Encoded<Vec<u8>> {
        let mut document = Document::default();
        let models = self.models.iter().map(|mesh| document.add_model(&mesh.0)).collect::<Encoded<Vec<Model>>>()?;
        let mut meshes = HashMap::new();
        for (index, (node, children)) in self.nodes.iter().zip(self.children()).enumerate() {
            let first = &node.keys[0];
            let mut entry = json!({
                "name": node.name, "translation": translation(first), "rotation": rotation(first), "scale": scale(first),
            });
            if let Some((model, look)) = node.solid {
                let add = || document.add_mesh(&models[model], self.looks[look]);
                entry["mesh"] = json!(meshes.entry((model, look)).or_insert_with(add));
            }
            if !children.is_empty() {
                entry["children"] = json!(children);
            }
            document.add("nodes", entry);
            document.animate(index, node);
        }
        document.pack(self.roots())
    }
}

fn translation(key: &Key) -> [f32; 3] {
    key.placement.pose.position.to_vec3().to_array()
}

fn rotation(key: &Key) -> [f32; 4] {
    key.placement.pose.rotation.normalize().to_array().map(|part| part.clamp(-1.0, 1.0))
}

/// glTF has no switch for visibility, so what is hidden shrinks to nothing.
fn scale(key: &Key) -> [f32; 3] {
    if key.visible { key.placement.scale.to_array() } else { [0.0; 3] }
}

/// Geometry that has been written, and can be used with any number of looks.
struct Model {
    primitive: Value,
    texture: Option<usize>,
    two_sided: bool,
}

#[derive(Default)]
struct Document {
    /// The top-level arrays. glTF allows no empty one, so each appears with its first item.
    lists: BTreeMap<&'static str, Vec<Value>>,
    samplers: Vec<Value>,
    channels: Vec<Value>,
    binary: Vec<u8>,
}

impl Document {
    fn add(&mut self, list: &'static str, item: Value) -> usize {
        super::append(self.lists.entry(list).or_default(), item)
    }

    fn add_view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start});
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.add("bufferViews", view)
    }

    fn add_floats<const N: usize>(&mut self, rows: impl Iterator<Item = [f32; N]>, target: Option<u32>) -> usize {
        let rows: Vec<[f32; N]> = rows.collect();
        let view = self.add_view(rows.as_flattened().iter().flat_map(|number| number.to_le_bytes()), target);
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
            (0..N).map(|column| rows.iter().map(|row| row[column]).fold(rows[0][column], pick)).collect()
        };
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let accessor = json!({
            "bufferView": view, "componentType": FLOAT, "count": rows.len(), "type": kind,
            "min": bound(f32::min), "max": bound(f32::max),
        });
        self.add("accessors", accessor)
    }

    fn add_model(&mut self, mesh: &MeshData) -> Encoded<Model> {
        let (vertices, corners) = mesh.split_at_creases();
        let (sources, target) = (|| vertices.iter().map(|&(vertex, _)| vertex), Some(VERTEX_BUFFER));
        let mut attributes = json!({
            "POSITION": self.add_floats(sources().map(|vertex| mesh.positions[vertex].to_array()), target),
            "NORMAL": self.add_floats(vertices.iter().map(|(_, normal)| normal.to_array()), target),
        });
        if let Some(colors) = &mesh.colors {
            attributes["COLOR_0"] = self.add_floats(sources().map(|vertex| colors[vertex].to_array()), target).into();
        }
        let mut texture = None;
        if let Some((image, uvs)) = &mesh.texture {
            attributes["TEXCOORD_0"] = self.add_floats(sources().map(|vertex| uvs[vertex]), target).into();
            texture = Some(self.add_texture(image)?);
        }
        let view = self.add_view(corners.iter().flat_map(|corner| corner.to_le_bytes()), Some(INDEX_BUFFER));
        let indices =
            json!({"bufferView": view, "componentType": UNSIGNED_INT, "count": corners.len(), "type": "SCALAR"});
        let primitive = json!({"attributes": attributes, "indices": self.add("accessors", indices)});
        Ok(Model { primitive, texture, two_sided: mesh.two_sided })
    }

    fn add_texture(&mut self, texture: &Texture) -> Encoded<usize> {
        let pixels = texture.rgba.chunks_exact(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        let view = self.add_view(encode_png(&Picture { size: texture.size.map(|side| side as u16), pixels })?, None);
        let image = self.add("images", json!({"bufferView": view, "mimeType": "image/png"}));
        Ok(self.add("textures", json!({"source": image})))
    }

    fn add_mesh(&mut self, model: &Model, look: Look) -> usize {
        let ([red, green, blue], opacity) = (look.color.linear().to_array(), look.color.alpha());
        let mut surface = json!({
            "baseColorFactor": [red, green, blue, opacity],
            "metallicFactor": look.metalness, "roughnessFactor": look.roughness,
        });
        if let Some(texture) = model.texture {
            surface["baseColorTexture"] = json!({"index": texture});
        }
        let mode = if opacity < 1.0 { "BLEND" } else { "OPAQUE" };
        let material = json!({"pbrMetallicRoughness": surface, "alphaMode": mode, "doubleSided": model.two_sided});
        let mut primitive = model.primitive.clone();
        primitive["material"] = self.add("materials", material).into();
        self.add("meshes", json!({"primitives": [primitive]}))
    }

    fn animate(&mut self, index: usize, node: &Node) {
        let mut outputs = Vec::new();
        if node.varies(translation) {
            outputs.push(("translation", "LINEAR", self.add_floats(node.keys.iter().map(translation), None)));
        }
        if node.varies(rotation) {
            outputs.push(("rotation", "LINEAR", self.add_floats(node.keys.iter().map(rotation), None)));
        }
        if node.varies(scale) {
            let interpolation = if node.varies(|key| key.visible) { "STEP" } else { "LINEAR" };
            outputs.push(("scale", interpolation, self.add_floats(node.keys.iter().map(scale), None)));
        }
        if outputs.is_empty() {
            return;
        }
        // Times must rise even after rounding, and a run can end a hair after its last frame.
        let rising = |earliest: &mut f32, key: &Key| {
            let time = (key.time as f32).max(*earliest);
            *earliest = time.next_up();
            Some([time])
        };
        let input = self.add_floats(node.keys.iter().scan(0.0, rising), None);
        for (path, interpolation, output) in outputs {
            self.channels.push(json!({"sampler": self.samplers.len(), "target": {"node": index, "path": path}}));
            self.samplers.push(json!({"input": input, "output": output, "interpolation": interpolation}));
        }
    }

    fn pack(mut self, roots: Vec<usize>) -> Encoded<Vec<u8>> {
        self.add("scenes", if roots.is_empty() { json!({}) } else { json!({"nodes": roots}) });
        if !self.channels.is_empty() {
            self.add("animations", json!({"name": "run", "samplers": self.samplers, "channels": self.channels}));
        }
        if !self.binary.is_empty() {
            self.add("buffers", json!({"byteLength": self.binary.len()}));
        }
        let mut root = json!({"asset": {"version": "2.0", "generator": "Plummet"}, "scene": 0});
        self.lists.into_iter().for_each(|(name, items)| root[name] = Value::Array(items));
        let mut text = serde_json::to_vec(&root)?;
        text.resize(text.len().next_multiple_of(4), b' ');

        let chunks = [(b"JSON", &text), (b"BIN\0", &self.binary)].into_iter().filter(|(_, data)| !data.is_empty());
        let length = 12 + chunks.clone().map(|(_, data)| 8 + data.len()).sum::<usize>();
        let length = u32::try_from(length).map_err(|_| "a .glb holds at most 4 GB; shorten the run or lower --fps")?;
        let mut bytes = [*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].concat();
        for (kind, data) in chunks {
            bytes.extend([&(data.len() as u32).to_le_bytes(), kind, &data[..]].concat());
        }
        Ok(bytes)
    }
}
