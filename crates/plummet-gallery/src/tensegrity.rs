//! A prism, a ball and a mast of struts and cables, dropped on the floor.

use plummet_sketch::prelude::*;

pub struct Sculptures {
    prestress: f32,
    levels: usize,
}

impl Sketch for Sculptures {
    fn setup(stage: &mut Stage) -> Result<Self> {
        stage.describe("Three forms that stand on their cables");
        stage.help("Space", "drops them again");
        stage.camera = Camera::orbit([0.6, 2.6, 7.8], [0.0, 1.35, 0.0], 0.08);
        stage.world.set_ground(0.0)?;
        let sketch = Self {
            prestress: stage.number("prestress", 0.02, 0.0..=0.1).get(),
            levels: stage.integer("levels", 3, 1..=6).get() as usize,
        };
        sketch.drop_forms(stage)?;
        Ok(sketch)
    }

    fn update(&mut self, stage: &mut Stage) -> Result<()> {
        if stage.pressed(Key::Space) || (stage.is_unattended() && stage.every(4.5)) {
            stage.world.clear();
            self.drop_forms(stage)?;
        }
        stage.drag_bodies()
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        canvas.ground();
        for (number, form) in canvas.stage().world.tensegrities().enumerate() {
            canvas.fill(Look::new(Color::palette(number)).roughness(0.35)).tensegrity(form.handle());
        }
        Ok(())
    }
}

impl Sculptures {
    fn drop_forms(&self, stage: &mut Stage) -> Result<()> {
        let forms = [
            Tensegrity::prism(3, 0.7, 1.3).at([-2.4, 0.9, 0.0]),
            Tensegrity::icosahedron(1.75).at([0.0, 2.2, 0.0]).rotated(stage.random.rotation()),
            Tensegrity::tower(self.levels, 3, 0.46, 0.95).at([2.3, 0.35, 0.0]),
        ];
        forms.into_iter().try_for_each(|form| stage.world.add_tensegrity(form.prestress(self.prestress)).map(drop))
    }
}
