//! Drawing what is in the world.

use super::shelf::Recipe;
use super::{Canvas, Color, Look, Mesh};
use plummet::d3::{BodyHandle, BodyKind, BodyRef, Shape, ShapeKind, TriangleMesh};
use plummet_core::Result;

impl Canvas<'_> {
    /// Draws the [bodies](Canvas::bodies), the wheels, the capsules of characters and ragdolls, the soft bodies, and the
    /// cables, rods and pulleys' ropes. The 2D world follows, with its ropes, springs, particles, soft bodies and
    /// characters.
    pub fn world(&mut self) -> &mut Self {
        self.bodies().group(Self::actors);
        self.group(Self::soft_bodies);
        self.cords();
        self.world_2d()
    }

    /// Draws the ground and every listed body of the 3D world, as [painted](crate::Stage::paint). Unpainted ones take
    /// colours in turn, and unpainted scenery is grey.
    pub fn bodies(&mut self) -> &mut Self {
        self.ground();
        for (index, body) in self.stage.world.bodies().enumerate() {
            let plain = if body.kind() == BodyKind::Static { Color::hex(0x9AA0A8) } else { Color::palette(index) };
            self.painted(body, plain.into());
        }
        self
    }

    /// Draws the world's ground, if it has one.
    pub fn ground(&mut self) -> &mut Self {
        if let Some(ground) = self.stage.world.ground().and_then(|ground| self.stage.world.body(ground).ok()) {
            self.painted(ground, self.floor_look());
        }
        self
    }

    /// Draws a body's colliders in the current fill.
    pub fn body(&mut self, body: BodyHandle) -> &mut Self {
        let world = &self.stage.world;
        self.inside(body, |canvas| {
            for collider in world.body(body).into_iter().flat_map(|body| body.colliders()) {
                canvas.group(|canvas| {
                    canvas.transform(collider.transform()).shape(collider.shape());
                });
            }
        })
    }

    /// Runs `draw` in a body's own frame, at its pose between the last two steps.
    pub fn inside(&mut self, body: BodyHandle, draw: impl FnOnce(&mut Self)) -> &mut Self {
        match self.stage.world.body(body) {
            Ok(found) => self.group(|canvas| {
                canvas.at(found.pose_between_steps(canvas.list.blend)).state.body = Some(body);
                draw(canvas);
            }),
            Err(error) => drop(self.fail(error)),
        }
        self
    }

    /// Draws any shape in the current frame and fill.
    pub fn shape(&mut self, shape: &Shape) -> &mut Self {
        match shape.kind() {
            ShapeKind::Cuboid { size, .. } => self.cuboid(size.x, size.y, size.z),
            ShapeKind::Sphere { radius, .. } => self.sphere(radius),
            ShapeKind::Capsule { radius, length, .. } => self.capsule(radius, length),
            ShapeKind::Cylinder { radius, height, .. } => self.cylinder(radius, height),
            ShapeKind::Cone { radius, height, .. } => self.cone(radius, height),
            ShapeKind::Plane => self.floor(),
            ShapeKind::Compound { parts, .. } => parts.iter().fold(self, |canvas, part| {
                let saved = canvas.state;
                canvas.transform(part.transform).shape(&part.shape).state = saved;
                canvas
            }),
            ShapeKind::Scaled { shape, scale, .. } => {
                let saved = self.state;
                self.scale(scale).shape(shape).state = saved;
                self
            }
            _ => match self.mesh_of(shape) {
                Ok(mesh) => self.mesh(&mesh),
                Err(error) => self.fail(error),
            },
        }
    }

    fn painted(&mut self, body: BodyRef, plain: Look) {
        let stage = self.stage;
        let own = stage.body_looks.get(&body.handle());
        for collider in body.colliders().filter(|_| body.is_enabled()) {
            let plain = match collider.shape().kind() {
                _ if collider.is_sensor() => plain.color.opacity(0.25).into(),
                ShapeKind::Plane => self.floor_look(),
                _ => plain,
            };
            let look = stage.collider_looks.get(&collider.handle()).or(own).copied().unwrap_or(plain);
            self.inside(body.handle(), |canvas| {
                canvas.fill(look).transform(collider.transform()).shape(collider.shape());
            });
        }
    }

    fn floor_look(&self) -> Look {
        Look::new(self.list.lighting.sky().floor).roughness(0.85)
    }

    fn mesh_of(&mut self, shape: &Shape) -> Result<Mesh> {
        let recipe = recipe_for(shape);
        if let Some(mesh) = recipe.and_then(|recipe| self.shelf.get(recipe)) {
            return Ok(mesh);
        }
        let TriangleMesh { vertices, triangles, .. } = shape.triangles()?;
        let mesh = Mesh::new(vertices, triangles)?;
        let mesh = match shape.kind() {
            ShapeKind::ConvexHull { .. } => mesh.faceted(),
            ShapeKind::Mesh { .. } | ShapeKind::Heightfield { .. } => mesh.two_sided(),
            _ => mesh,
        };
        Ok(match recipe {
            Some(recipe) => self.shelf.put(recipe, Some(shape), mesh),
            None => mesh,
        })
    }
}

/// Equal for shapes that can share a mesh.
fn recipe_for(shape: &Shape) -> Option<Recipe> {
    Some(match shape.kind() {
        ShapeKind::RoundedCuboid { size, radius, .. } => {
            Recipe::numbers("rounded box", [size.x, size.y, size.z, radius])
        }
        ShapeKind::TaperedCapsule { bottom, top, length, .. } => {
            Recipe::numbers("tapered capsule", [bottom, top, length])
        }
        ShapeKind::TaperedCylinder { bottom, top, height, .. } => {
            Recipe::numbers("tapered cylinder", [bottom, top, height])
        }
        ShapeKind::ConvexHull { vertices, .. }
        | ShapeKind::RoundedHull { vertices, .. }
        | ShapeKind::Mesh { vertices, .. } => Recipe::Data(vertices.as_ptr() as usize),
        ShapeKind::Heightfield { heights, .. } => Recipe::Data(heights.as_ptr() as usize),
        _ => return None,
    })
}
