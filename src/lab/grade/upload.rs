//! The marks and the feedback, in the form that the system which they came from takes back.
//!
//! | System | Follows |
//! |---|---|
//! | Moodle | `mod/assign/feedback/offline/importgradeslib.php` and `file/importziplib.php` |
//! | Canvas | `lib/gradebook_importer.rb`, and `generate_comments_from_files` of its assignments |
//! | Gradescope | Its autograder specifications, since it takes marks only from an autograder |

use itertools::Itertools;
use serde_json::json;
use zip::result::ZipResult;

use super::class::Class;
use super::download::{Origin, Student, System};
use super::mark::Mark;
use crate::lab::Table;
use crate::lab::report::tables::csv;
use crate::model::Error;
use crate::model::files::zipped;

/// What goes back to the authors of one entry.
pub struct Feedback<'a> {
    pub origin: &'a Origin,
    pub mark: &'a Mark,
    /// The page, as plain text.
    pub text: String,
    /// The files of its folder, by name.
    pub files: Vec<(&'static str, String)>,
}

/// A file's name in a zip, and its contents.
type Zipped = (String, Vec<u8>);

pub fn systems(class: &Class) -> impl Iterator<Item = System> {
    class
        .entries()
        .filter_map(|(_, entry)| Some(entry.origin.as_ref()?.system))
        .unique()
}

/// The grade file and the zip.
pub fn names(system: System) -> [String; 2] {
    let zip = if system == System::Gradescope {
        "autograder"
    } else {
        "feedback"
    };
    let system = system.name().to_lowercase();
    [
        format!("upload/{system}-grades.csv"),
        format!("upload/{system}-{zip}.zip"),
    ]
}

pub fn advice(system: System) -> Option<&'static str> {
    (system == System::Moodle).then_some(
        "upload the grades before the feedback, or Moodle skips them; if students handed in as \
         groups, upload neither, since Moodle would take a group's id for a student's",
    )
}

pub fn files(system: System, all: &[Feedback<'_>]) -> Result<[(String, Vec<u8>); 2], Error> {
    let own = all
        .iter()
        .filter(|feedback| feedback.origin.system == system)
        .collect_vec();
    let for_moodle = |own: &&Feedback<'_>| in_folder(&format!("{}/", own.origin.upload_name), own);
    let files = match system {
        System::Moodle => Ok(own.iter().flat_map(for_moodle).collect()),
        System::Canvas => own.iter().map(|feedback| for_canvas(feedback)).collect(),
        System::Gradescope => Ok(for_gradescope(&own)),
    };
    let zip = files.and_then(|files| zipped(&files));
    let zip =
        zip.map_err(|error| Error::new(format!("cannot make the feedback's zip: {error}")))?;
    let [grades_name, zip_name] = names(system);
    Ok([
        (grades_name, csv(&grades(system, &own)).into_bytes()),
        (zip_name, zip),
    ])
}

/// A line a student. One with no mark is left out, since an empty cell would erase a grade.
fn grades(system: System, all: &[&Feedback<'_>]) -> Table {
    let header: &[&str] = match system {
        System::Moodle => &["Identifier", "Full name", "Grade", "Last modified (grade)"],
        System::Canvas => &["Student", "ID", "Section", "Mazemind"],
        System::Gradescope => &["Name", "SID", "Email", "Total Score"],
    };
    let mut table = Table::new("grades", "Grades");
    table.header = header.iter().map(ToString::to_string).collect();
    for feedback in all.iter().filter(|feedback| feedback.mark.value.is_some()) {
        for Student { id, name, email } in feedback.origin.students.iter().cloned() {
            let mark = feedback.mark.text();
            table.rows.push(match system {
                System::Gradescope => vec![name, id, email, mark],
                _ if id.is_empty() => continue,
                System::Moodle => vec![format!("Participant {id}"), name, mark, String::new()],
                System::Canvas => vec![name, id, String::new(), mark],
            });
        }
    }
    table
}

/// Canvas takes only a file under the name of one that was handed in, and shows it under that name.
/// So it is a zip where that was one, and otherwise text, which any editor opens.
fn for_canvas(feedback: &Feedback<'_>) -> ZipResult<Zipped> {
    let name = feedback.origin.upload_name.clone();
    if name.to_lowercase().ends_with(".zip") {
        Ok((name, zipped(&in_folder("", feedback))?))
    } else {
        Ok((name, feedback.text.clone().into_bytes()))
    }
}

/// An autograder that runs nobody's code, and gives each submission the result that it has here.
fn for_gradescope(all: &[&Feedback<'_>]) -> Vec<Zipped> {
    let setup = "#!/usr/bin/env bash\n# There is nothing to install.\n";
    let run = include_str!("../../../assets/run_autograder");
    let scripts = [("setup.sh", setup), ("run_autograder", run)];
    let mut files = Vec::from(scripts.map(|(name, text)| (name.to_owned(), text.into())));
    for feedback in all.iter().filter(|feedback| feedback.mark.value.is_some()) {
        let score = feedback.mark.text().parse::<f64>().ok();
        let result =
            json!({ "score": score, "output": feedback.text, "visibility": "after_published" });
        let name = format!("results/{}.json", feedback.origin.upload_name);
        files.push((name, result.to_string().into_bytes()));
    }
    files
}

fn in_folder(folder: &str, feedback: &Feedback<'_>) -> Vec<Zipped> {
    let files = feedback.files.iter();
    files
        .map(|(name, text)| (format!("{folder}{name}"), text.clone().into_bytes()))
        .collect()
}
