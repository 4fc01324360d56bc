//! Reads ghost files through the engine's file access, off the game's thread.

use fyrox::{
    asset::{io::ResourceIo, manager::ResourceManager},
    core::{instant::Instant, io::FileError},
};
use motionkit_core::ghost::{self, plain_text, Ghost};
use std::{
    path::{Path, PathBuf},
    sync::mpsc::{channel, Receiver, TryRecvError},
    time::Duration,
};

/// The error names the file, and says what is wrong with it.
pub(crate) type Loaded = Result<Ghost, String>;

/// A file that is being read.
pub(crate) struct FileLoad {
    result: Receiver<Loaded>,
    began: Instant,
    /// The ticks since then, and any wait that has been asked for.
    allowed: Duration,
}

impl FileLoad {
    pub fn start(path: PathBuf, resources: &ResourceManager) -> Self {
        let (sender, result) = channel();
        let io = resources.resource_io();
        resources.task_pool().spawn_task(async move {
            // The script may be gone by now.
            let _ = sender.send(read(&path, &*io).await);
        });
        Self {
            result,
            began: Instant::now(),
            allowed: Duration::ZERO,
        }
    }

    /// Gives the load this much more time before [`Self::take`] goes on without it.
    pub fn allow(&mut self, time: Duration) {
        self.allowed = self.allowed.saturating_add(time);
    }

    /// `None` while it is still loading. It waits only for time that was allowed and has not yet
    /// passed: so a game in real time does not wait, and one stepped faster does not outrun its files.
    pub fn take(&self) -> Option<Loaded> {
        let patience = self.allowed.saturating_sub(self.began.elapsed());
        // A page has one thread, so nothing could arrive while it waited.
        if cfg!(not(target_arch = "wasm32")) {
            if let Ok(loaded) = self.result.recv_timeout(patience) {
                return Some(loaded);
            }
        }
        match self.result.try_recv() {
            Ok(loaded) => Some(loaded),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err("its loading was cut short".into())),
        }
    }
}

async fn read(path: &Path, io: &dyn ResourceIo) -> Loaded {
    let named = |cause: &dyn ToString| {
        let path = plain_text(&path.to_string_lossy());
        format!("{path}: {}", cause.to_string())
    };
    let file = io.file_reader(path).await.map_err(|error| match error {
        FileError::Io(cause) => named(&cause),
        FileError::Custom(cause) => named(&cause),
    })?;
    let size = file.byte_len().unwrap_or(0);
    match ghost::read(file, size) {
        Ok(ghost) => Ok(ghost),
        // The engine hands over a web server's error page as if it were the file.
        Err(_) if !io.exists(path).await => Err(named(&"there is no such file")),
        Err(cause) => Err(named(&cause)),
    }
}
