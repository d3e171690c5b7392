//! Saving and loading, the checksum, and the serde forms.

#[path = "../support/allocator.rs"]
mod allocator;

mod checksum;
mod damage;
mod format_1;
mod game;
mod hostile;
mod terrain;
mod twins;
mod values;

use quadrille::World;

fn saved(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    bytes
}
