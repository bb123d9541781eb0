//! Similarity between the nodes of a network.
