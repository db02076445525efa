//! Joints, with their frames, limits and drives.

use glam::{DQuat, DVec3};
use plummet_core::Result;

use super::transform::quaternion;
use super::{Reader, hinges};
use crate::usd::model::{Drive, Frame, Freedom, Joint, JointKind, Motion, Units};
use crate::usd::stage::Prim;

pub(super) const JOINT_TYPES: [&str; 6] = [
    "PhysicsJoint",
    "PhysicsDistanceJoint",
    "PhysicsFixedJoint",
    "PhysicsPrismaticJoint",
    "PhysicsRevoluteJoint",
    "PhysicsSphericalJoint",
];

const SIX_AXES: [&str; 6] = ["transX", "transY", "transZ", "rotX", "rotY", "rotZ"];

/// Turns a frame so that X is the joint's axis, and Y the axis after it.
const AXIS_FIRST: [DQuat; 3] =
    [DQuat::IDENTITY, DQuat::from_xyzw(0.5, 0.5, 0.5, 0.5), DQuat::from_xyzw(-0.5, -0.5, -0.5, 0.5)];

/// A wider gap between a joint's two frames, in metres, is more than rounding in the file.
const NOTABLE_GAP: f64 = 0.01;

impl Reader<'_> {
    pub(super) fn read_joints(&mut self) -> Result<()> {
        let mut joints = Vec::new();
        for (index, prim) in self.stage.prims.iter().enumerate() {
            if JOINT_TYPES.contains(&prim.type_name.as_str()) {
                self.model.joint_paths.push(prim.path.clone());
                if prim.flag("physics:jointEnabled", true)? {
                    joints.extend(self.joint(index)?);
                }
            }
        }
        self.model.joints = hinges::join_stacked(joints, &mut self.warnings);
        Ok(())
    }

    fn joint(&mut self, index: usize) -> Result<Option<Joint>> {
        let prim = &self.stage.prims[index];
        let (Some(first), Some(second)) = (self.joint_end(index, 0)?, self.joint_end(index, 1)?) else {
            return Ok(None);
        };
        let bodies = [first.0, second.0];
        let is_static = |body: &Option<usize>| body.is_none_or(|body| self.model.bodies[body].motion == Motion::Static);
        if bodies[0] == bodies[1] || bodies.iter().all(is_static) {
            self.warn(index, "the joint is left out: it does not connect a moving body to anything else");
            return Ok(None);
        }
        if prim.bound("physics:breakForce")?.or(prim.bound("physics:breakTorque")?).is_some() {
            self.warn(index, "breakForce and breakTorque are ignored: the joint never breaks");
        }
        let kind = self.joint_kind(index)?;
        let has_axis = matches!(kind, JointKind::Hinge(_) | JointKind::Slider(_) | JointKind::Ball(_));
        let axis = if has_axis { prim.axis("physics:axis", 0)? } else { 0 };
        let joint = Joint {
            paths: vec![prim.path.clone()],
            bodies,
            frames: [first.1, second.1].map(|frame| frame.turned(AXIS_FIRST[axis])),
            kind,
            collide: prim.flag("physics:collisionEnabled", false)?,
        };
        let gap = self.gap(&joint);
        if gap > NOTABLE_GAP {
            self.warn(index, format!("the joint's two frames start {gap:.3} m apart, and are pulled together"));
        }
        Ok(Some(joint))
    }

    /// The body at one end, or the world, and the joint's frame in it. `None` if the target is missing.
    fn joint_end(&mut self, joint: usize, end: usize) -> Result<Option<(Option<usize>, Frame)>> {
        let (prim, units) = (&self.stage.prims[joint], self.model.units);
        let position = DVec3::from(prim.finite(&format!("physics:localPos{end}"))?.unwrap_or_default());
        let rotation = quaternion(prim, &format!("physics:localRot{end}"))?;
        let Some(path) = prim.targets(&format!("physics:body{end}")).first().filter(|path| *path != "/") else {
            let rotation = DQuat::from_mat3(&units.upright()) * rotation;
            return Ok(Some((None, Frame { position: units.to_world().transform_point3(position), rotation })));
        };
        let Some(target) = self.stage.find(path) else {
            self.warn(joint, format!("the joint is left out: its body {path} is missing or inactive"));
            return Ok(None);
        };
        let placement = self.placement(target)?;
        let in_world = placement.frame * Frame { position: placement.stretch * position, rotation };
        let body = self.body_of[target];
        Ok(Some((body, self.frame_of(body).inverse() * in_world)))
    }

    fn frame_of(&self, body: Option<usize>) -> Frame {
        body.map_or(Frame::IDENTITY, |body| self.model.bodies[body].frame)
    }

    /// How far apart the frames start along the axes that the joint locks.
    fn gap(&self, joint: &Joint) -> f64 {
        let [first, second] = [0, 1].map(|end| self.frame_of(joint.bodies[end]) * joint.frames[end]);
        let locked = match &joint.kind {
            JointKind::Distance { .. } => [false; 3],
            JointKind::Slider(along) => [along.locked, true, true],
            JointKind::SixAxis(axes) => [0, 1, 2].map(|axis| axes[axis].locked),
            _ => [true; 3],
        };
        DVec3::select(locked.into(), first.inverse().apply(second.position), DVec3::ZERO).length()
    }

    fn joint_kind(&mut self, index: usize) -> Result<JointKind> {
        let prim = &self.stage.prims[index];
        let mut axes = Axes { prim, units: self.model.units, used: Vec::new() };
        let unless_negative = |name| prim.bound(name).map(|bound| bound.filter(|bound| *bound >= 0.0));
        let kind = match prim.type_name.as_str() {
            "PhysicsFixedJoint" => JointKind::Weld,
            "PhysicsRevoluteJoint" => JointKind::Hinge(axes.only("angular")?),
            "PhysicsPrismaticJoint" => JointKind::Slider(axes.only("linear")?),
            "PhysicsSphericalJoint" => {
                // Opening towards Y is a turn about Z.
                let cone = [unless_negative("physics:coneAngle1Limit")?, unless_negative("physics:coneAngle0Limit")?];
                JointKind::Ball(cone.map(|angle| angle.map(f64::to_radians)))
            }
            "PhysicsDistanceJoint" => {
                let range = [unless_negative("physics:minDistance")?, unless_negative("physics:maxDistance")?];
                let [min, max] = range.map(|length| length.map(|length| length * self.model.units.metres));
                if min.zip(max).is_some_and(|(min, max)| min > max) {
                    return Err(prim.fault("physics:minDistance", "is greater than physics:maxDistance"));
                }
                JointKind::Distance { min, max, drive: axes.drive("linear")? }
            }
            _ => JointKind::SixAxis(axes.all_six()?),
        };
        let is_per_axis =
            |schema: &&String| schema.starts_with("PhysicsLimitAPI") || schema.starts_with("PhysicsDriveAPI");
        for schema in prim.schemas.iter().filter(is_per_axis).filter(|schema| !axes.used.contains(schema)) {
            self.warn(index, format!("{schema} is ignored on a {}", prim.type_name));
        }
        Ok(kind)
    }
}

