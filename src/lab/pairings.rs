//! Who meets whom in a study.

use itertools::Itertools;

use super::Study;
use super::configuration::Configuration;
use crate::model::Error;
use crate::run::Setup;
use crate::run::programs::NamedAgent;
use crate::search::Progress;

const MOST_PAIRINGS: usize = 1_000_000;

/// The configurations in each game's seats. With two players, every meeting is played from both. A
/// lone setting meets the default agent, which is then named as the study's opponent.
pub fn pairings(
    study: &mut Study,
    setup: &Setup,
    configurations: &mut Vec<Configuration>,
    progress: &Progress,
) -> Result<Vec<Vec<usize>>, Error> {
    let count = configurations.len();
    let has_opponent = study.opponent.is_some() || !study.set_opponent.is_empty();
    setup.game.check_opponent(has_opponent)?;
    if setup.game.seats == 1 {
        return Ok((0..count)
            .map(|configuration| vec![configuration])
            .collect());
    }
    if count > 1 && !has_opponent {
        if count * count > MOST_PAIRINGS {
            return Err(Error::new(
                "a round robin is limited to 1000 settings; name an `--opponent` for them all",
            ));
        }
        return Ok((0..count).permutations(2).collect());
    }
    let settings = Vec::from_iter(study.set_opponent.clone());
    let opponent = study
        .opponent
        .get_or_insert_with(|| setup.game.agents[0].name.clone());
    let agent = NamedAgent::new(opponent, setup, &settings, progress)?;
    let player = agent.unattended()?.with(&settings)?;
    let has_namesake = configurations
        .iter()
        .any(|configuration| configuration.name == player.name);
    let name = if has_namesake {
        format!("{} (opponent)", player.name)
    } else {
        player.name.clone()
    };
    let values = vec![String::new(); configurations[0].values.len()];
    configurations.push(Configuration::new(&name, player, values));
    Ok((0..count)
        .flat_map(|configuration| [vec![configuration, count], vec![count, configuration]])
        .collect())
}
