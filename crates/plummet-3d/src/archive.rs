//! What a 3D world brings to snapshots.

use crate::extras::Extras;
use crate::kernels::joint::archive as joint;
use crate::names::*;
use crate::shape::archive as shape;
use crate::{ragdoll, soft, tensegrity, vehicle, water};
use plummet_core::rigid::archive::{Archive, Mechanism};
use plummet_core::snapshot::{Reader, Writer};

impl Archive for Dimension {
    type ShapeRecord = shape::Record;
    type JointExtra = joint::Extra;

    fn shape_address(shape: &Shape) -> usize {
        shape.address()
    }

    fn describe_shape(shape: &Shape, member: &mut dyn FnMut(&Shape) -> u32) -> shape::Record {
        shape::Record::of(shape, member)
    }

    fn build_shape(record: shape::Record, member: &mut dyn FnMut(u32) -> Result<Shape>, units: Units) -> Result<Shape> {
        Ok(record.build(member)?.measured_in(units))
    }

    fn stand_in() -> Shape {
        Shape::sphere(0.1)
    }

    fn describe_joint(joint: &JointData) -> (Mechanism, joint::Extra) {
        joint.describe()
    }

    fn build_joint(mechanism: Mechanism, extra: joint::Extra) -> Result<JointData> {
        JointData::restore(&mechanism, extra)
    }

    fn write_extras(state: &State, sections: &mut Writer) -> Vec<(&'static str, usize)> {
        let Extras { waters, tensegrities, fleet, ragdolls, softs, .. } = &state.extras;
        water::archive::write(waters, sections);
        tensegrity::archive::write(tensegrities, sections);
        vehicle::archive::write(fleet, sections);
        soft::archive::write(softs, sections);
        ragdoll::archive::write(ragdolls, sections);
        vec![
            ("pools", waters.pools.count()),
            ("tensegrities", tensegrities.count()),
            ("vehicles", fleet.count()),
            ("ragdolls", ragdolls.count()),
            ("soft_bodies", softs.all.count()),
        ]
    }

    fn read_extras(state: &mut State, sections: &mut Reader) -> Result<()> {
        state.extras.waters = water::archive::read(sections)?;
        state.extras.tensegrities = tensegrity::archive::read(sections)?;
        state.extras.fleet = vehicle::archive::read(state, sections)?;
        ragdoll::archive::read(state, sections)?;
        soft::archive::read(state, sections)
    }
}
