//! Lines that show what the engine sees, for any renderer to draw.

use super::{BodyRef, World};
use crate::geometry::Geometry;
use plummet_core::rigid::BodyKind;
use plummet_core::{Point, Pose, Vec3};

/// Straight pieces to a circle.
const SIDES: usize = 12;
/// Two faces whose normals have a larger cosine than this are one, with no line between them.
const FLAT: f32 = 0.9999;
/// The length of the marks at contacts and joints, as a share of the size of the smaller body.
const MARK: f32 = 0.3;
/// How far a plane's grid reaches each way, in metres.
const GRID: i8 = 10;

/// A straight line in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end; of a contact, the point itself.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// What it shows.
    pub kind: DebugKind,
}

/// What a [`DebugLine`] shows, to choose its colour by or to leave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugKind {
    /// An edge of a static body's collider.
    Static,
    /// An edge of a kinematic body's collider.
    Kinematic,
    /// An edge of a dynamic body's collider, while it is awake.
    Awake,
    /// An edge of a dynamic body's collider, while it sleeps.
    Asleep,
    /// An edge of a sensor.
    Sensor,
    /// The normal at a point where an awake body is being pushed.
    Contact,
    /// An axis of a joint's frame, or a tie from it to its body's centre or to its other frame. Also a path, a
    /// pulley's rope, and a tie between two linked joints.
    Joint,
}

impl World {
    /// The edges of every enabled collider, then the contacts, then the joints, as they are after the last step.
    pub fn debug_lines(&self) -> Vec<DebugLine> {
        let mut lines = Vec::new();
        self.outline_colliders(&mut lines);
        self.rigid.state.loaded_points(|bodies, from, normal| {
            lines.push(DebugLine { from, to: from + normal * self.mark_length(bodies), kind: DebugKind::Contact });
        });
        self.outline_joints(&mut lines);
        lines
    }

    fn outline_colliders(&self, lines: &mut Vec<DebugLine>) {
        let state = &self.rigid.state;
        for part in state.parts.indices().map(|index| &state.parts[index]) {
            let body = BodyRef { state, index: part.body };
            let kind = match body.kind() {
                _ if !body.is_enabled() => continue,
                _ if state.colliders[part.collider].def.sensor => DebugKind::Sensor,
                BodyKind::Static => DebugKind::Static,
                BodyKind::Kinematic => DebugKind::Kinematic,
                BodyKind::Dynamic if body.is_asleep() => DebugKind::Asleep,
                BodyKind::Dynamic => DebugKind::Awake,
            };
            let pose = body.pose() * part.transform;
            let place = |[from, to]: [Vec3; 2]| DebugLine { from: pose.to_world(from), to: pose.to_world(to), kind };
            lines.extend(edges(&part.geometry).into_iter().map(place));
        }
    }

    fn outline_joints(&self, lines: &mut Vec<DebugLine>) {
        let mut add = |from, to| lines.extend((from != to).then_some(DebugLine { from, to, kind: DebugKind::Joint }));
        for joint in self.joints() {
            let (frames, bodies) = (joint.frames(), joint.bodies().map(|body| self.body(body?).ok()));
            let length = self.mark_length(bodies.iter().flatten().map(|body| body.index));
            for (Pose { position, rotation }, body) in frames.into_iter().zip(bodies) {
                rotation.axes().into_iter().for_each(|axis| add(position, position + axis * length));
                body.into_iter().for_each(|body| add(body.center_of_mass(), position));
            }
            match joint.rope() {
                Some(rope) => rope.windows(2).for_each(|pair| add(pair[0], pair[1])),
                None => add(frames[0].position, frames[1].position),
            }
            joint.path_points().windows(2).for_each(|pair| add(pair[0], pair[1]));
        }
        for link in self.links() {
            if let [Ok(first), Ok(second)] = link.joints().map(|joint| self.joint(joint)) {
                add(first.frames()[1].position, second.frames()[1].position);
            }
        }
    }

    fn mark_length(&self, bodies: impl IntoIterator<Item = u32>) -> f32 {
        let moving = bodies.into_iter().map(|body| &self.rigid.state.bodies[body]).filter(|body| body.is_dynamic());
        let smallest = moving.map(|body| 2.0 * body.inner_radius).filter(|&size| size > 0.0).min_by(f32::total_cmp);
        MARK * smallest.unwrap_or(1.0)
    }
}

