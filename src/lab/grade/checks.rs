//! What is asked of each entry besides its games: whether it starts, whether a failure that was
//! kept still happens, and whether it plays the same way twice.

use std::cmp::Reverse;

use itertools::Itertools;

use super::games::{Games, in_parallel};
use crate::model::text::one_line;
use crate::model::{Error, files};
use crate::run::Failure;
use crate::search::Progress;

/// How many of an entry's games are played again, for either check.
const MOST_REPLAYS: usize = 3;
const SAME: &str = "It played the same moves again.\n";
const DIFFERENT: &str = "It played other moves the second time.\n";

/// A game's place in the schedule, and a seat in it.
type SeatInGame = (usize, usize);

/// An entry that cannot start.
pub struct NonStarter {
    pub place: usize,
    pub reason: String,
    /// Whether it started on none of the levels that were tried.
    pub is_everywhere: bool,
}

/// By entry, its seats in the games at `places`.
fn seats_by_entry(games: &Games, places: impl Iterator<Item = usize>) -> Vec<Vec<SeatInGame>> {
    let mut seats = vec![Vec::new(); games.class.entries().count()];
    for place in places {
        for (seat, &player) in games.schedule[place].game.seated.iter().enumerate() {
            if let Some(of_entry) = seats.get_mut(player) {
                of_entry.push((place, seat));
            }
        }
    }
    seats
}

/// Discards an entry's stored games among `places` if their failures no longer happen. The machine
/// has then changed in a way that the file names' checksums miss, such as a newly installed file.
pub fn discard_outdated(
    games: &Games,
    places: &[usize],
    jobs: usize,
    progress: &Progress,
) -> Result<(), Error> {
    let kept = places.iter().copied().filter(|&place| games.is_kept(place));
    let seats = seats_by_entry(games, kept);
    let outdated = in_parallel(&seats, jobs, progress, |seats, progress| {
        // A nondeterministic entry would seem outdated every time, and its mark would never settle.
        let varies = |&seat| recorded_repeat(games, seat) == Some(false);
        if seats.iter().any(varies) {
            return Ok(false);
        }
        let mut tried: Vec<Failure> = Vec::new();
        for &(place, seat) in seats {
            let row = games.kept(place)?.row;
            if let Some(failure) = row.failure()
                && row.has_failed[seat]
                && tried.len() < MOST_REPLAYS
                && !tried.iter().any(|other| other.is_like(&failure))
            {
                if !games.repeats(place, seat, progress)? {
                    return Ok(true);
                }
                tried.push(failure);
            }
        }
        Ok(false)
    })?;
    for (seats, is_outdated) in seats.iter().zip(outdated) {
        for &(place, _) in seats.iter().filter(|_| is_outdated) {
            games.discard(place);
        }
    }
    Ok(())
}

/// Greets each entry on the levels of the `missing` games, and gives those that cannot start.
pub fn non_starters(
    games: &Games,
    missing: &[usize],
    jobs: usize,
    progress: &Progress,
) -> Result<Vec<NonStarter>, Error> {
    let class = &games.class;
    let seats = seats_by_entry(games, missing.iter().copied());
    let entries = seats.iter().enumerate().collect_vec();
    in_parallel(&entries, jobs, progress, |&(entry, seats), progress| {
        seats
            .iter()
            .map(|&(place, _)| games.schedule[place].game.level)
            .unique()
            .try_for_each(|level| class.greeted(entry, level, progress).map(drop))
    })?;

    let mut non_starters = Vec::new();
    for (place, entry) in class.entries() {
        let greetings = class.greetings(place);
        let failed = greetings
            .iter()
            .filter_map(|(level, failure)| Some((*level, failure.as_ref()?)));
        let failed = failed.collect_vec();
        let Some((_, failure)) = failed.first() else {
            continue;
        };
        let is_everywhere = failed.len() == greetings.len();
        let mut reason = failure.detail.clone();
        if let Some(last_line) = failure.log.lines().last() {
            reason += &format!("; its log ends: {last_line}");
        }
        match entry.contents.other_files.as_deref() {
            Some("") => reason = "it has no files".to_owned(),
            Some(files) => reason += &format!("; its files are {files}"),
            None => {}
        }
        if !is_everywhere {
            let mut levels = failed
                .iter()
                .map(|(level, _)| &class.levels[*level].setup.level.name);
            reason = format!("on {}, {reason}", levels.join(", "));
        }
        non_starters.push(NonStarter {
            place,
            reason: one_line(&reason),
            is_everywhere,
        });
    }
    Ok(non_starters)
}

/// By entry, whether it played other moves when one of its games was played again. The answers are
/// kept beside the games. The longest games are tried, since they have the most choices.
pub fn varying(games: &Games, jobs: usize, progress: &Progress) -> Result<Vec<bool>, Error> {
    let seats = seats_by_entry(games, 0..games.schedule.len());
    in_parallel(&seats, jobs, progress, |seats, progress| {
        let mut by_length = Vec::new();
        for &(place, seat) in seats {
            let row = games.kept(place)?.row;
            if row.has_moved(seat) {
                by_length.push((Reverse(row.ticks), place, seat));
            }
        }
        for (_, place, seat) in by_length.into_iter().k_smallest(MOST_REPLAYS) {
            let is_same = match recorded_repeat(games, (place, seat)) {
                Some(is_same) => is_same,
                None => {
                    let is_same = games.repeats(place, seat, progress)?;
                    let file = games.path(&games.schedule[place].repeat_file(seat));
                    files::write(&file, if is_same { SAME } else { DIFFERENT })?;
                    is_same
                }
            };
            if !is_same {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

fn recorded_repeat(games: &Games, (place, seat): SeatInGame) -> Option<bool> {
    let file = games.path(&games.schedule[place].repeat_file(seat));
    Some(std::fs::read_to_string(file).ok()? == SAME)
}
