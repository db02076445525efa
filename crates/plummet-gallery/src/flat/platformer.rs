//! A character among stairs, a lift, ledges that it jumps up through, a seesaw and coins.

use plummet_sketch::prelude_2d::*;

const FLOOR: f32 = 500.0;
/// In pixels a second.
const PACE: f32 = 220.0;
const STONE: u32 = 0x6B7484;
const COINS: [[f32; 2]; 5] = [[130.0, 250.0], [330.0, 385.0], [480.0, 170.0], [640.0, 400.0], [860.0, 220.0]];

pub struct Platformer {
    hero: CharacterHandle,
    lift: BodyHandle,
    coins: Vec<BodyHandle>,
    /// 1 for right and -1 for left.
    facing: f32,
}

impl Sketch for Platformer {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("A 2D character among stairs, ledges, a lift, a seesaw and coins");
        stage.help("Left, Right", "run");
        stage.help("Space", "jumps, higher if it is held");
        stage.help("Down", "crouches");
        stage.size = [960, 540];
        stage.world_2d.set_gravity([0.0, 1800.0]).and(stage.world_2d.set_restitution(0.0))?;
        stage.world_2d.set_bounds([0.0, -500.0], [960.0, 540.0])?;
        build_level(stage)?;
        let lift = stage.add_2d(Body::kinematic(Shape::rectangle(110.0, 14.0)).at([900.0, FLOOR - 7.0]), 0x3E8E86)?;
        let hero = Character::new(14.0, 52.0).at([50.0, FLOOR]).step_height(22.0).jump_speed(690.0).push_strength(4e4);
        Ok(Self {
            hero: stage.world_2d.add_character(hero.mass(30.0).name("hero"))?,
            lift,
            coins: Vec::new(),
            facing: 1.0,
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        self.collect_coins(stage)?;
        let rise = 110.0 * libm::sinf(stage.time());
        stage.world_2d.body_mut(self.lift)?.set_linear_velocity([0.0, -rise])?;
        let hero = stage.world_2d.character(self.hero)?;
        let (x, climb) = (hero.position().x, -hero.wanted_velocity().y);
        let (run, jump, crouch) = match stage.is_unattended() {
            true => (
                if x > 910.0 {
                    -1.0
                } else if x < 40.0 {
                    1.0
                } else {
                    self.facing
                },
                stage.time() % 2.3 > 1.9,
                false,
            ),
            false => (stage.move_axis()[0], stage.held(Key::Space), stage.held(Key::Down)),
        };
        self.facing = if run == 0.0 { self.facing } else { run.signum() };
        let cuts_short = !jump && !hero.is_on_ground() && climb > 300.0;
        let mut hero = stage.world_2d.character_mut(self.hero)?;
        match (jump, cuts_short) {
            (true, _) => hero.jump(),
            (_, true) => hero.set_vertical_speed(300.0)?,
            _ => {}
        }
        hero.crouch(if crouch { 32.0 } else { 52.0 }).and(hero.walk([run * PACE, 0.0]))?;
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let hero = canvas.stage().world_2d.character(self.hero)?;
        let eye =
            hero.position_between_steps(canvas.blend()).to_vec2() + Vec2::new(6.0 * self.facing, 14.0 - hero.height());
        canvas.world().pen().fill(0xFFFFFF).circle(eye, 4.0);
        for &coin in &self.coins {
            canvas.inside_2d(coin, |pen| _ = pen.fill(0xFFD23F).circle(Vec2::ZERO, 8.0));
        }
        Ok(())
    }
}

impl Platformer {
    /// Takes away those that the hero has reached, and lays them all out again when none is left.
    fn collect_coins(&mut self, stage: &mut Stage) -> Result<()> {
        for coin in std::mem::take(&mut self.coins) {
            match stage.world_2d.body(coin)?.visitors().contains(&self.hero.into()) {
                true => stage.world_2d.remove_body(coin)?,
                false => self.coins.push(coin),
            }
        }
        if self.coins.is_empty() {
            let coin =
                |place| stage.add_2d(Body::fixed(Collider::new(Shape::circle(13.0)).sensor()).at(place), 0xFFD23F);
            self.coins = COINS.into_iter().map(coin).collect::<Result<_>>()?;
        }
        Ok(())
    }
}

fn build_level(stage: &mut Stage) -> Result<()> {
    stage.add_2d(Body::fixed(Shape::rectangle(960.0, 40.0)).at([480.0, FLOOR + 20.0]), STONE)?;
    for stair in (1..=4_u8).map(f32::from) {
        let block = Body::fixed(Shape::rectangle(220.0 - 30.0 * stair, 18.0));
        stage.add_2d(block.at([250.0 + 15.0 * stair, FLOOR + 9.0 - 18.0 * stair]), STONE)?;
    }
    stage.add_2d(Body::fixed(Shape::polygon([[360.0, FLOOR - 72.0], [490.0, FLOOR], [360.0, FLOOR]])?), STONE)?;
    for place in [[130.0, 300.0], [300.0, 320.0], [480.0, 230.0], [680.0, 280.0]] {
        let ledge = Collider::new(Shape::rounded_rectangle(130.0, 10.0, 4.0)).one_way([0.0, -1.0]);
        stage.add_2d(Body::fixed(ledge).at(place), 0x6F9450)?;
    }
    let pivot = Vec2::new(640.0, FLOOR - 16.0);
    let plank = stage.add_2d(Body::dynamic(Shape::rectangle(200.0, 8.0)).mass(20.0).at(pivot), 0xC98A4B)?;
    stage.world_2d.connect(None, plank, Joint::revolute(pivot))?;
    for place in [[680.0, 255.0], [700.0, 455.0], [460.0, 205.0]] {
        stage.add_2d(Body::dynamic(Shape::rectangle(34.0, 34.0)).mass(3.0).at(place), 0xD2603F)?;
    }
    Ok(())
}
