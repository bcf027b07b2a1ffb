//! Buttons under the board that stand in for the keys, on a phone or any other touch screen.

use std::collections::BTreeMap;

use bevy::prelude::{Commands, Res, ResMut, Resource};
use egui::{Button, Event, Panel, Pos2, Rect, RichText, Sense, Shape, TouchPhase, Ui, Vec2, vec2};

use crate::gui::app::RootUi;
use crate::gui::playback::{Playback, PlayerCommand, Side};
use crate::gui::widgets::{self, theme};
use crate::model::Direction;
use crate::run::Player;
use crate::scene::{Ink, Key};

/// The size of an arrow, in points. A thumb needs 44 each way.
const ARROW: Vec2 = vec2(62.0, 50.0);
const GAP: f32 = 4.0;
const FIRE: Vec2 = vec2(156.0, 62.0);
const SHORTEST_ROOMY_WINDOW: f32 = 560.0;
/// In a game that waits for each move, a held arrow repeats after this many seconds, as a key does.
const REPEAT_DELAY: f64 = 0.35;

#[derive(Resource, Default)]
pub struct TouchPad {
    /// Where each finger is. egui's pointer follows only the first, and firing may take two.
    fingers: BTreeMap<u64, Pos2>,
    /// The arrow that is held, and since when.
    held: Option<(Direction, f64)>,
    was_fire_down: bool,
    /// Whether the next arrow fires. One thumb can then tap Fire first and the arrow after it.
    is_armed: bool,
    /// Whether it is shown in a window that has no room for the settings and the legend as well.
    is_cramped: bool,
    wants_settings: bool,
}

pub fn leaves_room(pad: Res<TouchPad>) -> bool {
    !pad.is_cramped || pad.wants_settings
}

pub fn show(
    mut root: ResMut<RootUi>,
    mut pad: ResMut<TouchPad>,
    playback: Playback,
    mut commands: Commands,
) {
    let ui = root.get();
    let touches = pad.follow_touches(ui);
    let is_wanted = theme::is_narrow(ui) || ui.input(|input| input.has_touch_screen());
    let is_steered = |side: &Side| {
        side.players().iter().any(Player::is_human)
            && action(*side, Key::Arrow(Direction::Up)).is_some()
    };
    let mut held = None;
    let steered = playback.sides().find(is_steered).filter(|_| is_wanted);
    let is_small = theme::is_narrow(ui) || ui.ctx().content_rect().height() < SHORTEST_ROOMY_WINDOW;
    pad.is_cramped = steered.is_some() && is_small;
    pad.wants_settings &= pad.is_cramped;
    if let Some(side) = steered {
        widgets::strip(ui, Panel::bottom("touch pad"))
            .show(ui, |ui| held = pad.ui(ui, side, &touches, &mut commands));
    }
    if held != playback.touched_key() {
        commands.trigger(PlayerCommand::Touch(held));
    }
}

