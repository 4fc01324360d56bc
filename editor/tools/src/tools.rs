//! Runs the tools together.

use crate::{
    bar::{Bar, BarStatus, Request},
    camera::CameraView,
    check::CheckWindow,
    create,
    gates::Gates,
    ghosts::GhostRoutes,
    menu::{Choice, Menu},
    open_scene::{scene_mut, OpenScene},
    overlay::Overlay,
    painter::Painter,
    paths::Paths,
    player_model,
    preview::{self, Preview},
    triggers::Triggers,
    waypoints::WaypointTool,
};
use fyrox::{
    core::pool::Handle,
    gui::{message::UiMessage, widget::WidgetMessage},
    scene::node::Node,
};
use fyroxed_base::{
    scene::{commands::ChangeSelectionCommand, Selection},
    world::selection::GraphSelection,
    Editor, Message,
};
use std::{mem, time::Instant};

pub(crate) struct Tools {
    pub waypoints: WaypointTool,
    pub preview: Preview,
    pub overlay: Handle<Overlay>,
    menu: Menu,
    bar: Bar,
    check: CheckWindow,
    paths: Paths,
    gates: Gates,
    triggers: Triggers,
    camera: CameraView,
    ghosts: GhostRoutes,
    /// True if the scene must be read again. Reading it on every frame would slow large ones.
    stale: bool,
    focused: bool,
}

impl Tools {
    pub fn new(editor: &mut Editor) -> Self {
        let viewport = editor.scene_viewer.frame();
        let ui = editor.engine.user_interfaces.first_mut();
        Self {
            waypoints: WaypointTool::default(),
            preview: Preview::default(),
            overlay: Overlay::cover(ui, viewport),
            menu: Menu::new(ui, &editor.menu),
            bar: Bar::new(ui, viewport),
            check: CheckWindow::new(ui),
            paths: Paths::default(),
            gates: Gates::default(),
            triggers: Triggers::default(),
            camera: CameraView::default(),
            ghosts: GhostRoutes::default(),
            stale: true,
            focused: true,
        }
    }

    pub fn mark_stale(&mut self) {
        self.stale = true;
    }

    /// Drops everything that holds a node of the scene: in the next one, the handle is another's.
    pub fn leave_scene(&mut self, editor: &mut Editor) {
        self.waypoints.leave_scene(editor);
        self.preview.stop();
        self.paths = Paths::default();
        self.gates = Gates::default();
        self.triggers = Triggers::default();
        self.camera = CameraView::default();
        self.stale = true;
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        let mistake = self.check.on_ui_message(message);
        if !editor.mode.is_edit() {
            return;
        }
        self.waypoints.on_ui_message(message, editor);
        let ui = editor.engine.user_interfaces.first_mut();
        let choice = self.menu.choice(message);
        let request = self.bar.request(message, ui);
        if mistake.is_some() || choice.is_some() || request.is_some() {
            // Ctrl+Z and Ctrl+S are lost while the focus is on a menu item or a removed widget.
            ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
        }
        if let Some(node) = mistake {
            select(editor, node);
        }
        match choice {
            Some(Choice::Create(preset)) => create::add(preset, editor),
            Some(Choice::UseModel) => player_model::use_selected(editor),
            Some(Choice::Preview) => self.preview.play_or_pause(Instant::now()),
            Some(Choice::Check) => {
                self.check.open(editor.engine.user_interfaces.first());
                self.stale = true;
            }
            None => {}
        }
        match request {
            Some(Request::PlayOrPause) => self.preview.play_or_pause(Instant::now()),
            Some(Request::Stop) => self.preview.stop(),
            Some(Request::Seek(seek)) => self.preview.seek(seek),
            Some(Request::AddWaypoint) => self.waypoints.append(editor),
            Some(Request::DeleteWaypoint) => self.waypoints.delete(editor),
            None => {}
        }
    }

    /// Runs before the editor draws its interface, with the camera that this frame is drawn from.
    pub fn update(&mut self, editor: &mut Editor) {
        // Prefabs and ghost files change while the user is in another window.
        if self.focused != editor.focused {
            self.focused = editor.focused;
            self.stale = true;
        }
        if mem::take(&mut self.stale) {
            self.read_scene(editor);
        }
        let reshaped = self.waypoints.update(editor);
        let (marks, readout) = match OpenScene::of(editor) {
            Some(open_scene) => {
                self.paths.follow(open_scene, reshaped);
                self.preview.advance(Instant::now());
                let readout = self.readout(open_scene, editor.mode.is_edit());
                (self.paint(open_scene).marks, readout)
            }
            None => Default::default(),
        };
        let ui = editor.engine.user_interfaces.first_mut();
        ui[self.overlay].show(marks);
        self.bar.show(ui, readout, &self.preview);
    }

    /// Runs after the editor has cleared the scene's lines, and just before the scene is drawn.
    pub fn prepare_frame(&self, editor: &mut Editor) {
        let Some(scene) = scene_mut(editor) else {
            return;
        };
        self.paths.draw_all(&mut scene.drawing_context);
        self.gates
            .draw_all(&scene.graph, &mut scene.drawing_context);
        self.triggers
            .draw_all(&scene.graph, &mut scene.drawing_context);
        if let Some(time) = self.preview.time() {
            preview::pose_for_one_frame(&mut scene.graph, &self.paths, time);
        }
    }

    fn read_scene(&mut self, editor: &mut Editor) {
        let open_scene = OpenScene::of(editor);
        let ui = editor.engine.user_interfaces.first();
        self.menu
            .set_enabled(ui, open_scene.is_some() && editor.mode.is_edit());
        if let Some(open_scene) = open_scene {
            self.paths = Paths::read(open_scene);
            self.gates = Gates::read(open_scene);
            self.triggers = Triggers::read(open_scene);
            self.ghosts.read(open_scene);
            self.camera.read(open_scene);
            let own_period = self.paths.selected().map(|path| path.route.period());
            let whole = own_period.fold(self.ghosts.duration(), f64::max);
            self.preview.fit(self.paths.longest_period(), whole);
        }
        self.check.refresh(editor);
    }

    fn paint(&self, open_scene: OpenScene) -> Painter {
        let mut painter = Painter::new(open_scene.view);
        self.ghosts.paint(self.preview.time(), &mut painter);
        self.gates.paint(open_scene, &mut painter);
        self.triggers.paint(open_scene, &mut painter);
        self.camera.paint(open_scene, &mut painter);
        self.paths.sketch_selected(&mut painter);
        self.waypoints.paint(&mut painter);
        painter
    }

    fn readout(&self, open_scene: OpenScene, editing: bool) -> BarStatus {
        let path = self
            .paths
            .selected()
            .next()
            .map(|path| path.figures(open_scene));
        let figures: Vec<String> = path.into_iter().chain(self.ghosts.figures()).collect();
        BarStatus {
            visible: editing && (!figures.is_empty() || self.preview.time().is_some()),
            playing: self.preview.is_playing(),
            figures: figures.join("\n"),
            can_add: self.waypoints.can_edit(),
            can_delete: self.waypoints.can_delete(),
        }
    }
}

fn select(editor: &Editor, node: Handle<Node>) {
    let selection = Selection::new(GraphSelection::single_or_empty(node));
    let sender = &editor.message_sender;
    if selection != editor.scenes.current_scene_entry_ref().selection {
        sender.do_command(ChangeSelectionCommand::new(selection));
    }
    let handle = node.into();
    sender.send(Message::LocateObject { handle });
}
