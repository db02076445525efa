//! The window: `kiss3d` draws the solids, and `egui` the 2D marks and the controls.

mod controls;
mod eye;
mod models;
mod panel;
mod scenery;
mod sheet;

use crate::Player;
use controls::Controls;
use kiss3d::pollster::block_on;
use kiss3d::window::{CanvasSetup, NumSamples};
use plummet_core::Result;
use std::panic;
use std::time::Instant;

/// The most simulated time in one frame, in seconds. A machine that cannot keep up shows slow motion.
const LONGEST_FRAME: f64 = 0.1;

pub(crate) struct Window(kiss3d::window::Window);

impl Window {
    /// The error says why there can be none.
    pub fn open(title: &str, [width, height]: [u16; 2]) -> Result<Self, String> {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let needs_server = cfg!(all(unix, not(target_vendor = "apple")));
        if needs_server && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
            return Err("there is no display".into());
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = block_on(instance.request_adapter(&Default::default()));
        let backend = adapter.map_err(|_| "there is no graphics adapter")?.get_info().backend;
        drop(instance);
        // On Mesa's OpenGL, multisampling draws black.
        let samples = if backend == wgpu::Backend::Gl { NumSamples::One } else { NumSamples::Four };
        let setup = CanvasSetup { samples, ..CanvasSetup::default() };
        let open = || block_on(kiss3d::window::Window::new_with_setup(title, width.into(), height.into(), setup));
        without_panic(open).map(Self).map_err(|cause| format!("the display cannot be used ({cause})"))
    }

    /// Plays until the window is closed. For the first `recorded` steps a take has the controls.
    pub fn play(self, player: &mut Player, recorded: Option<u64>, debug: bool) -> Result<()> {
        let Self(mut window) = self;
        let (mut scenery, mut sheet) = (scenery::Scenery::new(), sheet::Sheet::default());
        let (mut controls, mut pace) = (Controls::new(recorded, debug), Pace::new());
        loop {
            controls.read(&window, player)?;
            let blend = pace.advance(player, &mut controls)?;
            let list = player.draw(blend, controls.debug)?;
            let mut eye = scenery.show(&list, &mut window);
            let (size, mut changes) = ([window.width(), window.height()], Vec::new());
            window.draw_ui(|context| {
                sheet.show(context, &list, size);
                changes = panel::show(context, player, &mut controls, pace.step_ms, scenery.batches());
            });
            changes.into_iter().try_for_each(|event| controls.send(event, player))?;
            if controls.closing || !block_on(window.render_3d(&mut scenery.root, &mut eye)) {
                return Ok(());
            }
        }
    }
}

/// `kiss3d` has no other way to report a display or a device that fails.
fn without_panic<T>(work: impl FnOnce() -> T + panic::UnwindSafe) -> Result<T, String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(work);
    panic::set_hook(hook);
    outcome.map_err(|cause| {
        let message = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        message.and_then(|message| message.split(':').next()).unwrap_or("no cause given").to_lowercase()
    })
}

/// Turns the time on the wall into whole steps.
struct Pace {
    last_frame: Instant,
    /// The part of a step that has passed and is yet to be taken.
    owed: f64,
    /// Smoothed over the last few frames.
    step_ms: f64,
}

impl Pace {
    fn new() -> Self {
        Self { last_frame: Instant::now(), owed: 0.0, step_ms: 0.0 }
    }

    /// Takes the steps that are due, and returns how far between the last two the frame lies.
    fn advance(&mut self, player: &mut Player, controls: &mut Controls) -> Result<f32> {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        self.owed += if controls.paused { 0.0 } else { elapsed.min(LONGEST_FRAME) * player.stage().hz };
        let due = self.owed as u32 + std::mem::take(&mut controls.single_steps);
        self.owed = self.owed.fract();
        for _ in 0..due {
            let before = player.times().total;
            player.step()?;
            self.step_ms += 0.05 * (1e3 * (player.times().total - before).as_secs_f64() - self.step_ms);
            if controls.pause_at_end_of_take(player) || self.last_frame.elapsed().as_secs_f64() > LONGEST_FRAME {
                break;
            }
        }
        Ok(if controls.paused { 1.0 } else { self.owed as f32 })
    }
}
