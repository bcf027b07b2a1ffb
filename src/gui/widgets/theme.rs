//! The look of the panels: colours, type and size.

use egui::{
    Color32, FontDefinitions, FontFamily, FontId, RichText, Stroke, TextStyle, Ui, Visuals, vec2,
};

use super::fonts::SystemFonts;
use crate::scene::{Ink, Theme};

/// The window size that the layout is drawn for. A larger window scales it up.
const DESIGN_SIZE: egui::Vec2 = vec2(1280.0, 720.0);
/// The least room, in points, in which nothing overlaps. The user's scale stops there.
const SMALLEST_LAYOUT: egui::Vec2 = vec2(960.0, 540.0);
/// The same for a phone, where the panels go one above the other.
const SMALLEST_NARROW_LAYOUT: egui::Vec2 = vec2(380.0, 600.0);
pub const SIDE_PANEL_WIDTH: f32 = 276.0;

/// Whether the window is upright and too narrow for panels beside the board, as on a phone.
pub fn is_narrow(ui: &Ui) -> bool {
    const NARROWEST_DESKTOP: f32 = 790.0;
    let window = window_size(ui);
    window.x < NARROWEST_DESKTOP && window.x < window.y
}

/// Whether a phone must show two rows of boards, which need some of the controls' room.
pub fn is_crowded(ui: &Ui, boards: usize) -> bool {
    is_narrow(ui) && boards > 2
}

/// In the system's points, whatever the zoom.
fn window_size(ui: &Ui) -> egui::Vec2 {
    ui.ctx().viewport_rect().size() * ui.ctx().zoom_factor()
}

/// `scale` is a multiple of the zoom that the window's size calls for.
pub fn apply(ui: &mut Ui, theme: Theme, scale: f32) {
    if ui.ctx().cumulative_pass_nr() == 0 {
        install(ui.ctx());
    }
    let theme = if theme == Theme::Dark {
        egui::Theme::Dark
    } else {
        egui::Theme::Light
    };
    if ui.ctx().theme() != theme || ui.ctx().cumulative_pass_nr() == 0 {
        ui.ctx().set_theme(theme);
        ui.set_style(ui.ctx().style_of(theme));
    }
    let window = window_size(ui);
    let smallest = if is_narrow(ui) {
        SMALLEST_NARROW_LAYOUT
    } else {
        SMALLEST_LAYOUT
    };
    let wanted = (window / DESIGN_SIZE).min_elem().max(1.0) * scale;
    let fitting = wanted.min((window / smallest).min_elem());
    // Steps of a twentieth keep rounding in the window's size from changing the zoom on every
    // frame.
    let zoom = ((fitting * 20.0 + 0.1).floor() / 20.0).max(0.5);
    if zoom != ui.ctx().zoom_factor() {
        ui.ctx().set_zoom_factor(zoom);
    }
}

fn install(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    // Hack has the arrows and mathematical signs that the proportional font lacks.
    fonts
        .families
        .entry(FontFamily::Proportional)
        .or_default()
        .push("Hack".to_owned());
    context.set_fonts(fonts);
    context.add_plugin(SystemFonts::default());
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_visuals_of(egui::Theme::Dark, visuals(Theme::Dark));
    context.set_visuals_of(egui::Theme::Light, visuals(Theme::Light));
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Heading, FontId::proportional(17.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.spacing.item_spacing = vec2(7.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        style.spacing.tooltip_width = 360.0;
        style.spacing.combo_height = 360.0;
        style.spacing.scroll = egui::style::ScrollStyle {
            bar_width: 5.0,
            ..egui::style::ScrollStyle::solid()
        };
        style.interaction.selectable_labels = false;
    });
}

fn visuals(theme: Theme) -> Visuals {
    let pick = |dark: u32, light: u32| {
        let [_, red, green, blue] = if theme == Theme::Dark { dark } else { light }.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    };
    let mut visuals = if theme == Theme::Dark {
        Visuals::dark()
    } else {
        Visuals::light()
    };
    visuals.panel_fill = pick(0x171B26, 0xF1F3F7);
    visuals.window_fill = pick(0x1D2230, 0xFAFBFD);
    visuals.extreme_bg_color = colour_in(Ink::Ground, theme);
    visuals.weak_text_color = Some(pick(0x9AA3B8, 0x596175));
    visuals.selection.bg_fill = pick(0x24599E, 0xAFD3F7);
    visuals.selection.stroke.color = colour_in(Ink::Text, theme);
    if theme == Theme::Light {
        // Blending in linear colour makes dark text look thin, and this gamma makes up for it.
        visuals.text_options.color_transfer_function =
            egui::epaint::FontColorTransferFunction::Gamma(0.5);
    }
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep a paused window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, pick(0x2A3042, 0xD3D8E2));
    for (widget, fill) in [
        (&mut widgets.inactive, pick(0x2A3144, 0xDCE1EA)),
        (&mut widgets.hovered, pick(0x39425B, 0xCBD3E0)),
        (&mut widgets.open, pick(0x39425B, 0xCBD3E0)),
        (&mut widgets.active, pick(0x46527A, 0xB9C4D6)),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.corner_radius = 4.into();
    }
    widgets.noninteractive.fg_stroke.color = pick(0xDDE2EC, 0x1B2030);
    widgets.inactive.fg_stroke.color = pick(0xE6EAF2, 0x1B2030);
    visuals
}

fn colour_in(ink: Ink, theme: Theme) -> Color32 {
    let [red, green, blue] = ink.rgb(theme);
    Color32::from_rgb(red, green, blue)
}

pub fn colour(ui: &Ui, ink: Ink) -> Color32 {
    let theme = if ui.visuals().dark_mode {
        Theme::Dark
    } else {
        Theme::Light
    };
    colour_in(ink, theme)
}

/// A translucent ink.
pub fn wash(ui: &Ui, ink: Ink, opacity: f32) -> Color32 {
    const FAINT_TO_MIDDLING: std::ops::Range<f32> = 0.1..0.6;
    if ui.visuals().dark_mode || ink == Ink::Ground || !FAINT_TO_MIDDLING.contains(&opacity) {
        return colour(ui, ink).gamma_multiply(opacity);
    }
    // Bevy blends in linear colour, where egui's translucent colours turn grey on a light
    // background. The dark theme's brighter ink at a higher alpha looks as an export does.
    let alpha = 1.0 - (1.0 - opacity) * (1.0 - opacity);
    let linear = egui::Rgba::from(colour_in(ink, Theme::Dark));
    let [red, green, blue] = [linear.r(), linear.g(), linear.b()]
        .map(|part| egui::ecolor::gamma_u8_from_linear_f32(part * alpha));
    let alpha = egui::ecolor::linear_u8_from_linear_f32(alpha);
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}

pub fn inked(ui: &Ui, text: impl Into<String>, ink: Ink) -> RichText {
    RichText::new(text).color(colour(ui, ink))
}
