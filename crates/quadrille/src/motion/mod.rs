//! The character mover, and bodies that bounce.
