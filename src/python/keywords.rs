//! Fills a struct of options from Python's keyword arguments.
//!
//! They come as a JSON object. In it, each source is its place in a list of data, which is thus never encoded.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::error::{Error, Result};
use crate::read::Source;
use crate::table::{Column, Table};

/// A source as Python gives it.
#[derive(FromPyObject)]
pub(super) enum Data {
    Path(PathBuf),
    /// Its name, its headings and its columns.
    Table(String, Vec<String>, Vec<Vec<String>>),
    /// The name and the content of a file.
    Bytes(String, Vec<u8>),
}

/// The options that `keywords` give. `wrap` puts the keywords where `T` has them.
pub(super) fn fill<T: DeserializeOwned>(keywords: &str, wrap: impl Fn(Value) -> Value) -> Result<T> {
    let keywords: Map<String, Value> =
        serde_json::from_str(keywords).map_err(|cause| Error::Usage(cause.to_string()))?;
    serde_json::from_value(wrap(keywords.clone().into())).map_err(|cause| {
        // Through flattened structs, serde does not say which field is at fault.
        let fault = |(name, value): (&String, &Value)| {
            Some(format!("`{name}`: {}", serde_json::from_value::<T>(wrap(json!({ name: value }))).err()?))
        };
        let message = keywords.iter().find_map(fault).unwrap_or_else(|| cause.to_string());
        Error::Usage(message.replace("expected u16", "it is too large").replace("expected u32", "it is too large"))
    })
}

/// Replaces each source, which is a place in `data`, by what is there.
pub(super) fn put_in_place<'s>(data: Vec<Data>, sources: impl IntoIterator<Item = &'s mut Source>) {
    let source = |data| match data {
        Data::Path(path) => Source::Path(path),
        Data::Bytes(name, bytes) => Source::bytes(name, bytes),
        Data::Table(name, headings, columns) => {
            let add = |table: Table, (heading, cells): (&String, _)| table.with(heading, Column::Text(cells));
            Source::table(&name, headings.iter().zip(columns).fold(Table::default(), add))
        }
    };
    let data: Vec<Source> = data.into_iter().map(source).collect();
    for source in sources {
        *source = data[source.to_string().parse::<usize>().expect("the package numbers every source")].clone();
    }
}
