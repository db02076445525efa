//! The panel of controls: the clock, the parameters and the keys.

use super::controls::Controls;
use crate::Player;
use crate::input::Event;
use crate::params::{Kind, Slot};
use kiss3d::egui::{self, ComboBox, Slider, Ui};

/// Returns what the person changed.
pub(super) fn show(
    context: &egui::Context,
    player: &Player,
    controls: &mut Controls,
    step_ms: f64,
    batches: usize,
) -> Vec<Event> {
    let (stage, mut changes) = (player.stage(), Vec::new());
    if controls.panel_hidden {
        return changes;
    }
    let panel = egui::Window::new(player.name()).default_pos([8.0, 8.0]).default_width(240.0).resizable(false);
    panel.show(context, |ui| {
        ui.horizontal(|ui| changes.extend(clock_buttons(ui, controls)));
        let mode = if controls.is_replaying() { ", replaying" } else { "" };
        ui.label(format!("{:.1} s{mode}, {step_ms:.2} ms a step", stage.time()));
        ui.label(format!(
            "{} bodies, {batches} batches",
            stage.world.bodies().count() + stage.world_2d.bodies().count()
        ));
        ui.add_enabled_ui(!controls.is_replaying(), |ui| {
            changes.extend(stage.params.slots.iter().filter_map(|slot| control(ui, slot)));
        });
        ui.collapsing("Keys", |ui| {
            stage.help.iter().for_each(|(keys, effect)| drop(ui.label(format!("{keys}: {effect}"))));
            ui.label("Right button: swing the camera\nMiddle button: slide it\nWheel: zoom");
            ui.label("F1: hide this panel\nF2: pause\nF3: one step\nF4: debug lines\nF5: restart\nEscape: close");
        });
    });
    changes
}

fn clock_buttons(ui: &mut Ui, controls: &mut Controls) -> Option<Event> {
    ui.toggle_value(&mut controls.paused, "Pause");
    if ui.button("Step").clicked() {
        controls.step_once();
    }
    let restart = ui.button("Restart").clicked();
    ui.toggle_value(&mut controls.debug, "Debug");
    restart.then_some(Event::Restart)
}

fn control(ui: &mut Ui, slot: &Slot) -> Option<Event> {
    let (name, mut value) = (slot.name.as_str(), slot.value.get());
    let changed = match &slot.kind {
        &Kind::Number { low, high } => {
            let slider = Slider::new(&mut value, low.into()..=high.into()).clamping(egui::SliderClamping::Edits);
            ui.add(slider.text(name)).changed()
        }
        &Kind::Integer { low, high } => {
            ui.add(Slider::new(&mut value, low.into()..=high.into()).integer().text(name)).changed()
        }
        Kind::Switch => {
            let mut on = value != 0.0;
            let changed = ui.checkbox(&mut on, name).changed();
            value = on.into();
            changed
        }
        Kind::Choice(options) => {
            let mut index = value as usize;
            let changed =
                ComboBox::from_label(name).show_index(ui, &mut index, options.len(), |i| options[i]).changed();
            value = index as f64;
            changed
        }
        Kind::Text(_) => {
            ui.label(format!("{name}: {}", slot.text()));
            false
        }
    };
    changed.then(|| Event::Param { name: name.into(), value: slot.spell(value) })
}
