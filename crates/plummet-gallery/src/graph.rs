//! A network that grows node by node and lays itself out. Newcomers prefer nodes with many links, so hubs emerge.

use plummet::motion::ForceLayout;
use plummet_sketch::prelude::*;

const FOUNDERS: usize = 6;

struct Node {
    /// The founder that it descends from.
    family: usize,
    links: u32,
    born: f32,
}

pub struct Graph {
    layout: ForceLayout,
    nodes: Vec<Node>,
    held: Option<usize>,
    wanted: Param<i32>,
    spacing: Param<f32>,
}

impl Graph {
    fn grow(&mut self, stage: &mut Stage) -> Result<()> {
        // An end of a random edge is a node picked in proportion to its links.
        let edge = self.layout.edges()[stage.random.index(self.layout.edges().len())];
        let parent = if stage.random.chance(0.5) { edge.a } else { edge.b };
        let child = self.layout.add_node(self.layout.positions()[parent])?;
        self.layout.connect(parent, child)?;
        self.nodes[parent].links += 1;
        self.nodes.push(Node { family: self.nodes[parent].family, links: 1, born: stage.time() });
        self.layout.reheat(0.3)
    }

    fn follow_mouse(&mut self, stage: &Stage) -> Result<()> {
        let mouse = stage.mouse();
        if let Some(node) = self.held.take_if(|_| mouse.pressed || !mouse.held) {
            self.layout.set_pinned(node, false)?;
            self.layout.reheat(0.4)?;
        }
        if mouse.pressed {
            let nearest = self.layout.nearest_node(mouse.pressed_at)?;
            self.held = nearest.filter(|&node| self.layout.positions()[node].distance(mouse.pressed_at) < 40.0);
        }
        if let Some(node) = self.held {
            self.layout.set_pinned(node, true)?;
            self.layout.set_position(node, mouse.position)?;
            self.layout.reheat(0.2)?;
        }
        Ok(())
    }
}

impl Sketch for Graph {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A network that grows and lays itself out");
        stage.help("Drag", "move a node");
        stage.help("Space", "scatter the nodes");
        stage.background = Some(Color::hex(0x12161F));
        let ring = (0..FOUNDERS).map(|node| (node, (node + 1) % FOUNDERS));
        let mut layout = ForceLayout::new(FOUNDERS, ring, [[16.0, 16.0], [944.0, 524.0]])?;
        layout.set_gravity(0.003)?;
        layout.scatter(stage.random.index(1 << 30) as u64);
        let nodes = (0..FOUNDERS).map(|family| Node { family, links: 2, born: -1.0 }).collect();
        let (wanted, spacing) = (stage.integer("nodes", 180, 6..=1000), stage.number("spacing", 1.0, 0.3..=2.0));
        Ok(Self { layout, nodes, held: None, wanted, spacing })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.time() > 0.5 && stage.every(0.05) && self.nodes.len() < self.wanted.get() as usize {
            self.grow(stage)?;
        }
        if stage.pressed(Key::Space) {
            self.layout.scatter(stage.random.index(1 << 30) as u64);
        }
        // The links shorten as the network grows, so that it keeps to the canvas.
        let distance = self.spacing.get() * 235.0 / (self.nodes.len() as f32 + 6.0).sqrt();
        if distance != self.layout.ideal_distance() {
            self.layout.set_ideal_distance(distance)?;
            self.layout.reheat(0.3)?;
        }
        self.follow_mouse(stage)?;
        self.layout.step();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let (time, at) = (canvas.time(), self.layout.positions());
        let pen = canvas.pen().stroke(Color::hex(0xC9D2DC).opacity(0.5), 1.5).graph(&self.layout, 3.0);
        for (i, node) in self.nodes.iter().enumerate() {
            let age = ((time - node.born) / 0.6).clamp(0.0, 1.0);
            let rim = if self.held == Some(i) { Color::WHITE } else { Color::hex(0x12161F) };
            pen.stroke(rim, 1.5).fill(Color::WHITE.mix(Color::palette(node.family), age));
            pen.circle(at[i], 2.0 + 2.6 * (node.links as f32).sqrt());
        }
        Ok(())
    }

    fn state_hash(&self) -> u64 {
        self.layout.hash()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_graph_grows_hubs_and_keeps_linked_nodes_close() {
        let mut scene = crate::watched::Watched::<super::Graph>::new();
        assert_eq!(scene.after(0).nodes.len(), 6);
        assert!((40..70).contains(&scene.after(180).nodes.len()));
        let graph = scene.after(720);
        let (at, edges) = (graph.layout.positions(), graph.layout.edges());
        assert_eq!((at.len(), edges.len()), (180, 180));
        assert!(graph.nodes.iter().any(|node| node.links > 10));
        let linked: f32 = edges.iter().map(|edge| at[edge.a].distance(at[edge.b])).sum();
        let any: f32 = (0..180).map(|node| at[node].distance(at[(node + 90) % 180])).sum();
        assert!(linked < 0.25 * any, "{linked} against {any}");
    }
}
