//! Walls round the world.

use crate::names::*;

impl Body {
    /// A static plane through the origin whose normal is exactly along an axis.
    pub(super) fn facing(normal: Vec2) -> Self {
        let (mut plane, half) = (Self::fixed(Shape::plane()), std::f32::consts::FRAC_1_SQRT_2);
        plane.def.start.pose.rotation = match normal.y {
            1.0 => Quat::IDENTITY,
            -1.0 => Quat::from_xyzw(0.0, 0.0, 1.0, 0.0),
            _ => Quat::from_xyzw(0.0, 0.0, -normal.x * half, half),
        };
        plane
    }
}

impl World {
    /// Puts four endless walls round a rectangle, in place of any that were there, and gives those at the least x, the
    /// greatest x, the least y and the greatest y. They are static bodies that listings leave out, with friction 0.3
    /// and no restitution of their own. Remove one like any other body to leave that side open.
    pub fn set_bounds(&mut self, least: impl Into<Point>, greatest: impl Into<Point>) -> Result<[BodyHandle; 4]> {
        let [least, greatest] = [least.into(), greatest.into()];
        for corner in [least, greatest] {
            check::point("a corner of the bounds", self.rigid.state.inward(corner))?;
        }
        if least.x >= greatest.x || least.y >= greatest.y {
            let [least, greatest] = [least, greatest].map(Point::to_array);
            return Err(check::invalid(format!("the bounds from {least:?} to {greatest:?} enclose no area")));
        }
        self.remove_bounds();
        self.rigid.state.extras.bounds = Some([least, greatest]);
        let mut wall = |normal: Vec2, corner: Point| {
            self.add_body(Body::facing(normal).at(corner).restitution(0.0).name("wall").role(Role::Wall))
        };
        Ok([wall(Vec2::X, least)?, wall(-Vec2::X, greatest)?, wall(Vec2::Y, least)?, wall(-Vec2::Y, greatest)?])
    }

    /// The least and the greatest corner of the bounds, if there are any.
    pub fn bounds(&self) -> Option<[Point; 2]> {
        self.rigid.state.extras.bounds
    }

    /// Takes the walls away.
    pub fn remove_bounds(&mut self) {
        let state = &mut self.rigid.state;
        if state.extras.bounds.take().is_some() {
            state.bodies_in(Role::Wall).collect::<Vec<_>>().into_iter().for_each(|wall| state.remove_body(wall));
        }
    }
}
