//! Two grids. `overlap` pairs their tiles for `contact`, and `search` does distances and casts.

mod contact;
mod overlap;
mod search;
