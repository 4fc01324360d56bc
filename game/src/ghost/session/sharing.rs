//! Share codes, going out and coming in. The HUD takes them to and from the world outside.

use super::{output::Notice, Session};
use crate::ghost::messages::GhostEvent;
use fyrox::script::ScriptMessagePayload;
use motionkit_core::ghost::Ghost;

/// What came of sharing, or of fetching what a friend sent. The HUD sends it to the script, which
/// shows it like any other notice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(dead_code, reason = "a desktop and a browser each use only some")]
pub(crate) enum ShareNotice {
    CodeCopied,
    LinkCopied,
    SavedInDownloads,
    SavedInHome,
    NotSaved,
    NothingToShare,
    TooLarge,
    NoClipboard,
    FileUnreadable,
}

impl ScriptMessagePayload for ShareNotice {}

impl Session {
    /// The ghost to share, and its code.
    pub fn share_code(&self) -> Result<(Ghost, String), ShareNotice> {
        let ghost = self.ghost_to_share().ok_or(ShareNotice::NothingToShare)?;
        let code = ghost.to_code().map_err(|_| ShareNotice::TooLarge)?;
        Ok((ghost, code))
    }

    pub(super) fn share(&mut self) {
        let node = self.shared.node;
        match self.share_code() {
            Ok((_, code)) => self.shared.announce(GhostEvent::Shared { node, code }),
            Err(notice) => {
                self.shared.announce(GhostEvent::NotShared { node });
                self.shared.notify(Notice::Sharing(notice));
            }
        }
    }

    pub(super) fn receive(&mut self, shared: &[u8]) {
        match Ghost::from_shared(shared) {
            Ok(ghost) => self.add_rival(ghost),
            Err(error) => self.refuse_rival(error.into()),
        }
    }
}
