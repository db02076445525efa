//! What a sketch works with: its world, its view, its parameters and the input.

use crate::camera::{Camera, View, Viewpoint};
use crate::drag::Drag;
use crate::drag_2d::Hold;
use crate::framing_2d::Window2;
use crate::input::{Input, Key, Mouse};
use crate::params::{Param, Params};
use crate::take::Settings;
use crate::{Color, Lighting, Look, Random};
use plummet::d2;
use plummet::d3::{Body, BodyHandle, ColliderHandle, SoftBody, SoftBodyHandle, World};
use plummet_core::{Point, Result, Vec3};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// How long after the last key or click a scene takes over again, in seconds.
const PATIENCE: f32 = 10.0;

/// Everything round a [`Sketch`](crate::Sketch). Both worlds are stepped for it, once after each update.
pub struct Stage {
    /// The 3D world, empty at first.
    pub world: World,
    /// The 2D world, in the [canvas's units](d2::World::pixels), and empty at first.
    pub world_2d: d2::World,
    /// Starts from the run's seed at every setup.
    pub random: Random,
    /// Where 3D drawing is seen from.
    pub camera: Camera,
    /// How 3D drawing is lit.
    pub lighting: Lighting,
    /// A plain colour in place of the lighting's own sky, or of the near black behind a 2D world.
    pub background: Option<Color>,
    /// Whether solids shade one another. They do at first.
    pub shadows: bool,
    /// The width and height of the canvas: the units of 2D drawing and the mouse, and the size of pictures unless
    /// `--size` is given. It starts at 960 by 540.
    pub size: [u16; 2],
    /// Joints of a scene file that have no joint of their own in the world, and that the summary counts all the same.
    #[doc(hidden)]
    pub folded_joints: usize,
    pub(crate) input: Input,
    pub(crate) view: View,
    pub(crate) params: Params,
    pub(crate) drag: Option<Drag>,
    pub(crate) hold: Option<Hold>,
    pub(crate) window_2d: Window2,
    pub(crate) colors_2d: HashMap<d2::BodyHandle, Color>,
    pub(crate) body_looks: HashMap<BodyHandle, Look>,
    pub(crate) collider_looks: HashMap<ColliderHandle, Look>,
    pub(crate) about: String,
    /// Keys, and what they do.
    pub(crate) help: Vec<(String, String)>,
    pub(crate) warnings: Vec<String>,
    /// Since setup.
    pub(crate) steps: u64,
    pub(crate) hz: f64,
}

