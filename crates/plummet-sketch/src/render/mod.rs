//! Draws a frame on the CPU: solids by casting rays, and 2D marks over them.

pub(crate) mod flat;
mod passes;
mod scene;
mod shade;
mod tree;

pub(crate) use tree::Tree;

use crate::draw::DrawList;

/// sRGB pixels, in rows from the top.
pub(crate) struct Picture {
    pub size: [u16; 2],
    pub pixels: Vec<[u8; 3]>,
}

#[derive(Default)]
pub(crate) struct Renderer(passes::Buffers);

impl Renderer {
    /// Works on the current thread pool, and gives the same bytes on any.
    pub fn render(&mut self, list: &DrawList, size: [u16; 2]) -> Picture {
        let mut pixels = match list.background {
            Some(color) if list.solids.is_empty() => {
                let [red, green, blue, _] = color.to_bytes();
                vec![[red, green, blue]; usize::from(size[0]) * usize::from(size[1])]
            }
            _ => {
                let lens = list.viewpoint.lens(list.size, size.map(f32::from));
                self.0.render(&shade::Shader::new(list, lens.pixel_angle), &lens, size.map(usize::from))
            }
        };
        if !(list.marks.is_empty() && list.overlay.is_empty()) {
            for (pixel, over) in pixels.iter_mut().zip(flat::paint(&list.marks, &list.overlay, list.size, size).data())
            {
                let through = |under: u8| ((u32::from(under) * u32::from(255 - over.a) + 127) / 255) as u8;
                *pixel = [0, 1, 2].map(|i| [over.r, over.g, over.b][i].saturating_add(through(pixel[i])));
            }
        }
        Picture { size, pixels }
    }
}
