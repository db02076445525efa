//! One prim, and checked access to its attributes. Every error names the prim and the attribute.

use std::collections::BTreeMap;

use plummet_core::{Error, ErrorKind, Result};

#[derive(Default)]
pub(in crate::usd) struct Prim {
    pub path: String,
    pub parent: Option<usize>,
    /// One past the index of its last descendant.
    pub(super) end: usize,
    pub type_name: String,
    /// The applied API schemas.
    pub schemas: Vec<String>,
    pub(super) properties: BTreeMap<String, Property>,
    /// Whether an attribute that was read has more than one time sample.
    pub animated: bool,
}

pub(super) enum Property {
    /// Booleans, numbers, vectors, matrices and arrays of them, flattened. Quaternions are w, x, y, z.
    Numbers {
        values: Vec<f64>,
        double: bool,
    },
    Tokens(Vec<String>),
    /// A relationship. `overrides` marks a material binding that is stronger than those of descendants.
    Targets {
        paths: Vec<String>,
        overrides: bool,
    },
    /// A value of a type that physics has no use for.
    Other,
}

impl Prim {
    pub fn has(&self, schema: &str) -> bool {
        self.schemas.iter().any(|applied| applied == schema)
    }

    /// The names of the properties that have a value, sorted.
    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        self.properties.keys().map(String::as_str)
    }

    pub fn authors(&self, name: &str) -> bool {
        self.properties.contains_key(name)
    }

    pub fn is_double(&self, name: &str) -> bool {
        matches!(self.properties.get(name), Some(Property::Numbers { double: true, .. }))
    }

    /// An error about one of this prim's attributes.
    pub fn fault(&self, name: &str, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorKind::InvalidValue, format!("{}: {name} {cause}", self.path))
    }

    /// Any count of numbers, none of them NaN.
    pub fn numbers(&self, name: &str) -> Result<Option<&[f64]>> {
        match self.properties.get(name) {
            None => Ok(None),
            Some(Property::Numbers { values, .. }) if values.iter().any(|value| value.is_nan()) => {
                Err(self.fault(name, "is not a number (NaN)"))
            }
            Some(Property::Numbers { values, .. }) => Ok(Some(values)),
            Some(_) => Err(self.fault(name, "must hold numbers")),
        }
    }

    /// Exactly `N` numbers, which may be infinite: the schema marks unset values so.
    pub fn unbounded<const N: usize>(&self, name: &str) -> Result<Option<[f64; N]>> {
        let miscounted = |count| self.fault(name, format_args!("holds {count} numbers instead of {N}"));
        self.numbers(name)?.map(|values| values.try_into().map_err(|_| miscounted(values.len()))).transpose()
    }

    /// Exactly `N` finite numbers.
    pub fn finite<const N: usize>(&self, name: &str) -> Result<Option<[f64; N]>> {
        match self.unbounded::<N>(name)? {
            Some(values) if values.iter().any(|value| value.is_infinite()) => Err(self.fault(name, "is infinite")),
            values => Ok(values),
        }
    }

    /// One finite number.
    pub fn number(&self, name: &str, default: f64) -> Result<f64> {
        Ok(self.finite(name)?.map_or(default, |[value]| value))
    }

    /// One finite number that is 0 or more.
    pub fn amount(&self, name: &str, default: f64) -> Result<f64> {
        match self.number(name, default)? {
            value if value < 0.0 => Err(self.fault(name, format_args!("is {value}, and cannot be negative"))),
            value => Ok(value),
        }
    }

    /// One finite number above 0.
    pub fn size(&self, name: &str, default: f64) -> Result<f64> {
        match self.number(name, default)? {
            value if value <= 0.0 => Err(self.fault(name, format_args!("is {value}, and must be greater than zero"))),
            value => Ok(value),
        }
    }

    /// A bound, if one is set. Exporters write the largest `float` for "none" as often as infinity.
    pub fn bound(&self, name: &str) -> Result<Option<f64>> {
        Ok(self.unbounded(name)?.map(|[value]| value).filter(|value| value.abs() < 1e37))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        Ok(self.finite(name)?.map_or(default, |[value]| value != 0.0))
    }

    pub fn tokens(&self, name: &str) -> Result<&[String]> {
        match self.properties.get(name) {
            None => Ok(&[]),
            Some(Property::Tokens(tokens)) => Ok(tokens),
            Some(_) => Err(self.fault(name, "must hold text")),
        }
    }

    pub fn token(&self, name: &str) -> Result<Option<&str>> {
        Ok(self.tokens(name)?.first().map(String::as_str).filter(|token| !token.is_empty()))
    }

    /// 0, 1 or 2 for an attribute that holds X, Y or Z.
    pub fn axis(&self, name: &str, default: usize) -> Result<usize> {
        let Some(token) = self.token(name)? else { return Ok(default) };
        let axis = ["X", "Y", "Z"].iter().position(|axis| axis.eq_ignore_ascii_case(token));
        axis.ok_or_else(|| self.fault(name, format_args!("is \"{token}\", and must be X, Y or Z")))
    }

    /// The absolute paths that a relationship points at.
    pub fn targets(&self, name: &str) -> &[String] {
        match self.properties.get(name) {
            Some(Property::Targets { paths, .. }) => paths,
            _ => &[],
        }
    }

    pub fn overrides_descendants(&self, binding: &str) -> bool {
        matches!(self.properties.get(binding), Some(Property::Targets { overrides: true, .. }))
    }
}
