//! Reads a level's triangles.

use fyrox::core::algebra::{Matrix4, Vector3};
use std::{error::Error, fs, path::Path};

pub fn read_mesh(path: &Path) -> Result<Vec<[Vector3<f32>; 3]>, Box<dyn Error>> {
    let file = gltf::Gltf::from_slice(&fs::read(path)?)?;
    let roots = file.scenes().take(1).flat_map(|scene| scene.nodes());
    let mut nodes: Vec<_> = roots.map(|node| (node, Matrix4::identity())).collect();
    let mut triangles = Vec::new();
    while let Some((node, above)) = nodes.pop() {
        let matrix = above * Matrix4::from(node.transform().matrix());
        nodes.extend(node.children().map(|child| (child, matrix)));
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            let reader = primitive.reader(|_| file.blob.as_deref());
            let points = reader.read_positions().ok_or("a mesh has no positions")?;
            let points: Vec<_> = points
                .map(|it| matrix.transform_point(&it.into()).coords)
                .collect();
            let indices = reader.read_indices().ok_or("a mesh has no indices")?;
            let corners: Option<Vec<_>> = indices
                .into_u32()
                .map(|it| points.get(it as usize).copied())
                .collect();
            triangles.extend(corners.ok_or("an index names no vertex")?.as_chunks().0);
        }
    }
    if triangles.is_empty() {
        return Err("it holds no triangles".into());
    }
    Ok(triangles)
}
