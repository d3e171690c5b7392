//! Vectors, rotations, poses and boxes, against figures worked out on paper and `f64`.

use quadrille::{Aabb, Pose, Rotation, Vec2};

use crate::near;
use crate::random::Random;

#[test]
fn vector_arithmetic_gives_the_figures_on_paper() {
    let (a, b) = (Vec2::new(3.0, -4.0), Vec2::new(1.0, 2.0));
    assert_eq!(
        [a + b, a - b, -a, a * 2.0, 2.0 * a, a / 2.0].map(Vec2::to_array),
        [[4.0, -2.0], [2.0, -6.0], [-3.0, 4.0], [6.0, -8.0], [6.0, -8.0], [1.5, -2.0]]
    );
    assert_eq!(
        [a.perp(), a.abs(), a.min(b), a.max(b)].map(Vec2::to_array),
        [[4.0, 3.0], [3.0, 4.0], [1.0, -4.0], [3.0, 2.0]]
    );
    assert_eq!([a.dot(b), a.cross(b), a.length(), a.length_squared()], [-5.0, 10.0, 5.0, 25.0]);
    let mut sum = a;
    sum += b;
    sum *= 3.0;
    sum -= a;
    sum /= 2.0;
    assert_eq!(sum, Vec2::new(4.5, -1.0));
}

#[test]
fn vectors_convert_to_and_from_arrays_and_tuples() {
    let vector = Vec2::new(1.0, 2.0);
    assert_eq!([Vec2::from([1.0, 2.0]), Vec2::from((1.0, 2.0))], [vector; 2]);
    assert_eq!((vector.into(), vector.into()), ([1.0, 2.0], (1.0, 2.0)));
    assert_eq!([Pose::at(vector), Pose::at((1.0, 2.0))], [Pose::at([1.0, 2.0]); 2]);
}

#[test]
fn any_finite_vector_but_zero_has_a_direction() {
    for scale in [f32::from_bits(1), 1e-30, 1.0, 1e30, f32::MAX / 4.0] {
        let vector = Vec2::new(3.0, -4.0) * scale;
        assert!(near(vector.try_normalize().unwrap(), [0.6, -0.8], 1e-7), "{scale}");
        assert!(near(Rotation::facing(vector).unwrap().apply(Vec2::X), [0.6, -0.8], 1e-7));
    }
    for bad in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(Vec2::new(bad, 0.0).try_normalize(), None);
        assert_eq!(Rotation::facing([0.0, bad]), None);
    }
}

#[test]
fn quarter_turns_in_degrees_are_exact() {
    let axes: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];
    for quarters in (-9..9).chain([4001, -100_002]) {
        let turn = Rotation::degrees(90.0 * quarters as f32);
        let expected = axes[(quarters & 3) as usize].map(f32::to_bits);
        assert_eq!([turn.cos(), turn.sin()].map(f32::to_bits), expected, "{quarters}");
    }
}

#[test]
fn rotations_match_double_precision() {
    let mut random = Random::new(1, false);
    for _ in 0..5000 {
        let angle = random.between(-2000.0, 2000.0);
        let wide = f64::from(angle);
        for (turn, radians) in
            [(Rotation::radians(angle), wide), (Rotation::degrees(angle), wide.to_radians())]
        {
            let (sin, cos) = radians.sin_cos();
            assert!(near(turn.apply(Vec2::X), [cos as f32, sin as f32], 1e-7), "{angle}");
            assert!(near(turn.apply(Vec2::Y), [-sin as f32, cos as f32], 1e-7), "{angle}");
            assert!((f64::from(turn.to_radians()) - sin.atan2(cos)).abs() < 1e-6, "{angle}");
        }
    }
}

#[test]
fn a_million_turns_multiplied_stay_a_pure_turn() {
    let step = Rotation::radians(0.001);
    let total = (0..1_000_000).fold(Rotation::default(), |total, _| total * step);
    assert!((total.apply(Vec2::X).length() - 1.0).abs() < 1e-6);
    assert!(near(total.apply(Vec2::X), Rotation::radians(1000.0).apply(Vec2::X), 1e-2));
}

#[test]
fn a_pose_turns_and_then_moves() {
    let pose = Pose::new([10.0, 20.0], Rotation::degrees(90.0));
    assert_eq!(pose.to_world([1.0, 2.0]), Vec2::new(8.0, 21.0));
    assert_eq!(pose.to_local([8.0, 21.0]), Vec2::new(1.0, 2.0));
    assert_eq!(Pose::default(), Pose::IDENTITY);
}

#[test]
fn poses_compose_and_invert() {
    let mut random = Random::new(2, false);
    for _ in 0..1000 {
        let (parent, child, point) = (random.pose(5.0), random.pose(5.0), random.vector(5.0));
        let world = (parent * child).to_world(point);
        assert!(near(world, parent.to_world(child.to_world(point)), 1e-5));
        assert!(near(child.to_local(parent.to_local(world)), point, 1e-5));
        assert!(near(parent.inverse().to_world(point), parent.to_local(point), 1e-5));
    }
}

#[test]
fn a_box_holds_its_edges() {
    let area = Aabb::around([1.0, 2.0], [2.0, 4.0]);
    assert_eq!(area, Aabb::new([0.0, 0.0], [2.0, 4.0]));
    assert_eq!((area.center(), area.size()), (Vec2::new(1.0, 2.0), Vec2::new(2.0, 4.0)));
    let (left, right, top) = (0.0_f32.next_down(), 2.0_f32.next_up(), 4.0_f32.next_up());
    for (point, inside) in [[0.0, 0.0], [2.0, 4.0]].map(|point| (point, true)).into_iter().chain(
        [[left, 1.0], [right, 1.0], [1.0, left], [1.0, top], [f32::NAN, 1.0]].map(|p| (p, false)),
    ) {
        let dot = Aabb::point(point);
        let answers = [
            area.overlaps(dot),
            dot.overlaps(area),
            area.contains(dot),
            area.contains_point(point),
        ];
        assert_eq!(answers, [inside; 4], "{point:?}");
    }
    assert!(area.grown(1.0).contains(area) && !area.contains(area.grown(1.0)));
    assert_eq!(area.grown(1.0), Aabb::new([-1.0, -1.0], [3.0, 5.0]));
    assert_eq!(area.union(Aabb::point([5.0, -1.0])), Aabb::new([0.0, -1.0], [5.0, 4.0]));
}
