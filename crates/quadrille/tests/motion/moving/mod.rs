//! Movers and bodies among colliders that move and change.

mod ledges;
mod pushing;
mod riding;
mod stacks;
mod stuck;
mod tilting;
