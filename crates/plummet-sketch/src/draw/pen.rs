//! 2D drawing.

use super::{Color, text};
use vello_cpu::kurbo::{self, Affine, BezPath, Circle, Point, Rect, Shape};

/// Draws in 2D, over anything 3D, with (0, 0) at the canvas's top left and y down. Shapes are filled and then stroked;
/// a frame starts with a white fill and no stroke. A shape with a coordinate that is not finite is an error of the frame.
#[derive(Debug, Default)]
pub struct Pen {
    pub(super) style: Style,
    pub(super) marks: Vec<Mark>,
    pub(super) fault: Option<&'static str>,
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cap {
    /// In a half circle.
    #[default]
    Round,
    /// Flat, at the end point.
    Butt,
    /// Flat, half a width beyond the end point.
    Square,
}

/// Which part of each line of text is at the place given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// One shape of a frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub path: BezPath,
    /// Whether a ring inside another is a hole whichever way it winds.
    pub even_odd: bool,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub transform: Affine,
    pub fill: Color,
    pub stroke: Color,
    pub width: f32,
    pub cap: Cap,
    align: Align,
}

impl Default for Style {
    fn default() -> Self {
        let (fill, stroke) = (Color::WHITE, Color::NONE);
        Self { transform: Affine::IDENTITY, fill, stroke, width: 1.0, cap: Cap::Round, align: Align::Left }
    }
}

impl Pen {
    /// Sets the colour inside shapes and text; [`Color::NONE`] leaves them empty.
    pub fn fill(&mut self, color: impl Into<Color>) -> &mut Self {
        self.style.fill = color.into();
        self
    }

    /// Sets the colour and width of lines and edges; [`Color::NONE`] leaves them out.
    pub fn stroke(&mut self, color: impl Into<Color>, width: f32) -> &mut Self {
        (self.style.stroke, self.style.width) = (color.into(), width);
        self
    }

    /// Sets how strokes end. Corners are round with round caps, and pointed otherwise.
    pub fn cap(&mut self, cap: Cap) -> &mut Self {
        self.style.cap = cap;
        self
    }

    /// Sets how text is placed.
    pub fn align(&mut self, align: Align) -> &mut Self {
        self.style.align = align;
        self
    }

    /// Moves the origin.
    pub fn translate(&mut self, offset: impl Into<[f32; 2]>) -> &mut Self {
        self.style.transform *= Affine::translate(point(offset).to_vec2());
        self
    }

    /// Turns about the origin, in radians, clockwise on the screen.
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        let (sin, cos) = libm::sincos(f64::from(angle));
        self.style.transform *= Affine::new([cos, sin, -sin, cos, 0.0, 0.0]);
        self
    }

    /// Stretches along x and y, strokes included.
    pub fn scale(&mut self, x: f32, y: f32) -> &mut Self {
        self.style.transform *= Affine::scale_non_uniform(x.into(), y.into());
        self
    }

    /// Runs `draw`, and then puts the transform and the style back.
    pub fn group<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.style;
        let result = draw(self);
        self.style = saved;
        result
    }

    /// Draws a circle.
    pub fn circle(&mut self, center: impl Into<[f32; 2]>, radius: f32) -> &mut Self {
        let disc = Circle::new(Point::ZERO, 1.0).to_path(1e-3);
        let place = Affine::translate(point(center).to_vec2()) * Affine::scale(radius.into());
        self.mark("circle", place * disc, false)
    }

    /// Draws a rectangle about its centre, with corners rounded to `radius`.
    pub fn rect(&mut self, center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>, radius: f32) -> &mut Self {
        let rect = Rect::from_center_size(point(center), point(size).to_vec2().to_size());
        if !(rect.is_finite() && radius.is_finite()) {
            self.fault = Some("rectangle");
            return self;
        }
        let tolerance = 1e-3 * f64::from(radius);
        let path =
            if radius > 0.0 { rect.to_rounded_rect(f64::from(radius)).to_path(tolerance) } else { rect.to_path(1.0) };
        self.mark("rectangle", path, false)
    }

    /// Strokes a straight line.
    pub fn line(&mut self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> &mut Self {
        self.polyline([from.into(), to.into()])
    }

    /// Strokes a line through the points.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> &mut Self {
        self.group(|pen| {
            pen.fill(Color::NONE).mark("line", through(points).collect(), false);
        });
        self
    }

    /// Draws a closed shape through the points.
    pub fn polygon(&mut self, points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> &mut Self {
        self.outline([points])
    }

    /// Draws a shape made of closed rings. A ring inside another is a hole.
    pub fn outline<P: Into<[f32; 2]>>(
        &mut self,
        rings: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> &mut Self {
        let mut path = BezPath::new();
        for ring in rings {
            let before = path.elements().len();
            path.extend(through(ring));
            if path.elements().len() > before {
                path.close_path();
            }
        }
        self.mark("outline", path, true)
    }

    /// Draws text, `size` high, with its first baseline through `at`.
    pub fn text(&mut self, text: impl AsRef<str>, at: impl Into<[f32; 2]>, size: f32) -> &mut Self {
        // The font's own arithmetic is fixed-point, so it is read at one size and scaled.
        const READ_AT: f32 = 256.0;
        let anchor = match self.style.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let place = Affine::translate(point(at).to_vec2()) * Affine::scale(f64::from(size / READ_AT));
        self.mark("text", place * text::outline(text.as_ref(), READ_AT, anchor), false)
    }

    fn mark(&mut self, what: &'static str, path: BezPath, even_odd: bool) -> &mut Self {
        if path.is_finite() && self.style.transform.is_finite() && self.style.width.is_finite() {
            self.marks.push(Mark { path, even_odd, style: self.style });
        } else {
            self.fault = Some(what);
        }
        self
    }
}

fn point(place: impl Into<[f32; 2]>) -> Point {
    let [x, y] = place.into();
    Point::new(x.into(), y.into())
}

fn through(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> impl Iterator<Item = kurbo::PathEl> {
    let element = |(i, place)| if i == 0 { kurbo::PathEl::MoveTo(place) } else { kurbo::PathEl::LineTo(place) };
    points.into_iter().map(point).enumerate().map(element)
}
