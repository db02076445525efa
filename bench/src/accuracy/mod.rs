//! Scenes whose right answer is known, run on each engine's default settings.

pub mod cost;
mod fast;
mod flight;
mod joints;
mod lab;
mod stacks;
mod surfaces;

use crate::contestant::Contestant;
use crate::speed::scenes::floor;
use crate::table::{self, ABSENT};
use anyhow::Result;
use bench_protocol::Shape;
use lab::{Lab, Reading, Unsupported, flat_mesh};

/// The scene, what is right, and how it is measured.
type Row = (&'static str, &'static str, fn(&Lab) -> Result<Reading>);

const ORDINARY: &[Row] = &[
    ("A thrown ball, after 2 s", "on the parabola within 1 mm", flight::throw),
    ("Sphere rolling down a box", "5/7 g sin θ within 2%, straight", |lab| surfaces::rolling_sphere(lab, floor(20.0))),
    ("Sphere rolling down a mesh", "the same", |lab| surfaces::rolling_sphere(lab, flat_mesh())),
    ("Cylinder rolling down a box", "2/3 g sin θ within 2%, straight", |lab| {
        surfaces::rolling_cylinder(lab, floor(20.0))
    }),
    ("Cylinder rolling down a mesh", "the same", |lab| surfaces::rolling_cylinder(lab, flat_mesh())),
    ("A slab sliding to rest, in six directions", "v²/2μg within 3%, straight", surfaces::slide),
    ("Planks over an edge, 5% inside and past the limit of statics", "stand, topple", stacks::planks),
    ("Hinged pendulum from level", "the exact period within 1%", joints::period),
    ("A motor with stiffness and damping", "the damped oscillator within 3% of the amplitude", joints::motor),
    ("Boxes that collide in free space", "momentum and angular momentum within 0.1%", flight::collision),
    ("A ball that passes a cube by 1 cm at 500 m/s", "untouched", fast::near_miss),
    ("Frictionless box at 10 m/s over a flat mesh", "keeps 99% of its speed, hops under 1 mm", surfaces::box_on_mesh),
    ("Five stacked prisms of 16 or 32 sides", "stand, and sleep when allowed", stacks::prisms),
    ("Box spun about its middle axis, 60 s", "flips; momentum within 0.5%, energy within 1%", flight::middle_axis),
    ("5 cm ball at 500 m/s, 1 cm static wall", "never through", fast::wall),
    ("0.5 m/s for 10 s, 100 km from the origin", "5 m within 1 mm", flight::far_drift),
    ("Five cubes stacked 100 km from the origin", "as at the origin within 1 mm", stacks::far_stack),
];

const HARD: &[Row] = &[
    ("20 links of 1 kg with a 1,000 kg ball, from level", "stretches under 1%, swings across", |lab| {
        joints::chain(lab, 1000.0, 1.0)
    }),
    ("The same with a 100 kg ball", "under 0.5%", |lab| joints::chain(lab, 100.0, 0.5)),
    ("1,000 kg cube on a 1 kg cube", "sinks under 10 mm, and stays", |lab| stacks::heavy(lab, 0.0)),
    ("The same, dropped from 10 cm", "the same", |lab| stacks::heavy(lab, 0.1)),
    ("Column of 30 cubes, offset by 1 cm in turn, 60 s", "top under 50 mm low", stacks::column),
    ("1 m hinged pendulum from level, 60 s", "keeps 99% of its energy, never over 100.5%", joints::pendulum_energy),
    ("Ball of restitution 1 from 2 m, tenth bounce", "2 m within 1%", flight::tenth_bounce),
    ("Newton's cradle of five, struck at 2 m/s", "the last at 2 m/s, the rest at 0, within 2%", flight::cradle),
    ("Frictionless box at 10 m/s over flush boxes", "keeps 99% of its speed, hops under 1 mm", |lab| {
        surfaces::on_tiles(lab, &Shape::Box([0.25; 3]))
    }),
    ("The same with a ball", "the same", |lab| surfaces::on_tiles(lab, &Shape::Sphere(0.25))),
    ("5 cm ball at 500 m/s, loose 1 cm plate", "never through; momentum passed on within 2%", fast::loose_plate),
    ("Two such balls head on", "never through", fast::head_on),
    ("Thin plank at 40 rad/s against a loose post", "hits it", fast::spinning_plank),
];

pub fn print(with_peers: bool) -> Result<()> {
    let all = [Contestant::Plummet, Contestant::Rapier, Contestant::Box3d, Contestant::Jolt];
    let engines = if with_peers { &all[..] } else { &all[..1] };
    engines.iter().try_for_each(|engine| engine.build())?;
    for (title, rows) in [("Ordinary mechanics", ORDINARY), ("Hard scenes", HARD)] {
        table::header([title, "Right"].into_iter().chain(engines.iter().map(|engine| engine.name())));
        for &(scene, right, measure) in rows {
            let cells = engines.iter().map(|&engine| cell(scene, measure(&Lab(engine))));
            table::row([scene.into(), right.into()].into_iter().chain(cells));
        }
        println!();
    }
    Ok(())
}

fn cell(scene: &str, reading: Result<Reading>) -> String {
    match reading {
        Ok(Reading { right, text }) => table::judged(right, &text),
        Err(error) if error.is::<Unsupported>() => ABSENT.into(),
        Err(error) => {
            eprintln!("{scene}: {error:#}");
            table::judged(false, "did not finish")
        }
    }
}
