//! Conveyors, and the settings in which a grid's materials differ.

use quadrille::Material;

use super::lifecycle::{QdrId, QdrWorld, edit};
use crate::boundary::pointers::*;
use crate::boundary::status::*;

/// The bits of `QdrMaterial.flags`, which say which of its settings count.
pub type QdrMaterialFlags = u32;
/// Its surface speed counts.
pub const QDR_MATERIAL_SURFACE_SPEED: QdrMaterialFlags = 1;
/// Its friction counts.
pub const QDR_MATERIAL_FRICTION: QdrMaterialFlags = 2;
/// Its bounciness counts.
pub const QDR_MATERIAL_BOUNCINESS: QdrMaterialFlags = 4;
/// Its density counts.
pub const QDR_MATERIAL_DENSITY: QdrMaterialFlags = 8;
/// The layers that it blocks count.
pub const QDR_MATERIAL_BLOCKS: QdrMaterialFlags = 16;

/// Settings for the tiles of one material in a grid. One counts if it isn't 0, or if its flag is
/// set. The rest are the collider's own.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrMaterial {
    /// The tiles block only the movers and bodies on these layers: none, for water or a ladder.
    pub blocks: u64,
    pub surface_speed: f32,
    pub friction: f32,
    pub bounciness: f32,
    pub density: f32,
    pub flags: QdrMaterialFlags,
    pub reserved: [u32; 5],
}

impl QdrMaterial {
    fn read(&self) -> Result<Material> {
        type Setter = fn(Material, f32) -> Material;
        let settings: [(_, _, Setter); 4] = [
            (QDR_MATERIAL_SURFACE_SPEED, self.surface_speed, Material::surface_speed),
            (QDR_MATERIAL_FRICTION, self.friction, Material::friction),
            (QDR_MATERIAL_BOUNCINESS, self.bounciness, Material::bounciness),
            (QDR_MATERIAL_DENSITY, self.density, Material::density),
        ];
        let known = settings.iter().map(|(flag, ..)| flag).sum::<u32>() | QDR_MATERIAL_BLOCKS;
        check_unused("material", self.flags, known, &self.reserved)?;
        let counted =
            settings.iter().filter(|(flag, value, _)| self.flags & flag != 0 || *value != 0.0);
        let material =
            counted.fold(Material::new(), |material, (_, value, set)| set(material, *value));
        let has_blocks = self.flags & QDR_MATERIAL_BLOCKS != 0 || self.blocks != 0;
        Ok(if has_blocks { material.blocks(self.blocks) } else { material })
    }
}

/// Makes a collider a conveyor, whose surface runs round it at this speed: clockwise, if y points
/// up.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_surface_speed(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    speed: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_surface_speed(id, speed)?))
}

/// Replaces the settings of one of a grid's materials.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_material(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    number: u16,
    material: Option<&QdrMaterial>,
) -> QdrStatus {
    edit(world, id, |world, id| {
        Ok(world.set_material(id, number, need(material, "material")?.read()?)?)
    })
}
