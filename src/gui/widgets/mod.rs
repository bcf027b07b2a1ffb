//! The parts that panels are built from. None of them knows Bevy or the window's state.

mod art;
mod board_field;
mod controls;
mod draft;
mod fonts;
mod formula;
mod marks;
mod params;
pub mod plot;
mod table;
pub mod theme;
mod tool_picker;

pub use self::art::ArtTextures;
pub use self::board_field::BoardField;
pub use self::controls::{
    alert, aside, button, button_if, checkbox, dialog, dialog_at, fitting_width, name_area, named,
    needs_desktop, number, picker, picker_if, pointer_on, row, section, selectable, side_panel,
    side_panel_taking, strip, take_escape, text_row, with_shortcut,
};
pub use self::draft::Draft;
pub use self::formula::reset_formula_fields;
pub use self::marks::Canvas;
pub use self::params::settings;
pub use self::table::table;
pub use self::tool_picker::tool_picker;
