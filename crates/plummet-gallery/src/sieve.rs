//! A sorting machine made of collision groups: each window in the ramp lets one colour through.

use plummet_sketch::prelude::*;
use std::collections::VecDeque;

/// The beads' group, their window's, and the colour of both.
const SORTS: [(&str, &str, u32); 3] =
    [("red", "red window", 0xE4572E), ("gold", "gold window", 0xF3B61F), ("blue", "blue window", 0x2E86DE)];
/// Of each window, and of the bin under it.
const LENGTH: f32 = 1.8;
const WIDTH: f32 = 0.9;

pub struct Sieve {
    beads: VecDeque<BodyHandle>,
    count: Param<i32>,
    lane: i32,
    sorting: bool,
}

impl Sketch for Sieve {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Beads sorted by collision groups alone");
        stage.help("Space", "withdraws the rules, or brings them back");
        stage.camera = Camera::fixed([2.2, 4.6, 9.0], [0.5, 1.3, 0.0]);
        stage.world.set_ground(0.0)?;
        for (i, (_, window, color)) in SORTS.into_iter().enumerate() {
            let pane = Shape::cuboid(LENGTH, 0.06, WIDTH);
            stage.add(
                on_ramp(pane, [LENGTH * (i as f32 - 1.0), 0.0, 0.0]).group(window),
                Color::hex(color).opacity(0.55),
            )?;
        }
        stage.add(on_ramp(Shape::cuboid(1.0, 0.06, WIDTH), [-1.5 * LENGTH - 0.5, 0.0, 0.0]), 0x59616C)?;
        for z in [-0.5 * WIDTH, 0.5 * WIDTH] {
            stage.add(on_ramp(Shape::cuboid(3.0 * LENGTH + 1.0, 0.2, 0.05), [-0.5, 0.07, z]), 0x59616C)?;
        }
        build_bins(stage)?;
        let sieve =
            Self { beads: VecDeque::new(), count: stage.integer("count", 150, 3..=600), lane: 0, sorting: true };
        sieve.set_rules(&mut stage.world).map(|()| sieve)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::Space) {
            self.sorting = !self.sorting;
            self.set_rules(&mut stage.world)?;
        }
        if stage.every(0.12) {
            let (group, _, color) = SORTS[stage.random.index(SORTS.len())];
            // Three lanes in turn keep each new bead clear of the last two.
            self.lane = (self.lane + 1) % 3;
            let bead = Body::dynamic(Shape::sphere(0.12)).at([-3.45, 2.68, 0.27 * (self.lane - 1) as f32]);
            let bead = bead.linear_velocity([1.8, -0.25, 0.0]).damping(0.3, 0.3).group(group);
            self.beads.push_back(stage.add(bead, Look::new(color).roughness(0.25))?);
        }
        let surplus = self.beads.len().saturating_sub(self.count.get() as usize);
        self.beads.drain(..surplus).try_for_each(|bead| stage.world.remove_body(bead))?;
        stage.drag_bodies()
    }
}

impl Sieve {
    fn set_rules(&self, world: &mut World) -> Result<()> {
        let rule = if self.sorting { World::ignore_collisions } else { World::allow_collisions };
        SORTS.into_iter().try_for_each(|(beads, window, _)| rule(world, beads, window))
    }
}

/// Scenery at a place in the ramp's own frame.
fn on_ramp(shape: Shape, place: [f32; 3]) -> Body {
    Body::fixed(Collider::new(shape).at(place)).at([0.0, 2.0, 0.0]).rotated(Quat::from_axis_angle(Vec3::Z, -0.14))
}

/// One under each window, and one past the end for what has not been sorted. Their fronts are glass.
fn build_bins(stage: &mut Stage) -> Result<()> {
    for i in 0..5 {
        let height = [2.1, 1.85, 1.6, 1.35, 1.6][i];
        let divider = Body::fixed(Shape::cuboid(0.06, height, 1.2)).at([LENGTH * (i as f32 - 1.5), 0.5 * height, 0.0]);
        stage.add(divider, 0xC9B79C)?;
    }
    for (z, look) in [(-0.63, Color::hex(0xC9B79C)), (0.63, Color::hex(0xDDEEFF).opacity(0.12))] {
        stage.add(Body::fixed(Shape::cuboid(4.0 * LENGTH + 0.06, 1.35, 0.06)).at([0.5 * LENGTH, 0.675, z]), look)?;
    }
    Ok(())
}
