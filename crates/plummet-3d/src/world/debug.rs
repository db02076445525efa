//! The lines that show a 3D geometry.

use crate::geometry::Geometry;
use plummet_core::Vec3;

/// Straight pieces to a circle.
const SIDES: usize = 12;
/// Two faces whose normals have a larger cosine than this are one, with no line between them.
const FLAT: f32 = 0.9999;
/// How far a plane's grid reaches each way, in metres.
const GRID: i8 = 10;

impl Geometry {
    /// Each border and each fold, once.
    pub(crate) fn edges(&self) -> Vec<[Vec3; 2]> {
        if let Geometry::Plane = self {
            let at = |x: i8, z: i8| Vec3::new(x.into(), 0.0, z.into());
            return (-GRID..=GRID).flat_map(|i| [[at(i, -GRID), at(i, GRID)], [at(-GRID, i), at(GRID, i)]]).collect();
        }
        let (vertices, triangles) = self.triangles(SIDES);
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
