use super::{desk::Desk, scenes::*};
use crate::{
    camera::{HIDDEN, SEEN},
    stage::scene_mut,
};
use fyrox::{
    core::pool::Handle,
    scene::{camera::CameraBuilder, node::Node, Scene},
};
use motionkit::CameraMovement;

#[test]
fn the_tried_places_follow_a_wall_and_the_target_as_they_move() {
    let mut scene = Scene::new();
    let player = pivot(
        &mut scene,
        at("Hero", v(0.0, 0.0, 0.0)).with_tag("Player".into()),
    );
    let wall = block(&mut scene, at("Wall", v(2.0, 0.0, 20.0)), v(0.2, 1.2, 2.0));
    let camera = at("Camera", v(4.0, 1.0, 0.0)).with_script(CameraMovement::default());
    let camera = CameraBuilder::new(camera).build(&mut scene.graph).to_base();
    let desk = Desk::with(scene);
    let seen_and_hidden = || (desk.dots(SEEN).len(), desk.dots(HIDDEN).len());
    // As the editor's gizmo does in mid-drag: with no command.
    let put = |node: Handle<Node>, position| {
        desk.act(move |editor| scene_mut(editor).unwrap().graph[node].set_position(position));
    };
    assert_eq!(seen_and_hidden(), (0, 0));
    desk.select(camera);
    assert_eq!(seen_and_hidden(), (5, 0));

    desk.select(wall);
    put(wall, v(2.0, 0.0, 0.0));
    assert_eq!(seen_and_hidden(), (3, 2));
    assert!((desk.dots(HIDDEN)[0] - desk.screen(v(4.0, 1.0, 0.0))).norm() < 1.0);

    desk.select(player);
    put(player, v(3.0, 0.0, 0.0));
    assert_eq!(seen_and_hidden(), (5, 0));

    desk.select(Handle::NONE);
    assert_eq!(seen_and_hidden(), (0, 0));
}
