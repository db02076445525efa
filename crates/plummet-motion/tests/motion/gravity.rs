use crate::DT;
use plummet_core::random::Random;
use plummet_motion::{Cluster, Disk, NBody, PointMass, Vec2};

fn direct_sum(system: &NBody, at: Vec2) -> Vec2 {
    let (mut sum, softening) = ([0.0; 2], f64::from(system.softening()));
    for other in system.bodies() {
        let [x, y] = (other.position - at).to_array().map(f64::from);
        let square = x * x + y * y + softening * softening;
        let scale = f64::from(system.gravity() * other.mass) / (square * square.sqrt());
        sum = [sum[0] + x * scale, sum[1] + y * scale];
    }
    sum.map(|part| part as f32).into()
}

/// The mean error, with each body's taken as a share of its own acceleration. Large systems are sampled.
fn mean_error(system: &mut NBody) -> f32 {
    let found = system.accelerations().to_vec();
    let errors = system.positions().zip(&found).step_by(1 + found.len() / 1000).map(|(position, found)| {
        let exact = direct_sum(system, position);
        found.distance(exact) / exact.length()
    });
    let count = errors.len();
    errors.sum::<f32>() / count as f32
}

fn cluster(count: usize) -> NBody {
    NBody::cluster(Cluster::new(count, [500.0, 500.0], 400.0)).unwrap()
}

/// An even swarm, a disk, and clumps of mixed masses with stacked bodies and a far outlier.
fn scenes(count: usize) -> [NBody; 3] {
    let (mut clumps, mut random) = (NBody::new(), Random::new(1));
    for seed in 0..10 {
        let clump = Cluster::new(count / 10, random.vector(900.0).flat(), random.range(5.0, 300.0));
        clumps.add_bodies(NBody::cluster(clump.mass(random.range(0.0, 90.0)).seed(seed)).unwrap().bodies()).unwrap();
    }
    clumps.add_bodies(&[PointMass::new([7.0, 7.0], 3.0); 200]).unwrap();
    clumps.add_body(PointMass::new([-3e8, 1e8], 1.0)).unwrap();
    clumps.set_gravity(2.5).unwrap();
    [cluster(count), NBody::disk(Disk::new(count, [0.0, 0.0], 400.0)).unwrap(), clumps]
}

#[test]
fn theta_zero_is_the_direct_sum() {
    for mut system in [10, 150, 2000].into_iter().flat_map(scenes) {
        system.set_theta(0.0).unwrap();
        assert!(mean_error(&mut system) < 1e-5, "{system:?}: {}", mean_error(&mut system));
    }
}

#[test]
fn the_default_theta_is_within_two_percent_on_average() {
    for mut system in [2000, 30_000].into_iter().flat_map(scenes) {
        assert_eq!(system.theta(), 0.7);
        assert!(mean_error(&mut system) < 0.02, "{system:?}: {}", mean_error(&mut system));
    }
}

#[test]
fn the_error_falls_faster_than_the_square_of_theta() {
    let error = |theta| {
        let mut system = cluster(20_000);
        system.set_theta(theta).unwrap();
        mean_error(&mut system)
    };
    assert!(error(0.6) > 8.0 * error(0.3));
}

/// The orbit of Chenciner and Montgomery (2000).
#[test]
fn the_figure_eight_closes_after_its_period() {
    let (end, velocity) = (Vec2::new(0.970_004_4, -0.243_087_53), Vec2::new(-0.932_407_4, -0.864_731_5));
    let start = [(end, velocity * -0.5), (-end, velocity * -0.5), (Vec2::ZERO, velocity)];
    let start = start.map(|(position, velocity)| PointMass::new(position, 1.0).moving(velocity));
    let mut system = NBody::new();
    system.set_softening(0.0).unwrap();
    system.add_bodies(&start).unwrap();
    // After each third of the period, the bodies have taken each other's places.
    for third in 1..=3 {
        (0..700).for_each(|_| system.step(6.325_914 / 2100.0).unwrap());
        for (i, body) in system.bodies().iter().enumerate() {
            let then = start[(i + 2 * third) % 3];
            assert!(body.position.distance(then.position) < 1e-3 && body.velocity.distance(then.velocity) < 1e-3);
        }
    }
}

fn energy(system: &NBody) -> f64 {
    let of_body = |(i, body): (usize, &PointMass)| {
        let depth = |other: &PointMass| other.mass / body.position.distance(other.position).hypot(system.softening());
        let depth: f32 = system.bodies()[..i].iter().map(depth).sum();
        f64::from(body.mass * (0.5 * body.velocity.length_squared() - depth))
    };
    system.bodies().iter().enumerate().map(of_body).sum()
}

#[test]
fn a_cluster_collapses_and_keeps_its_energy() {
    let mut system = NBody::cluster(Cluster::new(1000, [0.0, 0.0], 150.0)).unwrap();
    let size = |system: &NBody| system.positions().map(Vec2::length).sum::<f32>() / 1000.0;
    let (start, mut smallest) = (energy(&system), size(&system));
    assert!((smallest / 100.0 - 1.0).abs() < 0.03, "an even circle's mean radius is two thirds of its own");
    for _ in 0..900 {
        system.step(DT).unwrap();
        smallest = smallest.min(size(&system));
    }
    assert!(smallest < 60.0 && (energy(&system) / start - 1.0).abs() < 0.005, "{smallest} {}", energy(&system) / start);
}

#[test]
fn a_disk_starts_on_circular_orbits_and_drifts_as_one() {
    for spin in [1.0, -1.0] {
        let disk = Disk::new(500, [0.0, 0.0], 380.0).jitter(0.0).spin(spin).drift([20.0, 0.0]);
        let mut system = NBody::disk(disk).unwrap();
        let radii: Vec<f32> = system.positions().map(Vec2::length).collect();
        assert!(radii.len() == 501 && radii[1..].iter().all(|radius| (45.5..=380.0).contains(radius)));
        (0..600).for_each(|_| system.step(DT).unwrap());
        let centre = system.bodies()[0];
        assert!(centre.position.distance([200.0, 0.0]) < 1.0);
        for (body, radius) in system.bodies().iter().zip(radii).skip(1) {
            let (offset, velocity) = (body.position - centre.position, body.velocity - centre.velocity);
            assert!((offset.length() / radius - 1.0).abs() < 0.04 && offset.cross(velocity) * spin > 0.0);
        }
    }
}

#[test]
fn every_edit_is_felt_in_the_next_step() {
    let edits: [fn(&mut NBody); 8] = [
        |system| system.add_bodies(&[PointMass::new([1.0, 2.0], 9e3)]).unwrap(),
        |system| assert_eq!(system.remove_body(3).unwrap().mass, 40.0),
        |system| system.set_body(3, PointMass::new(system.bodies()[3].position, 9e3)).unwrap(),
        |system| system.set_body(3, PointMass::new([1.0, 2.0], 40.0)).unwrap(),
        |system| system.edit_bodies(|bodies| bodies.reverse()).unwrap(),
        |system| system.set_gravity(3.0).unwrap(),
        |system| system.set_softening(50.0).unwrap(),
        |system| system.set_theta(0.2).unwrap(),
    ];
    for edit in edits {
        let (mut fresh, mut used) = (cluster(600), cluster(600));
        used.accelerations();
        for system in [&mut fresh, &mut used] {
            edit(system);
            system.step(DT).unwrap();
        }
        assert_eq!(fresh.hash(), used.hash());
    }
}
