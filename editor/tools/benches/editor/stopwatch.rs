//! Takes the plugin in and out of one running editor, and times its frames in short rounds.

use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::{SceneGraph, SceneGraphNode},
    gui::{button::Button, button::ButtonMessage, text::Text, widget::WidgetMessage, UiNode},
    scene::node::Node,
};
use fyroxed_base::{
    plugin::EditorPlugin,
    scene::{
        commands::{graph::MoveNodeCommand, ChangeSelectionCommand},
        GameScene, Selection,
    },
    world::selection::GraphSelection,
    Editor,
};
use std::{
    thread,
    time::{Duration, Instant},
};

/// Frames at the start of each round that are not timed.
const SETTLING: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Activity {
    /// One platform is selected.
    Viewing,
    /// That platform moves on every frame, as it does under the gizmo.
    Dragging,
    /// Every frame has an undoable change, which makes the plugin read the whole scene again.
    Editing,
    /// The preview plays. Without the plugin this is the same as viewing.
    Previewing,
}

const ACTIVITIES: [Activity; 4] = [
    Activity::Viewing,
    Activity::Dragging,
    Activity::Editing,
    Activity::Previewing,
];

/// Must come straight after the plugin in the editor's list.
pub struct Stopwatch {
    /// After one more that warms up.
    rounds: usize,
    frames_a_round: usize,
    frame: usize,
    last: Instant,
    platform: Handle<Node>,
    /// The plugin, while it is taken out.
    removed: Option<Box<dyn EditorPlugin>>,
    /// For each activity: without the plugin, and with it.
    times: [[Vec<Duration>; 2]; ACTIVITIES.len()],
}

impl Stopwatch {
    pub fn new(rounds: usize, frames_a_round: usize) -> Self {
        Self {
            rounds,
            frames_a_round,
            frame: 0,
            last: Instant::now(),
            platform: Handle::NONE,
            removed: None,
            times: Default::default(),
        }
    }

    fn set_plugin(&mut self, editor: &mut Editor, present: bool) {
        let slot = editor.plugins.0.iter_mut().nth_back(1).unwrap();
        if slot.is_some() != present {
            std::mem::swap(slot, &mut self.removed);
        }
        // The overlay and the bar are the viewport's last two children.
        let ui = editor.engine.user_interfaces.first();
        for &widget in ui[editor.scene_viewer.frame()]
            .children()
            .iter()
            .rev()
            .take(2)
        {
            ui.send(widget, WidgetMessage::Visibility(present));
        }
    }

    fn perform(&self, activity: Activity, editor: &mut Editor) {
        let scene = game_scene(editor).scene;
        let node = &mut editor.engine.scenes[scene].graph[self.platform];
        let from = **node.local_transform().position();
        let to = [from.x, (self.frame % 2) as f32, from.z].into();
        match activity {
            Activity::Dragging => drop(node.local_transform_mut().set_position(to)),
            Activity::Editing => {
                (editor.message_sender).do_command(MoveNodeCommand::new(self.platform, from, to));
            }
            Activity::Viewing | Activity::Previewing => {}
        }
    }

    fn report(&self) {
        println!("| Activity | Without, ms | With, ms | Ratio |\n|---|---|---|---|");
        for (activity, times) in ACTIVITIES.iter().zip(&self.times) {
            let [without, with] = times.clone().map(|mut frames| {
                frames.sort();
                frames[frames.len() / 2].as_secs_f64() * 1e3
            });
            println!(
                "| {activity:?} | {without:.2} | {with:.2} | {:.2} |",
                with / without
            );
        }
    }
}

impl EditorPlugin for Stopwatch {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        let frame_time = self.last.elapsed();
        // Not timed. It keeps the editor late, so that it does one tick a frame and never sleeps.
        thread::sleep(Duration::from_millis(26));
        if self.platform.is_none() {
            self.platform = select_a_platform(editor);
        }

        let length = SETTLING + self.frames_a_round;
        let turn = self.frame / length;
        let step = self.frame % length;
        let round = turn / 8;
        let activity = turn / 2 % ACTIVITIES.len();
        let with = turn % 2;
        let is_previewing = ACTIVITIES[activity] == Activity::Previewing && with == 1;
        if round > self.rounds {
            if self.frame.is_multiple_of(length) && turn.is_multiple_of(8) {
                self.report();
            }
            controller.exit();
        } else if step == 0 {
            self.set_plugin(editor, with == 1);
        } else if step >= SETTLING && round > 0 {
            assert_eq!(editor.is_in_preview_mode(), is_previewing);
            self.times[activity][with].push(frame_time);
        }
        if is_previewing && (step == 0 || step == length - 1) {
            click(editor, if step == 0 { "Play" } else { "Stop" });
        }
        self.perform(ACTIVITIES[activity], editor);
        self.frame += 1;
        self.last = Instant::now();
    }
}

fn game_scene(editor: &Editor) -> &GameScene {
    let controller = editor.scenes.current_scene_controller_ref();
    controller.downcast_ref().unwrap()
}

fn select_a_platform(editor: &Editor) -> Handle<Node> {
    let graph = &editor.engine.scenes[game_scene(editor).scene].graph;
    let (platform, _) = graph.find_by_name_from_root("Platform 262").unwrap();
    let selection = Selection::new(GraphSelection::single_or_empty(platform));
    (editor.message_sender).do_command(ChangeSelectionCommand::new(selection));
    platform
}

/// Clicks one of the bar's buttons.
fn click(editor: &Editor, caption: &str) {
    let ui = editor.engine.user_interfaces.first();
    let mut says_it = |widget: &UiNode| {
        (widget.component_ref::<Text>()).is_some_and(|text| text.text() == caption)
    };
    let text = ui.find_handle(editor.scene_viewer.frame(), &mut says_it);
    let button = ui.find_handle_up(text, &mut |widget| widget.cast::<Button>().is_some());
    ui.post(button, ButtonMessage::Click);
}
