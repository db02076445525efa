//! Drawing a graph that lays itself out.

use super::{Color, Pen};
use plummet::motion::ForceLayout;

impl Pen {
    /// Strokes a layout's edges, and then fills a circle of this radius at each node.
    pub fn graph(&mut self, layout: &ForceLayout, radius: f32) -> &mut Self {
        let places = layout.positions();
        layout.edges().iter().for_each(|edge| _ = self.line(places[edge.a], places[edge.b]));
        self.group(|pen| {
            pen.stroke(Color::NONE, 0.0);
            places.iter().for_each(|&place| _ = pen.circle(place, radius));
        });
        self
    }
}
