//! Moving, from a player's keys, gamepad and touch controls.

use super::settings::KeySettings;
use crate::world::{Claim, HeldKeys, Input, InputAction, Offer};
use fyrox::{
    core::algebra::Vector2,
    gui::{key::KeyBinding, message::KeyCode},
    script::ScriptContext,
};

/// A thumb that means to steer also pushes the stick up or down by this much.
const THROTTLE_DEAD_ZONE: f32 = 0.25;
/// Each part of a stick that is pushed into a corner, where the throttle is full.
const CORNER: f32 = 0.7;

/// Reads where a player wants to go. Keep one in your controller, and call one of its methods in
/// every `on_update`.
#[derive(Clone, Debug, Default)]
pub struct MoveInput {
    /// Forward, back, left and right.
    keys: [HeldKeys; 4],
}

impl MoveInput {
    /// Rightward and forward, and no longer than 1.
    pub fn walk(&mut self, context: &ScriptContext, keys: &KeySettings) -> Vector2<f32> {
        let stick = keys.input(context).move_stick();
        self.read(InputAction::Move, context, keys, stick)
            .cap_magnitude(1.0)
    }

    /// Rightward alone, for a side-on game, where pushing up or down as well costs no speed.
    pub(super) fn walk_sideways(
        &mut self,
        context: &ScriptContext,
        keys: &KeySettings,
    ) -> Vector2<f32> {
        let stick = keys.input(context).move_stick();
        let sideways = Vector2::new(sideways(stick), 0.0);
        let pushed = self.read(InputAction::Move, context, keys, sideways);
        Vector2::new(pushed.x, 0.0)
    }

    /// Steering to the right and the throttle, each from -1 to 1. The triggers are the pedals, and
    /// while neither is pulled the stick is.
    pub fn drive(&mut self, context: &ScriptContext, keys: &KeySettings) -> Vector2<f32> {
        let input = keys.input(context);
        let stick = input.move_stick();
        let push = (stick.y.abs() - THROTTLE_DEAD_ZONE) / (CORNER - THROTTLE_DEAD_ZONE);
        let throttle = match input.pedals() {
            0.0 => push.max(0.0).copysign(stick.y),
            pedals => pedals,
        };
        let analogue = Vector2::new(sideways(stick), throttle);
        self.read(InputAction::Drive, context, keys, analogue)
    }

    /// The keys and `analogue` together. A direction whose key is cleared is off for both.
    fn read(
        &mut self,
        action: InputAction,
        context: &ScriptContext,
        keys: &KeySettings,
        analogue: Vector2<f32>,
    ) -> Vector2<f32> {
        let input = keys.input(context);
        let directions = [
            (&*keys.forward, KeyCode::ArrowUp, Vector2::y()),
            (&*keys.back, KeyCode::ArrowDown, -Vector2::y()),
            (&*keys.left, KeyCode::ArrowLeft, -Vector2::x()),
            (&*keys.right, KeyCode::ArrowRight, Vector2::x()),
        ];
        if directions.iter().any(|(key, ..)| input.is_on(key)) {
            let named = [&keys.forward, &keys.left, &keys.back, &keys.right];
            input.offer(Offer {
                action,
                keys: named.map(|key| KeyBinding::clone(key)),
                has_arrows: *keys.arrows,
                claim: Claim::Usual,
            });
        }
        let mut sum = Vector2::zeros();
        for (held, (key, arrow, direction)) in self.keys.iter_mut().zip(directions) {
            if held.read(input, &[key, &keys.arrow_beside(key, arrow)], context.dt) {
                sum += direction;
            } else if input.is_on(key) {
                sum += direction * analogue.dot(&direction).clamp(0.0, 1.0);
            }
        }
        sum
    }
}

/// The stick's rightward part, stretched from a circle to a square: it is 1 in the corners too.
fn sideways(stick: Vector2<f32>) -> f32 {
    stick.x * stick.norm() / stick.amax().max(f32::EPSILON)
}

impl KeySettings {
    /// The input of the player that has these keys: `context` is that of its script.
    pub fn input<'a>(&self, context: &'a ScriptContext) -> Input<'a> {
        let keys = [
            &self.forward,
            &self.back,
            &self.left,
            &self.right,
            &self.jump,
        ];
        let has_keys = keys.iter().any(|key| ***key != KeyBinding::NotSet);
        Input::of(context).as_player(context.handle, *self.pad, has_keys)
    }

    /// The arrow, if it works beside `key`.
    pub(super) fn arrow_beside(&self, key: &KeyBinding, arrow: KeyCode) -> KeyBinding {
        if *self.arrows && *key != KeyBinding::NotSet {
            KeyBinding::Some(arrow)
        } else {
            KeyBinding::NotSet
        }
    }
}
