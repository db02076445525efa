//! Text as outlines, so that it is filled, stroked and transformed like any other shape.

use skrifa::outline::OutlinePen;
use skrifa::prelude::{FontRef, LocationRef, MetadataProvider, Size};
use vello_cpu::kurbo::{BezPath, Point};

/// The distance between baselines, as a multiple of the text's size.
const LINE_SPACING: f32 = 1.25;

/// The outline of `text` with its first baseline at y = 0. `anchor` is the share of each line left of x = 0.
pub(super) fn outline(text: &str, size: f32, anchor: f32) -> BezPath {
    let font = FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is sound");
    let (characters, outlines) = (font.charmap(), font.outline_glyphs());
    let metrics = font.glyph_metrics(Size::new(size), LocationRef::default());
    let mut writer = Writer { path: BezPath::new(), origin: [0.0; 2] };
    for (row, line) in text.lines().enumerate() {
        let glyphs = line.chars().map(|character| characters.map(character).unwrap_or_default());
        let advance = |glyph| metrics.advance_width(glyph).unwrap_or(0.0);
        writer.origin = [-anchor * glyphs.clone().map(advance).sum::<f32>(), row as f32 * size * LINE_SPACING];
        for glyph in glyphs {
            if let Some(outline) = outlines.get(glyph) {
                outline.draw(Size::new(size), &mut writer).expect("the built-in font is sound");
            }
            writer.origin[0] += advance(glyph);
        }
    }
    writer.path
}

struct Writer {
    path: BezPath,
    origin: [f32; 2],
}

impl Writer {
    /// Fonts have y up, and the canvas has it down.
    fn place(&self, x: f32, y: f32) -> Point {
        Point::new(f64::from(self.origin[0] + x), f64::from(self.origin[1] - y))
    }
}

impl OutlinePen for Writer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.place(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.place(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.place(cx, cy), self.place(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.curve_to(self.place(ax, ay), self.place(bx, by), self.place(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
