//! Typed runs of numbers in buffers. Every range is checked before it is read.

use plummet_core::Result;

use super::container::File;
use super::schema::{Accessor, SparsePart};
use super::{invalid, item};

/// An accessor with no buffer is all zeros, so its length is not bounded by the file's.
const MAX_UNBACKED: usize = 1 << 22;

#[derive(Clone, Copy)]
struct Component {
    bytes: usize,
    /// What stands for 1 when it is normalised.
    unit: f64,
    decode: fn(&[u8]) -> f64,
}

impl Component {
    fn of(code: u32) -> Result<Self> {
        let (bytes, unit, decode): (_, _, fn(&[u8]) -> f64) = match code {
            5120 => (1, 127.0, |b| b[0].cast_signed().into()),
            5121 => (1, 255.0, |b| b[0].into()),
            5122 => (2, 32_767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, 65_535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
            5125 => (4, u32::MAX.into(), |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            5126 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            _ => return Err(invalid(format!("{code} is no component type"))),
        };
        Ok(Self { bytes, unit, decode })
    }
}

impl File<'_> {
    /// An accessor's elements, which must have `N` components.
    pub fn elements<const N: usize>(&self, index: usize) -> Result<Vec<[f64; N]>> {
        let accessor = item(&self.root.accessors, "accessor", index)?;
        self.unpack(accessor).map_err(|error| error.about(format_args!("accessor {index}")))
    }

    fn unpack<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f64; N]>> {
        if !matches!((accessor.kind.as_str(), N), ("SCALAR", 1) | ("VEC3", 3) | ("VEC4", 4) | ("MAT4", 16)) {
            return Err(invalid(format!("it is a {}, where {N} numbers are needed", accessor.kind)));
        }
        let component = Component::of(accessor.component_type)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => self.run(view, accessor.byte_offset, accessor.count, component)?,
            None if accessor.count > MAX_UNBACKED => return Err(invalid("it is very long, and has no buffer")),
            None => self.spend(N * accessor.count).map(|()| vec![[0.0; N]; accessor.count])?,
        };
        if let Some(sparse) = &accessor.sparse {
            let SparsePart { buffer_view, byte_offset, component_type } = sparse.indices;
            let places = self.run::<1>(buffer_view, byte_offset, sparse.count, Component::of(component_type)?)?;
            let values = self.run(sparse.values.buffer_view, sparse.values.byte_offset, sparse.count, component)?;
            for ([place], value) in places.into_iter().zip(values) {
                *elements.get_mut(place as usize).ok_or_else(|| invalid(format!("it has no element {place}")))? = value;
            }
        }
        if accessor.normalized && component.unit > 1.0 {
            elements.as_flattened_mut().iter_mut().for_each(|number| *number = (*number / component.unit).max(-1.0));
        }
        Ok(elements)
    }

    fn run<const N: usize>(&self, index: usize, offset: usize, count: usize, of: Component) -> Result<Vec<[f64; N]>> {
        let view = item(&self.root.buffer_views, "buffer view", index)?;
        let bytes = self.buffer(view.buffer)?.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        let bytes = bytes.ok_or_else(|| invalid(format!("buffer view {index} runs past the end of its buffer")))?;
        let size = N * of.bytes;
        let stride = view.byte_stride.filter(|&stride| stride > 0).unwrap_or(size);
        let end = count.saturating_sub(1).saturating_mul(stride).saturating_add(size).saturating_add(offset);
        if stride < size || (count > 0 && end > bytes.len()) {
            return Err(invalid(format!("its {count} elements do not fit in buffer view {index}")));
        }
        self.spend(N * count)?;
        let element = |i: usize| std::array::from_fn(|j| (of.decode)(&bytes[offset + i * stride + j * of.bytes..]));
        Ok((0..count).map(element).collect())
    }
}
