//! Joints in a snapshot.

use super::Curve;
use super::data::{JointData, Loads, Rail, Rules};
use crate::JointKind;
use plummet_core::rigid::archive::{AxisRecord, Mechanism, bounded};
use plummet_core::snapshot::{code, decode, ensure};
use plummet_core::{Result, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const KINDS: [JointKind; 9] = [
    JointKind::Weld,
    JointKind::Revolute,
    JointKind::Prismatic,
    JointKind::Ball,
    JointKind::Distance,
    JointKind::SixAxis,
    JointKind::Cable,
    JointKind::Path,
    JointKind::Pulley,
];

#[derive(Serialize, Deserialize)]
pub struct Extra {
    /// One over each half-angle of its cone, and the cone's last torque.
    inverse_cone: [f32; 2],
    cone_load: f32,
    /// By how many places the user's axes are turned among those of the mechanism.
    rolled: u8,
    path: Option<PathRecord>,
}

#[derive(Serialize, Deserialize)]
struct PathRecord {
    points: Vec<Vec3>,
    looping: bool,
    /// In m/s.
    banked_for: f32,
    /// Whether turns are measured from the curve's own frame.
    follows: bool,
    /// Where the body is, counted in points, and in which lap.
    place: [f32; 2],
}

impl PathRecord {
    fn build(self) -> Result<Rail> {
        bounded("a point of a path", self.points.iter().flat_map(|point| point.to_array()), 1e6)?;
        let curve = Curve::checked(&self.points, self.looping, Default::default())?.banked(self.banked_for)?;
        bounded("a place on a path", self.place, 1e9)?;
        Ok(Rail { curve: Arc::new(curve), place: self.place })
    }
}

impl JointData {
    pub fn describe(&self) -> (Mechanism, Extra) {
        let (rules, Loads { holding, driving, .. }) = (self.rules(), self.loads);
        let axis =
            |i: usize| AxisRecord::new(rules.axes[i], self.powered[i], self.friction[i], [holding[i], driving[i]]);
        let mechanism = Mechanism {
            kind: code(&KINDS, self.kind),
            frames: self.frames,
            origin: self.origin,
            axes: (0..rules.axes.len()).map(axis).collect(),
            radial: rules.radial > 0.0,
            cushion: rules.cushion,
            twist: self.twist,
            breaking_load: self.breaking_load(),
            load: self.mean_load,
        };
        let path = self.path.as_ref().map(|&Rail { ref curve, place }| PathRecord {
            points: curve.points.clone(),
            looping: curve.looping,
            banked_for: curve.banked_for,
            follows: rules.tracking > 1.0,
            place,
        });
        (
            mechanism,
            Extra { inverse_cone: rules.inverse_cone, cone_load: self.loads.cone, rolled: self.rolled as u8, path },
        )
    }

    pub fn restore(mechanism: &Mechanism, extra: Extra) -> Result<Self> {
        let (axes, &Mechanism { frames, origin, radial, cushion, .. }) = (mechanism.axes()?, mechanism);
        let (inverse_cone, tracking) =
            (extra.inverse_cone, extra.path.as_ref().map_or(0.0, |path| 1.0 + f32::from(path.follows)));
        bounded("the narrowness of a cone", inverse_cone.map(|inverse| inverse - 500.0), 500.0)?;
        ensure(extra.rolled < 3, "a joint's axes are in no known order")?;
        let rules = Rules { axes: axes.map(AxisRecord::rule), inverse_cone, radial: radial.into(), cushion, tracking };
        let mut joint = Self::new(decode("kind of joint", &KINDS, mechanism.kind)?, frames, origin, rules);
        joint.set_breaking_load(mechanism.breaking_load);
        (joint.powered, joint.friction) = (axes.map(|axis| axis.powered), axes.map(|axis| axis.friction));
        (joint.twist, joint.mean_load) = (mechanism.twist, mechanism.load);
        let [holding, driving] = [0, 1].map(|which| axes.map(|axis| axis.forces[which]));
        (joint.loads, joint.rolled) = (Loads { holding, driving, cone: extra.cone_load }, extra.rolled.into());
        joint.path = extra.path.map(PathRecord::build).transpose()?;
        Ok(joint)
    }
}
