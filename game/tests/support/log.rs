//! What the engine's log received.

use fyrox::core::log::{Log, LogMessage, MessageKind};
use std::sync::mpsc::{channel, Receiver};

/// The log is shared by tests that run side by side, so give a node a name that no other test
/// uses, and ask for that.
pub struct LogWatch {
    receiver: Receiver<LogMessage>,
    received: Vec<LogMessage>,
}

impl LogWatch {
    /// Set `MOTIONKIT_TEST_LOG` to see the log as well.
    pub fn start() -> Self {
        Log::enable_writing_to_stdout(std::env::var_os("MOTIONKIT_TEST_LOG").is_some());
        let (sender, receiver) = channel();
        Log::add_listener(sender);
        Self {
            receiver,
            received: Vec::new(),
        }
    }

    /// Warnings and errors so far that contain `text`.
    pub fn warnings(&mut self, text: &str) -> Vec<String> {
        self.matching(text, |kind| kind != MessageKind::Information)
    }

    /// Information so far that contains `text`. The engine adds some about every body it creates.
    pub fn notes(&mut self, text: &str) -> Vec<String> {
        self.matching(text, |kind| kind == MessageKind::Information)
    }

    /// Drops what has been received, so that a long run does not pile it up.
    pub fn forget(&mut self) {
        self.receiver.try_iter().for_each(drop);
        self.received.clear();
    }

    fn matching(&mut self, text: &str, wanted: fn(MessageKind) -> bool) -> Vec<String> {
        self.received.extend(self.receiver.try_iter());
        self.received
            .iter()
            .filter(|message| wanted(message.kind) && message.content.contains(text))
            .map(|message| message.content.trim_end().to_owned())
            .collect()
    }
}
