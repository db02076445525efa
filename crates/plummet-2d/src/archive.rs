//! What a 2D world brings to snapshots.

use crate::extras::Extras;
use crate::kernels::joint::archive as joint;
use crate::names::*;
use crate::shape::archive as shape;
use crate::soft;
use plummet_core::rigid::archive::{Archive, Mechanism};
use plummet_core::snapshot::{Reader, Tag, Writer, ensure};

const BOUNDS: Tag = *b"BNDS";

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
        Shape::circle(0.1)
    }

    fn describe_joint(joint: &JointData) -> (Mechanism, joint::Extra) {
        joint.describe()
    }

    fn build_joint(mechanism: Mechanism, extra: joint::Extra) -> Result<JointData> {
        JointData::restore(&mechanism, extra)
    }

    fn write_extras(state: &State, sections: &mut Writer) -> Vec<(&'static str, usize)> {
        let Extras { bounds, softs } = &state.extras;
        sections.write(BOUNDS, bounds);
        soft::archive::write(softs, sections);
        let particles = state.infos.indices().filter(|&body| state.bodies[body].role.is_particle()).count();
        let springs = state.joints.indices().filter(|&joint| state.joints[joint].data.spring.is_some()).count();
        vec![("particles", particles), ("springs", springs), ("soft_bodies", softs.all.count())]
    }

    fn read_extras(state: &mut State, sections: &mut Reader) -> Result<()> {
        state.extras.bounds = sections.required(BOUNDS)?;
        let encloses =
            |[low, high]: [Point; 2]| low.is_finite() && high.is_finite() && low.x < high.x && low.y < high.y;
        ensure(state.extras.bounds.is_none_or(encloses), "its bounds enclose no area")?;
        let is_particle = |&body: &u32| body != NONE && state.bodies[body].role.is_particle();
        let mut springs =
            state.joints.indices().map(|joint| &state.joints[joint]).filter(|joint| joint.data.spring.is_some());
        ensure(springs.all(|spring| spring.bodies.iter().all(is_particle)), "a spring does not join two particles")?;
        state.extras.softs = soft::archive::read(state, sections)?;
        Ok(())
    }
}
