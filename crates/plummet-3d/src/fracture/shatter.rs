//! Replacing a body by its pieces.

use super::{Fracture, solid};
use crate::{BodyHandle, World};
use plummet_core::Result;
use plummet_core::rigid::Part;
use plummet_core::rigid::shatter::{Plan, plan};

impl World {
    /// Replaces a body by dynamic pieces that share its mass and go on with its motion, and gives their handles. They
    /// keep its materials, groups, settings and user data. Its joints and sensors go with it. A count of 1 leaves the
    /// body as it is.
    ///
    /// ```
    /// # use plummet_3d::*;
    /// # let mut world = World::new();
    /// let pane = world.add_body(Body::fixed(Shape::cuboid(2.0, 1.5, 0.02)))?;
    /// let shards = world.shatter(pane, Fracture::new(30).around([0.4, 0.2, 0.0]).burst(1.5))?;
    /// assert!(shards.len() == 30 && world.body(pane).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body has no solid collider or has a surface, or the count is out of range.
    pub fn shatter(&mut self, body: BodyHandle, fracture: Fracture) -> Result<Vec<BodyHandle>> {
        let state = &mut self.rigid.state;
        let index = state.find_body(body.0)?;
        let cut = |parts: &[&Part<_>], impact| {
            let solids = parts.iter().map(|part| solid(&part.geometry, part.transform)).collect::<Result<Vec<_>>>()?;
            (fracture.0.count > 1).then(|| fracture.cut(&solids, impact)).transpose()
        };
        let Some(plans) = plan(state, index, &fracture.0, cut).map_err(|error| state.blame(index, error))? else {
            return Ok(vec![body]);
        };
        let plane = self.body(body)?.plane();
        self.remove_body(body)?;
        let add = |(def, colliders): Plan<_>| {
            let state = &mut self.rigid.state;
            let piece = state.add_body(def, colliders).map(|piece| BodyHandle(state.infos.id(piece)))?;
            plane.map_or(Ok(()), |normal| self.body_mut(piece)?.set_plane(normal)).map(|()| piece)
        };
        plans.into_iter().map(add).collect()
    }
}