impl Stage {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            world: World::new(),
            world_2d: d2::World::pixels(),
            random: Random::new(settings.seed),
            camera: Camera::default(),
            lighting: Lighting::default(),
            background: None,
            shadows: true,
            size: [960, 540],
            folded_joints: 0,
            input: Input::default(),
            view: View::default(),
            params: Params::new(settings.params.clone()),
            drag: None,
            hold: None,
            window_2d: Window2::WHOLE,
            colors_2d: HashMap::new(),
            body_looks: HashMap::new(),
            collider_looks: HashMap::new(),
            about: String::new(),
            help: Vec::new(),
            warnings: Vec::new(),
            steps: 0,
            hz: settings.hz,
        }
    }

    /// Adds a body to the world and [paints](Stage::paint) it.
    pub fn add(&mut self, body: Body, look: impl Into<Look>) -> Result<BodyHandle> {
        let body = self.world.add_body(body)?;
        self.paint(body, look);
        Ok(body)
    }

    /// Adds a cloth, a pressure body or a rope to the world, and [paints](Stage::paint_collider) its collider.
    pub fn add_soft_body(&mut self, soft: SoftBody, look: impl Into<Look>) -> Result<SoftBodyHandle> {
        let soft = self.world.add_soft_body(soft)?;
        self.paint_collider(self.world.soft_body(soft)?.collider().handle(), look);
        Ok(soft)
    }

    /// Sets how a body looks when the [whole world](crate::Canvas::world) is drawn.
    pub fn paint(&mut self, body: BodyHandle, look: impl Into<Look>) {
        // A scene that spawns and removes for ever must not grow for ever.
        if self.body_looks.len() == self.body_looks.capacity() {
            self.body_looks.retain(|&body, _| self.world.body(body).is_ok());
            self.body_looks.reserve(self.body_looks.len());
        }
        self.body_looks.insert(body, look.into());
    }

    /// Gives one collider a look apart from its body's.
    pub fn paint_collider(&mut self, collider: ColliderHandle, look: impl Into<Look>) {
        if self.collider_looks.len() == self.collider_looks.capacity() {
            self.collider_looks.retain(|&collider, _| self.world.collider(collider).is_ok());
            self.collider_looks.reserve(self.collider_looks.len());
        }
        self.collider_looks.insert(collider, look.into());
    }

    /// Adds a body to the 2D world and [paints](Stage::paint_2d) it.
    pub fn add_2d(&mut self, body: d2::Body, color: impl Into<Color>) -> Result<d2::BodyHandle> {
        let body = self.world_2d.add_body(body)?;
        self.paint_2d(body, color);
        Ok(body)
    }

    /// Sets the colour of a 2D body when the [whole world](crate::Canvas::world) is drawn.
    pub fn paint_2d(&mut self, body: d2::BodyHandle, color: impl Into<Color>) {
        if self.colors_2d.len() == self.colors_2d.capacity() {
            self.colors_2d.retain(|&body, _| self.world_2d.body(body).is_ok());
            self.colors_2d.reserve(self.colors_2d.len());
        }
        self.colors_2d.insert(body, color.into());
    }

    /// [Shatters](d2::World::shatter) a 2D body, and paints the pieces in shades of its colour.
    pub fn shatter_2d(&mut self, body: d2::BodyHandle, fracture: d2::Fracture) -> Result<Vec<d2::BodyHandle>> {
        let pieces = self.world_2d.shatter(body, fracture)?;
        if let Some(&color) = self.colors_2d.get(&body) {
            (0u8..5)
                .cycle()
                .zip(&pieces)
                .for_each(|(i, &piece)| self.paint_2d(piece, color.mix(Color::WHITE, 0.05 * f32::from(i))));
        }
        Ok(pieces)
    }

    /// Says in a line what the sketch shows.
    pub fn describe(&mut self, about: impl Into<String>) {
        self.about = about.into();
    }

    /// Says what some keys do, for the window and for listings.
    pub fn help(&mut self, keys: impl Into<String>, effect: impl Into<String>) {
        self.help.push((keys.into(), effect.into()));
    }

    /// Adds a warning to the run's report, once.
    pub fn warn(&mut self, warning: impl ToString) {
        let warning = warning.to_string();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// What the sketch and its soft bodies have warned of, each once.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Declares a parameter that is a number.
    pub fn number(&mut self, name: &str, default: f32, range: RangeInclusive<f32>) -> Param<f32> {
        self.params.number(name, default, *range.start(), *range.end())
    }

    /// Declares a parameter that is a whole number.
    pub fn integer(&mut self, name: &str, default: i32, range: RangeInclusive<i32>) -> Param<i32> {
        self.params.integer(name, default, *range.start(), *range.end())
    }

    /// Declares a parameter that is on or off.
    pub fn switch(&mut self, name: &str, default: bool) -> Param<bool> {
        self.params.switch(name, default)
    }

    /// Declares a parameter that is one of some words, the first by default.
    pub fn choice(&mut self, name: &str, options: &[&'static str]) -> Param<&'static str> {
        self.params.choice(name, options)
    }

    /// Declares a parameter that is any text, such as a file's path. The window shows it, and only `--param` sets it.
    pub fn text(&mut self, name: &str, default: &str) -> Param<String> {
        self.params.text(name, default)
    }

    /// Seconds since setup.
    pub fn time(&self) -> f32 {
        (self.steps as f64 / self.hz) as f32
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        (1.0 / self.hz) as f32
    }

    /// Whether this is the step nearest to that many seconds after setup.
    pub fn at(&self, seconds: f32) -> bool {
        (f64::from(seconds) * self.hz).round() == self.steps as f64
    }

    /// True on one step in each period of that many seconds, first at the end of one.
    pub fn every(&self, seconds: f32) -> bool {
        let periods = |steps: f64| (steps / (f64::from(seconds) * self.hz)).floor();
        self.steps > 0 && periods(self.steps as f64 + 0.5) > periods(self.steps as f64 - 0.5)
    }

    /// The pointer and its left button.
    pub fn mouse(&self) -> Mouse {
        self.input.mouse
    }

    /// The camera's eye, and the unit direction from there through the pointer.
    pub fn mouse_ray(&self) -> Result<(Point, Vec3)> {
        self.ray_through(self.input.mouse.position)
    }

    /// Whether a key is down.
    pub fn held(&self, key: Key) -> bool {
        self.input.held.contains(&key)
    }

    /// Whether a key went down since the last step.
    pub fn pressed(&self, key: Key) -> bool {
        self.input.pressed.contains(&key)
    }

    /// The arrows or W, A, S and D as a direction, rightward and forward, no longer than 1.
    pub fn move_axis(&self) -> [f32; 2] {
        let push = |arrow, letter| f32::from(self.held(arrow) || self.held(letter));
        let right = push(Key::Right, Key::D) - push(Key::Left, Key::A);
        let forward = push(Key::Up, Key::W) - push(Key::Down, Key::S);
        [right, forward].map(|part| part / (right * right + forward * forward).sqrt().max(1.0))
    }

    /// Whether no key or button has been down in the last ten seconds, so that the scene should show itself off.
    pub fn is_unattended(&self) -> bool {
        self.input.idle.is_none_or(|idle| idle > PATIENCE)
    }

    /// Whether the sketch has put anything in the 2D world.
    pub(crate) fn is_2d(&self) -> bool {
        let world = &self.world_2d;
        let lists =
            [world.bodies().next().is_some(), world.particles().next().is_some(), world.soft_bodies().next().is_some()];
        lists.contains(&true)
            || world.characters().next().is_some()
            || world.bounds().is_some()
            || world.ground().is_some()
    }

    pub(crate) fn is_2d_alone(&self) -> bool {
        let world = &self.world;
        self.is_2d()
            && world.bodies().next().is_none()
            && world.characters().next().is_none()
            && world.ragdolls().next().is_none()
            && world.soft_bodies().next().is_none()
    }

    pub(crate) fn gather_warnings(&mut self) {
        let warnings: Vec<String> = self.world.soft_bodies().flat_map(|soft| soft.warnings()).collect();
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    pub(crate) fn canvas_size(&self) -> [f32; 2] {
        self.size.map(|side| side.max(1).into())
    }

    /// `blend` runs from 0 at the step before the last to 1 at the last.
    pub(crate) fn time_at(&self, blend: f32) -> f64 {
        ((self.steps as f64 - 1.0 + f64::from(blend)) / self.hz).max(0.0)
    }

    pub(crate) fn viewpoint(&self, blend: f32) -> Result<Viewpoint> {
        let target = self.camera.target.place(&self.world, blend).map_err(|error| error.about("the camera"))?;
        self.camera.viewpoint(target, self.time_at(blend), self.view)
    }

    pub(crate) fn ray_through(&self, place: [f32; 2]) -> Result<(Point, Vec3)> {
        let (viewpoint, size) = (self.viewpoint(1.0)?, self.canvas_size());
        Ok((viewpoint.eye, viewpoint.lens(size, size).direction(place)))
    }
}
