//! Where a 3D scene is seen from.

use plummet::d3::{Object, World};
use plummet_core::{Error, ErrorKind, Point, Quat, Result, Vec3};
use serde::{Deserialize, Serialize};

/// A perspective camera that keeps Y up. In a window, a person can swing it about its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) target: Target,
    /// From the target to the eye.
    offset: Vec3,
    /// Radians per second about Y.
    turn_rate: f32,
    field_of_view: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Place(Point),
    Object(Object),
}

impl Target {
    /// Where it is between the last two steps.
    pub fn place(self, world: &World, blend: f32) -> Result<Point> {
        match self {
            Self::Place(place) => Ok(place),
            Self::Object(Object::Body(body)) => Ok(world.body(body)?.pose_between_steps(blend).position),
            Self::Object(Object::Character(character)) => {
                world.character(character).map(|it| it.position_between_steps(blend) + it.up() * (0.5 * it.height()))
            }
            Self::Object(_) => Err(Error::new(ErrorKind::Unsupported, "it can follow only a body or a character")),
        }
    }
}

impl Camera {
    const FIELD_OF_VIEW: f32 = 0.6;

    /// Stands at `eye` and looks at `target`.
    pub fn fixed(eye: impl Into<Point>, target: impl Into<Point>) -> Self {
        let target = target.into();
        let offset = eye.into() - target;
        Self { target: Target::Place(target), offset, turn_rate: 0.0, field_of_view: Self::FIELD_OF_VIEW }
    }

    /// Starts at `eye` and circles `target` at `rate` radians a second.
    pub fn orbit(eye: impl Into<Point>, target: impl Into<Point>, rate: f32) -> Self {
        Self { turn_rate: rate, ..Self::fixed(eye, target) }
    }

    /// Looks at a body, or at a character's middle, from `offset` away in world axes.
    pub fn follow(object: impl Into<Object>, offset: impl Into<Vec3>) -> Self {
        Self { target: Target::Object(object.into()), offset: offset.into(), ..Self::default() }
    }

    /// Looks down on a sphere from just far enough to see all of it.
    pub fn framing(center: impl Into<Point>, radius: f32) -> Self {
        let (center, distance) = (center.into(), radius / libm::sinf(0.5 * Self::FIELD_OF_VIEW));
        Self::fixed(center + Vec3::new(0.42, 0.4, 0.82).normalize() * distance, center)
    }

    /// Sets the angle that the canvas spans from top to bottom, in radians. It starts at 0.6.
    #[must_use]
    pub fn field_of_view(self, angle: f32) -> Self {
        Self { field_of_view: angle, ..self }
    }

    /// Where the camera is at a time, when its target is at `target`.
    pub(crate) fn viewpoint(&self, target: Point, time: f64, view: View) -> Result<Viewpoint> {
        let turn = (f64::from(self.turn_rate) * time % std::f64::consts::TAU) as f32 + view.yaw;
        let (distance, level) = (self.offset.length() * view.zoom, libm::hypotf(self.offset.x, self.offset.z));
        let pitch = (libm::atan2f(self.offset.y, level) + view.pitch).clamp(-View::STEEPEST, View::STEEPEST);
        let rotation = Quat::from_axis_angle(Vec3::Y, libm::atan2f(self.offset.x, self.offset.z) + turn)
            * Quat::from_axis_angle(Vec3::X, -pitch);
        let eye = target + (rotation * Vec3::Z + Vec3::from(view.pan) / view.zoom) * distance;
        if !(eye.is_finite() && distance > 0.0 && 0.0 < self.field_of_view && self.field_of_view < 3.1) {
            let message = "a camera needs a finite eye apart from its target, and a field of view between 0 and 3.1";
            return Err(Error::new(ErrorKind::InvalidValue, message));
        }
        Ok(Viewpoint { eye, rotation, distance, field_of_view: self.field_of_view })
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::fixed([6.0, 5.0, 11.0], [0.0, 1.0, 0.0])
    }
}

