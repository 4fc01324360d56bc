//! How `frozen/version_2.rgs` and later ones were made: every variant, with every other field away
//! from its default. The `.txt` beside each lists the values that it must load with.

use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle, reflect::Reflect},
    gui::{key::KeyBinding, message::KeyCode},
    scene::animation::spritesheet::SpriteSheetAnimation,
    scene::node::Node,
    script::Script,
};
use motionkit::{
    camera::{AimMode, AvoidFirst, CameraBounds, GroupFit, ZoneBounds, ZoneView},
    ghost::HudMode,
    input::Pad,
    trigger::{Action, CameraCondition, Effect, PlatformCondition, RaceCondition, When},
    CameraMovement, CameraZone, GhostMove, MovingPlatform, PlayerController, Trigger,
};
use std::str::FromStr;
use strum::VariantNames;

pub fn scripts() -> Vec<Script> {
    let mut scripts = vec![Script::new(MovingPlatform::default())];
    scripts.extend(each(|it: &mut PlayerController, pad: Pad| {
        *it.keys.pad = pad
    }));
    scripts.extend(each(|it: &mut CameraMovement, mode: AimMode| {
        *it.aim.mode = mode
    }));
    scripts.extend(each(|it: &mut CameraMovement, first: AvoidFirst| {
        *it.obstacles.first = first
    }));
    scripts.extend(each(|it: &mut CameraMovement, bounds: CameraBounds| {
        *it.bounds = bounds
    }));
    scripts.extend(each(|it: &mut CameraMovement, fit: GroupFit| {
        *it.group.fit = fit
    }));
    scripts.extend(each(|it: &mut CameraZone, view: ZoneView| *it.view = view));
    scripts.extend(each(|it: &mut CameraZone, bounds: ZoneBounds| {
        *it.bounds = bounds
    }));
    scripts.extend(each(|it: &mut GhostMove, hud: HudMode| {
        *it.controls.hud = hud
    }));
    scripts.extend(triggers().map(Script::new));
    for script in &mut scripts {
        script.fields_mut(&mut |fields| {
            for field in fields {
                change(field.value.field_value_as_reflect_mut());
            }
        });
    }
    scripts
}

fn triggers() -> impl Iterator<Item = Trigger> {
    let action = |effect: Effect| {
        let mut action = Action::default();
        action.effect = effect;
        action
    };
    let mut conditions: Vec<When> = variants().collect();
    conditions.extend(with_each::<PlatformCondition>("Platform"));
    conditions.extend(with_each::<RaceCondition>("Race"));
    conditions.extend(with_each::<CameraCondition>("Camera"));
    conditions
        .into_iter()
        .enumerate()
        .map(move |(index, mut when)| {
            if let When::Held { on_release, .. } = &mut when {
                on_release.push(action(Effect::Disable));
            }
            let mut trigger = Trigger::default();
            *trigger.when = when;
            if index == 0 {
                *trigger.actions = variants().map(action).collect();
            }
            trigger
        })
}

/// The named variant of `When`, with each event in its first field.
fn with_each<Event: Reflect + FromStr + VariantNames>(name: &str) -> Vec<When> {
    let with = |event: Event| {
        let (mut when, mut event) = (name.parse::<When>().unwrap(), Some(event));
        when.fields_mut(&mut |fields| {
            let field = fields[0].value.field_value_as_reflect_mut();
            assert!(field.set(Box::new(event.take().unwrap())).is_ok());
        });
        when
    };
    variants().map(with).collect()
}

pub fn variants<T: FromStr + VariantNames>() -> impl Iterator<Item = T> {
    T::VARIANTS.iter().filter_map(|name| name.parse().ok())
}

/// A script for each variant.
fn each<S: fyrox::script::ScriptTrait + Default, T: FromStr + VariantNames>(
    set: fn(&mut S, T),
) -> impl Iterator<Item = Script> {
    variants().map(move |variant| {
        let mut script = S::default();
        set(&mut script, variant);
        Script::new(script)
    })
}

/// Changes every plain value at or below this one.
fn change(value: &mut dyn Reflect) {
    fn edit<T: Reflect>(value: &mut dyn Reflect, edit: fn(&mut T)) {
        value.downcast_mut::<T>(&mut |found| found.into_iter().for_each(edit));
    }
    edit::<f32>(value, |it| *it += 0.25);
    edit::<f64>(value, |it| *it += 0.25);
    edit::<u32>(value, |it| *it += 3);
    edit::<i32>(value, |it| *it += 3);
    edit::<usize>(value, |it| *it += 3);
    edit::<bool>(value, |it| *it = !*it);
    edit::<String>(value, |it| it.push('x'));
    edit::<SpriteSheetAnimation>(value, |it| it.add_frame([0, 0].into()));
    edit::<Color>(value, |it| it.r ^= 1);
    edit::<KeyBinding>(value, |it| *it = KeyBinding::Some(KeyCode::F9));
    edit::<Vector3<f32>>(value, |it| *it += Vector3::new(0.5, 1.5, 2.5));
    edit::<Handle<Node>>(value, |it| *it = Handle::new(1, 1));
    edit::<Vec<Handle<Node>>>(value, |it| it.push(Handle::new(1, 1)));
    if !value.type_name().contains("motionkit") {
        return;
    }
    value.as_array_mut(&mut |array| {
        let Some(array) = array else { return };
        for index in 0..array.reflect_len() {
            change(array.reflect_index_mut(index).unwrap());
        }
    });
    value.fields_mut(&mut |fields| {
        for field in fields {
            change(field.value.field_value_as_reflect_mut());
        }
    });
}
