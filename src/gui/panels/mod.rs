//! The menu, and the panels of the Watch view.

mod boards;
mod diagram;
mod hotspots;
mod legend;
mod menu;
mod players;
mod plot;
mod settings;
mod setup;
mod timeline;
mod transport;
mod why;

use bevy::prelude::App;

pub use self::boards::show as show_boards;
pub use self::legend::show as show_legend;
pub use self::menu::show as show_menu;
pub use self::settings::show as show_settings;
pub use self::transport::show as show_transport;
pub use self::why::show as show_why;

pub fn plugin(app: &mut App) {
    app.init_resource::<legend::Legend>()
        .init_resource::<hotspots::Hotspots>();
}
