//! Draws a cave's objects: points, lines, rectangles and random fills.

use super::canvas::{Canvas, Rectangle};
use super::keys::Fill;
use super::sections::Line;
use super::values::{Named, Values};
use crate::games::boulders::c64_random::C64Random;
use crate::model::{Cell, Chance, Dice, Error};

/// With these limits, no file takes long to draw.
const LARGEST_COORDINATE: i32 = 9999;
const MOST_CELLS_DRAWN: u64 = 10_000_000;

enum Object<'a> {
    Line([Cell; 2], Named<'a>),
    /// With the elements of its outline and of its inside.
    Rectangle(Rectangle, Named<'a>, Option<Named<'a>>),
    /// With the distance between its columns and between its rows.
    Raster(Rectangle, Cell, Named<'a>),
    /// Puts `added` at `offset` from each cell that holds `sought`.
    Add {
        offset: Cell,
        sought: Named<'a>,
        added: Named<'a>,
        is_backward: bool,
    },
    Random(Rectangle, RandomFill<'a>),
    Unsupported,
}

struct RandomFill<'a> {
    fill: Fill<'a>,
    seed: i32,
    uses_c64_generator: bool,
    /// If given, only cells that hold this element change.
    replaced: Option<Named<'a>>,
}

/// Draws the objects in `lines` that belong to `difficulty`.
pub(super) fn draw<'a>(
    canvas: &mut Canvas<'a>,
    lines: &[Line<'a>],
    difficulty: usize,
    dice: &mut Dice,
) -> Result<(), Error> {
    let mut is_at_this_level = true;
    let mut cells_drawn = 0;
    for &line in lines {
        if line.text.starts_with('[') {
            is_at_this_level = line.text.starts_with("[/") || levels(line)?.contains(&difficulty);
            continue;
        }
        let object = Object::read(line, difficulty)?;
        if !is_at_this_level {
            continue;
        }
        cells_drawn += object.cells(canvas.cells.len());
        if cells_drawn > MOST_CELLS_DRAWN {
            return Err(line.error("its objects are past the limit of 10 million cells in all"));
        }
        object
            .draw(canvas, dice)
            .ok_or_else(|| line.unsupported())?;
    }
    Ok(())
}

/// The most cells that drawing `lines` visits, in a cave of `cave_cells`.
pub(super) fn work(lines: &[Line<'_>], difficulty: usize, cave_cells: usize) -> u64 {
    let objects = lines
        .iter()
        .flat_map(|&line| Object::read(line, difficulty));
    let cells = objects.fold(0, |sum, object| {
        object.cells(cave_cells).saturating_add(sum)
    });
    cells.min(MOST_CELLS_DRAWN)
}

/// The numbers in a tag such as `[Level=1,3]`.
fn levels(tag: Line<'_>) -> Result<Vec<usize>, Error> {
    let numbers = tag.value().trim_end_matches(']').split(',');
    let levels: Result<_, _> = numbers.map(|number| number.trim().parse()).collect();
    levels.map_err(|_| Values::of(tag).unreadable("it does not list levels, as `[Level=1,3]` does"))
}

fn cell(values: &mut Values<'_>) -> Result<Cell, Error> {
    let (x, y): (i32, i32) = (values.required()?, values.required()?);
    let limits = -LARGEST_COORDINATE..=LARGEST_COORDINATE;
    if !limits.contains(&x) || !limits.contains(&y) {
        return Err(values.unreadable(&format!(
            "a coordinate is past the limit of {LARGEST_COORDINATE}"
        )));
    }
    Ok(Cell::new(x, y))
}

fn rectangle(values: &mut Values<'_>) -> Result<Rectangle, Error> {
    Ok(Rectangle::new(cell(values)?, cell(values)?))
}

impl<'a> Object<'a> {
    fn read(line: Line<'a>, difficulty: usize) -> Result<Self, Error> {
        let values = &mut Values::of(line);
        let kind = line.key().to_ascii_lowercase();
        Ok(match kind.as_str() {
            "point" => Self::Line([cell(values)?; 2], values.required()?),
            "line" => Self::Line([cell(values)?, cell(values)?], values.required()?),
            "rectangle" => Self::Rectangle(rectangle(values)?, values.required()?, None),
            "fillrect" => {
                let (area, outline) = (rectangle(values)?, values.required()?);
                Self::Rectangle(area, outline, values.optional()?.or(Some(outline)))
            }
            "raster" => {
                let (first, count, step) = (cell(values)?, cell(values)?, cell(values)?);
                let last = Cell::new(
                    first.x + (count.x - 1) * step.x,
                    first.y + (count.y - 1) * step.y,
                );
                let step = Cell::new(step.x.max(1), step.y.max(1));
                Self::Raster(Rectangle::new(first, last), step, values.required()?)
            }
            "add" | "join" | "addbackward" => Self::Add {
                offset: cell(values)?,
                sought: values.required()?,
                added: values.required()?,
                is_backward: kind == "addbackward",
            },
            "randomfill" | "randomfillc64" => Self::Random(
                rectangle(values)?,
                RandomFill::read(values, difficulty, kind == "randomfillc64")?,
            ),
            _ => Self::Unsupported,
        })
    }

    /// How many cells drawing it visits, in a cave of `cave_cells`.
    fn cells(&self, cave_cells: usize) -> u64 {
        match self {
            Self::Line([from, to], _) => u64::from(from.manhattan(*to)) + 1,
            Self::Rectangle(area, ..) | Self::Raster(area, ..) => area.area(),
            // Seeding a Mersenne Twister takes as long as a thousand cells.
            Self::Random(area, _) => area.area() + 1000,
            Self::Add { .. } => cave_cells as u64,
            Self::Unsupported => 0,
        }
    }

    /// Gives `None` for an object that we cannot draw.
    fn draw(self, canvas: &mut Canvas<'a>, dice: &mut Dice) -> Option<()> {
        match self {
            Self::Line(ends, element) => {
                line_cells(ends).for_each(|cell| canvas.draw(cell, element))
            }
            Self::Rectangle(area, outline, inside) => {
                for cell in area.cells() {
                    if let Some(element) = area.is_outline(cell).then_some(outline).or(inside) {
                        canvas.draw(cell, element);
                    }
                }
            }
            Self::Raster(area, step, element) => {
                let first = area.top_left;
                let is_on_grid = |cell: &Cell| {
                    (cell.x - first.x) % step.x == 0 && (cell.y - first.y) % step.y == 0
                };
                area.cells()
                    .filter(is_on_grid)
                    .for_each(|cell| canvas.draw(cell, element));
            }
            Self::Add {
                offset,
                sought,
                added,
                is_backward,
            } => {
                let count = canvas.cells.len();
                for index in 0..count {
                    let spot = if is_backward {
                        count - 1 - index
                    } else {
                        index
                    };
                    if canvas.cells[spot] == sought {
                        let Cell { x, y } = canvas.layout.cell(spot);
                        canvas.draw(Cell::new(x + offset.x, y + offset.y), added);
                    }
                }
            }
            Self::Random(area, random) => random.draw(canvas, area, dice)?,
            Self::Unsupported => return None,
        }
        Some(())
    }
}

/// The cells nearest to a straight line, one for each step along its longer axis.
fn line_cells(ends: [Cell; 2]) -> impl Iterator<Item = Cell> {
    let is_steep = ends[0].y.abs_diff(ends[1].y) > ends[0].x.abs_diff(ends[1].x);
    let [one, other] = ends.map(|Cell { x, y }| if is_steep { (y, x) } else { (x, y) });
    let (start, end) = (one.min(other), one.max(other));
    let (long_span, short_span) = (end.0 - start.0, end.1 - start.1);
    (0..=long_span).map(move |step| {
        let aside = (2 * step * short_span.abs() + long_span) / (2 * long_span).max(1);
        let (long, short) = (start.0 + step, start.1 + aside * short_span.signum());
        if is_steep {
            Cell::new(short, long)
        } else {
            Cell::new(long, short)
        }
    })
}

impl<'a> RandomFill<'a> {
    fn read(
        values: &mut Values<'a>,
        difficulty: usize,
        uses_c64_generator: bool,
    ) -> Result<Self, Error> {
        let seed = values.at_difficulty(difficulty)?.unwrap_or_default();
        let mut fill = Fill::plain(values.required()?);
        // Pairs of an element and a limit follow, and then perhaps one element alone.
        let mut last = values.optional()?;
        for choice in &mut fill.choices {
            let Some(pair) = last.zip(values.optional()?) else {
                break;
            };
            *choice = pair;
            last = values.optional()?;
        }
        let replaced = last.filter(|element: &Named<'_>| !element.is_none());
        Ok(Self {
            fill,
            seed,
            uses_c64_generator,
            replaced,
        })
    }

    fn draw(self, canvas: &mut Canvas<'a>, area: Rectangle, dice: &mut Dice) -> Option<()> {
        let mut c64 = C64Random::new(self.seed);
        let mut twister = match (self.uses_c64_generator, self.seed) {
            (true, ..0) => return None,
            (true, _) => None,
            (false, -1) => Some(Dice::mersenne_twister(dice.bits().into())),
            (false, seed) => Some(Dice::mersenne_twister(seed.into())),
        };
        for cell in area.cells() {
            let byte = twister
                .as_mut()
                .map_or_else(|| c64.next_byte(), |twister| twister.below(256) as u8);
            if self.replaced.is_none() || canvas.get(cell) == self.replaced {
                canvas.draw(cell, self.fill.element(byte));
            }
        }
        Some(())
    }
}
