//! Joins the rows of a table to nodes, by id or by citation.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Network, Node, Subject};
use crate::cite::{self, Parties};
use crate::read::{Attributes, natural_order};
use crate::text::clean;

/// The canonical spellings of a citation as it was written, and of its parallels.
fn canonical(written: &str) -> Option<Vec<String>> {
    cite::parse(&clean(written)).map(|all| all.iter().map(ToString::to_string).collect())
}

impl Network {
    /// Gives nodes the attributes listed under their ids or their citations, and makes a node of each other row.
    /// It returns the number of rows that had a node.
    pub fn annotate(&mut self, table: &BTreeMap<String, Attributes>) -> usize {
        let mut rows = self.rows_in(table);
        let used: HashSet<&String> = rows.iter().flatten().copied().collect();
        let mut added: Vec<&String> = table.keys().filter(|id| !used.contains(id)).collect();
        added.sort_unstable_by(|a, b| natural_order(a, b));
        let is_only_cited = self.subject == Subject::Cases;
        self.nodes.extend(added.iter().map(|&id| Node { id: id.clone(), is_only_cited, ..Node::default() }));
        rows.extend(added.into_iter().map(Some));
        self.layers = self.layers.map(self.nodes.len(), |graph| graph.with_node_count(self.nodes.len()));
        self.nodes.par_iter_mut().zip(rows).for_each(|(node, row)| {
            let Some(Attributes { name, date, citation, court }) = row.map(|id| &table[id]) else { return };
            node.name = name.clone().or(node.name.take());
            node.date = date.or(node.date);
            node.court = court.clone().or(node.court.take());
            if let Some(written) = citation.as_ref().filter(|_| node.citations.is_empty()) {
                node.citations = canonical(written).unwrap_or_else(|| vec![written.clone()]);
            }
        });
        used.len()
    }

    /// For each node, the id of its row: its own id, or else that of the one row with its citation.
    pub(super) fn rows_in<'t>(&self, table: &'t BTreeMap<String, Attributes>) -> Vec<Option<&'t String>> {
        let mut rows = Vec::from_iter(self.nodes.iter().map(|node| table.get_key_value(&node.id).map(|row| row.0)));
        let open =
            Vec::from_iter((0..rows.len()).filter(|&at| rows[at].is_none() && !self.nodes[at].citations.is_empty()));
        if open.is_empty() {
            return rows;
        }
        let used: HashSet<&String> = rows.iter().flatten().copied().collect();
        let citations = |(id, row): (&'t String, &Attributes)| {
            Some((id, canonical(id).or_else(|| canonical(row.citation.as_ref()?))?))
        };
        let cited: Vec<_> = table.par_iter().filter(|row| !used.contains(row.0)).filter_map(citations).collect();
        let mut by_citation: HashMap<&str, Vec<&String>> = HashMap::default();
        for (id, citations) in &cited {
            citations.iter().for_each(|citation| by_citation.entry(citation).or_default().push(id));
        }
        for at in open {
            let node = &self.nodes[at];
            // Several decisions may start on one page, and then only a name can tell.
            let is_named_alike = |id: &&&String| {
                table[**id].name.as_ref().is_some_and(|name| Parties::of(name).agrees_with(&Parties::of(node.label())))
            };
            rows[at] = match node.citations.iter().find_map(|it| by_citation.get(&**it)).map(Vec::as_slice) {
                Some(&[only]) => Some(only),
                Some(several) => several.iter().find(is_named_alike).copied(),
                None => None,
            };
        }
        rows
    }
}
