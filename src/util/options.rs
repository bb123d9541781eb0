//! What all structs of options share: their checks, and the names of their choices.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde::{Deserialize, Deserializer, Serialize};

use crate::error::{Error, Result};

/// Fails on the first rule that is broken. A rule is whether it is broken, the option, and what is then wrong with it.
pub(crate) fn refuse<const N: usize>(rules: [(bool, &'static str, &str); N]) -> Result<()> {
    rules.into_iter().find(|rule| rule.0).map_or(Ok(()), |(_, option, problem)| Err(Error::option(option, problem)))
}

/// Fails if `option` is given with any of the `others`. Each comes with whether it is given.
pub(crate) fn exclude((option, is_given): (&'static str, bool), others: &[(&str, bool)]) -> Result<()> {
    match others.iter().find(|other| is_given && other.1) {
        Some((other, _)) => Err(Error::option(option, format!("does not go with `{other}`"))),
        None => Ok(()),
    }
}

/// Fails if a value is given, and is out of `range`.
pub(crate) fn within<T: PartialOrd + Debug>(
    option: &'static str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<()> {
    match value.filter(|value| !range.contains(value)) {
        Some(value) => {
            Err(Error::option(option, format!("must be from {:?} to {:?}, not {value:?}", range.start(), range.end())))
        }
        None => Ok(()),
    }
}

/// Fails if a count is given as 0.
pub(crate) fn at_least_one(option: &'static str, count: Option<usize>) -> Result<()> {
    refuse([(count == Some(0), option, "must be at least 1")])
}

/// What a choice is called in options and in tables.
pub(crate) fn name_of(choice: &impl Serialize) -> String {
    serde_json::to_value(choice).ok().and_then(|name| Some(name.as_str()?.to_owned())).unwrap_or_default()
}

/// The choice of this name, in any case.
pub(crate) fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(name.to_lowercase())).ok()
}

/// Deserialises an option from the text that a user would type.
pub(crate) fn parsed<'de, D, T>(from: D) -> std::result::Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err: Display>,
{
    Option::<String>::deserialize(from)?.map(|text| text.parse().map_err(serde::de::Error::custom)).transpose()
}
