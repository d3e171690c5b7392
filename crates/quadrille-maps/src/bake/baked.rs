//! The result of a bake, and its way into a world.

use std::collections::BTreeMap;
use std::sync::Arc;

use quadrille::{Collider, Id, Pose, Shape, Side, TileGrid, Vec2, World};

use crate::error::{Error, Result};
use crate::model::{Labels, Level};

/// A map's colliders, from [`Map::bake`](crate::Map::bake).
#[derive(Clone, Debug)]
pub struct Baked {
    pub(super) layers: Vec<BakedLayer>,
    pub(super) notes: Vec<String>,
}

/// The colliders of one layer: a tile grid, and the shapes that are no tile of it.
#[derive(Clone, Debug)]
pub struct BakedLayer {
    pub(super) index: usize,
    pub(super) level: Option<Arc<Level>>,
    pub(super) name: Option<String>,
    pub(super) offset: Vec2,
    pub(super) grid: TileGrid,
    pub(super) shapes: Vec<BakedShape>,
    /// The solid cells that have no tile in the grid.
    pub(super) cells_of_shapes: u64,
    pub(super) material_names: BTreeMap<u16, String>,
}

/// An object, or a shape drawn on a tile that is round, concave or larger than its cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BakedShape {
    /// The shape, with any rotation worked into it.
    pub shape: Shape,
    /// Where its origin is, from the layer's [`offset`](BakedLayer::offset).
    pub position: Vec2,
    /// Its material, which is 0 unless [materials](crate::Options::materials) were asked for.
    pub material: u16,
    /// The side that blocks, if it is one-way.
    pub one_way: Option<Side>,
    /// The cell whose tile it was drawn on.
    pub cell: Option<[i32; 2]>,
    pub(super) object: Option<(Option<u32>, Arc<Labels>)>,
}

impl BakedShape {
    /// The id in Tiled of the object that it came from.
    pub fn object_id(&self) -> Option<u32> {
        self.object.as_ref()?.0
    }

    /// The name of the object that it came from, if that has one.
    pub fn object_name(&self) -> Option<&str> {
        self.object
            .as_ref()
            .map(|(_, labels)| labels.inherited_name())
            .filter(|name| !name.is_empty())
    }
}

impl Baked {
    /// The layers that were taken, in the file's order.
    pub fn layers(&self) -> &[BakedLayer] {
        &self.layers
    }

    /// The conventions that were followed and what was left out, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Inserts the [`colliders`](BakedLayer::colliders) of every layer, and returns their ids.
    ///
    /// # Errors
    ///
    /// If the world refuses one, as when it lies beyond ±1e9. None is then left in it.
    pub fn insert_into(&self, world: &mut World) -> Result<Vec<Id>> {
        let mut ids = Vec::new();
        let mut colliders = self.layers.iter().flat_map(BakedLayer::colliders);
        match colliders.try_for_each(|collider| world.insert(collider).map(|id| ids.push(id))) {
            Ok(()) => Ok(ids),
            Err(error) => {
                ids.into_iter().for_each(|id| drop(world.remove(id)));
                Err(Error::invalid(error).within("the world refused one of the map's colliders"))
            }
        }
    }
}

impl BakedLayer {
    /// As in [`Layer::level`](crate::Layer::level).
    pub fn level(&self) -> Option<&str> {
        self.level.as_ref()?.name()
    }

    /// The depth of its LDtk level.
    pub fn depth(&self) -> Option<i32> {
        self.level.as_ref()?.depth
    }

    /// Its name. The one layer of an image, CSV or text file has none.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Where the origin of its grid and shapes is.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    /// Its full, one-way and convex tiles, under the map's own cell numbers.
    pub fn grid(&self) -> &TileGrid {
        &self.grid
    }

    /// What is solid besides the grid.
    pub fn shapes(&self) -> &[BakedShape] {
        &self.shapes
    }

    /// The number of cells with a solid tile, whether that went into the grid or into shapes.
    pub fn solid_cells(&self) -> u64 {
        self.grid.len() + self.cells_of_shapes
    }

    /// Each material on the layer that has a name in the map, in order.
    pub fn material_names(&self) -> impl Iterator<Item = (u16, &str)> {
        self.material_names.iter().map(|(&material, name)| (material, &**name))
    }

    /// Fixed colliders for the layer: its grid unless that is empty, then its shapes. Those of one
    /// material that are not one-way are joined in a compound, so that nothing snags between them.
    ///
    /// The low 32 bits of each tag are the layer's place in [`Map::layers`](crate::Map::layers),
    /// and the bits above are the material of the shapes.
    ///
    /// ```
    /// # let no_files = |_: &_| Err(std::io::ErrorKind::NotFound.into());
    /// # let map = quadrille_maps::Map::from_bytes("room.txt", b"#..#\n####", no_files)?;
    /// # let baked = map.bake(&quadrille_maps::Options::new())?;
    /// const TERRAIN: u64 = 1 << 3;
    /// let mut world = quadrille::World::new();
    /// for collider in baked.layers().iter().flat_map(|layer| layer.colliders()) {
    ///     world.insert(collider.layers(TERRAIN))?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn colliders(&self) -> Vec<Collider> {
        let tag = |material: u16| u64::from(material) << 32 | self.index as u64;
        let mut colliders = Vec::new();
        if !self.grid.is_empty() {
            colliders.push(Collider::tiles(self.grid.clone()).at(self.offset).fixed().tag(tag(0)));
        }
        let mut groups = BTreeMap::<_, Vec<&BakedShape>>::new();
        for shape in &self.shapes {
            groups.entry((shape.material, shape.one_way)).or_default().push(shape);
        }
        for ((material, one_way), shapes) in groups {
            colliders.extend(joined(&shapes, one_way.is_some()).into_iter().map(
                |(shape, position)| {
                    let collider =
                        Collider::new(shape).at(self.offset + position).fixed().tag(tag(material));
                    if let Some(side) = one_way {
                        collider.one_way(side.normal())
                    } else {
                        collider
                    }
                },
            ));
        }
        colliders
    }
}

/// The shapes as one compound, or apart if they are too many or too crowded for that. One-way
/// shapes stay apart, since passing through one must not switch off the next.
fn joined(shapes: &[&BakedShape], is_one_way: bool) -> Vec<(Shape, Vec2)> {
    let apart = || shapes.iter().map(|baked| (baked.shape.clone(), baked.position));
    let parts = apart().map(|(shape, position)| (shape, Pose::at(position)));
    match (shapes.len() > 1 && !is_one_way).then(|| Shape::compound(parts)) {
        Some(Ok(compound)) => vec![(compound, Vec2::ZERO)],
        _ => apart().collect(),
    }
}
