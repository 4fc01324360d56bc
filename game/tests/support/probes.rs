//! Scripts that let a test act and listen from inside a tick.

use super::{at, vec3, World};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use std::{
    fmt,
    sync::{Arc, Mutex},
};

type OnUpdate = dyn FnMut(&mut ScriptContext) + Send;
type OnMessage = dyn Fn(&dyn ScriptMessagePayload) + Send + Sync;

#[derive(Clone, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c1c0e-6a57-4f0b-9d53-0c7a4be1d9a4")]
struct Probe {
    #[visit(skip)]
    #[reflect(hidden)]
    subscribe: Option<fn(&mut ScriptContext)>,
    #[visit(skip)]
    #[reflect(hidden)]
    on_update: Option<Arc<Mutex<OnUpdate>>>,
    #[visit(skip)]
    #[reflect(hidden)]
    on_message: Option<Arc<OnMessage>>,
}

impl fmt::Debug for Probe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Probe")
    }
}

impl ScriptTrait for Probe {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        if let Some(subscribe) = self.subscribe {
            subscribe(context);
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if let Some(on_update) = &self.on_update {
            on_update.lock().unwrap()(context);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(on_message) = &self.on_message {
            on_message(message);
        }
        Ok(())
    }
}

/// The events of one type that were announced.
pub struct Heard<Event>(Arc<Mutex<Vec<Event>>>);

impl<Event> Heard<Event> {
    /// Those since the last call, oldest first.
    pub fn take(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl World {
    /// Adds a node that subscribes to `Event`, as a game's script would.
    pub fn listen<Event: ScriptMessagePayload + Clone>(&mut self) -> Heard<Event> {
        let events = Arc::new(Mutex::new(Vec::new()));
        let sink = events.clone();
        let probe = Probe {
            subscribe: Some(|context| {
                let node = context.handle;
                context.message_dispatcher.subscribe_to::<Event>(node);
            }),
            on_message: Some(Arc::new(move |message| {
                let event = message.downcast_ref::<Event>().cloned();
                sink.lock().unwrap().extend(event);
            })),
            on_update: None,
        };
        self.add_pivot(at("Listener", vec3(0.0, 0.0, 0.0)).with_script(probe));
        Heard(events)
    }

    /// Gives `node` a script whose `on_update` is `update`.
    pub fn drive(
        &mut self,
        node: Handle<Node>,
        update: impl FnMut(&mut ScriptContext) + Send + 'static,
    ) {
        self.graph_mut()[node].add_script(Probe {
            on_update: Some(Arc::new(Mutex::new(update))),
            ..Default::default()
        });
    }
}
