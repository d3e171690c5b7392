//! Gives C's types, functions and constants their names in C#.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

const OBJECTS: [&str; 5] = ["QdrBoxIndex", "QdrShape", "QdrTileChunk", "QdrTileGrid", "QdrWorld"];

/// The type that each prefix of a function belongs to.
const OWNERS: [(&str, &str); 12] = [
    ("qdr_box_index_", "QdrBoxIndex"),
    ("qdr_collider_", "QdrCollider"),
    ("qdr_filter_", "QdrFilter"),
    ("qdr_joint_", "QdrJoint"),
    ("qdr_mover_", "QdrMover"),
    ("qdr_pose_", "QdrPose"),
    ("qdr_query_", "QdrWorld"),
    ("qdr_rotation_", "QdrRotation"),
    ("qdr_shape_", "QdrShape"),
    ("qdr_tile_chunk_", "QdrTileChunk"),
    ("qdr_tile_grid_", "QdrTileGrid"),
    ("qdr_world_", "QdrWorld"),
];

pub fn is_object(kind: &str) -> bool {
    OBJECTS.contains(&kind)
}

pub fn type_name(kind: &str) -> &str {
    match kind {
        "u8" => "byte",
        "u16" => "ushort",
        "i32" | "usize" => "int",
        "u32" => "uint",
        "u64" => "ulong",
        "f32" => "float",
        // Unity has types with the plain names.
        "QdrCollider" => "ColliderSettings",
        "QdrEvent" => "CollisionEvent",
        "QdrExport" => "ExportOptions",
        "QdrJoint" => "JointSettings",
        "QdrMaterial" => "TileMaterial",
        "QdrPose" => "Pose2D",
        "QdrTile" => "GridTile",
        _ => kind.trim_start_matches("Qdr"),
    }
}

/// The type that a function belongs to, and the rest of its name.
pub fn owner(function: &str) -> Option<(&'static str, &str)> {
    OWNERS.iter().find_map(|&(prefix, owner)| Some((owner, function.strip_prefix(prefix)?)))
}

/// A member of an enum: `QDR_MERGE_GREEDY` is `Greedy`, and `QDR_OK` is `Ok`.
pub fn variant(constant: &str) -> String {
    constant.splitn(3, '_').last().unwrap_or(constant).to_upper_camel_case()
}

/// A doc comment, with the C names that stand in backticks translated.
pub fn summary(doc: &str) -> Vec<String> {
    if doc.is_empty() {
        return Vec::new();
    }
    // In C#, a list grows by itself, and a struct is passed by value.
    let doc = doc.replace(", or a null pointer,", "");
    let doc =
        String::from_iter(doc.split_inclusive('.').filter(|it| !it.contains("a short buffer")));
    let is_code = [false, true].into_iter().cycle();
    let parts = doc.split('`').zip(is_code).map(|(text, is_code)| match is_code {
        true => format!("<c>{}</c>", translate(text)),
        false => text.into(),
    });
    let text = format!("<summary>{}</summary>", String::from_iter(parts));
    textwrap::wrap(&text, 88).iter().map(|line| format!("/// {line}")).collect()
}

fn translate(code: &str) -> String {
    let is_name = code.chars().all(|c| c.is_alphanumeric() || c == '_');
    match owner(code).or(code.split_once('.')) {
        Some((owner, "")) => type_name(owner).into(),
        Some((owner, member)) => format!("{}.{}", type_name(owner), member.to_upper_camel_case()),
        None if code.starts_with("Qdr") => type_name(code).into(),
        None if code.starts_with("QDR_") => code["QDR_".len()..].to_upper_camel_case(),
        None if is_name => code.to_lower_camel_case(),
        None => code.into(),
    }
}
