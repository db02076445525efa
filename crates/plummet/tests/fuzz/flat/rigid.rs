//! What shapes, bodies, joints and characters have in 2D alone.

use super::*;

pub const JOINT_KINDS: [JointKind; 7] = {
    use JointKind::*;
    [Weld, Revolute, Prismatic, Distance, ThreeAxis, Cable, Pulley]
};

impl Values<'_> {
    pub fn rotation(&self) -> f32 {
        if self.flag() { 0.0 } else { self.signed(4.0) }
    }

    pub fn spin(&self, usual: f32) -> f32 {
        self.signed(usual)
    }

    pub fn locks(&self) -> Locks {
        let lock = || self.of([Locks::NONE, Locks::MOVE_X, Locks::MOVE_Y, Locks::NO_MOVING, Locks::NO_TURNING]);
        lock() | lock()
    }

    pub fn plain_shape(&self) -> Result<Shape> {
        if self.one_in(8) {
            return one_of!(
                self,
                Ok(Shape::plane()),
                Shape::chain(self.vectors(5, 3.0)),
                Shape::closed_chain(self.vectors(4, 3.0))
            );
        }
        Ok(one_of!(
            self,
            Shape::circle(self.length(0.5)),
            Shape::rectangle(self.length(1.0), self.length(1.0)),
            Shape::rounded_rectangle(self.length(1.0), self.length(1.0), self.length(0.1)),
            Shape::capsule(self.length(0.3), self.length(1.0)),
            Shape::capsule_between(self.vector(0.5), self.vector(0.5), self.length(0.3)),
            Shape::polygon(self.vectors(7, 0.6))?,
            Shape::rounded_polygon(self.vectors(4, 0.5), self.length(0.1))?,
            Shape::outline(&self.outline()?),
        ))
    }

    pub fn with_own_options(&self, body: Body) -> Body {
        with_some!(self, body, inertia(self.length(self.unit)))
    }

    pub fn with_own_traits(&self, character: Character) -> Character {
        character
    }

    pub fn own_joint(&self) -> Joint {
        one_of!(self, Joint::revolute(self.point()), Joint::three_axis(self.point(), self.rotation()))
    }
}

pub fn measure_own(shape: &Shape, v: &Values) -> Result<()> {
    v.see("area", shape.area()?);
    v.see("Outline::of", Outline::of(shape).ok().map(|outline| outline.area()));
    Ok(())
}

pub fn change_own_of_body(mut body: BodyMut, v: &Values) -> Result<()> {
    body.set_inertia(v.length(v.unit))
}

pub fn change_own_of_joint(_: JointMut, _: &Values) -> Result<()> {
    Ok(())
}

pub fn change_own_of_character(_: CharacterMut, _: &Values) -> Result<()> {
    Ok(())
}

pub fn read_own_of_body(body: BodyRef, v: &Values) {
    read!(v, body.locks(), contains(v.locks()));
}

pub fn read_own_of_joint(_: JointRef, _: &Values) {}

pub fn read_own_of_character(_: CharacterRef, _: &Values) {}
