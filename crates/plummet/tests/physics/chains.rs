use crate::support::*;
use plummet::d3::*;

/// Links on ball joints from the origin, with a ball at their end.
pub struct Chain {
    pub links: u32,
    pub link_length: f32,
    pub link_mass: f32,
    pub load: f32,
    pub radius: f32,
}

impl Chain {
    pub fn wrecking(scene: &mut Family, load: f32) -> Self {
        let (links, link_length) = (scene.around(20.0, 0.3) as u32, scene.around(0.5, 0.3));
        Self { links, link_length, link_mass: scene.around(1.0, 0.3), load: scene.around(load, 0.3), radius: 0.5 }
    }

    pub fn length(&self) -> f32 {
        self.links as f32 * self.link_length
    }

    /// The energy that a swing from level frees.
    pub fn swing_energy(&self) -> f64 {
        (G * (self.load * (self.length() + self.radius) + 0.5 * self.links as f32 * self.link_mass * self.length()))
            .into()
    }

    /// Gives the ball.
    pub fn hang(&self, world: &mut World, from: Vec3, direction: Vec3) -> BodyHandle {
        world.ignore_collisions("chain", "chain").unwrap();
        let (link, mut last) = (Shape::capsule(0.05, self.link_length - 0.1), None);
        for i in 0..=self.links {
            let anchor = from + direction * (i as f32 * self.link_length);
            let body = match i < self.links {
                true => Body::dynamic(&link).mass(self.link_mass).at(anchor + direction * (0.5 * self.link_length)),
                false => Body::dynamic(Shape::sphere(self.radius)).mass(self.load).at(anchor + direction * self.radius),
            };
            let body = add(world, body.rotated(Quat::from_arc(Vec3::Y, direction)).group("chain"));
            world.connect(last.replace(body), body, Joint::ball(anchor)).unwrap();
        }
        last.unwrap()
    }
}

#[test]
fn a_wrecking_ball_swings_to_the_far_side_without_stretching_its_chain() {
    for mut scene in family(6) {
        for (load, stretch) in [(1000.0, 0.01), (100.0, 0.005)] {
            let (mut world, chain, direction) =
                (open_air(), Chain::wrecking(&mut scene, load), scene.heading() * Vec3::X);
            let (ball, mut furthest) = (chain.hang(&mut world, Vec3::ZERO, direction), 0f32);
            watch(&mut world, 10.0, |world| {
                under(gaps(world) / chain.length(), stretch, format_args!("{scene}, {load} kg, stretch"));
                under(energy(world) / chain.swing_energy(), 0.005, format_args!("{scene}, {load} kg, gain"));
                furthest = furthest.max(-at(world, ball).dot(direction));
            });
            // The links take a share of the swing as waves, which a lighter ball feels more.
            let reach = furthest / (chain.length() + chain.radius);
            assert!(reach > 0.95, "{scene}, {load} kg: reaches {reach} of the way");
        }
    }
}

#[test]
fn a_loaded_chain_holds_its_length_hanging_and_swinging() {
    for mut scene in family(4) {
        let (links, link_length) = (scene.around(20.0, 0.3) as u32, scene.around(0.25, 0.3));
        let chain = Chain {
            links,
            link_length,
            link_mass: scene.around(0.5, 0.3),
            load: scene.around(50.0, 0.3),
            radius: 0.25,
        };
        for (direction, most) in [(-Vec3::Y, 0.05), (scene.heading() * Vec3::X, 0.15)] {
            let mut world = open_air();
            chain.hang(&mut world, Vec3::ZERO, direction);
            let start = energy(&world);
            watch(&mut world, 10.0, |world| {
                under(gaps(world), most, format_args!("{scene}, gaps"));
                under((energy(world) - start) / chain.swing_energy(), 0.02, format_args!("{scene}, gain"));
            });
        }
    }
}

