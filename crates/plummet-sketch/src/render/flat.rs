//! Paints a frame's 2D marks.

use crate::camera::Fit;
use crate::draw::{Cap, Color, Mark};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Affine, Join, Line, Point, Shape, Stroke};
use vello_cpu::peniko::Fill;
use vello_cpu::{Level, Pixmap, RenderContext, RenderSettings, Resources};

/// The marks and debug lines on a clear sheet, as sRGB and alpha bytes with the alpha multiplied in.
pub(crate) fn paint(marks: &[Mark], overlay: &[([[f32; 2]; 2], Color)], canvas: [f32; 2], size: [u16; 2]) -> Pixmap {
    // The narrowest instructions, so that the bytes do not depend on the processor.
    let settings = RenderSettings { level: Level::baseline(), num_threads: 0 };
    let mut context = RenderContext::new_with(size[0], size[1], settings);
    let Fit { scale, offset: [left, top] } = Fit::new(canvas, size.map(f32::from));
    let to_pixels = Affine::translate((f64::from(left), f64::from(top))) * Affine::scale(scale.into());
    for mark in marks {
        let style = &mark.style;
        context.set_transform(to_pixels * style.transform);
        if style.fill.alpha() > 0.0 {
            context.set_paint(paint_of(style.fill));
            context.set_fill_rule(if mark.even_odd { Fill::EvenOdd } else { Fill::NonZero });
            context.fill_path(&mark.path);
        }
        if style.stroke.alpha() > 0.0 && style.width > 0.0 {
            let (cap, join) = match style.cap {
                Cap::Round => (kurbo::Cap::Round, Join::Round),
                Cap::Butt => (kurbo::Cap::Butt, Join::Miter),
                Cap::Square => (kurbo::Cap::Square, Join::Miter),
            };
            context.set_paint(paint_of(style.stroke));
            context.set_stroke(Stroke::new(style.width.into()).with_caps(cap).with_join(join));
            context.stroke_path(&mark.path);
        }
    }
    context.set_transform(to_pixels);
    context.set_stroke(Stroke::new(1.2 / f64::from(scale)));
    for &(ends, color) in overlay {
        let [from, to] = ends.map(|[x, y]| Point::new(x.into(), y.into()));
        context.set_paint(paint_of(color));
        context.stroke_path(&Line::new(from, to).to_path(1.0));
    }
    let mut sheet = Pixmap::new(size[0], size[1]);
    context.flush();
    context.render(&mut sheet, &mut Resources::new());
    sheet
}

fn paint_of(color: Color) -> AlphaColor<Srgb> {
    AlphaColor::new(color.to_array())
}
