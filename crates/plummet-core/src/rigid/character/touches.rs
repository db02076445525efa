//! What a move has met, and what it has ended on.

use crate::math::{Point, Vec3};
use crate::rigid::events::Side;

/// The most touches that one move keeps.
pub const MAX_TOUCHES: usize = 8;
/// Two touches of one collider whose normals have a larger dot product are the same.
const SAME_TOUCH: f32 = 0.9;

/// What holds a character up, if anything does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GroundState {
    /// It stands on something that it can walk on, and can jump.
    OnGround,
    /// It leans on a slope that is too steep, and slides down it.
    Steep,
    /// It touches only walls or ceilings.
    Unsupported,
    /// It touches nothing.
    #[default]
    InAir,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub side: Side,
    pub triangle: Option<u32>,
    pub point: Point,
    /// Out of the collider.
    pub normal: Vec3,
    /// Of the collider's surface at the point.
    pub velocity: Vec3,
    /// How fast the mover was heading into it.
    pub speed: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Footing {
    pub state: GroundState,
    /// What it stands on, or the slope that is too steep.
    pub ground: Option<Touch>,
    /// The normal of the plane along which it would walk on. On the edge of a step, that is the level one.
    pub floor: Vec3,
}

impl Footing {
    /// What it stands on.
    pub fn support(&self) -> Option<&Touch> {
        self.ground.as_ref().filter(|_| self.state == GroundState::OnGround)
    }
}

/// In the order in which they were met.
#[derive(Clone, Copy, Default)]
pub struct Touches([Option<Touch>; MAX_TOUCHES]);

impl Touches {
    pub fn iter(&self) -> impl Iterator<Item = &Touch> + Clone {
        self.0.iter().map_while(Option::as_ref)
    }

    pub fn has_body(&self, body: u32) -> bool {
        self.iter().any(|touch| touch.side.body.index == body)
    }

    /// Keeps the first of two that are the same. With no room, it takes the last one's place.
    pub(super) fn add(&mut self, touch: Touch) {
        let same = |old: &Touch| old.side == touch.side && old.normal.dot(touch.normal) > SAME_TOUCH;
        if !self.iter().any(same) {
            self.0[self.iter().count().min(MAX_TOUCHES - 1)] = Some(touch);
        }
    }
}

impl FromIterator<Touch> for Touches {
    /// Takes the first [`MAX_TOUCHES`].
    fn from_iter<I: IntoIterator<Item = Touch>>(touches: I) -> Self {
        let mut touches = touches.into_iter().fuse();
        Self(std::array::from_fn(|_| touches.next()))
    }
}
