//! The engine's debug lines, laid over a frame.

use super::{Canvas, Color};
use plummet::{d2, d3};

/// The colour of a line of either dimension.
macro_rules! color {
    ($dimension:ident, $kind:expr) => {
        Color::hex(match $kind {
            $dimension::DebugKind::Static => 0x4B5563,
            $dimension::DebugKind::Kinematic => 0xA855F7,
            $dimension::DebugKind::Awake => 0x16C55E,
            $dimension::DebugKind::Asleep => 0x3B82F6,
            $dimension::DebugKind::Contact => 0xFF1F3D,
            $dimension::DebugKind::Joint => 0xFF00D4,
            _ => 0xF59E0B,
        })
    };
}

impl Canvas<'_> {
    /// Draws both worlds' debug lines over everything, as they are after the last step.
    pub fn debug_lines(&mut self) -> &mut Self {
        for line in self.stage.world.debug_lines() {
            let ends = self.list.viewpoint.project([line.from, line.to], self.list.size);
            self.list.overlay.extend(ends.map(|ends| (ends, color!(d3, line.kind))));
        }
        for line in self.stage.world_2d.debug_lines() {
            self.list
                .overlay
                .push(([line.from, line.to].map(|end| self.stage.window_2d.to_canvas(end)), color!(d2, line.kind)));
        }
        self
    }
}
