//! Algorithms on a [`Graph`](crate::graph::Graph), one a file. They know nothing of law.
