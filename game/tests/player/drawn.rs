//! The player, as it is drawn between ticks.

use super::rig::*;
use crate::support::*;

#[test]
fn a_steady_run_steps_evenly_at_any_rate() {
    for kind in KINDS {
        for rate in DISPLAY_RATES {
            let mut game = Game::on_floor(kind, 60.0);
            let player = game.player;
            game.steer(1.0);
            let mut screen = Screen::new(rate);
            screen.run(&mut game.world, 0.6);
            let place = |world: &mut World| world.graph()[player].global_position();
            let uneven = unevenness(&steps_of(&screen.watch(&mut game.world, 0.5, place)));
            assert!(uneven < 0.05, "{kind:?}, {rate} Hz: {uneven}");
        }
    }
}
