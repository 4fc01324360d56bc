//! How far each part's shape extends, which is where its error is measured.

use super::visual_parts::VisualParts;
use fyrox::{
    core::algebra::Vector3,
    scene::{
        graph::Graph,
        mesh::{
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
            surface::Surface,
            Mesh,
        },
    },
};
use motionkit_core::ghost::parts::PartBox;

/// A skin is sampled at about this many vertices, so that a detailed one causes no hitch.
const SKIN_SAMPLES: usize = 1000;

/// A rigid part's box holds its mesh, and a bone's the skin that it moves most.
pub(super) fn part_boxes(model: &VisualParts, graph: &Graph) -> Vec<PartBox> {
    let mut boxes = vec![PartBox::default(); model.nodes.len()];
    for &index in &model.drawn {
        let node = &graph[model.nodes[index]];
        let surfaces = node.cast::<Mesh>().map_or(&[][..], Mesh::surfaces);
        if node.is_rectangle() {
            boxes[index].add(Vector3::new(0.5, 0.5, 0.0));
            boxes[index].add(Vector3::new(-0.5, -0.5, 0.0));
        } else if surfaces.iter().any(|surface| surface.bones().is_empty()) {
            let bounds = node.local_bounding_box();
            if bounds.is_valid() {
                boxes[index].add(bounds.min);
                boxes[index].add(bounds.max);
            }
        }
        for skin in surfaces.iter().filter(|skin| !skin.bones().is_empty()) {
            add_skin(skin, model, graph, &mut boxes);
        }
    }
    boxes
}

/// Gives up on a surface that is not loaded, or has no weights.
fn add_skin(
    skin: &Surface,
    model: &VisualParts,
    graph: &Graph,
    boxes: &mut [PartBox],
) -> Option<()> {
    let mut state = skin.data_ref().state();
    let vertices = &state.data()?.vertex_buffer;
    let count = vertices.vertex_count() as usize;
    for index in (0..count).step_by(count / SKIN_SAMPLES + 1) {
        let vertex = vertices.get(index)?;
        let heaviest = vertex.read_4_f32(Usage::BoneWeight).ok()?.imax();
        let slot = vertex.read_4_u8(Usage::BoneIndices).ok()?[heaviest];
        let bone = *skin.bones().get(usize::from(slot))?;
        let part = *model.indices.get(&bone)?;
        let position = vertex.read_3_f32(Usage::Position).ok()?.push(1.0);
        boxes[part].add((graph[bone].inv_bind_pose_transform() * position).xyz());
    }
    Some(())
}
