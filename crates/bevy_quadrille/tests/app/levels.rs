//! Levels as assets.

use std::path::Path;

use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Handle, LoadState};
use bevy_quadrille::quadrille_maps::Options;
use bevy_quadrille::*;

use crate::*;

const ROOM: &str = r#"<map tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../art/rock.tsx"/>
    <layer name="Ground" width="2" height="2"><data encoding="csv">2,2,1,1</data></layer>
    <objectgroup name="Things">
        <object id="1" name="lever" x="16" y="0" width="8" height="4">
            <properties><property name="opens" type="object" value="2"/></properties>
        </object>
        <object id="2" name="gate" x="0" y="0"/>
    </objectgroup></map>"#;
const ROCK: &str =
    r#"<tileset name="rock" tilewidth="16" tileheight="16"><tile id="0" type="wall"/></tileset>"#;
const WORLD: &str = r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 100}]}"#;

fn load(path: &'static str) -> (Game, Handle<LevelAsset>, LoadState) {
    let root = Dir::default();
    let files = [
        ("maps/a.tmx", ROOM),
        ("maps/b.tmx", ROOM),
        ("art/rock.tsx", ROCK),
        ("maps/all.world", WORLD),
        ("torn.world", WORLD),
    ];
    files.iter().for_each(|(path, text)| root.insert_asset_text(Path::new(path), text));
    let source =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    let mut game = Game::new();
    game.0.register_asset_source(AssetSourceId::Default, source);
    game.0.add_plugins((
        bevy_app::TaskPoolPlugin::default(),
        AssetPlugin::default(),
        QuadrilleLevelPlugin,
    ));
    let server = game.0.world().resource::<AssetServer>().clone();
    let level = server.load(path);
    while server.load_state(&level).is_loading() {
        game.run(1);
    }
    let state = server.load_state(&level);
    (game, level, state)
}

#[test]
fn world_spawns_its_terrain_and_objects_and_again_with_other_options() {
    let (mut game, level, _) = load("maps/all.world");
    let root = game.spawn((LevelRoot::new(level), at(0.0, 1000.0)));
    game.run(2);
    let [terrain] = game.at_point(108.0, 976.0)[..] else { panic!("the second map's floor") };
    assert_eq!(game.get::<LevelTerrain>(terrain).level.as_deref(), Some("b"));
    assert!(game.at_point(108.0, 992.0).is_empty());

    let world = game.0.world_mut();
    let mut objects = world.query::<(Entity, &LevelObject)>();
    let is_wanted =
        |it: &(_, &LevelObject)| it.1.name == "lever" && it.1.level.as_deref() == Some("b");
    let (lever, object) = objects.iter(world).find(is_wanted).unwrap();
    let (gate, collider) = (object.follow(object.property("opens").unwrap()), object.collider());
    assert_near(game.transform(gate.unwrap()).translation.truncate(), [100.0, 0.0]);
    game.entity(lever).insert(collider);
    assert_eq!(game.at_point(123.0, 997.0), [lever]);

    game.entity(root).get_mut::<LevelRoot>().unwrap().options = Options::new().level("a");
    game.run(1);
    assert_eq!(
        (game.entity(root).get::<Children>().unwrap().len(), game.at_point(8.0, 976.0).len()),
        (3, 1)
    );
    game.entity(root).get_mut::<LevelRoot>().unwrap().options = Options::new().level("c");
    assert!(game.hear::<LevelRefused>(3)[0].error.contains(r#"no level "c""#));
}

#[test]
fn missing_file_is_named() {
    let (_, _, LoadState::Failed(error)) = load("torn.world") else { panic!("it loaded") };
    assert!(error.to_string().contains("torn.world: a.tmx"), "{error}");
}
