//! What the window's plots have in common.

use egui::Ui;
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use super::theme;
use crate::lab::axis_text;
use crate::model::text::shortened;
use crate::scene::Ink;

/// A plot from zero up, with a quiet grid, that shows all of its data and cannot be moved.
pub fn fixed<'a>(plot: Plot<'a>, x_text: impl Fn(f64) -> String + 'a) -> Plot<'a> {
    let across = AxisHints::new_x()
        .label_spacing(24.0..=25.0)
        .formatter(move |mark, _| x_text(mark.value));
    let up = AxisHints::new_y()
        .label_spacing(10.0..=11.0)
        .min_thickness(30.0)
        .formatter(|mark, _| axis_text(mark.value));
    plot.include_y(0.0)
        .custom_x_axes(vec![across])
        .custom_y_axes(vec![up])
        .x_grid_spacer(|input| round_marks(&input))
        .y_grid_spacer(|input| round_marks(&input))
        .grid_spacing(1.0..=900.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
}

/// A few grid marks at steps of 1, 2 or 5 times a power of ten. `egui_plot` uses only powers of
/// ten, which can leave a small plot with one label.
fn round_marks(input: &GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    // Long numbers would run into each other.
    let most = if high < 2000.0 { 7.0 } else { 4.0 };
    let power = libm::exp10(libm::log10((high - low) / most).floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|times| times * power)
        .into_iter()
        .find(|step| (high - low) / step <= most)
        .unwrap_or(power * 10.0);
    // A label at the very end would be cut off.
    let high = high - (high - low) * 0.06;
    let values =
        (0..=most as u8).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    values
        .filter(|value| *value <= high)
        .map(|value| GridMark { value, step_size })
        .collect()
}

/// A legend that stands above its plot, where it hides no data. Each entry is a sign, a name and an
/// ink.
pub fn legend<'a>(ui: &mut Ui, entries: impl IntoIterator<Item = (&'a str, &'a str, Ink)>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (sign, name, ink) in entries {
            let text = theme::inked(ui, format!("{sign} {}", shortened(name, 40)), ink);
            ui.add(egui::Label::new(text.small()).extend());
        }
    });
}
