//! Colliders by id: layers, queries, contacts and events.
