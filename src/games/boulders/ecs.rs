//! A frame's two steps as systems, with the game's own components and messages.
//!
//! The pieces also have the components and messages that all games share, from which the window
//! draws its effects.

use bevy::prelude::*;
use itertools::Itertools;

use super::layout::Spot;
use super::scan::{FrameEvent, Tally};
use super::view::picture::FALLEN_MINER;
use super::view::pieces::Family;
use super::{Boulders, Death, Element};
use crate::ecs::{
    AddPhases, Appearance, Board, OnBoard, Phases, PieceWriter, PlayingBoard, PlayingBoards,
};
use crate::model::Cell;
use crate::scene::{PieceId, PieceKind};

/// The game's systems in the [`Tick`](crate::ecs::Tick) schedule, in their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Every element acts, in one pass in reading order.
    Scan,
    /// The timers run, the cave may hatch, and the game may end.
    FinishFrame,
}

/// A boulder. It is a [`Rock`](crate::ecs::Rock) too, and may be [`Falling`](crate::ecs::Falling).
#[derive(Component, Clone, Copy, Debug)]
pub struct Boulder;

/// A diamond. It is a [`Gem`](crate::ecs::Gem) too, and may be [`Falling`](crate::ecs::Falling).
#[derive(Component, Clone, Copy, Debug)]
pub struct Diamond;

/// A firefly, which has a [`Facing`](crate::ecs::Facing).
#[derive(Component, Clone, Copy, Debug)]
pub struct Firefly;

/// A butterfly, which has a [`Facing`](crate::ecs::Facing).
#[derive(Component, Clone, Copy, Debug)]
pub struct Butterfly;

/// One cell of the amoeba.
#[derive(Component, Clone, Copy, Debug)]
pub struct Amoeba;

/// One cell of slime.
#[derive(Component, Clone, Copy, Debug)]
pub struct Slime;

/// A brick wall, which things roll off and explosions destroy.
#[derive(Component, Clone, Copy, Debug)]
pub struct BrickWall;

/// A steel wall, which nothing destroys.
#[derive(Component, Clone, Copy, Debug)]
pub struct SteelWall;

/// A magic wall.
#[derive(Component, Clone, Copy, Debug)]
pub struct MagicWall;

/// An expanding wall of any direction.
#[derive(Component, Clone, Copy, Debug)]
pub struct ExpandingWall;

/// An inbox, or the birth of the player from it.
#[derive(Component, Clone, Copy, Debug)]
pub struct Inbox;

/// One cell of an explosion of either kind.
#[derive(Component, Clone, Copy, Debug)]
pub struct Blast;

/// Enough diamonds have been collected for the exits to open.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GateOpened {
    /// The board that it happened on.
    pub board: Entity,
}

/// The player pushed a boulder.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoulderPushed {
    /// The board that it happened on.
    pub board: Entity,
    /// Where the boulder is now.
    pub cell: Cell,
}

/// A boulder or a diamond fell into a magic wall.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MagicWallEntered {
    /// The board that it happened on.
    pub board: Entity,
    /// Where the wall is.
    pub cell: Cell,
}

/// A firefly or a butterfly exploded.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlyExploded {
    /// The board that it happened on.
    pub board: Entity,
    /// The centre of the blast.
    pub cell: Cell,
    /// The fly, as it last was.
    pub fly: Element,
}

/// A player died. The game goes on for 16 frames, or for longer if it has another player.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerDied {
    /// The board that it happened on.
    pub board: Entity,
    /// Where he stood.
    pub cell: Cell,
    /// What killed him. Of several deaths in one frame, it is the last one's cause.
    pub death: Death,
}

impl Phases for Boulders {
    type Scratch = Tally;
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (
        scan.in_set(Phase::Scan),
        finish_frame.in_set(Phase::FinishFrame),
    );
    app.add_phases::<Boulders, _>(systems.chain())
        .add_observer(mark_new_piece)
        .add_message::<GateOpened>()
        .add_message::<BoulderPushed>()
        .add_message::<MagicWallEntered>()
        .add_message::<FlyExploded>()
        .add_message::<PlayerDied>();
}

fn scan(mut boards: PlayingBoards<Boulders>, mut pieces: PieceWriter, mut commands: Commands) {
    for board in boards.iter_mut() {
        let mut events = Vec::new();
        let observe = &mut |event| events.push(event);
        *board.scratch = board
            .game
            .scan(board.state, board.action, board.dice, observe);
        for &event in &events {
            for (incident, cell) in board.game.incidents_of(board.state, event) {
                pieces.report(board.entity, incident, cell);
            }
            write_message(&board, event, &mut commands);
        }
        // The exit behind a player who leaves keeps its piece only if he wins, which the next
        // phase decides.
        let is_settled = |&spot: &Spot| {
            !(board.scratch.has_player_left && board.state.cells[spot] == Element::Player)
        };
        update_cells(
            &board,
            affected_cells(board.game, &events).filter(is_settled),
            &mut pieces,
        );
    }
}

