//! Convex shapes, and the exact tests between two of them.