/// What a person has done to the camera. These names are part of the take format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub yaw: f32,
    pub pitch: f32,
    /// A factor on the distance.
    pub zoom: f32,
    /// In world axes, as a share of the camera's own distance.
    pub pan: [f32; 3],
}

impl View {
    pub const STEEPEST: f32 = std::f32::consts::FRAC_PI_2;
    pub const ZOOMS: [f32; 2] = [1e-3, 1e3];

    pub fn is_sound(&self) -> bool {
        let finite = self.pan.iter().chain([&self.yaw, &self.pitch]).all(|part| part.abs() < 1e9);
        finite && (Self::ZOOMS[0]..=Self::ZOOMS[1]).contains(&self.zoom)
    }
}

impl Default for View {
    fn default() -> Self {
        Self { yaw: 0.0, pitch: 0.0, zoom: 1.0, pan: [0.0; 3] }
    }
}

/// A camera at one moment. It looks along its own -Z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    pub eye: Point,
    pub rotation: Quat,
    /// To what it looks at.
    pub distance: f32,
    pub field_of_view: f32,
}

impl Viewpoint {
    /// Where a line lies on the canvas, as far as it is in front of the eye and not far out of sight.
    pub fn project(&self, ends: [Point; 2], canvas: [f32; 2]) -> Option<[[f32; 2]; 2]> {
        const WIDEST_SLOPE: f32 = 30.0;
        let [mut a, mut b] = ends.map(|end| self.rotation.inverse() * (end - self.eye));
        for side in [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y].map(|side| side - Vec3::Z * WIDEST_SLOPE) {
            let [inside_a, inside_b] = [a, b].map(|end| end.dot(side) - 1e-3 * self.distance);
            let crossing = a.lerp(b, inside_a / (inside_a - inside_b));
            match [inside_a > 0.0, inside_b > 0.0] {
                [true, true] => {}
                [true, false] => b = crossing,
                [false, true] => a = crossing,
                [false, false] => return None,
            }
        }
        let scale = 0.5 * canvas[1] / libm::tanf(0.5 * self.field_of_view);
        Some([a, b].map(|end| [0.5 * canvas[0] - scale * end.x / end.z, 0.5 * canvas[1] + scale * end.y / end.z]))
    }

    pub fn lens(&self, canvas: [f32; 2], picture: [f32; 2]) -> Lens {
        let pixel_angle = 2.0 * libm::tanf(0.5 * self.field_of_view) / (canvas[1] * Fit::new(canvas, picture).scale);
        let [right, up, back] = self.rotation.axes();
        let (across, down) = (right * pixel_angle, up * -pixel_angle);
        Lens { top_left: -back - (across * picture[0] + down * picture[1]) * 0.5, across, down, pixel_angle }
    }
}

/// The direction in which each place in a picture looks.
pub(crate) struct Lens {
    top_left: Vec3,
    across: Vec3,
    down: Vec3,
    /// The width of a pixel, one unit in front of the eye.
    pub pixel_angle: f32,
}

impl Lens {
    #[inline]
    pub fn direction(&self, [x, y]: [f32; 2]) -> Vec3 {
        (self.top_left + self.across * x + self.down * y).normalize()
    }
}

/// Puts the canvas, whole and centred, in a picture of any size. A place on the canvas therefore looks the same way in
/// every picture, which lets a take replay at any size.
pub(crate) struct Fit {
    pub scale: f32,
    pub offset: [f32; 2],
}

impl Fit {
    pub fn new(canvas: [f32; 2], picture: [f32; 2]) -> Self {
        let scale = (picture[0] / canvas[0]).min(picture[1] / canvas[1]);
        Self { scale, offset: [0, 1].map(|axis| 0.5 * (picture[axis] - canvas[axis] * scale)) }
    }
}