/// The name of the action that `key` asks for.
fn action(side: Side<'_>, key: Key) -> Option<&'static str> {
    let letter = side.position().controls().steer(key)?;
    Some(side.run().setup().game.action_name(letter))
}

/// Where the fingers and the mouse press in one frame.
struct Touches {
    down: Vec<Pos2>,
    /// Those that began in this frame. A quick tap has also ended in it.
    begun: Vec<Pos2>,
}

impl Touches {
    fn holds(&self, rect: Rect) -> bool {
        self.down.iter().any(|&place| rect.contains(place))
    }

    fn begins_in(&self, rect: Rect) -> bool {
        self.begun.iter().any(|&place| rect.contains(place))
    }
}

impl TouchPad {
    fn follow_touches(&mut self, ui: &Ui) -> Touches {
        let mut begun = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Touch {
                    id,
                    phase: TouchPhase::End | TouchPhase::Cancel,
                    ..
                } => _ = self.fingers.remove(&id.0),
                Event::Touch { id, phase, pos, .. } => {
                    self.fingers.insert(id.0, pos);
                    begun.extend((phase == TouchPhase::Start).then_some(pos));
                }
                Event::PointerButton {
                    pos, pressed: true, ..
                } => begun.push(pos),
                _ => {}
            }
        }
        let pointer = ui.input(|input| {
            input
                .pointer
                .interact_pos()
                .filter(|_| input.pointer.primary_down())
        });
        let mut down = Vec::from_iter(self.fingers.values().copied().chain(pointer));
        // A dialog or a list may lie over the pad, and a slider may be dragged across it.
        let is_free = ui.ctx().dragged_id().is_none();
        for places in [&mut down, &mut begun] {
            places.retain(|&place| {
                is_free
                    && ui
                        .ctx()
                        .layer_id_at(place)
                        .is_none_or(|layer| layer.order == egui::Order::Background)
            });
        }
        Touches { down, begun }
    }

    fn small_buttons_ui(&mut self, ui: &mut Ui, rect: Rect, side: Side, commands: &mut Commands) {
        let (left, right) = rect.split_left_right_at_fraction(0.5);
        let settings = Button::new("Settings").selected(self.wants_settings);
        if self.is_cramped
            && ui
                .put(left.with_max_x(left.right() - GAP), settings)
                .clicked()
        {
            self.wants_settings = !self.wants_settings;
        }
        if let Some(name) = action(side, Key::GiveUp)
            && ui.put(right, Button::new(name)).clicked()
        {
            commands.trigger(PlayerCommand::Press(Key::GiveUp));
        }
    }

    /// Returns the key that is held down.
    fn ui(
        &mut self,
        ui: &mut Ui,
        side: Side,
        touches: &Touches,
        commands: &mut Commands,
    ) -> Option<Key> {
        let (room, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), 2.0 * ARROW.y + GAP),
            Sense::hover(),
        );
        let large = Rect::from_min_size(room.min, FIRE);
        let mut is_fire_held = false;
        if action(side, Key::Fire(Direction::Up)).is_some() {
            is_fire_held = touches.holds(large);
            if touches.begins_in(large) && !self.was_fire_down {
                self.is_armed = !self.is_armed;
            }
            ui.put(
                large,
                Button::new(RichText::new("Fire").size(17.0))
                    .selected(self.is_armed || is_fire_held),
            );
        } else if let Some(name) = action(side, Key::Use) {
            self.is_armed = false;
            ui.put(large, Button::new(RichText::new(name).size(17.0)));
            if touches.begins_in(large) {
                commands.trigger(PlayerCommand::Press(Key::Use));
            }
        }
        self.was_fire_down = is_fire_held;
        let below =
            Rect::from_x_y_ranges(large.x_range(), large.bottom() + 2.0 * GAP..=room.bottom());
        self.small_buttons_ui(ui, below, side, commands);

        let fires =
            (self.is_armed || is_fire_held) && action(side, Key::Fire(Direction::Up)).is_some();
        let key = |way| {
            if fires {
                Key::Fire(way)
            } else {
                Key::Arrow(way)
            }
        };
        let rects = Direction::ALL.map(|way| arrow_rect(room, way));
        let find = |test: fn(&Touches, Rect) -> bool| {
            Direction::ALL
                .into_iter()
                .find(|&way| test(touches, rects[way as usize]))
        };
        let (tapped, held) = (find(Touches::begins_in), find(Touches::holds));
        let now = ui.input(|input| input.time);
        let was_held = self.held.map(|(way, _)| way);
        // A thumb that slides onto an arrow presses it too.
        if let Some(way) = tapped.or(held.filter(|_| held != was_held)) {
            commands.trigger(PlayerCommand::Press(key(way)));
            self.held = Some((way, now));
        } else if let Some((way, since)) = self.held.filter(|_| held.is_some()) {
            ui.request_repaint();
            if now - since > REPEAT_DELAY {
                commands.trigger(PlayerCommand::Repeat(key(way)));
            }
        }
        if held.is_none() && self.held.take().is_some() {
            self.is_armed = false;
        }
        for way in Direction::ALL {
            arrow_ui(ui, rects[way as usize], way, held == Some(way));
        }
        held.map(key)
    }
}

/// The arrows stand at the right, with Left and Right as tall as the other two together.
fn arrow_rect(room: Rect, way: Direction) -> Rect {
    let step = ARROW + Vec2::splat(GAP);
    let middle = room.right_center() - vec2(step.x + ARROW.x / 2.0, 0.0);
    let (x, y) = way.offset();
    let height = if y == 0 { room.height() } else { ARROW.y };
    Rect::from_center_size(
        middle + vec2(x as f32, y as f32 / 2.0) * step,
        vec2(ARROW.x, height),
    )
}

fn arrow_ui(ui: &mut Ui, rect: Rect, way: Direction, is_held: bool) {
    let name = ["Steer up", "Steer left", "Steer down", "Steer right"][way as usize];
    widgets::named(ui.put(rect, Button::new("").selected(is_held)), name);
    let (x, y) = way.offset();
    let ahead = vec2(x as f32, y as f32) * 10.0;
    let corners = [
        ahead,
        ahead.rot90() * 1.2 - ahead,
        -ahead.rot90() * 1.2 - ahead,
    ];
    let corners = corners.map(|corner| rect.center() + corner).to_vec();
    ui.painter().add(Shape::convex_polygon(
        corners,
        theme::colour(ui, Ink::Text),
        egui::Stroke::NONE,
    ));
}
