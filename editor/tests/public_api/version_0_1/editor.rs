use crate::support::*;
use motionkit_editor::MotionKitEditor;

fn motion_kit_editor() {
    implements!(MotionKitEditor: Default + EditorPlugin + Send + Unpin);
}
