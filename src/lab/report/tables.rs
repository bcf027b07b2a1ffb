//! A table as CSV, Markdown and LaTeX. In each, a user's text stays text.

use itertools::Itertools;

use crate::lab::columns::as_text;
use crate::lab::{Table, csv_file};
use crate::model::text::one_line;

/// A format in which a report has each of its tables.
pub struct Format {
    pub name: &'static str,
    extension: &'static str,
    pub text: fn(&Table) -> String,
}

pub const FORMATS: [Format; 3] = [
    Format {
        name: "CSV",
        extension: "csv",
        text: csv,
    },
    Format {
        name: "Markdown",
        extension: "md",
        text: markdown,
    },
    Format {
        name: "LaTeX",
        extension: "tex",
        text: latex,
    },
];

impl Format {
    pub fn file_name(&self, table: &Table) -> String {
        format!("{}.{}", table.name, self.extension)
    }
}

pub fn csv(table: &Table) -> String {
    let lines = [&table.header].into_iter().chain(&table.rows);
    csv_file::to_text(lines.map(|line| line.iter().cloned().map(as_text)))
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
    let mut rule = vec![":--"; table.text_columns];
    rule.resize(table.header.len(), "--:");
    let mut text = format!("{}| {} |\n", line(&table.header), rule.join(" | "));
    text.extend(table.rows.iter().map(line));
    for note in &table.notes {
        text += &format!("\n{}\n", escaped(note));
    }
    text
}

fn latex_line(cells: &[String]) -> String {
    let mut cells = cells.iter().map(|cell| latex_text(cell));
    // The braces keep a row that starts with `[` or `*` from being read as an option of `\\`.
    format!("{{}}{} \\\\\n", cells.join(" & "))
}

/// A `tabular` to `\input`, which needs no package.
pub fn latex(table: &Table) -> String {
    let columns =
        "l".repeat(table.text_columns) + &"r".repeat(table.header.len() - table.text_columns);
    let header = latex_line(&table.header);
    let rows = table.rows.iter().map(|row| latex_line(row)).join("");
    format!(
        "\\begin{{tabular}}{{{columns}}}\n\\hline\n{header}\\hline\n{rows}\\hline\n\
         \\end{{tabular}}\n"
    )
}

/// A document with every table and its notes, on pages as wide as the widest table needs.
pub fn latex_document(title: &str, opening: &[String], tables: &[Table]) -> String {
    /// A column with more letters than this is wrapped.
    const WIDEST_COLUMN: usize = 50;
    /// In points, as is the width of A4 and the most that TeX can measure.
    const LETTER: usize = 6;
    const MARGIN: usize = 50;
    const PAGE_WIDTHS: (usize, usize) = (597, 14_000);
    let paragraphs = |all: &[String]| all.iter().map(|text| latex_text(text) + "\n\n").join("");
    let mut body = format!("\\section*{{{}}}\n", latex_text(title)) + &paragraphs(opening);
    let mut widest = 0;
    for table in tables {
        let mut columns = String::new();
        let mut width = 0;
        for column in 0..table.header.len() {
            let lines = table.rows.iter().chain([&table.header]);
            let letters = lines.map(|line| line[column].chars().count()).max();
            let letters = letters.unwrap_or(0).min(WIDEST_COLUMN);
            width += (letters + 2) * LETTER;
            if letters == WIDEST_COLUMN {
                columns += &format!("p{{{}pt}}", letters * LETTER);
            } else if column < table.text_columns {
                columns += "l";
            } else {
                columns += "r";
            }
        }
        widest = widest.max(width);
        body += &format!(
            "\\subsection*{{{}}}\n\\begin{{longtable}}[l]{{{columns}}}\n\\hline\n{}\
             \\hline\n\\endhead\n{}\\hline\n\\end{{longtable}}\n{}",
            latex_text(&table.title),
            latex_line(&table.header),
            table.rows.iter().map(|row| latex_line(row)).join(""),
            paragraphs(&table.notes),
        );
    }
    let paper = (widest + 2 * MARGIN).clamp(PAGE_WIDTHS.0, PAGE_WIDTHS.1);
    format!(
        "\\documentclass{{article}}\n\\usepackage{{longtable}}\n\
         \\usepackage[paperwidth={paper}pt,paperheight=297mm,margin={MARGIN}pt]{{geometry}}\n\
         \\setlength{{\\parindent}}{{0pt}}\n\\begin{{document}}\n{body}\\end{{document}}\n"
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
        '`' => r"\`{}".to_owned(),
        '"' => r"\texttt{\char34}".to_owned(),
        ' '..='~' | 'À'..='Ï' | 'Ñ'..='Ö' | 'Ø'..='Ý' | 'ß'..='ï' | 'ñ'..='ö' | 'ø'..='ý' => {
            letter.to_string()
        }
        // Plain pdfLaTeX stops at a character that its fonts lack.
        _ => format!("[U+{:04X}]", u32::from(letter)),
    };
    let mut latex = String::new();
    for letter in one_line(text).chars() {
        // TeX would join two of these into a dash or a quotation mark.
        if matches!(letter, '-' | '\'' | ',') && latex.ends_with(letter) {
            latex += r"\kern0pt";
        }
        latex += &written(letter);
    }
    latex
}
