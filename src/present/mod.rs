//! Chooses what people see of a network: a picture, a page, a case's card or a graph file.
//!
//! Each is a value, which [`write`](crate::write) turns into DOT, SVG, HTML or text.

mod card;
mod cut;
mod graph_file;
pub(crate) mod page;
pub(crate) mod picture;

pub use card::card;
pub use graph_file::graph_file;
pub use page::page;
pub use picture::{PictureOptions, picture};
