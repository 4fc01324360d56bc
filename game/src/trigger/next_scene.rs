//! Replaces a scene with another. A script cannot do that, so it leaves a request for the plugin.

use crate::{
    problem::Problem,
    storage::location_of,
    world::{system, with_system, SceneSystem, SystemContext},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    plugin::PluginContext,
    scene::{graph::Graph, node::Node, Scene, SceneLoader},
};
use std::{
    path::{Path, PathBuf},
    sync::mpsc::{channel, Receiver, TryRecvError},
};

#[derive(Debug)]
struct Request {
    trigger: Handle<Node>,
    path: PathBuf,
    /// A tick has ended since it was made, so the plugin has had its turn by the end of the next.
    has_waited: bool,
}

#[derive(Debug, Default)]
struct PendingRequest(Option<Request>);

impl SceneSystem for PendingRequest {
    fn after_messages(&mut self, context: &mut SystemContext) {
        let is_overdue = |request: &mut Request| std::mem::replace(&mut request.has_waited, true);
        if let Some(request) = self.0.take_if(is_overdue) {
            let reason = "Only the MotionKit plugin can: add it to the executor.";
            request.report(&context.scene.graph, reason);
        }
    }
}

/// The first request of a tick wins.
pub(super) fn request(graph: &mut Graph, trigger: Handle<Node>, path: &Path) {
    with_system(graph, |pending: &mut PendingRequest, _| {
        pending.0.get_or_insert(Request {
            trigger,
            path: location_of(path),
            has_waited: false,
        });
    });
}

impl Request {
    fn report(&self, graph: &Graph, reason: &str) {
        let path = self.path.display();
        let advice = format!("could not load the scene {path}, so this one goes on. {reason}");
        let problem = Problem::new(graph, self.trigger, "Trigger", "actions", advice);
        Log::warn(problem.to_string());
    }
}

#[derive(Debug)]
struct Load {
    /// The scene that it will replace.
    scene: Handle<Scene>,
    request: Request,
    result: Receiver<Result<Scene, String>>,
}

/// The plugin's part: the scenes that are being read. The old ones play on meanwhile.
#[derive(Debug, Default)]
pub(crate) struct SceneLoads(Vec<Load>);

impl SceneLoads {
    pub(crate) fn update(&mut self, context: &mut PluginContext) {
        let mut requests = Vec::new();
        for (handle, scene) in context.scenes.pair_iter_mut() {
            if system::<PendingRequest>(&scene.graph).is_some() {
                let take = |pending: &mut PendingRequest, _: &mut Graph| pending.0.take();
                let request = with_system(&mut scene.graph, take).flatten();
                requests.extend(request.map(|request| (handle, request)));
            }
        }
        for (scene, request) in requests {
            if self.0.iter().all(|load| load.scene != scene) {
                self.0.push(Load::start(scene, request, context));
            }
        }
        self.0.retain(|load| !load.try_finish(context));
    }
}

impl Load {
    fn start(scene: Handle<Scene>, request: Request, context: &PluginContext) -> Self {
        let (sender, result) = channel();
        let path = request.path.clone();
        let resources = context.resource_manager.clone();
        let scripts = context.serialization_context.clone();
        let types = context.dyn_type_constructors.clone();
        context.task_pool.inner().spawn_task(async move {
            let io = resources.resource_io();
            let loader = SceneLoader::from_file(path, io.as_ref(), scripts, types, resources).await;
            let loaded = match loader.map_err(|error| error.to_string()) {
                Ok((loader, _)) => Ok(loader.finish().await),
                Err(error) => Err(error),
            };
            // The game may have ended by now.
            let _ = sender.send(loaded);
        });
        Self {
            scene,
            request,
            result,
        }
    }

    /// Returns whether it is over.
    fn try_finish(&self, context: &mut PluginContext) -> bool {
        // The game may have changed scenes by itself.
        if !context.scenes.is_valid_handle(self.scene) {
            return true;
        }
        let loaded = match self.result.try_recv() {
            Ok(loaded) => loaded,
            Err(TryRecvError::Empty) => return false,
            Err(TryRecvError::Disconnected) => Err("its loading was cut short".to_owned()),
        };
        match loaded {
            Ok(next) => {
                context.scenes.remove(self.scene);
                context.scenes.add(next);
            }
            Err(error) => {
                let reason =
                    format!("Pick an .rgs file in the data folder. The engine says: {error}");
                self.request
                    .report(&context.scenes[self.scene].graph, &reason);
            }
        }
        true
    }
}
