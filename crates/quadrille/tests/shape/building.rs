//! What the constructors accept, and what they say when they don't.

use quadrille::{Error, Pose, Rotation, Shape, ShapeKind, Vec2};

use crate::random::{KINDS, Random};
use crate::{at, circle, rect};

fn message(result: quadrille::Result<Shape>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn either_winding_makes_the_same_polygon() {
    let forward = Shape::polygon([(0.0, 0.0), (2.0, 0.0), (0.0, 1.0)]);
    assert_eq!(forward, Shape::polygon([[0.0, 0.0], [0.0, 1.0], [2.0, 0.0]]));
}

#[test]
fn repeated_and_collinear_points_are_accepted() {
    let messy = [
        [1.0, 0.0],
        [2.0, 0.0],
        [2.0, 0.0],
        [2.0, 2.0],
        [1.0, 2.0],
        [0.0, 2.0],
        [0.0, 0.0],
        [1.0, 0.0],
    ];
    assert!(matches!(
        Shape::polygon(messy).unwrap().kind(),
        ShapeKind::Polygon { points: [_, _, _, _], .. }
    ));
    assert_eq!(Shape::concave(messy).unwrap().area(), 4.0);
    assert_eq!(Shape::closed_chain(messy).unwrap().pieces().len(), 6);
    for degrees in 0..360 {
        let pose = Pose::new([30.0, -7.0], Rotation::degrees(degrees as f32));
        let turned = messy.map(|point| pose.to_world(point));
        assert!((Shape::polygon(turned).unwrap().area() - 4.0).abs() < 1e-4);
        assert!((Shape::concave(turned).unwrap().area() - 4.0).abs() < 1e-4);
    }
}

#[test]
fn a_refused_polygon_names_the_fault_and_the_alternative() {
    let concave = message(Shape::polygon([[0.0, 0.0], [4.0, 0.0], [1.0, 1.0], [0.0, 4.0]]));
    assert!(
        concave.contains("concave at point 2") && concave.contains("Shape::concave"),
        "{concave}"
    );
    for count in 0..5 {
        let flat = message(Shape::polygon((0..count).map(|i| [i as f32, 1.0])));
        assert!(flat.contains("degenerate") && flat.contains("Shape::segment"), "{flat}");
    }
    assert!(message(Shape::chain([[1.0, 1.0]; 3])).contains("degenerate"));
    assert!(message(Shape::compound([])).contains("no parts"));
}

#[test]
fn an_outline_that_crosses_itself_names_an_edge_that_does() {
    let mut bow = [[0.0, 0.0], [5.0, 0.0], [5.0, 3.0], [1.0, 3.0], [2.0, 5.0], [3.0, 4.0]];
    for crossing in [[2, 5], [2, 5]] {
        for result in [Shape::concave(bow), Shape::polygon(bow)] {
            let Err(Error::BadShape { problem, point: Some(point), .. }) = result else { panic!() };
            assert!(problem.contains("crosses") && crossing.contains(&point), "{problem} {point}");
        }
        bow.reverse();
    }
    let star = (0..5).map(|i| Rotation::degrees(144.0 * i as f32).apply(Vec2::X));
    assert!(message(Shape::polygon(star)).contains("crosses"));
}

#[test]
fn a_bad_number_is_named() {
    assert!(message(Shape::circle(-1.0)).starts_with("radius is -1"));
    assert!(message(Shape::rect(1.0, f32::NAN)).starts_with("height is NaN"));
    assert!(message(Shape::segment([0.0, 0.0], [2e9, 0.0])).starts_with("b.x is 2000000000"));
    assert!(
        message(Shape::chain([[0.0, 0.0], [1.0, f32::INFINITY]])).starts_with("item 1: y is inf")
    );
    assert!(
        message(Shape::compound([(circle(1.0), at(f32::NAN, 0.0))]))
            .starts_with("item 0: position.x")
    );
    assert!(message(circle(1.0).rounded(-0.5)).starts_with("radius is -0.5"));
    assert!(message(rect(1.0, 1.0).scaled([0.0, 1.0])).starts_with("factor.x is 0"));
    assert!(message(circle(1.0).scaled([2.0, 1.0])).contains("unevenly"));
}

#[test]
fn endless_or_heaped_input_is_refused() {
    assert!(matches!(Shape::chain(std::iter::repeat([0.0, 0.0])), Err(Error::TooMany { .. })));
    let heap = std::iter::repeat_n((circle(1.0), Pose::IDENTITY), 100_000);
    assert!(matches!(Shape::compound(heap), Err(Error::TooMany { .. })));
}

#[test]
fn a_scaled_shape_holds_the_scaled_points() {
    let (mut random, mut made) = (Random::new(5, false), 0);
    for round in 0..1500 {
        let mut shape = random.any_shape(KINDS);
        if round % 2 == 0 {
            shape = Shape::compound([(shape, random.pose(1.0))]).unwrap();
        }
        let factor = [[2.0, 2.0], [-1.0, 1.0], [0.5, -0.5], [-3.0, -3.0], [2.0, -0.5]][round % 5];
        let Ok(scaled) = shape.scaled(factor) else {
            assert_eq!(round % 5, 4);
            continue;
        };
        made += 1;
        let point = shape.closest_point(Pose::IDENTITY, random.vector(3.0)).unwrap().points[0];
        let image =
            scaled.closest_point(Pose::IDENTITY, [point.x * factor[0], point.y * factor[1]]);
        assert!(image.unwrap().distance < 1e-5, "{shape:?} by {factor:?}");
        assert!((scaled.area() - shape.area() * (factor[0] * factor[1]).abs()).abs() < 1e-3);
    }
    assert!(made > 1300);
}

#[test]
fn outlines_of_thousands_of_points_are_cut_up_exactly() {
    let mut random = Random::new(9, false);
    let star: Vec<Vec2> = (0..4000)
        .map(|i| Rotation::degrees(0.09 * i as f32).apply([random.between(80.0, 100.0), 0.0]))
        .collect();
    let arm = |i: usize, extra| {
        Rotation::degrees(5.0 * i as f32).apply([5.0 + 0.045 * i as f32 + extra, 0.0])
    };
    let spiral =
        (0..2000).map(|i| arm(i, 2.0)).chain((0..2000).rev().map(|i| arm(i, 0.0))).collect();
    let stairs =
        (0..2000).flat_map(|i| [0, 1].map(|step| Vec2::new((i + step) as f32, i as f32) * 0.03125));
    for points in [star, spiral, stairs.chain([Vec2::new(0.0, 100.0)]).collect()] {
        let shape = Shape::concave(points.iter().copied()).unwrap();
        let edges = || points.iter().zip(points.iter().cycle().skip(1));
        let area: f64 = edges().map(|(a, b)| 0.5 * f64::from(a.cross(*b - *a))).sum();
        assert!((f64::from(shape.area()) / area.abs() - 1.0).abs() < 1e-5);
        for _ in 0..300 {
            let p = random.vector(100.0);
            let crosses = |(a, b): &(&Vec2, &Vec2)| {
                (a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)
            };
            assert_eq!(
                shape.contains_point(Pose::IDENTITY, p),
                edges().filter(crosses).count() % 2 == 1
            );
        }
    }
}

#[test]
fn compounds_are_equal_only_if_their_parts_are() {
    let pair = |x| Shape::compound([(circle(1.0), at(0.0, 0.0)), (circle(1.0), at(x, 0.0))]);
    assert_eq!(pair(3.0).unwrap(), pair(3.0).unwrap());
    assert_ne!(pair(3.0).unwrap(), pair(4.0).unwrap());
}
