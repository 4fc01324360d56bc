//! The HUD. The plugin owns it, because scripts hear no buttons and are not told when their scene
//! is unloaded. It reads the scripts, and speaks to them in commands like any game.

mod custom;
mod focus;
mod overlay;
mod panel;
mod race_card;
mod readout;
mod results;
mod rival_list;
mod sharing;
mod touch;
mod widgets;
mod wording;

use crate::{
    ghost::{GhostCommand, GhostMove, HudMode},
    world::{Input, PadButton, SettingsWatcher},
    Problem,
};
use custom::CustomWidgets;
use focus::{is_stray_click, Focus, MenuState};
use fyrox::{
    core::{log::Log, pool::Handle},
    event::Event,
    graph::SceneGraph,
    gui::{message::UiMessage, widget::WidgetMessage, UiContainer, UserInterface},
    plugin::PluginContext,
    scene::{node::Node, Scene, SceneContainer},
    script::ScriptMessagePayload,
};
use overlay::HudLayer;
use panel::Panel;
use readout::Readout;
use rival_list::RivalAction;
use sharing::Sharing;
use std::fmt;
use touch::TouchControls;

/// A game's own interface may load late, so a missing widget is reported at this many searches.
const PATIENCE: u32 = 14;
const MAX_PANELS: usize = 4;
/// How far a shoulder button skips through a replay, in seconds.
const SKIP_SECONDS: f64 = 2.0;

/// A node with a `GhostMove`.
#[derive(Clone, Copy, PartialEq)]
struct ScriptNode {
    scene: Handle<Scene>,
    node: Handle<Node>,
}

impl ScriptNode {
    /// The node and its script, while they are running.
    fn find(self, scenes: &SceneContainer) -> Option<(&Node, &GhostMove)> {
        let scene = scenes.try_get(self.scene).ok()?;
        let node = scene.graph.try_get_node(self.node).ok()?;
        let script = node.try_get_script::<GhostMove>()?;
        (*scene.enabled && node.is_globally_enabled()).then_some((node, script))
    }

    fn send(self, message: impl ScriptMessagePayload, context: &PluginContext) {
        let mut scenes = context.script_processor.scripted_scenes.iter();
        if let Some(scene) = scenes.find(|scene| scene.handle == self.scene) {
            scene.message_sender.send_to_target(self.node, message);
        }
    }
}

/// What a button asks for.
enum Request {
    Command(GhostCommand),
    Rivals(RivalAction),
}

struct Custom {
    owner: ScriptNode,
    widgets: CustomWidgets,
    failed_searches: u32,
}

#[derive(Default)]
pub(crate) struct Hud {
    overlay: HudLayer,
    panels: Vec<(ScriptNode, Panel)>,
    customs: Vec<Custom>,
    menu: MenuState,
    focus: Focus,
    touch: TouchControls,
    sharing: Sharing,
    /// Says when to search the scenes for new scripts.
    searches: SettingsWatcher,
    has_overflowed: bool,
}

impl fmt::Debug for Hud {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Hud of {} panels", self.panels.len())
    }
}

impl Hud {
    pub(crate) fn update(&mut self, context: &mut PluginContext) {
        let scenes = &*context.scenes;
        let uis = &mut *context.user_interfaces;
        let is_in_the_way = self.overlay.is_in_the_way(uis);
        if is_in_the_way || self.overlay.get(uis).is_none() {
            self.panels.clear();
            self.overlay.close(uis);
        }
        if self.searches.needs_review(&[]) || is_in_the_way {
            self.search(scenes, uis);
        }
        self.show_panels(scenes, uis);
        let screen = self.overlay.screen(context.graphics_context, uis);
        self.touch.is_menu_open = self.menu == MenuState::Open;
        let has_touch_controls = self.touch.show(screen, &mut self.overlay, uis);
        if self.panels.is_empty() && !has_touch_controls {
            self.overlay.close(uis);
        }
        self.overlay.fit(screen.density, uis);
        self.customs.retain(|custom| {
            let script = custom.owner.find(scenes).map(|(_, script)| script);
            let script = script.filter(|script| matches!(*script.controls.hud, HudMode::Custom(_)));
            custom.widgets.show(script, uis);
            script.is_some()
        });
        self.work_panels(context);
        let owners = self.panels.iter().map(|(owner, _)| *owner);
        let owners = owners.chain(self.customs.iter().map(|custom| custom.owner));
        self.sharing.update(owners, context);
    }

    pub(crate) fn on_os_event(&mut self, event: &Event<()>, context: &PluginContext) {
        self.sharing.on_os_event(event);
        if let Event::WindowEvent { event, .. } = event {
            let uis = &*context.user_interfaces;
            let screen = self.overlay.screen(context.graphics_context, uis);
            self.touch.hear(event, screen, &self.overlay, uis);
        }
    }

