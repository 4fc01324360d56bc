//! The default save folder.

use super::{rig::*, support::rerun_in_own_process};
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
