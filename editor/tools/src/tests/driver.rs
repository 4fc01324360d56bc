//! Runs an editor on a thread of its own, and acts on it between frames.
//!
//! An editor works in the current folder, so each test needs a process of its own. It also paces
//! its frames by the wall clock, which is why `scripts/test` runs more tests than there are cores.

use crate::{
    menu::GROUPS,
    open_scene::{scene_mut, OpenScene},
    painter::Mark,
    MotionKitEditor,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        log::Log,
        pool::Handle,
    },
    engine::ApplicationLoopController,
    graph::{SceneGraph, SceneGraphNode},
    gui::{
        message::{ButtonState, KeyCode, KeyboardModifiers, MouseButton, OsEvent},
        text::Text,
    },
    scene::{node::Node, Scene},
};
use fyroxed_base::{
    plugin::EditorPlugin,
    scene::{commands::ChangeSelectionCommand, Selection},
    settings::{scene::SceneCameraSettings, Settings},
    world::selection::GraphSelection,
    Editor, Message, StartupData,
};
use std::{
    env, fs,
    sync::mpsc::{channel, Receiver, Sender},
    thread::{self, JoinHandle},
};

pub const SCENE_FILE: &str = "data/scene.rgs";

type Job = Box<dyn FnOnce(&mut Editor) + Send>;

/// Does one job at the end of each frame, when the scene is as the renderer would see it.
struct JobRunner(Receiver<Job>);

impl EditorPlugin for JobRunner {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        match self.0.recv() {
            Ok(job) => job(editor),
            Err(_) => controller.exit(),
        }
    }
}

pub struct EditorDriver {
    jobs: Option<Sender<Job>>,
    editor: Option<JoinHandle<()>>,
}

impl EditorDriver {
    /// An editor with no scene, in an empty project.
    pub fn new() -> Self {
        Log::enable_writing_to_stdout(env::var_os("MOTIONKIT_TEST_LOG").is_some());
        // The editor's file browser may panic if a folder beside the project vanishes, so none is deleted.
        motionkit_test_support::enter_scratch_folder();
        env::set_current_dir(tempfile::tempdir_in(".").unwrap().keep()).unwrap();
        fs::create_dir("data").unwrap();
        let (jobs, received) = channel();
        let editor = thread::Builder::new().stack_size(16 << 20);
        Self {
            jobs: Some(jobs),
            editor: Some(editor.spawn(|| run(JobRunner(received))).unwrap()),
        }
    }

    /// Opens `scene`, seen from above and from -Z, with the origin in the middle.
    pub fn with(scene: Scene) -> Self {
        let driver = Self::new();
        driver.open(scene, SCENE_FILE, from_above());
        driver
    }

    pub fn open(&self, scene: Scene, path: &'static str, camera: SceneCameraSettings) {
        self.act(move |editor| {
            let settings = editor.settings.scene_settings.entry(path.into());
            settings.or_default().camera_settings = camera;
            let path = path.into();
            editor
                .message_sender
                .send(Message::AddScene { scene, path });
        });
        self.settle();
    }

