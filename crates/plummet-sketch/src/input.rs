//! The keyboard and the mouse, as one step sees them.

use serde::{Deserialize, Serialize};

macro_rules! keys {
    ($($name:ident)*) => {
        /// A key that a sketch can read. The window keeps Escape and the function keys for itself.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The ", stringify!($name), " key.")] $name,)*
        }

        impl Key {
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    Left Right Up Down Space Enter Tab Backspace Shift Control
}

/// The pointer and its left button. A click that falls between two steps is both pressed and released.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mouse {
    /// On the canvas, with y down.
    pub position: [f32; 2],
    /// Whether the button is down.
    pub held: bool,
    /// Whether the button went down since the last step.
    pub pressed: bool,
    /// Whether the button came up since the last step.
    pub released: bool,
    /// Where the button last went down.
    pub pressed_at: [f32; 2],
}

/// Something that a person did. These names are part of the take format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    KeyDown(#[serde(with = "key_name")] Key),
    KeyUp(#[serde(with = "key_name")] Key),
    MouseMove([f32; 2]),
    MouseDown,
    MouseUp,
    View(crate::camera::View),
    Param { name: String, value: String },
    Restart,
}

impl Event {
    /// Whether a window could have made it.
    pub fn is_sound(&self) -> bool {
        match self {
            Self::MouseMove(position) => position.iter().all(|part| part.abs() < 1e9),
            Self::View(view) => view.is_sound(),
            _ => true,
        }
    }
}

mod key_name {
    use super::Key;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(key: &Key, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{key:?}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Key, D::Error> {
        let name = String::deserialize(deserializer)?;
        Key::named(&name).ok_or_else(|| D::Error::custom(format!("no key is called \"{name}\"")))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    pub mouse: Mouse,
    pub held: Vec<Key>,
    pub pressed: Vec<Key>,
    /// Seconds since a key or the button was last down, if one ever was.
    pub idle: Option<f32>,
}

impl Input {
    pub fn key_down(&mut self, key: Key) {
        // A held key repeats, which is no new press.
        if !self.held.contains(&key) {
            self.held.push(key);
            self.pressed.push(key);
        }
        self.idle = Some(0.0);
    }

    pub fn key_up(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
    }

    pub fn mouse_down(&mut self) {
        self.mouse = Mouse { held: true, pressed: true, pressed_at: self.mouse.position, ..self.mouse };
        self.idle = Some(0.0);
    }

    pub fn mouse_up(&mut self) {
        self.mouse = Mouse { held: false, released: self.mouse.held || self.mouse.released, ..self.mouse };
    }

    pub fn end_step(&mut self, dt: f32) {
        self.pressed.clear();
        self.mouse = Mouse { pressed: false, released: false, ..self.mouse };
        if self.held.is_empty() && !self.mouse.held {
            self.idle = self.idle.map(|idle| idle + dt);
        }
    }
}
