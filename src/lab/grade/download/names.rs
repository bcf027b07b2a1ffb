//! Whose a file is, going by the name that Moodle or Canvas gave it.
//!
//! The patterns are those of Moodle's `mod/assign/classes/downloader.php` and Canvas's
//! `lib/content_zipper.rb`.

use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum System {
    Moodle,
    Canvas,
    Gradescope,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Student {
    /// Empty where the download does not say, as in anonymous marking on Canvas.
    pub id: String,
    pub name: String,
    pub email: String,
}

/// Where an entry came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub system: System,
    /// A group has several.
    pub students: Vec<Student>,
    /// The name by which the system knows the submission when feedback is uploaded.
    pub upload_name: String,
}

/// What the name of a downloaded file or folder says.
#[derive(Debug)]
pub struct Named {
    /// The same for all the parts of one submission.
    pub key: String,
    /// The entry's name.
    pub entry: String,
    pub origin: Origin,
    /// Its path in the entry's folder, or `None` for text that was typed into a form.
    pub path: Option<PathBuf>,
}

impl System {
    pub fn name(self) -> &'static str {
        match self {
            Self::Moodle => "Moodle",
            Self::Canvas => "Canvas",
            Self::Gradescope => "Gradescope",
        }
    }
}

pub fn of_item(name: &str, is_folder: bool) -> Option<Named> {
    from_moodle(name, is_folder).or_else(|| from_canvas(name).filter(|_| !is_folder))
}

fn is_id(text: &str) -> bool {
    !text.starts_with('0') && !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A folder `NAME_ID_assignsubmission_PLUGIN`, to which older versions add `_`, or a file
/// `NAME_ID_assignsubmission_PLUGIN_FILE`.
fn from_moodle(name: &str, is_folder: bool) -> Option<Named> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let named = owner.rsplit_once('_').filter(|(_, id)| is_id(id));
    let (student, id) = named.unwrap_or((owner, ""));
    let folder = format!("{owner}_assignsubmission_{plugin}");
    let is_usable = plugin == "file" && (is_folder || is_file_name(file));
    Some(Named {
        key: owner.to_owned(),
        entry: if is_folder { name } else { &folder }.to_owned(),
        path: is_usable.then(|| if is_folder { "" } else { file }.into()),
        origin: Origin {
            system: System::Moodle,
            students: vec![Student {
                id: id.to_owned(),
                name: student.to_owned(),
                ..Student::default()
            }],
            upload_name: folder,
        },
    })
}

/// A file `name_ID_ATTACHMENT_FILE` or `name_ID_text.html`. A late one has `LATE` before the id.
/// In anonymous marking there is no name, and the id is `anon_CODE`.
fn from_canvas(name: &str) -> Option<Named> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_anonymous = matches!(parts.as_slice(), ["anon", ..] | ["LATE", "anon", ..]);
    let id_place = if is_anonymous {
        1 + usize::from(parts[0] == "LATE")
    } else {
        1 + parts[1..].iter().position(|part| is_id(part))?
    };
    let (owner, rest) = parts.split_at_checked(id_place + 1)?;
    let path = match rest {
        ["text.html" | "link.html"] => None,
        [attachment, file @ ..] if is_id(attachment) && is_file_name(&file.join("_")) => {
            Some(file.join("_").into())
        }
        _ => return None,
    };
    let owner = Vec::from_iter(owner.iter().copied().filter(|part| *part != "LATE"));
    let mut student = Student::default();
    if !is_anonymous {
        let (id, words) = owner.split_last()?;
        student.id = (*id).to_owned();
        student.name = words.join("_");
    }
    // Canvas writes names in lower case, and drops their spaces and punctuation.
    let is_foreign = |letter: char| letter.is_uppercase() || " -.".contains(letter);
    (!student.name.contains(is_foreign)).then(|| Named {
        key: owner.join("_"),
        entry: owner.join("_"),
        path,
        origin: Origin {
            system: System::Canvas,
            students: vec![student],
            upload_name: name.to_owned(),
        },
    })
}

fn is_file_name(text: &str) -> bool {
    !["", ".", ".."].contains(&text)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A name that ends in `/` is a folder's. The result is the student, the id and the path.
    fn read(name: &str) -> Option<String> {
        let named = of_item(name.trim_end_matches('/'), name.ends_with('/'))?;
        let Student { id, name, .. } = &named.origin.students[0];
        let path = named
            .path
            .as_ref()
            .map_or("none", |path| path.to_str().unwrap());
        Some(format!("{name}|{id}|{path}"))
    }

    #[test]
    fn a_downloaded_name_gives_the_student_and_the_file() {
        for (name, expected) in [
            ("Zoë Ng_12_assignsubmission_file/", "Zoë Ng|12|"),
            ("Zoë Ng_12_assignsubmission_file_/", "Zoë Ng|12|"),
            (
                "Zoë Ng_12_assignsubmission_file_my_1.py",
                "Zoë Ng|12|my_1.py",
            ),
            ("Zoë Ng_12_assignsubmission_onlinetext/", "Zoë Ng|12|none"),
            ("Default group_assignsubmission_file/", "Default group||"),
            ("ngzoë_12_345_my_1.py", "ngzoë|12|my_1.py"),
            ("ng_zoë_LATE_12_345_a.zip", "ng_zoë|12|a.zip"),
            ("ngzoë_12_text.html", "ngzoë|12|none"),
            ("LATE_anon_x7Kq2_345_agent.py", "||agent.py"),
        ] {
            assert_eq!(read(name).as_deref(), Some(expected), "{name}");
        }
        for name in [
            "ngzoë_12_345_agent/",
            "ngzoë_12_345_..",
            "notes_2026_01_final.txt",
            "anon",
            "ada.zip",
        ] {
            assert_eq!(read(name), None, "{name}");
        }
    }
}