#[test]
fn random_linkages_never_gain_energy_or_come_apart() {
    for seed in 0..40 {
        let (mut world, mut random) = (open_air(), Random::new(seed));
        world.ignore_collisions("default", "default").unwrap();
        let mut ends = vec![(None, Vec3::ZERO)];
        for _ in 0..3 + random.index(12) {
            let (parent, anchor) = ends[ends.len() - 1 - random.index(ends.len().min(3))];
            let (direction, length) = (random.direction(), random.range(0.3, 1.0));
            let bar = Body::dynamic(Shape::cuboid(0.1, length, 0.1)).mass(1000f32.powf(random.range(0.0, 1.0)));
            let bar = add(
                &mut world,
                bar.at(anchor + direction * (0.5 * length)).rotated(Quat::from_arc(Vec3::Y, direction)),
            );
            let joint = match random.index(6) {
                0 | 1 => Joint::ball(anchor),
                2 | 3 => Joint::revolute(anchor, random.direction()),
                4 => Joint::revolute(anchor, random.direction()).limits(-1.0, 1.0),
                _ => Joint::swing_twist(anchor, direction).cone(0.8).limits(-0.5, 0.5),
            };
            world.connect(parent, bar, joint).unwrap();
            ends.push((Some(bar), anchor + direction * length));
        }
        // The energy is counted from the lowest point that any bar has been seen at.
        let (start, mass) = (energy(&world), dynamic(&world).map(|body| body.mass()).sum::<f32>());
        let (mut most, mut lowest) = (start, 0f64);
        watch(&mut world, 8.0, |world| {
            most = most.max(energy(world));
            lowest = dynamic(world).fold(lowest, |lowest, body| lowest.min(body.position().y));
            under(gaps(world), 0.05, format_args!("seed {seed}, gaps at step {}", world.steps()));
        });
        under((most - start) / (start - lowest * f64::from(mass * G)), 0.005, format_args!("seed {seed}, gain"));
    }
}

/// Two bodies in a row from the world, on joints of one kind whose anchors are far from both.
fn awkward_pair(random: &mut Random, kind: usize, mut body: impl FnMut(&mut Random) -> Body) -> (World, BodyHandle) {
    let (mut world, mut last) = (open_air(), None);
    world.ignore_collisions("default", "default").unwrap();
    for _ in 0..2 {
        let next = add(&mut world, body(random).at(random.vector(2.0)).rotated(random.rotation()));
        let (anchor, axis) = (random.vector(2.0), random.direction());
        let joints = [
            Joint::weld(),
            Joint::revolute(anchor, axis),
            Joint::prismatic(anchor, axis).limits(-1.0, 1.0),
            Joint::ball(anchor),
            Joint::swing_twist(anchor, axis).cone(1.0),
            Joint::distance(anchor, random.vector(2.0)),
        ];
        world.connect(last.replace(next), next, joints[kind].clone()).unwrap();
    }
    (world, last.unwrap())
}

/// How high the most energy that the world gains in three seconds would lift all its bodies.
fn gained_height(mut world: World) -> f64 {
    let (start, weight) = (energy(&world), dynamic(&world).map(|body| body.mass() * G).sum::<f32>());
    let mut most = start;
    watch(&mut world, 3.0, |world| most = most.max(energy(world)));
    (most - start) / f64::from(weight)
}

#[test]
fn long_arms_locks_and_teleports_do_not_make_joints_explode() {
    let block = |random: &mut Random| Body::dynamic(Shape::cuboid(0.8, 0.5, 0.6)).mass(random.range(20.0, 200.0));
    let locks = [Locks::PLANE, Locks::NO_MOVING, Locks::UPRIGHT, Locks::NO_TURNING];
    for seed in 0..90 {
        let (random, kind) = (&mut Random::new(seed), seed as usize % 6);
        let (world, _) = awkward_pair(random, kind, |_| Body::dynamic(Shape::sphere(0.1)).mass(1.0));
        under(gained_height(world), 0.02, format_args!("seed {seed}, small bodies"));
        let (world, _) = awkward_pair(random, kind, |random| block(random).locks(locks[random.index(4)]));
        under(gained_height(world), 0.02, format_args!("seed {seed}, locked bodies"));
        let (mut world, end) = awkward_pair(random, kind, block);
        world.body_mut(end).unwrap().teleport(Pose::new(random.vector(2.0), random.rotation())).unwrap();
        under(gained_height(world), 5.0, format_args!("seed {seed}, teleported"));
    }
}