    pub fn ask<T: Send + 'static>(&self, job: impl FnOnce(&mut Editor) -> T + Send + 'static) -> T {
        let (answer, answered) = channel();
        let job = move |editor: &mut Editor| answer.send(job(editor)).unwrap();
        self.jobs.as_ref().unwrap().send(Box::new(job)).unwrap();
        answered.recv().expect("the editor panicked")
    }

    pub fn look<T: Send + 'static>(&self, job: impl FnOnce(OpenScene) -> T + Send + 'static) -> T {
        self.ask(|editor| job(OpenScene::of(editor).unwrap()))
    }

    pub fn act(&self, job: impl FnOnce(&mut Editor) + Send + 'static) {
        self.ask(job);
        self.settle();
    }

    /// The editor runs three more frames after any input, and then idles.
    fn settle(&self) {
        for _ in 0..2 {
            self.ask(|_| {});
        }
    }

    pub fn select(&self, node: Handle<Node>) {
        self.act(move |editor| {
            let selection = Selection::new(GraphSelection::single_or_empty(node));
            let command = ChangeSelectionCommand::new(selection);
            editor.message_sender.do_command(command);
        });
    }

    pub fn selected(&self) -> Handle<Node> {
        self.look(|open_scene| open_scene.selection.first().copied().unwrap_or_default())
    }

    /// The first node of this name.
    pub fn find(&self, name: &'static str) -> Handle<Node> {
        self.look(move |it| it.graph.find_by_name(it.root, name).expect(name).0)
    }

    pub fn place(&self, node: Handle<Node>) -> Vector3<f32> {
        self.look(move |open_scene| open_scene.graph[node].global_position())
    }

    /// Changes a node, with no undo step.
    pub fn edit(&self, node: Handle<Node>, change: impl FnOnce(&mut Node) + Send + 'static) {
        self.act(move |editor| {
            change(&mut scene_mut(editor).unwrap().graph[node]);
            editor.message_sender.send(Message::ForceSync);
        });
    }

    /// The user's nodes, as a scene of their own.
    pub fn copy_of_scene(&self) -> Scene {
        let mut scene = Scene::new();
        scene.graph = self.look(|open_scene| {
            let (copy, _) = open_scene.graph.clone_ex(
                open_scene.root,
                false,
                &mut |_, _| true,
                &mut |_, _| {},
                &mut |_, _, _| {},
            );
            copy
        });
        scene
    }

    /// How many steps can be undone.
    pub fn undo_steps(&self) -> usize {
        let top = self.ask(|editor| editor.scenes.current_scene_entry_ref().command_stack.top);
        top.map_or(0, |top| top + 1)
    }

    pub fn is_unsaved(&self) -> bool {
        self.ask(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes)
    }

    /// Saves with Ctrl+S, and returns the file.
    pub fn save(&self) -> String {
        fs::write(SCENE_FILE, "").unwrap();
        self.control(KeyCode::KeyS);
        let saved = fs::read_to_string(SCENE_FILE).unwrap();
        assert!(!saved.is_empty());
        saved
    }

    /// Where a point of the world is on the screen.
    pub fn screen(&self, point: Vector3<f32>) -> Vector2<f32> {
        self.ask(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let bounds = editor.scene_viewer.frame_bounds(ui);
            // `Camera::project` refuses the nearer half of an orthographic view.
            let matrix = OpenScene::of(editor)
                .unwrap()
                .camera
                .view_projection_matrix();
            let seen = matrix.transform_point(&point.into());
            bounds.center() + Vector2::new(seen.x, -seen.y).component_mul(&bounds.size) / 2.0
        })
    }

    pub fn move_to(&self, position: Vector2<f32>) {
        self.input(OsEvent::CursorMoved { position });
    }

    pub fn press(&self, position: Vector2<f32>) {
        self.send(OsEvent::CursorMoved { position });
        self.input(left_button(ButtonState::Pressed));
    }

    pub fn release(&self) {
        self.input(left_button(ButtonState::Released));
    }

    pub fn click(&self, position: Vector2<f32>) {
        self.send(OsEvent::CursorMoved { position });
        self.send(left_button(ButtonState::Pressed));
        self.release();
    }

    /// Between the places where two points of the world are seen.
    pub fn drag(&self, from: Vector3<f32>, to: Vector3<f32>) {
        self.press(self.screen(from));
        self.move_to(self.screen(to));
        self.release();
    }

    pub fn key(&self, button: KeyCode) {
        self.tap(button);
        self.settle();
    }

    pub fn control(&self, key: KeyCode) {
        self.send(OsEvent::KeyboardModifiers(KeyboardModifiers {
            control: true,
            ..Default::default()
        }));
        self.tap(key);
        self.input(OsEvent::KeyboardModifiers(Default::default()));
    }

    fn tap(&self, button: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let text = String::new();
            self.send(OsEvent::KeyboardInput {
                button,
                state,
                text,
            });
        }
    }

    /// Every text on the screen, and its middle.
    pub fn texts(&self) -> Vec<(String, Vector2<f32>)> {
        self.ask(|editor| {
            let widgets = editor.engine.user_interfaces.first().linear_iter();
            let shown = widgets.filter(|widget| widget.is_globally_visible());
            let texts = shown.filter_map(|widget| widget.component_ref::<Text>());
            texts
                .map(|text| (text.text(), text.screen_bounds().center()))
                .collect()
        })
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(part))
    }

    /// Clicks the highest text on the screen that starts so.
    pub fn click_text(&self, start: &str) {
        let texts = self.texts().into_iter();
        let places = texts
            .filter(|(text, _)| text.starts_with(start))
            .map(|(_, place)| place);
        let highest = places.min_by(|a, b| a.y.total_cmp(&b.y));
        self.click(highest.unwrap_or_else(|| panic!("nothing on the screen says {start:?}")));
    }

    /// Chooses an item of our menu, by way of its submenu.
    pub fn menu(&self, item: &str) {
        self.click_text("MotionKit");
        let mut groups = GROUPS.into_iter();
        if let Some((group, _)) = groups.find(|it| it.1.iter().any(|(text, _)| *text == item)) {
            let rows = self.texts().into_iter().filter(|(text, _)| text == group);
            let highest = rows.min_by(|a, b| a.1.y.total_cmp(&b.1.y));
            self.move_to(highest.unwrap().1);
        }
        self.click_text(item);
    }

    /// What is drawn over the viewport, with places measured from the screen's corner.
    pub fn marks(&self) -> Vec<Mark> {
        self.ask(|editor| {
            let tools = editor
                .plugins
                .get::<MotionKitEditor>()
                .tools
                .as_ref()
                .unwrap();
            let overlay = &editor.engine.user_interfaces.first()[tools.overlay];
            let mut marks = overlay.marks.clone();
            for mark in &mut marks {
                if let Mark::Dot { center, .. } = mark {
                    *center += overlay.screen_position();
                }
            }
            marks
        })
    }

    /// Where the dots of one colour are on the screen.
    pub fn dots(&self, wanted: Color) -> Vec<Vector2<f32>> {
        let dots = self.marks().into_iter().filter_map(|mark| match mark {
            Mark::Dot { center, color, .. } if color == wanted => Some(center),
            _ => None,
        });
        dots.collect()
    }

    pub fn labels(&self) -> Vec<String> {
        let labels = self.marks().into_iter().filter_map(|mark| match mark {
            Mark::Label { text, .. } => Some(text),
            _ => None,
        });
        labels.collect()
    }

    /// The ends of the scene's own lines of one colour.
    pub fn line_ends(&self, color: Color) -> Vec<Vector3<f32>> {
        self.ask(move |editor| {
            let lines = &scene_mut(editor).unwrap().drawing_context.lines;
            let lines = lines.iter().filter(|line| line.color == color);
            lines.flat_map(|line| [line.begin, line.end]).collect()
        })
    }

    /// Sends an event, and waits for the editor to settle.
    pub fn input(&self, event: OsEvent) {
        self.send(event);
        self.settle();
    }

    /// Sends an event. Whatever comes next does so one frame later.
    fn send(&self, event: OsEvent) {
        self.ask(move |editor| {
            let ui = editor.engine.user_interfaces.first_mut();
            ui.process_os_event(&event);
        });
    }
}

