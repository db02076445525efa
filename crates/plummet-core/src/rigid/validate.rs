//! A check of the structures against each other, for tests.

use super::{Rigid, Space, State};
use crate::store::NONE;

impl<S: Space> Rigid<S> {
    /// Panics, naming the rule, if the world breaks one that the pipeline or its `unsafe` code relies on.
    pub fn validate(&self) {
        self.state.validate_bodies();
        self.state.validate_pairs();
        self.scratch.solver.plan.validate();
    }
}

impl<S: Space> State<S> {
    fn validate_bodies(&self) {
        for (seat, &body) in (0..).zip(&self.awake.bodies) {
            assert_eq!(self.awake.seats[body], seat, "an awake body has one seat");
        }
        let mut boxed = [0, 0];
        for index in self.infos.indices() {
            let body = &self.bodies[index];
            assert!(body.centre.is_finite() && body.rotation.is_finite(), "poses are finite");
            assert!(body.linear_velocity.is_finite() && body.angular_velocity.is_finite(), "velocities are finite");
            assert!(body.enabled || !self.awake.has(index), "a disabled body is not awake");
            for part in self.parts_of(index).filter(|_| body.enabled) {
                let path = self.parts[part].path(body, 0.0).padded(-1e-3);
                assert!(self.broad.boxes[part].contains(path), "a part is within its box");
                boxed[usize::from(self.awake.has(index))] += 1;
            }
        }
        assert_eq!(self.broad.trees.each_ref().map(|tree| tree.len()), boxed, "each part is in the right tree");
        for (seat, awake) in (0..).zip(&self.awake.joints) {
            assert_eq!(self.joints[awake.joint].seat, seat, "an awake joint has one seat");
        }
    }

    fn validate_pairs(&self) {
        for (seat, link) in self.pairs.awake.iter().enumerate() {
            assert_eq!(self.pairs.seat_of(link.pair), seat, "an awake pair has one link");
        }
        let mut blocks = Vec::new();
        for part in self.parts.indices() {
            for index in self.pairs_of_part(part) {
                let (pair, link) = (&self.pairs.all[index as usize], self.pairs.link(index));
                assert!(self.pairs.contains(pair.parts) && self.may_collide(pair.parts), "a pair may collide");
                assert_eq!(link.bodies, pair.parts.map(|part| self.parts[part].body), "a link names its pair's bodies");
                let has_awake_body = link.bodies.iter().any(|&body| self.awake.seats[body] != NONE);
                assert!(self.pairs.is_awake(index) || !has_awake_body, "an awake body's pairs are awake");
                let first = link.manifolds as usize;
                blocks.extend((pair.parts[0] == part).then_some([first, first + pair.room()]));
            }
        }
        blocks.sort_unstable();
        assert_eq!(blocks.len(), self.pairs.count(), "each pair is in its parts' lists");
        assert!(blocks.windows(2).all(|two| two[0][1] <= two[1][0]), "each pair has manifolds of its own");
    }
}
