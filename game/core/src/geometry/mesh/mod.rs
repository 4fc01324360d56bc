//! Exact casts against a triangle mesh.

mod boxes;
mod four_vectors;
mod queries;
#[cfg(test)]
mod tests;
mod thin;
mod tree;
mod triangle;

pub use queries::TriangleMesh;
