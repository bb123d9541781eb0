//! What a command gives, in the form that its output asks for.

use crate::classify::Evaluation;
use crate::table::Table;
use crate::write::page::Page;
use crate::write::{Card, Chart, GraphFile, HeatMap, Hits, Picture, Review};

#[derive(Debug)]
pub enum Answer {
    Table(Table),
    /// A table of features, with the column that a model is to predict.
    Features(Table, Option<String>),
    /// A classifier's predictions, and their scores.
    Predictions(Table, #[cfg_attr(not(feature = "python"), expect(dead_code))] Box<Evaluation>),
    Card(Card),
    Review(Review),
    /// Plain text, unless a format of tables is asked for.
    Text(String),
    Hits(Hits),
    Picture(Picture),
    Chart(Chart),
    HeatMap(HeatMap),
    Page(Box<Page>),
    Graph(GraphFile),
    /// What is written just as it is.
    Bytes(Vec<u8>),
    /// The command has written its own files; this is the note to show.
    Done(String),
}
