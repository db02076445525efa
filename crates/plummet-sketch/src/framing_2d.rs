//! Where the 2D world is on the canvas.

use crate::Stage;
use plummet::d2::{DebugKind, Point, Vec2};

/// The room round a world that has no bounds, as a share of its size.
const MARGIN: f32 = 0.15;

#[derive(Clone, Copy)]
pub(crate) struct Window2 {
    /// What is at the canvas's top left.
    pub corner: Point,
    /// The canvas's units to each of the world's; negative along y if that is up.
    pub scale: Vec2,
}

impl Window2 {
    pub const WHOLE: Self = Self { corner: Point::ORIGIN, scale: Vec2::ONE };

    pub fn to_canvas(self, point: Point) -> [f32; 2] {
        (point - self.corner).scale(self.scale).into()
    }

    pub fn to_world(self, [x, y]: [f32; 2]) -> Point {
        self.corner + Vec2::new(x / self.scale.x, y / self.scale.y)
    }
}

impl Stage {
    /// Has [`Canvas::world`](crate::Canvas::world) show the 2D world's bounds, or else all that moves in it now, with gravity
    /// downwards. Use it for a world that is not in the canvas's units.
    pub fn fit_2d(&mut self) {
        let (world, canvas) = (&self.world_2d, Vec2::from(self.canvas_size()));
        let moving =
            world.debug_lines().into_iter().filter(|line| line.kind != DebugKind::Static).map(|line| line.from);
        let (points, margin) =
            world.bounds().map_or_else(|| (moving.collect(), MARGIN), |bounds| (bounds.to_vec(), 0.0));
        let Some(&first) = points.first() else { return };
        let (low, high) = points
            .iter()
            .fold((Vec2::ZERO, Vec2::ZERO), |(low, high), &point| (low.min(point - first), high.max(point - first)));
        let size = ((high - low) * (1.0 + 2.0 * margin)).max(Vec2::splat(0.1 * world.length_unit()));
        let zoom = (canvas.x / size.x).min(canvas.y / size.y);
        let scale = Vec2::new(zoom, if world.gravity().y < 0.0 { -zoom } else { zoom });
        let middle = Window2 { corner: first + low.lerp(high, 0.5), scale };
        self.window_2d = Window2 { corner: middle.to_world((canvas * -0.5).into()), scale };
    }
}
