//! 3D drawing.

use super::shelf::Recipe;
use super::{Affine, Color, DrawList, Geometry, Look, Mesh, Pen, Shelf, Solid, solids};
use crate::Stage;
use plummet::d3::BodyHandle;
use plummet_core::{Error, ErrorKind, Point, Pose, Quat, Result, Transform, Vec3};

/// Behind a 2D world, unless the sketch chooses.
const NIGHT: Color = Color::hex(0x12151C);

/// What a sketch draws a frame on. Solids are centred on the origin of the current frame, and round ones stand along Y.
///
/// Calls chain and return no error: the first that is wrong, such as a size that is NaN or a stale handle, fails the
/// whole frame. A solid with no volume is left out.
pub struct Canvas<'a> {
    pub(super) stage: &'a Stage,
    pub(super) shelf: &'a mut Shelf,
    pub(super) state: State,
    pub(super) list: DrawList,
    pen: Pen,
    fault: Option<Error>,
}

/// What [`Canvas::group`] puts back.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub frame: Pose,
    pub local: Affine,
    pub body: Option<BodyHandle>,
    pub look: Look,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(stage: &'a Stage, shelf: &'a mut Shelf, blend: f32, time: f64) -> Result<Self> {
        let list = DrawList {
            time,
            blend,
            viewpoint: stage.viewpoint(blend)?,
            size: stage.canvas_size(),
            lighting: stage.lighting,
            background: stage.background.or_else(|| stage.is_2d().then_some(NIGHT)),
            shadows: stage.shadows,
            solids: Vec::new(),
            marks: Vec::new(),
            overlay: Vec::new(),
        };
        let state = State { frame: Pose::IDENTITY, local: Affine::IDENTITY, body: None, look: Look::new(Color::WHITE) };
        Ok(Self { stage, shelf, state, list, pen: Pen::default(), fault: None })
    }

    pub(crate) fn finish(self) -> Result<DrawList> {
        self.shelf.end_frame();
        match self.fault.or(self.pen.fault.map(not_finite)) {
            Some(fault) => Err(fault.about("drawing")),
            None => Ok(DrawList { marks: self.pen.marks, ..self.list }),
        }
    }

    /// The world and the input, to read.
    pub fn stage(&self) -> &'a Stage {
        self.stage
    }

    /// The moment that this frame shows, in seconds since setup. It may lie between two steps.
    pub fn time(&self) -> f32 {
        self.stage.time_at(self.list.blend) as f32
    }

    /// For 2D drawing.
    pub fn pen(&mut self) -> &mut Pen {
        &mut self.pen
    }

    /// Sets how solids look from here on. A frame starts with white.
    pub fn fill(&mut self, look: impl Into<Look>) -> &mut Self {
        self.state.look = look.into();
        self
    }

    /// Moves the origin.
    pub fn translate(&mut self, offset: impl Into<Vec3>) -> &mut Self {
        self.transform(Transform::new(offset, Quat::IDENTITY))
    }

    /// Turns about the origin.
    pub fn rotate(&mut self, rotation: impl Into<Quat>) -> &mut Self {
        self.transform(Transform::new(Vec3::ZERO, rotation))
    }

    /// Stretches along each axis; a negative factor mirrors.
    pub fn scale(&mut self, factors: impl Into<Vec3>) -> &mut Self {
        self.state.local = self.state.local * Affine::scaling(factors.into());
        self
    }

    /// Moves the origin, and then turns about it.
    pub fn transform(&mut self, transform: Transform) -> &mut Self {
        self.state.local = self.state.local * Affine::from(transform);
        self
    }

    /// Runs `draw`, and then puts the transform and the fill back.
    pub fn group<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.state;
        let result = draw(self);
        self.state = saved;
        result
    }

    /// Starts again from a place or a pose in the world, whatever the transform was.
    pub fn at(&mut self, pose: impl Into<Pose>) -> &mut Self {
        self.state = State { frame: pose.into(), local: Affine::IDENTITY, body: None, look: self.state.look };
        self
    }

    /// Draws a box, by its full extents.
    pub fn cuboid(&mut self, x: f32, y: f32, z: f32) -> &mut Self {
        self.solid("box", Geometry::Cube, Vec3::new(x, y, z))
    }

    /// Draws a ball.
    pub fn sphere(&mut self, radius: f32) -> &mut Self {
        self.solid("sphere", Geometry::Sphere, Vec3::splat(radius))
    }

    /// Draws a capsule, with `length` between the centres of its caps.
    pub fn capsule(&mut self, radius: f32, length: f32) -> &mut Self {
        self.proportioned("capsule", radius, length, solids::capsule)
    }

    /// Draws a cylinder.
    pub fn cylinder(&mut self, radius: f32, height: f32) -> &mut Self {
        self.solid("cylinder", Geometry::Cylinder, Vec3::new(radius, height, radius))
    }

    /// Draws a cone, point up.
    pub fn cone(&mut self, radius: f32, height: f32) -> &mut Self {
        self.proportioned("cone", radius, height, solids::cone)
    }

    /// Draws a ring that lies flat. `radius` reaches the middle of a tube of radius `tube`.
    pub fn torus(&mut self, radius: f32, tube: f32) -> &mut Self {
        self.proportioned("torus", radius, tube, solids::torus)
    }

    /// Draws a mesh.
    pub fn mesh(&mut self, mesh: &Mesh) -> &mut Self {
        self.solid("mesh", Geometry::Mesh(mesh.clone()), Vec3::ONE)
    }

    /// Draws an endless, faintly tiled floor through the origin.
    pub fn floor(&mut self) -> &mut Self {
        self.solid("floor", Geometry::Floor, Vec3::ONE)
    }

    /// Draws a straight line, as a rod of this radius.
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, radius: f32) -> &mut Self {
        let (from, to) = (from.into(), to.into());
        let (middle, along) = (from.lerp(to, 0.5), to - from);
        let rotation = along.try_normalize().map_or(Quat::IDENTITY, |direction| Quat::from_arc(Vec3::Y, direction));
        self.group(|canvas| {
            // With no transform in force, the ends keep their precision however far out they are.
            if canvas.is_untransformed() {
                canvas.at(Pose::new(middle, rotation));
            } else {
                canvas.transform(Transform::new(middle.to_vec3(), rotation));
            }
            canvas.solid("line", Geometry::Cylinder, Vec3::new(radius, along.length(), radius));
        });
        self
    }

    pub(super) fn is_untransformed(&self) -> bool {
        self.state.frame == Pose::IDENTITY && self.state.local == Affine::IDENTITY && self.state.body.is_none()
    }

    /// Draws a solid that `make` builds at radius 1, so that all of one proportion share a mesh.
    fn proportioned(&mut self, form: &'static str, radius: f32, other: f32, make: fn(f32) -> Mesh) -> &mut Self {
        if !(radius.is_finite() && other.is_finite()) {
            return self.fail(not_finite(form));
        }
        let ratio = (other / radius).abs().min(1e6);
        let recipe = Recipe::proportion(form, ratio);
        let mesh = self.shelf.get(recipe).unwrap_or_else(|| self.shelf.put(recipe, None, make(ratio)));
        self.solid(form, Geometry::Mesh(mesh), Vec3::splat(radius))
    }

    pub(super) fn solid(&mut self, what: &'static str, geometry: Geometry, size: Vec3) -> &mut Self {
        let State { frame, local, body, look } = self.state;
        let solid = Solid { geometry, frame, local: local * Affine::scaling(size), body, look };
        let placed = solid.seen_from(self.list.viewpoint.eye);
        if !(placed.origin.is_finite() && placed.axes.iter().all(|axis| axis.is_finite())) {
            return self.fail(not_finite(what));
        }
        if placed.is_regular() && look.color.alpha() > 0.0 {
            self.list.solids.push(solid);
        }
        self
    }

    pub(super) fn fail(&mut self, error: Error) -> &mut Self {
        self.fault.get_or_insert(error);
        self
    }
}

fn not_finite(what: &str) -> Error {
    Error::new(ErrorKind::InvalidValue, format!("the size or place of a {what} is not finite"))
}
