//! The engine's debug lines, laid over a frame.

use super::{Canvas, Color};
use plummet::d3::DebugKind;

impl Canvas<'_> {
    /// Draws the world's debug lines over everything, as they are after the last step.
    pub fn debug_lines(&mut self) -> &mut Self {
        for line in self.stage.world.debug_lines() {
            let color = Color::hex(match line.kind {
                DebugKind::Static => 0x4B5563,
                DebugKind::Kinematic => 0xA855F7,
                DebugKind::Awake => 0x16C55E,
                DebugKind::Asleep => 0x3B82F6,
                DebugKind::Contact => 0xFF1F3D,
                DebugKind::Joint => 0xFF00D4,
                _ => 0xF59E0B,
            });
            let ends = self.list.viewpoint.project([line.from, line.to], self.list.size);
            self.list.overlay.extend(ends.map(|ends| (ends, color)));
        }
        self
    }
}
