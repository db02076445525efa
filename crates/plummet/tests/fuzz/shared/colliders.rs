//! Calls on colliders.

use super::*;

impl Values<'_> {
    pub fn material(&self) -> Material {
        let rule =
            || self.of([Combine::GeometricMean, Combine::Average, Combine::Min, Combine::Multiply, Combine::Max]);
        with_some!(
            self,
            Material::new(),
            friction(self.size(1.0)),
            frictions(self.size(1.0), self.size(1.0)),
            restitution(self.share()),
            rolling_resistance(self.size(0.1)),
            combine(rule(), rule())
        )
    }

    pub fn collider(&self) -> Result<Collider> {
        let collider = match self.index(12) {
            0 => Collider::new(asset("rock", self.unit).unwrap()).asset("rock"),
            1 => self.patchwork(),
            _ => Collider::new(self.shape()?),
        };
        let collider =
            with_some!(self, collider, density(self.size(DENSITY)), material(self.material()), group(self.group()));
        Ok(if self.flag() { self.with_rare_collider_options(collider) } else { collider })
    }

    fn with_rare_collider_options(&self, collider: Collider) -> Collider {
        with_some!(
            self,
            collider,
            at(self.vector(0.5)),
            rotated(self.rotation()),
            friction(self.size(1.0)),
            restitution(self.share()),
            surface_velocity(self.vector(1.0)),
            one_way(self.vector(1.0)),
            sensor(),
            name(self.name()),
            user_data(self.bits())
        )
    }

    /// Scenery of two triangles or segments, with a material for each.
    fn patchwork(&self) -> Collider {
        let palette = self.list(self.about(2), || self.material());
        let choices = self.list(self.about(2), || self.place(2) as u16);
        Collider::new(asset("ramp", self.unit).unwrap()).triangle_materials(&palette, &choices)
    }

    /// Those that have been kept include the stand-ins that hits name.
    pub fn collider_of(&self, world: &World) -> Result<ColliderHandle> {
        self.handle(world.colliders().map(|collider| collider.handle()).chain(self.pick(self.kept())))
    }
}

pub fn call(world: &mut World, v: &Values) -> Result<()> {
    match v.index(12) {
        0 => world.add_collider(v.body_of(world)?, v.collider()?).map(|collider| v.keep(collider)),
        1 => world.remove_collider(v.collider_of(world)?),
        2 | 3 => {
            v.see("find_collider", world.find_collider(v.name()));
            world.collider(v.collider_of(world)?).map(|collider| read(collider, v))
        }
        _ => change(world.collider_mut(v.collider_of(world)?)?, v),
    }
}

fn change(mut collider: ColliderMut, v: &Values) -> Result<()> {
    one_of!(
        v,
        collider.set_shape(v.shape()?)?,
        collider.set_transform(v.transform())?,
        collider.set_density(v.size(DENSITY))?,
        collider.set_sensor(v.one_in(3))?,
        collider.set_material(v.material())?,
        collider.set_surface_velocity(v.vector(1.0))?,
        collider.set_one_way(v.flag().then(|| v.vector(1.0)))?,
        collider.set_group(v.group())?,
        collider.set_asset(None),
        collider.set_name(v.name()),
        collider.set_user_data(v.bits()),
    );
    Ok(())
}

pub fn read(collider: ColliderRef, v: &Values) {
    read!(v, collider, handle, shape, transform, pose, density, material, surface_velocity, one_way, is_sensor);
    read!(v, collider, group, name, asset, user_data, visitors);
    bodies::read_body(collider.body(), v);
    v.keep(collider.handle());
    v.keep(collider.body().handle());
}
