//! What a user may assume of the public types.

use quadrille::*;

fn is_shareable<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}

const _: [fn(); 9] = [
    is_shareable::<World>,
    is_shareable::<BoxIndex>,
    is_shareable::<Collider>,
    is_shareable::<TileGrid>,
    is_shareable::<TileChunk>,
    is_shareable::<Shape>,
    is_shareable::<Neighbors>,
    is_shareable::<Error>,
    is_shareable::<Filter<'static>>,
];

fn row_of_circles(count: u8) -> (World, Vec<Id>) {
    let mut world = World::new();
    let circle = |x: u8| Collider::circle(0.25).at([x.into(), 0.0]).tag(x.into());
    let ids = (0..count).map(|x| world.insert(circle(x)).unwrap()).collect();
    (world, ids)
}

#[test]
fn threads_share_one_query() {
    let (world, ids) = row_of_circles(4);
    let is_odd = |_, tag: u64| tag % 2 == 1;
    let query = world.query(Filter::ALL.predicate(&is_odd));
    let nearest = std::thread::scope(|scope| {
        let query = &query;
        let ask = |x| scope.spawn(move || query.nearest([x, 0.0], 9.0).unwrap().id);
        [-1.0, 9.0].map(ask).map(|thread| thread.join().unwrap())
    });
    assert_eq!(nearest, [ids[1], ids[3]]);
}

#[test]
fn a_filter_leaves_out_every_id_that_it_is_given() {
    let ((world, ids), mut found) = (row_of_circles(40), Vec::new());
    let mut find = |filter| {
        world.query(filter).within([0.0, 0.0], 999.0, &mut found);
        found.clone()
    };
    let chained = |ids: &[Id]| ids.iter().copied().fold(Filter::ALL, Filter::exclude);
    let reversed: Vec<Id> = ids.iter().copied().rev().collect();
    for count in 0..=16 {
        assert_eq!(find(chained(&ids[..count])), ids[count..]);
        assert_eq!(find(chained(&ids[..count].repeat(3))), ids[count..]);
        let (few, many) = (&ids[..count], &reversed[..20]);
        assert_eq!(find(Filter::ALL.exclude_all(few).exclude_all(many)), ids[count..20]);
        assert_eq!(find(Filter::ALL.exclude_all(many).exclude_all(few)), ids[count..20]);
        assert_eq!(find(chained(few).exclude_all(&ids[20..])), ids[count..20]);
    }
    assert_eq!(find(chained(&ids[..17])), []);
    assert!(format!("{:?}", chained(&ids[..17])).contains("use `exclude_all`"));
}

#[test]
fn each_result_with_two_colliders_names_the_other() {
    let (mut world, ids) = row_of_circles(3);
    let (mut impacts, mut events, mut contacts) = (Vec::new(), Vec::new(), Vec::new());
    world.set_bounciness(ids[0], 0.0).unwrap();
    world.set_velocity(ids[0], [1.0, 0.0]).unwrap();
    world.step(1.0, &mut impacts).unwrap();
    world.set_position(ids[0], [0.75, 0.0]).unwrap();
    world.events(&mut events).unwrap();
    world.contacts(&mut contacts).unwrap();
    for (asker, other) in ids.iter().zip([Some(ids[1]), Some(ids[0]), None]) {
        let answers =
            [impacts[0].other(*asker), events[0].other(*asker), contacts[0].other(*asker)];
        assert_eq!(answers, [other; 3]);
    }
}

#[test]
fn a_rotation_reads_back() {
    let (mut world, ids) = row_of_circles(1);
    world.set_rotation(ids[0], Rotation::degrees(30.0)).unwrap();
    assert_eq!(world.rotation(ids[0]), Some(Rotation::degrees(30.0)));
    world.remove(ids[0]);
    assert_eq!(world.rotation(ids[0]), None);
}
