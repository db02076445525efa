//! One of everything that a sketch can draw. Run it with `cargo run --example still_life -- --out still_life.png`.

use plummet_sketch::prelude::*;

struct StillLife {
    flag: Mesh,
    tile: Mesh,
    light: Param<&'static str>,
}

impl Sketch for StillLife {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.camera = Camera::fixed([0.0, 3.6, 9.0], [0.0, 1.0, 0.0]);
        let corners = [[-0.7, 0.0, 0.0], [0.7, 0.0, 0.0], [0.7, 1.4, 0.0], [-0.7, 1.4, 0.0]];
        let square = Mesh::new(corners, [[0, 1, 2], [0, 2, 3]])?.two_sided();
        let checks = Texture::from_fn(64, 64, |x, y| Color::palette(3 + (x / 16 + y / 16) as usize % 2))?;
        Ok(Self {
            flag: square.clone().with_colors((0..4).map(Color::palette))?,
            tile: square.with_texture(&checks, [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]])?,
            light: stage.choice("light", &["daylight", "studio", "sunset", "overcast"]),
        })
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        stage.lighting = match self.light.get() {
            "studio" => Lighting::Studio,
            "sunset" => Lighting::Sunset,
            "overcast" => Lighting::Overcast,
            _ => Lighting::Daylight,
        };
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let turn = Quat::from_axis_angle(Vec3::Y, canvas.time());
        canvas.fill(0xB8B4AC).floor();
        canvas.fill(Color::WHITE).at([-2.0, 0.3, -2.0]).rotate(turn).mesh(&self.flag);
        canvas.at([2.0, 0.3, -2.0]).rotate(turn).mesh(&self.tile);
        canvas.fill(Color::palette(0)).at([-3.2, 0.45, 0.5]).rotate(turn).cuboid(0.9, 0.9, 0.9);
        canvas.fill(Color::palette(1)).at([-1.8, 0.7, 1.0]).capsule(0.35, 0.7);
        canvas.fill(Look::metal(0xE8C170)).at([0.0, 0.8, -0.3]).sphere(0.8);
        canvas.fill(Color::palette(2)).at([1.8, 0.6, 0.6]).cone(0.5, 1.2);
        canvas.fill(Color::palette(3).opacity(0.45)).at([2.9, 0.5, 1.4]).cylinder(0.45, 1.0);
        canvas.fill(Color::palette(5)).at([0.0, 0.16, 2.0]).scale([-1.5, 1.0, 1.0]).torus(0.5, 0.16);
        canvas.fill(0x30343C).at(Point::ORIGIN).line([-2.0, 1.7, -2.0], [2.0, 1.7, -2.0], 0.03);
        if (0.5..1.0).contains(&canvas.time()) {
            canvas.fill(Color::palette(6)).at([0.0, 2.0, -2.0]).sphere(0.25);
        }

        let square = |half: f32| [[-half, -half], [half, -half], [half, half], [-half, half]];
        let pen = canvas.pen();
        pen.fill(Color::hex(0x1B202B).opacity(0.8)).rect([770.0, 50.0], [340.0, 64.0], 14.0);
        pen.fill(Color::WHITE).text("Still life", [620.0, 60.0], 28.0);
        pen.fill(Color::palette(0)).stroke(Color::WHITE, 2.0).circle([770.0, 50.0], 16.0);
        pen.stroke(Color::palette(1), 6.0).polyline([[805.0, 62.0], [820.0, 38.0], [835.0, 62.0], [850.0, 38.0]]);
        pen.translate([895.0, 50.0]).rotate(0.5).stroke(Color::NONE, 0.0).outline([square(17.0), square(8.0)]);
        Ok(())
    }
}

fn main() -> ExitCode {
    plummet_sketch::run::<StillLife>()
}