fn finish_frame(mut boards: PlayingBoards<Boulders>, mut pieces: PieceWriter) {
    for board in boards.iter_mut() {
        let mut events = Vec::new();
        board
            .game
            .finish_frame(board.state, *board.scratch, &mut |event| events.push(event));
        // The pictures of these change while their cells do not.
        let is_animated = |element: &Element| {
            matches!(
                element,
                Element::Player | Element::Inbox | Element::MagicWall
            )
        };
        let animated = board.state.cells.iter().positions(is_animated);
        update_cells(
            &board,
            affected_cells(board.game, &events).chain(animated),
            &mut pieces,
        );

        let [light, body] = board.game.player_scenery(board.state);
        if body.is_none() {
            pieces.remove(board.entity, PieceId::new(PieceKind::Scenery, FALLEN_MINER));
        }
        for piece in light.into_iter().chain(body) {
            pieces.put(board.entity, piece);
        }
    }
}

/// The cells that changed, and their neighbours, whose edges and shadows depend on them.
fn affected_cells(cave: &Boulders, events: &[FrameEvent]) -> impl Iterator<Item = Spot> {
    let changed = events.iter().filter_map(|event| match event {
        FrameEvent::Changed(spot) => Some(*spot),
        _ => None,
    });
    let with_neighbours =
        changed.flat_map(|spot| cave.layout.around(spot).four().into_iter().chain([spot]));
    with_neighbours.sorted_unstable().dedup()
}

fn update_cells(
    board: &PlayingBoard<Boulders>,
    spots: impl Iterator<Item = Spot>,
    pieces: &mut PieceWriter,
) {
    for spot in spots {
        let present = board.game.pieces_at(board.state, spot);
        // A thing takes its number along when it moves, so a piece that has gone had one of these ids.
        let place = board.game.place(board.state, spot);
        for id in Family::ALL.map(|family| place.id(family)) {
            match present.iter().flatten().find(|piece| piece.id == id) {
                Some(&piece) => pieces.put(board.entity, piece),
                None => pieces.remove(board.entity, id),
            }
        }
    }
}

fn write_message(playing: &PlayingBoard<Boulders>, event: FrameEvent, commands: &mut Commands) {
    let (board, cell) = (playing.entity, |spot| playing.game.layout.cell(spot));
    match (event, playing.state.death()) {
        (FrameEvent::GateOpened, _) => commands.write_message(GateOpened { board }),
        (FrameEvent::Pushed(spot), _) => commands.write_message(BoulderPushed {
            board,
            cell: cell(spot),
        }),
        (FrameEvent::EnteredMagicWall(spot), _) => commands.write_message(MagicWallEntered {
            board,
            cell: cell(spot),
        }),
        (FrameEvent::Exploded { centre, source, .. }, _) if source.is_fly() => commands
            .write_message(FlyExploded {
                board,
                cell: cell(centre),
                fly: source,
            }),
        (FrameEvent::PlayerDied(spot), Some(death)) => commands.write_message(PlayerDied {
            board,
            cell: cell(spot),
            death,
        }),
        _ => commands,
    };
}

/// An observer, since pieces are also spawned by jumps, in which no phase runs.
fn mark_new_piece(
    added: On<Add, OnBoard>,
    pieces: Query<(&Appearance, &OnBoard)>,
    boards: Query<&Board>,
    mut commands: Commands,
) {
    let Ok((appearance, &OnBoard(board))) = pieces.get(added.entity) else {
        return;
    };
    let is_ours = |board: &Board| board.position().typed::<Boulders>().is_some();
    let family = Family::of_piece(appearance.id()).filter(|_| boards.get(board).is_ok_and(is_ours));
    let mut entity = commands.entity(added.entity);
    match family {
        Some(Family::Boulder) => entity.insert(Boulder),
        Some(Family::Diamond) => entity.insert(Diamond),
        Some(Family::Firefly) => entity.insert(Firefly),
        Some(Family::Butterfly) => entity.insert(Butterfly),
        Some(Family::Amoeba) => entity.insert(Amoeba),
        Some(Family::Slime) => entity.insert(Slime),
        Some(Family::Brick) => entity.insert(BrickWall),
        Some(Family::Steel) => entity.insert(SteelWall),
        Some(Family::MagicWall) => entity.insert(MagicWall),
        Some(Family::ExpandingWall) => entity.insert(ExpandingWall),
        Some(Family::Inbox) => entity.insert(Inbox),
        Some(Family::Blast) => entity.insert(Blast),
        // These have `Dirt`, `Exit` and `Avatar` already.
        Some(Family::Dirt | Family::Exit | Family::Player) | None => return,
    };
}
