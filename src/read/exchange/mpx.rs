//! The text format of multinet: sections such as `#LAYERS`, `#ACTORS` and `#EDGES`, of rows parted by commas.

use std::collections::BTreeMap;
use std::path::Path;

use super::{GraphFileReader, typed};
use crate::error::ReadError;
use crate::graph::exchange::{ENCODED_ATTRIBUTE, Properties};
use crate::read::cells::with_line_feeds;
use crate::read::delimited::{Row, for_each_row};
use crate::read::labelled::Way;

/// In the order in which they are read, which puts declarations first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Version,
    Type,
    Layers,
    ActorAttributes,
    VertexAttributes,
    EdgeAttributes,
    Actors,
    Vertices,
    Edges,
}

impl Section {
    const HEADINGS: [(&str, Self); 11] = [
        ("VERSION", Self::Version),
        ("TYPE", Self::Type),
        ("LAYERS", Self::Layers),
        ("ACTOR ATTRIBUTES", Self::ActorAttributes),
        ("VERTEX ATTRIBUTES", Self::VertexAttributes),
        ("NODE ATTRIBUTES", Self::VertexAttributes),
        ("EDGE ATTRIBUTES", Self::EdgeAttributes),
        ("ACTORS", Self::Actors),
        ("VERTICES", Self::Vertices),
        ("NODES", Self::Vertices),
        ("EDGES", Self::Edges),
    ];

    /// The section that `heading` starts, and any value on the same line, as in `#TYPE multiplex`.
    fn named(heading: &str) -> Option<(Self, &str)> {
        Self::HEADINGS.into_iter().find_map(|(name, section)| {
            let rest = heading.split_at_checked(name.len()).filter(|(start, _)| start.eq_ignore_ascii_case(name))?.1;
            (rest.is_empty() || section <= Self::Type).then_some((section, rest.trim()))
        })
    }
}

struct Attribute {
    /// The layer that has it, unless all do.
    layer: Option<String>,
    name: String,
    kind: String,
}

#[derive(Default)]
struct Declared {
    /// Whether an edge names a layer for each of its ends.
    is_multilayer: bool,
    ways: BTreeMap<String, Way>,
    attributes: BTreeMap<Section, Vec<Attribute>>,
}

pub(super) fn read(path: &Path, text: &str, file: &mut GraphFileReader<'_>) -> Result<(), ReadError> {
    let mut rows = rows(path, &with_line_feeds(text))?;
    rows.sort_by_key(|&(section, _)| section);
    file.is_encoded =
        rows.iter().any(|(section, row)| *section == Section::ActorAttributes && row.cell(0) == ENCODED_ATTRIBUTE);
    let mut declared = Declared::default();
    rows.iter().try_for_each(|(section, row)| {
        let cells: Vec<&str> = row.cells.iter().map(String::as_str).collect();
        declared.take(*section, &cells, file).map_err(|cause| ReadError::at(path, row.line, cause))
    })
}

fn rows(path: &Path, text: &str) -> Result<Vec<(Section, Row)>, ReadError> {
    // Comments go first, since a quotation mark in one would open a cell.
    let lines: Vec<&str> =
        text.lines().map(str::trim).map(|line| if line.starts_with("--") { "" } else { line }).collect();
    let (mut section, mut rows) = (Section::Edges, Vec::new());
    for_each_row(path, &lines.join("\n"), b',', |line, cells, _| {
        let mut add = |section, cells: &[&str]| {
            rows.push((section, Row { line, cells: cells.iter().map(|&cell| cell.to_owned()).collect() }))
        };
        match (cells, cells[0].strip_prefix('#')) {
            ([written], Some(heading)) => {
                let unknown =
                    || ReadError::at(path, line, format!("there is no section {written}; a comment starts with --"));
                let value;
                (section, value) = Section::named(heading.trim()).ok_or_else(unknown)?;
                if !value.is_empty() {
                    add(section, &[value]);
                }
            }
            _ => add(section, cells),
        }
        Ok(())
    })?;
    Ok(rows)
}

