//! Contacts with a grid: from its exposed `faces`, or by `depenetrate` for what is buried.

mod depenetrate;
mod faces;

pub(super) use faces::is_borne_out;
