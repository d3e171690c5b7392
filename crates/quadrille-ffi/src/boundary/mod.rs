//! What every call needs: checked pointers, a status, lists to fill, and vectors as C structs.

pub(crate) mod found;
pub(crate) mod geometry;
pub(crate) mod pointers;
pub(crate) mod status;
