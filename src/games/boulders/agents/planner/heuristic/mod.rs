//! Estimates how far a state is from a win.
//!
//! Each diamond that is still needed must come from somewhere: the map, a butterfly, a magic wall
//! and so on. Every source offers some diamonds at a cost, and the estimate begins with the sum of
//! the cheapest offers. To that it adds the work that the sources in use still need, and the player's
//! distance from where that work is. It is not admissible: it only has to fall as he makes progress.

mod amoeba_and_slime;
mod bitboard;
mod boulders;
mod magic_wall;
mod obstacles;
mod offers;
mod patrols;
mod planes;
mod reach;
mod strategy;
mod survey;
mod traps;

use self::bitboard::Bitboard;
use self::obstacles::{NO_EXIT, Scratch};
use self::planes::{Kind, Planes};
use self::reach::Reach;
use self::survey::Survey;
use crate::games::boulders::layout::Spot;
use crate::games::boulders::{Boulders, MagicWallState, State};
use crate::model::{Chance, Dice, Direction, mix};

pub use self::strategy::{STEP, Strategy, Subgoals};

/// More than the walk to the next diamond, so that taking one always lowers the estimate.
const DIAMOND: i32 = 40 * STEP;
const CELL_TO_CLEAR: i32 = 80 * STEP;
/// A larger quota counts as this one, so that no cost overflows.
const LARGEST_QUOTA: u32 = 100_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub cost: i32,
    /// Equal for states that have made the same kind of progress.
    pub class: u64,
    /// Equal for equal maps.
    pub hash: u64,
    /// How many simulated frames take about as long as making this estimate did.
    pub work: u64,
}

/// The heuristic for one cave. The trait hides the size of its bitboards.
pub trait Heuristic {
    fn estimate(&mut self, state: &State, strategy: &Strategy, subgoals: &Subgoals) -> Estimate;

    /// Fills `path` with steps from the player of the state estimated last, last step first. They
    /// lead to the nearest thing that he is after, or if he `roams`, to one further off.
    fn path(&self, roams: bool, dice: &mut Dice, path: &mut Vec<Direction>);

    /// A random cell whose clearing might change things, in the state estimated last.
    fn cell_to_clear(&self, dice: &mut Dice) -> Option<Spot>;
}

pub fn for_cave(cave: &Boulders) -> Box<dyn Heuristic + '_> {
    fn sized<const N: usize>(cave: &Boulders) -> Option<Box<dyn Heuristic + '_>> {
        let fits = Bitboard::<N>::can_hold(cave.layout.width, cave.layout.height);
        fits.then(|| Box::new(Estimator::<N>::new(cave)) as _)
    }
    let smallest = sized::<24>(cave)
        .or_else(|| sized::<128>(cave))
        .or_else(|| sized::<1024>(cave));
    smallest.expect("the largest bitboard holds the largest cave")
}

struct Estimator<'a, const N: usize> {
    cave: &'a Boulders,
    /// Whether an exit is open from the start, so that the quota does not matter.
    has_open_exit: bool,
    planes: Planes<N>,
    reach: Reach<N>,
    scratch: Scratch,
    /// Where the player should go next.
    targets: Bitboard<N>,
    /// Where he has work to do.
    sites: Bitboard<N>,
}

impl<'a, const N: usize> Estimator<'a, N> {
    /// How many words of a layer take as long as one simulated frame. Large bitboards do not fit in
    /// registers, and every operation copies them.
    const WORDS_PER_FRAME: usize = if N <= 64 { 700 } else { 200 };

    fn new(cave: &'a Boulders) -> Self {
        let planes = Planes::new(&cave.layout);
        Self {
            cave,
            has_open_exit: cave
                .start
                .cells
                .iter()
                .any(|element| element.is_open_exit()),
            reach: Reach::new(cave, &planes),
            planes,
            scratch: Scratch::default(),
            targets: Bitboard::EMPTY,
            sites: Bitboard::EMPTY,
        }
    }

    /// The cost of the walk to the nearest target. Later steps count for less, so that a long walk
    /// never outweighs the diamond that has just been taken.
    fn walk(&self) -> i32 {
        let steps = self
            .reach
            .distance(&self.targets)
            .map_or(40, |steps| steps as i32);
        STEP * steps.min(20) + STEP / 2 * (steps - 20).clamp(0, 30) + (steps - 50).max(0)
    }

    /// Makes the cells that are still to be cleared the targets, and gives their number.
    fn target_cells_to_clear(&mut self, state: &State, subgoals: &Subgoals) -> i32 {
        let cells = subgoals.cells_to_clear.iter().flatten();
        let left = cells.filter(|&&(spot, element)| state.cells[spot] == element);
        let Some(cells) = left
            .map(|&(spot, _)| Bitboard::of(self.planes.bit(spot)))
            .reduce(|all, cell| all | cell)
        else {
            return 0;
        };
        self.targets = (cells | (cells & self.planes[Kind::Boulder]).dilated()) & self.reach.all();
        cells.count()
    }
}

