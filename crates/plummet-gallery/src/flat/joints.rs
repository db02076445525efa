//! One small rig for each kind of joint.

use plummet_sketch::prelude_2d::*;

const LABELS: [&str; 8] = ["revolute", "prismatic", "weld", "rod", "cable", "gear", "pulley", "wheel"];
const STEEL: u32 = 0x8E99A8;

pub struct Joints {
    piston: JointHandle,
}

/// The middle of a rig's cell.
fn cell(index: usize) -> Vec2 {
    Vec2::new(120.0 + 240.0 * (index % 4) as f32, 120.0 + 260.0 * (index / 4) as f32)
}

impl Sketch for Joints {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Every 2D joint, side by side");
        stage.help("Drag", "pulls a part");
        stage.world_2d.set_drag(0.05)?;
        stage.world_2d.set_restitution(0.0)?;
        swings(stage)?;
        gears(stage, cell(5))?;
        pulley(stage, cell(6))?;
        cart(stage, cell(7))?;
        let slider =
            stage.add_2d(Body::dynamic(Shape::rectangle(50.0, 34.0)).at(cell(1)).rotated(-0.5), Color::palette(1))?;
        let slide = Joint::prismatic(cell(1), Vec2::from_angle(-0.5)).limits(-70.0, 70.0);
        Ok(Self { piston: stage.world_2d.connect(None, slider, slide)? })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        let speed = if stage.time() % 3.0 < 1.5 { 120.0 } else { -120.0 };
        stage.world_2d.joint_mut(self.piston)?.drive(Motor::speed(speed).strength(500.0))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let rail = Vec2::from_angle(-0.5) * 95.0;
        canvas.pen().group(|pen| _ = pen.stroke(STEEL, 3.0).line(cell(1) - rail, cell(1) + rail));
        let pen = canvas.world().pen().fill(STEEL).align(Align::Center);
        LABELS.iter().enumerate().for_each(|(i, label)| _ = pen.text(label, cell(i) + Vec2::Y * 130.0, 20.0));
        Ok(())
    }
}

/// The four rigs that hang from a point.
fn swings(stage: &mut Stage) -> Result<()> {
    let [hinge, weld, rod, cable] = [0, 2, 3, 4].map(|index| cell(index) - Vec2::Y * 30.0);
    let mut hang = |top: Vec2, body: Body, joint: Joint, color: usize| {
        let peg = stage.add_2d(Body::fixed(Shape::circle(5.0)).at(top), STEEL)?;
        let body = stage.add_2d(body, Color::palette(color))?;
        stage.world_2d.connect(peg, body, joint).map(|_| body)
    };
    let arm = |top: Vec2| Body::dynamic(Shape::capsule_between([14.0, 0.0], [85.0, 0.0], 8.0)).at(top);
    let bob = |place: Vec2| Body::dynamic(Shape::circle(16.0)).at(place);
    hang(hinge, arm(hinge), Joint::revolute(hinge).limits(0.0, 2.6).soft_limits(6.0, 0.0), 0)?;
    hang(rod, bob(rod + Vec2::new(70.0, -55.0)), Joint::distance(rod, rod + Vec2::new(70.0, -55.0)), 3)?;
    hang(
        cable,
        bob(cable + Vec2::new(70.0, -30.0)),
        Joint::cable(cable, cable + Vec2::new(70.0, -30.0)).length(100.0),
        4,
    )?;
    let handle = hang(weld, arm(weld), Joint::revolute(weld), 2)?;
    let head =
        stage.add_2d(Body::dynamic(Shape::rectangle(24.0, 54.0)).at(weld + Vec2::X * 90.0), Color::palette(6))?;
    stage.world_2d.connect(handle, head, Joint::weld()).map(drop)
}

fn gears(stage: &mut Stage, middle: Vec2) -> Result<()> {
    let mut axle = |x: f32, teeth: u32, phase: f32| {
        let (centre, pitch) = (middle + Vec2::X * x, std::f32::consts::TAU / teeth as f32);
        let profile = [(-0.32, -5.0), (-0.12, 5.0), (0.12, 5.0), (0.32, -5.0)];
        let tooth = |i: u32| {
            profile
                .map(|(along, out)| Vec2::from_angle((i as f32 + phase + along) * pitch) * (4.0 * teeth as f32 + out))
        };
        let wheel = Body::dynamic(Shape::outline(&Outline::new((0..teeth).flat_map(tooth))?)).at(centre).group("gears");
        let wheel = stage.add_2d(wheel, Color::palette(teeth as usize / 3 - 1))?;
        stage.world_2d.connect(None, wheel, Joint::revolute(centre))
    };
    let (small, big) = (axle(-64.0, 8, 0.0)?, axle(32.0, 16, 0.5)?);
    stage.world_2d.ignore_collisions("gears", "gears")?;
    stage.world_2d.link(small, big, Link::gear(8, 16))?;
    stage.world_2d.joint_mut(small)?.drive(Motor::speed(2.0).strength(2e4))
}

fn pulley(stage: &mut Stage, middle: Vec2) -> Result<()> {
    let [left, right] = [-45.0, 45.0].map(|x| middle + Vec2::new(x, 0.0));
    let light =
        stage.add_2d(Body::dynamic(Shape::rectangle(30.0, 30.0)).at(left + Vec2::Y * 15.0), Color::palette(5))?;
    let heavy =
        stage.add_2d(Body::dynamic(Shape::rectangle(32.0, 32.0)).at(right + Vec2::Y * 16.0), Color::palette(2))?;
    let rope = Pulley::new(left, left - Vec2::Y * 90.0, right - Vec2::Y * 90.0, right);
    stage.world_2d.connect(light, heavy, Joint::pulley(rope).motor(Motor::position(90.0).frequency(0.3, 0.0))).map(drop)
}

/// On sprung wheels, in a bowl.
fn cart(stage: &mut Stage, middle: Vec2) -> Result<()> {
    let bowl = Shape::chain((0..=24).map(|i| Vec2::from_angle(i as f32 * std::f32::consts::PI / 24.0) * 105.0))?;
    stage.add_2d(Body::fixed(bowl).at(middle - Vec2::Y * 15.0), STEEL)?;
    let frame = Pose::new(middle + Vec2::new(-42.0, 25.0), 0.8);
    let chassis =
        stage.add_2d(Body::dynamic(Shape::rounded_rectangle(64.0, 16.0, 5.0)).pose(frame), Color::palette(0))?;
    for hub in [-22.0, 22.0].map(|x| frame.to_world([x, 24.0])) {
        let wheel = stage.add_2d(Body::dynamic(Shape::circle(11.0)).at(hub).density(3.0), Color::palette(4))?;
        let suspension = Joint::three_axis(hub, frame.rotation).free(Axis::Turn).limits_on(Axis::MoveY, -8.0, 8.0);
        stage.world_2d.connect(
            chassis,
            wheel,
            suspension.motor_on(Axis::MoveY, Motor::position(0.0).frequency(4.0, 0.3)),
        )?;
    }
    Ok(())
}