    pub(crate) fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        place: Handle<UserInterface>,
    ) {
        let is_ours = place == self.overlay.handle;
        if is_ours && is_stray_click(message) {
            return;
        }
        let Ok(ui) = context.user_interfaces.try_get_mut(place) else {
            return;
        };
        let mut requests = Vec::new();
        if is_ours {
            // A button that kept the focus would be pressed again by Space.
            if message.data() == Some(&WidgetMessage::Focus) && message.destination() != ui.root() {
                ui.send(message.destination(), WidgetMessage::Unfocus);
            }
            for (owner, panel) in &self.panels {
                let command = panel.command(message, ui).map(Request::Command);
                let request = command.or_else(|| panel.rival_action(message).map(Request::Rivals));
                requests.extend(request.map(|request| (*owner, request)));
            }
        }
        for custom in &self.customs {
            let script = custom.owner.find(context.scenes).map(|(_, script)| script);
            let request =
                script.and_then(|script| custom.widgets.request(script, message, place, ui));
            requests.extend(request.map(|request| (custom.owner, request)));
        }
        for (owner, request) in requests {
            self.carry_out(request, owner, context);
        }
    }

    pub(crate) fn close(&mut self, uis: &mut UiContainer) {
        self.overlay.close(uis);
        *self = Self::default();
    }

    fn carry_out(&mut self, request: Request, owner: ScriptNode, context: &PluginContext) {
        let found = owner.find(context.scenes);
        let Some(session) = found.and_then(|(_, script)| script.session()) else {
            return;
        };
        let commands = match request {
            Request::Command(command) => vec![command],
            Request::Rivals(RivalAction::Pick(source)) => session.pick(source),
            Request::Rivals(RivalAction::PickNext) => session.pick_next(),
            Request::Rivals(RivalAction::Share) => return self.sharing.share(session),
            Request::Rivals(RivalAction::Paste) => return self.sharing.paste(),
        };
        for command in commands {
            owner.send(command, context);
        }
    }

    /// Lets the keys and the pad press the panels' buttons, and skip through a replay.
    fn work_panels(&mut self, context: &PluginContext) {
        let Some(ui) = self.overlay.get(context.user_interfaces) else {
            self.focus = Focus::default();
            return;
        };
        let area = match self.menu {
            MenuState::Open => Some(ui.root()),
            MenuState::Countdown => Some(self.overlay.cards),
            MenuState::Idle | MenuState::Racing => None,
        };
        let presses = Input::in_plugin(context).menu_presses();
        let unused = self.focus.update(self.menu, presses, area, context.dt, ui);
        let count = |button| unused.iter().filter(|&&press| press == button).count() as f64;
        let skips = count(PadButton::RightShoulder) - count(PadButton::LeftShoulder);
        if skips == 0.0 {
            return;
        }
        for (owner, _) in &self.panels {
            let script = owner.find(context.scenes).map(|(_, script)| script);
            if let Some(playback) = script.and_then(|it| Readout::of(it)?.playback) {
                let time = (playback.time + skips * SKIP_SECONDS).min(playback.duration);
                owner.send(GhostCommand::Seek(time.max(0.0)), context);
            }
        }
    }

    fn search(&mut self, scenes: &SceneContainer, uis: &mut UiContainer) {
        for (scene, contents) in scenes.pair_iter() {
            let nodes = contents.graph.pair_iter();
            for (node, _) in nodes.filter(|(_, node)| node.has_script::<GhostMove>()) {
                let owner = ScriptNode { scene, node };
                match owner.find(scenes).map(|(_, script)| &*script.controls.hud) {
                    Some(HudMode::BuiltIn | HudMode::Player) => {
                        self.add_panel(owner, contents, uis)
                    }
                    Some(HudMode::Custom(names)) => {
                        let widgets = CustomWidgets::find(names, uis, self.overlay.handle);
                        self.set_widgets(owner, widgets, contents);
                    }
                    Some(HudMode::Off) | None => {}
                }
            }
        }
    }

    fn add_panel(&mut self, owner: ScriptNode, scene: &Scene, uis: &mut UiContainer) {
        if self.panels.iter().any(|(old, _)| *old == owner) {
            return;
        }
        if self.panels.len() < MAX_PANELS {
            let panel = self.overlay.add_panel(uis);
            self.panels.extend(panel.map(|panel| (owner, panel)));
        } else if !std::mem::replace(&mut self.has_overflowed, true) {
            let advice =
                format!("asks for a panel, but only {MAX_PANELS} panels are shown. Set it to Off.");
            report(scene, owner, advice);
        }
    }

    fn set_widgets(&mut self, owner: ScriptNode, widgets: CustomWidgets, scene: &Scene) {
        let old = self.customs.iter().position(|old| old.owner == owner);
        let before = old.map_or(0, |index| self.customs.remove(index).failed_searches);
        let missing = widgets.missing();
        let failed_searches = missing.map_or(0, |_| before.saturating_add(1));
        if let Some((name, kind)) = missing.filter(|_| failed_searches == PATIENCE) {
            let advice = format!("names {name:?}, but no {kind} is called that. Check the name.");
            report(scene, owner, advice);
        }
        self.customs.push(Custom {
            owner,
            widgets,
            failed_searches,
        });
    }

    fn show_panels(&mut self, scenes: &SceneContainer, uis: &UiContainer) {
        self.menu = MenuState::Idle;
        let Some(ui) = self.overlay.get(uis) else {
            return;
        };
        let need_titles = self.panels.len() > 1;
        self.panels.retain_mut(|(owner, panel)| {
            let found = owner.find(scenes);
            let Some((node, script)) = found.filter(|(_, script)| script.controls.has_panel())
            else {
                panel.remove(ui);
                return false;
            };
            if let Some(readout) = Readout::of(script) {
                self.menu = self.menu.max(MenuState::of(&readout));
                panel.show(if need_titles { node.name() } else { "" }, readout, ui);
            }
            true
        });
    }
}

fn report(scene: &Scene, owner: ScriptNode, advice: String) {
    let problem = Problem::new(
        &scene.graph,
        owner.node,
        "GhostMove",
        "controls.hud",
        advice,
    );
    Log::warn(problem.to_string());
}
