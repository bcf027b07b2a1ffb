//! A table as CSV, Markdown and LaTeX. In each, a user's text stays text.

use itertools::Itertools;

use crate::lab::Table;
use crate::lab::columns::as_text;
use crate::model::text::one_line;

pub fn csv(table: &Table) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in [&table.header].into_iter().chain(&table.rows) {
        writer
            .write_record(line.iter().cloned().map(as_text))
            .expect("memory can be written, and the lines are equally long");
    }
    String::from_utf8(writer.into_inner().expect("memory can be written")).expect("text went in")
}

pub fn markdown(table: &Table) -> String {
    let escaped = |text: &String| -> String {
        let mut escaped = String::new();
        for letter in one_line(text).chars() {
            if r"\`*_[]<>|&~$".contains(letter) {
                escaped.push('\\');
            }
            escaped.push(letter);
        }
        escaped
    };
    let line = |cells: &Vec<String>| format!("| {} |\n", cells.iter().map(escaped).join(" | "));
    let rule = (0..table.header.len())
        .map(|column| {
            if column < table.text_columns {
                ":--"
            } else {
                "--:"
            }
        })
        .join(" | ");
    let notes = table
        .notes
        .iter()
        .map(|note| format!("\n{}\n", escaped(note)))
        .join("");
    format!(
        "{}| {rule} |\n{}{notes}",
        line(&table.header),
        table.rows.iter().map(line).join("")
    )
}

/// A `tabular` to `\input`, which needs no package.
pub fn latex(table: &Table) -> String {
    // The braces keep a row that starts with `[` or `*` from being read as an option of `\\`.
    let line = |cells: &Vec<String>| {
        format!(
            "{{}}{} \\\\\n",
            cells.iter().map(|cell| latex_text(cell)).join(" & ")
        )
    };
    let columns =
        "l".repeat(table.text_columns) + &"r".repeat(table.header.len() - table.text_columns);
    let header = line(&table.header);
    let rows = table.rows.iter().map(line).join("");
    format!(
        "\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}\\hline\n{rows}\\hline\n\
         \\end{{tabular}}\n"
    )
}

/// A document that shows every table, each on a page of its own size.
pub fn latex_document(tables: &[Table]) -> String {
    let page = |table: &Table| {
        format!(
            "\\setbox0=\\hbox{{\\input{{{}}}}}\n\\pdfpagewidth=\\dimexpr\\wd0+2in\\relax\n\
             \\pdfpageheight=\\dimexpr\\ht0+\\dp0+2in\\relax\n\\shipout\\box0\n",
            table.name
        )
    };
    format!(
        "\\documentclass{{article}}\n\\begin{{document}}\n{}\\end{{document}}\n",
        tables.iter().map(page).join("")
    )
}

fn latex_text(text: &str) -> String {
    let written = |letter: char| match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        '"' => r"\texttt{\char34}".to_owned(),
        ' '..='~' | 'À'..='Ï' | 'Ñ'..='Ö' | 'Ø'..='Ý' | 'ß'..='ï' | 'ñ'..='ö' | 'ø'..='ý' => {
            letter.to_string()
        }
        // Plain pdfLaTeX stops at a character that its fonts lack.
        _ => format!("[U+{:04X}]", u32::from(letter)),
    };
    one_line(text).chars().map(written).collect()
}
