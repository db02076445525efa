//! Joints in a snapshot.

use super::data::{JointData, Loads, Rules};
use crate::JointKind;
use plummet_core::Result;
use plummet_core::rigid::archive::{AxisRecord, Mechanism, bounded};
use plummet_core::snapshot::{code, decode};
use serde::{Deserialize, Serialize};

const KINDS: [JointKind; 7] = [
    JointKind::Weld,
    JointKind::Revolute,
    JointKind::Prismatic,
    JointKind::Distance,
    JointKind::ThreeAxis,
    JointKind::Cable,
    JointKind::Pulley,
];

#[derive(Serialize, Deserialize)]
pub struct Extra {
    /// If it is a spring between particles: its rest length and its stiffness.
    spring: Option<[f32; 2]>,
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
        (mechanism, Extra { spring: self.spring })
    }

    pub fn restore(mechanism: &Mechanism, extra: Extra) -> Result<Self> {
        let (axes, &Mechanism { frames, origin, radial, cushion, .. }) = (mechanism.axes()?, mechanism);
        bounded("a spring's length or stiffness", extra.spring.into_iter().flatten(), 1e6)?;
        let rules = Rules { axes: axes.map(AxisRecord::rule), radial: radial.into(), cushion };
        let mut joint = Self::new(decode("kind of joint", &KINDS, mechanism.kind)?, frames, origin, rules);
        joint.set_breaking_load(mechanism.breaking_load);
        (joint.powered, joint.friction) = (axes.map(|axis| axis.powered), axes.map(|axis| axis.friction));
        (joint.twist, joint.mean_load) = (mechanism.twist, mechanism.load);
        let [holding, driving] = [0, 1].map(|which| axes.map(|axis| axis.forces[which]));
        (joint.loads, joint.spring) = (Loads { holding, driving }, extra.spring);
        Ok(joint)
    }
}
