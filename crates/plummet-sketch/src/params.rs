//! Named values that a person sets, with a control or with `--param`.

use plummet_core::check::invalid;
use plummet_core::{Error, Result};
use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

/// A parameter of a sketch. Keep it and [`get`](Param::get) it on each step, and it changes live. Get it during setup,
/// and changing it restarts the sketch.
#[derive(Clone, Debug)]
pub struct Param<T> {
    slot: Rc<Slot>,
    convert: fn(&Slot) -> T,
}

impl<T> Param<T> {
    /// The value now.
    pub fn get(&self) -> T {
        self.slot.read.set(true);
        (self.convert)(&self.slot)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Number {
        low: f32,
        high: f32,
    },
    Integer {
        low: i32,
        high: i32,
    },
    Switch,
    Choice(Vec<&'static str>),
    /// It holds its own value.
    Text(RefCell<String>),
}

#[derive(Debug)]
pub(crate) struct Slot {
    pub name: String,
    pub kind: Kind,
    /// A switch is 0 or 1, and a choice is its index.
    pub value: Cell<f64>,
    read: Cell<bool>,
    /// Whether setup read it.
    pub restarts: Cell<bool>,
}

impl Slot {
    /// A value as `--param` and takes spell it.
    pub fn spell(&self, value: f64) -> String {
        match &self.kind {
            Kind::Number { .. } => (value as f32).to_string(),
            Kind::Integer { .. } => value.to_string(),
            Kind::Switch => if value == 0.0 { "off" } else { "on" }.into(),
            Kind::Choice(options) => self.choice(options, value).into(),
            Kind::Text(text) => text.borrow().clone(),
        }
    }

    pub fn text(&self) -> String {
        self.spell(self.value.get())
    }

    fn choice(&self, options: &[&'static str], value: f64) -> &'static str {
        options.get(value as usize).copied().unwrap_or_default()
    }

    fn set(&self, text: &str) -> Result<()> {
        let value = match (&self.kind, text) {
            (Kind::Number { low, high }, _) => text.parse().ok().filter(|v| (low..=high).contains(&v)).map(f64::from),
            (Kind::Integer { low, high }, _) => text.parse().ok().filter(|v| (low..=high).contains(&v)).map(f64::from),
            (Kind::Switch, "on" | "true" | "1") => Some(1.0),
            (Kind::Switch, "off" | "false" | "0") => Some(0.0),
            (Kind::Switch, _) => None,
            (Kind::Choice(options), _) => options.iter().position(|option| *option == text).map(|i| i as f64),
            (Kind::Text(held), _) => {
                held.replace(text.into());
                Some(0.0)
            }
        };
        let refusal = || invalid(format!("the parameter {} takes {}, not \"{text}\"", self.name, self.kind));
        self.value.set(value.ok_or_else(refusal)?);
        Ok(())
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { low, high } => write!(f, "a number from {low} to {high}"),
            Self::Integer { low, high } => write!(f, "a whole number from {low} to {high}"),
            Self::Switch => f.write_str("on or off"),
            Self::Choice(options) => write!(f, "one of {}", options.join(", ")),
            Self::Text(_) => f.write_str("any text"),
        }
    }
}

/// A sketch's parameters, in the order that it declared them.
#[derive(Debug, Default)]
pub(crate) struct Params {
    pub slots: Vec<Rc<Slot>>,
    /// Names and values to start with in place of the defaults.
    requested: Vec<(String, String)>,
    /// The first bad declaration or request. It waits for the end of setup, so that declaring needs no `?`.
    fault: Option<Error>,
    /// Whether setup has ended.
    closed: bool,
}

impl Params {
    pub fn new(requested: Vec<(String, String)>) -> Self {
        Self { requested, ..Self::default() }
    }

    pub fn number(&mut self, name: &str, default: f32, low: f32, high: f32) -> Param<f32> {
        self.declare(name, Kind::Number { low, high }, &default.to_string(), |slot| slot.value.get() as f32)
    }

    pub fn integer(&mut self, name: &str, default: i32, low: i32, high: i32) -> Param<i32> {
        self.declare(name, Kind::Integer { low, high }, &default.to_string(), |slot| slot.value.get() as i32)
    }

    pub fn switch(&mut self, name: &str, default: bool) -> Param<bool> {
        self.declare(name, Kind::Switch, &default.to_string(), |slot| slot.value.get() != 0.0)
    }

    pub fn choice(&mut self, name: &str, options: &[&'static str]) -> Param<&'static str> {
        let first = options.first().copied().unwrap_or_default();
        self.declare(name, Kind::Choice(options.to_vec()), first, |slot| match &slot.kind {
            Kind::Choice(options) => slot.choice(options, slot.value.get()),
            _ => "",
        })
    }

    pub fn text(&mut self, name: &str, default: &str) -> Param<String> {
        self.declare(name, Kind::Text(RefCell::default()), default, Slot::text)
    }

    fn declare<T>(&mut self, name: &str, kind: Kind, default: &str, convert: fn(&Slot) -> T) -> Param<T> {
        let (value, read, restarts) = Default::default();
        let slot = Rc::new(Slot { name: name.into(), kind, value, read, restarts });
        let requests = self.requested.iter().filter(|(requested, _)| requested == name).map(|(_, text)| text.as_str());
        let outcome = match self.find(name) {
            _ if self.closed => Err(invalid(format!("the parameter {name} must be declared during setup"))),
            Ok(_) => Err(invalid(format!("the parameter {name} is declared twice"))),
            Err(_) => std::iter::once(default).chain(requests).try_for_each(|text| slot.set(text)),
        };
        self.fault = self.fault.take().or(outcome.err());
        self.slots.push(slot.clone());
        Param { slot, convert }
    }

    /// Notes which parameters setup read, and reports the first that was declared or set wrongly.
    pub fn end_setup(&mut self) -> Result<()> {
        self.slots.iter().for_each(|slot| slot.restarts.set(slot.read.get()));
        self.closed = true;
        self.check()
    }

    pub fn check(&mut self) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Refuses a request for a parameter that was never declared.
    pub fn check_requests(&self) -> Result<()> {
        self.requested.iter().try_for_each(|(name, _)| self.find(name).map(drop))
    }

    /// Whether the change needs a restart.
    pub fn set(&self, name: &str, text: &str) -> Result<bool> {
        let slot = self.find(name)?;
        slot.set(text).map(|()| slot.restarts.get())
    }

    pub fn text_of(&self, name: &str) -> Result<String> {
        self.find(name).map(Slot::text)
    }

    pub fn values(&self) -> Vec<(String, String)> {
        self.slots.iter().map(|slot| (slot.name.clone(), slot.text())).collect()
    }

    fn find(&self, name: &str) -> Result<&Slot> {
        self.slots.iter().find(|slot| slot.name == name).map(Rc::as_ref).ok_or_else(|| {
            let known: Vec<String> = self.slots.iter().map(|slot| format!("{} ({})", slot.name, slot.kind)).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            invalid(format!("there is no parameter \"{name}\"; the scene has {known}"))
        })
    }
}
