//! Drawing figures and ragdolls.

use super::{Canvas, Color, Look, Mesh};
use plummet::d3::{Figure, Posture, RagdollHandle};
use plummet_core::{Result, Transform};

impl Canvas<'_> {
    /// Draws a figure's skins in a posture, whose origin is taken to be in the current frame. A skin that has no colour
    /// takes the fill's.
    pub fn figure(&mut self, figure: &Figure, posture: &Posture) -> &mut Self {
        let origin = Transform::new(posture.origin().position.to_vec3(), posture.origin().rotation);
        let drawn = self.group(|canvas| match canvas.is_untransformed() {
            true => canvas.at(posture.origin()).skins(figure, posture),
            false => canvas.transform(origin).skins(figure, posture),
        });
        self.unless_failed(drawn)
    }

    /// Draws a figure's skins over the limbs of a ragdoll that was made from it, as they are between the last two steps.
    pub fn ragdoll(&mut self, ragdoll: RagdollHandle, figure: &Figure) -> &mut Self {
        let posture = self.stage.world.ragdoll(ragdoll).map(|ragdoll| ragdoll.posture_between_steps(self.list.blend));
        let drawn =
            posture.and_then(|posture| self.group(|canvas| canvas.at(posture.origin()).skins(figure, &posture)));
        self.unless_failed(drawn)
    }

    /// Draws a ragdoll's capsules in the current fill.
    pub fn limbs(&mut self, ragdoll: RagdollHandle) -> &mut Self {
        match self.stage.world.ragdoll(ragdoll) {
            Ok(ragdoll) => ragdoll.limbs().fold(self, |canvas, limb| canvas.body(limb.body)),
            Err(error) => self.fail(error),
        }
    }

    fn skins(&mut self, figure: &Figure, posture: &Posture) -> Result<()> {
        let fill = self.state.look;
        for (skin, vertices) in figure.skins().iter().zip(figure.deform(posture)?) {
            let own = |[red, green, blue]: [f32; 3]| Color::from_linear(red, green, blue).opacity(fill.color.alpha());
            let mesh = Mesh::new(vertices, skin.triangles().iter().copied())?.two_sided();
            self.fill(Look { color: skin.color().map_or(fill.color, own), ..fill }).mesh(&mesh);
        }
        Ok(())
    }

    fn unless_failed(&mut self, outcome: Result<()>) -> &mut Self {
        outcome.err().into_iter().fold(self, Self::fail)
    }
}
