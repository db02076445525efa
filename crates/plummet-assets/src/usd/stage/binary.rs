//! Checks the counts in a binary ("crate") layer.
//!
//! `openusd` allocates whatever a count asks for, and follows nested values wherever they point. A failed
//! allocation or a full stack ends the process, so this walks the same structure first, allocating nothing.

use std::io::Cursor;

use openusd::usdc::CrateFile;
use plummet_core::Result;

use super::{MAX_DEPTH, damaged, invalid, too_deep};

/// The most integers that one byte can stand for: two bits each, then LZ4 at its best.
const MAX_EXPANSION: u64 = 4 * 255;
/// The most items in any one table or array.
const MAX_COUNT: u64 = 1 << 27;

// A value is described by 64 bits: flags, a type code, and the value itself or its offset in the file.
const ARRAY: u64 = 1 << 63;
const INLINED: u64 = 1 << 62;
const COMPRESSED: u64 = 1 << 61;
const OFFSET: u64 = (1 << 48) - 1;

mod code {
    pub const HALF: u8 = 7;
    pub const DOUBLE: u8 = 9;
    pub const DICTIONARY: u8 = 31;
    pub const TOKEN_LIST_OP: u8 = 32;
    pub const PATH_LIST_OP: u8 = 34;
    pub const REFERENCE_LIST_OP: u8 = 35;
    pub const INT_LIST_OP: u8 = 36;
    pub const INT64_LIST_OP: u8 = 37;
    pub const UINT_LIST_OP: u8 = 38;
    pub const UINT64_LIST_OP: u8 = 39;
    pub const PATH_VECTOR: u8 = 40;
    pub const TOKEN_VECTOR: u8 = 41;
    pub const VARIANT_SELECTIONS: u8 = 45;
    pub const TIME_SAMPLES: u8 = 46;
    pub const DOUBLE_VECTOR: u8 = 48;
    pub const STRING_VECTOR: u8 = 50;
    pub const UNREGISTERED_LIST_OP: u8 = 54;
    pub const PAYLOAD_LIST_OP: u8 = 55;
    pub const TIME_CODE: u8 = 56;
    pub const RELOCATES: u8 = 58;
}

pub(super) fn check(bytes: &[u8]) -> Result<()> {
    let start = Reader { bytes, position: 0, minor_version: 0 };
    let [major, minor_version] = start.at(8).take()?;
    if major != 0 || !(4..=12).contains(&minor_version) {
        return Err(invalid(format!("its binary format is {major}.{minor_version}; only 0.4 to 0.12 can be read")));
    }
    let file = Reader { minor_version, ..start };
    file.at(file.at(16).long()?).sections()?;
    let mut tables = CrateFile::open(Cursor::new(bytes)).map_err(damaged)?;
    for field in tables.fields.clone() {
        let value = field.value_rep.0;
        file.value(value, 0)?;
        // While composing, `openusd` passes over lists of children and arcs that it cannot decode.
        if matches!(type_code(value), code::TOKEN_LIST_OP..=code::VARIANT_SELECTIONS | code::PAYLOAD_LIST_OP) {
            tables.value(field.value_rep).map_err(damaged)?;
        }
    }
    Ok(())
}

fn type_code(value: u64) -> u8 {
    (value >> 48) as u8
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    bytes: &'a [u8],
    position: u64,
    minor_version: u8,
}

