//! A block that ploughs into a sleeping pyramid while bodies come and go: the scene in which restored worlds are compared.

use plummet::d3::*;

pub const STEPS: usize = 600;
/// Before the impact, in the middle of it, and between a body's coming and another's going.
pub const SAVES: [u64; 3] = [10, 50, 120];

/// What a step has to repeat.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub state: u64,
    pub newest: Option<BodyHandle>,
    pub contacts: Vec<Contact>,
    pub sleep_changes: Vec<SleepChange>,
}

fn block(position: [f64; 3]) -> Body {
    Body::dynamic(Shape::cuboid(0.5, 0.5, 0.5)).mass(1.0).at(position)
}

pub fn pyramid() -> Result<World> {
    let mut world = World::new();
    world.set_ground(0.0)?;
    for (row, column) in (0..10).flat_map(|row| (0..10 - row).map(move |column| (f64::from(row), f64::from(column)))) {
        world.add_body(block([0.5 * column + 0.25 * row, 0.25 + 0.5 * row, 0.0]).asleep())?;
    }
    let plough = Body::kinematic(Shape::cuboid(1.0, 1.0, 1.0)).at([-2.0, 0.5, 0.1]).linear_velocity([2.0, 0.0, 0.0]);
    world.add_body(plough).map(|_| world)
}

/// One step, with the edits that belong to it.
pub fn play(world: &mut World) -> Result<Outcome> {
    match world.steps() {
        100 | 140 => _ = world.add_body(block([2.0, 6.0, 0.0]))?,
        130 => {
            let eighth = world.bodies().nth(7).expect("the scene has more bodies").handle();
            world.remove_body(eighth)?;
        }
        _ => {}
    }
    world.step(1.0 / 60.0)?;
    Ok(Outcome {
        state: world.hash(),
        newest: world.bodies().last().map(|body| body.handle()),
        contacts: world.contacts().iter().collect(),
        sleep_changes: world.sleep_changes().iter().collect(),
    })
}
