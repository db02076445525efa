//! From a form to bodies and joints.

use super::{Tensegrity, TensegrityHandle};
use crate::{Body, BodyHandle, Joint, JointHandle, Shape, World};
use plummet_core::{Point, Pose, Quat, Result, Vec3, check};
use std::sync::Arc;

/// The frequency of the stiffest cables, in Hz. Rigid struts keep a prestressed cable from ever reaching its length, so
/// it has to be a spring: a rigid one would pull without bound.
const TAUT: f32 = 60.0;
/// The rate at which struts lose spin, per second. A form can twist without stretching a cable, so nothing else would
/// end that wobble.
const KNOT_DAMPING: f32 = 2.0;

/// A tensegrity in a world. Any of its bodies and joints may since have been removed.
pub(crate) struct Built {
    pub(super) name: Option<Arc<str>>,
    /// Each node's first strut, and its place in that.
    pub(super) nodes: Vec<Option<(BodyHandle, Vec3)>>,
    pub(super) struts: Vec<BodyHandle>,
    /// With their nodes.
    pub(super) cables: Vec<(JointHandle, [usize; 2])>,
}

impl World {
    /// Makes a capsule of each strut, a cable joint of each cable, and ball joints where struts share a node. It skips
    /// struts and cables of no length, cables to a node that has no strut, and cables along a strut.
    ///
    /// # Errors
    /// If a number is out of range, a strut or cable names no node, or there is no strut.
    pub fn add_tensegrity(&mut self, form: Tensegrity) -> Result<TensegrityHandle> {
        let built = form.build(self).map_err(|error| match &form.name {
            Some(name) => error.about(format_args!("tensegrity \"{name}\"")),
            None => error,
        })?;
        let all = &mut self.rigid.state.extras.tensegrities;
        let index = all.insert(Arc::new(built));
        Ok(TensegrityHandle(all.id(index)))
    }
}

impl Tensegrity {
    /// Whatever is wrong is found before the world changes: here, or in adding the first strut.
    fn build(&self, world: &mut World) -> Result<Built> {
        let ([struts, cables], pose) = (self.members()?, check::pose(self.pose)?);
        check::within("the strut radius", self.strut_radius, 1e-6, 1e4)?;
        check::within("the prestress", self.prestress, 0.0, 0.5)?;
        check::within("the stiffness", self.stiffness, 0.0, 1.0)?;
        let places = self.nodes.iter().map(|&node| check::point("a node", pose.to_world(node)));
        let places = places.collect::<Result<Vec<_>>>()?;

        let mut built =
            Built { name: self.name.clone(), nodes: vec![None; places.len()], struts: Vec::new(), cables: Vec::new() };
        let mut meeting: Vec<Vec<BodyHandle>> = vec![Vec::new(); places.len()];
        for ends in struts {
            let strut = world.add_body(self.strut(ends, pose))?;
            built.struts.push(strut);
            for (node, side) in ends.into_iter().zip([-0.5, 0.5]) {
                built.nodes[node].get_or_insert((strut, Vec3::Y * (side * self.span(ends).length())));
                if let Some((&first, others)) = meeting[node].split_first() {
                    world.connect(first, strut, Joint::ball(places[node]))?;
                    others.iter().try_for_each(|&other| world.set_bodies_ignored(other, strut, true))?;
                }
                meeting[node].push(strut);
            }
        }
        for [from, to] in cables {
            if !meeting[from].iter().any(|strut| meeting[to].contains(strut)) {
                let cable = self.cable(places[from], places[to], self.span([from, to]).length());
                built.cables.push((world.connect(meeting[from][0], meeting[to][0], cable)?, [from, to]));
            }
        }
        Ok(built)
    }

    fn cable(&self, from: Point, to: Point, drawn: f32) -> Joint {
        // Tied on its axis, a strut would be free to spin, and the form would creep along on its tips.
        let inset = (0.5 * self.strut_radius).min(0.1 * drawn);
        let [from, to] = [from.lerp(to, inset / drawn), to.lerp(from, inset / drawn)];
        let cable = Joint::cable(from, to).length(drawn * (1.0 - self.prestress) - 2.0 * inset).collides(true);
        if self.stiffness < 1.0 { cable.stiffness(self.stiffness) } else { cable.soft_limits(TAUT, 1.0) }
    }

    fn strut(&self, ends: [usize; 2], pose: Pose) -> Body {
        let span = self.span(ends);
        let body = Body::dynamic(Shape::capsule(self.strut_radius, span.length()))
            .at(pose.to_world(self.nodes[ends[0]] + span * 0.5))
            .rotated(pose.rotation * Quat::from_arc(Vec3::Y, span.normalize()))
            .damping(0.0, KNOT_DAMPING)
            .density(self.density)
            .friction(self.friction);
        match &self.group {
            Some(group) => body.group(group),
            None => body,
        }
    }
}
