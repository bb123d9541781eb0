//! Graph analytics for legal citation and term networks.

pub mod graph;
pub mod metrics;
pub mod progress;
pub mod similar;
