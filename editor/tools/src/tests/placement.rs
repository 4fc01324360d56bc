//! Where the menu puts each piece, whatever was made and selected before it.

use super::{driver::EditorDriver, scenes::*};
use fyrox::{
    gui::message::KeyCode,
    scene::{dim2::rectangle::RectangleBuilder, Scene},
};
use motionkit::CameraMovement;
use motionkit_test_support::rerun_in_own_process;

/// An editor with a new player on its floor.
pub fn with_player(is_2d: bool) -> EditorDriver {
    let mut scene = Scene::new();
    if is_2d {
        RectangleBuilder::new(at("Sky", v(0.0, 0.0, 5.0))).build(&mut scene.graph);
    }
    let driver = EditorDriver::with(scene);
    driver.menu("Create Player");
    driver
}

#[test]
fn in_2d_each_piece_is_in_the_levels_plane_though_the_camera_or_a_backdrop_is_selected() {
    if rerun_in_own_process() {
        return;
    }
    let driver = with_player(true);
    driver.menu("Create Side-scroller Camera");
    for selected in [driver.selected(), driver.find("Sky")] {
        driver.select(selected);
        for piece in ["Moving Platform", "Race Gate", "Camera Zone", "Floor"] {
            driver.menu(&format!("Create {piece}"));
            assert_eq!(driver.place(driver.selected()).z, 0.0, "{piece}");
            driver.control(KeyCode::KeyZ);
        }
    }
}

#[test]
fn after_a_kill_zone_the_next_piece_is_on_the_floor_and_a_camera_follows_the_player() {
    if rerun_in_own_process() {
        return;
    }
    for is_2d in [false, true] {
        let driver = with_player(is_2d);
        let player = driver.selected();
        let floor = driver.place(player).y - 0.8;
        driver.menu("Create Kill Zone");
        for (piece, height) in [
            ("Trigger", 1.0),
            ("Door with Plate", 0.0),
            ("Race Gate", 0.8),
            ("Moving Platform", 1.35),
        ] {
            driver.menu(&format!("Create {piece}"));
            let found = driver.place(driver.selected()).y - floor;
            assert!((found - height).abs() < 0.03, "{piece} is {found} m up");
            driver.menu("Create Follow Camera");
            let target =
                driver.look(|it| *it.selected::<CameraMovement>().next().unwrap().1.target);
            assert_eq!(target, player, "{piece}");
            driver.control(KeyCode::KeyZ);
            driver.control(KeyCode::KeyZ);
        }
    }
}

#[test]
fn a_platform_ferries_from_the_selected_floor_to_the_next() {
    if rerun_in_own_process() {
        return;
    }
    for (is_2d, ahead) in [(false, v(0.0, 0.0, 1.0)), (true, v(-1.0, 0.0, 0.0))] {
        let driver = with_player(is_2d);
        let floor = driver.find("Floor");
        let far_edge = driver.place(floor) + ahead * 15.0 + v(0.0, 0.5, 0.0);
        driver.select(floor);
        driver.menu("Create Moving Platform");
        let ferry = driver.selected();
        assert_near(
            driver.place(ferry),
            far_edge + ahead * 1.5 - v(0.0, 0.25, 0.0),
        );
        assert_near(waypoints(&driver, ferry)[1].position, ahead * 4.0);
        driver.menu("Create Floor");
        let next = driver.place(driver.selected());
        assert_near(next, driver.place(floor) + ahead * 37.0);
    }
}

#[test]
fn a_checkpoint_on_the_way_to_a_high_finish_stands_on_the_floor() {
    if rerun_in_own_process() {
        return;
    }
    let driver = with_player(false);
    driver.menu("Create Start and Finish");
    let start = driver.place(driver.find("Start"));
    let finish = start + v(0.0, 12.0, 20.0);
    driver.edit(driver.selected(), move |node| node.set_position(finish));
    driver.menu("Create Race Gate");
    assert_near(driver.place(driver.selected()), start + v(0.0, 0.0, 10.0));
}