impl Reader<'_> {
    fn at(self, position: u64) -> Self {
        Self { position, ..self }
    }

    fn left(&self) -> u64 {
        (self.bytes.len() as u64).saturating_sub(self.position)
    }

    fn skip(&mut self, length: u64) -> Result<()> {
        if length > self.left() {
            return Err(damaged(format_args!("the data at byte {} runs past the end", self.position)));
        }
        self.position += length;
        Ok(())
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.skip(N as u64)?;
        let start = self.position as usize - N;
        Ok(std::array::from_fn(|i| self.bytes[start + i]))
    }

    fn int(&mut self) -> Result<u64> {
        Ok(u32::from_le_bytes(self.take()?).into())
    }

    fn long(&mut self) -> Result<u64> {
        Ok(u64::from_le_bytes(self.take()?))
    }

    fn plausible(&self, count: u64, per_byte: u64) -> Result<u64> {
        if count > MAX_COUNT.min(self.left().saturating_mul(per_byte)) {
            return Err(damaged(format_args!("it claims {count} items at byte {}", self.position)));
        }
        Ok(count)
    }

    /// A count of items that each take a byte or more.
    fn count(&mut self) -> Result<u64> {
        let count = self.long()?;
        self.plausible(count, 1)
    }

    /// A count followed by that many items of one size.
    fn items(&mut self, size: u64) -> Result<()> {
        let count = self.count()?;
        self.skip(count * size)
    }

    /// `counts` counts of compressed items, then `blocks` compressed blocks.
    fn table(&mut self, counts: usize, blocks: usize) -> Result<()> {
        for _ in 0..counts {
            let count = self.long()?;
            self.plausible(count, MAX_EXPANSION)?;
        }
        (0..blocks).try_for_each(|_| self.items(1))
    }

    fn sections(&mut self) -> Result<()> {
        let mut missing = vec!["TOKENS", "STRINGS", "FIELDS", "FIELDSETS", "PATHS", "SPECS"];
        for _ in 0..self.count()? {
            let name = self.take::<16>()?;
            let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
            let mut section = self.at(self.clone().long()?);
            self.skip(16)?;
            match name {
                b"TOKENS" => section.table(2, 1)?,
                b"STRINGS" => section.items(4)?,
                b"FIELDS" => section.table(1, 2)?,
                b"FIELDSETS" => section.table(1, 1)?,
                b"PATHS" => section.table(2, 3)?,
                b"SPECS" => section.table(1, 3)?,
                _ => {}
            }
            missing.retain(|expected| expected.as_bytes() != name);
        }
        missing.first().map_or(Ok(()), |name| Err(damaged(format_args!("it has no {name} section"))))
    }

    fn value(self, value: u64, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let (code, mut data) = (type_code(value), self.at(value & OFFSET));
        let is_array = value & ARRAY != 0;
        if (value & INLINED != 0 && !is_array) || (is_array && value & OFFSET == 0) {
            return Ok(());
        }
        match code {
            code::DICTIONARY => data.dictionary(depth),
            code::TIME_SAMPLES => data.time_samples(depth),
            code::TOKEN_LIST_OP..=code::PATH_LIST_OP
            | code::INT_LIST_OP
            | code::UINT_LIST_OP
            | code::UNREGISTERED_LIST_OP => data.list_op(|list| list.items(4)),
            code::INT64_LIST_OP | code::UINT64_LIST_OP => data.list_op(|list| list.items(8)),
            code::PAYLOAD_LIST_OP => data.list_op(|list| list.items(if list.minor_version < 8 { 8 } else { 24 })),
            code::REFERENCE_LIST_OP => data.list_op(|list| {
                (0..list.count()?).try_for_each(|_| list.skip(24).and_then(|()| list.dictionary(depth)))
            }),
            code::PATH_VECTOR
            | code::TOKEN_VECTOR
            | code::VARIANT_SELECTIONS
            | code::DOUBLE_VECTOR..=code::STRING_VECTOR
            | code::RELOCATES => data.items(4),
            _ if is_array => data.array(code, value & COMPRESSED != 0),
            _ => Ok(()),
        }
    }

    fn array(&mut self, code: u8, compressed: bool) -> Result<()> {
        if self.minor_version < 5 {
            self.skip(4)?;
        }
        let count = if self.minor_version < 7 { self.int()? } else { self.long()? };
        if !compressed || count < 4 {
            return self.plausible(count, 1).map(drop);
        }
        self.plausible(count, MAX_EXPANSION)?;
        // Real numbers are stored as integers, or as indices into a table.
        if matches!(code, code::HALF..=code::DOUBLE | code::TIME_CODE) && self.take()? == [b't'] {
            let size = match code {
                code::HALF => 2,
                code::DOUBLE | code::TIME_CODE => 8,
                _ => 4,
            };
            let entries = self.int()?;
            self.skip(entries * size)?;
        }
        self.items(1)
    }

    /// A header whose upper bits say which lists follow.
    fn list_op(&mut self, list: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        let [header] = self.take()?;
        (0..(header >> 1).count_ones()).try_for_each(|_| list(self))
    }

    /// Follows an offset over the data of a nested value, to its description.
    fn jump(&mut self) -> Result<()> {
        let offset = self.clone().long()?;
        self.skip(offset)
    }

    fn nested_value(&mut self, depth: usize) -> Result<()> {
        let value = self.long()?;
        self.value(value, depth + 1)
    }

    fn dictionary(&mut self, depth: usize) -> Result<()> {
        for _ in 0..self.count()? {
            self.skip(4)?;
            self.jump()?;
            self.nested_value(depth)?;
        }
        Ok(())
    }

    fn time_samples(&mut self, depth: usize) -> Result<()> {
        self.jump()?;
        self.nested_value(depth)?;
        self.jump()?;
        (0..self.count()?).try_for_each(|_| self.nested_value(depth))
    }
}
