//! Manifolds: what the solver is told about a patch of contact, and what it remembers of it.

use crate::lanes::Record;
use crate::math::{Quaternion, Real, Vec3, Vector3};

/// The separation of a point that is not in use.
pub const UNUSED: f32 = 1e9;

crate::record! {
    /// Up to four points in a plane, in A's frame as it was when the pair was last compared.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Manifold<R> {
        /// From A to B.
        pub normal: Vector3<R>,
        /// From each body's centre of mass to its side of the deepest point.
        pub levers: [Vector3<R>; 2],
        pub static_friction: R,
        pub dynamic_friction: R,
        pub restitution: R,
        /// Each point's place from the deepest, along `normal.perpendicular()` and along `normal` crossed with that.
        pub along: [R; 4],
        pub across: [R; 4],
        pub separations: [R; 4],
        /// The largest rolling torque for each newton of load, in metres.
        pub rolling_arm: R,
        /// The velocity of B's surface over A's that friction seeks.
        pub surface_velocity: Vector3<R>,
        pub forces: Forces<R>,
    }
}

crate::record! {
    /// What a manifold did to B in the last substep, in world axes. The next step starts from it.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Forces<R> {
        pub normal: [R; 4],
        pub friction: Vector3<R>,
        /// The torque about the normal.
        pub twist: R,
        pub rolling: Vector3<R>,
        /// No force, and not the solver's to change: see [`Manifold::triangle`].
        pub tag: R,
    }
}

crate::record! {
    /// Where a pair is now, for carrying its manifolds over from where they were made.
    pub struct Drift<R> {
        /// A's.
        pub rotation: Quaternion<R>,
        /// How far B's centre has moved in A's frame, and B has turned there, as a rotation vector.
        pub moved: Vector3<R>,
        pub turned: Vector3<R>,
        pub spare: [R; 2],
    }
}

impl Manifold<f32> {
    pub fn points(&self) -> usize {
        self.separations.iter().filter(|&&separation| separation < UNUSED).count()
    }

    /// Of the deepest point, if A is a surface.
    pub fn triangle(&self) -> Option<u32> {
        self.forces.tag.to_bits().checked_sub(1)
    }

    /// Takes a patch's triangle.
    #[inline]
    pub(super) fn set_triangle(&mut self, triangle: u32) {
        self.forces.tag = f32::from_bits(triangle.wrapping_add(1));
    }

    /// The force along the normal, in newtons.
    pub fn load(&self) -> f32 {
        self.forces.normal.iter().sum()
    }

    /// Each point's offset from the deepest.
    #[inline]
    pub fn offsets(&self) -> [Vec3; 4] {
        let tangent = self.normal.perpendicular();
        let bitangent = self.normal.cross(tangent);
        std::array::from_fn(|i| tangent * self.along[i] + bitangent * self.across[i])
    }

    /// Takes over the forces of an earlier manifold. Each goes to the nearest point, so no load is lost.
    #[inline]
    pub(super) fn inherit(&mut self, old: &Self) {
        let mut normal = self.forces.normal;
        let count = self.points();
        if count == 1 {
            normal[0] += old.load();
        } else {
            let (offsets, shift) = (self.offsets(), old.levers[1] - self.levers[1]);
            for (old_offset, force) in old.offsets().into_iter().zip(old.forces.normal) {
                let distance = |i: usize| (old_offset + shift - offsets[i]).length_squared();
                normal[(1..count).fold(0, |best, i| if distance(i) < distance(best) { i } else { best })] += force;
            }
        }
        let (own, old) = (&mut self.forces, &old.forces);
        (own.normal, own.twist) = (normal, own.twist + old.twist);
        (own.friction, own.rolling) = (own.friction + old.friction, own.rolling + old.rolling);
    }

    /// A manifold without material or forces, from each point's offset from B's centre and its separation.
    /// `between` is B's centre as seen from A's.
    #[inline]
    pub(super) fn new(normal: Vec3, between: Vec3, points: &[(Vec3, f32)]) -> Self {
        let deepest = (1..points.len()).fold(0, |best, i| if points[i].1 < points[best].1 { i } else { best });
        let (origin, separation) = points[deepest];
        let tangent = normal.perpendicular();
        let bitangent = normal.cross(tangent);
        let levers = [between + origin - normal * separation.greater(0.0), origin];
        let mut manifold = Self { normal, levers, separations: [UNUSED; 4], ..Self::zeroed() };
        for (i, &(point, separation)) in points.iter().enumerate() {
            (manifold.along[i], manifold.across[i]) = (tangent.dot(point - origin), bitangent.dot(point - origin));
            manifold.separations[i] = separation;
        }
        manifold
    }
}
