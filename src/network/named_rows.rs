//! Matches the rows of a user's table of classes to nodes.

use std::path::Path;

use foldhash::HashMap;

use super::Network;
use crate::cite;
use crate::corpus::Corpus;
use crate::error::Result;
use crate::graph::NodeId;
use crate::progress::Progress;
use crate::read::{Classed, Source, read_classes};
use crate::text::{clean, first_few};
use crate::util::lists::unambiguous;
use crate::util::words::counted;

/// The place among some nodes of each id, document id, and citation or name that fits one of them.
pub(crate) struct NamedRows<'a>(HashMap<&'a str, usize>);

impl<'a> NamedRows<'a> {
    pub fn new(network: &'a Network, corpus: Option<&'a Corpus>, nodes: &[NodeId]) -> Self {
        let nodes = || nodes.iter().map(|&node| network.node(node)).zip(0..);
        let names = nodes().flat_map(|(node, row)| node.citations.iter().chain(&node.name).map(move |it| (&**it, row)));
        let (mut rows, ids) = (unambiguous(names), HashMap::from_iter(nodes().map(|(node, row)| (&*node.id, row))));
        if let Some(corpus) = corpus {
            let row = |case| ids.get(&*corpus.authorities()[case as usize].id).copied();
            rows.extend(corpus.entries().iter().filter_map(|entry| Some((&*entry.metadata.id, row(entry.case)?))));
        }
        // A table's cells are trimmed, and a file's name may end in a space.
        rows.extend(nodes().map(|(node, row)| (node.id.trim(), row)));
        rows.extend(ids);
        Self(rows)
    }

    fn find(&self, id: &str) -> Option<usize> {
        let as_file = || self.0.get(Path::new(id).file_stem().filter(|_| has_extension(id))?.to_str()?);
        let as_citation = || cite::parse(&clean(id))?.iter().find_map(|citation| self.0.get(citation.as_str()));
        self.0.get(id).or_else(as_file).or_else(as_citation).copied()
    }

    /// The lines of a [table of classes](read_classes), each with its node's place. It says which lines it leaves out.
    pub fn classed(
        &self,
        source: &Source,
        class: Option<&str>,
        group: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Vec<(usize, Classed)>> {
        let (mut found, mut unknown, mut empty) = (Vec::new(), Vec::new(), Vec::new());
        for line in read_classes(source, class, group, |id| self.find(id).is_some())? {
            match self.find(&line.id) {
                None => unknown.push(line),
                Some(_) if line.classes.is_empty() => empty.push(line),
                Some(row) => found.push((row, line)),
            }
        }
        for (lines, fault) in [(unknown, "whose id is not among the cases"), (empty, "with an empty label")] {
            if !lines.is_empty() {
                let named = lines.iter().map(|line| format!("\"{}\" ({})", line.id, source.place(line.line)));
                let (count, named) = (counted(lines.len(), "row"), first_few(named, 5, ", "));
                progress.note(&format!("{source}: left out {count} {fault}: {named}."));
            }
        }
        Ok(found)
    }
}

/// `12.txt` is a file's name, and `12.5` is not.
fn has_extension(id: &str) -> bool {
    id.rsplit_once('.').is_some_and(|(_, end)| end.len() > 1 && end.bytes().all(|byte| byte.is_ascii_alphabetic()))
}
