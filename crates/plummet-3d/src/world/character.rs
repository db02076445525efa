//! What only a character in three dimensions can do: turn.

use crate::names::*;

impl Character {
    /// Its turn about its up, in radians. With y up, a heading of zero leaves its frame as the world's.
    pub fn heading(mut self, heading: f32) -> Self {
        self.def.heading = heading;
        self
    }
}

impl CharacterRef<'_> {
    /// Its turn about its up, in radians. Ground that turns changes it.
    pub fn heading(&self) -> f32 {
        self.data().heading
    }

    /// Its feet, and a rotation that takes y to its up and has its heading.
    pub fn pose(&self) -> Pose {
        self.stand_in().pose()
    }

    /// The pose to draw after [`World::advance`].
    pub fn interpolated_pose(&self) -> Pose {
        self.as_body().interpolated_pose()
    }

    /// The same for a clock of your own: its pose before the last step at 0, and after it at 1.
    pub fn pose_between_steps(&self, blend: f32) -> Pose {
        self.as_body().pose_between_steps(blend)
    }
}

impl CharacterMut<'_> {
    /// Turns it at once. That changes its pose, and not the way that it walks.
    pub fn set_heading(&mut self, heading: f32) -> Result<()> {
        self.edit(|state, place| state.set_heading(place, heading))
    }

    /// Adds to its heading.
    pub fn turn(&mut self, angle: f32) -> Result<()> {
        self.set_heading(self.state.characters[self.place].heading + angle)
    }
}

impl MoveAndSlide<'_> {
    /// How the shape is turned.
    pub fn rotated(self, rotation: impl Into<Quat>) -> Result<Self> {
        self.turned(rotation.into())
    }
}