fn left_button(state: ButtonState) -> OsEvent {
    let button = MouseButton::Left;
    OsEvent::MouseInput { button, state }
}

impl Drop for EditorDriver {
    fn drop(&mut self) {
        self.jobs = None;
        let outcome = self.editor.take().unwrap().join();
        env::set_current_dir("..").unwrap();
        assert!(outcome.is_ok() || thread::panicking());
    }
}

pub fn from_above() -> SceneCameraSettings {
    SceneCameraSettings {
        position: Vector3::new(0.0, 14.0, -8.0),
        pitch: 1.05,
        ..Default::default()
    }
}

fn run(hands: JobRunner) {
    let mut settings = Settings::default();
    settings.windows.window_size = Vector2::new(1600.0, 1000.0);
    settings.general.generate_previews = false;
    let startup = StartupData {
        working_directory: Default::default(),
        scenes: Vec::new(),
        named_objects: false,
    };
    let mut editor = Editor::new_with_settings(Some(startup), settings);
    editor.add_game_plugin(motionkit::MotionKit::default());
    // Twice, as a host might by mistake.
    editor.add_editor_plugin(MotionKitEditor::default());
    editor.add_editor_plugin(MotionKitEditor::default());
    editor.add_editor_plugin(hands);
    editor.run_headless();
}
