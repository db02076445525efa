//! A frame's 2D drawing. It is painted as it is for files, and laid over the solids as one image.

use crate::Color;
use crate::camera::Fit;
use crate::draw::{DrawList, Mark};
use crate::render::flat;
use kiss3d::egui::{self, Color32, ColorImage, LayerId, Rect, TextureHandle, TextureOptions, pos2};

#[derive(Default)]
pub(super) struct Sheet {
    marks: Vec<Mark>,
    image: Option<TextureHandle>,
}

impl Sheet {
    /// `size` is the window's, in pixels.
    pub fn show(&mut self, context: &egui::Context, list: &DrawList, size: [u32; 2]) {
        let (painter, points) = (context.layer_painter(LayerId::background()), 1.0 / context.pixels_per_point());
        let size = size.map(|side| side.clamp(1, 8192) as u16);
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(size[0].into(), size[1].into()) * points);
        if let Some(background) = list.background.filter(|_| list.solids.is_empty()) {
            painter.rect_filled(whole, 0.0, convert(background.opacity(1.0)));
        }
        if !list.marks.is_empty() {
            let unit = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(self.image(context, list, size).id(), whole, unit, Color32::WHITE);
        }
        let Fit { scale, offset } = Fit::new(list.size, size.map(f32::from));
        for &(ends, color) in &list.overlay {
            let ends = ends.map(|[x, y]| pos2(x * scale + offset[0], y * scale + offset[1]) * points);
            painter.line_segment(ends, (1.0, convert(color)));
        }
    }

    fn image(&mut self, context: &egui::Context, list: &DrawList, size: [u16; 2]) -> &TextureHandle {
        let sides = size.map(usize::from);
        self.image.take_if(|image| image.size() != sides || self.marks != list.marks);
        self.image.get_or_insert_with(|| {
            self.marks.clone_from(&list.marks);
            let pixels = flat::paint(&list.marks, &[], list.size, size);
            let image = ColorImage::from_rgba_premultiplied(sides, pixels.data_as_u8_slice());
            context.load_texture("marks", image, TextureOptions::NEAREST)
        })
    }
}

fn convert(color: Color) -> Color32 {
    let [red, green, blue, alpha] = color.to_bytes();
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}
