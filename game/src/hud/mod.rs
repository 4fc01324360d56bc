//! The HUD. The plugin owns it, because scripts hear no buttons and are not told when their scene
//! is unloaded. It reads the scripts, and speaks to them in commands like any game.

mod custom;
mod overlay;
mod panel;
mod race_card;
mod readout;
mod results;
mod widgets;
mod wording;

use crate::{
    ghost::{GhostMove, HudMode},
    world::SettingsWatcher,
    Problem,
};
use custom::CustomWidgets;
use fyrox::{
    core::{log::Log, pool::Handle},
    engine::GraphicsContext,
    graph::SceneGraph,
    gui::{message::UiMessage, widget::WidgetMessage, UiContainer, UserInterface},
    plugin::PluginContext,
    scene::{node::Node, Scene, SceneContainer},
};
use overlay::HudLayer;
use panel::Panel;
use readout::Readout;
use std::fmt;

/// A game's own interface may load late, so a missing widget is reported at this many searches.
const PATIENCE: u32 = 14;
const MAX_PANELS: usize = 4;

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
        let density = match &*context.graphics_context {
            GraphicsContext::Initialized(graphics) => graphics.window.scale_factor() as f32,
            GraphicsContext::Uninitialized(_) => 1.0,
        };
        self.overlay.fit(density, uis);
        self.customs.retain(|custom| {
            let script = custom.owner.find(scenes).map(|(_, script)| script);
            let script = script.filter(|script| matches!(*script.controls.hud, HudMode::Custom(_)));
            custom.widgets.show(script, uis);
            script.is_some()
        });
    }

    pub(crate) fn on_ui_message(
        &self,
        context: &mut PluginContext,
        message: &UiMessage,
        place: Handle<UserInterface>,
    ) {
        let is_ours = place == self.overlay.handle;
        let Ok(ui) = context.user_interfaces.try_get_mut(place) else {
            return;
        };
        let mut commands = Vec::new();
        if is_ours {
            // A button that kept the focus would be pressed again by Space.
            if message.data() == Some(&WidgetMessage::Focus) && message.destination() != ui.root() {
                ui.send(message.destination(), WidgetMessage::Unfocus);
            }
            for (owner, panel) in &self.panels {
                commands.extend(panel.command(message, ui).map(|command| (*owner, command)));
            }
        }
        for custom in &self.customs {
            let script = custom.owner.find(context.scenes).map(|(_, script)| script);
            let command =
                script.and_then(|script| custom.widgets.command(script, message, place, ui));
            commands.extend(command.map(|command| (custom.owner, command)));
        }
        for (owner, command) in commands {
            let mut scenes = context.script_processor.scripted_scenes.iter();
            if let Some(scene) = scenes.find(|scene| scene.handle == owner.scene) {
                scene.message_sender.send_to_target(owner.node, command);
            }
        }
    }

    pub(crate) fn close(&mut self, uis: &mut UiContainer) {
        self.overlay.close(uis);
        *self = Self::default();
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

    fn show_panels(&mut self, scenes: &SceneContainer, uis: &mut UiContainer) {
        let Some(ui) = self.overlay.get(uis) else {
            return;
        };
        let need_titles = self.panels.len() > 1;
        self.panels.retain_mut(|(owner, panel)| {
            let found = owner.find(scenes);
            let Some((node, script)) = found.filter(|(_, script)| has_panel(script)) else {
                panel.remove(ui);
                return false;
            };
            if let Some(readout) = Readout::of(script) {
                panel.show(if need_titles { node.name() } else { "" }, readout, ui);
            }
            true
        });
        if self.panels.is_empty() {
            self.overlay.close(uis);
        }
    }
}

fn has_panel(script: &GhostMove) -> bool {
    matches!(*script.controls.hud, HudMode::BuiltIn | HudMode::Player)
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
