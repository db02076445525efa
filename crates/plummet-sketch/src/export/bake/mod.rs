//! Follows each solid from frame to frame, to make an animation of a run.

mod glb;
mod usda;

use crate::draw::{DrawList, Look, Mesh, Solid};
use plummet::d3::{BodyHandle, World};
use plummet_core::{Pose, Vec3};
use std::collections::HashMap;

/// A run as plain data, for the writers to read.
#[derive(Default)]
pub(super) struct Animation {
    frames_per_second: f64,
    /// In seconds.
    duration: f64,
    models: Vec<Mesh>,
    looks: Vec<Look>,
    /// Parents come before their children, which have none of their own.
    nodes: Vec<Node>,
}

struct Node {
    name: String,
    parent: Option<usize>,
    /// Its model and its look.
    solid: Option<(usize, usize)>,
    /// Never empty. The first is at time 0.
    keys: Vec<Key>,
}

#[derive(Clone, Copy)]
struct Key {
    time: f64,
    placement: Placement,
    visible: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Placement {
    pose: Pose,
    scale: Vec3,
}

impl Animation {
    fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.parent.into_iter().for_each(|parent| children[parent].push(index));
        }
        children
    }

    fn roots(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].parent.is_none()).collect()
    }
}

impl Node {
    /// Whether this part of its keys ever changes.
    fn varies<T: PartialEq>(&self, part: impl Fn(&Key) -> T) -> bool {
        self.keys.iter().any(|key| part(key) != part(&self.keys[0]))
    }
}

/// Solids with the same parent node, model and look can stand in for one another.
type Family = (Option<usize>, usize, usize);

/// Makes a node for each body, and within it one for each solid drawn in that body's frame.
#[derive(Default)]
pub(super) struct Baker {
    animation: Animation,
    /// By the mesh's identity, which the animation keeps from being reused.
    models: HashMap<usize, usize>,
    looks: HashMap<[u32; 6], usize>,
    bodies: HashMap<BodyHandle, usize>,
    /// Each family's nodes, in the order that its solids are drawn.
    parts: HashMap<Family, Vec<usize>>,
    last_time: Option<f64>,
}

impl Baker {
    pub fn new(frames_per_second: u32) -> Self {
        let animation = Animation { frames_per_second: frames_per_second.into(), ..Animation::default() };
        Self { animation, ..Self::default() }
    }

    pub fn add(&mut self, list: &DrawList, world: &World) {
        let mut placements: HashMap<usize, Placement> = HashMap::new();
        let mut drawn: HashMap<Family, usize> = HashMap::new();
        for body in world.bodies() {
            let placement = Placement { pose: body.pose_between_steps(list.blend), scale: Vec3::ONE };
            placements.insert(self.body_node(body.handle(), world), placement);
        }
        for solid in &list.solids {
            let parent = solid.body.map(|body| self.body_node(body, world));
            let (local, scale) = solid.local.decompose();
            let frame = if parent.is_some() { Pose::IDENTITY } else { solid.frame };
            placements.extend(parent.map(|parent| (parent, Placement { pose: solid.frame, scale: Vec3::ONE })));
            placements.insert(self.part_node(solid, parent, &mut drawn), Placement { pose: frame * local, scale });
        }
        for (index, node) in self.animation.nodes.iter_mut().enumerate() {
            add_key(&mut node.keys, placements.get(&index).copied(), list.time, self.last_time);
        }
        self.last_time = Some(list.time);
    }

    pub fn finish(mut self, last: &DrawList, world: &World) -> Animation {
        if self.last_time.is_none_or(|last_time| last_time < last.time) {
            self.add(last, world);
        }
        Animation { duration: last.time, ..self.animation }
    }

    fn body_node(&mut self, body: BodyHandle, world: &World) -> usize {
        *self.bodies.entry(body).or_insert_with(|| {
            let name = world.body(body).ok().and_then(|body| body.name()).unwrap_or("body").into();
            append(&mut self.animation.nodes, Node { name, parent: None, solid: None, keys: Vec::new() })
        })
    }

    fn part_node(&mut self, solid: &Solid, parent: Option<usize>, drawn: &mut HashMap<Family, usize>) -> usize {
        let Animation { models, looks, nodes, .. } = &mut self.animation;
        let mesh = solid.geometry.mesh();
        let model = *self.models.entry(mesh.identity()).or_insert_with(|| append(models, mesh.clone()));
        let look = *self.looks.entry(solid.look.bits()).or_insert_with(|| append(looks, solid.look));
        let family = (parent, model, look);
        let (known, nth) = (self.parts.entry(family).or_default(), drawn.entry(family).or_default());
        if *nth == known.len() {
            known.push(append(
                nodes,
                Node { name: "part".into(), parent, solid: Some((model, look)), keys: Vec::new() },
            ));
        }
        *nth += 1;
        known[*nth - 1]
    }
}

/// Records a frame, with no placement if the node was not drawn. A stretch of stillness keeps only its two ends.
fn add_key(keys: &mut Vec<Key>, placement: Option<Placement>, time: f64, last_time: Option<f64>) {
    let visible = placement.is_some();
    let Some(placement) = placement.or(keys.last().map(|key| key.placement)) else { return };
    if keys.is_empty() && last_time.is_some() {
        keys.push(Key { time: 0.0, placement, visible: false });
    }
    let same = |key: &Key| key.placement == placement && key.visible == visible;
    if matches!(&keys[..], [.., before, last] if same(before) && same(last)) {
        keys.pop();
    }
    keys.push(Key { time, placement, visible });
}

fn append<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
