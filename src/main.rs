//! The `lexgraph` command.

fn main() {}
