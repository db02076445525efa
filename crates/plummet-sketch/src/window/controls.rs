//! Turns the window's events into a sketch's.

use crate::camera::{Fit, View};
use crate::input::Event;
use crate::{Key, Player};
use kiss3d::event::{self as raw, Action, MouseButton, WindowEvent};
use kiss3d::window::Window;
use plummet_core::{Result, Vec3};

/// Radians for a drag of the canvas's height.
const SWING_RATE: f32 = 3.0;
/// Per unit of scrolling, of which a wheel's notch has ten.
const ZOOM_RATE: f32 = 0.01;

#[derive(Default)]
pub(super) struct Controls {
    pub paused: bool,
    pub single_steps: u32,
    pub debug: bool,
    pub panel_hidden: bool,
    pub closing: bool,
    /// The length of the take that is playing.
    take_steps: Option<u64>,
    /// On the canvas.
    pointer: [f32; 2],
    /// The button that is moving the camera.
    steering: Option<MouseButton>,
}

impl Controls {
    pub fn new(take_steps: Option<u64>, debug: bool) -> Self {
        Self { debug, take_steps: take_steps.filter(|&steps| steps > 0), ..Self::default() }
    }

    pub fn is_replaying(&self) -> bool {
        self.take_steps.is_some()
    }

    /// Stops where a take does, and hands the controls over. Returns whether that is now.
    pub fn pause_at_end_of_take(&mut self, player: &Player) -> bool {
        let ended = self.take_steps.take_if(|steps| *steps <= player.steps()).is_some();
        self.paused |= ended;
        ended
    }

    pub fn step_once(&mut self) {
        (self.paused, self.single_steps) = (true, self.single_steps + 1);
    }

    pub fn send(&self, event: Event, player: &mut Player) -> Result<()> {
        if self.is_replaying() { Ok(()) } else { player.apply(event) }
    }

    pub fn read(&mut self, window: &Window, player: &mut Player) -> Result<()> {
        for event in window.events().iter() {
            if let Some(event) = self.translate(event.value, window, player)? {
                self.send(event, player)?;
            }
        }
        Ok(())
    }

    /// Presses that the panel wants are kept from the sketch. Releases never are, or a key could stick.
    fn translate(&mut self, event: WindowEvent, window: &Window, player: &Player) -> Result<Option<Event>> {
        let (stage, on_panel) = (player.stage(), window.is_egui_capturing_mouse());
        Ok(match event {
            WindowEvent::Key(key, Action::Press, _) if !window.is_egui_capturing_keyboard() => self.press(key),
            WindowEvent::Key(key, Action::Release, _) => sketch_key(key).map(Event::KeyUp),
            WindowEvent::MouseButton(MouseButton::Button1, Action::Press, _) if !on_panel => Some(Event::MouseDown),
            WindowEvent::MouseButton(MouseButton::Button1, Action::Release, _) => Some(Event::MouseUp),
            WindowEvent::MouseButton(button, action, _) => {
                self.steering = (action == Action::Press && !on_panel).then_some(button);
                None
            }
            WindowEvent::CursorPos(x, y, _) => {
                let Fit { scale, offset } =
                    Fit::new(stage.canvas_size(), window.size().as_vec2().max(kiss3d::glamx::Vec2::ONE).to_array());
                Some(self.move_to([(x as f32 - offset[0]) / scale, (y as f32 - offset[1]) / scale], player)?)
            }
            WindowEvent::Scroll(_, amount, _) if !on_panel => {
                let zoom = stage.view.zoom * libm::expf(-ZOOM_RATE * amount as f32);
                Some(Event::View(View { zoom: zoom.clamp(View::ZOOMS[0], View::ZOOMS[1]), ..stage.view }))
            }
            _ => None,
        })
    }

    fn press(&mut self, key: raw::Key) -> Option<Event> {
        match key {
            raw::Key::Escape => self.closing = true,
            raw::Key::F1 => self.panel_hidden ^= true,
            raw::Key::F2 => self.paused ^= true,
            raw::Key::F3 => self.step_once(),
            raw::Key::F4 => self.debug ^= true,
            raw::Key::F5 => return Some(Event::Restart),
            _ => return sketch_key(key).map(Event::KeyDown),
        }
        None
    }

    fn move_to(&mut self, place: [f32; 2], player: &Player) -> Result<Event> {
        let (stage, before) = (player.stage(), std::mem::replace(&mut self.pointer, place));
        let [right, down] = [0, 1].map(|axis| (place[axis] - before[axis]) / stage.canvas_size()[1]);
        let (view, viewpoint) = (stage.view, stage.viewpoint(1.0)?);
        Ok(match self.steering {
            Some(MouseButton::Button2) => {
                let elevation = libm::asinf((viewpoint.rotation * Vec3::Z).y.clamp(-1.0, 1.0));
                let rise = (SWING_RATE * down).clamp(-View::STEEPEST - elevation, View::STEEPEST - elevation);
                Event::View(View { yaw: view.yaw - SWING_RATE * right, pitch: view.pitch + rise, ..view })
            }
            Some(MouseButton::Button3) => {
                let span = 2.0 * libm::tanf(0.5 * viewpoint.field_of_view) * view.zoom;
                let pan = Vec3::from(view.pan) + viewpoint.rotation * Vec3::new(-right, down, 0.0) * span;
                Event::View(View { pan: pan.to_array(), ..view })
            }
            _ => Event::MouseMove(place),
        })
    }
}

fn sketch_key(key: raw::Key) -> Option<Key> {
    match key {
        raw::Key::Return => Some(Key::Enter),
        raw::Key::Back => Some(Key::Backspace),
        raw::Key::LShift | raw::Key::RShift => Some(Key::Shift),
        raw::Key::LControl | raw::Key::RControl => Some(Key::Control),
        _ => Key::named(&format!("{key:?}").replace("Key", "Digit")),
    }
}
