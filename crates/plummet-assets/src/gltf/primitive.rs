//! One primitive of a mesh, as triangles.

use glam::{DAffine3, DVec3};
use plummet_3d::Shape;
use plummet_core::Result;

use super::container::File;
use super::invalid;
use super::schema::Primitive;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// What is done to a mesh's vertices before they become a shape.
pub struct Deformation<'a> {
    /// Of the morph targets.
    pub weights: &'a [f64],
    /// Each joint's share of a skin, which takes the place of `stretch`.
    pub joints: Option<Vec<DAffine3>>,
    pub stretch: DAffine3,
}

pub struct Surface {
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl File<'_> {
    /// The shape and how many triangles it has; `None` if there is no surface to touch.
    pub fn shape(&self, primitive: &Primitive, deformation: &Deformation) -> Result<Option<(Shape, usize)>> {
        let Some(Surface { vertices, triangles }) = self.surface(primitive, deformation)? else { return Ok(None) };
        let count = triangles.len();
        Ok(Some((Shape::mesh(vertices.iter().map(|vertex| vertex.as_vec3().to_array()), triangles)?, count)))
    }

    /// `None` if the primitive has no area.
    pub fn surface(&self, primitive: &Primitive, deformation: &Deformation) -> Result<Option<Surface>> {
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        let Some(&positions) = primitive.attributes.get("POSITION").filter(|_| mode >= TRIANGLES) else {
            return Ok(None);
        };
        let vertices = self.vertices(primitive, positions, deformation)?;
        let corners: Vec<u32> = match primitive.indices {
            Some(indices) => self.elements(indices)?.into_iter().map(|[index]| index as u32).collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        if let Some(corner) = corners.iter().find(|&&corner| corner as usize >= vertices.len()) {
            return Err(invalid(format!("an index names vertex {corner} of {}", vertices.len())));
        }
        let mut triangles = triangles(mode, &corners)?;
        if deformation.stretch.matrix3.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let is_flat = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| vertices[corner as usize]);
            (b - a).cross(c - a) == DVec3::ZERO
        };
        Ok((!triangles.iter().all(is_flat)).then_some(Surface { vertices, triangles }))
    }

    fn vertices(&self, primitive: &Primitive, positions: usize, deformation: &Deformation) -> Result<Vec<DVec3>> {
        let mut vertices: Vec<DVec3> = self.elements(positions)?.into_iter().map(DVec3::from_array).collect();
        for (target, &weight) in primitive.targets.iter().zip(deformation.weights) {
            if let Some(&shifts) = target.get("POSITION").filter(|_| weight != 0.0) {
                let shifts = self.per_vertex(shifts, vertices.len())?;
                vertices
                    .iter_mut()
                    .zip(shifts)
                    .for_each(|(vertex, shift)| *vertex += DVec3::from_array(shift) * weight);
            }
        }
        match &deformation.joints {
            Some(joints) if primitive.attributes.contains_key("JOINTS_0") => self.skinned(primitive, &vertices, joints),
            _ => Ok(vertices.into_iter().map(|vertex| deformation.stretch.transform_point3(vertex)).collect()),
        }
    }

    fn skinned(&self, primitive: &Primitive, vertices: &[DVec3], joints: &[DAffine3]) -> Result<Vec<DVec3>> {
        let mut sums = vec![(DVec3::ZERO, 0.0); vertices.len()];
        for (vertex, joint, weight) in self.influences(primitive, vertices.len())? {
            let moved = super::item(joints, "joint", joint)?.transform_point3(vertices[vertex]);
            sums[vertex] = (sums[vertex].0 + moved * weight, sums[vertex].1 + weight);
        }
        let blend = |((sum, weight), &vertex): ((DVec3, f64), _)| if weight == 0.0 { vertex } else { sum / weight };
        Ok(sums.into_iter().zip(vertices).map(blend).collect())
    }

    /// Each pull on one of `count` vertices: the vertex, the joint's number in the skin, and the weight.
    pub fn influences(&self, primitive: &Primitive, count: usize) -> Result<Vec<(usize, usize, f64)>> {
        let attribute = |name: &str, set: usize| primitive.attributes.get(&format!("{name}_{set}")).copied();
        let mut all = Vec::new();
        for (indices, weights) in (0..).map_while(|set| attribute("JOINTS", set).zip(attribute("WEIGHTS", set))) {
            let [indices, weights] = [indices, weights].map(|accessor| self.per_vertex::<4>(accessor, count));
            let pulls = indices?.into_iter().flatten().zip(weights?.into_iter().flatten()).enumerate();
            all.extend(
                pulls.map(|(at, (joint, weight))| (at / 4, joint as usize, weight)).filter(|pull| pull.2 != 0.0),
            );
        }
        Ok(all)
    }

    fn per_vertex<const N: usize>(&self, accessor: usize, count: usize) -> Result<Vec<[f64; N]>> {
        let elements = Some(self.elements(accessor)?).filter(|elements| elements.len() == count);
        elements.ok_or_else(|| invalid(format!("accessor {accessor} is not as long as the {count} vertices")))
    }
}

fn triangles(mode: u32, corners: &[u32]) -> Result<Vec<[u32; 3]>> {
    let threes = corners.windows(3).enumerate();
    match mode {
        TRIANGLES if corners.len().is_multiple_of(3) => Ok(corners.as_chunks().0.to_vec()),
        TRIANGLES => Err(invalid(format!("{} corners do not make whole triangles", corners.len()))),
        STRIP => Ok(threes.map(|(i, three)| [three[0], three[1 + i % 2], three[2 - i % 2]]).collect()),
        FAN => Ok(corners.windows(3).map(|three| [three[1], three[2], corners[0]]).collect()),
        _ => Err(invalid(format!("{mode} is no primitive mode"))),
    }
}
