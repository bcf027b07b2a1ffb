//! Who handed in each folder of a Gradescope export.

use std::collections::BTreeMap;
use std::path::Path;

use yaml_rust2::{Yaml, YamlLoader};

use super::names::{Origin, Student, System};
use crate::model::{Error, files};

pub const METADATA: &str = "submission_metadata.yml";
/// It holds the autograder's output for every attempt of every student.
const MOST_METADATA: u64 = 256 * files::MIB;

/// By the name of its folder, which is `submission_` and its id.
pub fn origins(metadata: &Path) -> Result<BTreeMap<String, Origin>, Error> {
    let text = files::read_text(metadata, MOST_METADATA)?;
    let unreadable =
        |why: String| Error::new(format!("{why}; export the submissions again")).within(METADATA);
    let documents =
        YamlLoader::load_from_str(&text).map_err(|error| unreadable(error.to_string()))?;
    let submissions = documents.first().and_then(Yaml::as_hash);
    let submissions =
        submissions.ok_or_else(|| unreadable("it lists no submissions".to_owned()))?;
    let mut origins = BTreeMap::new();
    for (folder, submission) in submissions {
        let folder = scalar(folder);
        let id = folder.strip_prefix("submission_");
        let Some(id) = id.filter(|id| id.parse::<u64>().is_ok()) else {
            return Err(unreadable(format!(
                "`{folder}` is not a submission's folder"
            )));
        };
        // The keys are Ruby's symbols, which begin with a colon.
        let submitters = submission[":submitters"].as_vec().into_iter().flatten();
        let student = |submitter: &Yaml| Student {
            id: scalar(&submitter[":sid"]),
            name: scalar(&submitter[":name"]),
            email: scalar(&submitter[":email"]),
        };
        let origin = Origin {
            system: System::Gradescope,
            students: submitters.map(student).collect(),
            upload_name: id.to_owned(),
        };
        origins.insert(folder, origin);
    }
    Ok(origins)
}

fn scalar(value: &Yaml) -> String {
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.clone(),
        Yaml::Integer(number) => number.to_string(),
        _ => String::new(),
    }
}
