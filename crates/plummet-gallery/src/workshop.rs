//! A drive train that pushes blocks off a shelf, a hoist, a platter and a cart on a track.

use crate::wheel::{disc, draw_teeth, meshing, toothed};
use plummet_sketch::prelude::*;
use std::f32::consts::TAU;

const TIMBER: u32 = 0x8A6A4A;
/// Each gear's hub, radius, teeth and colour.
const GEARS: [(Vec3, f32, u32, u32); 2] =
    [(Vec3::new(-3.6, 1.5, -1.0), 0.45, 14, 0xD9A441), (Vec3::new(-2.25, 1.5, -1.0), 0.9, 28, 0xB9C2CE)];
const PINION: f32 = 0.35;
/// How far the rack goes before the motor turns back, in metres.
const STROKE: f32 = 1.3;
const TRAY: Vec3 = Vec3::new(1.6, 1.9, -1.2);

pub struct Workshop {
    speed: Param<f32>,
    train: Train,
    hoist: JointHandle,
    load: Vec<BodyHandle>,
    platter: JointHandle,
    riders: Vec<(BodyHandle, SavedBody)>,
    track: JointHandle,
}

struct Train {
    gears: Vec<BodyHandle>,
    crank: JointHandle,
    slide: JointHandle,
    way: f32,
    blocks: Vec<(BodyHandle, SavedBody)>,
}

