//! Drawing what is in the 2D world.

use super::{Canvas, Cap, Color, Pen};
use plummet::d2::{BodyHandle, BodyKind, BodyRef, JointKind, Outline, Shape, ShapeKind, Transform, Vec2};

const SCENERY: Color = Color::hex(0x6B7484);
const CORD: Color = Color::hex(0x8E99A8);
/// In the canvas's units: the width of chains and cords, the least radius of a particle, and how far a plane is drawn.
const LINE: f32 = 3.0;
const DOT: f32 = 4.0;
const FAR: f32 = 1e5;

impl Canvas<'_> {
    /// Runs `draw` with the pen in a 2D body's own frame, at its pose between the last two steps.
    pub fn inside_2d(&mut self, body: BodyHandle, draw: impl FnOnce(&mut Pen)) -> &mut Self {
        match self.stage.world_2d.body(body).map(|body| body.pose_between_steps(self.list.blend)) {
            Ok(pose) => self.in_world_2d(|pen| draw(pen.translate(pose.position).rotate(pose.rotation))),
            Err(error) => drop(self.fail(error)),
        }
        self
    }

    /// How far the frame is from the step before the last, at 0, to the last, at 1. Give it to the `between_steps` calls.
    pub fn blend(&self) -> f32 {
        self.list.blend
    }

    pub(super) fn world_2d(&mut self) -> &mut Self {
        let (world, blend) = (&self.stage.world_2d, self.list.blend);
        let dot = DOT / self.stage.window_2d.scale.x;
        self.in_world_2d(|pen| cords(pen.stroke(CORD, dot * LINE / DOT), world, blend));
        let ground = world.ground().and_then(|ground| world.body(ground).ok());
        for (index, body) in world.bodies().chain(ground).enumerate().filter(|(_, body)| body.is_enabled()) {
            self.painted_2d(body, if body.kind() == BodyKind::Static { SCENERY } else { Color::palette(index) });
        }
        self.in_world_2d(|pen| {
            for (index, particle) in world.particles().enumerate() {
                let radius = if particle.radius() > 0.0 { particle.radius() } else { dot };
                pen.fill(Color::palette(index)).circle(particle.position_between_steps(blend), radius);
            }
            for (index, body) in world.soft_bodies().enumerate() {
                pen.fill(Color::palette(index)).region(&body.outline_between_steps(blend));
            }
            for (index, character) in world.characters().enumerate() {
                let (capsule, turn) = (character.collider(), character.up().angle() - Vec2::Y.angle());
                pen.fill(Color::palette(index)).group(|pen| {
                    pen.translate(character.position_between_steps(blend)).rotate(turn);
                    pen.placed(capsule.transform(), capsule.shape());
                });
            }
        });
        self
    }

    fn in_world_2d(&mut self, draw: impl FnOnce(&mut Pen)) {
        let window = self.stage.window_2d;
        self.pen().group(|pen| draw(pen.scale(window.scale.x, window.scale.y).translate(-window.corner.to_vec2())));
    }

    fn painted_2d(&mut self, body: BodyRef, plain: Color) {
        let color = self.stage.colors_2d.get(&body.handle()).copied().unwrap_or(plain);
        self.inside_2d(body.handle(), |pen| {
            for collider in body.colliders() {
                pen.fill(if collider.is_sensor() { color.opacity(0.25) } else { color });
                pen.placed(collider.transform(), collider.shape());
            }
        });
    }
}

/// Rods, cables, ropes and springs.
fn cords(pen: &mut Pen, world: &plummet::d2::World, blend: f32) {
    for joint in world.joints() {
        match (joint.rope(), joint.kind()) {
            (Some(rope), _) => _ = pen.polyline(rope),
            (_, JointKind::Distance | JointKind::Cable) => _ = pen.polyline(joint.frames().map(|frame| frame.position)),
            _ => {}
        }
    }
    for spring in world.springs() {
        pen.polyline(
            spring
                .particles()
                .into_iter()
                .flat_map(|end| world.particle(end))
                .map(|end| end.position_between_steps(blend)),
        );
    }
}

impl Pen {
    /// Draws an outline of the 2D engine, with its holes.
    pub fn region(&mut self, outline: &Outline) -> &mut Self {
        self.outline(outline.contours().map(|contour| contour.iter().copied()))
    }

    /// Draws any 2D shape about the origin. A chain is a line in the colour of the fill.
    pub fn shape(&mut self, shape: &Shape) -> &mut Self {
        self.group(|pen| match shape.kind() {
            ShapeKind::Circle { radius, .. } => _ = pen.circle(Vec2::ZERO, radius),
            ShapeKind::Rectangle { size, radius, .. } => _ = pen.rect(Vec2::ZERO, size, radius),
            ShapeKind::Capsule { from, to, radius, .. } => {
                pen.translate(from.lerp(to, 0.5)).rotate((to - from).angle());
                pen.rect(Vec2::ZERO, [from.distance(to) + 2.0 * radius, 2.0 * radius], radius);
            }
            ShapeKind::Polygon { vertices, radius: 0.0, .. } => _ = pen.polygon(vertices.iter().copied()),
            ShapeKind::Chain { points, closed, .. } => {
                let (color, back) = (pen.style.fill, points.first().filter(|_| closed));
                let width = LINE / pen.style.transform.determinant().abs().sqrt() as f32;
                pen.stroke(color, width).cap(Cap::Round).polyline(points.iter().chain(back).copied());
            }
            ShapeKind::Plane => _ = pen.rect([0.0, -0.5 * FAR], [FAR, FAR], 0.0),
            ShapeKind::Compound { parts, .. } => parts.iter().for_each(|part| pen.placed(part.transform, &part.shape)),
            ShapeKind::Scaled { shape, scale, .. } => _ = pen.scale(scale.x, scale.y).shape(shape),
            _ => match Outline::of(shape) {
                Ok(outline) => _ = pen.region(&outline),
                Err(_) => pen.fault = Some("shape"),
            },
        });
        self
    }

    fn placed(&mut self, transform: Transform, shape: &Shape) {
        self.group(|pen| _ = pen.translate(transform.translation).rotate(transform.rotation).shape(shape));
    }
}
