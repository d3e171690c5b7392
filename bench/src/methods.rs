//! Choosing and naming Quadrille's methods.

use quadrille::{BoxIndex, Method};

/// Reads a list such as `grid,quadtree`.
pub fn method_list(list: &str) -> Result<Vec<Method>, &'static str> {
    let method = |name| Method::ALL.iter().copied().find(|method| method.name() == name);
    list.split(',').map(method).collect::<Option<_>>().ok_or("there is no such method")
}

/// The name of a method's entry in a race.
pub fn our_name(method: Method) -> String {
    if method == Method::auto() { "ours".into() } else { format!("ours, {}", method.name()) }
}

/// An empty index.
pub fn index_with(method: Method) -> BoxIndex {
    let mut index = BoxIndex::new();
    index.set_method(method);
    index
}
