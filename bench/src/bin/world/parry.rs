//! parry's tree over a scene's boxes.

use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use quadrille_bench::Scene;

pub struct Parry {
    pub tree: Bvh,
    pub workspace: BvhWorkspace,
    pub boxes: Vec<Aabb>,
}

pub fn aabb(quadrille::Aabb { min, max }: quadrille::Aabb) -> Aabb {
    Aabb::new(min.to_array().into(), max.to_array().into())
}

impl Parry {
    pub fn new(scene: &Scene) -> Self {
        let boxes: Vec<_> = scene.boxes().map(aabb).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Self { tree, workspace: BvhWorkspace::default(), boxes }
    }
}
