//! Cuts a shape into convex pieces, and works out the exposed faces of their union.

use alloc::vec;
use alloc::vec::Vec;

use super::decompose::decompose;
use crate::digest::CachedDigest;
use crate::error::{Error, Result};
use crate::math::{Pose, Vec2, bounds, max};
use crate::shape::convex::{Hull, Polygon, polygon};
use crate::shape::faces::{Cone, Face, Neighbourhood, boundary};
use crate::shape::repr::{Composite, Repr, Shape, Source};
use crate::shape::tree::Tree;

/// The most pieces that may crowd round one. The work of finding the boundary grows with the
/// square of this.
const MOST_NEIGHBOURS: usize = 4096;

impl Composite {
    pub fn concave(points: &[Vec2], radius: f32) -> Result<Self> {
        let points = polygon::simple(points)?;
        let cut = decompose(&points).ok_or(Error::BadShape {
            problem: "the outline comes too close to itself to be cut into convex pieces",
            point: None,
            advice: "simplify it, or use Shape::closed_chain",
        })?;
        let piece = |points: &Vec<Vec2>| {
            let polygon = Polygon::of_convex(polygon::corners_only(points)?).into();
            Ok((Shape(Repr::Polygon { polygon, radius }), Pose::IDENTITY))
        };
        let pieces: Vec<_> = cut.pieces.iter().map(piece).collect::<Result<_>>()?;

        if radius > 0.0 {
            // Rounding buries part of each edge at a concave corner, and can close a narrow gap.
            return Self::new(Source::Concave { points, radius }, pieces, exposed_faces);
        }
        let faces = Face::of_outline(&points, 0.0).zip(cut.owners).collect();
        Self::new(Source::Concave { points, radius }, pieces, |_, _| Ok(faces))
    }

    pub fn chain(mut points: Vec<Vec2>, closed: bool, radius: f32) -> Result<Self> {
        points.dedup();
        if closed && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        if points.len() < 2 {
            return Err(Error::BadShape {
                problem: "the chain is degenerate: it has fewer than two different points",
                point: None,
                advice: "use Shape::circle for a point",
            });
        }
        let link = |i: usize| {
            let ends = [points[i], points[(i + 1) % points.len()]];
            (Shape(Repr::Capsule { ends, radius }), Pose::IDENTITY)
        };
        let pieces = (0..points.len() - usize::from(!closed)).map(link).collect();
        Self::new(Source::Chain { points, closed, radius }, pieces, exposed_faces)
    }

    /// The parts' poses must have been checked. Compounds among them are opened up, so that
    /// nothing recurses however deep they were nested.
    pub fn compound(nested: Vec<(Shape, Pose)>) -> Result<Self> {
        let (mut parts, mut pieces, mut count) = (Vec::new(), Vec::new(), 0);
        for (shape, pose) in &nested {
            count += shape.pieces().len();
            polygon::check_count(count, "pieces in one shape")?;
            match shape.composite().map(|composite| &composite.source) {
                Some(Source::Compound { parts: inner }) => {
                    parts.extend(inner.iter().map(|(part, local)| (part.clone(), *pose * *local)));
                }
                _ => parts.push((shape.clone(), *pose)),
            }
        }
        // The pieces follow from the parts alone, so the same parts always make the same shape.
        for (part, pose) in &parts {
            pose.checked()?;
            pieces.extend(part.pieces().map(|(piece, local)| (piece.clone(), *pose * local)));
        }
        if parts.is_empty() {
            return Err(Error::BadShape {
                problem: "the compound has no parts",
                point: None,
                advice: "give it at least one",
            });
        }
        Self::new(Source::Compound { parts }, pieces, exposed_faces)
    }

    fn new(
        source: Source,
        pieces: Vec<(Shape, Pose)>,
        find_faces: impl FnOnce(&[Hull], &Tree) -> Result<Vec<(Face, u32)>>,
    ) -> Result<Self> {
        let hulls: Vec<Hull> = pieces.iter().map(|(piece, at)| piece.hull((*at).into())).collect();
        let piece_tree = Tree::new(hulls.iter().map(boundary::welded_bounds));
        let faces = find_faces(&hulls, &piece_tree)?;
        let face_tree = Tree::new(faces.iter().map(|(face, _)| face.bounds()));
        let cones = cones_of_pieces(&hulls, &piece_tree, &faces);
        let bounding_radius = hulls.iter().map(Hull::bounding_radius).fold(0.0, max);
        let bounds = hulls.iter().map(Hull::bounds).fold(bounds::EMPTY, bounds::union);
        let digest = CachedDigest::new();
        Ok(Self {
            source,
            pieces,
            piece_tree,
            faces,
            face_tree,
            cones,
            bounds,
            bounding_radius,
            digest,
        })
    }
}

fn exposed_faces(hulls: &[Hull], tree: &Tree) -> Result<Vec<(Face, u32)>> {
    let (mut faces, mut others) = (Vec::new(), Vec::<&Hull>::new());
    for (index, piece) in hulls.iter().enumerate() {
        others.clear();
        tree.each_in(boundary::welded_bounds(piece), |other| {
            others.extend((other != index).then_some(&hulls[other]));
        });
        others.retain(|other| boundary::are_joined(piece, other));
        if others.len() > MOST_NEIGHBOURS {
            return Err(Error::TooMany {
                what: "pieces touch one piece of the shape",
                limit: MOST_NEIGHBOURS as u64,
                advice: "use fewer, or split it into several shapes",
            });
        }
        let exposed = Neighbourhood { piece, others: &others }.exposed_faces();
        faces.extend(exposed.into_iter().map(|face| (face, index as u32)));
    }
    Ok(faces)
}

/// A piece gives the normals of its own faces, and of any corner that it reaches the surface at.
fn cones_of_pieces(hulls: &[Hull], tree: &Tree, faces: &[(Face, u32)]) -> Vec<Vec<Cone>> {
    let mut cones = vec![Vec::new(); hulls.len()];
    for &(face, owner) in faces {
        let (Cone { before, normal, after }, owner) = (face.cone, owner as usize);
        cones[owner].push(face.cone);
        for (end, cone) in [
            (face.from, Cone::new(before, normal, normal)),
            (face.to, Cone::new(normal, normal, after)),
        ] {
            let point = end + normal * face.radius;
            tree.each_in(bounds::around([point]), |other| {
                let (piece, weld) = (&hulls[other], boundary::weld(&hulls[owner], &hulls[other]));
                if other != owner
                    && !boundary::reaches_past(piece, point, normal, weld)
                    && boundary::touches(piece, point, weld)
                    && cones[other].last() != Some(&cone)
                {
                    cones[other].push(cone);
                }
            });
        }
    }
    cones
}
