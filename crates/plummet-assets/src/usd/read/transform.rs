//! Transform stacks, and their split into a rigid frame and a stretch.

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3};
use plummet_core::Result;

use super::Reader;
use crate::usd::model::Frame;
use crate::usd::stage::{Prim, Stage};

const RESET: &str = "!resetXformStack!";

/// Where a prim is.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub frame: Frame,
    /// From the prim's own coordinates to metres in `frame`: scale, mirroring and shear.
    pub stretch: DMat3,
}

impl Placement {
    /// The stretch along each axis. As in USD, a mirrored prim has all three negative.
    pub fn scale(&self) -> DVec3 {
        let DMat3 { x_axis, y_axis, z_axis } = self.stretch;
        DVec3::new(x_axis.length(), y_axis.length(), z_axis.length()) * x_axis.x.signum()
    }

    pub fn is_sheared(&self) -> bool {
        let [x, y, z] = [0, 1, 2].map(|axis| self.stretch.col(axis).normalize());
        DVec3::new(x.dot(y), y.dot(z), z.dot(x)).abs().max_element() > 1e-4
    }
}

impl Reader<'_> {
    pub(super) fn placement(&self, prim: usize) -> Result<Placement> {
        let DAffine3 { matrix3, translation } = self.transforms[prim].clone()?;
        let determinant = matrix3.determinant();
        let fault = |cause| Err(self.stage.prims[prim].fault("its transform", cause));
        if determinant == 0.0 {
            return fault("has a scale of zero");
        }
        let x = matrix3.x_axis.normalize() * determinant.signum();
        let z = matrix3.x_axis.cross(matrix3.y_axis).normalize();
        let axes = DMat3::from_cols(x, z.cross(x), z);
        if !(determinant.is_finite() && axes.is_finite() && translation.is_finite()) {
            return fault("is out of range");
        }
        let frame = Frame { position: translation, rotation: DQuat::from_mat3(&axes).normalize() };
        Ok(Placement { frame, stretch: axes.transpose() * matrix3 })
    }
}

/// Each prim's transform to the world, given the stage's.
pub(super) fn of_every_prim(stage: &Stage, root: DAffine3) -> Vec<Result<DAffine3>> {
    let mut transforms: Vec<Result<DAffine3>> = Vec::with_capacity(stage.prims.len());
    for prim in &stage.prims {
        let parent = prim.parent.map_or(Ok(root), |parent| transforms[parent].clone());
        transforms.push(stack(prim, parent, root));
    }
    transforms
}

fn stack(prim: &Prim, parent: Result<DAffine3>, root: DAffine3) -> Result<DAffine3> {
    let order = prim.tokens("xformOpOrder")?;
    let (start, ops) = match order.iter().rposition(|op| op == RESET) {
        Some(reset) => (root, &order[reset + 1..]),
        None => (parent?, order),
    };
    ops.iter().try_fold(start, |transform, op| match op.strip_prefix("!invert!") {
        Some(name) => Ok(transform * operation(prim, name)?.inverse()),
        None => Ok(transform * operation(prim, op)?),
    })
}

fn operation(prim: &Prim, name: &str) -> Result<DAffine3> {
    if !prim.authors(name) {
        return Ok(DAffine3::IDENTITY);
    }
    let kind = name.split(':').nth(1).unwrap_or_default();
    let (verb, letters) = kind.split_at(kind.find(['X', 'Y', 'Z']).unwrap_or(kind.len()));
    let axes: Vec<_> = letters.chars().filter_map(|letter| "XYZ".find(letter)).collect();
    let vector = |neutral: DVec3| -> Result<DVec3> {
        let mut vector = neutral;
        match axes[..] {
            [axis] => vector[axis] = prim.number(name, 0.0)?,
            _ => vector = prim.finite(name)?.map_or(neutral, DVec3::from),
        }
        Ok(vector)
    };
    Ok(match (verb, axes.len()) {
        ("translate", 0 | 1) => DAffine3::from_translation(vector(DVec3::ZERO)?),
        ("scale", 0 | 1) => DAffine3::from_scale(vector(DVec3::ONE)?),
        ("rotate", 1 | 3) => {
            // The first letter turns first.
            let degrees = vector(DVec3::ZERO)?;
            DAffine3::from_quat(axes.iter().fold(DQuat::IDENTITY, |sum, &axis| turn(axis, degrees[axis]) * sum))
        }
        ("orient", 0) => DAffine3::from_quat(quaternion(prim, name)?),
        // USD's rows are our columns.
        ("transform", 0) => DAffine3::from_mat4(DMat4::from_cols_array(&prim.finite(name)?.unwrap_or_default())),
        _ => return Err(prim.fault(name, "is not a transform operation")),
    })
}

/// A rotation about X, Y or Z.
pub(super) fn turn(axis: usize, degrees: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(degrees.to_radians() / 2.0);
    let vector = DVec3::AXES[axis] * sine;
    DQuat::from_xyzw(vector.x, vector.y, vector.z, cosine)
}

/// A quaternion attribute. All zeros, like no value, is no rotation.
pub(super) fn quaternion(prim: &Prim, name: &str) -> Result<DQuat> {
    let [w, x, y, z] = prim.finite(name)?.unwrap_or_default();
    let rotation = DQuat::from_xyzw(x, y, z, w);
    Ok(if rotation.length_squared() > 0.0 { rotation.normalize() } else { DQuat::IDENTITY })
}
