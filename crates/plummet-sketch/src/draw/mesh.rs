//! Triangle meshes to draw.

use super::{Color, Texture};
use crate::render::Tree;
use plummet::d3::SoftMesh;
use plummet_core::math::Aabb;
use plummet_core::{Error, ErrorKind, Result, Vec3};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// Faces whose normals have a larger cosine than this, about 32°, are shaded as one curved surface.
const SMOOTH_COSINE: f32 = 0.85;

/// Triangles to draw, anticlockwise from outside. Clones share the data, and all the copies in a frame are drawn
/// together, so make a mesh once and keep it.
#[derive(Clone, Debug)]
pub struct Mesh(pub(crate) Arc<MeshData>);

#[derive(Clone, Debug)]
pub(crate) struct MeshData {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// For each corner of each triangle.
    pub normals: Vec<[Vec3; 3]>,
    /// Linear, for each vertex.
    pub colors: Option<Vec<Vec3>>,
    pub texture: Option<(Texture, Vec<[f32; 2]>)>,
    pub two_sided: bool,
    pub bounds: Aabb,
    tree: OnceLock<Tree>,
}

impl Mesh {
    /// A mesh that is smooth across gentle folds and keeps its sharp edges.
    pub fn new(
        positions: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let positions: Vec<Vec3> = positions.into_iter().map(Into::into).collect();
        let triangles: Vec<[u32; 3]> = triangles.into_iter().collect();
        if let Some(vertex) = positions.iter().position(|position| !position.is_finite()) {
            return Err(invalid(format!("vertex {vertex} of the mesh is not finite")));
        }
        match triangles.as_flattened().iter().max() {
            None => Err(invalid("the mesh has no triangles".into())),
            Some(&last) if last as usize >= positions.len() => {
                Err(invalid(format!("a triangle names vertex {last}, but the mesh has {}", positions.len())))
            }
            Some(_) => Ok(Self::from_valid(positions, triangles)),
        }
    }

    pub(crate) fn from_valid(positions: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self(Arc::new(MeshData {
            normals: corner_normals(&positions, &triangles),
            bounds: Aabb::of_points(positions.iter().copied()),
            positions,
            triangles,
            colors: None,
            texture: None,
            two_sided: false,
            tree: OnceLock::new(),
        }))
    }

    /// Shades each triangle as the flat face that it is.
    #[must_use]
    pub fn faceted(mut self) -> Self {
        let data = Arc::make_mut(&mut self.0);
        let face = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).try_normalize().unwrap_or(Vec3::Y);
        data.normals = (0..data.triangles.len()).map(|triangle| [face(data.corners(triangle)); 3]).collect();
        self
    }

    /// Shades with these normals, one for each vertex.
    pub fn with_normals(mut self, normals: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        let normals = self.per_vertex("normals", normals.into_iter().map(|normal| normal.into().try_normalize()))?;
        let data = Arc::make_mut(&mut self.0);
        data.normals = data.triangles.iter().map(|triangle| triangle.map(|i| normals[i as usize])).collect();
        Ok(self)
    }

    /// Multiplies the fill by these colours, one for each vertex.
    pub fn with_colors(mut self, colors: impl IntoIterator<Item = impl Into<Color>>) -> Result<Self> {
        let colors = self.per_vertex("colours", colors.into_iter().map(|color| Some(color.into().linear())))?;
        Arc::make_mut(&mut self.0).colors = Some(colors);
        Ok(self)
    }

    /// Multiplies the fill by a texture, given each vertex's place on it.
    pub fn with_texture(mut self, texture: &Texture, uvs: impl IntoIterator<Item = [f32; 2]>) -> Result<Self> {
        let finite = |uv: [f32; 2]| uv.iter().all(|part| part.is_finite()).then_some(uv);
        let uvs = self.per_vertex("texture coordinates", uvs.into_iter().map(finite))?;
        Arc::make_mut(&mut self.0).texture = Some((texture.clone(), uvs));
        Ok(self)
    }

    /// Shows the backs of the triangles too, as cloth and leaves need.
    #[must_use]
    pub fn two_sided(mut self) -> Self {
        Arc::make_mut(&mut self.0).two_sided = true;
        self
    }

    /// The same triangles, colours and texture coordinates, to make a cloth or a pressure body of. The texture itself
    /// is given when that is [drawn](crate::Canvas::textured_soft_body).
    pub fn to_soft(&self) -> Result<SoftMesh> {
        let mut soft = SoftMesh::new(self.0.positions.iter().copied(), self.0.triangles.iter().copied())?;
        if let Some(colors) = &self.0.colors {
            soft = soft.with_colors(colors.iter().map(|color| color.to_array()))?;
        }
        match &self.0.texture {
            Some((_, uvs)) => soft.with_uvs(uvs.iter().copied()),
            None => Ok(soft),
        }
    }

    /// The same for all clones, and for no other mesh while one of them lives.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    fn per_vertex<T>(&self, what: &str, values: impl Iterator<Item = Option<T>>) -> Result<Vec<T>> {
        let vertices = self.0.positions.len();
        match values.take(vertices + 1).collect::<Option<Vec<T>>>() {
            Some(values) if values.len() == vertices => Ok(values),
            Some(_) => Err(invalid(format!("the mesh has {vertices} vertices, and needs as many {what}"))),
            None => Err(invalid(format!("one of the mesh's {what} is not usable"))),
        }
    }
}

