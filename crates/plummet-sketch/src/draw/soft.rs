//! Drawing cloth, pressure bodies and ropes.

use super::{Canvas, Color, Look, Mesh, Texture};
use plummet::d3::{SoftBodyHandle, SoftBodyRef};
use plummet_core::{Point, Result, Vec3};

/// Round a rope.
const SIDES: u32 = 10;

impl Canvas<'_> {
    /// Draws a cloth or a pressure body in the current fill times its mesh's colours, or a rope as a tube.
    pub fn soft_body(&mut self, soft: SoftBodyHandle) -> &mut Self {
        self.soft_surface(soft, None)
    }

    /// The same under a texture, which a sheet's texture coordinates place, and which goes round and along a rope.
    pub fn textured_soft_body(&mut self, soft: SoftBodyHandle, texture: &Texture) -> &mut Self {
        self.soft_surface(soft, Some(texture))
    }

    pub(super) fn soft_bodies(&mut self) {
        let stage = self.stage;
        for (index, soft) in stage.world.soft_bodies().enumerate() {
            let plain = if soft.mesh().colors().is_empty() { Color::palette(index) } else { Color::WHITE };
            let painted = stage.collider_looks.get(&soft.collider().handle());
            self.fill(painted.copied().unwrap_or(Look::new(plain).roughness(0.9))).soft_body(soft.handle());
        }
    }

    fn soft_surface(&mut self, soft: SoftBodyHandle, texture: Option<&Texture>) -> &mut Self {
        match self.stage.world.soft_body(soft).and_then(|soft| surface(soft, self.list.blend, texture)) {
            Ok((origin, mesh)) => self.group(|canvas| _ = canvas.at(origin).mesh(&mesh)),
            Err(error) => _ = self.fail(error),
        }
        self
    }
}

/// With the point that its vertices are measured from.
fn surface(soft: SoftBodyRef, blend: f32, texture: Option<&Texture>) -> Result<(Point, Mesh)> {
    let (origin, source) =
        if soft.is_rope() { soft.tube(SIDES, blend)? } else { (soft.center_of_mass(), soft.mesh().clone()) };
    let triangles = source.triangles().iter().copied();
    let mut mesh = if soft.is_rope() {
        Mesh::new(source.positions().iter().copied(), triangles)?
    } else {
        let normals = soft.normals().into_iter().map(|normal| normal.try_normalize().unwrap_or(Vec3::Y));
        Mesh::new(soft.positions_between_steps(blend).map(|at| at - origin), triangles)?.with_normals(normals)?
    };
    if !source.colors().is_empty() {
        mesh =
            mesh.with_colors(source.colors().iter().map(|&[red, green, blue]| Color::from_linear(red, green, blue)))?;
    }
    if let Some(texture) = texture {
        mesh = mesh.with_texture(texture, source.uvs().iter().copied())?;
    }
    Ok((origin, mesh.two_sided()))
}