impl<const N: usize> Heuristic for Estimator<'_, N> {
    fn estimate(&mut self, state: &State, strategy: &Strategy, subgoals: &Subgoals) -> Estimate {
        self.planes.update(state, strategy.fears_falling);
        let quota = state
            .quota()
            .filter(|_| !self.has_open_exit)
            .unwrap_or(0)
            .min(LARGEST_QUOTA);
        let needed = (quota + subgoals.extra_diamonds).saturating_sub(state.diamonds()) as i32;
        let spare = strategy.spare_diamonds.min(needed);
        let mut layers = self
            .reach
            .search(&self.planes, state.player_spot(), needed + spare);
        let (planes, reached) = (&self.planes, self.reach.all());
        let (diamonds, exit_neighbours) = (
            reached & planes.diamonds,
            reached & planes[Kind::Exit].dilated(),
        );
        let missing = (needed + spare - diamonds.count()).max(0);

        let mut cost = DIAMOND * needed;
        self.sites = Bitboard::EMPTY;
        if missing > 0 || !exit_neighbours.any() {
            let mut survey = Survey {
                cave: self.cave,
                state,
                strategy,
                planes,
                reached,
                inside: reached,
                layers: layers.into(),
            };
            let obstacles = survey.obstacles(missing, spare, &mut self.scratch);
            layers = survey.layers.get();
            (cost, self.sites) = (cost + obstacles.cost, obstacles.sites & reached);
        }
        if strategy.guard_cost > 0 {
            let prizes = planes[Kind::Diamond] | planes[Kind::Exit];
            cost +=
                strategy.guard_cost * (prizes.dilated_square().dilated() & planes.flies()).count();
        }
        if state.frame() < subgoals.magic_wall_start
            && state.magic_wall() != MagicWallState::Dormant
        {
            cost += NO_EXIT;
        }

        let prepares =
            self.sites.any() && (strategy.prepares_first || !diamonds.any() || needed == 0);
        self.targets = match (prepares, needed) {
            (true, _) => self.sites,
            (false, 0) => exit_neighbours,
            (false, _) => diamonds,
        };
        let cells_to_clear = self.target_cells_to_clear(state, subgoals);
        let [fireflies, butterflies] =
            [Kind::Firefly, Kind::Butterfly].map(|kind| self.planes.count(kind));
        let progress = [
            cells_to_clear,
            needed,
            missing,
            fireflies,
            butterflies,
            exit_neighbours.any().into(),
            state.magic_wall() as i32,
        ];
        Estimate {
            cost: cost + CELL_TO_CLEAR * cells_to_clear + self.walk(),
            class: progress
                .into_iter()
                .fold(0, |class, part| mix(class ^ part as u64)),
            hash: self.planes.hash,
            work: (N * (layers + 60) / Self::WORDS_PER_FRAME) as u64,
        }
    }

    fn path(&self, roams: bool, dice: &mut Dice, path: &mut Vec<Direction>) {
        let target = match roams {
            true => self.reach.pick(
                &(self.sites | self.targets | self.planes.diamonds),
                1 << dice.below(6),
                dice,
            ),
            false => self.reach.pick(&self.targets, 0, dice),
        };
        path.clear();
        if let Some(target) = target {
            self.reach.path_to(
                self.planes.spot(target),
                &self.cave.layout,
                &self.planes,
                dice,
                path,
            );
        }
    }

    fn cell_to_clear(&self, dice: &mut Dice) -> Option<Spot> {
        let (planes, reached) = (&self.planes, self.reach.all());
        let (dirt, boulders) = (planes[Kind::Dirt], planes[Kind::Boulder]);
        let cells = match dice.below(5) {
            // Dirt that keeps flies in.
            0..=1 => planes.flies().flood(&planes.air).dilated() & dirt,
            // Dirt that holds a boulder up, or clogs slime or a magic wall.
            2 => (boulders | planes[Kind::Slime] | planes[Kind::MagicWall]).down() & dirt,
            3 => boulders & reached.sideways() & planes.open.left() & planes.open.right(),
            _ => dirt,
        } & reached.dilated();
        // Half of the choices are close to where the player has work to do.
        let near = cells
            & (0..=dice.below(4)).fold(self.targets | self.sites, |near, _| near.dilated_square());
        let cells = if dice.below(2) == 0 && near.any() {
            near
        } else {
            cells
        };
        cells.pick(dice).map(|bit| planes.spot(bit))
    }
}
