//! What shapes, bodies, joints and characters have in 3D alone.

use super::*;

pub const JOINT_KINDS: [JointKind; 9] = {
    use JointKind::*;
    [Weld, Revolute, Prismatic, Ball, Distance, SixAxis, Cable, Path, Pulley]
};

impl Values<'_> {
    /// It is seldom of length 1.
    pub fn rotation(&self) -> Quat {
        let [x, y, z, w] = self.components(1.0);
        if self.flag() { Quat::IDENTITY } else { Quat::from_xyzw(x, y, z, w) }
    }

    pub fn spin(&self, usual: f32) -> Vec3 {
        self.vector(usual)
    }

    pub fn locks(&self) -> Locks {
        self.of([Locks::NONE, Locks::NONE, Locks::PLANE, Locks::MOVE_X, Locks::NO_MOVING])
            | self.of([Locks::NONE, Locks::NONE, Locks::UPRIGHT, Locks::TURN_Y, Locks::NO_TURNING])
    }

    /// A strip over so many vertices.
    pub fn triangles(&self, vertices: usize) -> Vec<[u32; 3]> {
        let mut all: Vec<_> = (2..self.about(vertices) as u32).map(|last| [last - 2, last - 1, last]).collect();
        all.extend(self.one_in(4).then(|| [0; 3].map(|_| self.place(vertices) as u32)));
        all
    }

    pub fn plain_shape(&self) -> Result<Shape> {
        if self.one_in(8) {
            return self.scenery();
        }
        Ok(one_of!(
            self,
            Shape::cuboid(self.size(1.0), self.size(1.0), self.size(1.0)),
            Shape::rounded_cuboid(self.size(1.0), self.size(1.0), self.size(1.0), self.size(0.1)),
            Shape::sphere(self.size(0.5)),
            Shape::capsule(self.size(0.3), self.size(1.0)),
            Shape::tapered_capsule(self.size(0.3), self.size(0.3), self.size(1.0)),
            Shape::cylinder(self.size(0.5), self.size(1.0)),
            Shape::tapered_cylinder(self.size(0.5), self.size(0.5), self.size(1.0)),
            Shape::cone(self.size(0.5), self.size(1.0)),
            Shape::convex_hull(self.vectors(self.of([3, 4, 12]), 0.5))?,
            Shape::rounded_hull(self.vectors(self.of([3, 8]), 0.5), self.size(0.1))?,
        ))
    }

    fn scenery(&self) -> Result<Shape> {
        let heights = || self.vectors(4, 0.3).into_iter().flat_map(Vec3::to_array);
        one_of!(
            self,
            Ok(Shape::plane()),
            Shape::mesh(self.vectors(7, 3.0), self.triangles(7)),
            Shape::heightfield(self.count(3), self.count(4), heights(), [self.size(3.0), self.size(3.0)]),
        )
    }

    pub fn with_own_options(&self, body: Body) -> Body {
        with_some!(
            self,
            body,
            inertia(self.moments(), self.rotation()),
            plane(self.vector(1.0)),
            buoyancy_scale(self.size(2.0))
        )
    }

    fn moments(&self) -> [f32; 3] {
        [0; 3].map(|_| self.size(10.0))
    }

    pub fn with_own_traits(&self, character: Character) -> Character {
        with_some!(self, character, heading(self.signed(4.0)))
    }

    fn path(&self) -> Path {
        let points = self.vectors(4, 2.0).into_iter();
        let path = match self.flag() {
            true => Path::through(points.map(|point| Point::ORIGIN + point)),
            false => Path::flat(points.map(|point| [point.x, point.z]), self.size(2.0)),
        };
        let alignment = self.of([Alignment::Free, Alignment::Rolls, Alignment::FollowsPath, Alignment::Fixed]);
        with_some!(self, path.alignment(alignment), looping(), banked_for(self.size(5.0)))
    }

    pub fn own_joint(&self) -> Joint {
        one_of!(
            self,
            Joint::revolute(self.point(), self.vector(1.0)),
            Joint::ball(self.point()),
            Joint::swing_twist(self.point(), self.vector(1.0)).cone(self.size(3.0)),
            Joint::path(self.path()),
            with_some!(
                self,
                Joint::six_axis(self.point(), self.rotation()),
                elliptical_cone(self.size(2.0), self.size(2.0))
            ),
            Joint::from_frames(JointKind::Revolute, self.transform(), self.transform()).world_origin(self.point()),
        )
    }
}

pub fn measure_own(shape: &Shape, v: &Values) -> Result<()> {
    v.see("volume", shape.volume()?);
    let TriangleMesh { vertices, triangles, .. } = shape.triangles()?;
    assert!(vertices.iter().all(|vertex| vertex.is_finite()));
    assert!(triangles.iter().flatten().all(|&corner| (corner as usize) < vertices.len()));
    // It takes as long as thousands of other calls.
    if v.one_in(100) {
        v.glance(Shape::convex_decomposition(vertices, triangles)?.validate());
    }
    Ok(())
}

pub fn change_own_of_body(mut body: BodyMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        body.set_inertia(v.moments(), v.rotation()),
        body.set_plane(v.flag().then(|| v.vector(1.0))),
        body.set_buoyancy_scale(v.size(2.0)),
    )
}

pub fn change_own_of_joint(mut joint: JointMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        joint.set_cone(v.size(2.0), v.size(2.0)),
        joint.drive_toward(v.vector(1.0), v.size(500.0)),
        joint.drive_to_progress(v.share(), v.size(500.0)),
    )
}

pub fn change_own_of_character(mut character: CharacterMut, v: &Values) -> Result<()> {
    one_of!(v, character.set_heading(v.signed(4.0)), character.turn(v.signed(1.0)))
}

pub fn read_own_of_body(body: BodyRef, v: &Values) {
    read!(v, body, plane, buoyancy_scale);
}

pub fn read_own_of_joint(joint: JointRef, v: &Values) {
    read!(v, joint, cone, path_length, progress);
    assert!(joint.path_points().into_iter().all(Point::is_finite));
}

pub fn read_own_of_character(character: CharacterRef, v: &Values) {
    read!(v, character, heading, pose, interpolated_pose, pose_between_steps(v.share()));
}