/// Each border and each fold, once.
fn edges(geometry: &Geometry) -> Vec<[Vec3; 2]> {
    if let Geometry::Plane = geometry {
        let at = |x: i8, z: i8| Vec3::new(x.into(), 0.0, z.into());
        return (-GRID..=GRID).flat_map(|i| [[at(i, -GRID), at(i, GRID)], [at(-GRID, i), at(GRID, i)]]).collect();
    }
    let (vertices, triangles) = geometry.triangles(SIDES);
    let mut sides = Vec::with_capacity(3 * triangles.len());
    for [a, b, c] in triangles {
        let [first, second, third] = [a, b, c].map(|corner| vertices[corner as usize]);
        let Some(normal) = (second - first).cross(third - first).try_normalize() else { continue };
        sides.extend([[a, b], [b, c], [c, a]].map(|[from, to]| ([from.min(to), from.max(to)], normal)));
    }
    sides.sort_by_key(|&(ends, _)| ends);
    let shown = sides.chunk_by(|a, b| a.0 == b.0).filter(|faces| !matches!(faces, [a, b] if a.1.dot(b.1) > FLAT));
    shown.map(|faces| faces[0].0.map(|end| vertices[end as usize])).collect()
}

#[cfg(test)]
mod tests {
    use crate::*;

    fn lines(world: &World, kind: DebugKind) -> Vec<DebugLine> {
        world.debug_lines().into_iter().filter(|line| line.kind == kind).collect()
    }

    #[test]
    fn a_resting_box_shows_twelve_edges_and_four_contacts_until_it_sleeps() {
        let mut world = World::new();
        world.set_ground(0.0).unwrap();
        let turned = Quat::from_axis_angle(Vec3::Y, std::f32::consts::FRAC_PI_2);
        world.add_body(Body::dynamic(Shape::cuboid(2.0, 1.0, 4.0)).at([5.0, 0.5, 0.0]).rotated(turned)).unwrap();
        (0..5).for_each(|_| world.step(1.0 / 60.0).unwrap());
        let edges = lines(&world, DebugKind::Awake);
        assert_eq!(edges.len(), 12);
        assert!((edges.iter().map(|edge| edge.from.distance(edge.to)).sum::<f32>() - 28.0).abs() < 1e-4);
        let contacts = lines(&world, DebugKind::Contact);
        assert_eq!(contacts.len(), 4);
        for corner in [[3.0, 0.0, -1.0], [3.0, 0.0, 1.0], [7.0, 0.0, -1.0], [7.0, 0.0, 1.0]] {
            assert!(
                contacts.iter().any(|line| line.from.distance(corner) < 0.01 && (line.to - line.from).y.abs() > 0.1)
            );
        }
        (0..120).for_each(|_| world.step(1.0 / 60.0).unwrap());
        let counts = [DebugKind::Awake, DebugKind::Asleep, DebugKind::Contact].map(|kind| lines(&world, kind).len());
        assert_eq!(counts, [0, 12, 0]);
    }

    #[test]
    fn paths_ropes_and_links_are_drawn() {
        let mut world = World::new();
        let [a, b] = [0.0, 2.0].map(|x| world.add_body(Body::dynamic(Shape::sphere(0.2)).at([x, 0.0, 0.0])).unwrap());
        let [first, second] = [(a, 0.0), (b, 2.0)]
            .map(|(body, x)| world.connect(None, body, Joint::revolute([x, 0.0, 0.0], Vec3::Z)).unwrap());
        world.link(first, second, Link::gear(1, 2)).unwrap();
        world
            .connect(a, b, Joint::pulley(Pulley::new([0.0; 3], [0.0, 3.0, 0.0], [2.0, 3.0, 0.0], [2.0, 0.0, 0.0])))
            .unwrap();
        world.connect(None, a, Joint::path(Path::through([[0.0; 3], [0.0, 0.0, 16.0]]))).unwrap();
        for (from, to) in
            [([0.0; 3], [2.0, 0.0, 0.0]), ([0.0, 3.0, 0.0], [2.0, 3.0, 0.0]), ([0.0, 0.0, 15.0], [0.0, 0.0, 16.0])]
        {
            assert!(
                lines(&world, DebugKind::Joint)
                    .iter()
                    .any(|line| line.from.distance(from) + line.to.distance(to) < 1e-5)
            );
        }
    }

    #[test]
    fn a_joint_is_tied_to_its_body() {
        let mut world = World::new();
        let bob = world.add_body(Body::dynamic(Shape::sphere(0.2)).at([1.0, 2.0, 0.0])).unwrap();
        world.connect(None, bob, Joint::ball([0.0, 2.0, 0.0])).unwrap();
        let ties = |line: &DebugLine| line.from.distance([1.0, 2.0, 0.0]) + line.to.distance([0.0, 2.0, 0.0]) < 1e-6;
        assert!(lines(&world, DebugKind::Joint).iter().any(ties));
    }
}
