//! The triangles that a soft body is made of.

use super::form::Form;
use crate::Shape;
use plummet_core::check::{self, MAX_OFFSET};
use plummet_core::{Error, ErrorKind, Result, Vec3};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// The most vertices of a mesh or a rope.
pub(super) const MAX_VERTICES: usize = 1 << 20;

/// Triangles with optional colours and texture coordinates. Clones share the data, and the work of preparing it.
#[derive(Clone)]
pub struct SoftMesh(Arc<Data>);

#[derive(Clone, Default)]
struct Data {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    colors: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    prepared: OnceLock<Result<(Shape, Arc<Form>)>>,
}

fn check_count(count: usize) -> Result<()> {
    if count > MAX_VERTICES {
        return Err(Error::new(ErrorKind::LimitExceeded, format!("a soft body has at most {MAX_VERTICES} vertices")));
    }
    Ok(())
}

impl SoftMesh {
    /// From vertices and their triangles, or an error that names the vertex or the index that is wrong.
    pub fn new(
        positions: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let positions: Vec<Vec3> = positions.into_iter().take(MAX_VERTICES + 1).map(Into::into).collect();
        check_count(positions.len())?;
        for (index, &position) in positions.iter().enumerate() {
            check::vector("its position", position, MAX_OFFSET)
                .map_err(|error| error.about(format_args!("vertex {index}")))?;
        }
        let triangles = Vec::from_iter(triangles);
        if let Some(index) = triangles.as_flattened().iter().find(|&&index| index as usize >= positions.len()) {
            let message = format!("a triangle names vertex {index}, but there are {}", positions.len());
            return Err(Error::new(ErrorKind::InvalidShape, message));
        }
        Ok(Self(Arc::new(Data { positions, triangles, ..Data::default() })))
    }

    /// A level sheet about the origin, facing up, with so many cells along x and along z. Its vertices go row by row
    /// from the least x and z, and have texture coordinates from 0 to 1.
    pub fn plane(width: f32, depth: f32, [columns, rows]: [u32; 2]) -> Result<Self> {
        check::positive("the width", width).and(check::positive("the depth", depth))?;
        check::positive("the number of cells", columns.min(rows) as f32)?;
        check_count(
            usize::try_from((u64::from(columns) + 1).saturating_mul(u64::from(rows) + 1)).unwrap_or(usize::MAX),
        )?;
        let uvs = (0..=rows)
            .flat_map(|row| (0..=columns).map(move |i| [i as f32 / columns as f32, row as f32 / rows as f32]));
        let cells =
            (0..rows).flat_map(|row| (0..columns).map(move |column| (row * (columns + 1) + column, row + column)));
        // The diagonals alternate, so that it folds alike both ways.
        let triangles = cells.flat_map(|(a, parity)| {
            let [b, c, d] = [a + columns + 1, a + columns + 2, a + 1];
            if parity % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
        });
        Self::new(uvs.clone().map(|[u, v]| [(u - 0.5) * width, 0.0, (v - 0.5) * depth]), triangles)?.with_uvs(uvs)
    }

    /// A closed ball about the origin: an icosahedron whose triangles are each cut in four so many times, up to 7.
    pub fn icosphere(radius: f32, subdivisions: u32) -> Result<Self> {
        check::positive("the radius", radius).and(check::within("the subdivisions", subdivisions as f32, 0.0, 7.0))?;
        let (mut points, mut triangles) = icosahedron();
        for _ in 0..subdivisions {
            let mut middles = BTreeMap::new();
            let mut middle = |a: u32, b: u32| {
                *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                    points.push((points[a as usize] + points[b as usize]).normalize());
                    points.len() as u32 - 1
                })
            };
            let quarters = triangles.iter().flat_map(|&[a, b, c]| {
                let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
                [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
            });
            triangles = quarters.collect();
        }
        Self::new(points.into_iter().map(|point| point * radius), triangles)
    }

    /// Gives each vertex a linear red, green and blue.
    pub fn with_colors(mut self, colors: impl IntoIterator<Item = [f32; 3]>) -> Result<Self> {
        Arc::make_mut(&mut self.0).colors = self.for_each_vertex("colours", colors)?;
        Ok(self)
    }

    /// Gives each vertex texture coordinates.
    pub fn with_uvs(mut self, uvs: impl IntoIterator<Item = [f32; 2]>) -> Result<Self> {
        Arc::make_mut(&mut self.0).uvs = self.for_each_vertex("texture coordinates", uvs)?;
        Ok(self)
    }

    fn for_each_vertex<T>(&self, what: &str, values: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
        let count = self.0.positions.len();
        let values: Vec<T> = values.into_iter().take(count + 1).collect();
        if values.len() == count {
            Ok(values)
        } else {
            Err(check::invalid(format!("{count} vertices need as many {what}")))
        }
    }

    /// As given.
    pub fn positions(&self) -> &[Vec3] {
        &self.0.positions
    }

    /// As given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }

    /// One for each vertex, or none at all.
    pub fn colors(&self) -> &[[f32; 3]] {
        &self.0.colors
    }

    /// One for each vertex, or none at all.
    pub fn uvs(&self) -> &[[f32; 2]] {
        &self.0.uvs
    }

    /// The same triangles as a rigid mesh, which is what a [restore](crate::World::restore_with) asks for by an
    /// [asset's](super::SoftBody::asset) name. It fails if no triangle has any area.
    pub fn shape(&self) -> Result<Shape> {
        self.prepared().map(|(shape, _)| shape)
    }

    pub(super) fn prepared(&self) -> Result<(Shape, Arc<Form>)> {
        let prepare = || {
            let shape = Shape::mesh(self.positions().iter().copied(), self.triangles().iter().copied())?;
            Ok((shape, Arc::new(Form::sheet(self.positions(), self.triangles())?)))
        };
        self.0.prepared.get_or_init(prepare).clone()
    }
}

impl std::fmt::Debug for SoftMesh {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "SoftMesh({} vertices, {} triangles)", self.positions().len(), self.triangles().len())
    }
}

/// Of radius 1. Its corners are those of three golden rectangles, and its faces the triples of neighbours among them.
fn icosahedron() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let golden = 0.5 * (1.0 + 5f32.sqrt());
    let signs = [[1.0, golden], [1.0, -golden], [-1.0, golden], [-1.0, -golden]].into_iter();
    let points: Vec<Vec3> =
        signs.flat_map(|[a, b]| [[0.0, a, b], [b, 0.0, a], [a, b, 0.0]]).map(|it| Vec3::from(it).normalize()).collect();
    let triples = (0..12).flat_map(|a| (a + 1..12).flat_map(move |b| (a + 1..12).map(move |c| [a, b, c])));
    let is_face = |triple: &[u32; 3]| {
        let [a, b, c] = triple.map(|corner| points[corner as usize]);
        [a.dot(b), b.dot(c), c.dot(a), a.cross(b).dot(c)].iter().all(|&measure| measure > 0.1)
    };
    let faces = triples.filter(is_face).collect();
    (points, faces)
}
