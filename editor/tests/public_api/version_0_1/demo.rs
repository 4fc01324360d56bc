use crate::support::*;
use motionkit::demo::{register, Game, Marble, MarbleCommand, Rules};

fn marble() {
    implements!(Marble: ComponentProvider + ScriptTrait + Send);
    implements!(Marble: Setting + TypeUuidProvider + Unpin);
    let _: InheritableVariable<f32> = any::<Marble>().speed;
    let _: InheritableVariable<f32> = any::<Marble>().acceleration;
    let _: InheritableVariable<f32> = any::<Marble>().jump_speed;
    let _: InheritableVariable<f32> = any::<Marble>().fall_limit;
    field_names!(Marble: SPEED, ACCELERATION, JUMP_SPEED, FALL_LIMIT);
}

fn marble_command() {
    implements!(MarbleCommand: Clone + Debug + PanicSafe + Portable + ScriptMessagePayload);
    match any::<MarbleCommand>() {
        MarbleCommand::Steer(value) => is::<Vector3<f32>>(value),
        MarbleCommand::Jump => {}
        MarbleCommand::Respawn => {}
        _ => {}
    }
}

fn rules() {
    implements!(Rules: ComponentProvider + PanicSafe + Portable);
    implements!(Rules: ScriptTrait + Setting + TypeUuidProvider);
}

fn game() {
    implements!(Game: Debug + Default + PanicSafe + Plugin + Portable + Reflect + Visit);
}

fn other_items() {
    let _: fn(&ScriptConstructorContainer) = register;
}