/// Reads the limits and drives of one joint.
struct Axes<'a> {
    prim: &'a Prim,
    units: Units,
    /// The schemas that have been looked for.
    used: Vec<String>,
}

impl Axes<'_> {
    fn applies(&mut self, schema: String) -> bool {
        let applied = self.prim.has(&schema);
        self.used.push(schema);
        applied
    }

    /// The one axis of a hinge or a slider.
    fn only(&mut self, axis: &str) -> Result<Freedom> {
        self.freedom(axis, self.prim.bound("physics:lowerLimit")?, self.prim.bound("physics:upperLimit")?)
    }

    fn all_six(&mut self) -> Result<Box<[Freedom; 6]>> {
        let mut freedoms = [Freedom::default(); 6];
        for (freedom, axis) in freedoms.iter_mut().zip(SIX_AXES) {
            let limited = self.applies(format!("PhysicsLimitAPI:{axis}"));
            let bound =
                |side| if limited { self.prim.bound(&format!("limit:{axis}:physics:{side}")) } else { Ok(None) };
            let (low, high) = (bound("low")?, bound("high")?);
            *freedom = self.freedom(axis, low, high)?;
        }
        Ok(Box::new(freedoms))
    }

    fn freedom(&mut self, axis: &str, low: Option<f64>, high: Option<f64>) -> Result<Freedom> {
        let drive = self.drive(axis)?;
        if low.zip(high).is_some_and(|(low, high)| low > high || (low == 0.0 && high == 0.0)) {
            return Ok(Freedom::LOCKED);
        }
        let [low, high] = [low, high].map(|bound| bound.map(|bound| bound * self.unit(axis)));
        Ok(Freedom { locked: false, low, high, drive })
    }

    /// What a position along or about the axis is counted in.
    fn unit(&self, axis: &str) -> f64 {
        if is_angular(axis) { 1_f64.to_radians() } else { self.units.metres }
    }

    fn drive(&mut self, axis: &str) -> Result<Option<Drive>> {
        if !self.applies(format!("PhysicsDriveAPI:{axis}")) {
            return Ok(None);
        }
        let (prim, units, unit) = (self.prim, self.units, self.unit(axis));
        let name = |attribute| format!("drive:{axis}:physics:{attribute}");
        let per_mass = match prim.token(&name("type"))?.unwrap_or("force") {
            "force" => false,
            "acceleration" => true,
            other => return Err(prim.fault(&name("type"), format_args!("is \"{other}\", not force or acceleration"))),
        };
        let force = if is_angular(axis) { units.moment() } else { units.kilograms * units.metres };
        let acceleration = if is_angular(axis) { 1.0 } else { units.metres };
        let gain = if per_mass { acceleration } else { force } / unit;
        let drive = Drive {
            position: prim.number(&name("targetPosition"), 0.0)? * unit,
            velocity: prim.number(&name("targetVelocity"), 0.0)? * unit,
            stiffness: prim.amount(&name("stiffness"), 0.0)? * gain,
            damping: prim.amount(&name("damping"), 0.0)? * gain,
            max_force: prim.bound(&name("maxForce"))?.filter(|most| *most >= 0.0).map(|most| most * force),
            per_mass,
        };
        let pushes = (drive.stiffness > 0.0 || drive.damping > 0.0) && drive.max_force != Some(0.0);
        Ok(pushes.then_some(drive))
    }
}

fn is_angular(axis: &str) -> bool {
    axis == "angular" || axis.starts_with("rot")
}
