//! Loads a level, puts the hero at its start, and fires the triggers on the way.

use std::collections::HashMap;
use std::error::Error;

use quadrille::{Collider, EventKind, Mover, World};
use quadrille_maps::{Map, Options, Value};

fn main() -> Result<(), Box<dyn Error>> {
    let map = Map::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/level.tmx"))?;
    // A tile is a metre, and y is up, for the terrain and the objects alike.
    let options = Options::new().y_up().scale(1.0 / 16.0);
    let objects = map.objects(&options)?;

    let mut world = World::new();
    map.bake(&options)?.insert_into(&mut world)?;
    let (mut triggers, mut gates) = (HashMap::new(), HashMap::new());
    for trigger in objects.of_class("Trigger") {
        triggers.insert(world.insert(trigger.sensor())?, trigger);
    }
    for gate in objects.of_class("Gate") {
        gates.insert(gate.index, world.insert(gate.collider().fixed())?);
    }
    let start = objects.named("start").ok_or("the level has no start")?;
    let hero = world.insert(Collider::rect(0.8, 1.6).at(start.pose.position))?;

    let (mover, mut hits, mut events) = (Mover::new([0.0, 1.0]), Vec::new(), Vec::new());
    for tick in 0..120 {
        world.move_by(hero, [0.1, -0.2], &mover, &mut hits)?;
        world.events(&mut events)?;
        let began = events.iter().filter(|event| event.kind == EventKind::Began);
        for trigger in began.filter_map(|event| triggers.get(&event.other(hero)?)) {
            let message = trigger.property("message").and_then(Value::as_str).unwrap_or("");
            println!("tick {tick}, {}: {message}", trigger.name);
            let gate = trigger.property("opens").and_then(|gate| objects.follow(gate));
            if let Some(id) = gate.and_then(|gate| gates.remove(&gate.index)) {
                world.remove(id);
            }
        }
    }
    Ok(())
}