impl Sketch for Workshop {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe(
            "Gears and a rack that pushes blocks, a hoist, a platter that rises and spins, and a cart on a track",
        );
        stage.help("Space", "loads the hoist, or empties it");
        stage.camera = Camera::fixed([1.5, 6.2, 11.5], [0.0, 0.9, 0.3]);
        stage.world.set_ground(0.0)?;
        stage.world.ignore_collisions("frame", "frame")?;
        let (train, hoist, (platter, riders), track) =
            (add_train(stage)?, add_hoist(stage)?, add_platter(stage)?, add_cart(stage)?);
        Ok(Self {
            speed: stage.number("speed", 1.0, 0.0..=3.0),
            train,
            hoist,
            load: Vec::new(),
            platter,
            riders,
            track,
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let (speed, height) = (self.speed.get(), 0.5 - 0.5 * libm::cosf(stage.time()));
        let world = &mut stage.world;
        self.train.drive(world, speed)?;
        world.joint_mut(self.platter)?.drive_on(Axis::TurnY, Motor::speed(1.5 * speed).strength(60.0))?;
        world.joint_mut(self.platter)?.drive_on(Axis::MoveY, Motor::position(height).frequency(4.0, 1.0))?;
        world.joint_mut(self.track)?.drive(Motor::speed(3.9 * speed).strength(400.0))?;
        for &(rider, mut saved) in &self.riders {
            if world.body(rider)?.position().y < 0.2 && height > 0.95 {
                saved.pose.position.y += 1.1;
                world.body_mut(rider)?.restore(saved)?;
            }
        }
        if stage.pressed(Key::Space) || stage.is_unattended() && stage.every(1.2) {
            self.load_hoist(stage)?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.world();
        for (i, (&gear, (_, radius, teeth, color))) in self.train.gears.iter().zip(GEARS).enumerate() {
            draw_teeth(canvas.fill(Look::metal(color).roughness(0.4)), gear, radius, teeth, i as f32 * meshing(teeth));
        }
        let world = &canvas.stage().world;
        let rail: Vec<Point> = world.joint(self.track)?.path_points().into_iter().step_by(2).collect();
        for (i, pair) in rail.windows(2).enumerate() {
            canvas.fill(0x56607A).line(pair[0], pair[1], 0.045);
            if i % 4 == 0 {
                canvas.fill(TIMBER).line(pair[0], Point::new(pair[0].x, 0.0, pair[0].z), 0.03);
            }
        }
        Ok(())
    }
}

impl Workshop {
    /// Puts another block on the tray, or takes all four off.
    fn load_hoist(&mut self, stage: &mut Stage) -> Result<()> {
        let count = self.load.len();
        if count == 4 {
            return self.load.drain(..).try_for_each(|block| stage.world.remove_body(block));
        }
        let corner = Vec3::new(0.5 * (count % 2) as f32 - 0.25, 0.4, 0.5 * (count / 2) as f32 - 0.25);
        let place = stage.world.joint(self.hoist)?.frames()[1].position + corner;
        self.load
            .push(stage.add(Body::dynamic(Shape::cuboid(0.3, 0.3, 0.3)).at(place).mass(4.0), Color::palette(count))?);
        Ok(())
    }
}

impl Train {
    /// Runs the rack out and back, and sets the blocks up again whenever the paddle is home.
    fn drive(&mut self, world: &mut World, speed: f32) -> Result<()> {
        let travel = world.joint(self.slide)?.position();
        if travel > STROKE {
            self.way = 1.0;
        } else if travel < 0.0 && self.way > 0.0 {
            self.way = -1.0;
            self.blocks.iter().try_for_each(|&(block, saved)| world.body_mut(block)?.restore(saved))?;
        }
        world.joint_mut(self.crank)?.drive(Motor::speed(2.5 * speed * self.way).strength(300.0))
    }
}

fn add_train(stage: &mut Stage) -> Result<Train> {
    let wall = stage.add(Body::fixed(Shape::cuboid(3.4, 2.7, 0.2)).at([-2.7, 1.35, -1.4]).group("frame"), TIMBER)?;
    let (mut gears, mut hinges) = (Vec::new(), Vec::new());
    for (hub, radius, teeth, color) in GEARS {
        let shape = Shape::compound([toothed(radius, teeth), disc(PINION * radius / 0.9, 0.2).at([0.0, 0.0, 0.25])]);
        let gear =
            stage.add(Body::dynamic(shape).at(hub).density(300.0).group("frame"), Look::metal(color).roughness(0.4))?;
        hinges.push(stage.world.connect(wall, gear, Joint::revolute(hub, Vec3::Z))?);
        gears.push(gear);
    }
    let place = GEARS[1].0 + Vec3::new(-0.6, -PINION - 0.07, 0.26);
    let paddle = Part::new(Shape::cuboid(0.08, 0.5, 0.5)).at([1.0, -0.2, 0.18]);
    let rack = Shape::compound([Part::new(Shape::cuboid(2.0, 0.14, 0.18)), paddle]);
    let rack = stage.add(Body::dynamic(rack).at(place).group("frame"), 0xD2603F)?;
    let slide = stage.world.connect(wall, rack, Joint::prismatic(place, Vec3::X).limits(-0.1, STROKE + 0.1))?;
    stage.world.link(hinges[0], hinges[1], Link::gear(GEARS[0].2, GEARS[1].2))?;
    stage.world.link(hinges[1], slide, Link::rack_and_pinion(TAU * PINION))?;
    Ok(Train { gears, crank: hinges[0], slide, way: -1.0, blocks: add_shelf(stage)? })
}

/// In the paddle's way, with a row of blocks on it.
fn add_shelf(stage: &mut Stage) -> Result<Vec<(BodyHandle, SavedBody)>> {
    let leg = |x| Part::new(Shape::cuboid(0.08, 0.52, 0.5)).at([x, 0.26, 0.0]);
    let shelf = Shape::compound([Part::new(Shape::cuboid(1.8, 0.08, 0.66)).at([0.0, 0.56, 0.0]), leg(-0.7), leg(0.7)]);
    stage.add(Body::fixed(shelf).at([-1.2, 0.0, -0.48]).group("frame"), 0xA9855C)?;
    let block = |i: usize| {
        let body = Body::dynamic(Shape::cuboid(0.26, 0.26, 0.26)).at([0.32 * i as f32 - 1.6, 0.8, -0.48]).mass(1.0);
        let body = stage.add(body.name(format!("block {i}")), Color::palette(1 + i))?;
        Ok((body, stage.world.body(body)?.save()))
    };
    (0..3).map(block).collect()
}

fn add_hoist(stage: &mut Stage) -> Result<JointHandle> {
    let post = |x| Part::new(Shape::cuboid(0.16, 3.3, 0.16)).at([x, 1.65, 0.0]);
    let gantry =
        Shape::compound([post(-0.9), post(2.1), Part::new(Shape::cuboid(3.3, 0.16, 0.2)).at([0.6, 3.38, 0.0])]);
    stage.add(Body::fixed(gantry).at([TRAY.x, 0.0, TRAY.z]), TIMBER)?;
    let tray = Body::dynamic(Shape::cuboid(1.0, 0.08, 1.0)).at(TRAY).mass(6.0).locks(Locks::NO_TURNING);
    let (tray, top) = (stage.add(tray.name("tray"), 0xC79A5B)?, Vec3::new(TRAY.x + 1.3, 0.5, TRAY.z));
    let weight = Body::dynamic(Shape::cylinder(0.25, 0.5)).at(top - Vec3::Y * 0.25).mass(12.0);
    let weight = stage.add(weight, Look::metal(0x8D96A3).roughness(0.4))?;
    let rope = Pulley::new(TRAY, [TRAY.x, 3.3, TRAY.z], [top.x, 3.3, top.z], top);
    stage.world.connect(tray, weight, Joint::pulley(rope).friction(8.0))
}

/// With the blocks that ride on it, which are put back when they have fallen off.
fn add_platter(stage: &mut Stage) -> Result<(JointHandle, Vec<(BodyHandle, SavedBody)>)> {
    let top = Vec3::new(-0.2, 0.5, 1.7);
    let post = stage.add(Body::fixed(Shape::cylinder(0.07, 1.7)).at([top.x, 0.85, top.z]), Look::metal(0x8D96A3))?;
    let platter = stage.add(Body::dynamic(Shape::cylinder(0.85, 0.1)).at(top).mass(20.0).friction(0.9), 0x1F8A8A)?;
    let mut riders = Vec::new();
    for i in 0..3 {
        let place = top + Quat::from_axis_angle(Vec3::Y, TAU * i as f32 / 3.0) * Vec3::new(0.5, 0.18, 0.0);
        let rider =
            stage.add(Body::dynamic(Shape::cuboid(0.26, 0.26, 0.26)).at(place).mass(1.0), Color::palette(4 + i))?;
        riders.push((rider, stage.world.body(rider)?.save()));
    }
    Ok((stage.world.connect(post, platter, Joint::allowing([Axis::MoveY, Axis::TurnY], top).travel(0.0, 1.1))?, riders))
}

fn add_cart(stage: &mut Stage) -> Result<JointHandle> {
    let point = |i: usize| {
        let round = Quat::from_axis_angle(Vec3::Y, TAU * i as f32 / 12.0) * Vec3::Z;
        Vec3::new(5.8 * round.x, [0.3, 0.4, 0.9, 1.3, 0.9, 0.4][i % 6], 3.7 * round.z + 0.2)
    };
    let cab = Part::new(Shape::cuboid(0.35, 0.22, 0.4)).at([-0.15, 0.23, 0.0]);
    let shape = Shape::compound([Part::new(Shape::cuboid(0.85, 0.24, 0.46)), cab]);
    let cart = stage.add(Body::dynamic(shape).at(point(0) + Vec3::Y * 0.16).mass(30.0).name("cart"), 0xD9432B)?;
    let path = Path::through((0..12).map(point)).looping().alignment(Alignment::FollowsPath).banked_for(3.9);
    stage.world.connect(None, cart, Joint::path(path).name("track"))
}
