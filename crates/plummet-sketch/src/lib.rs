//! Short programs that show a Plummet world in a window, or as a picture or video on a machine with no GPU.
//!
//! ```no_run
//! use plummet_sketch::prelude::*;
//!
//! struct Tower;
//!
//! impl Sketch for Tower {
//!     fn setup(stage: &mut Stage) -> Result<Self> {
//!         stage.world.set_ground(0.0)?;
//!         for level in 0..6 {
//!             let place = [0.12 * level as f32, 0.3 + 0.6 * level as f32, 0.0];
//!             stage.add(Body::dynamic(Shape::cuboid(0.6, 0.6, 0.6)).at(place), Color::palette(level))?;
//!         }
//!         Ok(Self)
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     plummet_sketch::run::<Tower>()
//! }
//! ```

/// The manual's example, compiled as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/sketches.md")]
struct Manual;

mod camera;
#[doc(hidden)]
pub mod command;
mod drag;
mod drag_2d;
mod draw;
mod export;
mod framing;
mod framing_2d;
mod input;
mod params;
mod player;
mod random;
mod render;
mod sketch;
mod stage;
mod take;
#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
mod window;

pub use camera::Camera;
pub use command::run;
pub use draw::{Align, Canvas, Cap, Color, Lighting, Look, Mesh, Pen, Texture};
pub use input::{Key, Mouse};
pub use params::Param;
pub use player::Player;
pub use random::Random;
pub use sketch::{Program, Sketch};
pub use stage::Stage;

/// All that a sketch commonly names, the 3D engine included.
pub mod prelude {
    pub use crate::{Align, Camera, Canvas, Cap, Color, Key, Lighting, Look, Mesh, Param, Sketch, Stage, Texture};
    pub use plummet::d3::*;
    pub use std::process::ExitCode;
}

/// The same with the 2D engine in place of the 3D one.
pub mod prelude_2d {
    pub use crate::{Align, Canvas, Cap, Color, Key, Param, Pen, Sketch, Stage};
    pub use plummet::d2::*;
    pub use std::process::ExitCode;
}