impl MeshData {
    #[inline]
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|vertex| self.positions[vertex as usize])
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| Tree::new((0..self.triangles.len()).map(|i| Aabb::of_points(self.corners(i)))))
    }

    /// For formats with one normal to a vertex: each distinct pair of a vertex and its normal, and the triangles' corners
    /// as indices into those.
    pub fn split_at_creases(&self) -> (Vec<(usize, Vec3)>, Vec<u32>) {
        let (mut vertices, mut known) = (Vec::new(), HashMap::new());
        let index = |(&vertex, &normal): (&u32, &Vec3)| {
            *known.entry((vertex, normal.to_array().map(f32::to_bits))).or_insert_with(|| {
                vertices.push((vertex as usize, normal));
                vertices.len() as u32 - 1
            })
        };
        let corners = self.triangles.as_flattened().iter().zip(self.normals.as_flattened()).map(index).collect();
        (vertices, corners)
    }

    /// The vertex colours times the texture, at a point given by the weights of a triangle's corners.
    pub fn tint(&self, triangle: usize, [a, b, c]: [f32; 3]) -> Vec3 {
        let [i, j, k] = self.triangles[triangle].map(|vertex| vertex as usize);
        let color = self.colors.as_ref().map_or(Vec3::ONE, |colors| colors[i] * a + colors[j] * b + colors[k] * c);
        let Some((texture, uvs)) = &self.texture else { return color };
        color.scale(texture.sample([0, 1].map(|axis| uvs[i][axis] * a + uvs[j][axis] * b + uvs[k][axis] * c)))
    }
}

/// Averages the nearly parallel faces round each corner, weighted by their angles there (Thürmer and Wüthrich) and by
/// their areas, which keeps a wide face flat beside its rounded edges.
fn corner_normals(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<[Vec3; 3]> {
    let mut around = vec![Vec::new(); positions.len()];
    let mut faces = Vec::with_capacity(triangles.len());
    for triangle in triangles {
        let corners = triangle.map(|vertex| positions[vertex as usize]);
        let area = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let normal = area.try_normalize();
        faces.push(normal.unwrap_or(Vec3::Y));
        let Some(normal) = normal else { continue };
        for i in 0..3 {
            let (next, previous) = (corners[(i + 1) % 3] - corners[i], corners[(i + 2) % 3] - corners[i]);
            let angle = libm::atan2f(next.cross(previous).length(), next.dot(previous));
            around[triangle[i] as usize].push((normal, angle * area.length()));
        }
    }
    let smooth = |face: Vec3, vertex: u32| {
        let alike = around[vertex as usize].iter().filter(|(normal, _)| normal.dot(face) > SMOOTH_COSINE);
        let largest = alike.clone().fold(0.0, |largest, &(_, weight)| weight.max(largest));
        alike
            .fold(Vec3::ZERO, |sum, &(normal, weight)| sum + normal * (weight / largest))
            .try_normalize()
            .unwrap_or(face)
    };
    triangles.iter().zip(faces).map(|(triangle, face)| triangle.map(|vertex| smooth(face, vertex))).collect()
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidShape, message)
}