impl Declared {
    fn take(&mut self, section: Section, cells: &[&str], file: &mut GraphFileReader<'_>) -> Result<(), String> {
        match (section, cells) {
            (Section::Version, _) => {}
            (Section::Type, [kind]) if kind.eq_ignore_ascii_case("multiplex") => {}
            (Section::Type, [kind]) if kind.eq_ignore_ascii_case("multilayer") => self.is_multilayer = true,
            (Section::Type, _) => return Err("expected multiplex or multilayer".into()),
            (Section::Layers, [layer, other, rest @ ..])
                if self.is_multilayer && !rest.is_empty() && way(other).is_err() =>
            {
                if layer == other {
                    self.declare_layer(layer, rest[0], file)?;
                }
            }
            (Section::Layers, [layer, direction, ..]) => self.declare_layer(layer, direction, file)?,
            (Section::Layers, _) => return Err("expected a layer, then DIRECTED or UNDIRECTED".into()),
            (Section::Actors, [actor, values @ ..]) => {
                file.add_node(actor, self.values(Section::ActorAttributes, "", values)?)?
            }
            (Section::Vertices, [actor, layer, values @ ..]) if !actor.is_empty() => {
                let values = self.values(Section::VertexAttributes, layer, values)?;
                file.describe(
                    actor,
                    values.into_iter().map(|(name, value)| (format!("{layer}.{name}"), value)).collect(),
                );
            }
            (Section::Actors | Section::Vertices, _) => return Err("expected an actor and a layer".into()),
            (Section::Edges, _) => self.add_edge(cells, file)?,
            (_, [layers @ .., name, kind]) => {
                let layer = layers.first().map(|&layer| layer.to_owned());
                self.attributes.entry(section).or_default().push(Attribute {
                    layer,
                    name: (*name).into(),
                    kind: (*kind).into(),
                });
            }
            _ => return Err("expected an attribute's name and its type".into()),
        }
        Ok(())
    }

    fn declare_layer(&mut self, layer: &str, direction: &str, file: &mut GraphFileReader<'_>) -> Result<(), String> {
        let way = way(direction)?;
        self.ways.insert(layer.to_owned(), way);
        file.graph.add_layer(&file.decoded(layer), way);
        Ok(())
    }

    fn add_edge(&self, cells: &[&str], file: &mut GraphFileReader<'_>) -> Result<(), String> {
        let (source, target, layer, values) = match (self.is_multilayer, cells) {
            (false, [source, target, layer, values @ ..]) => (source, target, layer, values),
            (false, _) => return Err("expected two actors and a layer, parted by commas".into()),
            (true, [source, layer, target, other, values @ ..]) if layer == other => (source, target, layer, values),
            (true, [_, _, _, _, ..]) => return Err("lexgraph does not read edges from one layer to another".into()),
            (true, _) => return Err("expected an actor, a layer, an actor and a layer".into()),
        };
        if layer.is_empty() {
            return Err("the layer is missing".into());
        }
        let mut properties = self.values(Section::EdgeAttributes, layer, values)?;
        properties.insert("layer".into(), (*layer).into());
        file.add_edge(source, target, self.ways.get(*layer).copied().unwrap_or(Way::Mirrored), properties)
    }

    /// Names the values of a row: first those of its layer's own attributes, then those that all layers have.
    fn values(&self, section: Section, layer: &str, cells: &[&str]) -> Result<Properties, String> {
        let of = |layer| {
            self.attributes
                .get(&section)
                .into_iter()
                .flatten()
                .filter(move |attribute| attribute.layer.as_deref() == layer)
        };
        let attributes = of(Some(layer)).chain(of(None));
        let declared = attributes.clone().count();
        if cells.len() > declared {
            return Err(format!("the value \"{}\" belongs to no declared attribute", cells[declared]));
        }
        let given = attributes.zip(cells).filter(|(_, cell)| **cell != "NA");
        given.map(|(attribute, cell)| Ok((attribute.name.clone(), typed(cell, &attribute.kind)?))).collect()
    }
}

fn way(direction: &str) -> Result<Way, String> {
    match &*direction.to_ascii_uppercase() {
        "DIRECTED" => Ok(Way::Directed),
        "UNDIRECTED" => Ok(Way::Mirrored),
        _ => Err(format!("expected DIRECTED or UNDIRECTED, but found \"{direction}\"")),
    }
}
