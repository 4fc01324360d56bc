//! The default save folder.

use super::{rig::*, support::rerun_in_own_process};
use motionkit::ghost::GateKind;
use motionkit_core::ghost::{load, save};
use std::{env, fs, path::Path};

fn game_in(folder: &Path) -> Rig {
    fs::create_dir_all(folder).unwrap();
    env::set_current_dir(folder).unwrap();
    let mut rig = Rig::new("Exported", |script| {
        (*script.race.save_best, *script.race.track_id) = (true, "canyon".into());
    });
    rig.add_sprint();
    rig
}

#[test]
fn games_in_folders_of_one_name_keep_their_own_laps_and_load_those_of_the_first_release() {
    if rerun_in_own_process() {
        return;
    }
    let home = tempfile::tempdir().unwrap();
    env::set_var("MOTIONKIT_DATA_DIR", home.path().join("data"));
    let [karts, boats] = ["karts/build", "boats/build"].map(|game| home.path().join(game));
    game_in(&karts).sprint(20.0);
    assert_eq!(game_in(&boats).best_time(), None);
    assert_time(game_in(&karts).best_time().unwrap(), 1.5);

    let old = home.path().join("data/motionkit/build/canyon.ghost");
    fs::create_dir(old.parent().unwrap()).unwrap();
    save(&old, &ghost_of("canyon", 4, straight)).unwrap();
    assert_time(game_in(&boats).best_time().unwrap(), 4.0);
    game_in(&boats).sprint(10.0);
    assert_time(game_in(&boats).best_time().unwrap(), 3.0);
    assert_time(load(&old).unwrap().duration(), 4.0);
}

fn use_new_data_folder() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    env::set_var("MOTIONKIT_DATA_DIR", home.path().join("data"));
    home
}

#[test]
fn a_game_keeps_its_laps_when_its_folder_is_renamed_or_moved() {
    if rerun_in_own_process() {
        return;
    }
    let home = use_new_data_folder();
    let folder = |name: &str| home.path().join(name);
    game_in(&folder("Karts")).sprint(20.0);
    let mut before = "Karts";
    for name in ["Karts 1.1", "games/Karts/build", "Karts"] {
        fs::create_dir_all(folder(name).parent().unwrap()).unwrap();
        fs::rename(folder(before), folder(name)).unwrap();
        assert_time(game_in(&folder(name)).best_time().unwrap(), 1.5);
        assert_eq!(game_in(&folder("boats/build")).best_time(), None);
        before = name;
    }
}

#[test]
fn the_laps_of_a_game_that_is_gone_are_not_another_games_for_sharing_an_id() {
    if rerun_in_own_process() {
        return;
    }
    let home = use_new_data_folder();
    game_in(&home.path().join("Karts")).sprint(20.0);
    let boats = home.path().join("Boats");
    fs::rename(home.path().join("Karts"), &boats).unwrap();
    env::set_current_dir(boats).unwrap();
    let mut rig = Rig::new("Boat", |script| {
        *script.race.save_best = true;
        *script.race.track_id = "canyon".into();
    });
    rig.add_gate(GateKind::Start, 1.0);
    rig.add_gate(GateKind::Finish, 80.0);
    rig.run(0.1);
    assert_eq!(rig.best_time(), None);
}

#[test]
fn laps_of_both_earlier_releases_are_found_after_a_rename() {
    if rerun_in_own_process() {
        return;
    }
    // The first release left the hash out.
    for has_hash in [true, false] {
        let home = use_new_data_folder();
        let [old, new] = ["Karts", "Karts 1.1"].map(|name| home.path().join(name));
        let mut rig = game_in(&old);
        rig.sprint(20.0);
        let lap = rig.state().best().unwrap().clone();
        drop(rig);
        let all = home.path().join("data/motionkit");
        let mut folder = fs::read_dir(&all).unwrap().next().unwrap().unwrap().path();
        fs::remove_dir_all(&folder).unwrap();
        if !has_hash {
            folder = all.join("Karts");
        }
        fs::create_dir(&folder).unwrap();
        save(&folder.join("canyon.ghost"), &lap).unwrap();

        assert_eq!(game_in(&home.path().join("Boats")).best_time(), None);
        fs::rename(old, &new).unwrap();
        assert_eq!(game_in(&new).state().best(), Some(&lap));
    }
}
