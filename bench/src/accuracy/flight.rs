//! Free flight, spin and bounces.

use super::lab::{Lab, Reading, ball, reading, space};
use crate::mechanics::{G, Inertia, Motion, worst};
use crate::speed::scenes::floor;
use crate::table::number;
use anyhow::Result;
use bench_protocol::{Body, Scene, Shape};
use glam::DVec3;

pub fn throw(lab: &Lab) -> Result<Reading> {
    let film = lab.film(&Scene::of([ball(0.1, [0.0; 3], [5.0, 10.0, 2.0])]), 2.0)?;
    let error = 1e3 * film.shift(0).distance(DVec3::new(10.0, 20.0 - 2.0 * G, 4.0));
    reading(error < 1.0, format!("{} mm", number(error)))
}

pub fn collision(lab: &Lab) -> Result<Reading> {
    let brick =
        |position, velocity, spin| Body { velocity, spin, ..Body::dynamic(Shape::Box([0.5, 0.3, 0.4]), position) };
    let scene = space([
        brick([-2.0, 0.4, 0.0], [4.0, 0.0, 0.0], [0.0, 0.0, 1.0]),
        brick([1.0, 0.0, 0.3], [-1.0, 0.0, 0.0], [0.0; 3]),
    ]);
    let (film, inertia) = (lab.film(&scene, 2.0)?, Inertia::of(&scene.bodies[0]));
    let linear = |body: &Motion| inertia.mass() * body.velocity;
    let angular = |body: &Motion| body.position.cross(linear(body)) + inertia.spin_momentum(body);
    let change = |of: &dyn Fn(&Motion) -> DVec3| {
        let [before, after] = [&film.0[0][..], film.end()].map(|frame| frame.iter().map(of).sum::<DVec3>());
        1e2 * before.distance(after) / before.length()
    };
    let (linear, angular, met) = (change(&linear), change(&angular), film.end()[0].velocity.x < 3.9);
    reading(met && linear < 0.1 && angular < 0.1, format!("{}%, {}%", number(linear), number(angular)))
}

pub fn middle_axis(lab: &Lab) -> Result<Reading> {
    let body = Body { spin: [0.01, 10.0, 0.01], ..Body::dynamic(Shape::Box([0.1, 0.3, 0.5]), [0.0; 3]) };
    let (inertia, film) = (Inertia::of(&body), lab.film(&space([body]), 60.0)?);
    let (momentum, energy) = (inertia.spin_momentum(&film.0[0][0]), inertia.kinetic_energy(&film.0[0][0]));
    let momentum =
        1e2 * worst(film.of(0).map(|now| inertia.spin_momentum(&now).distance(momentum))) / momentum.length();
    let energy = 1e2 * worst(film.of(0).map(|now| inertia.kinetic_energy(&now) / energy - 1.0));
    let flips = film.of(0).any(|now| (now.rotation * DVec3::Y).y < -0.9);
    let text = format!("{}; {}%, {}%", if flips { "flips" } else { "no flip" }, number(momentum), number(energy));
    reading(flips && momentum < 0.5 && energy < 1.0, text)
}

pub fn far_drift(lab: &Lab) -> Result<Reading> {
    let moved = lab.film(&space([ball(0.5, [1e5, 0.0, 0.0], [0.5, 0.0, 0.0])]), 10.0)?.shift(0).x;
    reading((moved - 5.0).abs() < 1e-3, format!("{moved:.3} m"))
}

fn elastic(body: Body) -> Body {
    Body { restitution: 1.0, ..body }
}

pub fn tenth_bounce(lab: &Lab) -> Result<Reading> {
    let film = lab.film(&Scene::of([ball(0.25, [0.0, 2.25, 0.0], [0.0; 3]), floor(10.0)].map(elastic)), 20.0)?;
    let mut peaks = film.0.windows(2).filter(|pair| pair[0][0].velocity.y > 0.0 && pair[1][0].velocity.y <= 0.0);
    let height = peaks.nth(9).map_or(0.0, |pair| pair[0][0].position.y.max(pair[1][0].position.y) - 0.25);
    reading((height - 2.0).abs() < 0.02, format!("{height:.3} m"))
}

pub fn cradle(lab: &Lab) -> Result<Reading> {
    let resting = [0.5, 1.0, 1.5, 2.0].map(|x| ball(0.25, [x, 0.0, 0.0], [0.0; 3]));
    let balls = resting.into_iter().chain([ball(0.25, [-0.11, 0.0, 0.0], [2.0, 0.0, 0.0])]);
    let film = lab.film(&space(balls.map(elastic)), 1.0)?;
    let (last, rest) = (film.end()[3].velocity.x, worst([0, 1, 2, 4].map(|body| film.end()[body].velocity.length())));
    reading((last - 2.0).abs() < 0.04 && rest < 0.04, format!("{last:.2} m/s, {rest:.2} m/s"))
}
