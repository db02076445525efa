pub use plummet::d3::*;
pub use plummet_core::random::Random;

pub const DT: f32 = 1.0 / 60.0;

#[track_caller]
pub fn near(value: impl Into<f64>, right: impl Into<f64>, tolerance: impl Into<f64>) {
    let (value, right, tolerance) = (value.into(), right.into(), tolerance.into());
    assert!((value - right).abs() <= tolerance, "{value} is not {right} within {tolerance}");
}

#[track_caller]
pub fn close(value: Vec3, right: impl Into<Vec3>, tolerance: f32) {
    let right = right.into();
    assert!((value - right).length() <= tolerance, "{value:?} is not {right:?} within {tolerance}");
}

/// Asserts that a call was refused, with a message that has all these words.
#[track_caller]
pub fn refused<T>(outcome: Result<T>, kind: ErrorKind, words: &[&str]) {
    let error = outcome.err().expect("the call is refused");
    assert!(error.kind() == kind && words.iter().all(|word| error.to_string().contains(word)), "{error:?}");
}

pub fn space() -> World {
    let mut world = World::new();
    world.set_gravity(Vec3::ZERO).unwrap();
    world
}

pub fn grounded() -> World {
    let mut world = World::new();
    world.set_ground(0.0).unwrap();
    world
}

pub fn cube(side: f32) -> Shape {
    Shape::cuboid(side, side, side)
}

/// A cube of 1 kg.
pub fn block(side: f32, position: [f64; 3]) -> Body {
    Body::dynamic(cube(side)).mass(1.0).at(position)
}

pub fn ball(radius: f32, position: impl Into<Point>, velocity: impl Into<Vec3>) -> Body {
    Body::dynamic(Shape::sphere(radius)).mass(1.0).at(position).linear_velocity(velocity)
}

/// A cube as a box, a hull and a mesh.
pub fn cubes(side: f32) -> [Shape; 3] {
    let TriangleMesh { vertices, triangles, .. } = cube(side).triangles().unwrap();
    [cube(side), Shape::convex_hull(vertices.clone()).unwrap(), Shape::mesh(vertices, triangles).unwrap()]
}

/// One of each kind of shape that can move, about a metre across.
pub fn solids() -> Vec<Shape> {
    let mut random = Random::new(1);
    let points: Vec<Vec3> = (0..14).map(|_| random.vector(0.45)).collect();
    let dumbbell = [-0.3, 0.3].map(|x| Part::new(Shape::sphere(0.2)).at([x, 0.0, 0.0]));
    vec![
        Shape::cuboid(0.8, 0.5, 0.6),
        Shape::rounded_cuboid(0.7, 0.5, 0.6, 0.1),
        Shape::sphere(0.4),
        Shape::sphere(0.4).scaled([1.2, 0.6, -0.9]),
        Shape::capsule(0.2, 0.5),
        Shape::tapered_capsule(0.3, 0.15, 0.4),
        Shape::cylinder(0.35, 0.6),
        Shape::tapered_cylinder(0.4, 0.2, 0.5),
        Shape::cone(0.4, 0.7),
        Shape::convex_hull(points.clone()).unwrap(),
        Shape::rounded_hull(points, 0.05).unwrap(),
        Shape::compound(dumbbell.into_iter().chain([Part::new(Shape::cuboid(0.6, 0.1, 0.1))])),
    ]
}

/// Rough ground, 16 m square, as a heightfield and as a mesh.
pub fn terrains() -> [Shape; 2] {
    let mut random = Random::new(2);
    let field = Shape::heightfield(9, 9, (0..81).map(|_| random.range(-0.3, 0.3)), [2.0, 2.0]).unwrap();
    let TriangleMesh { vertices, triangles, .. } = field.triangles().unwrap();
    [field, Shape::mesh(vertices, triangles).unwrap()]
}

pub fn placed(position: impl Into<Point>) -> Pose {
    Pose::new(position, Quat::IDENTITY)
}

/// Short forms, for worlds in which nothing is meant to go wrong.
pub trait Shortcuts {
    fn add(&mut self, body: Body) -> BodyHandle;
    fn get(&self, body: BodyHandle) -> BodyRef<'_>;
    fn edit(&mut self, body: BodyHandle) -> BodyMut<'_>;
    fn run(&mut self, seconds: f32);

    #[track_caller]
    fn at(&self, body: BodyHandle) -> Vec3 {
        self.get(body).position().to_vec3()
    }

    #[track_caller]
    fn velocity(&self, body: BodyHandle) -> Vec3 {
        self.get(body).linear_velocity()
    }

    #[track_caller]
    fn first_collider(&self, body: BodyHandle) -> ColliderHandle {
        self.get(body).colliders().next().unwrap().handle()
    }

    /// Runs until everything sleeps.
    fn settle(&mut self);
}

impl Shortcuts for World {
    #[track_caller]
    fn add(&mut self, body: Body) -> BodyHandle {
        self.add_body(body).unwrap()
    }

    #[track_caller]
    fn get(&self, body: BodyHandle) -> BodyRef<'_> {
        self.body(body).unwrap()
    }

    #[track_caller]
    fn edit(&mut self, body: BodyHandle) -> BodyMut<'_> {
        self.body_mut(body).unwrap()
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds / DT).round() as u32).for_each(|_| self.step(DT).unwrap());
        self.validate();
    }

    #[track_caller]
    fn settle(&mut self) {
        let slept = (0..20).any(|_| {
            self.run(0.5);
            self.counts().awake_bodies == 0
        });
        assert!(slept, "{} bodies are still awake after 10 s", self.counts().awake_bodies);
    }
}
